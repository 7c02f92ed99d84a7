//! The search when no tile's place is known: a [`Growth`] from the anchor, in each of its
//! orientations in turn.

pub(super) mod growth;

use alloc::vec::Vec;

use self::growth::Growth;
use super::search::{Pause, Search, Start};
use super::tiles::index::Stock;
use super::tiles::pose::Pose;
use crate::{Bounds2, Grid, Orientation2, Point2};

pub(super) struct Anchored {
    growth: Growth,
    /// The anchor's kind, or `None` if every kind is tried as the top left corner.
    anchor: Option<usize>,
    /// The orientations that a first tile is laid in.
    turns: Vec<Orientation2>,
    /// The first tiles that are still to be tried, the next one last.
    untried: Vec<Pose>,
}

impl Anchored {
    /// `size` is no taller than it is wide, and `kinds` are the rarest first.
    pub(super) fn new(stock: &Stock<'_>, size: Point2, kinds: &[usize]) -> Self {
        // Each tile of the anchor's kind finds every fit again. If even the rarest kind has more tiles
        // than there are kinds, trying each kind as the corner is less work.
        let anchor =
            Some(kinds[0]).filter(|&kind| stock.kinds.counts[kind] as usize <= kinds.len());
        let first_kinds = if anchor.is_some() { &kinds[..1] } else { kinds };

        // The four rotations bring each quarter of a square to the top left. An oblong may also stand
        // upright, so it takes all eight orientations.
        let turns = Orientation2::all().filter(|turn| turn.is_rotation() || size.x() != size.y());
        let can_be_wanted = |turn: &Orientation2| {
            stock.puzzle.turn_to_size(turn.inverse().apply_to_size(size)).is_some()
        };
        let turns = Vec::from_iter(turns.filter(can_be_wanted));
        let poses = |&kind| turns.iter().map(move |turn| Pose::new(kind, turn.index()));
        let untried = first_kinds.iter().flat_map(poses).rev().collect();
        Self { growth: Growth::new(stock, size, anchor.is_none()), anchor, turns, untried }
    }
}

impl Search for Anchored {
    fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause {
        loop {
            match self.growth.run(stock, steps, limit) {
                Pause::End => match self.untried.pop() {
                    Some(first) => self.growth.start(first),
                    None => return Pause::End,
                },
                pause => return pause,
            }
        }
    }

    fn found(&self) -> (Grid<Pose>, Start) {
        let laid = self.growth.tiles();
        let bounds = Bounds2::from_points(laid.iter().map(|&(place, _)| place));
        let mut board = Grid::from_size(bounds.size(), Pose::default());
        laid.iter().for_each(|&(place, pose)| board[place - bounds.min()] = pose);
        (board, (self.growth.anchor().turn(), laid[0].0 - bounds.min()))
    }

    fn first_start_for(&self, board: &Grid<Pose>) -> Option<Start> {
        let is_unturned_anchor =
            |pose: Pose| pose.turn() == 0 && self.anchor.is_none_or(|kind| kind == pose.tile());
        let mut anchors = board.cells().filter(|&(_, &pose)| is_unturned_anchor(pose));
        anchors.find_map(|(place, _)| {
            let turn = self.turns.iter().find(|turn| {
                let size = board.size();
                self.growth.reaches(turn.apply_to_size(size), turn.apply_to_cell(place, size))
            })?;
            Some((turn.index(), place))
        })
    }

    fn deepest(&self) -> &[(Point2, Pose)] {
        &self.growth.deepest
    }
}
