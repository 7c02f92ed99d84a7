//! Backtracking through the places of one plan.

use alloc::vec::Vec;

use super::plan::Plan;
use super::sets::{Board, SLOTS_PER_WORD, Word, slots_in};
use crate::solve::jigsaw::search::Pause;
use crate::solve::jigsaw::tiles::index::Stock;
use crate::solve::scouts::Random;

/// One board as it is being filled.
pub(super) struct Filling {
    pub(super) board: Board,
    /// For each filled place, the poses that are still to be tried in the word of the one laid there.
    untried: Vec<Word>,
    /// The depth of the next place, the word that is being tried there, and the rest of its poses.
    next: (usize, usize, Word),
}

impl Filling {
    pub(super) fn new(stock: &Stock<'_>, Plan { sets, places, .. }: &Plan) -> Self {
        let (board, word) = (sets.empty_board.clone(), places[0].words.start);
        let next = (0, word, sets.suiting(stock, &board, &places[0], word));
        Self { board, untried: alloc::vec![0; places.len()], next }
    }

    /// Begins in the middle of the search: tiles are laid as `seed` picks them, until none suits.
    pub(super) fn from_anywhere(stock: &Stock<'_>, plan: &Plan, seed: u64) -> Self {
        let mut this = Self::new(stock, plan);
        let mut random = Random::new(seed);
        for (depth, place) in plan.places[..plan.places.len() - 1].iter().enumerate() {
            let suiting = |word| slots_in(word, plan.sets.suiting(stock, &this.board, place, word));
            let slots = Vec::from_iter(place.words.clone().flat_map(suiting));
            let pick = random.below(slots.len().max(1));
            let Some(&slot) = slots.get(pick) else { break };
            let (word, next) = (slot / SLOTS_PER_WORD, &plan.places[depth + 1]);
            let others = slots.iter().filter(|&&it| it != slot && it / SLOTS_PER_WORD == word);
            this.untried[depth] = others.map(|other| 1 << (other % SLOTS_PER_WORD)).sum();
            plan.sets.lay(&mut this.board, depth, slot);
            let word = next.words.start;
            this.next = (depth + 1, word, plan.sets.suiting(stock, &this.board, next, word));
        }
        this
    }

    pub(super) fn run(
        &mut self,
        stock: &Stock<'_>,
        plan: &Plan,
        steps: &mut u64,
        limit: u64,
    ) -> Pause {
        let (Plan { sets, places, .. }, Self { board, untried, next }) = (plan, self);
        let ((mut depth, mut word, mut poses), mut taken) = (*next, *steps);
        let pause = loop {
            let place = if poses != 0 {
                // Lay the next pose, and go on to the next place.
                sets.lay(board, depth, word * SLOTS_PER_WORD + poses.trailing_zeros() as usize);
                untried[depth] = poses & (poses - 1);
                (depth, poses, taken) = (depth + 1, 0, taken + 1);
                let Some(place) = places.get(depth) else { break Pause::Fit };
                word = place.words.start;
                place
            } else if let Some(place) = places.get(depth).filter(|it| word + 1 < it.words.end) {
                word += 1;
                place
            } else if depth > 0 {
                depth -= 1;
                (word, poses) = (sets.take(board, depth) / SLOTS_PER_WORD, untried[depth]);
                continue;
            } else {
                break Pause::End;
            };
            poses = sets.suiting(stock, board, place, word);
            taken += 1;
            if taken >= limit {
                break Pause::Limit;
            }
        };
        (*next, *steps) = ((depth, word, poses), taken);
        pause
    }
}
