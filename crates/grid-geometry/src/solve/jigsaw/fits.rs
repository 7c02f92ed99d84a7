//! Goes through the rectangles and the ways to start each, and keeps the search within its limit.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::pose::Pose;
use super::search::{Pause, Search};
use super::stock::{Look, Stock};
use super::{Jigsaw, PartialFit, PlacedTile, forced, lying, partial};
use crate::{Bounds2, Grid, Orientation2, Point2};

// These are stated in the documentation of `Fits::work_limit`.
const BASE_STEPS: u64 = 1 << 29;
const STEPS_PER_TILE: u64 = 1024;
const SHARE_BEFORE_DOUBT: u64 = 128;
const SHARE_FOR_CHECK: u64 = 16;

const STEPS_PER_REPORT: u64 = 1 << 22;

/// The fits of a [`Jigsaw`], from [`Jigsaw::fits`]. If it ends without an error, there are no others.
pub struct Fits<'a> {
    jigsaw: &'a Jigsaw,
    /// The only fit, if the tiles leave no choice and it has not been given out.
    forced: Option<Grid<PlacedTile>>,
    /// `None` if the tiles leave no choice.
    searching: Option<Box<Searching<'a>>>,
    steps: u64,
    limit: u64,
    progress: Option<&'a dyn Fn(u64, u64)>,
}

/// The search reached its [limit](Fits::work_limit), so there may be more fits than it has given.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// The rectangle that it was trying. No squarer one has a fit.
    pub size: Point2,
}

struct Searching<'a> {
    stock: Stock<'a>,
    /// The kinds to start from: one anchor, or else every kind as the corner.
    anchors: Vec<usize>,
    from_corners: bool,
    /// The rectangles that are left, the squarest last.
    rectangles: Vec<Point2>,
    /// The search of the last of those, and the poses that it has yet to start from.
    current: Option<(Search, Vec<Pose>)>,
    has_fit: bool,
    deepest: Vec<(Point2, Pose)>,
    diagnosis: Option<PartialFit>,
}

impl<'a> Fits<'a> {
    pub(super) fn new(jigsaw: &'a Jigsaw, look: Option<Look<'_>>) -> Self {
        let forced = forced::only_fit(jigsaw);
        let searching =
            forced.is_none().then(|| Box::new(Searching::new(Stock::new(jigsaw, look))));
        let limit = BASE_STEPS + STEPS_PER_TILE * jigsaw.edges.len() as u64;
        Self { jigsaw, forced, searching, steps: 0, limit, progress: None }
    }

    /// Gives up with [`Undecided`] after this many steps. A step is one look-up of the tiles that
    /// suit a place, or one of those tiles. The default is 2<sup>29</sup>, and 1024 for each tile.
    ///
    /// A tile too many or too few leaves only thin rectangles, whose search has no end in sight. So
    /// if 1/128 of the limit passes without a fit, the [best partial fit](Self::best_partial) is
    /// made. If that is a whole rectangle but for a few faults, no other rectangle gets more steps,
    /// unless a search of its own, with 1/16 of the limit, finds a fit after all.
    #[must_use]
    pub fn work_limit(self, steps: u64) -> Self {
        Self { limit: steps, ..self }
    }

    /// Calls `listener` now and then with the steps so far, and their limit.
    #[must_use]
    pub fn on_progress(self, listener: &'a dyn Fn(u64, u64)) -> Self {
        Self { progress: Some(listener), ..self }
    }

    /// Counts the caller's own work on a fit towards the limit. There may be countless fits.
    pub fn spend(&mut self, steps: u64) {
        self.steps = self.steps.saturating_add(steps);
    }

    /// The first tile that [looks like](Jigsaw::fits_that_differ) the one with this index, which may
    /// be that tile itself. Tiles that give the same can change places in any fit.
    pub fn first_alike(&self, tile: usize) -> usize {
        let kind = self.searching.as_ref().and_then(|searching| searching.stock.as_kind.get(tile));
        kind.map_or(tile, |kind| kind.tile())
    }

    /// Whether [`first_alike`](Self::first_alike) gives another tile for any.
    pub fn has_alike_tiles(&self) -> bool {
        self.searching.as_ref().is_some_and(|searching| searching.stock.counts.contains(&0))
    }

    /// As much of the picture as can be put together, and what keeps it from being a fit.
    pub fn best_partial(&mut self) -> PartialFit {
        let Some(searching) = &mut self.searching else { return partial::diagnose(self.jigsaw) };
        let deepest =
            PartialFit::new(self.jigsaw, &searching.with_tiles(searching.deepest.clone()));
        let diagnosis = searching.diagnosis();
        let is_better = diagnosis.is_convincing() || diagnosis.placed.len() >= deepest.placed.len();
        if is_better { diagnosis.clone() } else { deepest }
    }
}

impl Iterator for Fits<'_> {
    type Item = Result<Grid<PlacedTile>, Undecided>;

    fn next(&mut self) -> Option<Self::Item> {
        let Some(searching) = &mut self.searching else { return self.forced.take().map(Ok) };
        let doubt_at = self.limit / SHARE_BEFORE_DOUBT;
        loop {
            let size = *searching.rectangles.last()?;
            let is_in_doubt = self.steps >= doubt_at && !searching.has_fit;
            if self.steps >= self.limit || is_in_doubt && searching.is_hopeless(size, self.limit) {
                searching.leave_rectangle();
                searching.rectangles.clear();
                return Some(Err(Undecided { size }));
            }
            let pause_at = if self.steps < doubt_at { doubt_at } else { self.limit };
            let pause_at = pause_at.min(self.steps.saturating_add(STEPS_PER_REPORT));
            if let Some(fit) = searching.run(size, &mut self.steps, pause_at) {
                return Some(Ok(fit));
            } else if self.steps >= pause_at {
                self.progress.inspect(|listener| listener(self.steps.min(self.limit), self.limit));
            }
        }
    }
}

impl<'a> Searching<'a> {
    fn new(stock: Stock<'a>) -> Self {
        let jigsaw = stock.jigsaw;
        let odd_classes = jigsaw.class_counts().iter().filter(|&count| count % 2 == 1).count();
        let has_rim_enough = |size: &Point2| 2 * size.element_sum() as usize >= odd_classes;
        let mut rectangles: Vec<_> = jigsaw.rectangles().filter(has_rim_enough).collect();
        rectangles.reverse();

        // Each tile of the anchor's kind finds every fit again. If there are many, corners are fewer.
        let mut anchors = stock.rarest_first();
        let from_corners =
            anchors.first().is_some_and(|&rarest| stock.counts[rarest] as usize > anchors.len());
        if !from_corners {
            anchors.truncate(1);
        }
        let (deepest, diagnosis) = (Vec::new(), None);
        Self {
            stock,
            anchors,
            from_corners,
            rectangles,
            current: None,
            has_fit: false,
            deepest,
            diagnosis,
        }
    }

    /// Searches the rectangle of this size up to its next fit, its end, or `limit`.
    fn run(&mut self, size: Point2, steps: &mut u64, limit: u64) -> Option<Grid<PlacedTile>> {
        let (search, starts) = self.current.get_or_insert_with(|| {
            // The four rotations bring each quarter of a square to the top left. A longer rectangle
            // may also stand upright.
            let turns = if size.x() == size.y() { 0..4 } else { 0..8 };
            let starts = self
                .anchors
                .iter()
                .flat_map(|&kind| turns.clone().map(move |turn| Pose::new(kind, turn)));
            let is_wanted = |start: &Pose| {
                turn_to_size(
                    self.stock.jigsaw,
                    start.placed().orientation.inverse().apply_to_size(size),
                )
                .is_some()
            };
            (
                Search::new(&self.stock, size, self.from_corners),
                starts.filter(is_wanted).rev().collect(),
            )
        });
        match search.run(&self.stock, steps, limit) {
            Pause::Limit => {}
            Pause::Fit => {
                let tiles = search.tiles().collect();
                *steps += self.stock.counts.len() as u64;
                self.has_fit = true;
                return Some(self.finish(tiles));
            }
            Pause::End => match starts.pop() {
                Some(start) => search.start(start),
                None => self.leave_rectangle(),
            },
        }
        None
    }

    /// A thinner rectangle is tried only if no squarer one has a fit.
    fn leave_rectangle(&mut self) {
        if let Some((search, _)) = self.current.take().filter(|_| self.deepest.is_empty()) {
            self.deepest = search.best;
        }
        self.rectangles.truncate(if self.has_fit { 0 } else { self.rectangles.len() - 1 });
    }

    /// Whether the tiles seem so surely to be a faulty puzzle of another size, that this one is not
    /// worth searching.
    fn is_hopeless(&mut self, size: Point2, limit: u64) -> bool {
        let jigsaw = self.stock.jigsaw;
        if !self.diagnosis().rules_out(size) {
            return false;
        }
        // The diagnosis may have gone astray in a sound puzzle. A search of its rectangle shows that.
        let likely = self.diagnosis().size;
        let is_to_come = self.rectangles.contains(&lying(likely));
        let sized = is_to_come.then(|| jigsaw.clone().size(likely));
        let Some(Ok(fit)) =
            sized.and_then(|it| it.fits().work_limit(limit / SHARE_FOR_CHECK).next())
        else {
            return true;
        };
        let laid: Vec<_> = fit.cells().map(|(place, &placed)| (place, placed.into())).collect();
        self.diagnosis = Some(PartialFit::new(jigsaw, &laid));
        false
    }

    fn diagnosis(&mut self) -> &PartialFit {
        self.diagnosis.get_or_insert_with(|| partial::diagnose(self.stock.jigsaw))
    }

    /// Gives each place that holds a kind one of that kind's tiles.
    fn with_tiles(&self, mut laid: Vec<(Point2, Pose)>) -> Vec<(Point2, Pose)> {
        let as_kind = &self.stock.as_kind;
        let mut spare: Vec<Vec<usize>> = alloc::vec![Vec::new(); as_kind.len()];
        for (tile, kind) in as_kind.iter().enumerate().filter(|(tile, kind)| kind.tile() != *tile) {
            spare[kind.tile()].push(tile);
        }
        for (_, pose) in &mut laid {
            if let Some(tile) = spare[pose.tile()].pop() {
                let to_look_like_kind = as_kind[tile].placed().orientation.inverse();
                *pose = Pose::new(tile, to_look_like_kind.index()).then(pose.turn());
            }
        }
        laid
    }

    fn finish(&self, laid: Vec<(Point2, Pose)>) -> Grid<PlacedTile> {
        let bounds = Bounds2::from_points(laid.iter().map(|&(place, _)| place));
        let turn =
            turn_to_size(self.stock.jigsaw, bounds.size()).expect("only such searches are started");
        let mut grid = Grid::from_size(bounds.size(), Pose::default());
        self.with_tiles(laid)
            .into_iter()
            .for_each(|(place, pose)| grid[place - bounds.min()] = pose);
        let turn_index = turn.index();
        grid.oriented(turn).map(|pose| pose.then(turn_index).placed())
    }
}

/// An orientation of the group that gives a fit of this size the size that was asked for. If none
/// was, the fit lies on its long side where the group allows.
fn turn_to_size(jigsaw: &Jigsaw, size: Point2) -> Option<Orientation2> {
    let wanted = jigsaw.size.unwrap_or(lying(size));
    let turn = jigsaw.group.orientations().find(|turn| turn.apply_to_size(size) == wanted);
    turn.or(jigsaw.size.is_none().then_some(Orientation2::IDENTITY))
}

impl core::iter::FusedIterator for Fits<'_> {}

impl fmt::Debug for Fits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Fits")
            .field("steps", &self.steps)
            .field("limit", &self.limit)
            .finish_non_exhaustive()
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the search reached its limit on the {} x {} rectangle",
            self.size.x(),
            self.size.y()
        )
    }
}

impl core::error::Error for Undecided {}
