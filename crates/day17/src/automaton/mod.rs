//! The engine for many dimensions: the world as a deterministic automaton.
//!
//! It reads a slice's extra coordinates, without their signs, as a word. The state that it ends in
//! gives the slice's board. A cycle builds the next automaton from pairs of a state and the states
//! of its neighbours, and then merges the states that no word can tell apart.

mod boards;
mod minimize;
mod pairs;
mod total;

use crate::Count;
use crate::engine::{Engine, Estimate, Job, OverBudget};
use crate::stack::{Frame, Stack};
use pairs::Pairs;

/// The most cycles that are run in one frame, before the next is fitted to what is then alive.
const STAGE: usize = 12;

/// The state of every place that nothing has reached. Its board, number 0, is blank.
const SINK: u32 = 0;

pub(crate) struct Automaton<'a> {
    job: Job<'a>,
    cycles_left: usize,
    /// The cycles run in the current frame.
    age: usize,
    machine: Machine,
    /// The distinct boards that the states give.
    boards: Stack,
    board_count: usize,
}

/// The states and transitions.
struct Machine {
    start: u32,
    /// Any letter from this one on leads to the sink.
    letters: usize,
    /// A row of `letters` for each state.
    next: Vec<u32>,
    /// Each state's board.
    output: Vec<u32>,
}

impl Machine {
    fn states(&self) -> usize {
        self.output.len()
    }

    #[inline]
    fn row(&self, state: usize) -> &[u32] {
        &self.next[state * self.letters..][..self.letters]
    }

    #[inline]
    fn follow(&self, state: u32, letter: usize) -> u32 {
        if letter < self.letters { self.next[state as usize * self.letters + letter] } else { SINK }
    }
}

/// What is left of the memory budget.
struct Allowance(u64);

impl Allowance {
    fn take(&mut self, bytes: u64) -> Result<(), OverBudget> {
        self.0 = self.0.checked_sub(bytes).ok_or(OverBudget)?;
        Ok(())
    }
}

impl<'a> Engine<'a> for Automaton<'a> {
    fn new(job: Job<'a>) -> Result<Self, OverBudget> {
        let frame = Frame::around(job.seed.occupied_bounds(), job.cycles.min(STAGE));
        Allowance(job.room()).take(frame.bytes(3))?;
        let mut boards = Stack::empty(frame, 1);
        boards.push(Stack::from_seed(job.seed, frame, 1).board(0));
        // The seed is at the word of all zeros.
        let machine = Machine { start: 1, letters: 1, next: vec![SINK, 1], output: vec![0, 1] };
        Ok(Self { job, cycles_left: job.cycles, age: 0, machine, boards, board_count: 2 })
    }

    fn advance(&mut self) -> Result<(), OverBudget> {
        self.step().map(drop)
    }

    fn is_dead(&self) -> bool {
        self.machine.start == SINK
    }

    fn active(&self) -> Count {
        let population =
            |board| self.boards.board(board).iter().map(|word| u64::from(word.count_ones())).sum();
        let populations: Vec<u64> = (0..self.board_count).map(population).collect();
        Count(total::active(&self.machine, &populations, self.job.extra_axes, self.job.progress))
    }
}

impl Automaton<'_> {
    /// A fit to the puzzle's rule on 8 x 8 seeds. A rule with larger counts merges fewer states.
    pub(crate) fn estimate(job: Job<'_>) -> Estimate {
        let cycles = job.cycles as f64;
        let merged = (0.06 * cycles * cycles + 0.8 * cycles).exp()
            * (f64::from(job.law.cap()) / 4.0).powi(2);
        let pairs = merged.min(job.final_slices());
        let members = pairs * (1.0 + pairs.sqrt() / 2.0);
        let lines = job.final_lines();
        Estimate {
            nanos: members * (5.0 * cycles + lines * job.law.planes as f64),
            bytes: 8.0 * members + 64.0 * pairs * lines,
        }
    }

    /// Runs a cycle, and returns how many pairs it built.
    fn step(&mut self) -> Result<usize, OverBudget> {
        let mut allowance = Allowance(self.job.room());
        if self.age == self.boards.frame.margin {
            let frame =
                Frame::around(self.boards.occupied(self.board_count), self.cycles_left.min(STAGE));
            Allowance(self.job.room()).take(frame.bytes(2 * self.board_count))?;
            (self.boards, self.age) =
                (self.boards.reframed(self.board_count, frame, self.board_count), 0);
        }
        allowance
            .take(self.boards.frame.bytes(self.board_count) + 4 * self.machine.next.len() as u64)?;

        let pairs = Pairs::explore(&self.machine, self.job, &mut allowance)?;
        let drawn = boards::draw(self, &pairs, &mut allowance)?;
        let built = pairs.len();
        self.machine = minimize::minimize(&pairs.into_machine(drawn.output));
        (self.boards, self.board_count) = (drawn.boards, drawn.count);
        self.age += 1;
        self.cycles_left -= 1;
        Ok(built)
    }
}

#[cfg(test)]
mod tests {
    use grid_geometry::BitGrid;

    use super::*;
    use crate::Rule;

    /// The pairs built and the states kept in each of the first cycles, the sink included.
    fn sizes(seed: &str, cycles: usize) -> (Vec<usize>, Vec<usize>) {
        let seed: BitGrid = seed.parse().unwrap();
        let job = Job::for_test(&seed, 10_000, cycles, &Rule::LIFE);
        let mut automaton = Automaton::new(job).unwrap();
        (0..cycles).map(|_| (automaton.step().unwrap(), automaton.machine.states())).unzip()
    }

    #[test]
    fn the_glider_has_the_sizes_that_a_separate_implementation_found() {
        let (built, kept) = sizes(".#.\n..#\n###", 9);
        assert_eq!(built, [3, 11, 13, 129, 86, 522, 590, 8916, 5534]);
        assert_eq!(kept, [3, 6, 13, 23, 62, 82, 379, 454, 2729]);
    }

    #[test]
    fn justin_les_seed_has_them_too() {
        let Some(seed) = test_support::shared_text("many-dimensions/le.txt") else { return };
        let (built, kept) = sizes(&seed, 9);
        assert_eq!(built, [3, 11, 13, 129, 131, 760, 1689, 34521, 66488]);
        assert_eq!(kept, [3, 6, 13, 28, 59, 143, 1199, 1898, 15914]);
    }
}
