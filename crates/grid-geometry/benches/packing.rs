//! Counts the solutions of well-known packing puzzles, and checks them against the published
//! counts. Also finds one solution of puzzles that are too large to count.

use std::collections::BTreeSet;

use grid_geometry::{Group, Packing, Point, Point2, Shape, Shape3, Symmetry};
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
    if section("packing to a first solution") {
        first_solutions();
    }
}

fn first_solutions() {
    let rectangle = |width, height| Shape::solid(Point2::new(width, height));
    let hexominoes = all_shapes(6, Group::Full);

    let is_in_hole = |cell: &Point2| (5..10).contains(&cell[0]) && (6..9).contains(&cell[1]);
    let frame = rectangle(15, 15).into_iter().filter(|cell| !is_in_hole(cell));
    time_first("hexominoes in a frame", Packing::new(frame, &hexominoes, Group::Full));

    let triangle = rectangle(20, 20).into_iter().filter(|cell| cell[0] + cell[1] < 20);
    time_first("hexominoes in a triangle", Packing::new(triangle, &hexominoes, Group::Full));

    let roomy = Packing::new(rectangle(43, 5), &hexominoes, Group::Full).allow_gaps(true);
    time_first("hexominoes with 5 gaps", roomy);

    let mixed = [all_shapes(5, Group::Full), hexominoes].concat();
    time_first("pent- and hexominoes", Packing::new(rectangle(54, 5), &mixed, Group::Full));

    let one_sided = all_shapes(6, Group::Rotations);
    let one_sided = Packing::new(rectangle(20, 18), &one_sided, Group::Rotations);
    time_first("one-sided hexominoes", one_sided);

    let mut pentacubes = all_shapes::<3>(5, Group::Rotations);
    pentacubes.retain(|piece| !piece.size().0.contains(&5));
    let block = Shape::solid([7, 5, 4].into());
    time_first("28 pentacubes in 4 x 5 x 7", Packing::new(block, &pentacubes, Group::Rotations));
}

fn time_first<const N: usize>(name: &str, puzzle: Packing<i32, N>) {
    let time = median(|| puzzle.distinct_solutions(Group::Full).next().unwrap().unwrap());
    println!("{name:28} {time:>9.2?}");
}

/// Returns every connected shape of this many cells. Shapes that `group` turns into each other
/// count as one.
fn all_shapes<const N: usize>(cells: usize, group: Group) -> Vec<Shape<i32, N>> {
    let mut shapes = BTreeSet::from([Shape::new([Point::ZERO])]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            for cell in shape.adjacent_points() {
                larger.insert(shape.with(cell).canonical(group));
            }
        }
        shapes = larger;
    }
    Vec::from_iter(shapes)
}

fn puzzle(size: [i32; 3], pieces: &[&str]) -> Packing<i32, 3> {
    let pieces: Vec<Shape3> = pieces.iter().map(|piece| piece.parse().unwrap()).collect();
    Packing::new(Shape::solid(size.into()), &pieces, Group::Rotations)
}

fn distinct(puzzle: &Packing<i32, 3>) -> u64 {
    puzzle.distinct_solutions(Group::Full).try_count().unwrap()
}
