//! The steps of the solution in their order, with the options and the checks.

use grid_geometry::PlacedTile;
use puzzle_kit::{Note, Parts, Progress};

use crate::diagnose::{self, Budget, Error, Failure, Question};
use crate::{Fit, Monster, Tiles, parse};

/// The answers to both parts.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Answers {
    /// The product of the corner tiles' IDs.
    pub part1: u128,
    /// The `#` cells that no monster covers.
    pub part2: u64,
    /// Remarks, such as that no monster was found.
    pub notes: Vec<Note>,
}

/// Solves the puzzle as it is stated. [`Solver`] has the options.
///
/// ```
/// let made = day20::generate(4, 3, None, 1)?;
/// let answers = day20::solve(&made.text)?;
/// assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn solve(input: &str) -> Result<Answers, Error> {
    let Solution { part1, part2, notes } = Solver::new().solve(input)?;
    let (part1, part2) = part1.zip(part2).expect("both parts were asked for");
    Ok(Answers { part1, part2, notes })
}

/// Solves a puzzle with other settings than the stated ones.
///
/// ```
/// use day20::{Parts, Solver};
///
/// let tile = "Tile 7:\n.....\n.##..\n.#.#.\n.....\n.....";
/// let solution = Solver::new().monster("##".parse()?).parts(Parts::Two).solve(tile)?;
/// assert_eq!((solution.part1, solution.part2), (None, Some(2)));
/// # Ok::<(), day20::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Solver<'a> {
    pub(crate) monster: Monster,
    parts: Parts,
    search_limit: Option<u64>,
    progress: Progress<'a>,
}

/// The parts that were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The product of the corner tiles' IDs.
    pub part1: Option<u128>,
    /// The `#` cells that no monster covers.
    pub part2: Option<u64>,
    /// Remarks, such as that no monster was found.
    pub notes: Vec<Note>,
}

impl<'a> Solver<'a> {
    /// The puzzle's settings: both parts, and the sea monster.
    pub fn new() -> Self {
        Self::default()
    }

    /// Looks for this instead of the sea monster.
    #[must_use]
    pub fn monster(self, monster: Monster) -> Self {
        Self { monster, ..self }
    }

    /// Computes only these parts. Fits may then differ on the other.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Gives up after this many [steps](grid_geometry::Fits::work_limit), and no sooner.
    #[must_use]
    pub fn search_limit(self, steps: u64) -> Self {
        Self { search_limit: Some(steps), ..self }
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Fits the tiles together and measures the picture.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let parsed = parse(input)?;
        let (tiles, mut notes) = (parsed.value, parsed.notes);
        let (_, (part1, part2)) = self.fit(&tiles).map_err(|failure| failure.error)?;
        if part2 == Some(tiles.insides.count_ones() as u64) {
            let text = "no monster was found, so part 2 counts every `#` of the picture";
            notes.push(Note::new(text));
        }
        Ok(Solution { part1, part2, notes })
    }

    /// The first fit, and the answers that all fits agree on.
    pub(crate) fn fit(&self, tiles: &Tiles) -> Result<(Fit, diagnose::Pair), Box<Failure>> {
        let question = Question { tiles, monster: &self.monster, parts: self.parts };
        let budget = Budget::new(tiles, self.search_limit);
        let report = |steps, _| budget.report(steps, self.progress);

        // Tiles with the same edges can change places, which part 2 sees only if their insides differ.
        let insides_matter = self.parts.second() && self.monster.could_fit(tiles);
        let inside = |placed: PlacedTile| {
            let inside = insides_matter.then(|| tiles.insides.get(placed.tile))??;
            Some(inside.oriented(placed.orientation))
        };
        let jigsaw = tiles.jigsaw();
        let fits = jigsaw.fits_that_differ(inside).on_progress(&report);

        let (fit, others) = budget.first_fit(tiles, fits)?;
        let answers = question.answers(&fit);
        match question.check_agreement(&fit, answers, others, budget) {
            Ok(()) => Ok((fit, answers)),
            Err(error) => Err(Failure::with_fit(error, fit)),
        }
    }
}
