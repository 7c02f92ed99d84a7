//! One cycle of the wedge.
//!
//! Each old slice's 3 x 3 sums are taken once, and then added up along one extra axis after another.
//! Going through the new slices in order, those that share their first coordinates share those
//! partial sums, so a slice costs a few additions an axis where it has 3^axes neighbours.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x8};
use grid_geometry::VectorPath;

use super::counter::{Counter, Law, Line, PLANES, add_up, load_line, terms_present};
use super::stack::{LINE_WORDS, Stack};
use super::wedge::{MOST_AXES, Name, Wedge};

/// What a cycle reads.
#[derive(Clone, Copy)]
pub(super) struct Step<'a> {
    pub(super) old: &'a Stack,
    pub(super) wedge: &'a Wedge,
    pub(super) axes: usize,
    /// The largest coordinate of the old world.
    pub(super) reach: usize,
    pub(super) law: Law<'a>,
    /// How many lines of each board are done together.
    pub(super) batch: usize,
}

/// Where a cycle writes.
pub(super) enum Target<'a> {
    /// All new boards, end to end.
    Whole(&'a mut [u64]),
    /// One thread's share: the same lines of every board, from this line on.
    Band(Vec<&'a mut [u64]>, usize),
}

impl Step<'_> {
    /// The counters that one line of a batch needs for all its partial sums.
    pub(super) fn counters_per_line(wedge: &Wedge, axes: usize, reach: usize) -> usize {
        (axes.min(1)..=axes)
            .fold(0, |sum, length| sum.saturating_add(wedge.below(length, reach + 1)))
    }

    /// Writes these lines of every new board, with the rule's planes and the best vector path.
    pub(super) fn run(self, lines: Range<usize>, scratch: &mut [Line], target: &mut Target<'_>) {
        const FEW: usize = PLANES[0];
        const MORE: usize = PLANES[1];
        const MANY: usize = PLANES[2];
        let level = VectorPath::current_level();
        match self.law.planes {
            FEW => {
                dispatch!(level, simd => step_lines::<_, FEW>(simd, self, lines, scratch, target))
            }
            MORE => {
                dispatch!(level, simd => step_lines::<_, MORE>(simd, self, lines, scratch, target))
            }
            MANY => {
                dispatch!(level, simd => step_lines::<_, MANY>(simd, self, lines, scratch, target))
            }
            _ => {
                dispatch!(level, simd => step_lines::<_, { PLANES[3] }>(simd, self, lines, scratch, target))
            }
        }
    }
}

#[inline(always)]
fn step_lines<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    lines: Range<usize>,
    scratch: &mut [Line],
    target: &mut Target<'_>,
) {
    let scratch = scratch.as_chunks_mut::<P>().0;
    for first in lines.clone().step_by(step.batch) {
        step_batch::<S, P>(simd, step, first, step.batch.min(lines.end - first), scratch, target);
    }
}

#[inline(always)]
fn step_batch<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    first: usize,
    lines: usize,
    scratch: &mut [[Line; P]],
    target: &mut Target<'_>,
) {
    let Step { old, wedge, axes, reach, law, .. } = step;
    let (old_slices, new_slices) = (wedge.slices(reach), wedge.slices(reach + 1));
    for (board, sums) in scratch.chunks_exact_mut(lines).take(old_slices).enumerate() {
        for (line, sums) in (first..).zip(sums) {
            let (words, start) = old.locate(board);
            Counter::<S, P>::square_sums(simd, words, start + line * LINE_WORDS, old.frame.pitch)
                .store(sums);
        }
    }

    // Level `n` of the scratch space holds the sums over the first `n` extra axes.
    let mut starts = [0; MOST_AXES];
    for level in 1..axes {
        starts[level] = starts[level - 1] + wedge.below(axes - level + 1, reach + 1) * lines;
    }
    let levels = axes.saturating_sub(1);
    let (mut prefix, mut changed, mut board) = (Name::first(levels), 0, 0);
    while board < new_slices {
        for (level, &z) in prefix.coordinates().iter().enumerate().skip(changed) {
            let (done, next) = scratch.split_at_mut(starts[level + 1]);
            sum_axis(simd, step, axes - level, z as usize, lines, &done[starts[level]..], next);
        }
        let sums = &scratch[starts[levels]..];
        let last_z = prefix.coordinates().last().map_or((reach + 1) * axes, |&z| z as usize);
        for z in 0..last_z + 1 {
            let (new, alive) = (
                target.lines(board, old, first, lines),
                (board < old_slices).then(|| &old.board(board)[first * LINE_WORDS..]),
            );
            for (line, new) in new.chunks_exact_mut(LINE_WORDS).enumerate() {
                let at = |z: usize| z * lines + line;
                let present = if axes == 0 { 1 } else { terms_present(z, reach) };
                let total =
                    add_up(simd, sums, [at(z.abs_diff(axes.min(1))), at(z), at(z + 1)], z, present);
                let alive = match alive {
                    Some(words) => load_line(simd, &words[line * LINE_WORDS..]),
                    None => u64x8::splat(simd, 0),
                };
                total.decide(simd, law, alive).store_slice(new);
            }
            board += 1;
        }
        changed = prefix.advance();
    }
}

/// From sums for names of `length` coordinates, makes those for names of one fewer, with the
/// missing coordinate summed round `z`. Only names up to `z + 1` are made: later coordinates of the
/// new slice are at most `z`, so it has no other neighbours.
#[inline(always)]
fn sum_axis<S: Simd, const P: usize>(
    simd: S,
    step: Step<'_>,
    length: usize,
    z: usize,
    lines: usize,
    from: &[[Line; P]],
    to: &mut [[Line; P]],
) {
    let (wedge, present) = (step.wedge, terms_present(z, step.reach));
    let shorter = length - 1;
    let mut written = 0;
    // Names that start alike, with so many of `z + 1` and of `z`, are a block in both lists.
    for higher in 0..if present == 3 { length } else { 1 } {
        let fewest_equal = if z == 0 { shorter - higher } else { 0 };
        for equal in fewest_equal..if present >= 2 { length - higher } else { 1 } {
            let rest = shorter - higher - equal;
            let upper = wedge.first_with(length, z, higher + 1, equal);
            let own = wedge.first_with(length, z, higher, equal + 1);
            let lower = match z {
                0 => upper,
                _ => wedge.first_with(length, z, higher, equal) + wedge.below(rest + 1, z - 1),
            };
            let block = &mut to[written..][..wedge.below(rest, z) * lines];
            written += block.len();
            for (offset, sums) in block.iter_mut().enumerate() {
                let terms = [lower * lines + offset, own * lines + offset, upper * lines + offset];
                add_up::<S, P>(simd, from, terms, z, present).store(sums);
            }
        }
    }
}

impl Target<'_> {
    #[inline(always)]
    fn lines(&mut self, board: usize, like: &Stack, first: usize, count: usize) -> &mut [u64] {
        let from = match self {
            Self::Whole(words) => &mut words[board * like.frame.words() + first * LINE_WORDS..],
            Self::Band(boards, start) => &mut boards[board][(first - *start) * LINE_WORDS..],
        };
        &mut from[..count * LINE_WORDS]
    }
}
