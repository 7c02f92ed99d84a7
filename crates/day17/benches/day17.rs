//! Day 17's phases, its scale series, and its reach in dimensions and cycles.

#[path = "../src/oracle.rs"]
mod oracle;

use std::time::Instant;

use day17::{Parts, Solver, generate, parse, solve};
use grid_geometry::BitGrid;
use test_support::bench::{self, median, medians, phase, section};
use test_support::{cases, sample, shared_text};

fn main() {
    let answers = |text: &str| solve(text).map(|both| [both.part1, both.part2]).unwrap();
    bench::serve_scale_series(|text| answers(text).map(|answer| answer.to_string()));

    if section("day17 phases") {
        let cases = cases("day17", "real");
        let part = |text: &str, parts| Solver::new().parts(parts).solve(text).unwrap();
        phase("parse", &cases, |text, _| assert_eq!(parse(text).unwrap().value.width(), 8));
        phase("parse and part 1", &cases, |text, [one, _]| {
            assert_eq!(part(text, Parts::One).part1, one.parse().ok())
        });
        phase("parse and part 2", &cases, |text, [_, two]| {
            assert_eq!(part(text, Parts::Two).part2, two.parse().ok())
        });
        phase("solve", &cases, |text, [one, two]| {
            assert_eq!(answers(text).map(Ok), [one.parse(), two.parse()])
        });
    }
    if section("day17 scale") {
        bench::scale_series([200, 632, 2000].into_iter().map(|side| {
            let made = generate(side, side, 1).unwrap();
            (
                format!("{side} x {side} cells"),
                made.text,
                [made.part1, made.part2].map(|answer| answer.to_string()),
            )
        }));
    }
    let le = shared_text("many-dimensions/le.txt");
    let seed: BitGrid = le.clone().unwrap_or_else(|| sample("day17").text()).parse().unwrap();
    if section("day17 dimensions") {
        dimensions(&seed, le.is_some());
    }
    if section("day17 cycles") {
        cycles(&seed);
    }
    if let Some(table) = shared_text("many-dimensions/trial-counts.tsv")
        && section("day17 formulas")
    {
        formulas(&table);
    }
}

/// Times each formula once, as some take half a minute, and checks it against its rows of `table`.
fn formulas(table: &str) {
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    for rows in rows.chunk_by(|a, b| (a[0], a[2]) == (b[0], b[2])) {
        let (name, cycles) = (rows[0][0], rows[0][2].parse().unwrap());
        let seed = test_support::shared_file(&format!("many-dimensions/{name}.txt"));
        let start = Instant::now();
        let formula =
            Solver::new().cycles(cycles).memory_budget(1 << 30).formula(&seed).unwrap().active;
        println!(
            "{name:7} {cycles} cycles {:>10.2?}  {} terms",
            start.elapsed(),
            formula.terms().len()
        );
        for row in rows {
            assert_eq!(formula.at(row[1].parse().unwrap()).unwrap().to_string(), row[3]);
        }
    }
}

/// Times one count. It is checked against `known` if there is one, and else against the count of
/// the seed's transpose, which shifts every bit differently.
fn time(name: &str, seed: &BitGrid, dims: u64, cycles: u64, known: Option<&str>) {
    let count = |seed: &BitGrid| Solver::new().cycles(cycles).count_grid(seed, dims).unwrap();
    let expected = count(&seed.oriented(grid_geometry::Orientation2::TRANSPOSE));
    let digits = expected.to_string();
    assert!(known.is_none_or(|known| known == digits));
    let time = median(|| assert_eq!(count(seed), expected));
    let shown = if digits.len() > 32 { format!("{} digits", digits.len()) } else { digits };
    println!("{name:7} {dims:>7} dimensions {cycles:>4} cycles {time:>10.2?}  {shown}");
}

fn dimensions(seed: &BitGrid, is_les: bool) {
    let known = [
        (10, 6, Some("62771200")),
        (30, 6, Some("86683143717026864824320")),
        (1000, 6, None),
        (10_000, 6, None),
        (1_000_000, 6, None),
        (30, 8, None),
        (6, 12, Some("3394368")),
        (10, 12, Some("33236414464")),
        (16, 10, None),
    ];
    for (dims, cycles, count) in known {
        time(if is_les { "Le" } else { "sample" }, seed, dims, cycles, count.filter(|_| is_les));
    }
    time("glider", &".#.\n..#\n###".parse().unwrap(), 100, 10, None);
    time("200x200", &generate(200, 200, 1).unwrap().text.parse().unwrap(), 30, 6, None);
}

fn cycles(seed: &BitGrid) {
    for (dims, cycles) in [(3, 100), (4, 30)] {
        let (mut dense, mut plain) = (None, None);
        let times = medians([
            &mut || {
                dense = Solver::new()
                    .cycles(cycles as u64)
                    .count_grid(seed, dims as u64)
                    .unwrap()
                    .to_u64()
            },
            &mut || {
                plain = Some(oracle::active(seed, dims, cycles, |alive, count| {
                    count == 3 || alive && count == 2
                }) as u64)
            },
        ]);
        assert_eq!(dense, plain);
        let ratio = times[1].div_duration_f64(times[0]);
        println!(
            "{dims} dimensions {cycles:>4} cycles {:>10.2?}, set-based {:.2?}: {ratio:.0}x",
            times[0], times[1]
        );
    }
    for (dims, cycles) in [(3, 500), (4, 100), (6, 30)] {
        time("dense", seed, dims, cycles, None);
    }
}
