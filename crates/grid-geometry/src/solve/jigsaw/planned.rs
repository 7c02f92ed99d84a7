//! The search when there is a rim or a pin: it fills the places of the board in a fixed order.

use alloc::vec::Vec;

use super::order::{Plan, quickest_plans};
use super::pose::Pose;
use super::rim::{Rim, outer_sides};
use super::search::{Laid, Pause, Search, Start};
use super::sets::{Board, SLOTS_PER_WORD, Word};
use super::stock::Stock;
use crate::{Grid, Orientation2, Point2};

pub(super) struct Planned {
    plans: Vec<Plan>,
    /// How many of those have been begun, and the last of them.
    begun: usize,
    filling: Option<Filling>,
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
        let plans = |size| quickest_plans(stock, size, choices_of_pins(stock, size));
        Self { plans: sizes.into_iter().flat_map(plans).collect(), begun: 0, filling: None }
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
        loop {
            if let Some(filling) = &mut self.filling {
                match filling.run(stock, &self.plans[self.begun - 1], steps, limit) {
                    Pause::End => {}
                    pause => return pause,
                }
            }
            let Some(plan) = self.plans.get(self.begun) else { return Pause::End };
            self.filling = Some(Filling::new(stock, plan));
            self.begun += 1;
        }
    }

    fn found(&self) -> (Grid<Pose>, Start) {
        let plan = &self.plans[self.begun - 1];
        let mut board = Grid::from_size(plan.size, Pose::default());
        let laid = self.filling.iter().flat_map(|filling| &filling.board.laid);
        laid.zip(&plan.places).for_each(|(&slot, place)| board[place.point] = plan.sets.pose(slot));
        (board, (self.begun - 1, Point2::ZERO))
    }

    fn first_start_for(&self, board: &Grid<Pose>) -> Option<Start> {
        let leads_there = |plan: &Plan| {
            plan.size == board.size() && plan.pins.iter().all(|&(place, pose)| board[place] == pose)
        };
        Some((self.plans.iter().position(leads_there)?, Point2::ZERO))
    }
}

/// One board as it is being filled.
struct Filling {
    board: Board,
    /// For each filled place, the poses that are still to be tried in the word of the one laid there.
    untried: Vec<Word>,
    /// The depth of the next place, the word that is being tried there, and the rest of its poses.
    next: (usize, usize, Word),
}

impl Filling {
    fn new(stock: &Stock<'_>, Plan { sets, places, .. }: &Plan) -> Self {
        let (board, word) = (sets.empty_board.clone(), places[0].words.start);
        let next = (0, word, sets.suiting(stock, &board, &places[0], word));
        Self { board, untried: alloc::vec![0; places.len()], next }
    }

    fn run(&mut self, stock: &Stock<'_>, plan: &Plan, steps: &mut u64, limit: u64) -> Pause {
        let (Plan { sets, places, .. }, Self { board, untried, next }) = (plan, self);
        let ((mut depth, mut word, mut poses), mut taken) = (*next, *steps);
        let pause = loop {
            let place = if poses != 0 {
                // Lay the next pose, and go on to the next place.
                sets.lay(board, depth, word * SLOTS_PER_WORD + poses.trailing_zeros() as usize);
                untried[depth] = poses & (poses - 1);
                (depth, poses, taken) = (depth + 1, 0, taken + 1);
                let Some(place) = places.get(depth) else { break Pause::Fit };
                word = place.words.start;
                place
            } else if let Some(place) = places.get(depth).filter(|it| word + 1 < it.words.end) {
                word += 1;
                place
            } else if depth > 0 {
                depth -= 1;
                (word, poses) = (sets.take(board, depth) / SLOTS_PER_WORD, untried[depth]);
                continue;
            } else {
                break Pause::End;
            };
            poses = sets.suiting(stock, board, place, word);
            taken += 1;
            if taken >= limit {
                break Pause::Limit;
            }
        };
        (*next, *steps) = ((depth, word, poses), taken);
        pause
    }
}
