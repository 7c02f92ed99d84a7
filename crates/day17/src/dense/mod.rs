//! The engine for few dimensions: every slice of the wedge, as a bit board.

mod step;
mod wedge;

use std::mem;
use std::ops::Range;

use fearless_simd::dispatch;
use grid_geometry::{BitGrid, Bounds2, VectorPath};
use rayon::prelude::*;

use crate::Count;
use crate::counter::{Line, Lines, with_planes};
use crate::engine::{Engine, Estimate, Job, OverBudget};
use crate::stack::{Frame, LINE_WORDS, Stack};
use step::{Step, Target, step_lines};
use wedge::{MOST_AXES, Name, Wedge};

/// The most cycles that are run in one frame, before the next is fitted to what is then alive.
const STAGE: usize = 16;

/// A cycle that writes fewer lines than this is not worth sharing between threads.
const LINES_FOR_THREADS: usize = 1 << 13;

/// Partial sums up to this size stay in the second-level cache.
const SCRATCH_BYTES: usize = 256 << 10;

pub(crate) struct Dense<'a> {
    job: Job<'a>,
    cycles_left: usize,
    /// The cycles run in the current frame.
    age: usize,
    /// The largest coordinate of a slice that is kept.
    reach: usize,
    stage: Stage,
    world: Stack,
    spare: Stack,
    scratch: Lines,
}

/// The sizes of everything that one frame's cycles need.
struct Stage {
    frame: Frame,
    wedge: Wedge,
    boards: usize,
    batch: usize,
    threads: usize,
    scratch_per_thread: usize,
}

impl Stage {
    /// The longest stage that fits in the budget.
    fn plan(
        job: Job<'_>,
        occupied: Bounds2,
        reach: usize,
        cycles_left: usize,
    ) -> Result<Self, OverBudget> {
        for cycles in (cycles_left.min(1)..=cycles_left.min(STAGE)).rev() {
            let (frame, wedge) =
                (Frame::around(occupied, cycles), Wedge::new(job.extra_axes, reach + cycles));
            let boards = wedge.slices(reach + cycles);
            let counters =
                Step::counters_per_line(&wedge, job.extra_axes, (reach + cycles).saturating_sub(1));
            let per_line = counters.saturating_mul(job.law.planes);
            let is_large = boards.saturating_mul(frame.lines) >= LINES_FOR_THREADS;
            let threads = if is_large { rayon::current_num_threads().min(frame.lines) } else { 1 };
            // Shorter runs than 8 lines would leave the prefetcher nothing to follow.
            let batch = (SCRATCH_BYTES / size_of::<Line>() / per_line)
                .clamp(8, 64)
                .min(frame.lines.div_ceil(threads))
                .max(1);

            for (batch, threads) in [(batch, threads), (1, 1)] {
                let scratch_per_thread = per_line.saturating_mul(batch);
                let per_thread =
                    scratch_per_thread as f64 * 64.0 + boards as f64 * size_of::<&[u64]>() as f64;
                if 2.0 * frame.bytes(boards) as f64 + threads as f64 * per_thread
                    <= job.room() as f64
                {
                    return Ok(Self { frame, wedge, boards, batch, threads, scratch_per_thread });
                }
            }
        }
        Err(OverBudget)
    }

    fn scratch(&self) -> Lines {
        Lines::new(self.threads * self.scratch_per_thread)
    }
}

impl<'a> Engine<'a> for Dense<'a> {
    fn new(job: Job<'a>) -> Result<Self, OverBudget> {
        let stage = Stage::plan(job, job.seed.occupied_bounds(), 0, job.cycles)?;
        let (world, spare) = (
            Stack::from_seed(job.seed, stage.frame, stage.boards),
            Stack::empty(stage.frame, stage.boards),
        );
        Ok(Self {
            job,
            cycles_left: job.cycles,
            age: 0,
            reach: 0,
            scratch: stage.scratch(),
            stage,
            world,
            spare,
        })
    }

    fn advance(&mut self) -> Result<(), OverBudget> {
        if self.age == self.stage.frame.margin {
            self.start_stage()?;
        }
        let Stage { frame, ref wedge, batch, threads, scratch_per_thread, .. } = self.stage;
        let step = Step {
            old: &self.world,
            wedge,
            axes: self.job.extra_axes,
            reach: self.reach,
            law: self.job.law,
            batch,
        };
        let lines = frame.lines_in_reach(self.age + 1);
        let boards = wedge.slices(self.reach + 1);
        let new = self.spare.boards_mut(boards);

        if threads == 1 || boards * lines.len() < LINES_FOR_THREADS {
            run(step, lines, self.scratch.as_mut_slice(), Target::Whole(new));
        } else {
            let bands = split_into_bands(new, frame, lines, threads);
            let shares = bands
                .into_par_iter()
                .zip(self.scratch.as_mut_slice().par_chunks_mut(scratch_per_thread));
            shares.for_each(|((lines, target), scratch)| run(step, lines, scratch, target));
        }
        mem::swap(&mut self.world, &mut self.spare);
        self.age += 1;
        self.reach += self.job.extra_axes.min(1);
        self.cycles_left -= 1;
        Ok(())
    }

    fn is_dead(&self) -> bool {
        self.stage.frame.is_empty()
    }

    fn active(&self) -> Count {
        dispatch!(VectorPath::current_level(), _ => self.weighted_count()).into()
    }
}

impl Dense<'_> {
    /// `None` if there are too many axes for this engine.
    pub(crate) fn estimate(job: Job<'_>) -> Option<Estimate> {
        let (axes, slices, lines) = (job.extra_axes as f64, job.final_slices(), job.final_lines());
        let all_cycles = slices * (1.0 + job.cycles as f64 / (axes + 1.0));
        let planes = job.law.planes as f64;
        (job.extra_axes <= MOST_AXES).then_some(Estimate {
            nanos: all_cycles * axes * (3.0 * axes + lines * planes),
            bytes: slices * 64.0 * (2.0 * lines + planes),
        })
    }

    /// The smallest rectangle round the active cells of all slices.
    pub(crate) fn occupied(&self) -> Bounds2 {
        self.world.occupied(self.boards())
    }

    /// The name and the cells within `bounds` of each slice that is not blank.
    pub(crate) fn slices(&self, bounds: Bounds2) -> impl Iterator<Item = (Name, BitGrid)> {
        let mut name = Name::first(self.job.extra_axes);
        (0..self.boards()).filter_map(move |board| {
            let own = name;
            name.advance();
            (!self.world.is_blank(board)).then(|| (own, self.world.cells(board, bounds)))
        })
    }

    fn boards(&self) -> usize {
        self.stage.wedge.slices(self.reach)
    }

    #[inline(always)]
    fn weighted_count(&self) -> u128 {
        let (mut name, mut total) = (Name::first(self.job.extra_axes), 0);
        for board in 0..self.boards() {
            let mut active = 0;
            for line in self.world.board(board).as_chunks::<LINE_WORDS>().0 {
                for word in line {
                    active += u64::from(word.count_ones());
                }
            }
            total += name.copies() * u128::from(active);
            name.advance();
        }
        total
    }

    /// Fits a new frame to what is alive, and drops the outermost slices if they are blank.
    fn start_stage(&mut self) -> Result<(), OverBudget> {
        let used = (0..self.boards())
            .rfind(|&board| !self.world.is_blank(board))
            .map_or(0, |last| last + 1);
        let reach = (0..self.reach)
            .find(|&reach| self.stage.wedge.slices(reach) >= used)
            .unwrap_or(self.reach);
        // Freed first, so that no more than two stacks exist at a time.
        (self.spare, self.scratch) = (Stack::empty(self.stage.frame, 0), Lines::default());

        let stage = Stage::plan(self.job, self.world.occupied(used), reach, self.cycles_left)?;
        self.world = self.world.reframed(used, stage.frame, stage.boards);
        (self.spare, self.scratch) = (Stack::empty(stage.frame, stage.boards), stage.scratch());
        (self.stage, self.reach, self.age) = (stage, reach, 0);
        Ok(())
    }
}

fn run(step: Step<'_>, lines: Range<usize>, scratch: &mut [Line], mut target: Target<'_>) {
    with_planes!(step.law, step_lines(step, lines, scratch, &mut target));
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
