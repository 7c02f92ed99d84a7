//! The engine for few dimensions: every slice of the wedge, as a bit board.
//!
//! The *wedge* is the slices whose extra coordinates are in falling order, with none negative.
//! Every other slice is a mirror image of one of those.

mod counter;
mod one_line;
mod stack;
mod stage;
mod step;
mod wedge;

use std::mem;
use std::ops::Range;

use fearless_simd::dispatch;
use grid_geometry::{BitGrid, Bounds2, VectorPath};
use puzzle_kit::threads;

use crate::engines::job::{Estimate, Job, OverBudget};
use counter::{Law, Line, Lines};
#[cfg(test)]
pub(crate) use counter::{PLANES, planes_for};
use stack::{Frame, LINE_WORDS, Stack};
use stage::{LINES_FOR_THREADS, Stage, Start};
use step::{Step, Target};
use wedge::{MOST_AXES, Name};

pub(crate) struct Dense<'a> {
    law: Law<'a>,
    axes: usize,
    cycles_left: usize,
    /// The cycles run in the current stage.
    age: usize,
    /// The largest coordinate of a slice that is kept.
    reach: usize,
    stage: Stage,
    world: Stack,
    spare: Stack,
    scratch: Lines,
}

impl<'a> Dense<'a> {
    /// The job must be one that has an [`estimate`](Self::estimate).
    #[inline]
    pub(crate) fn new(job: Job<'a>, room: u64) -> Result<Self, OverBudget> {
        let (law, axes, cycles_left) =
            (Law::new(job.rule), job.extra_axes.ok_or(OverBudget)?, job.cycles);
        let occupied = job.seed.occupied_bounds();
        let stage =
            Stage::plan(Start { axes, planes: law.planes, occupied, reach: 0, cycles_left }, room)?;
        let world = Stack::from_seed(job.seed, stage.frame, stage.boards)?;
        let (spare, scratch) = (Stack::empty(stage.frame, stage.boards)?, stage.scratch()?);
        Ok(Self { law, axes, cycles_left, age: 0, reach: 0, stage, world, spare, scratch })
    }

    /// `None` if there are too many axes for this engine.
    pub(crate) fn estimate(job: &Job<'_>) -> Option<Estimate> {
        let axes = job.extra_axes.filter(|&axes| axes <= MOST_AXES)? as f64;
        let (slices, lines) = (job.final_slices(), (job.final_area() / 512.0).ceil());
        let all_cycles = slices * (1.0 + job.cycles as f64 / (axes + 1.0));
        let planes = Law::new(job.rule).planes as f64;
        Some(Estimate {
            nanos: all_cycles * axes * (3.0 * axes + lines * planes),
            bytes: slices * 64.0 * (2.0 * lines + planes),
        })
    }

    /// Runs a cycle. If that fails, the world is spoilt.
    #[inline]
    pub(crate) fn advance(&mut self, room: u64) -> Result<(), OverBudget> {
        if self.age == self.stage.frame.margin {
            self.start_stage(room)?;
        }
        let Self { axes, reach, law, world: ref old, .. } = *self;
        let boards = self.stage.wedge.slices(reach + 1);
        let (new, scratch) = (self.spare.boards_mut(boards), self.scratch.as_mut_slice());
        if one_line::fits(old, axes, law) {
            dispatch!(VectorPath::current_level(), simd => one_line::step(simd, old, axes, reach, law, scratch, new));
        } else {
            let step =
                Step { old, wedge: &self.stage.wedge, axes, reach, law, batch: self.stage.batch };
            run_on_threads(step, &self.stage, old.frame.lines_in_reach(self.age + 1), scratch, new);
        }
        mem::swap(&mut self.world, &mut self.spare);
        self.age += 1;
        self.reach += axes.min(1);
        self.cycles_left -= 1;
        Ok(())
    }

    /// It looks only between stages, which is where more memory would be taken.
    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        self.age == self.stage.frame.margin
            && (0..self.boards()).all(|board| self.world.is_blank(board))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.stage.bytes()
    }

    /// The largest coordinate of a slice that is kept. All slices further out are blank.
    pub(crate) fn reach(&self) -> usize {
        self.reach
    }

    /// The active cells of one slice of the wedge.
    #[inline]
    pub(crate) fn active_in_slice(&self, place: &[usize]) -> u64 {
        self.world.count_ones(self.stage.wedge.index(place))
    }

    /// The active cells, with each slice counted as often as it occurs.
    pub(crate) fn active(&self) -> u128 {
        // A slice has at most 2⁸¹ copies, so 128 bits hold the count for any world below 16 TiB.
        let (mut name, mut total) = (Name::first(self.axes), 0);
        for board in 0..self.boards() {
            total += name.copies() * u128::from(self.world.count_ones(board));
            name.advance();
        }
        total
    }

    /// The smallest rectangle round the active cells of all slices.
    pub(crate) fn occupied(&self) -> Bounds2 {
        self.world.occupied(self.boards())
    }

    /// The name and the cells within `bounds` of each slice that is not blank.
    pub(crate) fn slices(&self, bounds: Bounds2) -> impl Iterator<Item = (Name, BitGrid)> {
        let mut name = Name::first(self.axes);
        (0..self.boards()).filter_map(move |board| {
            let own = name;
            name.advance();
            (!self.world.is_blank(board)).then(|| (own, self.world.cells(board, bounds)))
        })
    }

    fn boards(&self) -> usize {
        self.stage.wedge.slices(self.reach)
    }

    /// Fits a new frame to what is alive, and drops the outermost slices if they are blank.
    #[cold]
    fn start_stage(&mut self, room: u64) -> Result<(), OverBudget> {
        let used = (0..self.boards())
            .rfind(|&board| !self.world.is_blank(board))
            .map_or(0, |last| last + 1);
        let reach = (0..self.reach)
            .find(|&reach| self.stage.wedge.slices(reach) >= used)
            .unwrap_or(self.reach);
        // Freed first, so that no more than two stacks exist at a time.
        (self.spare, self.scratch) = (Stack::empty(self.stage.frame, 0)?, Lines::default());

        let Self { axes, law: Law { planes, .. }, cycles_left, .. } = *self;
        let occupied = self.world.occupied(used);
        let stage = Stage::plan(Start { axes, planes, occupied, reach, cycles_left }, room)?;
        self.world = self.world.reframed(used, stage.frame, stage.boards)?;
        (self.spare, self.scratch) = (Stack::empty(stage.frame, stage.boards)?, stage.scratch()?);
        (self.stage, self.reach, self.age) = (stage, reach, 0);
        Ok(())
    }
}

/// Uses the stage's threads, if there are enough of these `lines` in all new boards together.
fn run_on_threads(
    step: Step<'_>,
    stage: &Stage,
    lines: Range<usize>,
    scratch: &mut [Line],
    new: &mut [u64],
) {
    if stage.threads == 1 || new.len() / stage.frame.words() * lines.len() < LINES_FOR_THREADS {
        return step.run(lines, scratch, &mut Target::Whole(new));
    }
    let bands = split_into_bands(new, stage.frame, lines, stage.threads);
    let shares = bands.into_iter().zip(scratch.chunks_mut(stage.scratch_per_thread)).collect();
    threads::map(shares, |((lines, mut target), scratch)| step.run(lines, scratch, &mut target));
}

/// Gives each of up to `count` threads its own lines of every board.
fn split_into_bands(
    boards: &mut [u64],
    frame: Frame,
    lines: Range<usize>,
    count: usize,
) -> Vec<(Range<usize>, Target<'_>)> {
    let each = lines.len().div_ceil(count);
    let starts = lines.clone().step_by(each);
    let mut bands: Vec<_> =
        starts.clone().map(|_| Vec::with_capacity(boards.len() / frame.words())).collect();
    for board in boards.chunks_exact_mut(frame.words()) {
        let shares =
            board[lines.start * LINE_WORDS..lines.end * LINE_WORDS].chunks_mut(each * LINE_WORDS);
        bands.iter_mut().zip(shares).for_each(|(band, share)| band.push(share));
    }
    starts
        .zip(bands)
        .map(|(start, band)| (start..lines.end.min(start + each), Target::Band(band, start)))
        .collect()
}
