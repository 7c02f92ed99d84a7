//! The limits of an alignment. They are stated in the documentation of `Aligner::work_limit`.

use super::error::AlignError;
use crate::Work;

pub(super) const STEPS_PER_POINT: u64 = 512;
pub(super) const STEPS_PER_PAIR: u64 = 4;
pub(super) const STEPS_PER_VOTE: u64 = 16;

// These bound the memory, whatever the limit of work is.
pub(super) const MAX_PAIRS: u64 = 40_000_000;
pub(super) const MAX_MOTIONS: usize = 2_000_000;
pub(super) const MAX_OVERLAPS: usize = 8_000_000;

/// The [`Work`] of an alignment, and the set to name in the error if it has to give up.
#[derive(Clone, Copy)]
pub(super) struct AlignBudget<'a> {
    pub(super) work: Work<'a>,
    pub(super) current_set: usize,
}

impl<'a> AlignBudget<'a> {
    pub(super) fn new(work: Work<'a>) -> Self {
        Self { work, current_set: 0 }
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), AlignError> {
        self.work.spend(steps);
        self.give_up_if(self.work.is_past_limit())
    }

    #[inline]
    pub(super) fn give_up_if(&self, condition: bool) -> Result<(), AlignError> {
        if condition { Err(AlignError::TooMuchWork { set: self.current_set }) } else { Ok(()) }
    }

    /// Returns how many pairs, or matches of pairs, may still be listed.
    pub(super) fn pairs_left(&self) -> usize {
        MAX_PAIRS.min(self.work.left() / STEPS_PER_PAIR) as usize
    }
}
