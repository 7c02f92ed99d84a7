//! Day 19's phases and its scale series.

use std::hint::black_box;

use day19::{generate, parse, solve};
use test_support::bench::{self, on_each_path, section};

fn main() {
    bench::serve_scale_series(|text| {
        solve(text).map(|map| [map.part1.to_string(), map.part2.to_string()]).unwrap()
    });
    if section("day19 phases") {
        // Real reports have 25 to 40 scanners. Using many keeps the CPU from learning the branches
        // of one.
        let reports = Vec::from_iter((25..=40).map(|count| generate(count, count as u64).unwrap()));
        on_each_path("parse", reports.len(), || {
            for made in &reports {
                assert!(parse(black_box(&made.text)).unwrap().iter().len() >= 25);
            }
        });
        on_each_path("solve", reports.len(), || {
            for made in &reports {
                let answers = solve(black_box(&made.text)).unwrap();
                assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
            }
        });
    }
    if section("day19 scale") {
        bench::scale_series([1000, 2000, 10_000, 100_000].into_iter().map(|scanners| {
            let made = generate(scanners, 1).unwrap();
            let answers = [made.part1.to_string(), made.part2.to_string()];
            (format!("{scanners} scanners"), made.text, answers)
        }));
    }
}
