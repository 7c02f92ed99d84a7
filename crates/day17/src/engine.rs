//! One interface to both engines, and the choice between them.

use grid_geometry::BitGrid;
use puzzle_kit::Progress;

use crate::automaton::Automaton;
use crate::counter::Law;
use crate::dense::Dense;
use crate::{Count, Error};

/// What is to be run.
#[derive(Clone, Copy)]
pub(crate) struct Job<'a> {
    pub(crate) seed: &'a BitGrid,
    /// The dimensions beyond the seed's two.
    pub(crate) extra_axes: usize,
    pub(crate) cycles: usize,
    pub(crate) law: Law<'a>,
    /// In bytes.
    pub(crate) budget: u64,
    pub(crate) progress: Progress<'a>,
}

/// The next cycle does not fit in the budget.
#[derive(Debug)]
pub(crate) struct OverBudget;

/// A world that can be run a cycle at a time.
pub(crate) trait Engine<'a>: Sized {
    fn new(job: Job<'a>) -> Result<Self, OverBudget>;

    fn advance(&mut self) -> Result<(), OverBudget>;

    /// Whether it is known that nothing is active, or ever will be.
    fn is_dead(&self) -> bool;

    fn active(&self) -> Count;
}

/// What an engine is expected to take, if the world keeps growing.
pub(crate) struct Estimate {
    pub(crate) nanos: f64,
    pub(crate) bytes: f64,
}

impl<'a> Job<'a> {
    #[cfg(test)]
    pub(crate) fn for_test(
        seed: &'a BitGrid,
        extra_axes: usize,
        cycles: usize,
        rule: &'a crate::Rule,
    ) -> Self {
        let (law, progress) = (Law::new(rule), Progress::default());
        Self { seed, extra_axes, cycles, law, budget: 1 << 30, progress }
    }

    /// The number of active cells after the last cycle, from the engine that should be quicker.
    pub(crate) fn count(self) -> Result<Count, Error> {
        if self.prefers_dense() {
            return self.count_with::<Dense<'_>>();
        }
        // The automaton's size can only be guessed, so the other engine may yet succeed.
        match self.count_with::<Automaton<'_>>() {
            Err(_) if Dense::estimate(self).is_some_and(|dense| self.affords(&dense)) => {
                self.count_with::<Dense<'_>>()
            }
            outcome => outcome,
        }
    }

    pub(crate) fn count_with<E: Engine<'a>>(self) -> Result<Count, Error> {
        let mut engine = self.start::<E>()?;
        for cycle in 0..self.cycles {
            if engine.is_dead() {
                break;
            }
            self.advance(&mut engine, cycle)?;
        }
        Ok(engine.active())
    }

    pub(crate) fn start<E: Engine<'a>>(self) -> Result<E, Error> {
        E::new(self).map_err(|OverBudget| self.stopped_after(0))
    }

    /// Runs the cycle that follows `reached`.
    pub(crate) fn advance(self, engine: &mut impl Engine<'a>, reached: usize) -> Result<(), Error> {
        self.progress.report("running cycles", reached, self.cycles);
        engine.advance().map_err(|OverBudget| self.stopped_after(reached))
    }

    pub(crate) fn prefers_dense(self) -> bool {
        // Up to 4 dimensions the wedge has so few slices that an automaton could share nothing.
        if self.extra_axes <= 2 {
            return true;
        }
        let automaton = Automaton::estimate(self);
        Dense::estimate(self).is_some_and(|dense| {
            match (self.affords(&dense), self.affords(&automaton)) {
                (false, true) => false,
                (true, true) => dense.nanos <= automaton.nanos,
                // If neither fits, the dense engine is the quicker to get as far as it can.
                (_, false) => true,
            }
        })
    }

    fn affords(self, estimate: &Estimate) -> bool {
        estimate.bytes <= self.room() as f64
    }

    /// The budget, less what the allocator and the rest of the process may keep.
    pub(crate) fn room(self) -> u64 {
        self.budget - self.budget / 8
    }

    /// About how many lines a board has at the end.
    pub(crate) fn final_lines(self) -> f64 {
        let side = |length: usize| (length + 2 * self.cycles) as f64;
        (side(self.seed.width()) * side(self.seed.height()) / 512.0).ceil()
    }

    /// How many slices the wedge has at the end: C(cycles + axes, axes).
    pub(crate) fn final_slices(self) -> f64 {
        let (few, many) = (self.cycles.min(self.extra_axes), self.cycles.max(self.extra_axes));
        (1..=few).map(|step| (many + step) as f64 / step as f64).product()
    }

    fn stopped_after(self, reached: usize) -> Error {
        Error::OutOfMemory {
            dims: self.extra_axes as u64 + 2,
            reached: reached as u64,
            budget: self.budget,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Rule, oracle};

    #[test]
    fn both_engines_agree_with_the_set_based_simulation() {
        let rules = [
            "B3/S23",
            "B36/S23",
            "B2/S",
            "B1/S0",
            "B/S012",
            "B4/S3-5",
            "B5,13-15/S4-7",
            "B2,9/S0-40",
            "B3,290/S2-300",
        ];
        let mut rng = fastrand::Rng::with_seed(17);
        for case in 0..400 {
            let rule: Rule = match case % 3 {
                0 => format!(
                    "B{},{}/S{}-{}",
                    rng.u8(1..5),
                    rng.u8(1..30),
                    rng.u8(0..4),
                    rng.u8(4..16)
                )
                .parse(),
                _ => rules[rng.usize(..rules.len())].parse(),
            }
            .unwrap();
            let extra_axes = rng.usize(0..=4);
            let cycles = rng.usize(..=[40, 7, 4, 2, 2][extra_axes]);
            let longest = [140, 70, 8, 5, 3][extra_axes];
            let (long, short, density) = (rng.usize(1..=longest), rng.usize(1..=4), rng.u8(..));
            let (width, height) = if rng.bool() { (long, short) } else { (short, long) };
            let seed = BitGrid::from_fn(width, height, |_| rng.u8(..) < density);

            let expected = oracle::active(&seed, extra_axes + 2, cycles, |alive, n| {
                if alive { rule.survives(n) } else { rule.is_born(n) }
            });
            let job = Job::for_test(&seed, extra_axes, cycles, &rule);
            let context = format!("{rule} with {extra_axes} extra axes, {cycles} cycles, {seed:?}");
            let expected = Ok(Count::from(expected as u128));
            assert_eq!(job.count_with::<Dense<'_>>(), expected, "dense: {context}");
            assert_eq!(job.count_with::<Automaton<'_>>(), expected, "automaton: {context}");
        }
    }

    #[test]
    fn the_engines_agree_where_the_plain_simulation_cannot_follow() {
        let mut rng = fastrand::Rng::with_seed(5);
        for (extra_axes, cycles) in [(1, 40), (2, 18), (3, 9), (5, 7), (8, 6), (13, 4), (20, 3)] {
            for rule in ["B3/S23", "B4,7/S3-5", "B2,9/S0-40"] {
                let (rule, seed): (Rule, _) =
                    (rule.parse().unwrap(), BitGrid::from_fn(5, 4, |_| rng.bool()));
                let job = Job::for_test(&seed, extra_axes, cycles, &rule);
                assert_eq!(
                    job.count_with::<Dense<'_>>().unwrap(),
                    job.count_with::<Automaton<'_>>().unwrap(),
                    "{rule}, {extra_axes}"
                );
            }
        }
    }
}
