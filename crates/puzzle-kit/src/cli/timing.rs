//! The measurement behind `--time`.

use std::env;
use std::hint::black_box;
use std::io::{self, Write};
use std::time::{Duration, Instant};

const BUDGET: Duration = Duration::from_millis(200);
const MOST_RUNS: usize = 10_000;

/// The median time of `run`, repeated for a moment. One that took long the `first` time is not.
pub(super) fn median<T>(first: Duration, run: impl Fn() -> T) -> Duration {
    // xtask shows what a day prints while it is debugged, but only that of the first run.
    if let Ok(mark) = env::var("AOC_REPEAT_MARK") {
        let _ = (writeln!(io::stdout(), "{mark}"), writeln!(io::stderr(), "{mark}"));
    }
    let mut times = vec![first];
    let mut spent = first;
    while spent < BUDGET && times.len() < MOST_RUNS {
        let start = Instant::now();
        black_box(run());
        let time = start.elapsed();
        times.push(time);
        spent += time;
    }
    times.sort_unstable();
    times[(times.len() - 1) / 2]
}
