//! Counts the ways to build the Soma cube: `cargo run --release --example soma`.

use grid_geometry::{Group, Packing, PackingError, Point3, Shape};

/// Each piece is this corner of three cubes, with the cube beside it added.
const CORNER: [[i32; 3]; 3] = [[0, 0, 0], [1, 0, 0], [0, 1, 0]];
const ADDED: [Option<[i32; 3]>; 7] = [
    None,
    Some([2, 0, 0]),
    Some([-1, 0, 0]),
    Some([1, -1, 0]),
    Some([0, 0, 1]),
    Some([1, 0, 1]),
    Some([0, 1, 1]),
];

fn main() -> Result<(), PackingError> {
    println!("{}", soma().distinct_solutions(Group::Full).try_count()?);
    Ok(())
}

/// A piece can be turned in the hand but not mirrored.
fn soma() -> Packing<i32, 3> {
    let pieces = ADDED.map(|added| CORNER.into_iter().chain(added).map(Point3::from).collect());
    Packing::new(Shape::solid(Point3::splat(3)), &pieces, Group::Rotations)
}

#[test]
fn there_are_240_solutions_in_48_orientations_each() {
    assert_eq!(soma().solutions().try_count(), Ok(11520));
    assert_eq!(soma().distinct_solutions(Group::Full).try_count(), Ok(240));
}
