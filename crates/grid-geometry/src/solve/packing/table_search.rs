//! The search of a [`BitTable`]. It goes depth first, but takes a batch of positions at each depth.
//!
//! The work on one position is a chain of short stages, each of which waits for the one before. In
//! a batch, a stage is done for all positions before the next begins, so the CPU overlaps them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use fearless_simd::{Simd, dispatch};

use super::bit_table::{BitTable, Position};
use super::cover::Cover;
use super::walk::Walk;
use crate::VectorPath;
use crate::word::set_bits;

/// The positions in a batch. More would push the table out of the fastest cache.
const BATCH: usize = 16;

pub(super) struct TableSearch {
    table: Box<BitTable>,
    /// A stack of batches, each one move deeper than the one before. Only the first `depth` are in
    /// use. The others are kept for their memory.
    levels: Vec<Level>,
    depth: usize,
    /// Whether the moves from the deepest level have yet to be listed.
    must_list_moves: bool,
    /// The positions of the deepest level that are solutions, and have not been returned yet.
    solved: Vec<usize>,
}

/// One batch of positions.
#[derive(Default)]
struct Level {
    /// For each position, the move from the level before that made it.
    made_by: Vec<Move>,
    /// Only the first `made_by.len()` are valid. Any others are left over from an earlier batch.
    positions: Vec<Position>,
    /// The moves from these positions that have not been tried.
    untried: Vec<Move>,
}

/// A placement to lay in one of a level's positions.
#[derive(Clone, Copy, Default)]
struct Move {
    position: u16,
    placement: u16,
}

impl TableSearch {
    pub(super) fn new() -> Self {
        Self {
            table: Box::new(BitTable::EMPTY),
            levels: Vec::new(),
            depth: 0,
            must_list_moves: false,
            solved: Vec::new(),
        }
    }

    /// Takes over the search below the walk's position.
    pub(super) fn start(&mut self, cover: &Cover, walk: &Walk) {
        // Each move uses up a cell, so there cannot be more moves in a row than open items.
        let max_depth = walk.open_count + 1;
        if self.levels.len() < max_depth {
            self.levels.resize_with(max_depth, Level::default);
        }

        // No move made the first position. The dummy move only gives the batch its length.
        let made_by = vec![Move::default()];
        let positions = vec![self.table.load(cover, walk)];
        self.levels[0] = Level { made_by, positions, untried: Vec::new() };
        self.depth = 1;
        self.must_list_moves = true;
    }

    pub(super) fn is_running(&self) -> bool {
        self.depth > 0
    }

    /// Searches until it finds a solution, `steps` reaches `max_steps`, or nothing is left. At a
    /// solution it adds the placements that it has laid to `laid`, and returns `true`.
    pub(super) fn run(&mut self, steps: &mut u64, max_steps: u64, laid: &mut Vec<u32>) -> bool {
        dispatch!(VectorPath::current_level(), simd => self.search(simd, steps, max_steps));
        let Some(position) = self.solved.pop() else { return false };
        self.trace(position, laid);
        true
    }

    /// Adds to `laid` the placements that lead from the table's start to a position of the deepest
    /// level. They have the numbers of the [`Cover`], and may include gaps.
    pub(super) fn trace(&self, mut position: usize, laid: &mut Vec<u32>) {
        for level in self.levels[1..self.depth].iter().rev() {
            let made_by = level.made_by[position];
            laid.push(self.table.cover_placements[usize::from(made_by.placement)]);
            position = made_by.position.into();
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, steps: &mut u64, max_steps: u64) {
        while self.depth > 0 && self.solved.is_empty() && *steps < max_steps {
            let deepest = &self.levels[self.depth - 1];
            if self.must_list_moves {
                *steps += deepest.made_by.len() as u64;
                self.list_moves(simd);
                self.must_list_moves = false;
            } else if deepest.untried.is_empty() {
                self.depth -= 1;
            } else {
                self.make_moves(simd);
                self.depth += 1;
                self.must_list_moves = true;
            }
        }
    }

    /// Lists the moves from the positions of the deepest level, and notes those that are solutions.
    /// Each of the three loops is one stage.
    #[inline(always)]
    fn list_moves<S: Simd>(&mut self, simd: S) {
        let Level { made_by, positions, untried } = &mut self.levels[self.depth - 1];

        // A bit for each position that is not a dead end.
        let mut viable = 0;
        for (index, position) in positions[..made_by.len()].iter_mut().enumerate() {
            let is_viable = self.table.count_ways(simd, position);
            viable |= u64::from(is_viable) << index;
        }

        let mut scarcest_items = [None; BATCH];
        for index in set_bits(viable) {
            scarcest_items[index] = self.table.scarcest_item(simd, &positions[index]);
        }

        for index in set_bits(viable) {
            let Some(item) = scarcest_items[index] else {
                self.solved.push(index);
                continue;
            };
            for placement in self.table.live_users(simd, &positions[index], item) {
                untried.push(Move { position: index as u16, placement: placement as u16 });
            }
        }
    }

    /// Fills the next level by making a batch of the deepest level's untried moves.
    #[inline(always)]
    fn make_moves<S: Simd>(&mut self, simd: S) {
        let [level, next, ..] = &mut self.levels[self.depth - 1..] else {
            unreachable!("there is a level for each move")
        };
        next.made_by.clear();
        let batch_start = level.untried.len().saturating_sub(BATCH);
        next.made_by.extend(level.untried.drain(batch_start..));

        next.positions.resize(BATCH, Position::EMPTY);
        for (&Move { position, placement }, after) in zip(&next.made_by, &mut next.positions) {
            let before = &level.positions[usize::from(position)];
            self.table.lay(simd, before, placement.into(), after);
        }
    }
}
