//! Day 17's phases, and how it scales with the seed's size, the dimensions and the cycles.

use std::hint::black_box;
use std::time::Instant;

use day17::{
    Generated, Options, Seed, Solver, count_plainly, generate, parse, part1, part2, solve,
};
use grid_geometry::{BitGrid, Orientation2};
use test_support::bench::{self, median, medians, on_each_path, section};

/// The seed of Justin Le's post.
const LE: &str = include_str!("../tests/all/le.txt");
const GLIDER: &str = ".#.\n..#\n###";

fn main() {
    let answers = |text: &str| solve(text).map(|both| [both.part1, both.part2]).unwrap();
    bench::serve_scale_series(|text| answers(text).map(|answer| answer.to_string()));

    if section("day17 phases") {
        phases();
    }
    if section("day17 scale") {
        bench::scale_series([200, 632, 2000].into_iter().map(|side| {
            let Generated { text, part1, part2, .. } = generate(side, side, 1).unwrap();
            (format!("{side} x {side} cells"), text, [part1, part2].map(|count| count.to_string()))
        }));
    }
    if section("day17 dimensions") {
        dimensions();
    }
    if section("day17 cycles") {
        cycles();
    }
    if section("day17 formulas") {
        formulas();
    }
}

/// Cycles through seeds of the real size, so that the branch predictor cannot learn one of them.
fn phases() {
    let options = Options::default();
    let inputs = (1..=16).map(|seed| generate(8, 8, seed).unwrap());
    let cases: Vec<_> =
        inputs.map(|input| (parse(&input.text, &options).unwrap(), input)).collect();
    let phase = |name, run: &dyn Fn(&Seed, &Generated)| {
        on_each_path(name, cases.len(), || {
            for (seed, input) in &cases {
                run(black_box(seed), black_box(input));
            }
        })
    };
    phase("parse", &|_, input| {
        assert_eq!(parse(&input.text, &options).unwrap().cells().width(), 8)
    });
    phase("part 1", &|seed, input| assert_eq!(part1(seed, &options), Ok(input.part1)));
    phase("part 2", &|seed, input| assert_eq!(part2(seed, &options), Ok(input.part2)));
    phase("solve", &|_, input| {
        let answers = solve(&input.text).unwrap();
        assert_eq!((answers.part1, answers.part2), (input.part1, input.part2));
    });
}

/// Times each formula once, as some take half a minute. The counts in 30 dimensions are from a
/// separate program with the same method.
fn formulas() {
    for (name, seed, cycles, count) in [
        ("Le", LE, 10, "6047943828964888781395938087272448"),
        ("Le", LE, 11, "5654737546572039021602635509460369408"),
        ("Le", LE, 12, "60180314414573966796208190642978816"),
        ("Le", LE, 13, "1845545214586980140842897666271063572480"),
        ("glider", GLIDER, 13, "592965118236502621678324396757834792960"),
    ] {
        let start = Instant::now();
        let formula = Solver::new().cycles(cycles).formula(seed).unwrap().active;
        let time = start.elapsed();
        let terms = formula.terms().len();
        println!("{name:7} {cycles} cycles {time:>10.2?}  {terms} terms");
        assert_eq!(formula.at(30).unwrap().to_string(), count);
    }
}

/// Times one count. It is checked against `known` if there is one, and always against the count of
/// the seed's transpose, in which every bit has another position.
fn time_count(name: &str, seed: &str, dims: u64, cycles: u64, known: Option<&str>) {
    let count = |seed: &str| Solver::new().cycles(cycles).count(seed, dims).unwrap().active;
    let transpose = seed.parse::<BitGrid>().unwrap().oriented(Orientation2::TRANSPOSE);
    let expected = count(&transpose.to_string());
    let digits = expected.to_string();
    assert!(known.is_none_or(|known| known == digits));
    let time = median(|| assert_eq!(count(seed), expected));
    let shown = if digits.len() > 32 { format!("{} digits", digits.len()) } else { digits };
    println!("{name:7} {dims:>7} dimensions {cycles:>4} cycles {time:>10.2?}  {shown}");
}

fn dimensions() {
    for (dims, cycles, count) in [
        (10, 6, Some("62771200")),
        (30, 6, Some("86683143717026864824320")),
        (1000, 6, None),
        (10_000, 6, None),
        (1_000_000, 6, None),
        (30, 8, None),
        (6, 12, Some("3394368")),
        (10, 12, Some("33236414464")),
        (16, 10, None),
    ] {
        time_count("Le", LE, dims, cycles, count);
    }
    time_count("glider", GLIDER, 100, 10, None);
    time_count("200x200", &generate(200, 200, 1).unwrap().text, 30, 6, None);
}

fn cycles() {
    let seed = parse(LE, &Options::default()).unwrap();
    let plain: [fn(&Seed, u64) -> usize; 2] = [count_plainly::<3>, count_plainly::<4>];
    for ((dims, cycles), count_plainly) in [(3, 100), (4, 30)].into_iter().zip(plain) {
        let (mut dense, mut plain) = (None, None);
        let times = medians([
            &mut || dense = Solver::new().cycles(cycles).count(LE, dims).unwrap().active.to_u64(),
            &mut || plain = Some(count_plainly(&seed, cycles) as u64),
        ]);
        assert_eq!(dense, plain);
        let ratio = times[1].div_duration_f64(times[0]);
        println!(
            "{dims} dimensions {cycles:>4} cycles {:>10.2?}, set-based {:.2?}: {ratio:.0}x",
            times[0], times[1]
        );
    }
    for (dims, cycles) in [(3, 500), (4, 100), (6, 30)] {
        time_count("Le", LE, dims, cycles, None);
    }
}
