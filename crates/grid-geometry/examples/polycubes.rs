//! Counts the shapes made of up to N cubes: `cargo run --release --example polycubes 8`.

use grid_geometry::{Group, Point3, Shape, Shape3, Symmetry};
use rustc_hash::FxHashSet;

/// Shapes in their canonical forms under rotation. So a shape and its mirror image may both be in
/// it.
type Shapes = FxHashSet<Shape3>;

fn main() {
    let argument = std::env::args().nth(1).unwrap_or_else(|| String::from("6"));
    let Ok(max_cells) = argument.parse::<usize>() else {
        eprintln!("usage: polycubes N, where N is the most cubes in a shape");
        std::process::exit(2);
    };

    println!("cells  mirror images distinct  mirror images merged");
    let mut shapes = single_cube();
    for cells in 1..=max_cells {
        if cells > 1 {
            shapes = with_one_more_cube(&shapes);
        }
        println!("{cells:5}  {:22}  {:20}", shapes.len(), count_with_mirrors_merged(&shapes));
    }
}

fn single_cube() -> Shapes {
    Shapes::from_iter([Shape::new([Point3::ZERO])])
}

/// Adds a cube to each shape in every possible place. Equal canonical forms remove the duplicates.
fn with_one_more_cube(shapes: &Shapes) -> Shapes {
    let mut larger = Shapes::default();
    for shape in shapes {
        for point in shape.adjacent_points() {
            larger.insert(shape.with(point).canonical(Group::Rotations));
        }
    }
    larger
}

fn count_with_mirrors_merged(shapes: &Shapes) -> usize {
    let symmetric = shapes.iter().filter(|shape| is_own_mirror_image(shape)).count();
    // The other shapes come in pairs of mirror images.
    let pairs = (shapes.len() - symmetric) / 2;
    symmetric + pairs
}

fn is_own_mirror_image(shape: &Shape3) -> bool {
    shape.symmetries(Group::Full).iter().any(|turn| turn.is_mirrored())
}

#[test]
fn the_counts_are_those_of_oeis_a000162_and_a038119() {
    let mut by_size = vec![single_cube()];
    for smaller in 0..6 {
        by_size.push(with_one_more_cube(&by_size[smaller]));
    }
    let distinct = Vec::from_iter(by_size.iter().map(Shapes::len));
    let merged = Vec::from_iter(by_size.iter().map(count_with_mirrors_merged));
    assert_eq!(distinct, [1, 1, 2, 8, 29, 166, 1023]);
    assert_eq!(merged, [1, 1, 2, 7, 23, 112, 607]);
}
