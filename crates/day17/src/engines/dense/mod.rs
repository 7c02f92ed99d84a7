//! The engine for few dimensions. It stores slices as bits, and counts the neighbours of 512 cells
//! at once. Its time and memory are proportional to the number of slices times their area.
//!
//! It stores only the slices of the *wedge*: the places whose coordinates are in descending order
//! and not negative, such as (3, 1, 1, 0). Every other place, such as (−1, 0, 3, 1), has the same
//! slice as one of those. After t cycles on k extra axes, the C(t + k, k) slices of the wedge
//! stand for all (2t + 1)^k.
//!
//! | Word | Meaning | In part 2, from an 8 x 8 seed |
//! | --- | --- | --- |
//! | *Reach* | The largest coordinate of a stored slice | It grows from 0 to 6 |
//! | *Board* | One slice as a string of bits | 28 boards of 20 x 20 cells |
//! | *Block* | 512 bits of a board, which are processed together | Each board is one block |
//!
//! | Module | Describes |
//! | --- | --- |
//! | [`wedge`] | How the places are numbered, and how many slices each stands for |
//! | [`boards`] | How the slices are laid out in memory |
//! | [`counter`] | How the neighbours of a whole block are counted at once |
//! | [`cycle`] | How a cycle sums the neighbours along the extra axes |
//! | [`one_block`] | A faster cycle for the puzzle's own size and rule |
//! | [`parallel`] | How threads share a cycle |
//! | [`stage`] | How much memory is allocated for the next few cycles |

mod boards;
mod counter;
mod cycle;
mod one_block;
mod parallel;
mod stage;
mod wedge;

use std::mem;

use fearless_simd::dispatch;
use grid_geometry::{BitGrid, Bounds2, VectorPath};

use crate::engines::job::{Estimate, Job, OverBudget};
use boards::{BLOCK_BITS, Boards};
use counter::{AlignedBlocks, Block, PreparedRule};
#[cfg(test)]
pub(crate) use counter::{PLANES, planes_for};
use cycle::CycleInput;
use stage::{Stage, StageStart};
use wedge::{MAX_AXES, Place};

/// A world, as the slices of its wedge.
pub(crate) struct Dense<'a> {
    rule: PreparedRule<'a>,
    /// How many extra axes there are.
    axes: usize,
    cycles_left: usize,
    /// How many cycles of the current stage are done.
    cycles_in_stage: usize,
    /// The largest coordinate of a stored slice.
    reach: usize,
    stage: Stage,
    world: Boards,
    /// A cycle writes here, and then swaps this with `world`.
    spare: Boards,
    /// The partial sums of a cycle.
    scratch: AlignedBlocks,
}

impl<'a> Dense<'a> {
    /// Lays out the seed. The job must be one that has an [`estimate`](Self::estimate).
    #[inline]
    pub(crate) fn new(job: Job<'a>, max_bytes: u64) -> Result<Self, OverBudget> {
        let rule = PreparedRule::new(job.rule);
        let axes = job.extra_axes.ok_or(OverBudget)?;
        let cycles_left = job.cycles;
        let occupied = job.seed.occupied_bounds();
        let start = StageStart { axes, planes: rule.planes, occupied, reach: 0, cycles_left };
        let stage = Stage::plan(start, max_bytes)?;

        let world = Boards::from_seed(job.seed, stage.frame, stage.board_count)?;
        let spare = Boards::blank(stage.frame, stage.board_count)?;
        let scratch = stage.allocate_scratch()?;
        Ok(Self {
            rule,
            axes,
            cycles_left,
            cycles_in_stage: 0,
            reach: 0,
            stage,
            world,
            spare,
            scratch,
        })
    }

    /// The expected cost of the job, or `None` if it has too many axes for this engine.
    pub(crate) fn estimate(job: &Job<'_>) -> Option<Estimate> {
        let axes = job.extra_axes.filter(|&axes| axes <= MAX_AXES)? as f64;
        let planes = PreparedRule::new(job.rule).planes as f64;
        let blocks = (job.final_area() / BLOCK_BITS as f64).ceil();
        let slices = job.final_slices();
        let slices_in_all_cycles = slices * (1.0 + job.cycles as f64 / (axes + 1.0));

        // For each slice and axis, a cycle first finds the neighbouring slices and then adds them.
        let nanos_per_axis = 3.0 * axes + blocks * planes;
        // Each slice has an old board, a new board, and partial sums for one block.
        let blocks_per_slice = 2.0 * blocks + planes;
        Some(Estimate {
            nanos: slices_in_all_cycles * axes * nanos_per_axis,
            bytes: slices * size_of::<Block>() as f64 * blocks_per_slice,
        })
    }

    /// Runs a cycle. After an error, the world must not be used again.
    #[inline]
    pub(crate) fn advance(&mut self, max_bytes: u64) -> Result<(), OverBudget> {
        if self.is_stage_over() {
            self.start_stage(max_bytes)?;
        }

        let Self { axes, reach, rule, .. } = *self;
        let Stage { ref wedge, batch_len, .. } = self.stage;
        let old = &self.world;
        let new = self.spare.words_mut(wedge.slices(reach + 1));
        let scratch = self.scratch.as_mut_slice();
        if one_block::applies_to(old, axes, rule) {
            let level = VectorPath::current_level();
            dispatch!(level, simd => one_block::run(simd, old, axes, reach, scratch, new));
        } else {
            let input = CycleInput { old, wedge, axes, reach, rule, batch_len };
            let blocks = old.frame.blocks_in_use_after(self.cycles_in_stage + 1);
            parallel::run(input, &self.stage, blocks, scratch, new);
        }

        mem::swap(&mut self.world, &mut self.spare);
        self.cycles_in_stage += 1;
        self.cycles_left -= 1;
        // In 2 dimensions there is only ever one slice.
        self.reach += usize::from(axes > 0);
        Ok(())
    }

    /// Whether nothing is active. To save time, this looks only at the end of a stage. That is
    /// early enough to avoid allocating the next stage.
    #[inline]
    pub(crate) fn is_dead(&self) -> bool {
        self.is_stage_over() && (0..self.board_count()).all(|board| self.world.is_blank(board))
    }

    /// Whether the cycles have used up the margin of the boards.
    #[inline]
    fn is_stage_over(&self) -> bool {
        self.cycles_in_stage == self.stage.frame.margin
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.stage.bytes()
    }

    /// The number of active cells in each slice, in the wedge's order. All later slices are blank.
    pub(crate) fn active_in_each_slice(&self) -> Vec<u64> {
        dispatch!(VectorPath::current_level(), _ => self.world.count_ones(self.board_count()))
    }

    /// The number of active cells, with each slice counted as often as it occurs.
    pub(crate) fn active(&self) -> u128 {
        // A slice has fewer than 2⁸² copies, so 128 bits hold the count for any world up to 8 TiB.
        let mut total = 0;
        let mut place = Place::first(self.axes);
        for active in self.active_in_each_slice() {
            total += place.copies() * u128::from(active);
            place.advance();
        }
        total
    }

    /// The smallest rectangle around the active cells of all slices.
    pub(crate) fn occupied(&self) -> Bounds2 {
        self.world.occupied(self.board_count())
    }

    /// Each slice that is not blank: its place, and its cells within `bounds`.
    pub(crate) fn slices(&self, bounds: Bounds2) -> impl Iterator<Item = (Place, BitGrid)> {
        let mut next_place = Place::first(self.axes);
        (0..self.board_count()).filter_map(move |board| {
            let place = next_place;
            next_place.advance();
            if self.world.is_blank(board) {
                return None;
            }
            Some((place, self.world.cells(board, bounds)))
        })
    }

    /// How many boards are in use.
    fn board_count(&self) -> usize {
        self.stage.wedge.slices(self.reach)
    }

    /// Fits a new frame to the active cells, and drops the outermost slices if they are blank.
    #[cold]
    fn start_stage(&mut self, max_bytes: u64) -> Result<(), OverBudget> {
        let last_used = (0..self.board_count()).rfind(|&board| !self.world.is_blank(board));
        let used = last_used.map_or(0, |last| last + 1);
        let is_far_enough = |&reach: &usize| self.stage.wedge.slices(reach) >= used;
        let reach = (0..self.reach).find(is_far_enough).unwrap_or(self.reach);

        // Free these first, so that no more than two sets of boards exist at a time.
        self.spare = Boards::blank(self.stage.frame, 0)?;
        self.scratch = AlignedBlocks::default();

        let start = StageStart {
            axes: self.axes,
            planes: self.rule.planes,
            occupied: self.world.occupied(used),
            reach,
            cycles_left: self.cycles_left,
        };
        let stage = Stage::plan(start, max_bytes)?;
        self.world = self.world.reframed(used, stage.frame, stage.board_count)?;
        self.spare = Boards::blank(stage.frame, stage.board_count)?;
        self.scratch = stage.allocate_scratch()?;
        self.stage = stage;
        self.reach = reach;
        self.cycles_in_stage = 0;
        Ok(())
    }
}
