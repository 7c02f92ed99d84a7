//! Recording each cycle of a run.

use grid_geometry::{Bounds2, Orientation2, Point2};
use puzzle_kit::Parts;

use super::{Cycle, Explanation, History, Slice};
use crate::engines::dense::Dense;
use crate::engines::job::Job;
use crate::engines::world::World;
use crate::error::Error;
use crate::options::Solver;
use crate::parse;
use crate::parse::seed::grid_bytes;

/// When to stop keeping slices.
#[derive(Clone, Copy)]
pub(crate) struct SliceLimits {
    pub(crate) longest_side: i32,
    /// How many more cells may be kept. It is `None` from the first cycle that was too large.
    pub(crate) cells_left: Option<usize>,
}

/// The widest or tallest slice that an explanation shows, so that it fits in a terminal.
const MAX_SHOWN_SIDE: i32 = 120;

/// The most cells that an explanation shows, in all cycles of a run together.
const MAX_SHOWN_CELLS: usize = 200_000;

impl Solver<'_> {
    /// Records each cycle of the runs that [`solve`](Self::solve) makes. The records count towards
    /// the memory budget, and a run that exceeds it stops early.
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        match self.parts {
            Parts::Both => self.explain_all(input, &[3, 4]),
            Parts::One => self.explain_count(input, 3),
            Parts::Two => self.explain_count(input, 4),
        }
    }

    /// Like [`explain`](Self::explain), for the run that [`count`](Self::count) makes.
    pub fn explain_count(&self, input: &str, dims: u64) -> Result<Explanation, Error> {
        self.explain_all(input, &[dims])
    }

    fn explain_all(&self, input: &str, all_dims: &[u64]) -> Result<Explanation, Error> {
        let seed = parse(input, self)?;
        let mut runs = Vec::new();
        let mut kept_bytes = 0;
        for &dims in all_dims {
            let mut cycles = Vec::new();
            let job = Job::new(&seed, Some(dims), self)?;
            let stopped = record(job, &mut cycles, &mut kept_bytes).err();
            runs.push(History { dims, cycles, stopped });
        }
        Ok(Explanation { rule: seed.rule, runs })
    }
}

/// Adds each cycle to `cycles`, and its size to `kept_bytes`.
fn record(job: Job<'_>, cycles: &mut Vec<Cycle>, kept_bytes: &mut u64) -> Result<(), Error> {
    let shows_slices = job.extra_axes.is_some_and(|axes| axes <= 2);
    let cells_left = shows_slices.then_some(MAX_SHOWN_CELLS);
    let mut limits = SliceLimits { longest_side: MAX_SHOWN_SIDE, cells_left };
    let mut world = World::new(job);
    world.charge(*kept_bytes)?;

    for number in 0..=job.cycles {
        let cycle = Cycle::after(number, &mut world, &mut limits)?;
        // Unused capacity counts towards the budget too, so the list grows by only 25% at a time.
        let more = if number == cycles.capacity() { number / 4 + 8 } else { 0 };
        let bytes = cycle.heap_bytes() + (more * size_of::<Cycle>()) as u64;
        world.charge(bytes)?;
        *kept_bytes += bytes;
        cycles.try_reserve_exact(more).map_err(|_| world.stopped_before_this_cycle())?;
        cycles.push(cycle);
    }
    Ok(())
}

impl Cycle {
    /// Advances the world to cycle `number`, and describes it.
    pub(crate) fn after(
        number: usize,
        world: &mut World<'_>,
        limits: &mut SliceLimits,
    ) -> Result<Self, Error> {
        world.advance_to(number)?;
        let kept = world.slices().and_then(|dense| limits.take_slices(dense));
        let active = world.active()?;
        Ok(match kept {
            Some((bounds, slices)) => Self { active, bounds, slices: Some(slices) },
            None => Self { active, bounds: Bounds2::EMPTY, slices: None },
        })
    }

    /// An estimate of the memory that this cycle has allocated.
    pub(crate) fn heap_bytes(&self) -> u64 {
        const SMALLEST_ALLOCATION: u64 = 32;
        let slice_bytes = |slice: &Slice| {
            let places = slice.places.capacity() as u64 * 2 * SMALLEST_ALLOCATION;
            let cells = grid_bytes(slice.cells.width(), slice.cells.height());
            size_of::<Slice>() as u64 + places + cells + 2 * SMALLEST_ALLOCATION
        };
        let count = SMALLEST_ALLOCATION + self.active.0.bits() / 8;
        let slices: u64 = self.slices.iter().flatten().map(slice_bytes).sum();
        count + slices
    }
}

impl SliceLimits {
    /// Copies the world's slices and returns them with their bounds, unless they exceed the limits.
    fn take_slices(&mut self, world: &Dense<'_>) -> Option<(Bounds2, Vec<Slice>)> {
        // Each early return leaves `cells_left` as `None`, so no later cycle keeps its slices.
        let mut left = self.cells_left.take()?;
        let bounds = world.occupied();
        if bounds.size().0.iter().any(|&side| side > self.longest_side) {
            return None;
        }
        let mut slices = Vec::new();
        for (place, cells) in world.slices(bounds) {
            left = left.checked_sub(cells.width() * cells.height())?;
            slices.push(Slice { places: mirror_images(place.coordinates()), cells });
        }
        slices.shrink_to_fit();
        // Each cycle costs one more cell, so that a dead world also reaches the limit.
        self.cells_left = left.checked_sub(1);
        Some((bounds, slices))
    }
}

/// Returns every place that differs from `place` only in signs and order. The list is sorted.
fn mirror_images(place: &[u32]) -> Vec<Vec<i32>> {
    let mut places = match *place {
        [z] => vec![vec![-(z as i32)], vec![z as i32]],
        [z, w] => Orientation2::all()
            .map(|turn| turn.apply(Point2::new(z as i32, w as i32)).0.to_vec())
            .collect(),
        _ => vec![Vec::new()],
    };
    places.sort();
    places.dedup();
    places
}
