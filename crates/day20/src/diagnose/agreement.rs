//! Where edges repeat, the tiles may fit in several ways. There is an answer only if all give it.

use grid_geometry::{BitGrid, Fits, Orientation2, PlacedTile, Point2};
use puzzle_kit::Parts;

use super::error::Error;
use crate::{Fit, Monster, Tiles, corners, part1, part2};

/// The answers to the two parts, if they were asked for.
type Pair = (Option<u128>, Option<u64>);

/// What is asked of every fit.
#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    tiles: &'a Tiles,
    monster: &'a Monster,
    parts: Parts,
}

impl<'a> Question<'a> {
    pub(crate) fn new(tiles: &'a Tiles, monster: &'a Monster, parts: Parts) -> Self {
        Self { tiles, monster, parts }
    }

    /// What the answers see of a tile besides its edges. Tiles with the same edges can change places,
    /// but part 2 notices that only if their insides differ.
    pub(crate) fn look(self, placed: PlacedTile) -> Option<BitGrid> {
        if !self.parts.second() || !self.monster.could_fit(self.tiles) {
            return None;
        }
        let inside = self.tiles.insides.get(placed.tile)?;
        Some(inside.oriented(placed.orientation))
    }

    fn answers(self, fit: &Fit) -> Pair {
        (
            self.parts.first().then(|| part1(self.tiles, fit)),
            self.parts.second().then(|| part2(self.tiles, fit, self.monster)),
        )
    }

    /// Checks that all the `others` give the answers of the `first` fit.
    pub(crate) fn check_agreement(self, first: &Fit, mut others: Fits<'_>) -> Result<(), Error> {
        let alike = if self.parts.first() { others.alike_tiles() } else { Vec::new() };
        self.check_swapped_corners(first, &alike)?;
        // Without room for a monster, part 2 is the same in every fit.
        let picture_size = first.size() * self.tiles.insides.side() as i32;
        if !self.parts.first() && !self.monster.fits_in(picture_size) {
            return Ok(());
        }

        let mut first_answers = None;
        while let Some(fit) = others.next() {
            let fit = fit.map_err(|undecided| Error::with_one_fit(undecided.size))?;
            let answers = *first_answers.get_or_insert_with(|| self.answers(first));
            let other = self.answers(&fit);
            if let Some((a, b)) = answers.0.zip(other.0).filter(|(a, b)| a != b) {
                return Err(self.ambiguous(1, [a, b], [first, &fit]));
            }
            self.check_swapped_corners(&fit, &alike)?;
            if let Some((a, b)) = answers.1.zip(other.1).filter(|(a, b)| a != b) {
                return Err(self.ambiguous(2, [a.into(), b.into()], [first, &fit]));
            }
            // There may be countless fits, so looking for monsters counts towards the limit.
            if self.parts.second() {
                others.work().spend(self.steps_for_part2());
            }
        }
        Ok(())
    }

    /// The search does not swap tiles that look `alike`, but their IDs differ, and part 1 sees that.
    fn check_swapped_corners(self, fit: &Fit, alike: &[Vec<usize>]) -> Result<(), Error> {
        for corner in corners(fit) {
            let Some(set) = alike.iter().find(|set| set.contains(&fit[corner].tile)) else {
                continue;
            };
            let (product, mut swapped) = (part1(self.tiles, fit), fit.clone());
            for (place, _) in fit.cells().filter(|(_, it)| set.binary_search(&it.tile).is_ok()) {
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

    /// About how many steps of the search take as long as part 2.
    fn steps_for_part2(self) -> u64 {
        let words = self.tiles.ids.len() * self.tiles.insides.side().div_ceil(8).pow(2);
        let cells = self.monster.pattern().cells().len();
        200 + 8 * cells as u64 + words as u64 * (4 + cells as u64 / 8)
    }

    fn ambiguous(self, part: u8, answers: [u128; 2], [first, second]: [&Fit; 2]) -> Error {
        // The second may lie turned as a whole, which is no difference.
        let moved_tiles = |turn: Orientation2| {
            let second = second.oriented(turn);
            let stays = |place: Point2| {
                let turned = second.get(place).map(|it| (it.tile, it.orientation.then(turn)));
                turned == Some((first[place].tile, first[place].orientation))
            };
            let moved = first.bounds().points().filter(|&place| !stays(place));
            Vec::from_iter(moved.map(|place| self.tiles.ids[first[place].tile]))
        };
        let tiles = Orientation2::all().map(moved_tiles).min_by_key(Vec::len).unwrap_or_default();
        Error::Ambiguous { part, answers, tiles }
    }
}
