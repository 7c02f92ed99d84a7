//! Counts the solutions of well-known packing puzzles, and checks them against the published counts.

use grid_geometry::{Group, Packing, Shape, Shape3};
use test_support::bench::{median, on_each_path, section};

const PENTOMINOES: [&str; 12] = [
    ".##\n##\n.#",
    "#####",
    "####\n#",
    "##\n.###",
    "###\n##",
    "###\n.#\n.#",
    "###\n#.#",
    "###\n#\n#",
    "#\n##\n.##",
    ".#\n###\n.#",
    "####\n.#",
    "##\n.#\n.##",
];

const BEDLAM: [&str; 13] = [
    "#\n\n###\n#",
    "##\n.##\n\n#",
    ".#\n\n.##\n##",
    ".#\n###\n.#",
    "###\n\n.#\n.#",
    "#\n\n#\n##\n#",
    ".#\n.##\n\n##",
    "#\n###\n.#",
    "#\n\n#\n###",
    "#\n\n#\n#\n##",
    "###\n.#\n\n.#",
    ".##\n##\n#",
    "#\n##\n\n#",
];

fn main() {
    if section("packing on each vector path") {
        let puzzle = puzzle([10, 6, 1], &PENTOMINOES);
        on_each_path("pentominoes in 6 x 10", 1, || assert_eq!(distinct(&puzzle), 2339));
    }
    if section("packing in space") {
        for (name, puzzle, count) in [
            ("pentominoes in 3 x 4 x 5", puzzle([5, 4, 3], &PENTOMINOES), 3940),
            ("the Bedlam cube", puzzle([4, 4, 4], &BEDLAM), 19186),
        ] {
            println!("{name:28} {:>9.2?}", median(|| assert_eq!(distinct(&puzzle), count)));
        }
    }
    if section("packing dominoes") {
        let small = puzzle([8, 8, 1], &["##"; 32]);
        let time = median(|| assert_eq!(small.solutions().try_count(), Ok(12_988_816)));
        println!("{:28} {time:>9.2?}", "all tilings of 8 x 8");

        let large = puzzle([100, 100, 1], &["##"; 5000]);
        let time = median(|| large.solutions().next().unwrap().unwrap());
        println!("{:28} {time:>9.2?}", "one tiling of 100 x 100");
    }
}

fn puzzle(size: [i32; 3], pieces: &[&str]) -> Packing<i32, 3> {
    let pieces: Vec<Shape3> = pieces.iter().map(|piece| piece.parse().unwrap()).collect();
    Packing::new(Shape::solid(size.into()), &pieces, Group::Rotations)
}

fn distinct(puzzle: &Packing<i32, 3>) -> u64 {
    puzzle.distinct_solutions(Group::Full).try_count().unwrap()
}
