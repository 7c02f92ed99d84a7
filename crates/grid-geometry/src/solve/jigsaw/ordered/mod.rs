//! The search when there is a marked rim or a pin. It chooses an order of the board's places, and
//! then fills them in that order by backtracking.
//!
//! A [`Plan`] is one such search: a size, some pins, and the order. A rectangle may need several
//! plans, for example one for each corner that a certain tile could lie in. They run one after
//! another.
//!
//! Until the first fit is found, an eighth of the steps go to [scouts](crate::solve::scouts).
//!
//! | Module | Job |
//! | --- | --- |
//! | `rim` | Which tiles the rim allows in which places |
//! | `pins` | The pins that each plan starts from |
//! | `orders` | The fixed orders of filling, such as row by row |
//! | `plan` | Estimates the cost of each order, and picks the cheapest |
//! | `bits` | Gives each pose a bit |
//! | `sets` | Sets of those bits, which give the candidates for a place |
//! | `backtrack` | The inner loop |

mod backtrack;
mod bits;
mod orders;
mod pins;
mod plan;
mod rim;
mod sets;

use alloc::vec::Vec;

use self::backtrack::Backtracker;
use self::plan::{Plan, cheapest_plans};
use super::search::{Branch, RectangleSearch, StopReason};
use super::tiles::index::TileIndex;
use super::tiles::pose::Pose;
use super::tiles::puzzle::Puzzle;
use crate::solve::scouts::Schedule;
use crate::{Grid, Orientation2, Point2};

/// The scouts get one step in this many.
const ONE_STEP_IN: u64 = 8;

pub(super) struct OrderedSearch {
    plans: Vec<Plan>,
    /// The index of the plan that is being searched.
    current: usize,
    /// The exhaustive search of that plan, once it has begun.
    backtracker: Option<Backtracker>,
    schedule: Schedule,
    /// The bit of the pose at each depth, on the latest full board.
    full_board: Vec<u32>,
}

impl OrderedSearch {
    /// `rectangle` is no taller than it is wide.
    pub(super) fn new(tiles: &TileIndex<'_>, rectangle: Point2) -> Self {
        let mut plans = Vec::new();
        for size in board_sizes(tiles.puzzle, rectangle) {
            plans.extend(cheapest_plans(tiles, size));
        }
        let schedule = match tiles.puzzle.tuning.steps_per_scout {
            Some(steps) => Schedule::new(steps, ONE_STEP_IN),
            None => Schedule::NEVER,
        };
        Self { plans, current: 0, backtracker: None, schedule, full_board: Vec::new() }
    }
}

/// Returns the sizes to search for this rectangle: lying down, standing upright, or both.
fn board_sizes(puzzle: &Puzzle, rectangle: Point2) -> Vec<Point2> {
    if let Some(wanted) = puzzle.size {
        return alloc::vec![wanted];
    }
    let upright = Orientation2::TRANSPOSE.apply_to_size(rectangle);
    // An upright fit is nothing new if the group can turn it on its side, and no pin prevents that.
    let can_be_turned = puzzle.pins.is_empty()
        && puzzle.orientation_for_wanted_size(upright) != Some(Orientation2::IDENTITY);
    if upright == rectangle || can_be_turned {
        alloc::vec![rectangle]
    } else {
        alloc::vec![rectangle, upright]
    }
}

impl RectangleSearch for OrderedSearch {
    fn run(&mut self, tiles: &TileIndex<'_>, steps: &mut u64, limit: u64) -> StopReason {
        while let Some(plan) = self.plans.get(self.current) {
            if *steps >= limit {
                return StopReason::StepLimit;
            }

            // Run either a new scout, or the exhaustive search until the next scout is due.
            let mut scout = None;
            let (backtracker, last_step) = match self.schedule.start_scout(*steps) {
                Some(last_step) => {
                    let seed = *steps;
                    (scout.insert(Backtracker::from_random_board(tiles, plan, seed)), last_step)
                }
                None => {
                    let exhaustive =
                        self.backtracker.get_or_insert_with(|| Backtracker::new(tiles, plan));
                    (exhaustive, self.schedule.next_scout())
                }
            };

            match backtracker.run(tiles, plan, steps, last_step.min(limit)) {
                StopReason::FullBoard => {
                    self.full_board.clone_from(&backtracker.board.laid);
                    self.schedule = Schedule::NEVER;
                    return StopReason::FullBoard;
                }
                // A scout skips part of the plan, so only the exhaustive search can finish it.
                StopReason::Exhausted if scout.is_none() => {
                    self.current += 1;
                    self.backtracker = None;
                }
                StopReason::Exhausted | StopReason::StepLimit => {}
            }
        }
        StopReason::Exhausted
    }

    fn full_board(&self) -> (Grid<Pose>, Branch) {
        let plan = &self.plans[self.current];
        let mut board = Grid::from_size(plan.size, Pose::default());
        for (&bit, place) in self.full_board.iter().zip(&plan.order.places) {
            board[place.point] = plan.sets.pose(bit);
        }
        (board, Branch::Plan(self.current))
    }

    fn first_branch_with(&self, board: &Grid<Pose>) -> Option<Branch> {
        let finds_board = |plan: &Plan| {
            plan.size == board.size() && plan.pins.iter().all(|&(place, pose)| board[place] == pose)
        };
        self.plans.iter().position(finds_board).map(Branch::Plan)
    }
}
