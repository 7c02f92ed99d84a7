//! Which cells of a rectangle the matches cover, a word of cells at a time.

use alloc::vec::Vec;

use super::BAND;
use super::matches::{Matches, Run};
use crate::cells::bits::count_ones;
use crate::cells::grid::Size;
use crate::word::set_bits;
use crate::{BitGrid, Orientation2, Point2};

impl Matches {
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
        let mut words = alloc::vec![0; self.stride() * self.grid.height() + 1];
        for runs in self.runs.chunk_by(|a, b| a.orientation == b.orientation) {
            self.draw(runs, 0, &mut words);
        }
        words.pop();
        BitGrid::from_words(self.grid, words)
    }

    /// Draws and counts a band of rows at a time, so that a large grid needs no second one.
    fn count_by_bands(&self, runs: &[Run]) -> usize {
        let reach = self.shape.size.oriented(runs[0].orientation).height();
        let (band, stride) = (BAND.max(reach).min(self.grid.height()), self.stride());
        let mut words = alloc::vec![0; (band + reach) * stride + 1];
        let (mut count, mut rest) = (0, runs);
        for top in (0..self.grid.height()).step_by(band) {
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
        self.grid.width().div_ceil(64)
    }
}

/// The number of matches, if they are few and none of their rectangles, of this size, overlap.
/// Their cells can then be counted without drawing them.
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
    // Matches come in reading order, so each can overlap only those of the rows just above it.
    let [xs, ys] = &corners;
    let is_clear = |own: usize| {
        let mut near =
            (0..own).rev().take_while(|&other| ys[own] - ys[other] < size.height() as u32);
        near.all(|other| xs[own].abs_diff(xs[other]) >= size.width() as u32)
    };
    (0..count).all(is_clear).then_some(count)
}
