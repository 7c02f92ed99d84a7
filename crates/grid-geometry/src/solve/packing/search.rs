//! The search from one position: a [`Walk`] while many placements are left, and then [`Batches`].

use alloc::vec::Vec;
use core::mem;

use super::batches::Batches;
use super::cover::Cover;
use super::ease::Tallies;
use super::table::Table;
use super::walk::Walk;

/// Reading so many entries of a list takes about as long as a step in a table.
pub(super) const READS_PER_STEP: usize = 32;

/// Why a search has stopped.
pub(super) enum Pause {
    Found,
    OutOfSteps,
    Done,
}

pub(super) struct Search {
    walk: Walk,
    /// Whether the walk's position has been looked at.
    has_started: bool,
    /// The search below the walk's position, if that is in hand.
    batches: Batches,
    solution: Vec<u32>,
}

impl Search {
    pub(super) fn new(walk: Walk) -> Self {
        Self { walk, has_started: false, batches: Batches::new(), solution: Vec::new() }
    }

    /// Goes on from where it stopped, and adds to `steps` until they reach `most_steps`.
    pub(super) fn run(&mut self, cover: &Cover, steps: &mut u64, most_steps: u64) -> Pause {
        while *steps < most_steps {
            self.solution.clear();
            let is_solved = if self.batches.is_searching() {
                self.batches.run(steps, most_steps, &mut self.solution)
            } else if !mem::replace(&mut self.has_started, true) || self.walk.advance(cover) {
                let is_solved = self.visit(cover);
                *steps += 1 + (mem::take(&mut self.walk.reads) / READS_PER_STEP) as u64;
                is_solved
            } else {
                return Pause::Done;
            };
            if is_solved {
                let pieces = cover.piece_placements();
                self.solution.retain(|placement| pieces.contains(placement));
                self.solution.extend(&self.walk.laid);
                return Pause::Found;
            }
        }
        Pause::OutOfSteps
    }

    /// Whether the walk is at a solution. If not, this prepares the search below its position.
    fn visit(&mut self, cover: &Cover) -> bool {
        if self.walk.is_solved(cover) {
            return true;
        }
        if Table::has_room_for(&self.walk) {
            self.batches.start(cover, &self.walk);
            self.walk.reads +=
                cover.placements() + cover.cells + READS_PER_STEP * self.walk.live / 2;
        } else {
            self.walk.branch(cover);
        }
        false
    }

    /// If a table is being searched, tells `tallies` what is laid in it. Returns the steps that this took.
    pub(super) fn sample(&self, cover: &Cover, tallies: &mut Tallies) -> u64 {
        if !self.batches.is_searching() {
            return 0;
        }
        let mut laid = Vec::new();
        self.batches.trace(0, &mut laid);
        tallies.add(cover, &self.walk.copies, &laid);
        (cover.kinds().len() / READS_PER_STEP) as u64
    }

    /// The placements of the pieces in the solution that it has found.
    pub(super) fn solution(&self) -> &[u32] {
        &self.solution
    }
}
