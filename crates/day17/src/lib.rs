//! # Conway Cubes
//!
//! The Game of Life in 3 and 4 dimensions, grown from one flat slice, the [`Seed`]. A cell's
//! neighbours are all cells within 1 on every axis. In a cycle, an active cell stays active with 2
//! or 3 active neighbours, and an inactive one becomes active with 3. How many are active after 6?
//!
//! **The plain way** keeps the active cells in a set. [`count_plainly`], at the end of this file,
//! is all that it takes. It is what the fast code is tested against.
//!
//! **The insight.** The seed lies at z = 0, and the rule cannot tell up from down. So the slice at
//! −z is always the same as the one at z. Here are three cells in a row, one cycle on:
//!
//! ```text
//!   seed        z = −1    z = 0    z = 1
//!   ...          .#.       .#.      .#.
//!   ###    →     .#.       .#.      .#.        3 + 2 × 3 = 9 active
//!   ...          .#.       .#.      .#.
//! ```
//!
//! It is enough to keep the slices with z ≥ 0, and to count each but the first twice. The slice at
//! 0 still has two neighbouring slices, so it reads the one at 1 twice.
//!
//! In 4 dimensions the same holds for w, and swapping z with w changes nothing either. That leaves
//! the *wedge* z ≥ w ≥ 0. After 6 cycles it has 28 slices, which stand for all 169:
//!
//! ```text
//!   w = 2            4 …
//!   w = 1        4   8 …        how many slices each one stands for
//!   w = 0    1   4   4 …
//!        z = 0   1   2
//! ```
//!
//! **The speed** comes from keeping a slice as bits, so that one logical operation works on 512
//! cells: the whole of a real input's slice. And the 3 × 3 × 3 × 3 box round a cell is summed one
//! axis at a time, which takes 8 additions and not 80. That is the *dense* engine, in `engines/`.
//!
//! **Beyond the puzzle,** a [`Solver`] runs any [`Rule`] for any number of cycles in any dimension.
//! Where even the wedge is too large, a second engine counts for all dimensions at once, as a
//! [`Formula`]. Slices grow with what is alive, so nothing falls off an edge, and counts are exact.
//!
//! ```
//! let answers = day17::solve(".#.\n..#\n###\n")?;
//! assert_eq!((answers.part1, answers.part2), (112, 848));
//!
//! let ten = day17::Solver::new().count(".#.\n..#\n###\n", 10)?;
//! assert_eq!(ten.active.to_string(), "20251648");
//! # Ok::<(), day17::Error>(())
//! ```

mod answers;
mod count;
mod engines;
mod error;
mod formula;
mod generate;
mod options;
mod parse;
mod rule;
mod show;

use engines::job::Job;
use engines::world::World;
use grid_geometry::{Point, Point2};
use rustc_hash::{FxHashMap, FxHashSet};

pub use answers::{Answers, Population, Solution};
pub use count::Count;
pub use error::Error;
pub use formula::{Formula, Term};
pub use generate::{GenerateError, Generated, generate};
pub use options::{Options, Solver};
pub use parse::seed::Seed;
pub use puzzle_kit::{Note, Parts, Progress};
pub use rule::{Rule, text::RuleError};
pub use show::explain::{Cycle, Explanation, History, Slice};
#[cfg(feature = "render")]
pub use show::render;

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    Solver::new().solve(input).map(Answers::of)
}

impl Solver<'_> {
    /// The counts in 3 and 4 dimensions. This is what the binary runs.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let seed = parse(input, self)?;
        let part1 = if self.parts.first() { Some(part1(&seed, self)?) } else { None };
        let part2 = if self.parts.second() { Some(part2(&seed, self)?) } else { None };
        Ok(Solution { part1, part2, notes: seed.notes })
    }

    /// The count in `dims` dimensions, from 2.
    pub fn count(&self, input: &str, dims: u64) -> Result<Population, Error> {
        let seed = parse(input, self)?;
        let job = Job::new(&seed, Some(dims), self)?;
        let active = World::finished(job)?.active()?;
        Ok(Population { active, notes: seed.notes })
    }

    /// The count in every number of dimensions, as one formula.
    pub fn formula(&self, input: &str) -> Result<Population<Formula>, Error> {
        let seed = parse(input, self)?;
        let job = Job::new(&seed, None, self)?;
        let active = World::finished(job)?.formula()?;
        Ok(Population { active, notes: seed.notes })
    }
}

/// Reads a rectangle of `#` and `.`, where `#` is active. It may also be a pattern in one of the
/// Game of Life's own file formats: RLE, plaintext, Life 1.05 or Life 1.06.
pub fn parse(input: &str, options: &Options<'_>) -> Result<Seed, Error> {
    match parse::life::LifeFile::recognize(input) {
        Some(file) => file.read(options),
        None => parse::rectangle::read(input, options),
    }
}

/// The active cells in 3 dimensions.
pub fn part1(seed: &Seed, options: &Options<'_>) -> Result<u64, Error> {
    // The engine runs all cycles, and counts the slices at z = 0, 1, 2, …
    let counts = engines::world::count_wedge(seed, 3, options)?;
    Ok((0..).zip(counts).map(|(z, active)| signs(z) * active).sum())
}

/// The active cells in 4 dimensions.
pub fn part2(seed: &Seed, options: &Options<'_>) -> Result<u64, Error> {
    let wedge = (0..).flat_map(|z| (0..=z).map(move |w| (z, w)));
    let mut total = 0;
    for (active, (z, w)) in engines::world::count_wedge(seed, 4, options)?.into_iter().zip(wedge) {
        let orders = if z == w { 1 } else { 2 };
        total += signs(z) * signs(w) * orders * active;
    }
    Ok(total)
}

/// How many places on an axis are this far from the seed.
fn signs(distance: usize) -> u64 {
    if distance == 0 { 1 } else { 2 }
}

/// The active cells after `cycles` in `N` dimensions, from the rule itself on a set of points.
/// For the puzzle, [`Rule::is_active_next`] is `count == 3 || is_active && count == 2`.
///
/// ```
/// let seed = day17::parse("###", &Default::default())?;
/// assert_eq!(seed.rule, day17::Rule::LIFE);
/// assert_eq!(day17::count_plainly::<3>(&seed, 1), 9);
/// # Ok::<(), day17::Error>(())
/// ```
pub fn count_plainly<const N: usize>(seed: &Seed, cycles: u64) -> usize {
    const { assert!(N >= 2, "the seed takes two dimensions") };
    let lift = |cell: Point2| Point::from_fn(|axis| if axis < 2 { cell[axis] } else { 0 });
    let mut active: FxHashSet<Point<i32, N>> = seed.cells().ones().map(lift).collect();
    let steps: Vec<_> = Point::<i32, N>::ZERO.neighbors().collect();

    for _ in 0..cycles {
        // Only an active cell, or a neighbour of one, can be active next.
        let mut counts: FxHashMap<_, u32> = active.iter().map(|&cell| (cell, 0)).collect();
        for &cell in &active {
            for &step in &steps {
                *counts.entry(cell + step).or_default() += 1;
            }
        }
        counts.retain(|cell, count| seed.rule.is_active_next(active.contains(cell), *count));
        active = counts.into_keys().collect();
    }
    active.len()
}
