//! The iterator over a jigsaw's fits. It picks the method, goes through the possible rectangles,
//! and keeps the search within its limit.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::duplicates::DuplicateFilter;
use super::growing::GrowingSearch;
use super::one_pass::{self, Outcome};
use super::ordered::OrderedSearch;
use super::partial::{self, PartialFit};
use super::search::{RectangleSearch, StopReason};
use super::tiles::index::TileIndex;
use super::tiles::kinds::Appearance;
use super::tiles::pose::{PlacedTile, Placements, Pose};
use super::tiles::puzzle::Puzzle;
use crate::{Grid, Listener, Orientation2, Point2, Work};

// This is stated in the documentation of `Fits::work_limit`.
const STEPS_PER_TILE: u64 = 1024;

/// The fits of a [`Jigsaw`](crate::Jigsaw). If this iterator ends without an error, there are no
/// other fits.
pub struct Fits<'a> {
    puzzle: &'a Puzzle,
    /// The fit that the one pass found, until it is returned.
    only_fit: Option<Grid<PlacedTile>>,
    /// `None` if the one pass has solved the puzzle, or proved that it has no fit.
    state: Option<Box<SearchState<'a>>>,
    work: Work<'a>,
    has_given_up: bool,
}

/// The search reached its [limit](Fits::work_limit), so there may be more fits than it has
/// returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// The rectangle that it was trying, with the longer side as the width. No squarer rectangle
    /// has a fit.
    pub size: Point2,
}

impl<'a> Fits<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, mut appearance: Option<Appearance<'_>>) -> Self {
        let (only_fit, state) = match one_pass::solve(puzzle, appearance.as_mut()) {
            Outcome::OnlyFit(fit) => (Some(fit), None),
            Outcome::NoFit => (None, None),
            Outcome::NeedsSearch => (None, Some(SearchState::new(puzzle, appearance))),
        };
        let work = Work::for_items(puzzle.len(), STEPS_PER_TILE);
        Self { puzzle, only_fit, state, work, has_given_up: false }
    }

    /// Gives up with [`Undecided`] when the search has taken this many steps, and no sooner. A step
    /// is one lookup of the tiles that suit a place, or one of those tiles. The default is
    /// 2<sup>29</sup> steps plus 1024 for each tile, which takes some seconds.
    ///
    /// If a search has given up, a higher limit lets it continue from where it was.
    #[must_use]
    pub fn work_limit(mut self, steps: u64) -> Self {
        self.work.limit = steps;
        self.has_given_up = false;
        self
    }

    /// Calls `listener` about every million steps, with the steps so far and their limit.
    #[must_use]
    pub fn on_progress(mut self, listener: Listener<'a>) -> Self {
        self.work.listener = Some(listener);
        self
    }

    /// The steps that the search has taken, and how many it may take.
    pub fn work(&mut self) -> &mut Work<'a> {
        &mut self.work
    }

    /// Like [`next`](Iterator::next), but also returns [`Undecided`] once this call has taken
    /// `steps` steps. That is only a pause, and the next call continues from there. You can use it
    /// to look at the [`best_partial`](Self::best_partial) fit, for example.
    pub fn next_within(&mut self, steps: u64) -> Option<Result<Grid<PlacedTile>, Undecided>> {
        let Some(state) = &mut self.state else { return self.only_fit.take().map(Ok) };
        if self.has_given_up {
            return None;
        }

        let last_step = self.work.steps().saturating_add(steps).min(self.work.limit);
        while let Some(&size) = state.rectangles.last() {
            let steps_before = self.work.steps();
            if steps_before >= last_step {
                self.has_given_up = self.work.left() == 0;
                return Some(Err(Undecided { size }));
            }

            // The search also stops when a report of progress is due, which `spend` then makes.
            let next_report = steps_before.saturating_add(self.work.until_report());
            let mut steps_after = steps_before;
            let fit = state.run(size, &mut steps_after, last_step.min(next_report));
            self.work.spend(steps_after - steps_before);
            if let Some(fit) = fit {
                return Some(Ok(fit));
            }
        }
        None
    }

    /// Counts the remaining fits.
    pub fn try_count(mut self) -> Result<usize, Undecided> {
        // A search that has given up must return its error again, and not a count of 0.
        self.has_given_up = false;
        count_fits(self)
    }

    /// Counts the remaining fits. This replaces [`Iterator::count`], which would count
    /// [`Undecided`] as a fit.
    ///
    /// # Panics
    /// If the search reaches its limit. [`try_count`](Self::try_count) returns an error instead.
    #[track_caller]
    pub fn count(self) -> usize {
        self.try_count().expect("the number of fits is not known")
    }

    /// The sets of two or more tiles that [look the same](crate::Jigsaw::fits_that_differ), by
    /// their indices. In any fit, the tiles of a set can change places, unless they are pinned.
    pub fn alike_tiles(&self) -> Vec<Vec<usize>> {
        match &self.state {
            Some(state) => state.tiles.kinds.alike_tiles(),
            None => Vec::new(),
        }
    }

    /// Returns as much of the picture as can be put together, and what keeps it from being a fit.
    /// It considers only the edges that touch, and ignores the rim and the pins.
    pub fn best_partial(&mut self) -> PartialFit {
        match &mut self.state {
            Some(state) => state.best_partial(),
            None => partial::diagnose(self.puzzle),
        }
    }
}

impl Iterator for Fits<'_> {
    type Item = Result<Grid<PlacedTile>, Undecided>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_within(u64::MAX)
    }
}

impl core::iter::FusedIterator for Fits<'_> {}

/// Counts the fits, or returns the first error.
pub(super) fn count_fits(
    fits: impl Iterator<Item = Result<Grid<PlacedTile>, Undecided>>,
) -> Result<usize, Undecided> {
    let mut count = 0;
    for fit in fits {
        fit?;
        count += 1;
    }
    Ok(count)
}

/// Everything that [`Fits`] needs for a puzzle that the one pass cannot solve.
struct SearchState<'a> {
    tiles: TileIndex<'a>,
    /// All kinds, the rarest first.
    kinds_by_rarity: Vec<usize>,
    /// A stack of the rectangles that are still to be searched. The squarest is on top.
    rectangles: Vec<Point2>,
    /// The search of the rectangle on top of that stack, once it has begun.
    search: Option<Box<dyn RectangleSearch>>,
    duplicates: DuplicateFilter,
    has_fit: bool,
    /// The fullest board of the squarest rectangle, once its search has ended.
    fullest_board: Placements,
    /// The cached result of [`partial::diagnose`].
    diagnosis: Option<PartialFit>,
}

impl<'a> SearchState<'a> {
    fn new(puzzle: &'a Puzzle, appearance: Option<Appearance<'_>>) -> Box<Self> {
        let tiles = TileIndex::new(puzzle, appearance);
        Box::new(Self {
            kinds_by_rarity: tiles.kinds_by_rarity(),
            tiles,
            rectangles: puzzle.rectangles().into_iter().rev().collect(),
            search: None,
            duplicates: DuplicateFilter::default(),
            has_fit: false,
            fullest_board: Vec::new(),
            diagnosis: None,
        })
    }

    /// Runs the search of the current rectangle, which has this `size`, until it next stops.
    /// Returns a fit if it stopped at a new one.
    fn run(&mut self, size: Point2, steps: &mut u64, limit: u64) -> Option<Grid<PlacedTile>> {
        let tiles = &self.tiles;
        let puzzle = tiles.puzzle;
        let search = self.search.get_or_insert_with(|| {
            if puzzle.has_rim_or_pins() {
                Box::new(OrderedSearch::new(tiles, size))
            } else {
                Box::new(GrowingSearch::new(tiles, size, &self.kinds_by_rarity))
            }
        });

        match search.run(tiles, steps, limit) {
            StopReason::StepLimit => None,
            StopReason::FullBoard => {
                // The check for duplicates reads the whole board in each orientation.
                *steps += (puzzle.len() * puzzle.group.order::<2>()) as u64;
                self.has_fit = true;
                let board = self.duplicates.accept(search.as_ref(), tiles)?;
                Some(self.fit_from(board))
            }
            StopReason::Exhausted => {
                if self.fullest_board.is_empty() {
                    self.fullest_board = search.fullest_board().to_vec();
                }
                self.search = None;
                self.rectangles.pop();
                // A thinner rectangle is tried only if no squarer one has a fit.
                if self.has_fit {
                    self.rectangles.clear();
                }
                None
            }
        }
    }

    /// Replaces the kinds on a full board by tiles, and turns the board to the wanted size.
    fn fit_from(&self, mut board: Grid<Pose>) -> Grid<PlacedTile> {
        let puzzle = self.tiles.puzzle;
        let mut next_tile = self.tiles.kinds.tile_supply();
        for (place, pose) in board.cells_mut() {
            *pose = match puzzle.pin_at(place) {
                Some(pinned) => pinned,
                None => next_tile(*pose),
            };
        }

        // Turning a board would move its pinned tiles.
        let orientation = if puzzle.pins.is_empty() {
            puzzle.orientation_for_wanted_size(board.size()).unwrap_or(Orientation2::IDENTITY)
        } else {
            Orientation2::IDENTITY
        };
        let turn = orientation.index();
        board.oriented(orientation).map(|pose| pose.then(turn).placed())
    }

    /// Returns the diagnosis, unless that is not convincing and the search itself laid more tiles.
    fn best_partial(&mut self) -> PartialFit {
        let puzzle = self.tiles.puzzle;
        let diagnosis = self.diagnosis.get_or_insert_with(|| partial::diagnose(puzzle));
        let fullest_board = match &self.search {
            Some(search) if self.fullest_board.is_empty() => search.fullest_board(),
            _ => &self.fullest_board,
        };
        if diagnosis.is_convincing() || diagnosis.placed.len() >= fullest_board.len() {
            return diagnosis.clone();
        }

        let mut next_tile = self.tiles.kinds.tile_supply();
        let mut placements = Placements::new();
        for &(place, pose) in fullest_board {
            placements.push((place, next_tile(pose)));
        }
        PartialFit::new(puzzle, placements)
    }
}

impl fmt::Debug for Fits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fits").field("work", &self.work).finish_non_exhaustive()
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [columns, rows] = self.size.0;
        write!(f, "the search reached its limit on the {columns} x {rows} rectangle")
    }
}

impl core::error::Error for Undecided {}
