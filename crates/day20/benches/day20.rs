//! Day 20's phases and its scale series.

use day20::{Parts, Solver, generate, parse, solve};
use test_support::Case;
use test_support::bench::{self, phase, section};

/// Tiles along each side of the puzzle, and cells along each side of a tile.
const SERIES: [(usize, usize); 4] = [(50, 26), (158, 26), (500, 26), (20, 10)];

fn main() {
    bench::serve_scale_series(|text| {
        solve(text).map(|sea| [sea.part1.to_string(), sea.part2.to_string()]).unwrap()
    });
    if section("day20 phases") {
        // This many different inputs keep the CPU from learning their branches.
        phases(&Vec::from_iter((1..=24).map(case_of_real_size)));
    }
    if section("day20 scale") {
        bench::scale_series(SERIES.into_iter().map(|(tiles, side)| {
            let made = generate(tiles, tiles, Some(side), 1).unwrap();
            let name = format!("{} tiles of {side} x {side}", tiles * tiles);
            (name, made.text, [made.part1.to_string(), made.part2.to_string()])
        }));
    }
}

fn case_of_real_size(seed: u64) -> Case {
    let made = generate(12, 12, None, seed).unwrap();
    let answers = [made.part1.to_string(), made.part2.to_string()];
    Case { name: seed.to_string(), bytes: made.text.into_bytes(), answers }
}

fn phases(cases: &[Case]) {
    phase("parse", cases, |text, _| assert_eq!(parse(text).unwrap().value.ids().len(), 144));
    phase("parse and fit (part 1)", cases, |text, [corners, _]| {
        let solution = Solver::new().parts(Parts::One).solve(text).unwrap();
        assert_eq!(solution.part1, corners.parse().ok());
    });
    phase("solve", cases, |text, [corners, roughness]| {
        let sea = solve(text).unwrap();
        assert_eq!((Ok(sea.part1), Ok(sea.part2)), (corners.parse(), roughness.parse()));
    });
}
