//! The loop that runs the cycles, for a count, an explanation and a picture alike.
//!
//! It starts with the engine that should be quicker. If that one outgrows the memory budget and the
//! other might get further, the other starts again from the seed.

use super::dense::Dense;
use super::diagrams::Diagrams;
use super::job::{Estimate, Job, OverBudget};
use crate::count::Count;
use crate::error::Error;
use crate::formula::Formula;
use crate::options::Options;
use crate::parse::seed::Seed;

/// The active cells in each slice of the wedge after all cycles, for at most 4 dimensions.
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

/// A world, some cycles on from its seed.
pub(crate) struct World<'a> {
    job: Job<'a>,
    state: State<'a>,
    /// The cycles that are done.
    reached: usize,
    /// The bytes that the world may take.
    room: u64,
    /// The engine that has not been tried.
    fallback: Option<Engine>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Engine {
    Dense,
    Diagrams,
}

enum State<'a> {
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
        Self { job, state: State::Unbuilt, reached: 0, room: job.room(), fallback: None }
    }

    /// A world that starts with the `first` engine, whichever should be quicker.
    #[cfg(test)]
    pub(super) fn with_engines(job: Job<'a>, first: Engine, fallback: Option<Engine>) -> Self {
        let mut world = Self { fallback, ..Self::new(job) };
        world.restart(first).unwrap();
        world
    }

    /// Runs until `cycle` cycles are done.
    pub(crate) fn advance_to(&mut self, cycle: usize) -> Result<(), Error> {
        let (mut outcome, mut furthest) = (Ok(()), 0);
        if matches!(self.state, State::Unbuilt) {
            let first;
            (first, self.fallback) = engines_for(&self.job);
            outcome = self.restart(first);
        }
        while outcome.and_then(|()| self.run_cycles(cycle)).is_err() {
            furthest = furthest.max(self.reached);
            // The other engine is worth a try only if it should get at least one cycle further.
            let next = Job { cycles: furthest + 1, ..self.job };
            let fallback = self.fallback.take().filter(|engine| engine.cost(&next).is_some());
            outcome = self.restart(fallback.ok_or_else(|| self.job.stopped_after(furthest))?);
        }
        Ok(())
    }

    fn restart(&mut self, engine: Engine) -> Result<(), OverBudget> {
        // The old world is freed before the new one is made.
        (self.state, self.reached) = (State::Unbuilt, 0);
        self.state = match engine {
            Engine::Dense => State::Dense(Dense::new(self.job, self.room)?),
            Engine::Diagrams => State::Diagrams(Diagrams::new(self.job, self.room)?),
        };
        Ok(())
    }

    fn run_cycles(&mut self, last: usize) -> Result<(), OverBudget> {
        while self.reached < last {
            self.job.progress.report("running cycles", self.reached, self.job.cycles);
            match &mut self.state {
                State::Dense(world) if !world.is_dead() => world.advance(self.room)?,
                State::Diagrams(world) if !world.is_dead() => world.advance(self.room)?,
                // Nothing is born with no neighbours, so a dead world stays as it is.
                _ => break,
            }
            self.reached += 1;
        }
        self.reached = last;
        Ok(())
    }

    /// Takes from the budget what the caller keeps of the current cycle.
    pub(crate) fn keep(&mut self, bytes: u64) -> Result<(), Error> {
        let world = match &self.state {
            State::Dense(world) => world.bytes(),
            State::Diagrams(world) => world.bytes(),
            State::Unbuilt => 0,
        };
        let left = self.room.checked_sub(bytes).filter(|&left| left >= world);
        self.room = left.ok_or_else(|| self.stopped_before_this_cycle())?;
        Ok(())
    }

    /// The active cells, for a job with a number of dimensions.
    pub(crate) fn active(&self) -> Result<Count, Error> {
        match self.slices() {
            Some(world) => Ok(world.active().into()),
            None => Ok(self.formula()?.with_extra_axes(self.job.extra_axes.unwrap_or(0))),
        }
    }

    /// The active cells, for a job with every number of dimensions.
    pub(crate) fn formula(&self) -> Result<Formula, Error> {
        let State::Diagrams(world) = &self.state else { unreachable!("only diagrams have one") };
        world.formula(self.room).map_err(|OverBudget| self.stopped_before_this_cycle())
    }

    /// The world's slices, if they are kept one by one, as they always are up to 4 dimensions.
    pub(crate) fn slices(&self) -> Option<&Dense<'a>> {
        if let State::Dense(world) = &self.state { Some(world) } else { None }
    }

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
        // If neither should fit, the world may still stay small. Slices are then the quicker.
        _ => (Engine::Dense, Some(Engine::Diagrams)),
    }
}

impl Engine {
    /// The nanoseconds that the job should take, or `None` if it should not fit in its budget.
    fn cost(self, job: &Job<'_>) -> Option<f64> {
        let Estimate { nanos, bytes } = match self {
            Self::Dense => Dense::estimate(job)?,
            Self::Diagrams => Diagrams::estimate(job),
        };
        (bytes <= job.room() as f64).then_some(nanos)
    }
}
