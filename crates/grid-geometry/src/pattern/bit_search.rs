//! Pattern search on bits: shift the grid by each of the pattern's cells, and AND the results.
//!
//! The rows are first cut into overlapping words, wide enough apart that a whole pattern fits in
//! the overlap. A shift then never needs the next word, so one cell of the pattern costs one load,
//! one shift and one AND for a whole vector of words.

use alloc::vec::Vec;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::{BAND, Match, Matches, Pattern, each_once};
use crate::bits::low_bits;
use crate::grid::Size;
use crate::{BitGrid, Group, Orientation2, Point2, VectorPath};

/// The most words that are tested together, and the most vectors, which must stay in registers.
const SLACK: usize = 32;
const MOST_VECTORS: usize = 8;

/// Cells that are tested between looks at whether any candidate is left. Looking sooner would
/// save little, and the branch would be a coin toss.
const CELLS_PER_LOOK: usize = 8;

impl BitGrid {
    /// Every place where `pattern` matches, in each of the `orientations`. See [`Pattern`] for an
    /// example, and [`Grid::find`](crate::Grid::find) on symmetric patterns.
    pub fn find(
        &self,
        pattern: &Pattern,
        orientations: impl IntoIterator<Item = Orientation2>,
    ) -> Matches {
        let mut matches = Matches::new(self.extent(), pattern);
        let orientations = &each_once(orientations);
        if orientations
            .iter()
            .all(|&orientation| pattern.room(orientation, self.extent()).is_none())
        {
            return matches;
        }

        let mut strips = Strips::new(self, pattern);
        let mut probes = Vec::with_capacity(pattern.cells.len());
        for top in (0..self.height()).step_by(strips.band) {
            strips.load(self, top);
            for &orientation in orientations {
                let Some(room) = pattern.room(orientation, self.extent()) else { continue };
                let room = room.with_length(1, room.height().saturating_sub(top).min(strips.band));
                probes.clear();
                probes.extend(
                    pattern.cells_in(orientation).map(|(cell, &set)| strips.probe(cell, set)),
                );
                strips.search(&probes, room, orientation, &mut matches);
            }
        }
        if self.height() > strips.band {
            matches.sort(orientations);
        }
        matches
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
    pub fn stamp(&mut self, pattern: &Pattern, place: impl Into<Match>) {
        let bounds = self.bounds();
        let inside = pattern.cells_at(place.into()).filter(|&(point, _)| bounds.contains(point));
        inside.for_each(|(point, &set)| self.set(point, set));
    }
}

/// A band of a grid's rows, and those below that a pattern can reach, as overlapping words.
struct Strips {
    top: usize,
    band: usize,
    rows: usize,
    words: Vec<u64>,
    per_row: usize,
    /// How many cells apart the words of a row start.
    step: usize,
    /// Where the same words start again inverted, if the pattern has cells that must be clear.
    inverted: usize,
}

/// How to test one cell of the pattern.
#[derive(Clone, Copy)]
struct Probe {
    words_ahead: usize,
    shift: u64,
}

impl Strips {
    fn new(grid: &BitGrid, pattern: &Pattern) -> Self {
        let pattern_extent = pattern.width().max(pattern.height());
        let (step, per_row) = if pattern_extent <= 32 {
            let step = 65 - pattern_extent;
            (step, 1 + grid.width().saturating_sub(64).div_ceil(step))
        } else {
            // A wide pattern reaches into later words, half a word at a time.
            (32, grid.width().div_ceil(32))
        };
        let band = BAND.max(pattern_extent);
        let rows = grid.height().min(band + pattern_extent);
        let inverted = per_row * (rows + 1) + SLACK;
        let copies = if pattern.cells().all(|(_, &set)| set) { 1 } else { 2 };
        Self {
            top: 0,
            band,
            rows,
            words: alloc::vec![0; copies * inverted],
            per_row,
            step,
            inverted,
        }
    }

    fn load(&mut self, grid: &BitGrid, top: usize) {
        let (stride, (plain, inverted)) = (grid.stride(), self.words.split_at_mut(self.inverted));
        let rows = &grid.words()[top * stride..grid.height().min(top + self.rows) * stride];
        // Down the rows, so that the shift stays the same.
        for strip in 0..self.per_row {
            let (word, shift) = (strip * self.step / 64, strip * self.step % 64);
            for (strips, row) in plain.chunks_exact_mut(self.per_row).zip(rows.chunks_exact(stride))
            {
                let next = row.get(word + 1).copied().unwrap_or(0);
                strips[strip] = row[word] >> shift | next << 1 << (63 - shift);
            }
        }
        inverted.iter_mut().zip(plain).for_each(|(inverted, plain)| *inverted = !*plain);
        self.top = top;
    }

    #[inline]
    fn probe(&self, cell: Point2, set: bool) -> Probe {
        let (x, y) = (cell.x() as usize, cell.y() as usize);
        let copy = if set { 0 } else { self.inverted };
        Probe { words_ahead: copy + y * self.per_row + x / 32, shift: x as u64 % 32 }
    }

    fn search(
        &self,
        probes: &[Probe],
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
        probes: &[Probe],
        room: Size,
        orientation: Orientation2,
        matches: &mut Matches,
    ) {
        let lanes = S::u64s::LEN;
        let vectors = MOST_VECTORS.min(SLACK / lanes);
        let end = room.height() * self.per_row;
        'words: for start in (0..end).step_by(vectors * lanes) {
            let alive = &mut [S::u64s::splat(simd, !0); MOST_VECTORS][..vectors];
            let ahead = &self.words[start..];

            for probes in probes.chunks(CELLS_PER_LOOK) {
                for probe in probes {
                    let words = ahead
                        .windows(vectors * lanes)
                        .nth(probe.words_ahead)
                        .expect("there is slack");
                    let shift = S::u64s::splat(simd, probe.shift);
                    for (alive, words) in alive.iter_mut().zip(words.chunks_exact(lanes)) {
                        let words = S::u64s::from_slice(simd, words);
                        // Narrow vectors cannot shift by lane, and wide ones do that the quickest.
                        *alive &=
                            if lanes > 2 { words >> shift } else { words >> probe.shift as u32 };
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

            let (mut survivors, mut candidates) = (0, [0; SLACK]);
            for (index, alive) in alive.iter().enumerate() {
                survivors |= alive.simd_ne(0).to_bitmask() << (index * lanes);
                alive.store_slice(&mut candidates[index * lanes..][..lanes]);
            }
            survivors &= low_bits(end - start);
            while survivors != 0 {
                let lane = survivors.trailing_zeros() as usize;
                survivors &= survivors - 1;
                self.record(start + lane, candidates[lane], room, orientation, matches);
            }
        }
    }

    /// Keeps the candidates that leave room for the pattern, and that no later word answers for.
    #[inline(always)]
    fn record(
        &self,
        index: usize,
        candidates: u64,
        room: Size,
        orientation: Orientation2,
        matches: &mut Matches,
    ) {
        let (y, strip) = (self.top + index / self.per_row, index % self.per_row);
        let x = strip * self.step;
        let own = if strip + 1 == self.per_row { 64 } else { self.step };
        let offsets = candidates & low_bits(own.min(room.width().saturating_sub(x)));
        if offsets != 0 {
            matches.push(orientation, Point2::new(x as i32, y as i32), offsets);
        }
    }
}
