//! Every way to fit the tiles into a rectangle.
//!
//! The search starts in the top left corner and grows a square, a column and a row at a time, so
//! that all but two tiles of each step have two neighbours to agree with. Where edges are unique
//! there is one candidate for each place, and the search is a single pass.

mod budget;
mod rectangle;
mod rim;
mod seams;
mod twins;

use std::ops::ControlFlow;

use grid_geometry::Direction::{Down, Left, Right, Up};

pub(crate) use budget::{Budget, Exhausted};
use rectangle::Place;
pub(crate) use rectangle::Rectangle;
use rim::Rim;
pub(crate) use seams::Seams;
pub(crate) use twins::Twins;

use crate::Tiles;
use crate::laid::{Laid, Reading};

/// The search of one rectangle.
pub(crate) struct Search<'a> {
    tiles: &'a Tiles,
    seams: &'a Seams,
    pub(crate) twins: Option<Twins>,
    pub(crate) rectangle: Rectangle,
    places: Vec<Place>,
    /// The tile in each cell, in reading order. Only the first `laid` places count.
    pub(crate) cells: Vec<Laid>,
    laid: usize,
    used: Vec<bool>,
    rim: Rim,
    /// For each place that has candidates left, its number and the next of them.
    choices: Vec<(usize, Reading)>,
    /// No corner may hold a tile before this one, whose turn in the top left corner is over.
    least_corner: usize,
    /// The longest run of places that was ever filled, and how much of it is still on the table.
    best: Vec<Laid>,
    best_is_current: usize,
}

impl<'a> Search<'a> {
    /// `None` if the rim is too short for the edges that can have no partner.
    pub(crate) fn new(
        tiles: &'a Tiles,
        seams: &'a Seams,
        rectangle: Rectangle,
        insides_matter: bool,
    ) -> Option<Self> {
        let count = tiles.ids.len();
        Some(Self {
            rim: Rim::new(seams, rectangle)?,
            tiles,
            seams,
            twins: seams.has_repeats.then(|| Twins::new(tiles, seams, insides_matter)),
            rectangle,
            places: rectangle.places(),
            cells: vec![Laid::default(); count],
            laid: 0,
            used: vec![false; count],
            choices: Vec::new(),
            least_corner: 0,
            best: Vec::new(),
            best_is_current: 0,
        })
    }

    /// Shows `visit` every fit, but for turning the whole picture and for swapping twins.
    pub(crate) fn run(
        &mut self,
        budget: &mut Budget<'_>,
        mut visit: impl FnMut(&Self, &mut Budget<'_>) -> ControlFlow<()>,
    ) -> Result<(), Exhausted> {
        let Rectangle { columns, rows } = self.rectangle;
        if let Some([plain, mirrored]) = self.forced_corner() {
            // A square's transpose is a fit too, so one of the two is enough.
            if self.run_from(plain, budget, &mut visit)?.is_continue() && columns != rows {
                let _ = self.run_from(mirrored, budget, &mut visit)?;
            }
            return Ok(());
        }
        // A square, or a single row, has a mirror that keeps the corner in its place.
        let is_needed =
            |start: &Laid| start.orientation().is_rotation() || (columns != rows && rows > 1);
        for start in (0..self.cells.len()).flat_map(Laid::all).filter(is_needed) {
            self.least_corner = start.tile();
            if self.run_from(start, budget, &mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// The most tiles that were ever in place without making a fit, each with its cell.
    pub(crate) fn best_partial(&self) -> impl ExactSizeIterator<Item = (usize, Laid)> {
        self.places.iter().zip(&self.best).map(|(place, &laid)| (place.cell(), laid))
    }

    /// A tile with two unique edges side by side can only be a corner. Gives the two ways to lay it
    /// with those edges at the top and the left.
    fn forced_corner(&self) -> Option<[Laid; 2]> {
        let next_clockwise = |edge: usize| edge & !3 | (edge + 1) & 3;
        let edge = (0..4 * self.cells.len()).find(|&edge| {
            self.seams.is_unique(edge) && self.seams.is_unique(next_clockwise(edge))
        })?;
        let reading = Reading::of_edge(edge);
        Some([Laid::with(reading, Left), Laid::with(reading.reversed_if(true), Up)])
    }

    /// Visits the fits that have `start` in the top left corner.
    fn run_from(
        &mut self,
        start: Laid,
        budget: &mut Budget<'_>,
        visit: &mut impl FnMut(&Self, &mut Budget<'_>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        self.take_back_to(0);
        let is_allowed = self.twins.as_ref().is_none_or(|twins| twins.allow(start, &self.used));
        if !is_allowed || !self.rim.try_to_add(self.seams, start, self.places[0]) {
            return Ok(ControlFlow::Continue(()));
        }
        (self.cells[0], self.used[start.tile()], self.laid) = (start, true, 1);

        let mut resume = None;
        loop {
            let limit = budget.left();
            // The same code twice, so that puzzles without twins do not pay for asking about them.
            budget.spend(if self.twins.is_some() {
                self.extend::<true>(resume, limit)
            } else {
                self.extend::<false>(resume, limit)
            });
            if self.laid < self.cells.len() {
                self.remember_if_best();
            } else if visit(self, budget).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            budget.check()?;
            let Some((laid, candidate)) = self.choices.pop() else {
                return Ok(ControlFlow::Continue(()));
            };
            self.take_back_to(laid);
            resume = Some(candidate);
        }
    }

    /// Lays tiles until the rectangle is full or none fits, noting the candidates not yet tried.
    /// Returns how many it looked at, and stops if that is past the `limit`.
    #[inline(never)]
    fn extend<const TWINS: bool>(&mut self, mut resume: Option<Reading>, limit: usize) -> usize {
        let (tiles, seams, columns) = (self.tiles, self.seams, self.rectangle.columns);
        let twins = self.twins.as_ref().filter(|_| TWINS);
        let (cells, used) = (&mut self.cells[..], &mut self.used[..]);
        let (mut count, mut looks) = (self.laid, 0);

        'places: for &place in &self.places[count..] {
            let cell = place.cell();
            let from_above = (!place.is_on(Up)).then(|| cells[cell - columns].demand(Down));
            let (demand, from_above) = match from_above {
                Some(demand) if place.is_on(Left) => (demand, None),
                _ => (cells[cell - 1].demand(Right), from_above.map(|demand| tiles.spell(demand))),
            };

            let mut candidate = resume.take().unwrap_or_else(|| seams.next(demand));
            // Without twins an edge has one partner, so only with them can a place take long.
            while candidate != demand && (!TWINS || looks <= limit) {
                let laid = if place.is_on(Left) {
                    Laid::with(candidate, Up)
                } else {
                    Laid::with(candidate, Left)
                };
                (candidate, looks) = (seams.next(candidate), looks + 1);
                let fits = from_above
                    .is_none_or(|spelling| tiles.spell(laid.reading(Up)) == spelling)
                    && !used[laid.tile()]
                    && twins.is_none_or(|twins| twins.allow(laid, used));
                let is_too_early = || {
                    twins.map_or(laid.tile(), |twins| twins.eldest(laid.tile())) < self.least_corner
                        && place.is_corner()
                };
                if fits
                    && (place.is_inner()
                        || !is_too_early() && self.rim.try_to_add(seams, laid, place))
                {
                    if candidate != demand {
                        self.choices.push((count, candidate));
                    }
                    (cells[cell], used[laid.tile()], count) = (laid, true, count + 1);
                    continue 'places;
                }
            }
            break;
        }
        self.laid = count;
        looks
    }

    fn take_back_to(&mut self, laid: usize) {
        for &place in &self.places[laid..self.laid] {
            let tile = self.cells[place.cell()];
            self.used[tile.tile()] = false;
            self.rim.remove(self.seams, tile, place);
        }
        (self.laid, self.best_is_current) = (laid, self.best_is_current.min(laid));
    }

    fn remember_if_best(&mut self) {
        if self.laid > self.best.len() {
            self.best.truncate(self.best_is_current);
            let changed = &self.places[self.best_is_current..self.laid];
            self.best.extend(changed.iter().map(|place| self.cells[place.cell()]));
            self.best_is_current = self.laid;
        }
    }
}
