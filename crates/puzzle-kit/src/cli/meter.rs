//! The progress bar of a long run.

use std::io::{self, IsTerminal};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use crate::Progress;

/// A run shorter than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(600);

/// Runs `work`, showing what it reports if it takes long and standard error is a terminal.
pub(super) fn watch<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(Progress::default());
    }
    let start = Instant::now();
    let bar = OnceLock::new();
    let result = work(Progress::new(&|stage, done, total| {
        if start.elapsed() >= PATIENCE {
            let bar = bar.get_or_init(|| new_bar(start));
            bar.update(|state| {
                state.set_len(total);
                state.set_pos(done);
            });
            bar.set_message(stage.to_owned());
        }
    }));
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
    }
    result
}

fn new_bar(start: Instant) -> ProgressBar {
    let style = ProgressStyle::with_template("{elapsed:>4} [{bar:30}] {percent:>3}% {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar())
        .progress_chars("=> ");
    let bar = ProgressBar::new(1).with_style(style).with_elapsed(start.elapsed());
    // Keeps the clock moving through a stage that reports seldom.
    bar.enable_steady_tick(Duration::from_millis(200));
    bar
}
