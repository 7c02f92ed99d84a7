//! The measurement behind `--time`.

use std::env;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

/// The runs are repeated until they have taken this long in total.
const BUDGET: Duration = Duration::from_millis(200);
const MAX_RUNS: usize = 10_000;

/// Repeats `run`, and returns the median time. `first` is the time of a run that has already been
/// made. If that used up the [`BUDGET`], `run` is not called.
pub(super) fn median<T>(first: Duration, run: impl Fn() -> T) -> Duration {
    // xtask shows a day's debugging output up to this mark, so that it shows only the first run's.
    if let Ok(mark) = env::var("AOC_REPEAT_MARK") {
        let _ = writeln!(io::stdout(), "{mark}");
        let _ = writeln!(io::stderr(), "{mark}");
    }

    let mut times = vec![first];
    let mut spent = first;
    while spent < BUDGET && times.len() < MAX_RUNS {
        let start = Instant::now();
        black_box(run());
        let time = start.elapsed();
        times.push(time);
        spent += time;
    }
    times.sort_unstable();
    times[(times.len() - 1) / 2]
}
