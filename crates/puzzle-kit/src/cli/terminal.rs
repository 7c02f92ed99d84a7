//! What a run says on standard error while it works.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::input::printable;
use crate::{Progress, threads};

/// A run shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(400);

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub(super) fn note(text: impl Display) {
    say(format_args!("note: {text}"));
}

/// A path as text that is safe to print.
pub(super) fn shown(path: &Path) -> String {
    path.to_string_lossy().chars().map(printable).collect()
}

/// Runs `work`. If it takes long and standard error is a terminal, a bar shows its progress.
pub(super) fn with_progress<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    let start = Instant::now();
    // The bar clears itself when it is dropped.
    let bar = OnceLock::new();
    work(Progress::new(&|stage, done, total| {
        if start.elapsed() > PROGRESS_DELAY {
            let bar = bar.get_or_init(progress_bar);
            bar.set_message(stage.to_owned());
            bar.set_length(total);
            bar.set_position(done);
        }
    }))
}

fn progress_bar() -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:30}] {percent:>3}% {wide_msg}");
    let bar = ProgressBar::new(1).with_style(style.expect("a valid template").progress_chars("= "));
    // The steady tick keeps the clock moving when reports are rare. It needs a thread, so first
    // check that threads can start.
    if !bar.is_hidden() && threads::start() > 1 {
        bar.enable_steady_tick(Duration::from_millis(200));
    }
    bar.with_elapsed(PROGRESS_DELAY)
}
