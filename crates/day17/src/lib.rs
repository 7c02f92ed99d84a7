//! # Conway Cubes
//!
//! The Game of Life in 3 and 4 dimensions, grown from one flat slice, the [`Seed`]. A cell's
//! neighbours are all cells within 1 on every axis. In a cycle, an active cell stays active with 2
//! or 3 active neighbours, and an inactive one becomes active with 3. How many are active after 6?
//!
//! **The plain way** keeps the active cells in a set. [`count_plainly`], at the end of this file,
//! is a complete solution, and the fast code is tested against it.
//!
//! **The insight.** The seed lies at z = 0, and the rule treats up and down the same. So the slice
//! at −z is always the same as the one at z. Here are three cells in a row, after one cycle:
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
//! cells, which is a whole slice of a real input. Also, the 3 × 3 × 3 × 3 box around a cell is
//! summed one axis at a time, which takes 8 additions instead of 80. This is the *dense* engine, in
//! `engines/dense/`.
//!
//! **Beyond the puzzle,** a [`Solver`] runs any [`Rule`] for any number of cycles in any dimension.
//! Slices grow with the active cells, so nothing falls off an edge, and counts are exact. In many
//! dimensions even the wedge is too large. A second engine, in `engines/diagrams/`, then counts for
//! all dimensions at once, as a [`Formula`].
//!
//! Up to 4 dimensions the dense engine always runs. Beyond that, the engine with the lower
//! estimated cost runs. If it exceeds the memory budget and the other might get further, the other
//! starts again from the seed.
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
    let Solution { part1, part2, notes } = Solver::new().solve(input)?;
    let (Some(part1), Some(part2)) = (part1, part2) else {
        unreachable!("a new solver computes both parts")
    };
    Ok(Answers { part1, part2, notes })
}

impl Solver<'_> {
    /// The counts in 3 and 4 dimensions. This is what the binary runs.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let seed = parse(input, self)?;
        let part1 = if self.parts.first() { Some(part1(&seed, self)?) } else { None };
        let part2 = if self.parts.second() { Some(part2(&seed, self)?) } else { None };
        Ok(Solution { part1, part2, notes: seed.notes })
    }

    /// The count in `dims` dimensions, which must be at least 2.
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

/// The number of active cells in 3 dimensions.
pub fn part1(seed: &Seed, options: &Options<'_>) -> Result<u64, Error> {
    // The engine runs all cycles, and counts the slices at z = 0, 1, 2, …
    let counts = engines::world::count_wedge(seed, 3, options)?;
    Ok((0..).zip(counts).map(|(z, active)| signs(z) * active).sum())
}

/// The number of active cells in 4 dimensions.
pub fn part2(seed: &Seed, options: &Options<'_>) -> Result<u64, Error> {
    // The slices come in the order (0, 0), (1, 0), (1, 1), (2, 0), …
    let counts = engines::world::count_wedge(seed, 4, options)?;
    let wedge = (0..).flat_map(|z| (0..=z).map(move |w| (z, w)));

    let mut total = 0;
    for (active, (z, w)) in counts.into_iter().zip(wedge) {
        let orders = if z == w { 1 } else { 2 };
        total += signs(z) * signs(w) * orders * active;
    }
    Ok(total)
}

/// How many coordinates are this far from the seed: only 0, or both `distance` and `-distance`.
fn signs(distance: usize) -> u64 {
    if distance == 0 { 1 } else { 2 }
}

/// Counts the active cells after `cycles` in `N` dimensions, with a plain set of points.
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
