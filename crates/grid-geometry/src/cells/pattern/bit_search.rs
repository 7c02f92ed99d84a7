//! Pattern search on bits: shift the grid by each of the pattern's cells, and AND the results.
//!
//! ```text
//!   the pattern `#?#`    the row        #.###.#.
//!                        shifted by 2   ###.#...
//!                        both set       #.#.#...   a match starts at each `#`
//! ```
//!
//! The rows are taken as one long line of bits, and copied 8 times, shifted by 0 to 7. Any other
//! shift is then a load from one of the copies, some bytes further on: a shift by 19 is the copy
//! shifted by 3, read from its byte 2. That byte is the cell's *probe*. So one cell of the pattern
//! costs a single AND for a whole vector of places.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{Match, Matches, Pattern, each_once, small_search};
use crate::cells::grid::Size;
use crate::word::{low_bits, set_bits};
use crate::{BitGrid, Group, Orientation2, Point2, VectorPath};

/// The most words that are tested together. Each copy has so many spare ones at its end.
const MOST_WORDS: usize = 48;

/// The most vectors that are tested together. They must stay in registers.
const MOST_VECTORS: usize = 12;

/// About how many words of a large grid are worked on together, so that they stay in the cache.
const BAND_WORDS: usize = 2048;

/// How many cells are tested before asking whether any place still matches. Asking sooner would
/// save little, and be a branch that the CPU cannot predict.
const CELLS_PER_ROUND: usize = 8;

impl BitGrid {
    /// Every place where `pattern` matches, in each of the `orientations`. See [`Pattern`] for an
    /// example, and [`Grid::find`](crate::Grid::find) on symmetric patterns.
    pub fn find(
        &self,
        pattern: &Pattern,
        orientations: impl IntoIterator<Item = Orientation2>,
    ) -> Matches {
        let mut matches = Matches::new(self.extent(), pattern);
        if !small_search::suits(self, pattern) {
            self.search_in_bands(pattern, &each_once(orientations), &mut matches);
            return matches;
        }
        let mut is_done = [false; Orientation2::COUNT];
        for orientation in orientations {
            let index = orientation.index();
            if !is_done[index] {
                is_done[index] = true;
                small_search::search(self, pattern, orientation, &mut matches);
            }
        }
        matches
    }

    #[inline]
    fn search_in_bands(
        &self,
        pattern: &Pattern,
        orientations: &[Orientation2],
        matches: &mut Matches,
    ) {
        if orientations
            .iter()
            .all(|&orientation| pattern.room(orientation, self.extent()).is_none())
        {
            return;
        }

        let mut band = Band::new(self, pattern);
        let mut probes = alloc::vec![0; pattern.cells.len()];
        for top in (0..self.height()).step_by(band.rows) {
            band.load(self, top);
            for &orientation in orientations {
                let Some(room) = pattern.room(orientation, self.extent()) else { continue };
                let room = room.with_length(1, room.height().saturating_sub(top).min(band.rows));
                band.place_probes(pattern, orientation, &mut probes);
                band.search(&probes, room, orientation, matches);
            }
        }
        if self.height() > band.rows {
            matches.sort(orientations);
        }
    }

    /// As [`Grid::find_distinct`](crate::Grid::find_distinct).
    #[inline]
    pub fn find_distinct(&self, pattern: &Pattern, group: Group) -> Matches {
        self.find(pattern, pattern.distinct_turns(group))
    }

    /// As [`Grid::matches_at`](crate::Grid::matches_at).
    pub fn matches_at(&self, pattern: &Pattern, place: impl Into<Match>) -> bool {
        pattern.is_at(place.into(), self.extent(), |point, &set| self[point] == set)
    }

    /// As [`Grid::stamp`](crate::Grid::stamp).
    ///
    /// ```
    /// use grid_geometry::{BitGrid, Pattern, Point2};
    ///
    /// let mut sea: BitGrid = "###\n...".parse()?;
    /// let mark = Pattern::parse(".?\n##", |c| (c != '?').then_some(c == '#'))?;
    /// sea.stamp(&mark, Point2::new(1, 0));
    /// assert_eq!(sea.to_string(), "#.#\n.##");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    pub fn stamp(&mut self, pattern: &Pattern, place: impl Into<Match>) {
        let bounds = self.bounds();
        let inside = pattern.cells_at(place.into()).filter(|&(point, _)| bounds.contains(point));
        inside.for_each(|(point, &set)| self.set(point, set));
    }
}

/// Some of a grid's rows, and those below that a pattern can reach, in their shifted copies.
struct Band {
    top: usize,
    rows: usize,
    /// The words in a row.
    stride: usize,
    /// The words in a copy.
    length: usize,
    /// 8, or 16 if the pattern has cells that must be clear: those are tested on inverted copies.
    copies: u32,
    words: Vec<[u8; 8]>,
}

impl Band {
    fn new(grid: &BitGrid, pattern: &Pattern) -> Self {
        let (stride, reach) = (grid.stride(), pattern.width().max(pattern.height()));
        let rows = (BAND_WORDS / stride).max(2 * reach);
        let length = stride * (grid.height().min(rows + reach) + 1) + MOST_WORDS;
        let copies = if pattern.cells().all(|(_, &set)| set) { 8 } else { 16 };
        Self {
            top: 0,
            rows,
            stride,
            length,
            copies,
            words: Vec::with_capacity(copies as usize * length),
        }
    }

    fn load(&mut self, grid: &BitGrid, top: usize) {
        let words = &grid.words()[top * self.stride..];
        let words = &words[..words.len().min(self.length)];
        self.words.clear();
        dispatch!(VectorPath::current_level(), _ => {
            for copy in 0..self.copies {
                push_shifted(words, copy % 8, copy >= 8, &mut self.words);
                self.words.resize((copy as usize + 1) * self.length, [0; 8]);
            }
        });
        self.top = top;
    }

    /// For each cell of the turned pattern, the byte at which its shift of the rows starts.
    fn place_probes(&self, pattern: &Pattern, orientation: Orientation2, probes: &mut [usize]) {
        // A step's distance along the line of bits. A negative one wraps, and the sums come right.
        let along = |step: Point2| {
            (step.y() as usize).wrapping_mul(64 * self.stride).wrapping_add(step.x() as usize)
        };
        let origin = along(orientation.apply_to_cell(Point2::ZERO, pattern.size()));
        let [right, down] = [Point2::X, Point2::Y].map(|step| along(orientation.apply(step)));
        for (probe, &(cell, set)) in probes.iter_mut().zip(&pattern.cells) {
            let [x, y] = [cell.x() as usize, cell.y() as usize];
            let bit = origin.wrapping_add(x.wrapping_mul(right)).wrapping_add(y.wrapping_mul(down));
            *probe = (bit % 8 + 8 * usize::from(!set)) * 8 * self.length + bit / 8;
        }
    }

    fn search(
        &self,
        probes: &[usize],
        room: Size,
        orientation: Orientation2,
        matches: &mut Matches,
    ) {
        dispatch!(VectorPath::current_level(), simd => self.search_with(simd, probes, room, orientation, matches));
    }

    #[inline(always)]
    fn search_with<S: Simd>(
        &self,
        simd: S,
        probes: &[usize],
        room: Size,
        orientation: Orientation2,
        matches: &mut Matches,
    ) {
        let (lanes, bytes) = (S::u64s::LEN, S::u8s::LEN);
        let vectors = MOST_VECTORS.min(MOST_WORDS / lanes);
        let end = room.height() * self.stride;
        'words: for start in (0..end).step_by(vectors * lanes) {
            let alive = &mut [S::u8s::splat(simd, !0); MOST_VECTORS][..vectors];
            let ahead = self.words[start..].as_flattened().windows(vectors * bytes);
            for probes in probes.chunks(CELLS_PER_ROUND) {
                for &probe in probes {
                    let shifted = ahead.clone().nth(probe).expect("the copies have spare words");
                    for (alive, shifted) in alive.iter_mut().zip(shifted.chunks_exact(bytes)) {
                        *alive &= S::u8s::from_slice(simd, shifted);
                    }
                }
                let mut any = alive[0];
                for &alive in &alive[1..] {
                    any |= alive;
                }
                if any.simd_eq(0).all_true() {
                    continue 'words;
                }
            }

            let (mut survivors, mut candidates) = (0, [[0; 8]; MOST_WORDS]);
            for (index, alive) in alive.iter().enumerate() {
                survivors |= alive.bitcast::<S::u64s>().simd_ne(0).to_bitmask() << (index * lanes);
                alive.store_slice(candidates[index * lanes..][..lanes].as_flattened_mut());
            }
            for word in set_bits(survivors & low_bits(end - start)) {
                let (y, x) = ((start + word) / self.stride, (start + word) % self.stride * 64);
                // A pattern that runs over the end of a row has seen cells of the next.
                let offsets =
                    u64::from_le_bytes(candidates[word]) & low_bits(room.width().saturating_sub(x));
                if offsets != 0 {
                    matches.push(
                        orientation,
                        Point2::new(x as i32, (self.top + y) as i32),
                        offsets,
                    );
                }
            }
        }
    }
}

#[inline(always)]
fn push_shifted(words: &[u64], shift: u32, is_inverted: bool, copies: &mut Vec<[u8; 8]>) {
    let inversion = u64::from(is_inverted).wrapping_neg();
    let shifted = move |word: u64, next: u64| {
        ((word >> shift | next << 1 << (63 - shift)) ^ inversion).to_le_bytes()
    };
    copies.extend(words.iter().zip(&words[1..]).map(move |(&word, &next)| shifted(word, next)));
    copies.extend(words.last().map(|&last| shifted(last, 0)));
}
