//! Giving each fit once.
//!
//! A search may find a fit again: turned as a whole, or from another start. Remembering every fit
//! would take too much memory, so a rule picks one finding of each. Of the fit's orientations that
//! the search can find, it takes the least, as found from its first start.
//!
//! In a puzzle with countless fits, the first finding that passes this rule may be a long time
//! coming. So the first few fits are given as soon as they are found, and remembered.

use alloc::vec::Vec;

use super::search::Search;
use super::tiles::index::Stock;
use super::tiles::pose::Pose;
use crate::Grid;

const MOST_REMEMBERED: usize = 256;

#[derive(Default)]
pub(super) struct Repeats {
    /// The first fits, each in its least orientation, sorted.
    remembered: Vec<Grid<Pose>>,
}

impl Repeats {
    /// The board at which `search` has paused, unless that fit is given at another time.
    pub(super) fn pass(&mut self, search: &dyn Search, stock: &Stock<'_>) -> Option<Grid<Pose>> {
        let (board, start) = search.found();
        let mut lesser = None;
        for turn in stock.puzzle.group.orientations().skip(1) {
            let index = turn.index();
            let turned = board.oriented(turn).map(|pose| stock.kinds.first_alike(pose.then(index)));
            if search.first_start_for(&turned).is_some()
                && turned < *lesser.as_ref().unwrap_or(&board)
            {
                lesser = Some(turned);
            }
        }

        let least = lesser.as_ref().unwrap_or(&board);
        let index = self.remembered.binary_search(least).err()?;
        if self.remembered.len() < MOST_REMEMBERED {
            self.remembered.insert(index, least.clone());
            return Some(board);
        }
        (lesser.is_none() && search.first_start_for(&board) == Some(start)).then_some(board)
    }
}
