//! Counts the shapes made of up to N cubes: `cargo run --release --example polycubes 8`.

use grid_geometry::{Group, Point3, Shape, Shape3, Symmetry};
use rustc_hash::FxHashSet;

fn main() {
    let Ok(cells) = std::env::args().nth(1).map_or(Ok(6), |cells| cells.parse()) else {
        eprintln!("usage: polycubes N, where N is the most cubes in a shape");
        std::process::exit(2);
    };
    println!("cells  mirror images distinct  mirror images merged");
    for (index, (distinct, merged)) in counts(cells).enumerate() {
        println!("{:5}  {distinct:22}  {merged:20}", index + 1);
    }
}

/// Every shape is a smaller one with a cube added. Canonical forms tell which are new.
fn counts(cells: usize) -> impl Iterator<Item = (usize, usize)> {
    let mut shapes = FxHashSet::from_iter([Shape::new([Point3::ZERO])]);
    (0..cells).map(move |added| {
        if added > 0 {
            shapes = shapes.iter().flat_map(grown).collect();
        }
        // A shape that is not its own mirror image is one of a pair.
        let is_own_mirror =
            |shape: &&Shape3| shape.symmetries(Group::Full).iter().any(|turn| turn.is_mirrored());
        (shapes.len(), (shapes.len() + shapes.iter().filter(is_own_mirror).count()) / 2)
    })
}

fn grown(shape: &Shape3) -> impl Iterator<Item = Shape3> {
    shape.adjacent_points().into_iter().map(|point| shape.with(point).canonical(Group::Rotations))
}

#[test]
fn the_counts_are_those_of_oeis_a000162_and_a038119() {
    let (distinct, merged): (Vec<_>, Vec<_>) = counts(7).unzip();
    assert_eq!(distinct, [1, 1, 2, 8, 29, 166, 1023]);
    assert_eq!(merged, [1, 1, 2, 7, 23, 112, 607]);
}
