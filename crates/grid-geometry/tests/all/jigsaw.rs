//! The jigsaw's search against its exhaustive twin, and its fits against the tiles' own cells.

use std::collections::BTreeSet;

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Direction, Grid, Group, Jigsaw, JigsawError, Orientation2, PlacedTile, Point2,
    Symmetry,
};

fn any_group(rng: &mut Rng) -> Group {
    let generators = (0..rng.usize(..3)).map(|_| Orientation2::ALL[rng.usize(..8)]);
    Some(Group::generated_by(generators)).filter(|_| rng.u8(..3) > 0).unwrap_or(Group::Full)
}

/// Tiles that overlap by a cell on one sheet, turned by the group and shuffled.
fn cut(sheet: &Grid<u8>, side: i32, group: Group, rng: &mut Rng) -> Vec<Grid<u8>> {
    let windows =
        sheet.windows(Point2::splat(side)).filter(|(at, _)| *at % (side - 1) == Point2::ZERO);
    let turns = Vec::from_iter(group.orientations());
    let mut tiles = Vec::from_iter(
        windows.map(|(_, tile)| tile.oriented(*rng.choice(&turns).unwrap()).to_grid()),
    );
    rng.shuffle(&mut tiles);
    tiles
}

/// What the tiles of a fit show, which must agree wherever they touch.
fn picture(tiles: &[Grid<u8>], fit: &Grid<PlacedTile>) -> Grid<u8> {
    let turned = fit.map(|placed| tiles[placed.tile].oriented(placed.orientation));
    for (place, tile) in &turned {
        for axis in 0..2 {
            let next = turned.get(place + Point2::unit(axis));
            assert!(
                next.is_none_or(
                    |next| next.slice(axis, 0) == tile.slice(axis, tile.size()[axis] - 1)
                )
            );
        }
    }
    Grid::from_tiles(&turned).unwrap()
}

/// The least of a fit's orientations.
fn canonical(fit: &Grid<PlacedTile>, group: Group) -> Grid<(usize, Orientation2)> {
    let turned =
        |turn| fit.oriented(turn).map(|placed| (placed.tile, placed.orientation.then(turn)));
    group.orientations().map(turned).min().unwrap()
}

#[test]
fn the_search_finds_the_fits_of_the_exhaustive_twin_under_any_group() {
    let (rng, mut by_count) = (&mut Rng::with_seed(1), [0; 3]);
    for _ in 0..700 {
        let (group, side, values) = (any_group(rng), rng.i32(2..5), [2, 3, 200][rng.usize(..3)]);
        let size = Point2::new(rng.i32(1..5), rng.i32(1..4));
        if size.element_product() > [3, 5, 8][side as usize - 2] + i32::from(values) / 2 {
            continue;
        }
        let mut tiles =
            cut(&Grid::from_size_fn(size * (side - 1) + 1, |_| rng.u8(..values)), side, group, rng);
        if rng.u8(..4) == 0 {
            tiles[0][Point2::X] = 255;
        }
        let mut jigsaw = Jigsaw::from_grids(&tiles).unwrap().group(group);
        if rng.u8(..3) == 0 {
            jigsaw = jigsaw.size(size);
        }
        let (all, found) =
            (jigsaw.exhaustive_fits(), Vec::from_iter(jigsaw.fits().map(Result::unwrap)));
        let distinct = |fits: &[Grid<PlacedTile>]| {
            BTreeSet::from_iter(fits.iter().map(|fit| canonical(fit, group)))
        };
        assert_eq!(distinct(&found), distinct(&all), "{tiles:?} under {group:?}");
        by_count[distinct(&all).len().min(2)] += 1;

        let differing =
            jigsaw.fits_that_differ(|placed| tiles[placed.tile].oriented(placed.orientation));
        let differing = Vec::from_iter(differing.map(Result::unwrap));
        let all = BTreeSet::from_iter(all);
        assert!(found.iter().chain(&differing).all(|fit| all.contains(fit)));
        let looks = |fits: &[_]| {
            BTreeSet::from_iter(fits.iter().map(|fit| picture(&tiles, fit).canonical(group)))
        };
        assert_eq!(looks(&differing), looks(&found));
    }
    assert!(by_count.iter().all(|&count| count > 30), "{by_count:?}");
}

#[test]
fn large_sheets_come_back_however_the_tiles_are_given() {
    let rng = &mut Rng::with_seed(2);
    for (size, side) in [([9, 5], 14), ([21, 21], 10), ([3, 30], 11), ([40, 1], 30), ([7, 6], 32)] {
        for group in [Group::Full, Group::Rotations, Group::Flips, Group::Identity] {
            let sheet = Grid::from_size_fn(Point2::from(size) * (side - 1) + 1, |_| rng.u8(..2));
            let tiles = cut(&sheet, side, group, rng);
            let whole = sheet
                .windows(Point2::splat(side))
                .filter(|(at, _)| *at % (side - 1) == Point2::ZERO);
            let whole = Grid::from_size_vec(size.into(), whole.map(|it| it.1).collect()).unwrap();
            let expected = Grid::from_tiles(&whole).unwrap().canonical(group);

            let bits = Vec::from_iter(
                tiles.iter().map(|tile| BitGrid::from(&tile.map(|&cell| cell == 1))),
            );
            let numbers = Vec::from_iter(
                bits.iter().map(|tile| tile.edges().map(|edge| edge.to_u64().unwrap() as u32)),
            );
            for jigsaw in
                [Jigsaw::from_bit_grids(&bits), Jigsaw::from_edge_numbers(side as usize, &numbers)]
            {
                let jigsaw = jigsaw.unwrap().group(group);
                assert!(
                    jigsaw
                        .fits()
                        .any(|fit| picture(&tiles, &fit.unwrap()).canonical(group) == expected)
                );
            }
        }
    }
}

#[test]
fn labels_touch_their_equals_and_alike_tiles_are_not_tried_in_every_order() {
    let jigsaw =
        Jigsaw::from_labels([["sky", "sea", "sky", "sea"]; 900]).unwrap().group(Group::Identity);
    let mut fits = jigsaw.fits_that_differ(|_| ());
    assert_eq!((fits.first_alike(899), fits.has_alike_tiles()), (0, true));
    let sizes = Vec::from_iter(fits.by_ref().map(|fit| fit.unwrap().size()));
    assert!((1..=4).contains(&sizes.len()) && sizes.iter().all(|&size| size == Point2::splat(30)));

    let last = jigsaw.fits().work_limit(100_000).last().unwrap();
    assert_eq!(last.unwrap_err().size, Point2::splat(30));
}

#[test]
fn the_best_partial_fit_shows_the_gap_of_a_missing_tile() {
    let rng = &mut Rng::with_seed(3);
    for group in [Group::Full, Group::Rotations, Group::Identity] {
        let mut tiles = cut(&Grid::from_fn(73, 73, |_| rng.u8(..2)), 10, group, rng);
        tiles.pop();
        let jigsaw = Jigsaw::from_grids(&tiles).unwrap().group(group);
        let mut fits = jigsaw.fits();
        assert!(fits.by_ref().all(|fit| fit.is_err()));
        let partial = fits.best_partial();
        assert_eq!(
            (partial.size, partial.placed.len(), partial.missing()),
            (Point2::splat(8), 63, 1)
        );
        assert!(
            partial.is_convincing()
                && partial.placed.iter().all(|(_, it)| group.contains(it.orientation))
        );
    }
}

#[test]
fn a_small_puzzle_of_labels_shows_its_gap_too() {
    for (side, lost) in [(3, 0), (4, 5), (5, 1)] {
        let labels = |n| [n, 100 + n + n / side + 1, n + side, 100 + n + n / side];
        let jigsaw =
            Jigsaw::from_labels((0..side * side).filter(|&n| n != lost).map(labels)).unwrap();
        let partial = jigsaw.fits().best_partial();
        assert_eq!((partial.missing(), partial.size), (1, Point2::splat(side)), "{side}, {lost}");
    }
}

#[test]
fn a_sound_oblong_is_never_blamed_for_the_squarer_rectangles_that_take_long() {
    let rng = &mut Rng::with_seed(4);
    let tiles = cut(&Grid::from_fn(6 * 24 + 1, 6 * 12 + 1, |_| rng.u8(..2)), 7, Group::Full, rng);
    let jigsaw = Jigsaw::from_grids(&tiles).unwrap();
    assert_eq!(
        jigsaw.fits().work_limit(1 << 24).next().unwrap().unwrap().size(),
        Point2::new(24, 12)
    );
}

#[test]
fn tiles_of_the_wrong_size_are_refused_and_none_have_no_fit() {
    let is_second = |result| matches!(result, Err(JigsawError::WrongSize { tile: 1, .. }));
    assert!(is_second(Jigsaw::from_bit_grids(&[BitGrid::new(3, 3), BitGrid::new(3, 4)])));
    assert!(is_second(Jigsaw::from_grids(&[Grid::filled(2, 2, 0), Grid::filled(3, 3, 0)])));
    assert!(is_second(Jigsaw::from_edge_numbers(3, &[[7; 4], [0, 8, 0, 0]])));
    let none = Jigsaw::from_labels::<Direction>([]).unwrap();
    assert_eq!((none.fits().count(), none.fits().best_partial().placed.len()), (0, 0));
}
