//! The steps of the solution in their order, with the options and the checks.

use grid_geometry::PlacedTile;
use puzzle_kit::{Note, Parts, Progress};

use crate::diagnose::{Budget, Error, Failure, Question};
use crate::{Fit, Monster, Tiles, parse, part1, part2};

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
        let fit = self.fit(&tiles).map_err(|failure| failure.error)?;
        let part1 = self.parts.first().then(|| part1(&tiles, &fit));
        let part2 = self.parts.second().then(|| part2(&tiles, &fit, &self.monster));
        notes.extend(part2.and_then(|roughness| note_if_no_monster(&tiles, roughness)));
        Ok(Solution { part1, part2, notes })
    }

    /// The first fit, if all others give the same answers.
    pub(crate) fn fit(&self, tiles: &Tiles) -> Result<Fit, Box<Failure>> {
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
        match question.check_agreement(&fit, others, budget) {
            Ok(()) => Ok(fit),
            Err(error) => Err(Failure::with_fit(error, fit)),
        }
    }
}

pub(crate) fn note_if_no_monster(tiles: &Tiles, part2: u64) -> Option<Note> {
    let text = "no monster was found, so part 2 counts every `#` of the picture";
    (part2 == tiles.insides.count_ones() as u64).then(|| Note::new(text))
}
