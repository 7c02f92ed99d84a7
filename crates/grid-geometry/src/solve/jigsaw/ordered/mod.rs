//! The search when there is a rim or a pin: it fills the places of the board in a fixed order.
//!
//! Until there is a first fit, an eighth of the steps go to [scouts](crate::solve::scouts).

mod backtrack;
mod plan;
mod rim;
mod sets;

use alloc::vec::Vec;

use self::backtrack::Filling;
use self::plan::{Plan, quickest_plans};
use self::rim::{Rim, outer_sides};
use super::search::{Laid, Pause, Search, Start};
use super::tiles::index::Stock;
use super::tiles::pose::Pose;
use crate::solve::scouts::Schedule;
use crate::{Grid, Orientation2, Point2};

/// The scouts take one step in so many.
const ONE_STEP_IN: u64 = 8;

pub(super) struct Planned {
    plans: Vec<Plan>,
    /// The index of the plan that is being searched, and how far that is.
    current: usize,
    filling: Option<Filling>,
    schedule: Schedule,
    /// The slots of the last full board.
    found: Vec<u32>,
}

impl Planned {
    /// `rectangle` is no taller than it is wide.
    pub(super) fn new(stock: &Stock<'_>, rectangle: Point2) -> Self {
        let (puzzle, upright) = (stock.puzzle, Orientation2::TRANSPOSE.apply_to_size(rectangle));
        let mut sizes = alloc::vec![puzzle.size.unwrap_or(rectangle)];
        let is_same_turned =
            puzzle.pins.is_empty() && puzzle.turn_to_size(upright) != Some(Orientation2::IDENTITY);
        if puzzle.size.is_none() && upright != rectangle && !is_same_turned {
            sizes.push(upright);
        }
        let mut plans = Vec::new();
        for size in sizes {
            plans.extend(quickest_plans(stock, size, choices_of_pins(stock, size)));
        }
        let schedule = match puzzle.tuning.steps_per_scout {
            Some(steps) => Schedule::new(steps, ONE_STEP_IN),
            None => Schedule::NEVER,
        };
        Self { plans, current: 0, filling: None, schedule, found: Vec::new() }
    }
}

/// The ways to search a board of this size. Each is some sets of pins that together lead to all fits.
fn choices_of_pins(stock: &Stock<'_>, size: Point2) -> Vec<Vec<Laid>> {
    let (puzzle, kinds) = (stock.puzzle, &stock.kinds);
    if puzzle.pins.is_empty() {
        let rim = Rim::new(puzzle, size);
        return if rim.takes_all {
            corner_pins(stock, rim, size)
        } else {
            alloc::vec![alloc::vec![Laid::new()]]
        };
    }
    let (mut pins, mut is_pinned) = (Laid::new(), alloc::vec![false; puzzle.len()]);
    for &(place, pose) in &puzzle.pins {
        let is_on_board = (0..2).all(|axis| (0..size[axis]).contains(&place[axis]));
        let is_repeated = core::mem::replace(&mut is_pinned[pose.tile()], true)
            || pins.last().is_some_and(|&(last, _)| last == place);
        if !is_on_board || is_repeated || !puzzle.group.contains(pose.orientation()) {
            return Vec::new();
        }
        pins.push((place, kinds.first_alike(pose)));
    }
    alloc::vec![alloc::vec![pins]]
}

/// If the rim takes all the edges that are marked for it, a tile that suits a corner can lie nowhere
/// else. These are the ways to pin each such tile, less those that a turn of the whole board gives.
fn corner_pins(stock: &Stock<'_>, rim: Rim, size: Point2) -> Vec<Vec<Laid>> {
    let (puzzle, kinds) = (stock.puzzle, &stock.kinds);
    let [right, bottom] = (size - 1).0;
    let corners = [[0, 0], [right, 0], [0, bottom], [right, bottom]].map(Point2::from);
    let ways = |kind: usize| {
        let poses = Pose::all_of(kind).filter(|&pose| kinds.is_laid(pose));
        let ways = poses.flat_map(|pose| corners.map(|corner| (corner, pose)));
        ways.filter(|&(corner, pose)| rim.allows(puzzle.edges_of(pose), outer_sides(corner, size)))
    };
    let pins_of = |kind: usize| {
        let (mut pins, mut covered) = (Vec::new(), Vec::new());
        for (corner, pose) in ways(kind) {
            if !covered.contains(&(corner, pose)) {
                pins.push(alloc::vec![(corner, pose)]);
                let turns =
                    puzzle.group.orientations().filter(|turn| turn.apply_to_size(size) == size);
                covered.extend(turns.map(|turn| {
                    (turn.apply_to_cell(corner, size), kinds.first_alike(pose.then(turn.index())))
                }));
            }
        }
        pins
    };
    kinds.all().map(pins_of).filter(|pins| !pins.is_empty()).take(corners.len()).collect()
}

impl Search for Planned {
    fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause {
        while let Some(plan) = self.plans.get(self.current) {
            if *steps >= limit {
                return Pause::Limit;
            }
            let mut scout = None;
            let (filling, until) = match self.schedule.start_scout(*steps) {
                Some(last_step) => {
                    (scout.insert(Filling::from_anywhere(stock, plan, *steps)), last_step)
                }
                None => {
                    let filling = self.filling.get_or_insert_with(|| Filling::new(stock, plan));
                    (filling, self.schedule.next_scout())
                }
            };
            match filling.run(stock, plan, steps, until.min(limit)) {
                Pause::Fit => {
                    self.found.clone_from(&filling.board.laid);
                    self.schedule = Schedule::NEVER;
                    return Pause::Fit;
                }
                Pause::End if scout.is_none() => {
                    (self.current, self.filling) = (self.current + 1, None);
                }
                _ => {}
            }
        }
        Pause::End
    }

    fn found(&self) -> (Grid<Pose>, Start) {
        let plan = &self.plans[self.current];
        let mut board = Grid::from_size(plan.size, Pose::default());
        for (&slot, place) in self.found.iter().zip(&plan.places) {
            board[place.point] = plan.sets.pose(slot);
        }
        (board, (self.current, Point2::ZERO))
    }

    fn first_start_for(&self, board: &Grid<Pose>) -> Option<Start> {
        let leads_there = |plan: &Plan| {
            plan.size == board.size() && plan.pins.iter().all(|&(place, pose)| board[place] == pose)
        };
        Some((self.plans.iter().position(leads_there)?, Point2::ZERO))
    }
}
