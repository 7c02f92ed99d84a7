//! The search of a [`Table`]. It goes depth first, but takes a batch of positions at each depth.
//!
//! The work on one position is a chain of short stages, each of which waits for the one before. In a
//! batch, a stage is done for all positions before the next begins, so the processor overlaps them.

use alloc::boxed::Box;
use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use fearless_simd::{Simd, dispatch};

use super::cover::Cover;
use super::table::{Position, Table};
use super::walk::Walk;
use crate::VectorPath;
use crate::word::set_bits;

/// A larger batch would push the table out of the fastest cache.
const BATCH: usize = 16;

pub(super) struct Batches {
    table: Box<Table>,
    /// The first `depth` are in hand. Each has one piece more than the one before.
    levels: Vec<Level>,
    depth: usize,
    /// Whether the moves from the deepest level have yet to be listed.
    is_new: bool,
    /// The positions of the deepest level that are solutions, and have not been given out.
    solved: Vec<usize>,
}

#[derive(Default)]
struct Level {
    /// The batch of moves from the level before, and the positions that they made. Any further
    /// positions are left over from an earlier batch.
    made_by: Vec<Move>,
    positions: Vec<Position>,
    /// The moves from these positions that have not been tried.
    moves: Vec<Move>,
}

/// A placement to lay in one of a level's positions.
#[derive(Clone, Copy, Default)]
struct Move {
    position: u16,
    placement: u16,
}

impl Batches {
    pub(super) fn new() -> Self {
        let (table, levels) = (Box::new(Table::EMPTY), Vec::new());
        Self { table, levels, depth: 0, is_new: false, solved: Vec::new() }
    }

    /// Takes over the search below the walk's position.
    pub(super) fn start(&mut self, cover: &Cover, walk: &Walk) {
        // Each move uses up a cell, so there are no more moves than items.
        self.levels.resize_with(self.levels.len().max(walk.open + 1), Level::default);
        let (made_by, positions) = (vec![Move::default()], vec![self.table.load(cover, walk)]);
        self.levels[0] = Level { made_by, positions, moves: Vec::new() };
        (self.depth, self.is_new) = (1, true);
    }

    pub(super) fn is_searching(&self) -> bool {
        self.depth > 0
    }

    /// Goes on until it has a solution, `steps` reach `most_steps`, or nothing is left. At a solution
    /// it adds its own placements to `laid`, and returns `true`.
    pub(super) fn run(&mut self, steps: &mut u64, most_steps: u64, laid: &mut Vec<u32>) -> bool {
        dispatch!(VectorPath::current_level(), simd => self.search(simd, steps, most_steps));
        let Some(position) = self.solved.pop() else { return false };
        self.trace(position, laid);
        true
    }

    /// Adds to `laid` the placements that lead from the table's start to a position of the deepest level.
    pub(super) fn trace(&self, mut position: usize, laid: &mut Vec<u32>) {
        for level in self.levels[1..self.depth].iter().rev() {
            let made_by = level.made_by[position];
            laid.push(self.table.numbers[usize::from(made_by.placement)]);
            position = made_by.position.into();
        }
    }

    #[inline(always)]
    fn search<S: Simd>(&mut self, simd: S, steps: &mut u64, most_steps: u64) {
        while self.depth > 0 && self.solved.is_empty() && *steps < most_steps {
            let deepest = &self.levels[self.depth - 1];
            if self.is_new {
                *steps += deepest.made_by.len() as u64;
                self.list_moves(simd);
                self.is_new = false;
            } else if deepest.moves.is_empty() {
                self.depth -= 1;
            } else {
                self.make_moves(simd);
                (self.depth, self.is_new) = (self.depth + 1, true);
            }
        }
    }

    /// Lists the moves from those positions of the deepest level that are no dead ends.
    #[inline(always)]
    fn list_moves<S: Simd>(&mut self, simd: S) {
        let Level { made_by, positions, moves } = &mut self.levels[self.depth - 1];
        let mut hopeful = 0;
        for (index, position) in positions[..made_by.len()].iter_mut().enumerate() {
            hopeful |= u64::from(self.table.count_ways(simd, position)) << index;
        }
        let mut scarcest = [None; BATCH];
        for index in set_bits(hopeful) {
            scarcest[index] = self.table.scarcest(simd, &positions[index]);
        }
        for index in set_bits(hopeful) {
            let Some(item) = scarcest[index] else {
                self.solved.push(index);
                continue;
            };
            for placement in self.table.users(simd, &positions[index], item) {
                moves.push(Move { position: index as u16, placement: placement as u16 });
            }
        }
    }

    /// Fills the next level from a batch of the deepest one's moves.
    #[inline(always)]
    fn make_moves<S: Simd>(&mut self, simd: S) {
        let [level, next, ..] = &mut self.levels[self.depth - 1..] else {
            unreachable!("there is a level for each move")
        };
        next.made_by.clear();
        next.made_by.extend(level.moves.drain(level.moves.len().saturating_sub(BATCH)..));
        next.positions.resize(BATCH, Position::EMPTY);
        for (&Move { position, placement }, after) in zip(&next.made_by, &mut next.positions) {
            self.table.lay(simd, &level.positions[usize::from(position)], placement.into(), after);
        }
    }
}
