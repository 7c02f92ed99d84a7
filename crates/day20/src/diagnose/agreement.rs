//! Compares the answers of the first fit with those of all other fits.
//!
//! The search skips fits that differ only by swapping tiles that look the same. Such a swap cannot
//! change part 2. It can change part 1 if it moves a corner tile, so we try those swaps here.

use grid_geometry::{BitGrid, Fits, Orientation2, PlacedTile};
use puzzle_kit::Parts;

use super::error::Error;
use crate::{Fit, Monster, Tiles, corners, part1, part2};

/// All that the answers depend on, besides the fit.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    tiles: &'a Tiles,
    monster: &'a Monster,
    parts: Parts,
}

/// The answers that one fit gives to the parts that were asked for.
#[derive(Clone, Copy)]
struct FitAnswers {
    part1: Option<u128>,
    part2: Option<u64>,
}

impl<'a> Question<'a> {
    pub(crate) fn new(tiles: &'a Tiles, monster: &'a Monster, parts: Parts) -> Self {
        Self { tiles, monster, parts }
    }

    /// Returns the turned inside of a tile, or `None` if the insides cannot affect the answers. Two
    /// tiles look the same to the search if their edges and their appearances are equal.
    pub(crate) fn appearance(self, placed: PlacedTile) -> Option<BitGrid> {
        if !self.parts.second() || !self.monster.could_fit(self.tiles) {
            return None;
        }
        let inside = self.tiles.insides.get(placed.tile)?;
        Some(inside.oriented(placed.orientation))
    }

    fn answers(self, fit: &Fit) -> FitAnswers {
        FitAnswers {
            part1: self.parts.first().then(|| part1(self.tiles, fit)),
            part2: self.parts.second().then(|| part2(self.tiles, fit, self.monster)),
        }
    }

    /// Checks that all the `others` give the answers of the `first` fit.
    pub(crate) fn check_agreement(self, first: &Fit, mut others: Fits<'_>) -> Result<(), Error> {
        let lookalikes = if self.parts.first() { others.alike_tiles() } else { Vec::new() };
        self.check_swapped_corners(first, &lookalikes)?;

        // Without room for a monster, part 2 is the same in every fit.
        let picture_size = first.size() * self.tiles.insides.side() as i32;
        if !self.parts.first() && !self.monster.fits_in(picture_size) {
            return Ok(());
        }

        // These are computed only if there is a second fit.
        let mut first_answers = None;
        while let Some(fit) = others.next() {
            let fit = fit.map_err(|undecided| Error::with_one_fit(undecided.size))?;
            let expected = *first_answers.get_or_insert_with(|| self.answers(first));
            let actual = self.answers(&fit);
            if let (Some(a), Some(b)) = (expected.part1, actual.part1)
                && a != b
            {
                return Err(self.ambiguous(1, [a, b], [first, &fit]));
            }
            self.check_swapped_corners(&fit, &lookalikes)?;
            if let (Some(a), Some(b)) = (expected.part2, actual.part2)
                && a != b
            {
                return Err(self.ambiguous(2, [a.into(), b.into()], [first, &fit]));
            }

            // There may be countless fits, so looking for monsters counts towards the limit.
            if self.parts.second() {
                others.work().spend(self.steps_for_part2());
            }
        }
        Ok(())
    }

    /// Checks that part 1 stays the same when a corner tile is swapped with one that looks the
    /// same. Each of the `lookalikes` is a sorted set of such tiles.
    fn check_swapped_corners(self, fit: &Fit, lookalikes: &[Vec<usize>]) -> Result<(), Error> {
        for corner in corners(fit) {
            let Some(set) = lookalikes.iter().find(|set| set.contains(&fit[corner].tile)) else {
                continue;
            };
            let product = part1(self.tiles, fit);
            let mut swapped = fit.clone();
            for (place, placed) in fit.cells() {
                if set.binary_search(&placed.tile).is_err() {
                    continue;
                }
                swapped.view_mut().swap(corner, place);
                let other = part1(self.tiles, &swapped);
                if other != product {
                    return Err(self.ambiguous(1, [product, other], [fit, &swapped]));
                }
                swapped.view_mut().swap(corner, place);
            }
        }
        Ok(())
    }

    /// Estimates the time that part 2 takes, in steps of the search.
    fn steps_for_part2(self) -> u64 {
        const FIXED_STEPS: u64 = 200;
        let blocks_in_a_tile = self.tiles.insides.side().div_ceil(8).pow(2);
        let picture_words = (self.tiles.ids.len() * blocks_in_a_tile) as u64;
        let monster_cells = self.monster.pattern().cells().len() as u64;

        let to_turn_the_monster = 8 * monster_cells;
        let to_lay_and_search_a_word = 4 + monster_cells / 8;
        FIXED_STEPS + to_turn_the_monster + picture_words * to_lay_and_search_a_word
    }

    /// Returns the error for two fits that give different `answers` to a `part`.
    fn ambiguous(self, part: u8, answers: [u128; 2], [first, second]: [&Fit; 2]) -> Error {
        // Turning a whole fit makes no real difference, so take the turn that moves the fewest
        // tiles.
        let moved_tiles = Orientation2::all().map(|turn| self.moved_tiles(first, second, turn));
        let tiles = moved_tiles.min_by_key(Vec::len).unwrap_or_default();
        Error::Ambiguous { part, answers, tiles }
    }

    /// Returns the IDs of the tiles that lie differently in `first` than in `second` after a
    /// `turn`.
    fn moved_tiles(self, first: &Fit, second: &Fit, turn: Orientation2) -> Vec<u32> {
        let second = second.oriented(turn);
        let mut moved = Vec::new();
        for (place, placed) in first.cells() {
            let stays = second.get(place).is_some_and(|other| {
                other.tile == placed.tile && other.orientation.then(turn) == placed.orientation
            });
            if !stays {
                moved.push(self.tiles.ids[placed.tile]);
            }
        }
        moved
    }
}
