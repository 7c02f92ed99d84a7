//! Goes through the rectangles, and keeps the search within its limit.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::duplicates::Repeats;
use super::growing::Anchored;
use super::one_pass::{self, Outcome};
use super::ordered::Planned;
use super::partial::{self, PartialFit};
use super::search::{Laid, Pause, Search};
use super::tiles::index::Stock;
use super::tiles::kinds::Look;
use super::tiles::pose::{PlacedTile, Pose};
use super::tiles::puzzle::Puzzle;
use crate::{Grid, Listener, Point2, Work};

// This is stated in the documentation of `Fits::work_limit`.
const STEPS_PER_TILE: u64 = 1024;

/// The fits of a [`Jigsaw`](crate::Jigsaw). If it ends without an error, there are no others.
pub struct Fits<'a> {
    puzzle: &'a Puzzle,
    /// The only fit, if the tiles leave no choice and it has not been given out.
    forced: Option<Grid<PlacedTile>>,
    /// `None` if the tiles leave no choice.
    searching: Option<Box<Searching<'a>>>,
    work: Work<'a>,
    has_given_up: bool,
}

/// The search reached its [limit](Fits::work_limit), so there may be more fits than it has given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// The rectangle that it was trying, on its long side. No squarer one has a fit.
    pub size: Point2,
}

struct Searching<'a> {
    stock: Stock<'a>,
    rarest_kinds: Vec<usize>,
    /// The rectangles that are not done, the squarest last.
    rectangles: Vec<Point2>,
    /// The search of the last of those, once it has begun.
    search: Option<Box<dyn Search>>,
    repeats: Repeats,
    has_fit: bool,
    /// How far the search of the squarest rectangle got, once that has ended.
    deepest: Laid,
    diagnosis: Option<PartialFit>,
}

impl<'a> Fits<'a> {
    pub(super) fn new(puzzle: &'a Puzzle, mut look: Option<Look<'_>>) -> Self {
        let (forced, searching) = match one_pass::solve(puzzle, look.as_mut()) {
            Outcome::OnlyFit(fit) => (Some(fit), None),
            Outcome::NoFit => (None, None),
            Outcome::NeedsSearch => (None, Some(Searching::new(puzzle, look))),
        };
        let work = Work::for_items(puzzle.len(), STEPS_PER_TILE);
        Self { puzzle, forced, searching, work, has_given_up: false }
    }

    /// Gives up with [`Undecided`] when it has taken this many steps, and no sooner. A step is one
    /// look-up of the tiles that suit a place, or one of those tiles. The default is 2<sup>29</sup>,
    /// and 1024 for each tile, which take some seconds.
    ///
    /// A search that has given up goes on from where it was if it gets a higher limit.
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

    /// As [`next`](Iterator::next), but it also stops with [`Undecided`] once it has taken so many
    /// more `steps`. That is only a pause, in which to look at the [`best_partial`](Self::best_partial)
    /// fit, say: the next call goes on from there.
    pub fn next_within(&mut self, steps: u64) -> Option<Result<Grid<PlacedTile>, Undecided>> {
        let Some(searching) = &mut self.searching else { return self.forced.take().map(Ok) };
        let stop = self.work.steps().saturating_add(steps).min(self.work.limit);
        while !self.has_given_up {
            let size = *searching.rectangles.last()?;
            let before = self.work.steps();
            if before >= stop {
                self.has_given_up = self.work.left() == 0;
                return Some(Err(Undecided { size }));
            }
            let mut after = before;
            let until = stop.min(before.saturating_add(self.work.until_report()));
            let fit = searching.run(size, &mut after, until);
            self.work.spend(after - before);
            if let Some(fit) = fit {
                return Some(Ok(fit));
            }
        }
        None
    }

    /// Counts the fits that are still to come.
    pub fn try_count(self) -> Result<usize, Undecided> {
        Self { has_given_up: false, ..self }.try_fold(0, |count, fit| fit.map(|_| count + 1))
    }

    /// The same as a plain number. It stands in for [`Iterator::count`], which would take
    /// [`Undecided`] for a fit.
    ///
    /// # Panics
    /// If the search reaches its limit.
    #[track_caller]
    pub fn count(self) -> usize {
        self.try_count().expect("the number of fits is not known")
    }

    /// The sets of two or more tiles that [look the same](crate::Jigsaw::fits_that_differ), by their
    /// indices. Those of a set that are not pinned can change places in any fit.
    pub fn alike_tiles(&self) -> Vec<Vec<usize>> {
        self.searching.as_ref().map_or(Vec::new(), |searching| searching.stock.kinds.alike_tiles())
    }

    /// As much of the picture as can be put together, and what keeps it from being a fit. This goes by
    /// the edges that touch, and takes no notice of the rim or the pins.
    pub fn best_partial(&mut self) -> PartialFit {
        match &mut self.searching {
            Some(searching) => searching.best_partial(),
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

impl<'a> Searching<'a> {
    fn new(puzzle: &'a Puzzle, look: Option<Look<'_>>) -> Box<Self> {
        let stock = Stock::new(puzzle, look);
        Box::new(Self {
            rarest_kinds: stock.rarest_first(),
            stock,
            rectangles: puzzle.rectangles().into_iter().rev().collect(),
            search: None,
            repeats: Repeats::default(),
            has_fit: false,
            deepest: Vec::new(),
            diagnosis: None,
        })
    }

    /// Searches the rectangle of this size up to its next full board, its end, or `limit`.
    fn run(&mut self, size: Point2, steps: &mut u64, limit: u64) -> Option<Grid<PlacedTile>> {
        let (stock, puzzle) = (&self.stock, self.stock.puzzle);
        let search = self.search.get_or_insert_with(|| match puzzle.has_rim_or_pins() {
            true => Box::new(Planned::new(stock, size)),
            false => Box::new(Anchored::new(stock, size, &self.rarest_kinds)),
        });
        match search.run(stock, steps, limit) {
            Pause::Limit => None,
            Pause::Fit => {
                // Telling whether it is new takes a look at it in each orientation.
                *steps += (puzzle.len() * puzzle.group.order::<2>()) as u64;
                self.has_fit = true;
                let board = self.repeats.pass(&**search, stock)?;
                Some(self.fit_of(board))
            }
            Pause::End => {
                if self.deepest.is_empty() {
                    self.deepest = search.deepest().to_vec();
                }
                self.search = None;
                // A thinner rectangle is tried only if no squarer one has a fit.
                self.rectangles.truncate(if self.has_fit { 0 } else { self.rectangles.len() - 1 });
                None
            }
        }
    }

    /// Puts tiles in the places of the kinds, and turns the board to the size that is wanted.
    fn fit_of(&self, mut board: Grid<Pose>) -> Grid<PlacedTile> {
        let (puzzle, mut deal) = (self.stock.puzzle, self.stock.kinds.dealer());
        for (place, pose) in board.cells_mut() {
            *pose = puzzle.pin_at(place).unwrap_or_else(|| deal(*pose));
        }
        let turn = puzzle.turn_to_size(board.size()).filter(|_| puzzle.pins.is_empty());
        let turn = turn.unwrap_or_default();
        let index = turn.index();
        board.oriented(turn).map(|pose| pose.then(index).placed())
    }

    /// The diagnosis, unless that is doubtful and the search itself got further.
    fn best_partial(&mut self) -> PartialFit {
        let (puzzle, mut deal) = (self.stock.puzzle, self.stock.kinds.dealer());
        let diagnosis = self.diagnosis.get_or_insert_with(|| partial::diagnose(puzzle));
        let deepest = match &self.search {
            Some(search) if self.deepest.is_empty() => search.deepest(),
            _ => &self.deepest,
        };
        if diagnosis.is_convincing() || diagnosis.placed.len() >= deepest.len() {
            return diagnosis.clone();
        }
        PartialFit::new(puzzle, deepest.iter().map(|&(place, kind)| (place, deal(kind))).collect())
    }
}

impl core::iter::FusedIterator for Fits<'_> {}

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
