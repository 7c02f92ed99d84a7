//! Which cells of a rectangle the matches cover.

use alloc::vec::Vec;

use super::matches::{MatchWord, Matches};
use crate::cells::bits::count_ones;
use crate::cells::grid::Size;
use crate::word::set_bits;
use crate::{BitGrid, Orientation2, Point2};

/// How many rows of a large grid are drawn at a time, so that they stay in the cache.
const BAND_ROWS: usize = 128;

impl Matches {
    /// For each orientation that has matches, in the order searched, how many cells they cover.
    pub fn covered_counts(&self) -> impl Iterator<Item = (Orientation2, usize)> {
        self.by_orientation().map(|matches| {
            let orientation = matches[0].orientation;
            let size = self.shape.size.oriented(orientation);
            let covered_cells = match count_if_apart(matches, size) {
                Some(count) => count * self.shape.cells.len(),
                None => self.count_by_drawing(matches),
            };
            (orientation, covered_cells)
        })
    }

    /// A grid of the searched size, set where a match has a cell that is not a wildcard.
    pub fn covered(&self) -> BitGrid {
        // `draw` needs a spare word at the end.
        let mut canvas = alloc::vec![0; self.stride() * self.grid_size.height() + 1];
        for matches in self.by_orientation() {
            self.draw(matches, 0, &mut canvas);
        }
        canvas.pop();
        BitGrid::from_words(self.grid_size, canvas)
    }

    /// The matches, with one slice for each orientation that has any.
    #[inline]
    fn by_orientation(&self) -> impl Iterator<Item = &[MatchWord]> {
        self.words.chunk_by(|a, b| a.orientation == b.orientation)
    }

    /// Counts the cells that matches of one orientation cover. It draws a band of rows at a time,
    /// so that it does not need as much memory as the whole grid.
    fn count_by_drawing(&self, matches: &[MatchWord]) -> usize {
        let pattern_height = self.shape.size.oriented(matches[0].orientation).height();
        let band_rows = BAND_ROWS.max(pattern_height).min(self.grid_size.height());
        let stride = self.stride();
        let mut canvas = alloc::vec![0; (band_rows + pattern_height) * stride + 1];

        let mut count = 0;
        let mut remaining = matches;
        for top in (0..self.grid_size.height()).step_by(band_rows) {
            let starts_in_band = |word: &MatchWord| (word.start.y() as usize) < top + band_rows;
            let (in_band, below) = remaining.split_at(remaining.partition_point(starts_in_band));
            remaining = below;

            self.draw(in_band, top, &mut canvas);
            count += count_ones(&canvas[..band_rows * stride]);

            // The rows that were drawn below this band are the first rows of the next one.
            canvas.copy_within(band_rows * stride.., 0);
            canvas[pattern_height * stride..].fill(0);
        }
        count
    }

    /// Sets the cells that matches of one orientation cover. `canvas` holds the rows from `top` on.
    /// Two words are always written together, so it must end with a spare word, which stays 0.
    fn draw(&self, matches: &[MatchWord], top: usize, canvas: &mut [u64]) {
        let Some(first) = matches.first() else { return };
        let bits_per_row = 64 * self.stride();
        let bit_of = |point: Point2| point.y() as usize * bits_per_row + point.x() as usize;
        let cells: Vec<_> =
            self.shape.cells_in(first.orientation).map(|(cell, ())| bit_of(cell)).collect();

        // Each step draws one cell of the pattern for up to 64 matches.
        for word in matches {
            let start = bit_of(word.start) - top * bits_per_row;
            for bit in cells.iter().map(|cell| start + cell) {
                let (index, shift) = (bit / 64, bit % 64);
                let pair = &mut canvas[index..index + 2];
                pair[0] |= word.offsets << shift;
                // This shifts by `64 - shift` in two steps, because a shift by 64 would overflow.
                pair[1] |= word.offsets >> 1 >> (63 - shift);
            }
        }
    }

    /// The number of words in a row of the grid.
    fn stride(&self) -> usize {
        self.grid_size.width().div_ceil(64)
    }
}

/// Returns the number of matches, if they are few and their rectangles of this size do not overlap.
/// The cells that they cover can then be counted without drawing them.
fn count_if_apart(matches: &[MatchWord], size: Size) -> Option<usize> {
    const MAX_MATCHES: usize = 64;
    let (mut xs, mut ys) = ([0_u32; MAX_MATCHES], [0_u32; MAX_MATCHES]);
    let mut count = 0;
    for word in matches {
        for offset in set_bits(word.offsets) {
            if count >= MAX_MATCHES {
                return None;
            }
            xs[count] = word.start.x() as u32 + offset as u32;
            ys[count] = word.start.y() as u32;
            count += 1;
        }
    }

    for later in 0..count {
        for earlier in (0..later).rev() {
            // The matches are in reading order, so the remaining ones are even higher up.
            if ys[later] - ys[earlier] >= size.height() as u32 {
                break;
            }
            if xs[later].abs_diff(xs[earlier]) < size.width() as u32 {
                return None;
            }
        }
    }
    Some(count)
}
