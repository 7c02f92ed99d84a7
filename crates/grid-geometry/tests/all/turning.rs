//! Cells that turn with their grid, against drawing each cell and turning the drawing.

use std::collections::BTreeSet;

use fastrand::Rng;
use grid_geometry::{
    Direction, Face, Grid, Grid3, Group, Match, Orientation2, Orientation3, Pattern, Point3,
    Symmetry, Turning,
};

use crate::dimensions::check_symmetry;
use crate::random::{any_group, any_turn};

type Piston = Option<Face<3>>;

/// One of the 6 faces, or no piston in 4 cases of 10.
fn any_piston(rng: &mut Rng) -> Piston {
    Face::all().nth(rng.usize(..10))
}

/// Each cell becomes 3 x 3 x 3 voxels, with one set on the side that it faces.
fn drawn(grid: &Grid3<Piston>) -> Grid3<u8> {
    let mut voxels = Grid::from_size(grid.size() * 3, 0);
    for (point, face) in grid {
        if let Some(face) = *face {
            let center = point * 3 + 1;
            voxels[center + face] = 1;
        }
    }
    voxels
}

#[test]
fn pistons_turn_as_their_drawings_do() {
    let rng = &mut Rng::with_seed(1);
    for _ in 0..200 {
        let size = Point3::from_fn(|_| rng.i32(1..3));
        let grid = Turning(Grid::from_size_fn(size, |_| any_piston(rng)));
        let turn = any_turn(rng);
        let group = any_group::<3>(rng);
        assert_eq!(drawn(&grid.to_oriented(turn).0), drawn(&grid.0).oriented(turn));
        assert_eq!(grid.symmetries(group), drawn(&grid.0).symmetries(group));
        check_symmetry(&grid, group);
    }
}

#[test]
fn a_search_finds_the_turned_copies_of_its_pattern() {
    let rng = &mut Rng::with_seed(2);
    let mut total = 0;
    for _ in 0..60 {
        let grid = Turning(Grid::from_size_fn(Point3::new(10, 3, 2), |_| any_piston(rng)));
        let size = Point3::new(2, rng.i32(1..3), 1);
        let cells = Grid::from_size_fn(size, |_| rng.bool().then(|| any_piston(rng)));
        let pattern = Turning(Pattern::<Piston, 3>::from(cells));
        let group = any_group::<3>(rng);
        let plain_search = |turn| {
            let copy = pattern.to_oriented(turn).0;
            let places = grid.0.bounds().points().filter(|&at| grid.0.matches_at(&copy, at));
            Vec::from_iter(places.map(|at| Match::new(at, turn)))
        };

        let twice = group.orientations().chain(group.orientations());
        let found = Vec::from_iter(&grid.find(&pattern.0, twice));
        assert_eq!(found, Vec::from_iter(group.orientations().flat_map(plain_search)));
        let firsts = pattern.distinct_orientations(group).into_iter().map(|(turn, _)| turn);
        assert!(grid.find_distinct(&pattern.0, group).iter().eq(firsts.flat_map(plain_search)));
        total += found.len();

        let turn = group.orientations().nth(rng.usize(..group.order::<3>())).unwrap();
        let place = Match::new(Point3::X, turn);
        assert_eq!(grid.matches_at(&pattern.0, place), found.contains(&place));
        let (mut stamped, mut expected) = (grid.clone(), grid.0.clone());
        stamped.stamp(&pattern.0, place);
        expected.stamp(&pattern.to_oriented(turn).0, place.position);
        assert_eq!(stamped.0, expected);
        assert!(stamped.matches_at(&pattern.0, place));
    }
    assert!(total > 1000);
}

#[test]
fn a_lone_cell_has_the_symmetries_of_what_it_holds() {
    fn symmetries<T: Symmetry<3> + Clone>(cell: T) -> usize {
        Turning(Grid::from_size(Point3::ONE, cell)).symmetries(Group::Full).len()
    }
    let up = Face::<3>::positive(2);
    assert_eq!(symmetries(Some(up)), 8);
    assert_eq!(symmetries((7_u8, Orientation3::ROTATE_X)), 1);
    // Unwrapped, a cell is only a value.
    assert_eq!(Grid::from_size(Point3::ONE, Some(up)).symmetries(Group::Full).len(), 48);
}

#[test]
fn pipes_and_tiles_turn_with_their_grid() {
    let pipe = |openings: [Direction; 2]| BTreeSet::from(openings);
    assert_eq!(pipe([Direction::Up, Direction::Down]).symmetry_group(Group::Full), Group::Flips);
    assert_eq!(
        pipe([Direction::Up, Direction::Right]).to_oriented(Orientation2::ROTATE_CW),
        pipe([Direction::Down, Direction::Right])
    );

    let tile = Grid::from_fn(2, 2, |point| (point.x() + 2 * point.y()) as u8);
    let map = Turning(Grid::from_vec(4, 2, Orientation2::ALL.to_vec()).unwrap());
    let picture = |map: &Grid<Orientation2>| {
        Grid::from_tiles(&map.map(|&orientation| tile.oriented(orientation)))
    };
    for turn in Orientation2::all() {
        let turned = picture(&map.to_oriented(turn).0).unwrap();
        assert_eq!(turned, picture(&map.0).unwrap().oriented(turn));
    }
}
