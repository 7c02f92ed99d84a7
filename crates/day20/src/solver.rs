//! From tiles to the answers that all of their fits agree on.

use grid_geometry::{Fits, Grid, PartialFit, PlacedTile, Point2};
use puzzle_kit::{Note, Parts, Progress};

use crate::{Error, Monster, Tiles, parse};

/// One way in which all the tiles fit together.
pub(crate) type Fit = Grid<PlacedTile>;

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

/// What `--explain` can show, with or without an answer.
pub(crate) enum Table {
    FirstFit(Fit),
    Partial(PartialFit),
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

    /// Gives up after this many [steps](Fits::work_limit), in place of the default.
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
        let mut parsed = parse(input)?;
        let mut solution = self.fit(&parsed.value).0?;
        parsed.notes.append(&mut solution.notes);
        Ok(Solution { notes: parsed.notes, ..solution })
    }

    /// The answers, and the layout that `--explain` and `--render` show.
    pub(crate) fn fit(&self, tiles: &Tiles) -> (Result<Solution, Error>, Table) {
        let jigsaw = tiles.jigsaw();
        // Tiles with the same edges can change places, which part 2 sees only if their insides differ.
        let insides_matter = self.parts.second() && self.monster.could_fit(tiles);
        let inside = |placed: PlacedTile| {
            tiles.insides.get(placed.tile).map(|it| it.oriented(placed.orientation))
        };
        let listener = |steps: u64, limit: u64| {
            // In thousands, so that they fit in a 32-bit `usize`.
            let [done, total] = [steps, limit].map(|steps| (steps / 1000) as usize);
            self.progress.report("trying the tiles in other ways", done, total)
        };
        let mut fits = jigsaw
            .fits_that_differ(|placed| insides_matter.then(|| inside(placed)))
            .on_progress(&listener);
        if let Some(steps) = self.search_limit {
            fits = fits.work_limit(steps);
        }

        match fits.next() {
            Some(Ok(first)) => (self.agreed_answers(tiles, &first, fits), Table::FirstFit(first)),
            no_fit => {
                let partial = fits.best_partial();
                (
                    Err(Error::without_fit(tiles, &partial, no_fit.and_then(Result::err))),
                    Table::Partial(partial),
                )
            }
        }
    }

    /// The answers of the `first` fit, if all the `others` give the same.
    fn agreed_answers(
        &self,
        tiles: &Tiles,
        first: &Fit,
        mut others: Fits<'_>,
    ) -> Result<Solution, Error> {
        let solution = self.answers(tiles, first);
        self.check_alike_corners(tiles, first, &others)?;
        // Without monsters, part 2 is the same in every fit.
        if !self.parts.first() && !self.monster.fits_in(first.size() * tiles.insides.side() as i32)
        {
            return Ok(solution);
        }
        while let Some(fit) = others.next() {
            let fit = fit.map_err(|undecided| Error::with_one_fit(undecided.size))?;
            let other = self.answers(tiles, &fit);
            let ambiguous = |part, answers| Error::ambiguous(tiles, part, answers, [first, &fit]);
            if let Some((a, b)) = solution.part1.zip(other.part1).filter(|(a, b)| a != b) {
                return Err(ambiguous(1, [a, b]));
            }
            self.check_alike_corners(tiles, &fit, &others)?;
            if let Some((a, b)) = solution.part2.zip(other.part2).filter(|(a, b)| a != b) {
                return Err(ambiguous(2, [a.into(), b.into()]));
            }
            // There may be countless fits, so looking for monsters counts towards the search limit.
            others.spend(if self.parts.second() { self.monster.steps_to_find(tiles) } else { 0 });
        }
        Ok(solution)
    }

    /// What one fit gives for the parts that were asked for.
    fn answers(&self, tiles: &Tiles, fit: &Fit) -> Solution {
        let part1 = self.parts.first().then(|| corner_product(tiles, fit));
        let (mut part2, mut notes) = (None, Vec::new());
        if self.parts.second() {
            let picture = tiles.picture(fit);
            let covered =
                self.monster.best_sighting(&picture).map_or(0, |sighting| sighting.covered);
            if covered == 0 {
                notes.push(Note::new(
                    "no monster was found, so part 2 counts every `#` of the picture",
                ));
            }
            part2 = Some((picture.count_ones() - covered) as u64);
        }
        Solution { part1, part2, notes }
    }

    /// The search does not swap tiles that look alike, but their IDs differ, and part 1 sees that.
    fn check_alike_corners(&self, tiles: &Tiles, fit: &Fit, fits: &Fits<'_>) -> Result<(), Error> {
        if !self.parts.first() || !fits.has_alike_tiles() {
            return Ok(());
        }
        let product = corner_product(tiles, fit);
        let mut swapped = fit.clone();
        for corner in corners(fit) {
            let kind = fits.first_alike(fit[corner].tile);
            for (place, _) in fit.cells().filter(|(_, other)| fits.first_alike(other.tile) == kind)
            {
                swapped.view_mut().swap(corner, place);
                let other = corner_product(tiles, &swapped);
                if other != product {
                    return Err(Error::ambiguous(tiles, 1, [product, other], [fit, &swapped]));
                }
                swapped.view_mut().swap(corner, place);
            }
        }
        Ok(())
    }
}

/// Each corner once: a single row has only two.
pub(crate) fn corners(fit: &Fit) -> impl Iterator<Item = Point2> {
    let ends = |last: i32| [0, last].into_iter().take(if last > 0 { 2 } else { 1 });
    let [right, bottom] = fit.bounds().max().0;
    ends(bottom).flat_map(move |y| ends(right).map(move |x| Point2::new(x, y)))
}

fn corner_product(tiles: &Tiles, fit: &Fit) -> u128 {
    corners(fit).map(|corner| u128::from(tiles.ids[fit[corner].tile])).product()
}
