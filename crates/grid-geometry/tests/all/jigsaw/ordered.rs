//! The search for boards with a marked rim or a pin: its scouts, its orders and its bit sets.

use fastrand::Rng;
use grid_geometry::{Direction, Grid, Group, Jigsaw, Marking, Orientation2, PlacedTile, Point2};

use super::generate::{any_puzzle_with_a_rim, cards};
use super::oracle::{PLAIN, Puzzle, RIM, label_cell, partner};

/// Checks that `fit` uses each card once, that all neighbours match, and that the rim is whole.
fn assert_is_fit(cards: &[Grid<u8>], fit: &Grid<PlacedTile>) {
    let mut used = Vec::from_iter(fit.as_slice().iter().map(|placed| placed.tile));
    used.sort_unstable();
    assert_eq!(used, Vec::from_iter(0..cards.len()));

    let board = fit.map(|placed| cards[placed.tile].oriented(placed.orientation));
    for (place, card) in &board {
        for side in Direction::ALL {
            let expected = match board.get(place + side) {
                Some(neighbor) => partner(neighbor[label_cell(side.opposite())]),
                None => RIM,
            };
            assert_eq!(card[label_cell(side)], expected);
        }
    }
}

#[test]
fn a_fit_that_a_scout_finds_is_true_and_comes_once() {
    let rng = &mut Rng::with_seed(9);
    let mut found_by_scouts = 0;
    for _ in 0..200 {
        let puzzle = any_puzzle_with_a_rim(rng);
        // Such short scouts start long before the exhaustive search has a fit.
        let with_scouts = puzzle.jigsaw().steps_per_scout(Some(rng.u64(1..4)));
        let without_scouts = puzzle.jigsaw().steps_per_scout(None);
        if puzzle.check_jigsaw(&with_scouts).is_none() {
            continue;
        }
        // Only a scout can change which fit comes first.
        if with_scouts.fits().next() != without_scouts.fits().next() {
            found_by_scouts += 1;
        }
    }
    assert!(found_by_scouts >= 15, "{found_by_scouts}");
}

/// This uses the scouts as callers get them, with their default length.
#[test]
fn scouts_find_a_first_fit_where_the_exhaustive_search_is_stuck() {
    let first_fit = |jigsaw: Jigsaw| jigsaw.fits_that_differ(|_| ()).work_limit(1 << 21).next();
    // With two colours there are very many fits. With these seeds, the exhaustive search starts
    // badly.
    for seed in [3, 5] {
        let rng = &mut Rng::with_seed(seed);
        let tiles = cards(Point2::splat(12), &[100, 101], true, Group::Rotations, rng);
        let puzzle = Puzzle::of_cards(tiles, Group::Rotations, None);
        assert!(first_fit(puzzle.jigsaw().steps_per_scout(None)).unwrap().is_err());
        assert_is_fit(&puzzle.tiles, &first_fit(puzzle.jigsaw()).unwrap().unwrap());
    }
}

/// On a board whose sets take several words, a scout skips some candidates. So it can run out of
/// things to try although there is a fit.
#[test]
fn a_scout_that_finds_nothing_does_not_end_the_search() {
    let rng = &mut Rng::with_seed(14);
    let labels = Vec::from_iter(PLAIN..PLAIN + 100);
    for _ in 0..20 {
        let tiles = cards(Point2::splat(16), &labels, true, Group::Rotations, rng);
        let puzzle = Puzzle::of_cards(tiles, Group::Rotations, None);
        let jigsaw = puzzle.jigsaw().fixed_order(0).steps_per_scout(Some(60));
        assert_is_fit(&puzzle.tiles, &jigsaw.fits().next().unwrap().unwrap());
    }
}

#[test]
fn every_order_of_filling_finds_the_same_fits() {
    let rng = &mut Rng::with_seed(10);
    let mut with_several_fits = 0;
    for _ in 0..40 {
        let puzzle = any_puzzle_with_a_rim(rng);
        // The orders are: rows and the rim first, each in two directions, and outwards.
        for order in 0..5 {
            let counts = puzzle.check_jigsaw(&puzzle.jigsaw().fixed_order(order));
            if counts.is_some_and(|counts| counts.all > 1) {
                with_several_fits += 1;
            }
        }
    }
    assert!(with_several_fits >= 50, "{with_several_fits}");
}

/// Checks that finding all fits of some square puzzles takes less than 75% of the steps that it
/// takes row by row.
#[track_caller]
fn assert_chosen_order_beats_rows(side: i32, colors: u8, puzzles: u64) {
    let steps_for_all_fits = |jigsaw: Jigsaw| {
        let mut fits = jigsaw.fits();
        assert!(fits.all(|fit| fit.is_ok()));
        fits.work().steps()
    };
    let labels = Vec::from_iter(PLAIN..PLAIN + colors);
    let mut chosen = 0;
    let mut row_by_row = 0;
    for seed in 0..puzzles {
        let rng = &mut Rng::with_seed(seed);
        let tiles = cards(Point2::splat(side), &labels, true, Group::Rotations, rng);
        let jigsaw = Puzzle::of_cards(tiles, Group::Rotations, None).jigsaw();
        chosen += steps_for_all_fits(jigsaw.clone());
        row_by_row += steps_for_all_fits(jigsaw.fixed_order(0));
    }
    assert!(4 * chosen < 3 * row_by_row, "{chosen}, {row_by_row}");
}

#[test]
fn the_chosen_order_takes_fewer_steps_than_row_by_row() {
    // For short searches the planner settles for the greedy order. For longer ones it compares
    // several.
    assert_chosen_order_beats_rows(5, 4, 5);
    assert_chosen_order_beats_rows(6, 5, 1);
}

#[test]
fn boards_whose_sets_take_several_words_give_the_plain_fits() {
    let rng = &mut Rng::with_seed(6);
    let labels = Vec::from_iter((1..=98).chain(PLAIN..u8::MAX));
    for (size, group) in
        [([9, 9], Group::Rotations), ([6, 12], Group::Full), ([5, 13], Group::Flips)]
    {
        let tiles = cards(size.into(), &labels, true, group, rng);
        let puzzle = Puzzle::of_cards(tiles, group, Some(size.into()));
        assert!(puzzle.check().unwrap().distinct > 0);
    }
}

/// Checks that a square board with a marked rim has one fit, with and without a pin. The seams are
/// named by their points on a grid that is twice as fine as the board.
fn assert_square_has_one_fit(side: i32, label_of_seam: impl Fn(Point2) -> Point2) {
    let marking = |seam: Point2| match (seam % (2 * side)).0 {
        [0, _] | [_, 0] => Marking::Rim,
        _ => Marking::Plain(label_of_seam(seam)),
    };
    let tile = |place: Point2| Direction::ALL.map(|side| marking(place * 2 + 1 + side));
    let tiles = Grid::from_size_fn(Point2::splat(side), tile).into_vec();

    let jigsaw = Jigsaw::from_markings(tiles).unwrap();
    assert_eq!(jigsaw.count_distinct(2), Ok(1));
    let pinned = jigsaw.pin(side as usize + 1, Point2::ONE, Orientation2::IDENTITY);
    assert_eq!(pinned.count_distinct(2), Ok(1));
}

#[test]
fn a_large_board_of_identical_tiles_has_one_fit() {
    assert_square_has_one_fit(14, |_| Point2::ZERO);
}

/// This board has so many different edges that they must share bit sets.
#[test]
fn a_large_board_of_different_tiles_has_one_fit() {
    // Two seams share a label, because unique edges would need no search.
    let label = |seam| if seam == Point2::new(5, 8) { Point2::new(21, 30) } else { seam };
    assert_square_has_one_fit(45, label);
}

/// MacMahon's squares are the 24 ways to colour a square's sides with three colours.
#[test]
fn macmahons_squares_fit_with_the_rims_colour_inside_too() {
    let colors = [Marking::Rim, Marking::Plain(1), Marking::Plain(2)];
    let mut tiles = Vec::new();
    for number in 0..81 {
        // The four digits of the number in base 3 are the colours. One rotation of each is kept.
        let digits = [27, 9, 3, 1].map(|power| number / power % 3);
        let rotated = |steps: usize| [0, 1, 2, 3].map(|side| digits[(side + steps) % 4]);
        if (1..4).all(|steps| digits <= rotated(steps)) {
            tiles.push(digits.map(|digit| colors[digit]));
        }
    }
    assert_eq!(tiles.len(), 24);

    let jigsaw = Jigsaw::from_markings(tiles).unwrap();
    let fit = jigsaw.fits_that_differ(|_| ()).next().unwrap().unwrap();
    assert_eq!(fit.size(), Point2::new(6, 4));
}
