//! The progress bar of a long run. A crate for this one line would add a tenth to a first build.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use crate::Progress;

/// A run shorter than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(600);
const REDRAWN_EVERY: Duration = Duration::from_millis(200);

/// The line fits the narrowest terminal in common use. One that wrapped could not be drawn over.
const WIDTH: usize = 79;

/// Runs `work`, showing what it reports if it takes long and standard error is a terminal.
pub(super) fn watch<T>(work: impl FnOnce(Progress<'_>) -> T) -> T {
    if !io::stderr().is_terminal() {
        return work(Progress::default());
    }
    let latest = Mutex::new(None);
    let latest = || latest.lock().unwrap_or_else(PoisonError::into_inner);
    let (at_work, ended) = mpsc::channel::<()>();
    // Drawing on a thread keeps the clock moving through a stage that reports seldom.
    let draw = move || {
        let (start, mut pause) = (Instant::now(), PATIENCE);
        while ended.recv_timeout(pause) == Err(RecvTimeoutError::Timeout) {
            pause = REDRAWN_EVERY;
            let report: Option<(String, u64, u64)> = latest().clone();
            report
                .inspect(|(stage, done, total)| show(&line(start.elapsed(), stage, *done, *total)));
        }
        if pause != PATIENCE && latest().is_some() {
            show("");
        }
    };
    thread::scope(|scope| {
        // With no thread to be had, the work is done without a bar.
        let _ = thread::Builder::new().spawn_scoped(scope, draw);
        let _until_the_work_ends = at_work;
        work(Progress::new(&|stage, done, total| *latest() = Some((stage.to_owned(), done, total))))
    })
}

fn line(elapsed: Duration, stage: &str, done: u64, total: u64) -> String {
    let share = (done as f64 / total.max(1) as f64).min(1.0);
    let (seconds, bar) = (elapsed.as_secs(), "=".repeat((30.0 * share) as usize));
    format!("{seconds:>3}s [{bar:30}] {:>3}% {stage}", (100.0 * share) as u8)
}

fn show(line: &str) {
    let _ = write!(io::stderr(), "\r{line:WIDTH$.WIDTH$}\r");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bar_fills_with_the_work_and_never_overflows() {
        let at = |done, total| line(Duration::from_secs(7), "cycle", done, total);
        assert_eq!(at(1, 2), "  7s [===============               ]  50% cycle");
        assert_eq!(at(9, 2), at(2, 2));
        assert_eq!(at(0, 0), at(0, 2));
    }
}
