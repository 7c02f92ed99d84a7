//! A small benchmark harness: medians side by side, and scale series with their peak memory.

use std::hint::black_box;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{env, fs};

use grid_geometry::VectorPath;

use crate::{Case, Scratch};

/// Names the file that a child process of a scale series is to solve.
const CHILD_INPUT: &str = "BENCH_CHILD_INPUT";

/// Whether to run `section`: `cargo bench -- WORD` runs only those with that word in their name.
/// Prints its heading if so.
pub fn section(name: &str) -> bool {
    let words: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted =
        env::args().any(|word| word == "--bench") && words.iter().all(|word| name.contains(word));
    if wanted {
        println!("\n== {name} ==");
    }
    wanted
}

/// The median time of each of `runs`, which take turns for about half a second.
pub fn medians<const N: usize>(mut runs: [&mut dyn FnMut(); N]) -> [Duration; N] {
    let mut times = [const { Vec::new() }; N];
    let start = Instant::now();
    for round in 0.. {
        for (run, times) in runs.iter_mut().zip(&mut times) {
            let start = Instant::now();
            run();
            times.push(start.elapsed());
        }
        if start.elapsed()
            > if round < 4 { Duration::from_secs(5) } else { Duration::from_millis(500) }
        {
            break;
        }
    }
    times.map(middle)
}

/// Prints a row with the times of `ours` and `other`, taking turns. They must give the same.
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

fn middle<T: Ord + Copy>(mut values: Vec<T>) -> T {
    values.sort_unstable();
    values[values.len() / 2]
}

/// Prints a row with the time of `run` on each vector path, over `calls` calls that it makes.
pub fn on_each_path(name: &str, calls: usize, mut run: impl FnMut()) {
    print!("{name:28}");
    for path in VectorPath::available() {
        path.set_as_limit();
        print!("  {path} {:>9.2?}", median(&mut run) / calls as u32);
    }
    println!();
}

/// Prints the time per input of `run`, which cycles through the inputs so that none is learnt.
pub fn phase(name: &str, cases: &[Case], run: impl Fn(&str, &[String; 2])) {
    let texts: Vec<_> = cases.iter().map(Case::text).collect();
    on_each_path(name, cases.len(), || {
        texts.iter().zip(cases).for_each(|(text, case)| run(black_box(text), &case.answers))
    });
}

/// In a child process of [`scale_series`], solves its input, reports and exits. Call it first.
pub fn serve_scale_series(solve: impl Fn(&str) -> [String; 2]) {
    let Some(path) = env::var_os(CHILD_INPUT) else { return };
    let text = fs::read_to_string(path).unwrap();
    let start = Instant::now();
    let [part1, part2] = solve(&text);
    let nanos = start.elapsed().as_nanos();
    let status = fs::read_to_string("/proc/self/status").unwrap_or_default();
    let peak =
        status.lines().find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next());
    println!("{part1} {part2} {nanos} {}", peak.unwrap_or("0"));
    std::process::exit(0);
}

/// Solves each input in 7 fresh processes, checks the answers, and prints the median time and peak
/// memory. The memory includes the input's text, and is 0 where the system does not tell it.
pub fn scale_series(inputs: impl IntoIterator<Item = (String, String, [String; 2])>) {
    let scratch = Scratch::default();
    for (name, text, answers) in inputs {
        let file = scratch.file("input.txt", &text);
        let (nanos, peaks): (Vec<u64>, Vec<u64>) = (0..7)
            .map(|_| {
                let output = Command::new(env::current_exe().unwrap())
                    .env(CHILD_INPUT, &file)
                    .output()
                    .unwrap();
                let words: Vec<&str> =
                    str::from_utf8(&output.stdout).unwrap().split_whitespace().collect();
                assert_eq!(words[..2], answers, "{name}");
                (words[2].parse::<u64>().unwrap(), words[3].parse::<u64>().unwrap())
            })
            .unzip();
        let (time, peak) = (Duration::from_nanos(middle(nanos)), middle(peaks) as f64 / 1024.0);
        println!(
            "{name:32} {:>7.1} MB of text {time:>10.2?} {peak:>7.1} MiB",
            text.len() as f64 / 1e6
        );
    }
}
