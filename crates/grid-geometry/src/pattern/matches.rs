//! What a pattern search found.

use alloc::vec::Vec;

use super::Pattern;
use crate::bits::set_bits;
use crate::grid::Size;
use crate::{BitGrid, Orientation2, Point2};

/// One place where a pattern matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Match {
    /// The top left corner of the pattern's rectangle, as it lies in the grid.
    pub position: Point2,
    /// How the pattern is turned. The inverse, applied to the grid, makes it upright.
    pub orientation: Orientation2,
}

/// All places where a pattern matches. They may overlap.
#[derive(Clone, Debug)]
pub struct Matches {
    grid: Size,
    shape: Pattern<()>,
    runs: Vec<Run>,
}

/// Up to 64 matches in one row, so that a pattern that matches everywhere takes little memory.
#[derive(Clone, Copy, Debug)]
struct Run {
    orientation: Orientation2,
    start: Point2,
    offsets: u64,
}

impl Matches {
    pub(super) fn new<T>(grid: Size, pattern: &Pattern<T>) -> Self {
        let cells = pattern.cells().map(|(point, _)| (point, ())).collect();
        Self { grid, shape: Pattern { size: pattern.size, cells }, runs: Vec::with_capacity(40) }
    }

    /// Records a match at each of the `offsets`, a bit each, to the right of `start`.
    #[inline]
    pub(super) fn push(&mut self, orientation: Orientation2, start: Point2, offsets: u64) {
        self.runs.push(Run { orientation, start, offsets });
    }

    /// The number of matches.
    pub fn len(&self) -> usize {
        self.runs.iter().map(|run| run.offsets.count_ones() as usize).sum()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.runs.is_empty()
    }

    /// The matches: by orientation in the order searched, then in reading order.
    pub fn iter(&self) -> impl Iterator<Item = Match> + Clone {
        self.runs.iter().flat_map(|&Run { orientation, start, offsets }| {
            set_bits(offsets).map(move |offset| Match {
                position: start + Point2::new(offset as i32, 0),
                orientation,
            })
        })
    }

    /// The matches of each orientation that has any, in the order searched.
    pub fn by_orientation(&self) -> impl Iterator<Item = (Orientation2, Self)> {
        self.runs.chunk_by(|a, b| a.orientation == b.orientation).map(|runs| {
            (
                runs[0].orientation,
                Self { grid: self.grid, shape: self.shape.clone(), runs: runs.to_vec() },
            )
        })
    }

    /// A grid of the searched size, set where a match has a cell that is no wildcard.
    pub fn covered(&self) -> BitGrid {
        let mut covered = BitGrid::new(self.grid.width, self.grid.height);
        // Runs are taken in batches, so that the rows they touch stay in the cache for every cell.
        for runs in self
            .runs
            .chunk_by(|a, b| a.orientation == b.orientation)
            .flat_map(|runs| runs.chunks(1024))
        {
            for (cell, ()) in self.shape.cells_in(runs[0].orientation) {
                for run in runs {
                    let start = run.start + cell;
                    covered.or_bits(start.x() as usize, start.y() as usize, run.offsets);
                }
            }
        }
        covered
    }
}
