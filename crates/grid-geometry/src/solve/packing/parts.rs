//! Cuts the exhaustive search into *parts*, which threads can search independently.
//!
//! A part is the subtree below a position that has an [opening](super::symmetries) and perhaps a
//! few more pieces laid. The least image of each solution is in exactly one part.

use alloc::vec::{self, Vec};

use super::cover::Cover;
use super::subtree::SubtreeSearch;
use super::walk::Walk;

/// About how many parts a search is cut into. No more than this are counted at the same time.
pub(super) const PARTS: usize = 64;

/// The parts that have not been started.
pub(super) struct Parts {
    /// The empty board, with the placements of the openings so far ruled out.
    pub(super) root: Walk,
    openings: vec::IntoIter<Vec<u32>>,
    parts_per_opening: usize,
    /// Visits the first few levels below the latest opening.
    walk: Walk,
}

impl Parts {
    pub(super) fn new(cover: &Cover, openings: Vec<Vec<u32>>) -> Self {
        let root = Walk::new(cover);
        let parts_per_opening = PARTS / openings.len();
        // This walk has no choice to advance to, so `next` begins with the first opening.
        let walk = root.clone();
        Self { root, openings: openings.into_iter(), parts_per_opening, walk }
    }

    pub(super) fn next(&mut self, cover: &Cover) -> Option<SubtreeSearch> {
        loop {
            if !self.walk.advance(cover) {
                let opening = self.openings.next()?;
                self.start_opening(cover, &opening);
            }
            let is_deep_enough = self.walk.breadth() >= self.parts_per_opening;
            if is_deep_enough || self.walk.is_solved(cover) {
                return Some(SubtreeSearch::new(self.walk.fork()));
            }
            self.walk.branch(cover);
        }
    }

    /// Lays the opening's first placement, and rules out all its placements for later openings.
    fn start_opening(&mut self, cover: &Cover, opening: &[u32]) {
        self.walk = self.root.fork();
        if let Some(&first) = opening.first() {
            self.walk.lay(cover, first);
        }
        for &placement in opening {
            self.root.rule_out(cover, placement);
        }
    }
}
