//! The obvious simulation, on a set of points, that the engines are tested and timed against.

use grid_geometry::{BitGrid, Point};
use rustc_hash::{FxHashMap, FxHashSet};

/// The active cells after `cycles`. `rule` gets whether a cell is active and its neighbour count.
pub(crate) fn active(
    seed: &BitGrid,
    dims: usize,
    cycles: usize,
    rule: impl Fn(bool, u32) -> bool,
) -> usize {
    match dims {
        2 => run::<2>(seed, cycles, rule),
        3 => run::<3>(seed, cycles, rule),
        4 => run::<4>(seed, cycles, rule),
        5 => run::<5>(seed, cycles, rule),
        6 => run::<6>(seed, cycles, rule),
        _ => panic!("{dims} dimensions would take too long"),
    }
}

fn run<const N: usize>(seed: &BitGrid, cycles: usize, rule: impl Fn(bool, u32) -> bool) -> usize {
    let steps: Vec<_> = Point::<i32, N>::ZERO.neighbors().collect();
    let lift = |cell: Point<i32, 2>| {
        Point::<i32, N>::from_fn(|axis| if axis < 2 { cell[axis] } else { 0 })
    };
    let mut active: FxHashSet<_> = seed.ones().map(lift).collect();
    for _ in 0..cycles {
        let mut neighbors: FxHashMap<_, u32> = active.iter().map(|&cell| (cell, 0)).collect();
        for &cell in &active {
            steps.iter().for_each(|&step| *neighbors.entry(cell + step).or_default() += 1);
        }
        active = neighbors
            .into_iter()
            .filter(|(cell, count)| rule(active.contains(cell), *count))
            .map(|(cell, _)| cell)
            .collect();
    }
    active.len()
}
