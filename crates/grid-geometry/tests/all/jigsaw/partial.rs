//! The best partial fit of a puzzle that has no fit.

use fastrand::Rng;
use grid_geometry::{Group, Jigsaw, PartialFit, Point2};

use super::generate::{binary_sheet, cut};

/// The tiles of a square in reading order, with a different label on each seam.
fn square_of_labels(side: i32) -> Vec<[i32; 4]> {
    let labels = |tile: i32| {
        // A row has `side` tops, but one more vertical seam than that.
        let left = 100 + tile + tile / side;
        [tile, left + 1, tile + side, left]
    };
    (0..side * side).map(labels).collect()
}

fn best_partial(tiles: Vec<[i32; 4]>, group: Group) -> PartialFit {
    Jigsaw::from_labels(tiles).unwrap().group(group).fits().best_partial()
}

#[test]
fn a_missing_picture_leaves_a_gap() {
    let rng = &mut Rng::with_seed(3);
    for group in [Group::Full, Group::Rotations, Group::Identity] {
        let mut tiles = cut(&binary_sheet(Point2::splat(8), 10, rng), 10, group, rng);
        tiles.pop();
        let jigsaw = Jigsaw::from_grids(&tiles).unwrap().group(group);
        let mut fits = jigsaw.fits();
        assert_eq!(fits.next(), None);

        let partial = fits.best_partial();
        assert_eq!(partial.size, Point2::splat(8));
        assert_eq!(partial.placed.len(), 63);
        assert_eq!(partial.missing(), 1);
        assert!(partial.is_convincing());
        assert!(partial.placed.iter().all(|(_, placed)| group.contains(placed.orientation)));
    }
}

#[test]
fn a_small_puzzle_of_labels_shows_its_gap_and_the_tiles_beside_it() {
    // The tiles after the lost one have moved down by one index.
    let cases: [(i32, usize, &[usize]); 3] =
        [(3, 0, &[0, 2]), (4, 5, &[1, 4, 5, 8]), (5, 1, &[0, 1, 5])];
    for (side, lost, beside_gap) in cases {
        let mut tiles = square_of_labels(side);
        tiles.remove(lost);
        let mut partial = best_partial(tiles, Group::Full);
        assert_eq!(partial.size, Point2::splat(side));
        assert_eq!(partial.missing(), 1);
        partial.beside_gaps.sort_unstable();
        assert_eq!(partial.beside_gaps, beside_gap);
    }
}

#[test]
fn one_wrong_edge_is_a_clash() {
    let mut tiles = square_of_labels(5);
    tiles[12][1] = -1;
    let partial = best_partial(tiles, Group::Rotations);
    assert_eq!(partial.placed.len(), 25);
    assert_eq!(partial.clashes, [[12, 13]]);
    assert_eq!(partial.faults(), 1);
    assert_eq!(partial.sound_tiles().count(), 24);
}

#[test]
fn a_tile_with_two_wrong_edges_is_a_misfit() {
    let mut tiles = square_of_labels(5);
    tiles[12][0] = -1;
    tiles[12][1] = -2;
    let partial = best_partial(tiles, Group::Rotations);
    assert_eq!(partial.placed.len(), 25);
    assert_eq!(partial.misfits, [12]);
    assert_eq!(partial.faults(), 1);
    assert!(partial.sound_tiles().all(|(_, placed)| placed.tile != 12));
}

#[test]
fn a_spare_tile_is_a_misfit_even_if_it_matches_the_rim() {
    let mut tiles = square_of_labels(5);
    let top_of_first_row = tiles[2][0];
    tiles.push([-1, -2, top_of_first_row, -3]);
    let partial = best_partial(tiles, Group::Rotations);
    assert_eq!(partial.size, Point2::splat(5));
    assert_eq!(partial.misfits, [25]);
    assert_eq!(partial.faults(), 1);
}

/// A label reads the same in a mirror, so a tile that is laid by two opposite sides may at first
/// lie mirrored, and clash on the other two.
#[test]
fn a_wrong_edge_is_usually_found_even_if_tiles_may_be_mirrored() {
    let mut found = 0;
    for tile in (0..25).filter(|tile| tile % 5 != 4) {
        let mut tiles = square_of_labels(5);
        tiles[tile][1] = -1;
        let partial = best_partial(tiles, Group::Full);
        if partial.clashes == [[tile, tile + 1]] && partial.faults() == 1 {
            found += 1;
        }
    }
    assert!(found >= 14, "{found} of 20");
}
