//! Every way to fit the tiles into a rectangle.
//!
//! The search starts in the top left corner and grows a square, a column and a row at a time, so
//! that all but two tiles of each step have two neighbours to agree with. Where edges are unique
//! there is one candidate for each place, and the search is a single pass.

mod budget;
mod rectangle;
mod seams;
mod twins;

use std::ops::ControlFlow;

use grid_geometry::Direction::{Down, Left, Right, Up};

pub(crate) use budget::{Budget, Exhausted};
use rectangle::Place;
pub(crate) use rectangle::Rectangle;
pub(crate) use seams::Seams;
pub(crate) use twins::Twins;

use crate::Tiles;
use crate::tiles::{Laid, TURN_FOR};

/// A candidate for a place: an edge that is to touch the neighbour, and whether its tile is
/// mirrored. An edge says which it must be, unless it is a palindrome.
#[derive(Clone, Copy)]
struct Candidate {
    edge: usize,
    only_mirrored: bool,
}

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
    /// For each place that has candidates left, its number and the next of them.
    choices: Vec<(usize, Candidate)>,
    /// For each class, whether an odd number of its edges are not on the rim so far.
    odd: Vec<bool>,
    /// The places on the rim beyond those that the odd classes need.
    spare_rim: isize,
    /// No corner may hold a tile before this one, whose turn in the top left corner is over.
    least_corner: u32,
    /// The longest run of places that was ever filled, and how much of it is still on the table.
    best: Vec<Laid>,
    best_is_current: usize,
}

impl<'a> Search<'a> {
    /// `None` if the rim is too short for the edges that can have no partner.
    pub(crate) fn new(
        tiles: &'a Tiles,
        seams: &'a Seams,
        odd: &[bool],
        rectangle: Rectangle,
        insides_matter: bool,
    ) -> Option<Self> {
        let count = tiles.ids.len();
        let spare_rim =
            (2 * (rectangle.columns + rectangle.rows)).checked_sub(seams.odd_classes)?;
        Some(Self {
            tiles,
            seams,
            twins: seams.has_repeats.then(|| Twins::new(tiles, seams, insides_matter)),
            rectangle,
            places: rectangle.places(),
            cells: vec![Laid::default(); count],
            laid: 0,
            used: vec![false; count],
            choices: Vec::new(),
            odd: odd.to_vec(),
            spare_rim: spare_rim as isize,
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
            for start in [plain, mirrored].into_iter().take(if columns == rows { 1 } else { 2 }) {
                if self.run_from(start, budget, &mut visit)?.is_break() {
                    break;
                }
            }
            return Ok(());
        }
        // A square, or a single row, has a mirror that keeps the corner in its place.
        let turns = if columns == rows || rows == 1 { 4 } else { 8 };
        for start in (0..self.cells.len() as u32)
            .flat_map(|tile| (0..turns).map(move |turn| Laid { tile, turn }))
        {
            self.least_corner = start.tile;
            if self.run_from(start, budget, &mut visit)?.is_break() {
                break;
            }
        }
        Ok(())
    }

    /// Visits the fits that have `start` in the top left corner.
    fn run_from(
        &mut self,
        start: Laid,
        budget: &mut Budget<'_>,
        visit: &mut impl FnMut(&Self, &mut Budget<'_>) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Exhausted> {
        self.take_back_to(0);
        let mut next = self.try_to_lay(start, self.places[0]).then_some((1, None));
        while let Some((laid, resume)) = next {
            budget.check()?;
            self.take_back_to(laid);
            self.extend(resume, budget);
            if self.laid < self.cells.len() {
                self.remember_if_best();
            } else if visit(self, budget).is_break() {
                return Ok(ControlFlow::Break(()));
            }
            next = self.choices.pop().map(|(laid, candidate)| (laid, Some(candidate)));
        }
        Ok(ControlFlow::Continue(()))
    }

    /// The most tiles that were ever in place without making a fit, each with its cell.
    pub(crate) fn best_partial(&self) -> impl ExactSizeIterator<Item = (usize, Laid)> {
        self.places.iter().zip(&self.best).map(|(place, &laid)| (place.cell as usize, laid))
    }

    /// A tile with two unique edges side by side can only be a corner. Gives the two orientations
    /// that put those edges at the top and the left.
    fn forced_corner(&self) -> Option<[Laid; 2]> {
        (0..self.cells.len()).find_map(|tile| {
            let unique: u32 =
                (0..4).map(|side| u32::from(self.seams.is_unique(4 * tile + side)) << side).sum();
            let with_next = unique & (unique >> 1 | unique << 3);
            let side = (with_next != 0).then(|| with_next.trailing_zeros() as usize)?;
            let turns = [TURN_FOR[Left.index()][side], TURN_FOR[Up.index()][side + 4]];
            Some(turns.map(|turn| Laid { tile: tile as u32, turn }))
        })
    }

    /// Lays tiles until the rectangle is full or none fits, noting the candidates not yet tried.
    fn extend(&mut self, mut resume: Option<Candidate>, budget: &mut Budget<'_>) {
        let (tiles, seams, columns) = (self.tiles, self.seams, self.rectangle.columns);
        let mut looks = 0;
        'places: while let Some(&place) = self.places.get(self.laid) {
            let cell = place.cell as usize;
            let (neighbor, facing) = if place.is_on(Left) {
                (self.cells[cell - columns], Down)
            } else {
                (self.cells[cell - 1], Right)
            };
            let (origin, demand) = (neighbor.edge_at(facing), tiles.demand(neighbor, facing));
            let from_above =
                (!place.is_on(Up)).then(|| tiles.demand(self.cells[cell - columns], Down));

            let mut candidate = resume
                .take()
                .unwrap_or(Candidate { edge: seams.next(origin), only_mirrored: false });
            while candidate.edge != origin {
                looks += 1;
                let (tile, side) = (candidate.edge / 4, candidate.edge % 4);
                let readings = &tiles.readings[tile];
                let mirrored = candidate.only_mirrored | (readings[side] != demand);
                let turn = TURN_FOR[facing.opposite().index()][side + 4 * usize::from(mirrored)];
                let laid = Laid { tile: tile as u32, turn };

                let only_mirrored =
                    (readings[side] == readings[side + 4]) & !candidate.only_mirrored;
                candidate = Candidate {
                    edge: if only_mirrored { candidate.edge } else { seams.next(candidate.edge) },
                    only_mirrored,
                };
                if from_above.is_none_or(|demand| tiles.reading(laid, Up) == demand)
                    && self.try_to_lay(laid, place)
                {
                    if candidate.edge != origin {
                        self.choices.push((self.laid - 1, candidate));
                    }
                    continue 'places;
                }
            }
            break;
        }
        budget.spend(looks);
    }

    #[inline(always)]
    fn try_to_lay(&mut self, laid: Laid, place: Place) -> bool {
        let eldest = self.twins.as_ref().map_or(laid.tile, |twins| twins.eldest(laid.tile));
        if self.used[laid.tile as usize]
            || self.twins.as_ref().is_some_and(|twins| !twins.allow(laid, &self.used))
        {
            return false;
        }
        if place.rim != 0 {
            if eldest < self.least_corner && place.is_corner() {
                return false;
            }
            self.put_on_rim(laid, place);
            if self.spare_rim < 0 {
                self.take_off_rim(laid, place);
                return false;
            }
        }
        (self.cells[place.cell as usize], self.used[laid.tile as usize]) = (laid, true);
        self.laid += 1;
        true
    }

    /// An edge of an even class uses up two spare places: its own, and one for its odd fellow.
    #[inline(always)]
    fn put_on_rim(&mut self, laid: Laid, place: Place) {
        for side in place.rim_sides() {
            let odd = &mut self.odd[self.seams.class(laid.edge_at(side))];
            *odd ^= true;
            self.spare_rim -= 2 * isize::from(*odd);
        }
    }

    fn take_off_rim(&mut self, laid: Laid, place: Place) {
        for side in place.rim_sides() {
            let odd = &mut self.odd[self.seams.class(laid.edge_at(side))];
            self.spare_rim += 2 * isize::from(*odd);
            *odd ^= true;
        }
    }

    fn take_back_to(&mut self, laid: usize) {
        while self.laid > laid {
            self.laid -= 1;
            let place = self.places[self.laid];
            let tile = self.cells[place.cell as usize];
            self.used[tile.tile as usize] = false;
            self.take_off_rim(tile, place);
        }
        self.best_is_current = self.best_is_current.min(laid);
    }

    fn remember_if_best(&mut self) {
        if self.laid > self.best.len() {
            self.best.truncate(self.best_is_current);
            let changed = &self.places[self.best_is_current..self.laid];
            self.best.extend(changed.iter().map(|place| self.cells[place.cell as usize]));
            self.best_is_current = self.laid;
        }
    }
}
