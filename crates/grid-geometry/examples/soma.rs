//! Counts the ways to build the Soma cube: `cargo run --release --example soma`.

use grid_geometry::{Group, Packing, PackingError, Point3, Shape};

/// The first piece is this corner of three cubes.
const CORNER: [[i32; 3]; 3] = [[0, 0, 0], [1, 0, 0], [0, 1, 0]];

/// Each of the other six pieces is the corner with one of these cubes added.
const FOURTH_CUBES: [[i32; 3]; 6] =
    [[2, 0, 0], [-1, 0, 0], [1, -1, 0], [0, 0, 1], [1, 0, 1], [0, 1, 1]];

fn main() -> Result<(), PackingError> {
    println!("{}", soma().distinct_solutions(Group::Full).try_count()?);
    Ok(())
}

fn soma() -> Packing<i32, 3> {
    let corner = Shape::new(CORNER.map(Point3::from));
    let mut pieces = vec![corner.clone()];
    for cube in FOURTH_CUBES {
        pieces.push(corner.with(Point3::from(cube)));
    }
    // A real piece can be turned, but not mirrored.
    Packing::new(Shape::solid(Point3::splat(3)), &pieces, Group::Rotations)
}

#[test]
fn there_are_240_solutions_in_48_orientations_each() {
    assert_eq!(soma().solutions().try_count(), Ok(11520));
    assert_eq!(soma().distinct_solutions(Group::Full).try_count(), Ok(240));
}
