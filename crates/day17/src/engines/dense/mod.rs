//! The engine for few dimensions: it keeps every slice of the wedge, as bits.
//!
//! The *wedge* is the places whose coordinates fall or stay level, with none negative, such as
//! (3, 1, 1, 0). The slice at any other place is a mirror image of one of those.
//!
//! | Module | Tells |
//! | --- | --- |
//! | [`wedge`] | How the places are numbered, and how many slices each stands for |
//! | [`stack`] | How a slice is packed as a *board*, which is worked on in *blocks* of 512 cells |
//! | [`counter`] | How the neighbours of a whole block are counted at once |
//! | [`step`] | How a cycle sums the neighbours along the extra axes |
//! | [`one_block`] | The same cycle for the puzzle's own size and rule, with less to look up |
//! | [`bands`] | How threads share a cycle |
//! | [`stage`] | How much memory the next few cycles get |

mod bands;
mod counter;
mod one_block;
mod stack;
mod stage;
mod step;
mod wedge;

use std::mem;

use fearless_simd::dispatch;
use grid_geometry::{BitGrid, Bounds2, VectorPath};

use crate::engines::job::{Estimate, Job, OverBudget};
use counter::{AlignedBlocks, PreparedRule};
#[cfg(test)]
pub(crate) use counter::{PLANES, planes_for};
use stack::Stack;
use stage::{Stage, Start};
use step::Step;
use wedge::{MOST_AXES, Place};

/// A world, as the slices of its wedge.
pub(crate) struct Dense<'a> {
    rule: PreparedRule<'a>,
    /// How many extra axes there are.
    axes: usize,
    cycles_left: usize,
    /// The cycles run in the current stage.
    age: usize,
    /// The largest coordinate of a slice that is kept.
    reach: usize,
    stage: Stage,
    world: Stack,
    /// Where a cycle writes, before it changes places with `world`.
    spare: Stack,
    /// Room for the partial sums of a cycle.
    scratch: AlignedBlocks,
}

impl<'a> Dense<'a> {
    /// The job must be one that has an [`estimate`](Self::estimate).
    #[inline]
    pub(crate) fn new(job: Job<'a>, room: u64) -> Result<Self, OverBudget> {
        let (rule, axes, cycles_left) =
            (PreparedRule::new(job.rule), job.extra_axes.ok_or(OverBudget)?, job.cycles);
        let occupied = job.seed.occupied_bounds();
        let stage = Stage::plan(
            Start { axes, planes: rule.planes, occupied, reach: 0, cycles_left },
            room,
        )?;
        let world = Stack::from_seed(job.seed, stage.frame, stage.boards)?;
        let (spare, scratch) = (Stack::empty(stage.frame, stage.boards)?, stage.scratch()?);
        Ok(Self { rule, axes, cycles_left, age: 0, reach: 0, stage, world, spare, scratch })
    }

    /// `None` if there are too many axes for this engine.
    pub(crate) fn estimate(job: &Job<'_>) -> Option<Estimate> {
        let axes = job.extra_axes.filter(|&axes| axes <= MOST_AXES)? as f64;
        let (slices, blocks) = (job.final_slices(), (job.final_area() / 512.0).ceil());
        // The slices of all cycles together.
        let all_cycles = slices * (1.0 + job.cycles as f64 / (axes + 1.0));
        let planes = PreparedRule::new(job.rule).planes as f64;
        Some(Estimate {
            nanos: all_cycles * axes * (3.0 * axes + blocks * planes),
            bytes: slices * 64.0 * (2.0 * blocks + planes),
        })
    }

    /// Runs a cycle. If that fails, the world is spoilt.
    #[inline]
    pub(crate) fn advance(&mut self, room: u64) -> Result<(), OverBudget> {
        if self.age == self.stage.frame.margin {
            self.start_stage(room)?;
        }
        let Self { axes, reach, rule, world: ref old, .. } = *self;
        let boards = self.stage.wedge.slices(reach + 1);
        let (new, scratch) = (self.spare.boards_mut(boards), self.scratch.as_mut_slice());
        if one_block::fits(old, axes, rule) {
            dispatch!(VectorPath::current_level(), simd => one_block::step(simd, old, axes, reach, scratch, new));
        } else {
            let step =
                Step { old, wedge: &self.stage.wedge, axes, reach, rule, batch: self.stage.batch };
            bands::run(step, &self.stage, old.frame.blocks_in_reach(self.age + 1), scratch, new);
        }
        mem::swap(&mut self.world, &mut self.spare);
        self.age += 1;
        self.reach += axes.min(1);
        self.cycles_left -= 1;
        Ok(())
    }

    /// Whether nothing is active. To save time, that is noticed only at the end of a stage, which is
    /// soon enough to spare the memory of the next.
    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        self.age == self.stage.frame.margin
            && (0..self.boards()).all(|board| self.world.is_blank(board))
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.stage.bytes()
    }

    /// The active cells of each slice, in the wedge's order. All later slices are blank.
    pub(crate) fn active_in_each_slice(&self) -> Vec<u64> {
        dispatch!(VectorPath::current_level(), _ => self.world.count_ones(self.boards()))
    }

    /// The active cells, with each slice counted as often as it occurs.
    pub(crate) fn active(&self) -> u128 {
        // A slice has at most 2⁸¹ copies, so 128 bits hold the count for any world below 16 TiB.
        let (mut place, mut total) = (Place::first(self.axes), 0);
        for active in self.active_in_each_slice() {
            total += place.copies() * u128::from(active);
            place.advance();
        }
        total
    }

    /// The smallest rectangle round the active cells of all slices.
    pub(crate) fn occupied(&self) -> Bounds2 {
        self.world.occupied(self.boards())
    }

    /// The place and the cells within `bounds` of each slice that is not blank.
    pub(crate) fn slices(&self, bounds: Bounds2) -> impl Iterator<Item = (Place, BitGrid)> {
        let mut place = Place::first(self.axes);
        (0..self.boards()).filter_map(move |board| {
            let own = place;
            place.advance();
            (!self.world.is_blank(board)).then(|| (own, self.world.cells(board, bounds)))
        })
    }

    /// How many boards are in use.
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
        (self.spare, self.scratch) = (Stack::empty(self.stage.frame, 0)?, AlignedBlocks::default());

        let Self { axes, rule: PreparedRule { planes, .. }, cycles_left, .. } = *self;
        let occupied = self.world.occupied(used);
        let stage = Stage::plan(Start { axes, planes, occupied, reach, cycles_left }, room)?;
        self.world = self.world.reframed(used, stage.frame, stage.boards)?;
        (self.spare, self.scratch) = (Stack::empty(stage.frame, stage.boards)?, stage.scratch()?);
        (self.stage, self.reach, self.age) = (stage, reach, 0);
        Ok(())
    }
}
