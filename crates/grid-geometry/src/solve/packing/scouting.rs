//! The [scouts](crate::solve::scouts) of a packing. Each is a short search from the empty board.
//! It lays awkward pieces first, and records for later scouts which pieces it found
//! [easy](super::ease).

use alloc::vec::Vec;

use super::bit_table::BitTable;
use super::cover::Cover;
use super::ease::Tallies;
use super::subtree::{Pause, READS_PER_STEP, SubtreeSearch};
use super::walk::Walk;
use crate::solve::scouts::Schedule;

/// The scouts take one step in this many. This is stated in the documentation of `Packing`.
const ONE_STEP_IN: u64 = 4;
/// A *descent* lays every piece once, with no backtracking. A scout gets the steps of this many
/// descents. It spends most of them on trying the last pieces in all ways.
const DESCENTS_PER_SCOUT: u64 = 5;
/// After this many steps a scout pauses, and records which pieces it has laid.
const STEPS_PER_SAMPLE: u64 = 32;

pub(super) struct Scouting {
    schedule: Schedule,
    tallies: Tallies,
    /// The scout that is running, if any.
    scout: Option<Scout>,
}

struct Scout {
    search: SubtreeSearch,
    /// The count of steps at which it stops.
    last_step: u64,
}

/// What a scout did between two samples.
pub(super) struct Report {
    pub(super) steps: u64,
    pub(super) solution: Option<Vec<u32>>,
}

impl Scouting {
    /// `root` is at the empty board.
    #[inline]
    pub(super) fn new(cover: &Cover, root: &Walk) -> Self {
        // A table is searched in a fixed order, so if the whole puzzle fits in one, all scouts
        // would be the same.
        let schedule = if BitTable::has_room_for(root) {
            Schedule::NEVER
        } else {
            let steps_per_descent = 1 + Walk::reads_per_descent(cover) / READS_PER_STEP as u64;
            Schedule::new(DESCENTS_PER_SCOUT * steps_per_descent, ONE_STEP_IN)
        };
        Self { schedule, tallies: Tallies::new(cover), scout: None }
    }

    pub(super) fn scout_first(&mut self, steps_per_scout: u64) {
        self.schedule = Schedule::new(steps_per_scout, ONE_STEP_IN).with_a_scout_first();
    }

    /// Starts no more scouts.
    pub(super) fn stop(&mut self) {
        self.schedule = Schedule::NEVER;
    }

    /// The count of steps at which the exhaustive search must pause for the next scout.
    pub(super) fn next_scout(&self) -> u64 {
        self.schedule.next_scout()
    }

    /// Runs a scout up to its next sample or solution. Returns `None` if no scout is running or
    /// due, which means that it is the exhaustive search's turn.
    #[inline]
    pub(super) fn run(&mut self, cover: &Cover, steps_so_far: u64) -> Option<Report> {
        if self.scout.is_none() {
            let last_step = self.schedule.start_scout(steps_so_far)?;
            let mut walk = Walk::new(cover);
            walk.scout_order = Some(self.tallies.awkward_first(steps_so_far));
            self.scout = Some(Scout { search: SubtreeSearch::new(walk), last_step });
        }
        let Scout { search, last_step } = self.scout.as_mut()?;

        let mut report = Report { steps: 0, solution: None };
        let pause = search.run(cover, &mut report.steps, STEPS_PER_SAMPLE);
        match pause {
            Pause::Found => report.solution = Some(search.solution().to_vec()),
            Pause::OutOfSteps => report.steps += search.sample(cover, &mut self.tallies),
            Pause::Done => {}
        }

        if matches!(pause, Pause::Done) || steps_so_far + report.steps >= *last_step {
            self.scout = None;
        }
        Some(report)
    }
}
