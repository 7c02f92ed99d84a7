//! Backtracking through the places of one plan.
//!
//! The candidates for a place are computed one word at a time. When those of one word have all been
//! tried, the search moves on to the next word. After the last word, it goes back a place.

use alloc::vec::Vec;

use super::bits::{WORD_BITS, Word, bits_in, word_and_mask};
use super::plan::Plan;
use super::sets::Board;
use crate::solve::jigsaw::search::StopReason;
use crate::solve::jigsaw::tiles::index::TileIndex;
use crate::solve::scouts::Random;

/// The state of a depth-first search of one plan.
pub(super) struct Backtracker {
    pub(super) board: Board,
    /// For each filled place, the untried candidates in the same word as the pose that lies there.
    untried: Vec<Word>,
    cursor: Cursor,
}

/// Where the search continues.
#[derive(Clone, Copy)]
struct Cursor {
    /// The depth of the next place to fill.
    depth: usize,
    /// The index of the word that is being tried for that place.
    word: usize,
    /// The untried candidates in that word.
    candidates: Word,
}

impl Cursor {
    /// The cursor at the first word for the place at this `depth`.
    fn at(depth: usize, tiles: &TileIndex<'_>, plan: &Plan, board: &Board) -> Self {
        let place = &plan.order.places[depth];
        let word = place.words.start;
        Self { depth, word, candidates: plan.sets.candidates(tiles, board, place, word) }
    }
}

impl Backtracker {
    /// Starts the exhaustive search, from the empty board.
    pub(super) fn new(tiles: &TileIndex<'_>, plan: &Plan) -> Self {
        let board = plan.sets.empty_board.clone();
        let cursor = Cursor::at(0, tiles, plan, &board);
        Self { board, untried: alloc::vec![0; plan.order.places.len()], cursor }
    }

    /// Starts a scout. It lays random candidates until a place has none, and will backtrack from
    /// there. The last place is left empty, so that only [`run`](Self::run) completes a board.
    pub(super) fn from_random_board(tiles: &TileIndex<'_>, plan: &Plan, seed: u64) -> Self {
        let Plan { sets, order, .. } = plan;
        let mut scout = Self::new(tiles, plan);
        let mut random = Random::new(seed);
        for depth in 0..order.places.len() - 1 {
            let place = &order.places[depth];
            let mut candidates = Vec::new();
            for word in place.words.clone() {
                candidates.extend(bits_in(word, sets.candidates(tiles, &scout.board, place, word)));
            }
            if candidates.is_empty() {
                break;
            }

            let bit = candidates[random.below(candidates.len())];
            let (word, mask) = word_and_mask(bit);
            scout.untried[depth] = sets.candidates(tiles, &scout.board, place, word) & !mask;
            sets.lay(&mut scout.board, depth, bit);
            scout.cursor = Cursor::at(depth + 1, tiles, plan, &scout.board);
        }
        scout
    }

    /// Searches until the board is full, `steps` reaches `limit`, or there is nothing left to try.
    pub(super) fn run(
        &mut self,
        tiles: &TileIndex<'_>,
        plan: &Plan,
        steps: &mut u64,
        limit: u64,
    ) -> StopReason {
        let sets = &plan.sets;
        let places = &plan.order.places;
        let Self { board, untried, cursor } = self;
        // The loop works on local copies, which can stay in registers.
        let Cursor { mut depth, mut word, mut candidates } = *cursor;
        let mut steps_taken = *steps;

        let reason = loop {
            let place = if candidates != 0 {
                // Lay the lowest candidate, and go on to the next place.
                sets.lay(board, depth, word * WORD_BITS + candidates.trailing_zeros() as usize);
                untried[depth] = candidates & (candidates - 1);
                depth += 1;
                candidates = 0;
                steps_taken += 1;
                let Some(place) = places.get(depth) else { break StopReason::FullBoard };
                word = place.words.start;
                place
            } else if let Some(place) = places.get(depth)
                && word + 1 < place.words.end
            {
                // Go on to the next word for the same place.
                word += 1;
                place
            } else if depth > 0 {
                // Go back to the previous place.
                depth -= 1;
                word = sets.remove(board, depth) / WORD_BITS;
                candidates = untried[depth];
                continue;
            } else {
                break StopReason::Exhausted;
            };

            candidates = sets.candidates(tiles, board, place, word);
            steps_taken += 1;
            if steps_taken >= limit {
                break StopReason::StepLimit;
            }
        };

        *cursor = Cursor { depth, word, candidates };
        *steps = steps_taken;
        reason
    }
}
