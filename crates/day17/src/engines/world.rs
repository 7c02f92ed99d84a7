//! Choosing an engine and running its cycles. Counts, explanations and pictures all use this.

use super::dense::Dense;
use super::diagrams::Diagrams;
use super::job::{Estimate, Job, OverBudget};
use crate::count::Count;
use crate::error::Error;
use crate::formula::Formula;
use crate::options::Options;
use crate::parse::seed::Seed;

/// The number of active cells in each slice of the wedge at the end, in up to 4 dimensions.
pub(crate) fn count_wedge(
    seed: &Seed,
    dims: u64,
    options: &Options<'_>,
) -> Result<Vec<u64>, Error> {
    let mut world = World::new(Job::new(seed, Some(dims), options)?);
    world.advance_to(world.job.cycles)?;
    let slices = world.slices().expect("up to 4 dimensions, only the dense engine runs");
    Ok(slices.active_in_each_slice())
}

/// A world after some number of cycles, in whichever engine is running it.
pub(crate) struct World<'a> {
    job: Job<'a>,
    state: EngineState<'a>,
    /// How many cycles are done.
    reached: usize,
    /// The memory that the engine may use.
    max_bytes: u64,
    /// The engine to try if the current one runs out of memory.
    fallback: Option<Engine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Dense,
    Diagrams,
}

enum EngineState<'a> {
    Dense(Dense<'a>),
    Diagrams(Diagrams<'a>),
    /// Before the first engine starts, and after one has given up.
    Unbuilt,
}

impl<'a> World<'a> {
    /// The world after the job's last cycle.
    #[inline]
    pub(crate) fn finished(job: Job<'a>) -> Result<Self, Error> {
        let mut world = Self::new(job);
        world.advance_to(job.cycles)?;
        Ok(world)
    }

    /// A world that no engine has started on. Advancing to cycle 0 lays out the seed.
    pub(crate) fn new(job: Job<'a>) -> Self {
        Self {
            job,
            state: EngineState::Unbuilt,
            reached: 0,
            max_bytes: job.max_world_bytes(),
            fallback: None,
        }
    }

    /// A world that starts with the `first` engine, even if the other should be faster.
    #[cfg(test)]
    pub(super) fn with_engines(job: Job<'a>, first: Engine, fallback: Option<Engine>) -> Self {
        let mut world = Self { fallback, ..Self::new(job) };
        world.restart(first).unwrap();
        world
    }

    /// Runs until `cycle` cycles are done.
    pub(crate) fn advance_to(&mut self, cycle: usize) -> Result<(), Error> {
        match self.try_advance_to(cycle) {
            Ok(()) => Ok(()),
            Err(OverBudget) => self.retry_with_fallback(cycle),
        }
    }

    /// Runs the current engine, or the best one if none has started yet.
    fn try_advance_to(&mut self, cycle: usize) -> Result<(), OverBudget> {
        if matches!(self.state, EngineState::Unbuilt) {
            let (first, fallback) = engines_for(&self.job);
            self.fallback = fallback;
            self.restart(first)?;
        }
        self.run_cycles(cycle)
    }

    /// Starts again from the seed with the other engine, if it is expected to get further.
    fn retry_with_fallback(&mut self, cycle: usize) -> Result<(), Error> {
        let reached_by_first = self.reached;
        let one_cycle_further = Job { cycles: reached_by_first + 1, ..self.job };
        let fallback = self.fallback.take();
        let Some(engine) = fallback.filter(|engine| engine.cost(&one_cycle_further).is_some())
        else {
            return Err(self.job.stopped_after(reached_by_first));
        };

        let outcome = self.restart(engine).and_then(|()| self.run_cycles(cycle));
        outcome.map_err(|OverBudget| self.job.stopped_after(reached_by_first.max(self.reached)))
    }

    fn restart(&mut self, engine: Engine) -> Result<(), OverBudget> {
        // Free the old world before the new one is allocated.
        self.state = EngineState::Unbuilt;
        self.reached = 0;
        self.state = match engine {
            Engine::Dense => EngineState::Dense(Dense::new(self.job, self.max_bytes)?),
            Engine::Diagrams => EngineState::Diagrams(Diagrams::new(self.job, self.max_bytes)?),
        };
        Ok(())
    }

    fn run_cycles(&mut self, last: usize) -> Result<(), OverBudget> {
        while self.reached < last {
            self.job.progress.report("running cycles", self.reached, self.job.cycles);
            match &mut self.state {
                EngineState::Dense(world) if !world.is_dead() => world.advance(self.max_bytes)?,
                EngineState::Diagrams(world) if !world.is_dead() => {
                    world.advance(self.max_bytes)?
                }
                // Nothing is born with no neighbours, so a dead world stays as it is.
                _ => break,
            }
            self.reached += 1;
        }
        self.reached = last;
        Ok(())
    }

    /// Subtracts `bytes` from the budget, for data that the caller keeps about the current cycle.
    pub(crate) fn charge(&mut self, bytes: u64) -> Result<(), Error> {
        let in_use = match &self.state {
            EngineState::Dense(world) => world.bytes(),
            EngineState::Diagrams(world) => world.bytes(),
            EngineState::Unbuilt => 0,
        };
        if in_use.saturating_add(bytes) > self.max_bytes {
            return Err(self.stopped_before_this_cycle());
        }
        self.max_bytes -= bytes;
        Ok(())
    }

    /// The number of active cells. The job must name its number of dimensions.
    pub(crate) fn active(&self) -> Result<Count, Error> {
        match self.slices() {
            Some(world) => Ok(world.active().into()),
            None => Ok(self.formula()?.with_extra_axes(self.job.extra_axes.unwrap_or(0))),
        }
    }

    /// The number of active cells as a formula. The diagram engine must be the one that ran.
    pub(crate) fn formula(&self) -> Result<Formula, Error> {
        let EngineState::Diagrams(world) = &self.state else {
            unreachable!("only diagrams have one")
        };
        world.formula(self.max_bytes).map_err(|OverBudget| self.stopped_before_this_cycle())
    }

    /// The world's slices, if the dense engine is running. Up to 4 dimensions it always is.
    pub(crate) fn slices(&self) -> Option<&Dense<'a>> {
        if let EngineState::Dense(world) = &self.state { Some(world) } else { None }
    }

    /// The error for a cycle that was computed, but whose results do not fit in the budget.
    pub(crate) fn stopped_before_this_cycle(&self) -> Error {
        self.job.stopped_after(self.reached.saturating_sub(1))
    }
}

/// The engine to start with, and the one to fall back on.
fn engines_for(job: &Job<'_>) -> (Engine, Option<Engine>) {
    if job.extra_axes.is_some_and(|axes| axes <= 2) {
        return (Engine::Dense, None);
    }
    if Dense::estimate(job).is_none() {
        return (Engine::Diagrams, None);
    }
    match (Engine::Dense.cost(job), Engine::Diagrams.cost(job)) {
        (Some(dense), Some(diagrams)) if diagrams < dense => {
            (Engine::Diagrams, Some(Engine::Dense))
        }
        (None, Some(_)) => (Engine::Diagrams, Some(Engine::Dense)),
        // Even if neither is expected to fit, the world may stay small. Then dense is faster.
        _ => (Engine::Dense, Some(Engine::Diagrams)),
    }
}

impl Engine {
    /// The expected time in nanoseconds, or `None` if the job is not expected to fit in its budget.
    fn cost(self, job: &Job<'_>) -> Option<f64> {
        let Estimate { nanos, bytes } = match self {
            Self::Dense => Dense::estimate(job)?,
            Self::Diagrams => Diagrams::estimate(job),
        };
        (bytes <= job.max_world_bytes() as f64).then_some(nanos)
    }
}
