//! The order in which to fill a board that has a rim or a pin.
//!
//! Any order finds the same fits, but one may try a hundred times as many tiles as another. Laying
//! the rim first is quick if the rim can be closed in few ways, and hopeless if in many. So several
//! orders are rated by a sample of their search, and the quickest is taken. One is *greedy*: it
//! always takes the place that the fewest tiles suit, over the whole sample. The others are fixed:
//!
//! ```text
//!       rows         the rim first       outwards
//!    a  b  c  d       a  b  c  d       a  b  e  j
//!    e  f  g  h       e  m  n  l       c  d  f  k
//!    i  j  k  l       f  o  p  k       g  h  i  l
//!    m  n  o  p       g  h  i  j       m  n  o  p
//! ```

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::sets::{Board, Place, Sets, slots_in};
use crate::solve::jigsaw::search::Laid;
use crate::solve::jigsaw::tiles::index::Stock;
use crate::{Bounds2, Direction, Grid, Orientation2, Point2};

/// So many partly filled boards stand for all of their depth.
const SAMPLE: usize = 128;

/// Rating takes time with the square of the tiles. A larger puzzle can only be solved if its edges
/// seldom repeat, and then filling outwards is quick.
const MOST_TILES_RATED: usize = 400;

/// Rating an order takes about as long as searching so many boards for each of the sample.
const COST_OF_RATING: usize = 8;

/// A board with its pins, and an order of filling it.
pub(super) struct Plan {
    pub(super) size: Point2,
    pub(super) pins: Laid,
    pub(super) sets: Sets,
    pub(super) places: Vec<Place>,
    /// About how many partly filled boards the whole search goes through.
    boards: f64,
}

/// Plans for one of the `choices`, each of which is some sets of pins that lead to all the fits.
pub(super) fn quickest_plans(
    stock: &Stock<'_>,
    size: Point2,
    choices: Vec<Vec<Laid>>,
) -> Vec<Plan> {
    let mut planner = Planner { stock, size, spent: 0.0 };
    let mut best: Option<(f64, Vec<Plan>)> = None;
    for choice in choices {
        if best.as_ref().is_some_and(|&(boards, _)| planner.has_spent_enough_on(boards)) {
            break;
        }
        let plans = Vec::from_iter(choice.into_iter().map(|pins| planner.quickest_plan(pins)));
        let boards = plans.iter().map(|plan| plan.boards).sum();
        if best.as_ref().is_none_or(|&(fewest, _)| boards < fewest) {
            best = Some((boards, plans));
        }
    }
    best.map_or(Vec::new(), |(_, plans)| plans)
}

struct Planner<'a> {
    stock: &'a Stock<'a>,
    size: Point2,
    /// How many boards could have been searched in the time that rating has taken.
    spent: f64,
}

impl Planner<'_> {
    /// Whether to stop looking for something quicker than a search of so many boards.
    fn has_spent_enough_on(&self, boards: f64) -> bool {
        self.stock.puzzle.len() > MOST_TILES_RATED || 8.0 * self.spent > boards
    }

    fn quickest_plan(&mut self, pins: Laid) -> Plan {
        let (size, sets) = (self.size, Sets::new(self.stock, self.size, &pins));
        let pinned = Vec::from_iter(pins.iter().map(|&(place, _)| place));
        let first = pinned.first().copied().unwrap_or(Point2::ZERO);
        if let Some(index) = self.stock.puzzle.tuning.fixed_order {
            let mut orders = orders_from_the_corner_near(first, size);
            orders.push(outwards(first, size));
            let order = [pinned, orders.swap_remove(index % orders.len())].concat();
            let (boards, places) = self.rate(&sets, &order, Vec::new());
            return Plan { size, pins, sets, places, boards };
        }
        let is_large = self.stock.puzzle.len() > MOST_TILES_RATED;
        let (mut boards, mut places) = match is_large {
            true => self.rate(&sets, &[pinned.clone(), outwards(first, size)].concat(), Vec::new()),
            false => self.rate(&sets, &pinned, alloc::vec![sets.empty_board.clone()]),
        };
        for order in orders_from_the_corner_near(first, size) {
            if self.has_spent_enough_on(boards) {
                break;
            }
            let order = [pinned.clone(), order].concat();
            let next = self.rate(&sets, &order, alloc::vec![sets.empty_board.clone()]);
            if next.0 < boards {
                (boards, places) = next;
            }
        }
        Plan { size, pins, sets, places, boards }
    }

    /// Follows `order`, skipping places that come twice, and goes on greedily where it ends. Returns
    /// the places, after about how many partly filled boards grow from the `sample` on the way.
    ///
    /// Each place is filled in all ways, but only a sample of the boards is kept. If that is one in
    /// ten, each of them counts for ten from then on.
    fn rate(&mut self, sets: &Sets, order: &[Point2], mut sample: Vec<Board>) -> (f64, Vec<Place>) {
        let (mut depths, mut places) = (Grid::from_size(self.size, None), Vec::new());
        let (mut order, mut weight, mut boards) = (order.iter().copied(), 1.0, 0.0);
        for depth in 0..self.stock.puzzle.len() {
            let point = order.find(|&point| depths[point].is_none());
            let point = point.unwrap_or_else(|| self.tightest_place(sets, &depths, &sample));
            let place = sets.place(point, &depths);
            depths[point] = Some(depth as u32);

            let ways = self.ways(sets, &place, &sample);
            let (all, kept) = (ways.len(), ways.len().min(SAMPLE));
            boards += weight * all as f64;
            weight *= all as f64 / kept.max(1) as f64;
            self.spent += (COST_OF_RATING * kept) as f64;
            // One from each equal share of the ways, and not always the first.
            let chosen = (0..kept).map(|share| ways[(share * all + share * 7919 % all) / kept]);
            let lay = |(board, slot): (&Board, usize)| {
                let mut board = board.clone();
                sets.lay(&mut board, depth, slot);
                board
            };
            sample = chosen.map(lay).collect();
            places.push(place);
        }
        (boards, places)
    }

    /// Of the empty places next to filled ones, the one with the fewest ways to fill it, and then with
    /// the most neighbours. On an empty board it is the top left.
    fn tightest_place(&self, sets: &Sets, depths: &Grid<Option<u32>>, sample: &[Board]) -> Point2 {
        let filled_around =
            |point| depths.orthogonal_neighbors(point).filter(|(_, depth)| depth.is_some()).count();
        let open = depths.positions(&None).filter(|&point| filled_around(point) > 0);
        let ways = |point| self.ways(sets, &sets.place(point, depths), sample).len();
        open.min_by_key(|&point| (ways(point), Reverse(filled_around(point)))).unwrap_or_default()
    }

    /// Each board of the `sample` with each slot that suits `place` on it.
    fn ways<'b>(&self, sets: &Sets, place: &Place, sample: &'b [Board]) -> Vec<(&'b Board, usize)> {
        let mut ways = Vec::new();
        for board in sample {
            for word in place.words.clone() {
                let slots = slots_in(word, sets.suiting(self.stock, board, place, word));
                ways.extend(slots.map(|slot| (board, slot)));
            }
        }
        ways
    }
}

/// Rows and the rim first, each running either way from a corner.
fn orders_from_the_corner_near(place: Point2, size: Point2) -> Vec<Vec<Point2>> {
    let mut orders = Vec::new();
    for turn in Orientation2::all() {
        let turned_size = turn.apply_to_size(size);
        let turned_place = turn.apply_to_cell(place, size);
        if 2 * turned_place.x() >= turned_size.x() || 2 * turned_place.y() >= turned_size.y() {
            continue;
        }
        for mut order in [block([0, 0], (turned_size - 1).0), rim_first(turned_size)] {
            for place in &mut order {
                *place = turn.inverse().apply_to_cell(*place, turned_size);
            }
            orders.push(order);
        }
    }
    orders
}

/// A rectangle that grows from `first`, by a line on each side in turn.
fn outwards(first: Point2, size: Point2) -> Vec<Point2> {
    let board = Bounds2::from_min_size(Point2::ZERO, size);
    let (mut order, mut area) = (alloc::vec![first], Bounds2::new(first, first));
    while area != board {
        for side in Direction::ALL {
            let grown = area.union(area.shifted(side.step())).intersection(board);
            grown.subtract(area).for_each(|line| order.extend(line.points()));
            area = grown;
        }
    }
    order
}

/// The top row, the rest of the rim counter-clockwise, and then all rows.
fn rim_first(size: Point2) -> Vec<Point2> {
    let [right, bottom] = (size - 1).0;
    let mut right_side = block([right, 0], [right, bottom]);
    right_side.reverse();
    let (top, left) = (block([0, 0], [right, 0]), block([0, 0], [0, bottom]));
    [top, left, block([0, bottom], [right, bottom]), right_side, block([0, 0], [right, bottom])]
        .concat()
}

/// The places from one corner to the other in reading order.
fn block([left, top]: [i32; 2], [right, bottom]: [i32; 2]) -> Vec<Point2> {
    (top..=bottom).flat_map(|y| (left..=right).map(move |x| Point2::new(x, y))).collect()
}
