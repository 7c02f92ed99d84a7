//! Chooses the pins to start from, and the order in which to fill the board.
//!
//! Every order finds the same fits, but one may try a hundred times as many tiles as another. For
//! example, laying the rim first is fast if the rim can be closed in few ways, and hopeless if it
//! can be closed in many. So the planner estimates the cost of several orders, and takes the
//! cheapest. It compares the fixed [`orders`] with a greedy one, which always takes the place that
//! has the fewest candidates.
//!
//! The *cost* of an order is the number of partly filled boards that its search goes through. The
//! planner estimates that by a breadth-first search that keeps only a sample of the boards at each
//! depth. If it keeps one board in ten, each of those counts for ten from then on.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::bits::bits_in;
use super::orders;
use super::pins::case_splits;
use super::sets::{Board, Place, PoseSets};
use crate::solve::jigsaw::tiles::index::TileIndex;
use crate::solve::jigsaw::tiles::pose::Placements;
use crate::{Grid, Point2};

/// The most boards that an estimate keeps at each depth.
const SAMPLE_SIZE: usize = 128;

/// Larger puzzles are filled outwards, without an estimate, whose time grows with the square of the
/// number of tiles. They can be solved only if their edges seldom repeat, and then that order is
/// fast.
const MAX_TILES_TO_ESTIMATE: usize = 400;

/// One board of a sample takes about as long as this many boards of the real search.
const COST_PER_SAMPLED_BOARD: usize = 8;

/// Planning stops once it has cost more than this share of the cheapest search found so far.
const MAX_PLANNING_SHARE: f64 = 1.0 / 8.0;

/// A board with its pins, and the order in which to fill it.
pub(super) struct Plan {
    pub(super) size: Point2,
    pub(super) pins: Placements,
    pub(super) sets: PoseSets,
    pub(super) order: FillOrder,
}

pub(super) struct FillOrder {
    /// Every place of the board, the pinned places first.
    pub(super) places: Vec<Place>,
    /// The estimated cost, or 0 if it was not estimated.
    cost: f64,
}

/// Returns plans that together find all fits of this size: one for each case of the cheapest split.
pub(super) fn cheapest_plans(tiles: &TileIndex<'_>, size: Point2) -> Vec<Plan> {
    let mut planner = Planner { tiles, size, planning_cost: 0.0 };
    let mut best_plans = Vec::new();
    let mut best_cost = None;
    for cases in case_splits(tiles, size) {
        if best_cost.is_some_and(|best_cost| planner.should_settle_for(best_cost)) {
            break;
        }
        let mut plans = Vec::new();
        for pins in cases {
            plans.push(planner.plan(pins));
        }
        let cost: f64 = plans.iter().map(|plan| plan.order.cost).sum();
        if best_cost.is_none_or(|best_cost| cost < best_cost) {
            best_plans = plans;
            best_cost = Some(cost);
        }
    }
    best_plans
}

struct Planner<'a> {
    tiles: &'a TileIndex<'a>,
    size: Point2,
    /// What the estimates have cost so far, measured in boards of the real search.
    planning_cost: f64,
}

/// A board of a sample, and a pose that can go in its next place.
#[derive(Clone, Copy)]
struct Extension<'a> {
    board: &'a Board,
    bit: usize,
}

impl Planner<'_> {
    fn is_too_large_to_estimate(&self) -> bool {
        self.tiles.puzzle.len() > MAX_TILES_TO_ESTIMATE
    }

    /// Whether to stop looking for something cheaper than a search with this cost.
    fn should_settle_for(&self, cost: f64) -> bool {
        self.is_too_large_to_estimate() || self.planning_cost > MAX_PLANNING_SHARE * cost
    }

    fn plan(&mut self, pins: Placements) -> Plan {
        let sets = PoseSets::new(self.tiles, self.size, &pins);
        let pinned_places = Vec::from_iter(pins.iter().map(|&(place, _)| place));
        let order = self.cheapest_order(&sets, &pinned_places);
        Plan { size: self.size, pins, sets, order }
    }

    fn cheapest_order(&mut self, sets: &PoseSets, pinned_places: &[Point2]) -> FillOrder {
        let first = pinned_places.first().copied().unwrap_or(Point2::ZERO);
        let after_pins = |order: &[Point2]| [pinned_places, order].concat();

        if let Some(index) = self.tiles.puzzle.tuning.fixed_order {
            let mut fixed_orders = orders::from_nearest_corner(first, self.size);
            fixed_orders.push(orders::outwards(first, self.size));
            let order = &fixed_orders[index % fixed_orders.len()];
            return self.without_estimate(sets, &after_pins(order));
        }
        if self.is_too_large_to_estimate() {
            return self.without_estimate(sets, &after_pins(&orders::outwards(first, self.size)));
        }

        // Given only the pinned places, this makes the greedy order.
        let mut best = self.with_estimate(sets, pinned_places);
        for order in orders::from_nearest_corner(first, self.size) {
            if self.should_settle_for(best.cost) {
                break;
            }
            let order = self.with_estimate(sets, &after_pins(&order));
            if order.cost < best.cost {
                best = order;
            }
        }
        best
    }

    fn with_estimate(&mut self, sets: &PoseSets, points: &[Point2]) -> FillOrder {
        self.fill_order(sets, points, alloc::vec![sets.empty_board.clone()])
    }

    fn without_estimate(&mut self, sets: &PoseSets, points: &[Point2]) -> FillOrder {
        self.fill_order(sets, points, Vec::new())
    }

    /// Makes the order that follows `points`, skipping repeats, and continues greedily where they
    /// end. Its cost is the estimated number of boards that grow from those in `sample`.
    fn fill_order(
        &mut self,
        sets: &PoseSets,
        points: &[Point2],
        mut sample: Vec<Board>,
    ) -> FillOrder {
        let mut order = FillOrder { places: Vec::new(), cost: 0.0 };
        let mut points = points.iter().copied();
        // The depth of each place that is already in the order.
        let mut depths = Grid::from_size(self.size, None);
        // How many boards of the real search each board of the sample stands for.
        let mut weight = 1.0;

        for depth in 0..self.tiles.puzzle.len() {
            let point = match points.find(|&point| depths[point].is_none()) {
                Some(point) => point,
                None => self.most_constrained_place(sets, &depths, &sample),
            };
            let place = sets.place(point, &depths);
            depths[point] = Some(depth as u32);

            let extensions = self.extensions(sets, &place, &sample);
            let total = extensions.len();
            let kept = total.min(SAMPLE_SIZE);
            order.places.push(place);
            order.cost += weight * total as f64;
            weight *= total as f64 / kept.max(1) as f64;
            self.planning_cost += (COST_PER_SAMPLED_BOARD * kept) as f64;

            let mut next_sample = Vec::with_capacity(kept);
            for part in 0..kept {
                let Extension { board, bit } = extensions[pick_from_part(part, kept, total)];
                let mut board = board.clone();
                sets.lay(&mut board, depth, bit);
                next_sample.push(board);
            }
            sample = next_sample;
        }
        order
    }

    /// Of the empty places next to filled ones, returns the one with the fewest candidates over the
    /// whole sample. A tie goes to the place with more filled neighbours. On an empty board, it
    /// returns the top left.
    fn most_constrained_place(
        &self,
        sets: &PoseSets,
        depths: &Grid<Option<u32>>,
        sample: &[Board],
    ) -> Point2 {
        let filled_neighbors =
            |point| depths.orthogonal_neighbors(point).filter(|(_, depth)| depth.is_some()).count();
        let candidates = |point| self.extensions(sets, &sets.place(point, depths), sample).len();
        depths
            .positions(&None)
            .filter(|&point| filled_neighbors(point) > 0)
            .min_by_key(|&point| (candidates(point), Reverse(filled_neighbors(point))))
            .unwrap_or(Point2::ZERO)
    }

    /// Returns every way to fill `place` on every board of the sample.
    fn extensions<'b>(
        &self,
        sets: &PoseSets,
        place: &Place,
        sample: &'b [Board],
    ) -> Vec<Extension<'b>> {
        let mut extensions = Vec::new();
        for board in sample {
            for word in place.words.clone() {
                let candidates = sets.candidates(self.tiles, board, place, word);
                extensions.extend(bits_in(word, candidates).map(|bit| Extension { board, bit }));
            }
        }
        extensions
    }
}

/// Divides `0..total` into `parts` equal parts, and returns an index from the given `part`. This is
/// stratified sampling. For a total of 1,280 and 128 parts, part 3 gives an index from 30 to 39.
///
/// The position within the part varies. Always taking the first index would favour the first
/// candidate of each board.
fn pick_from_part(part: usize, parts: usize, total: usize) -> usize {
    /// Any large prime would do: its multiples are scattered over `0..total`.
    const SCATTER: usize = 7919;
    // Both of these are `parts` times too large, so that they are whole numbers.
    let start = part * total;
    let offset = part * SCATTER % total;
    (start + offset) / parts
}
