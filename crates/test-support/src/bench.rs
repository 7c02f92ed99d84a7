//! A small benchmark harness.
//!
//! It compares the median times of functions. It also runs a *scale series*: a list of ever larger
//! inputs, each solved in a child process so that its peak memory can be measured.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use grid_geometry::VectorPath;

use crate::{Case, Scratch};

/// The environment variable that gives a child process of a scale series the path of its input.
const CHILD_INPUT: &str = "BENCH_CHILD_INPUT";

/// How many child processes solve each input of a scale series.
const CHILDREN_PER_INPUT: usize = 7;

/// Returns whether to run the section called `name`, and prints its heading if so.
///
/// `cargo bench -- WORD` runs only the sections that have that word in their name.
pub fn section(name: &str) -> bool {
    // `cargo test --benches` runs the program too, but without this flag.
    let is_benchmarking = env::args().any(|argument| argument == "--bench");
    let mut words = env::args().skip(1).filter(|argument| !argument.starts_with('-'));
    let wanted = is_benchmarking && words.all(|word| name.contains(&word));
    if wanted {
        println!("\n== {name} ==");
    }
    wanted
}

/// The median time of each of `runs`.
///
/// They take turns for half a second, and for at least five rounds. But after five seconds, no new
/// round starts.
pub fn medians<const N: usize>(mut runs: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    let start = Instant::now();
    for round in 1.. {
        for (run, times) in runs.iter_mut().zip(&mut times) {
            let run_start = Instant::now();
            run();
            times.push(run_start.elapsed());
        }
        let limit = if round < 5 { Duration::from_secs(5) } else { Duration::from_millis(500) };
        if start.elapsed() > limit {
            break;
        }
    }
    times.map(median_of)
}

/// Prints a row with the median times of `ours` and `other`, which must return equal results.
pub fn beside<T: PartialEq>(name: &str, mut ours: impl FnMut() -> T, mut other: impl FnMut() -> T) {
    assert!(ours() == other(), "{name}: the answers differ");
    let [ours, other] =
        medians([&mut || drop(black_box(ours())), &mut || drop(black_box(other()))]);
    let ratio = ours.div_duration_f64(other);
    println!("{name:44} ours {ours:>9.2?}  the other {other:>9.2?}  {ratio:.2} of its time");
}

/// The median time of `run`.
pub fn median<T>(mut run: impl FnMut() -> T) -> Duration {
    medians([&mut || drop(black_box(run()))])[0]
}

fn median_of<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

/// Prints a row with the time per call on each vector path. One `run` makes `calls` calls.
pub fn on_each_path(name: &str, calls: usize, mut run: impl FnMut()) {
    print!("{name:28}");
    for path in VectorPath::available() {
        path.set_as_limit();
        print!("  {path} {:>9.2?}", median(&mut run) / calls as u32);
    }
    println!();
}

/// Prints a row with the time per input of `run` on each vector path. `run` gets an input and its
/// answers. The inputs take turns, so that the CPU's branch predictor cannot learn one of them.
pub fn phase(name: &str, cases: &[Case], run: impl Fn(&str, &[String; 2])) {
    let texts: Vec<_> = cases.iter().map(Case::text).collect();
    on_each_path(name, cases.len(), || {
        for (text, case) in texts.iter().zip(cases) {
            run(black_box(text), &case.answers);
        }
    });
}

/// Call this first in the `main` of a benchmark that has a [`scale_series`].
///
/// In a child process of the series, it solves the input, prints the measurements and exits. In any
/// other process it does nothing.
pub fn serve_scale_series(solve: impl Fn(&str) -> [String; 2]) {
    let Some(path) = env::var_os(CHILD_INPUT) else { return };
    let text = fs::read_to_string(path).unwrap();
    let start = Instant::now();
    let [part1, part2] = solve(&text);
    let nanos = start.elapsed().as_nanos();
    println!("{part1} {part2} {nanos} {}", peak_kibibytes().unwrap_or(0));
    std::process::exit(0);
}

/// The most memory that this process has used so far. Only Linux reports it.
fn peak_kibibytes() -> Option<u64> {
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let value = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    value.split_whitespace().next()?.parse().ok()
}

/// Solves each input in several child processes, checks the answers, and prints the median time and
/// peak memory. An input is `(name, text, answers)`.
///
/// The memory includes the input's text. It is 0 on a system that does not report it.
pub fn scale_series(inputs: impl IntoIterator<Item = (String, String, [String; 2])>) {
    let scratch = Scratch::default();
    for (name, text, answers) in inputs {
        let file = scratch.file("input.txt", &text);
        let mut times = Vec::new();
        let mut peaks = Vec::new();
        for _ in 0..CHILDREN_PER_INPUT {
            let report = solve_in_child(&file);
            assert_eq!(report.answers, answers, "{name}");
            times.push(report.time);
            peaks.push(report.peak_kibibytes);
        }

        let megabytes = text.len() as f64 / 1e6;
        let time = median_of(times);
        let peak = median_of(peaks) as f64 / 1024.0;
        println!("{name:32} {megabytes:>7.1} MB of text {time:>10.2?} {peak:>7.1} MiB");
    }
}

/// What [`serve_scale_series`] printed.
struct ChildReport {
    answers: [String; 2],
    time: Duration,
    peak_kibibytes: u64,
}

fn solve_in_child(file: &str) -> ChildReport {
    let output = Command::new(env::current_exe().unwrap()).env(CHILD_INPUT, file).output().unwrap();
    let words: Vec<&str> = str::from_utf8(&output.stdout).unwrap().split_whitespace().collect();
    let [part1, part2, nanos, peak] = words[..] else {
        panic!("the child process failed: {output:?}");
    };
    ChildReport {
        answers: [part1, part2].map(String::from),
        time: Duration::from_nanos(nanos.parse().unwrap()),
        peak_kibibytes: peak.parse().unwrap(),
    }
}
