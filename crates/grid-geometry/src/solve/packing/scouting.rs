//! The [scouts](crate::solve::scouts) of a packing. Each is a [`Search`] from the empty board that
//! lays awkward pieces first, and tells later scouts which pieces it found easy.

use alloc::vec::Vec;

use super::cover::Cover;
use super::ease::Tallies;
use super::search::{Pause, READS_PER_STEP, Search};
use super::table::Table;
use super::walk::Walk;
use crate::solve::scouts::Schedule;

/// The scouts take one step in so many. This is stated in the documentation of `Packing`.
const ONE_STEP_IN: u64 = 4;
/// A scout may take so many times the steps of laying every piece once. Most of the rest goes to
/// trying the last pieces in all ways.
const DESCENTS_PER_SCOUT: u64 = 5;
/// How often a scout is asked which pieces it has laid.
const STEPS_PER_SAMPLE: u64 = 32;

pub(super) struct Scouting {
    schedule: Schedule,
    tallies: Tallies,
    scout: Option<Scout>,
}

struct Scout {
    search: Search,
    /// The count of steps at which it stops.
    last_step: u64,
}

/// What a scout did between two samples.
pub(super) struct Report {
    pub(super) steps: u64,
    pub(super) solution: Option<Vec<u32>>,
}

impl Scouting {
    /// `start` is at the empty board.
    #[inline]
    pub(super) fn new(cover: &Cover, start: &Walk) -> Self {
        // A table is searched in a fixed order, so all scouts would be the same.
        let schedule = if Table::has_room_for(start) {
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

    /// Sends no more scouts.
    pub(super) fn stop(&mut self) {
        self.schedule = Schedule::NEVER;
    }

    /// The count of steps at which the exhaustive search must pause for the next scout.
    pub(super) fn next_scout(&self) -> u64 {
        self.schedule.next_scout()
    }

    /// Lets a scout go on to its next sample or solution, unless it is the exhaustive search's turn.
    #[inline]
    pub(super) fn run(&mut self, cover: &Cover, steps_so_far: u64) -> Option<Report> {
        if self.scout.is_none() {
            let last_step = self.schedule.start_scout(steps_so_far)?;
            let mut walk = Walk::new(cover);
            walk.order = Some(self.tallies.awkward_first(steps_so_far));
            self.scout = Some(Scout { search: Search::new(walk), last_step });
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
