//! Taking down each cycle of a run.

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
    /// It becomes `None` at the first cycle that is too large, and stays so.
    pub(crate) cells_left: Option<usize>,
}

impl Solver<'_> {
    /// The runs behind [`solve`](Self::solve), as far as the memory budget lets them go. What is
    /// kept of each cycle counts towards it.
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        match self.parts {
            Parts::Both => self.explain_all(input, &[3, 4]),
            Parts::One => self.explain_count(input, 3),
            Parts::Two => self.explain_count(input, 4),
        }
    }

    /// The run behind [`count`](Self::count), as far as the memory budget lets it go.
    pub fn explain_count(&self, input: &str, dims: u64) -> Result<Explanation, Error> {
        self.explain_all(input, &[dims])
    }

    fn explain_all(&self, input: &str, all_dims: &[u64]) -> Result<Explanation, Error> {
        let seed = parse(input, self)?;
        let (mut runs, mut kept) = (Vec::new(), 0);
        for &dims in all_dims {
            let mut cycles = Vec::new();
            let stopped = record(Job::new(&seed, Some(dims), self)?, &mut cycles, &mut kept).err();
            runs.push(History { dims, cycles, stopped });
        }
        Ok(Explanation { rule: seed.rule, runs })
    }
}

/// Adds each cycle to `cycles`, and its bytes to `kept`.
fn record(job: Job<'_>, cycles: &mut Vec<Cycle>, kept: &mut u64) -> Result<(), Error> {
    // What fits a terminal, and a reader's patience.
    let cells_left = job.extra_axes.is_some_and(|axes| axes <= 2).then_some(200_000);
    let mut limits = SliceLimits { longest_side: 120, cells_left };
    let mut world = World::new(job);
    world.keep(*kept)?;
    for number in 0..=job.cycles {
        let cycle = Cycle::after(number, &mut world, &mut limits)?;
        // The list grows a quarter at a time, since all that it reserves counts.
        let more = if number == cycles.capacity() { number / 4 + 8 } else { 0 };
        let bytes = cycle.heap_bytes() + (more * size_of::<Cycle>()) as u64;
        world.keep(bytes)?;
        *kept += bytes;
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
        let (bounds, slices) = world.slices().and_then(|wedge| limits.slices_of(wedge)).unzip();
        Ok(Self { active: world.active()?, bounds: bounds.unwrap_or(Bounds2::EMPTY), slices })
    }

    /// About what it has allocated.
    pub(crate) fn heap_bytes(&self) -> u64 {
        const SMALLEST_ALLOCATION: u64 = 32;
        let bytes = |slice: &Slice| {
            let places = slice.places.capacity() as u64 * 2 * SMALLEST_ALLOCATION;
            let cells = grid_bytes(slice.cells.width(), slice.cells.height());
            size_of::<Slice>() as u64 + places + cells + 2 * SMALLEST_ALLOCATION
        };
        SMALLEST_ALLOCATION
            + self.active.0.bits() / 8
            + self.slices.iter().flatten().map(bytes).sum::<u64>()
    }
}

impl SliceLimits {
    fn slices_of(&mut self, world: &Dense<'_>) -> Option<(Bounds2, Vec<Slice>)> {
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
        self.cells_left = left.checked_sub(1);
        Some((bounds, slices))
    }
}

/// Every place with these coordinates but for their signs and order, sorted.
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
