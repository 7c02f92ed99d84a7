//! Day 19's phases and its scale series.

use day19::{Parts, Solver, generate, parse, solve};
use test_support::bench::{self, phase, section};

fn main() {
    bench::serve_scale_series(|text| {
        solve(text).map(|map| [map.part1.to_string(), map.part2.to_string()]).unwrap()
    });
    if section("day19 phases") {
        let cases = test_support::cases("day19", "real");
        phase("parse", &cases, |text, _| assert!(parse(text).unwrap().value.iter().len() >= 25));
        phase("parse and align (part 2)", &cases, |text, [_, distance]| {
            assert_eq!(
                Solver::new().parts(Parts::Two).solve(text).unwrap().part2,
                distance.parse().ok()
            );
        });
        phase("solve", &cases, |text, [beacons, distance]| {
            let map = solve(text).unwrap();
            assert_eq!([Ok(map.part1), Ok(map.part2)], [beacons.parse(), distance.parse()]);
        });
    }
    if section("day19 scale") {
        let report = |scanners| {
            generate(scanners, 1).map(|made| {
                (
                    format!("{scanners} scanners"),
                    made.text,
                    [made.part1.to_string(), made.part2.to_string()],
                )
            })
        };
        bench::scale_series(
            [1000, 2000, 10_000, 100_000].into_iter().map(|scanners| report(scanners).unwrap()),
        );
    }
}
