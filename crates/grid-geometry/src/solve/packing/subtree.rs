//! The search below one position: a [`Walk`] while many placements are left, then a
//! [`TableSearch`].

use alloc::vec::Vec;

use super::bit_table::BitTable;
use super::cover::Cover;
use super::ease::Tallies;
use super::table_search::TableSearch;
use super::walk::Walk;

/// A *step* is the work on one position of a table. This many reads of a walk take about as long.
pub(super) const READS_PER_STEP: usize = 32;

/// Why a search has stopped.
pub(super) enum Pause {
    Found,
    OutOfSteps,
    Done,
}

/// A search that can pause at any step, and continue later.
pub(super) struct SubtreeSearch {
    walk: Walk,
    /// Whether the position at which the walk starts has been visited.
    has_started: bool,
    /// While this is running, it searches below the walk's position, and the walk waits.
    table_search: TableSearch,
    solution: Vec<u32>,
}

impl SubtreeSearch {
    pub(super) fn new(walk: Walk) -> Self {
        Self { walk, has_started: false, table_search: TableSearch::new(), solution: Vec::new() }
    }

    /// Searches until it finds a solution, `steps` reaches `max_steps`, or nothing is left.
    pub(super) fn run(&mut self, cover: &Cover, steps: &mut u64, max_steps: u64) -> Pause {
        while *steps < max_steps {
            self.solution.clear();
            let is_solved = if self.table_search.is_running() {
                self.table_search.run(steps, max_steps, &mut self.solution)
            } else {
                let has_position = !self.has_started || self.walk.advance(cover);
                if !has_position {
                    return Pause::Done;
                }
                self.has_started = true;
                self.visit(cover, steps)
            };

            if is_solved {
                // Drop the gaps that the table search has laid, and add the walk's pieces.
                let pieces = cover.piece_placements();
                self.solution.retain(|placement| pieces.contains(placement));
                self.solution.extend(&self.walk.laid);
                return Pause::Found;
            }
        }
        Pause::OutOfSteps
    }

    /// Returns whether the walk is at a solution. If not, prepares the search below its position.
    fn visit(&mut self, cover: &Cover, steps: &mut u64) -> bool {
        let is_solved = self.walk.is_solved(cover);
        if !is_solved {
            self.prepare_search_below(cover);
        }
        *steps += 1 + (self.walk.reads / READS_PER_STEP) as u64;
        self.walk.reads = 0;
        is_solved
    }

    fn prepare_search_below(&mut self, cover: &Cover) {
        if BitTable::has_room_for(&self.walk) {
            self.table_search.start(cover, &self.walk);
            // Loading a table scans the walk's lists, and takes half a step for each live
            // placement.
            let reads_to_scan = cover.placement_count() + cover.cell_count;
            self.walk.reads += reads_to_scan + self.walk.live_count * READS_PER_STEP / 2;
        } else {
            self.walk.branch(cover);
        }
    }

    /// If a table is being searched, adds the pieces that are laid in it to `tallies`. Returns the
    /// steps that this took.
    pub(super) fn sample(&self, cover: &Cover, tallies: &mut Tallies) -> u64 {
        if !self.table_search.is_running() {
            return 0;
        }
        let mut laid = Vec::new();
        self.table_search.trace(0, &mut laid);
        tallies.add(cover, &self.walk.copies, &laid);
        (cover.kind_items().len() / READS_PER_STEP) as u64
    }

    /// After [`Pause::Found`], returns the placements of the pieces in the solution.
    pub(super) fn solution(&self) -> &[u32] {
        &self.solution
    }
}
