//! From tiles to the answers that all of their fits agree on.

use std::ops::ControlFlow;

use grid_geometry::{BitGrid, Point2};
use puzzle_kit::{Note, Parts, Progress};

use crate::diagnose::diagnose;
use crate::laid::Laid;
use crate::search::{Budget, Exhausted, Rectangle, Seams, Search};
use crate::{Error, Monster, Tiles, parse};

/// The search's limit is this many steps, and on top of that enough to lay every tile and to
/// search the whole picture [`SPARE_PASSES`] times. A real puzzle takes a step a tile.
const BASE_STEPS: usize = 40_000_000;
const SPARE_PASSES: usize = 32;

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

/// What one fit gives for the parts that were asked for.
#[derive(Clone, Copy)]
pub(crate) struct Score {
    corners: Option<u128>,
    roughness: Option<u64>,
    has_monsters: bool,
}

/// How far the search got, whether or not that is an answer.
pub(crate) struct Outcome {
    pub(crate) score: Result<Score, Error>,
    pub(crate) table: Table,
}

/// The tiles on the table.
pub(crate) enum Table {
    /// The first fit, in reading order.
    Fit(Rectangle, Vec<Laid>),
    /// As many as could be put together.
    Partial(Vec<(Point2, Laid)>),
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

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Fits the tiles together and measures the picture.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let mut tiles = parse(input)?;
        let score = self.fit(&tiles.value).score?;
        if self.parts.second() && !score.has_monsters {
            tiles
                .notes
                .push(Note::new("no monster was found, so part 2 counts every `#` of the picture"));
        }
        Ok(Solution { part1: score.corners, part2: score.roughness, notes: tiles.notes })
    }

    /// Tries the rectangles, squarest first, until one fits or the budget is gone.
    pub(crate) fn fit(&self, tiles: &Tiles) -> Outcome {
        let count = tiles.ids.len();
        let seams = Seams::new(tiles);
        let mut budget = Budget::new(
            BASE_STEPS + SPARE_PASSES * (4 * count + self.steps_to_score(tiles)),
            self.progress,
        );
        let mut partial = Vec::new();

        for rectangle in Rectangle::all(count) {
            let side = tiles.insides.side();
            let insides_matter = self.parts.second()
                && self.monster.fits(rectangle.columns * side, rectangle.rows * side);
            let Some(mut search) = Search::new(tiles, &seams, rectangle, insides_matter) else {
                continue;
            };
            let mut first = None;
            let searched = search.run(&mut budget, |fit, budget| {
                self.compare(tiles, fit, insides_matter, &mut first, budget)
            });

            let Rectangle { columns, rows } = rectangle;
            let undecided = |placed, squarer| Error::Undecided { columns, rows, placed, squarer };
            if let Some((score, cells)) = first {
                let score = searched.map_err(|Exhausted| undecided(count, None)).and(score);
                return Outcome { score, table: Table::Fit(rectangle, cells) };
            }
            let point = |cell: usize| Point2::new((cell % columns) as i32, (cell / columns) as i32);
            let best: Vec<_> =
                search.best_partial().map(|(cell, laid)| (point(cell), laid)).collect();
            if searched.is_err() {
                let squarer = (Rectangle::all(count).next() != Some(rectangle))
                    .then(|| Box::new(diagnose(tiles, &seams, partial).0));
                return Outcome {
                    score: Err(undecided(best.len(), squarer)),
                    table: Table::Partial(best),
                };
            }
            // A thin rectangle is easier to fill by chance, so only a squarish piece is trusted.
            if best.len() > partial.len() && (partial.is_empty() || columns <= 4 * rows) {
                partial = best;
            }
        }
        let (misfit, table) = diagnose(tiles, &seams, partial);
        Outcome { score: Err(Error::NoFit(Box::new(misfit))), table: Table::Partial(table) }
    }

    /// Scores a fit and holds it against the `first`. Stops the search once more fits cannot matter.
    fn compare(
        &self,
        tiles: &Tiles,
        fit: &Search<'_>,
        insides_matter: bool,
        first: &mut Option<(Result<Score, Error>, Vec<Laid>)>,
        budget: &mut Budget<'_>,
    ) -> ControlFlow<()> {
        let mut score = match first {
            Some((Ok(known), _)) if !insides_matter => *known,
            _ => {
                budget.spend(self.steps_to_score(tiles));
                self.score_picture(tiles, fit)
            }
        };
        score.corners =
            self.parts.first().then(|| corner_product(tiles, fit.rectangle, &fit.cells));
        let (verdict, cells) = first.get_or_insert_with(|| (Ok(score), fit.cells.clone()));
        let Ok(known) = *verdict else { return ControlFlow::Break(()) };

        let ambiguous = |part, answers, tiles| Err(Error::Ambiguous { part, answers, tiles });
        let moved = || differing(tiles, cells, &fit.cells);
        if let Some((a, b)) = known.corners.zip(score.corners).filter(|(a, b)| a != b) {
            *verdict = ambiguous(1, [a, b], moved());
        } else if let Some((products, twins)) =
            score.corners.and_then(|product| swap_twins(tiles, fit, product, budget))
        {
            *verdict = ambiguous(1, products, twins);
        } else if let Some((a, b)) = known.roughness.zip(score.roughness).filter(|(a, b)| a != b) {
            *verdict = ambiguous(2, [a.into(), b.into()], moved());
        } else if self.parts.first() || insides_matter {
            return ControlFlow::Continue(());
        }
        ControlFlow::Break(())
    }

    fn score_picture(&self, tiles: &Tiles, fit: &Search<'_>) -> Score {
        let mut score = Score { corners: None, roughness: None, has_monsters: false };
        if self.parts.second() {
            self.progress.report("looking for monsters", 0, 1);
            let picture = paint(tiles, fit.rectangle, &fit.cells);
            let covered =
                self.monster.best_sighting(&picture).map_or(0, |sighting| sighting.covered);
            (score.roughness, score.has_monsters) =
                (Some((picture.count_ones() - covered) as u64), covered > 0);
        }
        score
    }

    /// About how many steps of the search take as long as scoring a picture.
    fn steps_to_score(&self, tiles: &Tiles) -> usize {
        let pattern_cells = self.monster.pattern().cells().len();
        let words = tiles.insides.blocks().len();
        if self.parts.second() {
            200 + 8 * pattern_cells + words * (4 + pattern_cells / 8)
        } else {
            0
        }
    }
}

pub(crate) fn paint(tiles: &Tiles, rectangle: Rectangle, cells: &[Laid]) -> BitGrid {
    tiles.insides.mosaic(rectangle.columns, rectangle.rows, |place| {
        let laid = cells[place.y() as usize * rectangle.columns + place.x() as usize];
        (laid.tile(), laid.orientation())
    })
}

fn corner_product(tiles: &Tiles, rectangle: Rectangle, cells: &[Laid]) -> u128 {
    rectangle.corners().map(|cell| u128::from(tiles.ids[cells[cell].tile()])).product()
}

/// The search does not swap twins, but one in a corner has another ID than one that is not. Gives
/// the two products and the two IDs, if a swap changes the product.
fn swap_twins(
    tiles: &Tiles,
    fit: &Search<'_>,
    product: u128,
    budget: &mut Budget<'_>,
) -> Option<([u128; 2], Vec<u32>)> {
    let twins = fit.twins.as_ref()?;
    budget.spend(fit.cells.len());
    let mut cells = fit.cells.clone();
    for corner in fit.rectangle.corners() {
        let eldest = twins.eldest(cells[corner].tile());
        for cell in (0..cells.len()).filter(|&cell| twins.eldest(fit.cells[cell].tile()) == eldest)
        {
            cells.swap(corner, cell);
            let swapped = corner_product(tiles, fit.rectangle, &cells);
            cells.swap(corner, cell);
            if swapped != product {
                return Some((
                    [product, swapped],
                    [corner, cell].map(|cell| tiles.ids[cells[cell].tile()]).into(),
                ));
            }
        }
    }
    None
}

/// The IDs of the tiles that lie differently in two fits.
fn differing(tiles: &Tiles, first: &[Laid], second: &[Laid]) -> Vec<u32> {
    first
        .iter()
        .zip(second)
        .filter(|(a, b)| a != b)
        .map(|(laid, _)| tiles.ids[laid.tile()])
        .collect()
}
