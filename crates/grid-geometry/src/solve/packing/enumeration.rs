//! The whole search of a puzzle: it lists or counts the solutions, within the limit of work.
//!
//! The search advances in *turns* of a limited number of steps, and checks the limit after each.
//!
//! The large functions are `#[inline]`, so that only a program that packs has to compile them.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use core::mem;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::cover::Cover;
use super::error::{MAX_TOTAL_AREA, PackingError};
use super::listing::{Finding, Listing};
use super::parts::{PARTS, Parts};
use super::scouting::Scouting;
use super::subtree::{Pause, READS_PER_STEP, SubtreeSearch};
use super::symmetries::Symmetries;
use crate::Work;

const STEPS_PER_TURN: u64 = 1 << 16;

/// Which images of each solution the user wants.
#[derive(Clone, Copy)]
pub(super) enum Images {
    All,
    OnlyLeast,
}

pub(super) struct Enumeration {
    symmetries: Symmetries,
    wanted: Images,
    /// The part of the exhaustive search that a list has started, and not finished.
    current_part: Option<SubtreeSearch>,
    parts: Parts,
    scouting: Scouting,
    listing: Listing,
}

/// The result of counting in one part for one turn.
struct CountedTurn {
    solutions: u64,
    steps: u64,
    /// The part, unless it is finished.
    unfinished: Option<SubtreeSearch>,
}

impl Enumeration {
    /// `permutations` says where each of the board's symmetries takes the cells, the identity
    /// first.
    #[inline]
    pub(super) fn new(cover: &Cover, permutations: &[Vec<u32>], wanted: Images) -> Self {
        let (symmetries, openings) = Symmetries::with_openings(cover, permutations);
        let parts = Parts::new(cover, openings);
        let scouting = Scouting::new(cover, &parts.root);
        let listing = Listing::new(cover);
        Self { symmetries, wanted, current_part: None, parts, scouting, listing }
    }

    pub(super) fn scout_first(&mut self, steps_per_scout: u64) {
        self.scouting.scout_first(steps_per_scout);
    }

    /// Returns the placements of the pieces in the next solution.
    #[inline]
    pub(super) fn next(
        &mut self,
        cover: &Cover,
        work: &mut Work<'_>,
    ) -> Result<Option<Vec<u32>>, PackingError> {
        while self.listing.queue.is_empty() {
            if let Some(mut report) = self.scouting.run(cover, work.steps()) {
                if let Some(solution) = report.solution {
                    report.steps += self.steps_to_compare_images(&solution);
                    self.list(cover, &solution, Finding::Other);
                }
                spend(work, report.steps)?;
            } else {
                let until_next_scout = self.scouting.next_scout() - work.steps();
                let max_steps = steps_of_next_turn(work).min(until_next_scout);
                let Some(steps) = self.list_for_one_turn(cover, max_steps) else { break };
                spend(work, steps)?;
            }
        }
        Ok(self.listing.queue.pop())
    }

    /// Runs the exhaustive search until it finds a solution, finishes a part or reaches
    /// `max_steps`. Returns the steps that it took, or `None` if no part is left.
    #[inline]
    fn list_for_one_turn(&mut self, cover: &Cover, max_steps: u64) -> Option<u64> {
        if self.current_part.is_none() {
            self.current_part = self.parts.next(cover);
        }
        let part = self.current_part.as_mut()?;

        let mut steps = 0;
        match part.run(cover, &mut steps, max_steps) {
            Pause::Found => {
                let solution = part.solution().to_vec();
                steps += self.steps_to_compare_images(&solution);
                let is_least = self.symmetries.image_count_if_least(cover, &solution).is_some();
                let finding = if is_least { Finding::Canonical } else { Finding::Other };
                self.list(cover, &solution, finding);
                // Scouts are only there to find a first solution.
                self.scouting.stop();
            }
            Pause::OutOfSteps => {}
            Pause::Done => self.current_part = None,
        }
        Some(steps)
    }

    /// Passes a solution to the listing, with those of its images that the user wants.
    #[inline]
    fn list(&mut self, cover: &Cover, solution: &[u32], finding: Finding) {
        let least = self.symmetries.least_image(cover, solution);
        let images = match self.wanted {
            Images::All => self.symmetries.images(&least),
            Images::OnlyLeast => BTreeSet::from([least.clone()]),
        };
        self.listing.add(finding, least, images);
    }

    /// Counts the solutions that [`next`](Self::next) has not returned.
    ///
    /// In each round, several parts take one turn each. Their steps add up to the same total on any
    /// number of threads.
    #[inline]
    pub(super) fn count(mut self, cover: &Cover, work: &mut Work<'_>) -> Result<u64, PackingError> {
        // Each part has its own copy of the walk's lists, so a large puzzle has memory for only a
        // few.
        let size_of_a_part = cover.total_area() + cover.cell_count + 1;
        let parts_in_memory = (MAX_TOTAL_AREA / size_of_a_part).clamp(1, PARTS);
        let parts_per_round = if cfg!(feature = "rayon") { parts_in_memory } else { 1 };

        let mut count = self.listing.queue.len() as u64;
        let mut active_parts = Vec::from_iter(self.current_part.take());
        loop {
            while active_parts.len() < parts_per_round
                && let Some(part) = self.parts.next(cover)
            {
                active_parts.push(part);
            }
            if active_parts.is_empty() {
                return Ok(count - self.listing.listed_early);
            }

            let max_steps = steps_of_next_turn(work);
            #[cfg(feature = "rayon")]
            let round = mem::take(&mut active_parts).into_par_iter().with_max_len(1);
            #[cfg(not(feature = "rayon"))]
            let round = mem::take(&mut active_parts).into_iter();
            let turns: Vec<_> =
                round.map(|part| self.count_for_one_turn(cover, part, max_steps)).collect();

            for turn in turns {
                spend(work, turn.steps)?;
                count += turn.solutions;
                if let Some(part) = turn.unfinished {
                    active_parts.push(part);
                }
            }
        }
    }

    fn count_for_one_turn(
        &self,
        cover: &Cover,
        mut part: SubtreeSearch,
        max_steps: u64,
    ) -> CountedTurn {
        let mut solutions = 0;
        let mut steps = 0;
        let unfinished = loop {
            match part.run(cover, &mut steps, max_steps) {
                Pause::Found => {
                    steps += self.steps_to_compare_images(part.solution());
                    solutions += self.counts_as(cover, part.solution());
                }
                Pause::OutOfSteps => break Some(part),
                Pause::Done => break None,
            }
        };
        CountedTurn { solutions, steps, unfinished }
    }

    /// Returns how much a finding of the exhaustive search adds to a count.
    #[inline]
    fn counts_as(&self, cover: &Cover, solution: &[u32]) -> u64 {
        let Some(image_count) = self.symmetries.image_count_if_least(cover, solution) else {
            return 0;
        };
        match self.wanted {
            Images::All => image_count,
            Images::OnlyLeast => 1,
        }
    }

    fn steps_to_compare_images(&self, solution: &[u32]) -> u64 {
        (solution.len() * self.symmetries.len() / READS_PER_STEP) as u64
    }
}

/// Near the limit, a turn is shorter: it ends one step past the limit.
fn steps_of_next_turn(work: &Work<'_>) -> u64 {
    work.left().min(STEPS_PER_TURN) + 1
}

fn spend(work: &mut Work<'_>, steps: u64) -> Result<(), PackingError> {
    work.spend(steps);
    if work.is_past_limit() { Err(PackingError::TooMuchWork) } else { Ok(()) }
}
