//! Counts the ways to tile 6 x 10 with the 12 pentominoes:
//! `cargo run --release --example pentominoes`.

use std::collections::BTreeSet;

use grid_geometry::{Group, Packing, PackingError, Point2, Shape, Shape2, Symmetry};

fn main() -> Result<(), PackingError> {
    println!("{}", tilings(Point2::new(10, 6))?);
    Ok(())
}

fn tilings(size: Point2) -> Result<u64, PackingError> {
    let puzzle = Packing::new(Shape::solid(size), &polyominoes(5, Group::Full), Group::Full);
    puzzle.distinct_solutions(Group::Full).try_count()
}

/// The different shapes that are made of `cells` squares. Two shapes count as one if an orientation
/// of `group` turns one into the other.
fn polyominoes(cells: usize, group: Group) -> Vec<Shape2> {
    let mut shapes = BTreeSet::from([Shape::new([Point2::ZERO])]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            for point in shape.adjacent_points() {
                larger.insert(shape.with(point).canonical(group));
            }
        }
        shapes = larger;
    }
    shapes.into_iter().collect()
}

#[test]
fn the_counts_are_those_of_oeis_a001168_a000988_and_a000105() {
    let counts = |group| (1..=8).map(|cells| polyominoes(cells, group).len()).collect::<Vec<_>>();
    assert_eq!(counts(Group::Identity), [1, 2, 6, 19, 63, 216, 760, 2725]);
    assert_eq!(counts(Group::Rotations), [1, 1, 2, 7, 18, 60, 196, 704]);
    assert_eq!(counts(Group::Full), [1, 1, 2, 5, 12, 35, 108, 369]);
}

#[test]
fn there_are_2339_tilings() {
    assert_eq!(tilings(Point2::new(10, 6)), Ok(2339));
}
