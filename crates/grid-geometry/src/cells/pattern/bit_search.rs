//! Pattern search on bits: shift the grid by each of the pattern's cells, and AND the results.
//!
//! ```text
//!   the pattern `#?#`    the row        #.###.#.
//!                        shifted by 2   ###.#...
//!                        both set       #.#.#...   a match starts at each `#`
//! ```
//!
//! The rows are treated as one long line of bits, which is copied 8 times, shifted by 0 to 7 bits.
//! Any other shift is then a load from one of the copies, some bytes further on. For example, a
//! shift by 19 is the copy shifted by 3, read from its byte 2. The index of that byte is the cell's
//! *probe*. So one cell of the pattern costs a single AND for a whole vector of places.
//!
//! A large grid is searched one *band* of rows at a time, so that the copies stay in the cache.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::each_once::SeenOrientations;
use super::{Match, Matches, Pattern, each_once, small_search};
use crate::cells::grid::Size;
use crate::word::{low_bits, set_bits};
use crate::{BitGrid, Group, Orientation2, Point2, VectorPath};

/// The most words that are tested together. Each copy ends with this many spare words.
const MAX_WORDS: usize = 48;

/// The most vectors that are tested together. They must stay in registers.
const MAX_VECTORS: usize = 12;

/// About how many words of the grid are in a band.
const BAND_WORDS: usize = 2048;

/// How many cells are tested before checking whether any place still matches. Checking sooner
/// would save little, and would add a branch that the CPU cannot predict.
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
        if small_search::suits(self, pattern) {
            // This loop is faster than `each_once`, whose iterator the compiler does not inline.
            let mut seen = SeenOrientations::default();
            for orientation in orientations {
                if seen.insert(orientation) {
                    small_search::search(self, pattern, orientation, &mut matches);
                }
            }
        } else {
            // Each band goes through the orientations again, so they are stored.
            let mut distinct = Vec::with_capacity(Orientation2::COUNT);
            distinct.extend(each_once(orientations));
            self.search_in_bands(pattern, &distinct, &mut matches);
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
        let room_in_grid = |orientation| pattern.room(orientation, self.extent());
        if orientations.iter().all(|&orientation| room_in_grid(orientation).is_none()) {
            return;
        }

        let mut band = ShiftedBand::new(self, pattern);
        let mut probes = alloc::vec![0; pattern.cells.len()];
        for top in (0..self.height()).step_by(band.rows) {
            band.load(self, top);
            for &orientation in orientations {
                let Some(room) = room_in_grid(orientation) else { continue };
                let rows_in_band = room.height().saturating_sub(top).min(band.rows);
                band.place_probes(pattern, orientation, &mut probes);
                band.search(&probes, room.with_length(1, rows_in_band), orientation, matches);
            }
        }

        // The matches were found band by band, but callers get them by orientation.
        if self.height() > band.rows {
            matches.sort(orientations);
        }
    }

    /// The same as [`Grid::find_distinct`](crate::Grid::find_distinct).
    #[inline]
    pub fn find_distinct(&self, pattern: &Pattern, group: Group) -> Matches {
        self.find(pattern, pattern.distinct_turns(group))
    }

    /// The same as [`Grid::matches_at`](crate::Grid::matches_at).
    pub fn matches_at(&self, pattern: &Pattern, place: impl Into<Match>) -> bool {
        pattern.is_at(place.into(), self.extent(), |point, &set| self[point] == set)
    }

    /// The same as [`Grid::stamp`](crate::Grid::stamp).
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
        for (point, &set) in pattern.cells_at(place.into()) {
            if bounds.contains(point) {
                self.set(point, set);
            }
        }
    }
}

/// The shifted copies of one band, together with the rows below it that the pattern can reach.
struct ShiftedBand {
    /// The first row of the band.
    top: usize,
    /// The number of rows in a band.
    rows: usize,
    /// The number of words in a row.
    stride: usize,
    words_per_copy: usize,
    /// 8, or 16 if the pattern has cells that must be clear. Those are tested on copies 8 to 15,
    /// which are inverted.
    copies: u32,
    /// The copies, one after the other. A word is stored as bytes, because a load may start at any
    /// byte.
    words: Vec<[u8; 8]>,
}

impl ShiftedBand {
    fn new(grid: &BitGrid, pattern: &Pattern) -> Self {
        let stride = grid.stride();
        // The most rows that the pattern has in any orientation.
        let reach = pattern.width().max(pattern.height());
        let rows = (BAND_WORDS / stride).max(2 * reach);
        // A load may run past the last row: by up to a row for the pattern's width, and by the
        // words that are tested together.
        let words_per_copy = stride * (grid.height().min(rows + reach) + 1) + MAX_WORDS;
        let copies = if pattern.cells().all(|(_, &set)| set) { 8 } else { 16 };
        let words = Vec::with_capacity(copies as usize * words_per_copy);
        Self { top: 0, rows, stride, words_per_copy, copies, words }
    }

    /// Makes the copies of the band that starts at the row `top`.
    fn load(&mut self, grid: &BitGrid, top: usize) {
        let words = &grid.words()[top * self.stride..];
        let words = &words[..words.len().min(self.words_per_copy)];
        self.words.clear();
        dispatch!(VectorPath::current_level(), _ => {
            for copy in 0..self.copies {
                push_shifted(words, copy % 8, copy >= 8, &mut self.words);
                self.words.resize((copy as usize + 1) * self.words_per_copy, [0; 8]);
            }
        });
        self.top = top;
    }

    /// Computes the probe of each cell of the turned pattern.
    fn place_probes(&self, pattern: &Pattern, orientation: Orientation2, probes: &mut [usize]) {
        // How far a step moves along the line of bits. A negative distance wraps around, and adding
        // it with wrapping still gives the right sum.
        let distance = |step: Point2| {
            (step.y() as usize).wrapping_mul(64 * self.stride).wrapping_add(step.x() as usize)
        };
        let origin = distance(orientation.apply_to_cell(Point2::ZERO, pattern.size()));
        let x_step = distance(orientation.apply(Point2::X));
        let y_step = distance(orientation.apply(Point2::Y));

        let bytes_per_copy = 8 * self.words_per_copy;
        for (probe, &(cell, set)) in probes.iter_mut().zip(&pattern.cells) {
            let (x, y) = (cell.x() as usize, cell.y() as usize);
            let shift =
                origin.wrapping_add(x.wrapping_mul(x_step)).wrapping_add(y.wrapping_mul(y_step));
            let copy = shift % 8 + 8 * usize::from(!set);
            *probe = copy * bytes_per_copy + shift / 8;
        }
    }

    /// Adds the matches in this band. `room` is the number of positions in the band along each
    /// axis.
    fn search(
        &self,
        probes: &[usize],
        room: Size,
        orientation: Orientation2,
        matches: &mut Matches,
    ) {
        dispatch!(VectorPath::current_level(), simd => {
            self.search_with(simd, probes, room, orientation, matches);
        });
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
        let (words_per_vector, bytes_per_vector) = (S::u64s::LEN, S::u8s::LEN);
        let vectors = MAX_VECTORS.min(MAX_WORDS / words_per_vector);
        let end = room.height() * self.stride;

        'words: for start in (0..end).step_by(vectors * words_per_vector) {
            // One bit for each place, which stays set while all cells tested so far match there.
            let alive = &mut [S::u8s::splat(simd, !0); MAX_VECTORS][..vectors];
            // Window `n` holds the bytes for probe `n`. Taking it needs only one bounds check.
            let windows = self.words[start..].as_flattened().windows(vectors * bytes_per_vector);
            for round in probes.chunks(CELLS_PER_ROUND) {
                for &probe in round {
                    let shifted = windows.clone().nth(probe).expect("the copies have spare words");
                    for (alive, bytes) in
                        alive.iter_mut().zip(shifted.chunks_exact(bytes_per_vector))
                    {
                        *alive &= S::u8s::from_slice(simd, bytes);
                    }
                }
                if are_all_zero::<S>(alive) {
                    continue 'words;
                }
            }

            // Store the vectors as words, and note which of those still have a place that matches.
            let mut alive_words = [[0; 8]; MAX_WORDS];
            let mut nonzero_words = 0;
            for (index, vector) in alive.iter().enumerate() {
                let first = index * words_per_vector;
                nonzero_words |= vector.bitcast::<S::u64s>().simd_ne(0).to_bitmask() << first;
                vector.store_slice(alive_words[first..][..words_per_vector].as_flattened_mut());
            }

            for index in set_bits(nonzero_words & low_bits(end - start)) {
                let word = start + index;
                let (x, y) = (word % self.stride * 64, word / self.stride);
                // Further right, the pattern would run over the end of the row and into the next
                // one.
                let within_row = low_bits(room.width().saturating_sub(x));
                let offsets = u64::from_le_bytes(alive_words[index]) & within_row;
                if offsets != 0 {
                    let position = Point2::new(x as i32, (self.top + y) as i32);
                    matches.push(orientation, position, offsets);
                }
            }
        }
    }
}

#[inline(always)]
fn are_all_zero<S: Simd>(vectors: &[S::u8s]) -> bool {
    let mut union = vectors[0];
    for &vector in &vectors[1..] {
        union |= vector;
    }
    union.simd_eq(0).all_true()
}

/// Appends a copy of `words` that is shifted down by `shift` bits, and inverted if asked.
#[inline(always)]
fn push_shifted(words: &[u64], shift: u32, is_inverted: bool, copies: &mut Vec<[u8; 8]>) {
    // All ones or all zeros.
    let inversion = u64::from(is_inverted).wrapping_neg();
    let shifted = move |word: u64, next: u64| {
        // This shifts by `64 - shift` in two steps, because a shift by 64 would overflow.
        let from_next = next << 1 << (63 - shift);
        (((word >> shift) | from_next) ^ inversion).to_le_bytes()
    };
    copies.extend(words.iter().zip(&words[1..]).map(move |(&word, &next)| shifted(word, next)));
    if let Some(&last) = words.last() {
        copies.push(shifted(last, 0));
    }
}
