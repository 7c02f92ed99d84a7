//! The 32 counts that Justin Le published for 6 cycles of two seeds, in mstksg/advent-of-code-2020.

use day17::Solver;
use test_support::on_each_vector_path;

use crate::GLIDER;

/// The seed of Le's post, "Breaking a Degenerate Hyper-Dimensional Game of Life".
const LE: &str = include_str!("le.txt");

/// The dimensions, and the count.
const GLIDER_COUNTS: [(u64, u128); 13] = [
    (3, 112),
    (4, 848),
    (5, 5760),
    (6, 35936),
    (7, 178720),
    (8, 900288),
    (9, 4333056),
    (10, 20251648),
    (11, 93113856),
    (12, 424842240),
    (13, 1932496896),
    (14, 8778178560),
    (15, 39814275072),
];

const LE_COUNTS: [(u64, u128); 19] = [
    (5, 16736),
    (6, 95584),
    (7, 502240),
    (8, 2567360),
    (9, 12764416),
    (10, 62771200),
    (11, 309176832),
    (12, 1537981440),
    (13, 7766482944),
    (14, 39942504448),
    (15, 209681145856),
    (16, 1125317394432),
    (17, 6178939535360),
    (18, 34702568194048),
    (19, 199077056872448),
    (20, 1163817241018368),
    (21, 6913315519332352),
    (22, 41598514437816320),
    (30, 86683143717026864824320),
];

#[test]
fn the_counts_and_the_formulas_give_the_published_counts() {
    for (seed, counts) in [(GLIDER, &GLIDER_COUNTS[..]), (LE, &LE_COUNTS)] {
        let formula = Solver::new().formula(seed).unwrap().active;
        for &(dims, count) in counts {
            assert_eq!(Solver::new().count(seed, dims).unwrap().active, count.into(), "{dims}");
            assert_eq!(formula.at(dims), Ok(count.into()), "{dims}");
        }
    }
}

#[test]
fn every_vector_path_gives_the_published_counts() {
    on_each_vector_path(|| {
        for &(dims, count) in &GLIDER_COUNTS[..8] {
            assert_eq!(Solver::new().count(GLIDER, dims).unwrap().active, count.into(), "{dims}");
        }
    });
}

/// These are not Le's. They come from programs that were written separately from this one.
#[test]
fn later_cycles_and_more_dimensions_give_the_counts_of_other_programs() {
    for (seed, dims, cycles, count) in [
        (LE, 40, 6, 7056604448060835898203777794048),
        (LE, 6, 12, 3394368),
        (GLIDER, 30, 10, 62880702026309149932010361323520),
    ] {
        assert_eq!(Solver::new().cycles(cycles).count(seed, dims).unwrap().active, count.into());
    }
}
