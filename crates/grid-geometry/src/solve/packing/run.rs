//! Cuts the search into parts, and lists or counts their solutions within the limit.
//!
//! The large functions are `#[inline]`, so that only a program that packs has to compile them.

use alloc::collections::BTreeSet;
use alloc::vec::{self, Vec};
use core::mem;

#[cfg(feature = "rayon")]
use rayon::prelude::*;

use super::cover::Cover;
use super::error::{MOST_COVERED, PackingError};
use super::scouting::Scouting;
use super::search::{Pause, READS_PER_STEP, Search};
use super::symmetries::Symmetries;
use super::walk::Walk;
use crate::Work;

/// About how many parts a search is cut into, and how many are counted side by side.
const PARTS: usize = 64;
/// The steps that a part takes before the limit is looked at again.
const STEPS_PER_TURN: u64 = 1 << 16;
/// How many placements the solutions that are remembered may have between them.
const MOST_REMEMBERED: usize = 1 << 22;

/// The steps of the next turn, which need go no further than just past the limit.
fn next_turn(work: &Work<'_>) -> u64 {
    work.left().min(STEPS_PER_TURN) + 1
}

fn spend(work: &mut Work<'_>, steps: u64) -> Result<(), PackingError> {
    work.spend(steps);
    if work.is_past_limit() { Err(PackingError::TooMuchWork) } else { Ok(()) }
}

/// The whole search of a puzzle.
pub(super) struct Run {
    symmetries: Symmetries,
    all_images: bool,
    parts: Parts,
    scouting: Scouting,
    /// The part that is being listed, and solutions from it that have not been given out.
    current: Option<Search>,
    waiting: Vec<Vec<u32>>,
    /// The least images of the first solutions that were listed.
    remembered: BTreeSet<Vec<u32>>,
    /// How many solutions were listed before the exhaustive search reached their least image. A count
    /// of the rest will meet them again, so it subtracts these.
    listed_early: u64,
}

impl Run {
    /// `moves` says where each of the board's symmetries takes the cells, the identity first.
    #[inline]
    pub(super) fn new(cover: &Cover, moves: &[Vec<u32>], all_images: bool) -> Self {
        let (symmetries, openings) = Symmetries::with_openings(cover, moves);
        let parts = Parts::new(cover, openings);
        let scouting = Scouting::new(cover, &parts.start);
        Self {
            symmetries,
            all_images,
            parts,
            scouting,
            current: None,
            waiting: Vec::new(),
            remembered: BTreeSet::new(),
            listed_early: 0,
        }
    }

    pub(super) fn scout_first(&mut self, steps_per_scout: u64) {
        self.scouting.scout_first(steps_per_scout);
    }

    /// The placements of the pieces in the next solution.
    #[inline]
    pub(super) fn next(
        &mut self,
        cover: &Cover,
        work: &mut Work<'_>,
    ) -> Result<Option<Vec<u32>>, PackingError> {
        while self.waiting.is_empty() {
            if let Some(mut report) = self.scouting.run(cover, work.steps()) {
                if let Some(solution) = report.solution {
                    report.steps += self.steps_to_compare(&solution);
                    self.list(cover, &solution, Finding::Extra);
                }
                spend(work, report.steps)?;
                continue;
            }
            self.current = self.current.take().or_else(|| self.parts.next(cover));
            let Some(search) = &mut self.current else { break };
            let turn = next_turn(work).min(self.scouting.next_scout() - work.steps());
            let mut steps = 0;
            match search.run(cover, &mut steps, turn) {
                Pause::Found => {
                    let solution = search.solution().to_vec();
                    steps += self.steps_to_compare(&solution);
                    let is_least = self.symmetries.images_if_least(cover, &solution).is_some();
                    let finding = if is_least { Finding::Counted } else { Finding::Extra };
                    self.list(cover, &solution, finding);
                    self.scouting.stop();
                }
                Pause::OutOfSteps => {}
                Pause::Done => self.current = None,
            }
            spend(work, steps)?;
        }
        Ok(self.waiting.pop())
    }

    /// Lists a solution, unless that is done at another finding of it or of an image.
    ///
    /// On a large board the finding that counts may take ages to come. So a list takes whichever
    /// comes first, as long as there is room to remember it.
    #[inline]
    fn list(&mut self, cover: &Cover, solution: &[u32], finding: Finding) {
        let least = self.symmetries.least_image(cover, solution);
        let images =
            if self.all_images { self.symmetries.images(&least) } else { [least.clone()].into() };
        if self.remembered.contains(&least) {
            if finding == Finding::Counted {
                self.listed_early -= images.len() as u64;
            }
            return;
        }
        let has_room = self.remembered.len() * cover.pieces < MOST_REMEMBERED;
        if finding == Finding::Extra {
            if !has_room {
                return;
            }
            self.listed_early += images.len() as u64;
        }
        self.waiting.extend(images.into_iter().rev());
        if has_room {
            self.remembered.insert(least);
        }
    }

    fn steps_to_compare(&self, solution: &[u32]) -> u64 {
        (solution.len() * self.symmetries.len() / READS_PER_STEP) as u64
    }

    /// The parts take turns, in rounds. Their steps add up to the same on any number of threads.
    #[inline]
    pub(super) fn count(mut self, cover: &Cover, work: &mut Work<'_>) -> Result<u64, PackingError> {
        // Each part has lists as long as the puzzle's, so a large puzzle has room for few.
        let room = (MOST_COVERED / (cover.covered() + cover.cells + 1)).clamp(1, PARTS);
        let side_by_side = if cfg!(feature = "rayon") { room } else { 1 };
        let mut count = self.waiting.len() as u64;
        let mut searches = Vec::from_iter(self.current.take());
        loop {
            while searches.len() < side_by_side
                && let Some(search) = self.parts.next(cover)
            {
                searches.push(search);
            }
            if searches.is_empty() {
                return Ok(count - self.listed_early);
            }
            let turn = next_turn(work);
            #[cfg(feature = "rayon")]
            let round = mem::take(&mut searches).into_par_iter().with_max_len(1);
            #[cfg(not(feature = "rayon"))]
            let round = mem::take(&mut searches).into_iter();
            let turns: Vec<_> = round.map(|search| self.count_part(cover, search, turn)).collect();
            for Turn { solutions, steps, rest } in turns {
                spend(work, steps)?;
                count += solutions;
                searches.extend(rest);
            }
        }
    }

    fn count_part(&self, cover: &Cover, mut search: Search, most_steps: u64) -> Turn {
        let (mut solutions, mut steps) = (0, 0);
        loop {
            match search.run(cover, &mut steps, most_steps) {
                Pause::Found => {
                    steps += self.steps_to_compare(search.solution());
                    let images = self.symmetries.images_if_least(cover, search.solution());
                    solutions +=
                        images.map_or(0, |images| if self.all_images { images } else { 1 });
                }
                Pause::OutOfSteps => return Turn { solutions, steps, rest: Some(search) },
                Pause::Done => return Turn { solutions, steps, rest: None },
            }
        }
    }
}

/// A solution may be found several times, and in several images. Just one of those findings counts.
#[derive(Clone, Copy, PartialEq)]
enum Finding {
    /// The exhaustive search has reached the least image.
    Counted,
    /// It has reached another image, or a scout has reached any.
    Extra,
}

/// What came of one part's turn.
struct Turn {
    solutions: u64,
    steps: u64,
    rest: Option<Search>,
}

/// The positions a few pieces into the search. Every solution that is looked for follows from just one.
struct Parts {
    /// The empty board, less the placements of the openings so far.
    start: Walk,
    openings: vec::IntoIter<Vec<u32>>,
    parts_per_opening: usize,
    /// The walk below the latest opening.
    walk: Walk,
}

impl Parts {
    fn new(cover: &Cover, openings: Vec<Vec<u32>>) -> Self {
        let (start, parts_per_opening) = (Walk::new(cover), PARTS / openings.len());
        Self { walk: start.clone(), start, openings: openings.into_iter(), parts_per_opening }
    }

    fn next(&mut self, cover: &Cover) -> Option<Search> {
        loop {
            if !self.walk.advance(cover) {
                let opening = self.openings.next()?;
                self.walk = self.start.fork();
                opening.first().inspect(|&&first| self.walk.lay(cover, first));
                opening.iter().for_each(|&placement| self.start.rule_out(cover, placement));
            }
            if self.walk.is_solved(cover) || self.walk.breadth() >= self.parts_per_opening {
                return Some(Search::new(self.walk.fork()));
            }
            self.walk.branch(cover);
        }
    }
}
