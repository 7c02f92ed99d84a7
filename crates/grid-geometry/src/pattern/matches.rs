//! What a pattern search found.

use alloc::vec::Vec;

use super::{BAND, Pattern};
use crate::bits::{count_ones, set_bits};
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

    /// Puts matches that were found a band of rows at a time in the order of these orientations.
    pub(super) fn sort(&mut self, orientations: &[Orientation2]) {
        self.runs.sort_by_key(|run| {
            orientations.iter().position(|&searched| searched == run.orientation)
        });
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

    /// For each orientation that has matches, in the order searched, how many cells they cover.
    pub fn covered_counts(&self) -> impl Iterator<Item = (Orientation2, usize)> {
        self.runs.chunk_by(|a, b| a.orientation == b.orientation).map(|runs| {
            let orientation = runs[0].orientation;
            let count = count_if_apart(runs, self.shape.size.oriented(orientation));
            (
                orientation,
                count.map_or_else(
                    || self.count_by_bands(runs),
                    |count| count * self.shape.cells.len(),
                ),
            )
        })
    }

    /// A grid of the searched size, set where a match has a cell that is no wildcard.
    pub fn covered(&self) -> BitGrid {
        let mut words = alloc::vec![0; self.stride() * self.grid.height + 1];
        for runs in self.runs.chunk_by(|a, b| a.orientation == b.orientation) {
            self.draw(runs, 0, &mut words);
        }
        words.pop();
        BitGrid::from_words(self.grid, words)
    }

    /// Draws and counts a band of rows at a time, so that a large grid needs no second one.
    fn count_by_bands(&self, runs: &[Run]) -> usize {
        let reach = self.shape.size.oriented(runs[0].orientation).height;
        let (band, stride) = (BAND.max(reach).min(self.grid.height), self.stride());
        let mut words = alloc::vec![0; (band + reach) * stride + 1];
        let (mut count, mut rest) = (0, runs);
        for top in (0..self.grid.height).step_by(band) {
            let starting;
            (starting, rest) =
                rest.split_at(rest.partition_point(|run| (run.start.y() as usize) < top + band));
            self.draw(starting, top, &mut words);
            count += count_ones(&words[..band * stride]);
            words.copy_within(band * stride.., 0);
            words[reach * stride..].fill(0);
        }
        count
    }

    /// Sets the cells of runs of one orientation, in rows that start at `top`. A spare word at the
    /// end takes the empty upper half of a run in the last one.
    fn draw(&self, runs: &[Run], top: usize, words: &mut [u64]) {
        let Some(first) = runs.first() else { return };
        let pitch = 64 * self.stride();
        let bit_of = |point: Point2| point.y() as usize * pitch + point.x() as usize;
        let cells: Vec<_> =
            self.shape.cells_in(first.orientation).map(|(cell, ())| bit_of(cell)).collect();
        for run in runs {
            let start = bit_of(run.start) - top * pitch;
            for bit in cells.iter().map(|cell| start + cell) {
                let pair = &mut words[bit / 64..bit / 64 + 2];
                pair[0] |= run.offsets << (bit % 64);
                pair[1] |= run.offsets >> 1 >> (63 - bit % 64);
            }
        }
    }

    fn stride(&self) -> usize {
        self.grid.width.div_ceil(64)
    }
}

/// The number of matches, if they are few and their rectangles, of this size, plainly keep apart.
fn count_if_apart(runs: &[Run], size: Size) -> Option<usize> {
    const FEW: usize = 64;
    let (mut corners, mut count) = ([[0_u32; FEW]; 2], 0);
    for run in runs {
        for offset in set_bits(run.offsets) {
            *corners[0].get_mut(count)? = run.start.x() as u32 + offset as u32;
            corners[1][count] = run.start.y() as u32;
            count += 1;
        }
    }
    // Rows only go down, so a match can touch only the last few before it.
    let [xs, ys] = &corners;
    let is_clear = |own: usize| {
        let mut near = (0..own).rev().take_while(|&other| ys[own] - ys[other] < size.height as u32);
        near.all(|other| xs[own].abs_diff(xs[other]) >= size.width as u32)
    };
    (0..count).all(is_clear).then_some(count)
}
