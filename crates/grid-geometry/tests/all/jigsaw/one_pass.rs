//! Puzzles with unique edges, which need no search.

use fastrand::Rng;
use grid_geometry::{Direction, Group, Jigsaw, Marking, Point2};

use super::Tally;
use super::generate::any_unique_puzzle;
use super::oracle::label_cell;
use crate::random::any_turn;

#[test]
fn unique_edges_give_the_plain_fits_and_take_no_step_of_search_unless_there_is_a_choice() {
    let rng = &mut Rng::with_seed(11);
    let mut without_pins = Tally::default();
    let mut with_pins = Tally::default();
    for _ in 0..1000 {
        let mut puzzle = any_unique_puzzle(rng);
        let fit = rng.choice(puzzle.plain_fits().unwrap());
        let is_single_row = fit.as_ref().is_some_and(|fit| fit.size().0.contains(&1));
        for pin_count in 0..3 {
            let fit_count = puzzle.check().unwrap().all;
            let tally = if pin_count == 0 { &mut without_pins } else { &mut with_pins };
            tally.add(fit_count);

            // In a single row of pictures, a pin may stop other tiles from flipping. Only the
            // search finds that out.
            let may_search = is_single_row && !puzzle.are_cards && pin_count > 0;
            if fit_count == 1 && puzzle.tiles.len() > 2 && !may_search {
                assert_eq!(puzzle.jigsaw().fits().work_limit(0).try_count(), Ok(1), "{puzzle:?}");
            }

            // Add a pin from the fit. Sometimes its place or its orientation is wrong.
            let Some(fit) = &fit else { break };
            let (place, &(tile, orientation)) = rng.choice(Vec::from_iter(fit.cells())).unwrap();
            puzzle.pins.push(match rng.u8(..8) {
                0 => (place + Point2::X, (tile, orientation)),
                1 => (place, (tile, any_turn(rng))),
                _ => (place, (tile, orientation)),
            });
        }
    }
    without_pins.assert_each_above(50);
    with_pins.assert_each_above(50);
}

#[test]
fn edges_that_are_nearly_unique_give_the_plain_fits() {
    let rng = &mut Rng::with_seed(12);
    let mut tally = Tally::default();
    for _ in 0..1000 {
        let mut puzzle = any_unique_puzzle(rng);
        let tiles = &mut puzzle.tiles;
        let mut any_edge =
            || (rng.usize(..tiles.len()), label_cell(Direction::ALL[rng.usize(..4)]));
        let (tile_a, cell_a) = any_edge();
        let (tile_b, cell_b) = any_edge();

        // Copy one edge over another, or swap the two. A swap keeps the number of different edges.
        let replaced = tiles[tile_a][cell_a];
        tiles[tile_a][cell_a] = tiles[tile_b][cell_b];
        if rng.bool() {
            tiles[tile_b][cell_b] = replaced;
        }
        if let Some(counts) = puzzle.check() {
            tally.add(counts.all);
        }
    }
    tally.assert_each_above(30);
}

#[test]
fn a_row_whose_tiles_look_the_same_in_a_mirror_takes_no_step_of_search() {
    let end_or_seam = |x: i32| if x % 6 == 0 { Marking::Rim } else { Marking::Plain(x) };
    let tiles = (0..6).map(|x| [Marking::Rim, end_or_seam(x + 1), Marking::Rim, end_or_seam(x)]);
    let jigsaw = Jigsaw::from_markings(tiles).unwrap().group(Group::Full);
    assert_eq!(jigsaw.fits_that_differ(|_| ()).work_limit(0).try_count(), Ok(1));
    // Each of the 6 tiles can lie in two ways, and mirroring them all makes no new fit.
    assert_eq!(jigsaw.fits().try_count(), Ok(32));
}

#[test]
fn two_tiles_that_share_only_one_seam_can_still_look_the_same() {
    let tile = [Marking::Rim, Marking::Plain(1), Marking::Rim, Marking::Rim];
    let jigsaw = Jigsaw::from_markings([tile; 2]).unwrap();
    assert_eq!(jigsaw.fits_that_differ(|_| ()).alike_tiles(), [[0, 1]]);
}
