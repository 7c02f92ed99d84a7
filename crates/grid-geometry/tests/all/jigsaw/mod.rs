//! Tests of the jigsaw. Most compare it with the plain backtracker in `oracle`.
//!
//! The random tests also count the sorts of cases that they met, and fail if one sort was too rare.

mod generate;
mod one_pass;
mod oracle;
mod ordered;
mod partial;

use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Direction, Grid, Group, Jigsaw, JigsawError, Marking, Orientation2, PlacedTile,
    Point2, Symmetry,
};

use self::generate::{any_puzzle, binary_sheet, cards, cut, tiles_of};
use self::oracle::{Puzzle, RIM};
use crate::random::any_turn;

/// How many puzzles had no fit, one fit, and more than one.
#[derive(Debug, Default)]
struct Tally([u32; 3]);

impl Tally {
    fn add(&mut self, fits: usize) {
        self.0[fits.min(2)] += 1;
    }

    #[track_caller]
    fn assert_each_above(&self, least: u32) {
        assert!(self.0.iter().all(|&count| count > least), "{self:?}");
    }
}

/// Returns the picture that a fit shows, after checking that its tiles match wherever they touch.
fn checked_picture(tiles: &[Grid<u8>], fit: &Grid<PlacedTile>) -> Grid<u8> {
    let turned = fit.map(|placed| tiles[placed.tile].oriented(placed.orientation));
    for (place, tile) in &turned {
        for axis in 0..2 {
            if let Some(next) = turned.get(place + Point2::unit(axis)) {
                assert!(next.slice(axis, 0) == tile.slice(axis, tile.size()[axis] - 1));
            }
        }
    }
    Grid::from_tiles(&turned).unwrap()
}

#[test]
fn each_fit_of_a_plain_backtracker_comes_once_under_any_group_and_options() {
    let rng = &mut Rng::with_seed(1);
    let mut without_pins = Tally::default();
    let mut with_pins = Tally::default();
    for _ in 0..500 {
        let mut puzzle = any_puzzle(rng);
        let Some(counts) = puzzle.check() else { continue };
        without_pins.add(counts.distinct);

        // Most pins are taken from a fit, and the rest may be anything.
        let Some(fit) = rng.choice(puzzle.plain_fits().unwrap()) else { continue };
        for _ in 0..rng.usize(1..3) {
            let (place, &pose) = rng.choice(Vec::from_iter(fit.cells())).unwrap();
            let any_pose = (rng.usize(..puzzle.tiles.len()), any_turn(rng));
            puzzle.pins.push(if rng.u8(..6) > 0 { (place, pose) } else { (place + 1, any_pose) });
        }
        if let Some(counts) = puzzle.check() {
            with_pins.add(counts.distinct);
        }
    }
    without_pins.assert_each_above(15);
    with_pins.assert_each_above(15);
}

#[test]
fn fits_come_once_when_there_are_too_many_to_remember() {
    const REMEMBERED_FITS: usize = 256;
    let rng = &mut Rng::with_seed(5);
    let mut with_too_many = 0;
    for case in 0..60 {
        let group = [Group::Identity, Group::generated_by([Orientation2::ROTATE_180])][case % 2];
        let labels: &[u8] = if case % 3 == 2 { &[RIM, RIM, 100] } else { &[100, 101] };
        let size = Point2::new(rng.i32(5..8), 1);
        let puzzle = Puzzle::of_cards(cards(size, labels, false, group, rng), group, Some(size));
        if puzzle.check().is_some_and(|counts| counts.all > REMEMBERED_FITS) {
            with_too_many += 1;
        }
    }
    assert!(with_too_many >= 3, "{with_too_many}");
}

/// These boards have too many fits for the plain backtracker, but a formula gives their number.
#[test]
fn blank_tiles_fit_in_every_arrangement_once() {
    // There are 4! orders and 4^4 rotations of the tiles, and each board comes in 4 rotations.
    let expected = 24 * 256 / 4;
    for marking in [Marking::Plain(0), Marking::Rim] {
        let jigsaw = Jigsaw::from_markings([[marking; 4]; 4]).unwrap();
        assert_eq!(jigsaw.fits().try_count(), Ok(expected));
    }

    // Each of four pictures is on two tiles, so each anchor lies in two places of every fit.
    let jigsaw = Jigsaw::from_labels([[0; 4]; 8]).unwrap().group(Group::Identity);
    let jigsaw = jigsaw.size(Point2::new(4, 2));
    let expected = (1..=8).product::<usize>() / 2_usize.pow(4);
    assert_eq!(jigsaw.fits_that_differ(|placed| placed.tile / 2).try_count(), Ok(expected));
}

#[test]
fn cards_are_not_mirrored_unless_that_is_asked_for() {
    use Marking::{Head, Rim, Tail};
    let corner = |first, second| [Rim, Rim, Head(first), Tail(second)];
    let mirrored = [Rim, Rim, Tail(0), Head(3)];
    let jigsaw =
        Jigsaw::from_markings([corner(0, 1), corner(1, 2), corner(2, 3), mirrored]).unwrap();
    assert_eq!(jigsaw.count_distinct(9), Ok(0));
    assert_eq!(jigsaw.group(Group::Full).count_distinct(9), Ok(1));
}

/// Jigsaws of 5 x 5 cards that take some hundreds of steps, one for each of the two searches.
fn jigsaws_that_need_a_search() -> [Jigsaw; 2] {
    let rng = &mut Rng::with_seed(7);
    [false, true].map(|has_rim| {
        let labels: &[u8] =
            if has_rim { &[100, 101, 102, 103] } else { &[1, 2, 3, 4, 5, 6, 7, 8, 100] };
        let tiles = cards(Point2::splat(5), labels, has_rim, Group::Rotations, rng);
        Puzzle::of_cards(tiles, Group::Rotations, None).jigsaw()
    })
}

#[test]
fn a_search_gives_up_only_at_its_limit_and_continues_under_a_higher_one() {
    for jigsaw in jigsaws_that_need_a_search() {
        let mut fits = jigsaw.fits();
        let mut limit = 0;
        let first_fit = loop {
            limit += 50;
            fits = fits.work_limit(limit);
            match fits.next().unwrap() {
                Ok(fit) => break fit,
                Err(undecided) => {
                    assert_eq!(undecided.size, Point2::splat(5));
                    assert!(fits.work().steps() >= limit);
                    assert_eq!(fits.next(), None);
                }
            }
        };
        assert!(limit > 50);
        assert_eq!(jigsaw.fits().work_limit(limit).next(), Some(Ok(first_fit)));
    }
}

#[test]
fn a_search_continues_after_a_pause() {
    for jigsaw in jigsaws_that_need_a_search() {
        let mut fits = jigsaw.fits();
        let mut pauses = 0;
        let first_fit = loop {
            match fits.next_within(20).unwrap() {
                Ok(fit) => break fit,
                Err(_) => pauses += 1,
            }
        };
        assert!(pauses >= 2, "{pauses}");
        assert_eq!(jigsaw.fits().next(), Some(Ok(first_fit)));
    }
}

#[test]
fn large_sheets_come_back_however_the_tiles_are_given() {
    let rng = &mut Rng::with_seed(2);
    for (size, side) in [([9, 5], 14), ([21, 21], 10), ([3, 30], 11), ([40, 1], 30), ([7, 6], 32)] {
        for group in [Group::Full, Group::Rotations, Group::Flips, Group::Identity] {
            let sheet = binary_sheet(size.into(), side, rng);
            let in_place = Grid::from_size_vec(size.into(), tiles_of(&sheet, side)).unwrap();
            let expected = Grid::from_tiles(&in_place).unwrap().canonical(group);

            let tiles = cut(&sheet, side, group, rng);
            let to_bits = |tile: &Grid<u8>| BitGrid::from(&tile.map(|&cell| cell == 1));
            let to_numbers =
                |tile: &BitGrid| tile.edges().map(|edge| edge.to_u64().unwrap() as u32);
            let bits = Vec::from_iter(tiles.iter().map(to_bits));
            let numbers = Vec::from_iter(bits.iter().map(to_numbers));

            let from_bits = Jigsaw::from_bit_grids(&bits).unwrap().group(group);
            let from_numbers =
                Jigsaw::from_edge_numbers(side as usize, &numbers).unwrap().group(group);
            for jigsaw in [from_bits, from_numbers] {
                let mut pictures = jigsaw.fits().map(|fit| checked_picture(&tiles, &fit.unwrap()));
                assert!(pictures.any(|picture| picture.canonical(group) == expected));
            }
        }
    }
}

fn identical_tiles() -> Jigsaw {
    Jigsaw::from_labels([["sky", "sea", "sky", "sea"]; 900]).unwrap().group(Group::Identity)
}

#[test]
fn identical_tiles_are_not_tried_in_every_order() {
    let jigsaw = identical_tiles();
    assert_eq!(jigsaw.fits_that_differ(|_| ()).alike_tiles(), [Vec::from_iter(0..900)]);
    assert_eq!(jigsaw.count_distinct(2), Ok(1));
}

#[test]
fn a_long_search_reports_its_progress() {
    let jigsaw = identical_tiles();
    let reported = AtomicU64::new(0);
    let listener = |steps, _| reported.store(steps, Ordering::Relaxed);
    let last = jigsaw.fits().work_limit(5_000_000).on_progress(&listener).last().unwrap();
    assert_eq!(last.unwrap_err().size, Point2::splat(30));
    assert!((4_000_000..=5_000_000).contains(&reported.into_inner()));
}

#[test]
fn an_oblong_is_found_after_the_squarer_rectangles_are_ruled_out() {
    let rng = &mut Rng::with_seed(4);
    let size = Point2::new(24, 12);
    let tiles = cut(&binary_sheet(size, 7, rng), 7, Group::Full, rng);
    let jigsaw = Jigsaw::from_grids(&tiles).unwrap();
    let fit = jigsaw.fits().work_limit(1 << 24).next().unwrap().unwrap();
    assert_eq!(fit.size(), size);
}

#[test]
fn an_edge_is_unmatched_if_no_other_equals_it_in_either_direction() {
    let tiles = [[0b0001, 0b0011, 0b0110, 0b0101], [0b1000, 0b0011, 0b1111, 0b0111]];
    let jigsaw = Jigsaw::from_edge_numbers(4, &tiles).unwrap();
    assert_eq!(jigsaw.unmatched_edges(), [[false, false, true, true]; 2]);
}

#[test]
fn tiles_of_the_wrong_size_are_refused() {
    let blames_tile_1 = |result| matches!(result, Err(JigsawError::WrongSize { tile: 1, .. }));
    assert!(blames_tile_1(Jigsaw::from_bit_grids(&[BitGrid::new(3, 3), BitGrid::new(3, 4)])));
    assert!(blames_tile_1(Jigsaw::from_grids(&[Grid::filled(2, 2, 0), Grid::filled(3, 3, 0)])));
    assert!(blames_tile_1(Jigsaw::from_edge_numbers(3, &[[7; 4], [0, 8, 0, 0]])));
}

#[test]
fn a_jigsaw_without_tiles_has_no_fit() {
    let jigsaw = Jigsaw::from_labels::<Direction>([]).unwrap();
    assert_eq!(jigsaw.fits().count(), 0);
    assert_eq!(jigsaw.fits().best_partial().placed, []);
}

#[test]
fn reaching_the_limit_is_not_counted_as_a_fit() {
    let jigsaw =
        Jigsaw::from_labels([[0, 1, 0, 2], [0, 1, 0, 2], [1, 0, 2, 0], [1, 1, 2, 2]]).unwrap();
    let mut fits = jigsaw.fits().work_limit(0);
    assert!(fits.next().unwrap().is_err());
    assert!(fits.try_count().is_err());
    assert_eq!(jigsaw.fits().try_count(), Ok(jigsaw.fits().map(Result::unwrap).count()));
}
