//! Applying the rule to give each pair its board.

use std::hash::BuildHasher;

use fearless_simd::prelude::*;
use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::pairs::Pairs;
use super::{Allowance, Automaton};
use crate::counter::{Counter, Line, Lines, load_line, with_planes};
use crate::engine::OverBudget;
use crate::stack::{LINE_WORDS, Stack};

/// The distinct boards of the next cycle, and which of them each pair has.
pub(super) struct Drawn {
    pub(super) boards: Stack,
    pub(super) count: usize,
    pub(super) output: Vec<u32>,
}

pub(super) fn draw(
    old: &Automaton<'_>,
    pairs: &Pairs,
    allowance: &mut Allowance,
) -> Result<Drawn, OverBudget> {
    let (frame, law) = (old.boards.frame, old.job.law);
    let lines = old.board_count * doublings(old) * frame.lines * law.planes;
    allowance.take(lines as u64 * size_of::<Line>() as u64)?;
    let mut sums = Lines::new(lines);
    let sums = sums.as_mut_slice();
    with_planes!(law, fill_sums(old, sums));

    let mut drawn =
        Drawn { boards: Stack::empty(frame, 0), count: 0, output: Vec::with_capacity(pairs.len()) };
    let mut known = HashTable::new();
    let mut board = vec![0; frame.words()];
    for pair in 0..pairs.len() {
        if pair % 1024 == 1023 {
            old.job.progress.report("applying the rule", pair, pairs.len());
        }
        with_planes!(law, next_board(old, sums, pairs, pair, &mut board));
        let hash = FxBuildHasher.hash_one(&board);
        let number = match known.find(hash, |&(_, number)| drawn.boards.board(number) == board) {
            Some(&(_, number)) => number,
            None => {
                allowance.take(8 * board.len() as u64 + 48)?;
                drawn.boards.push(&board);
                known.insert_unique(hash, (hash, drawn.count), |&(hash, _)| hash);
                drawn.count += 1;
                drawn.count - 1
            }
        };
        drawn.output.push(number as u32);
    }
    Ok(drawn)
}

/// How many bits a member's multiplicity can have.
fn doublings(old: &Automaton<'_>) -> usize {
    old.job.law.cap().ilog2() as usize + 1
}

/// For each line of each old board: its 3 x 3 sums, twice those, four times, and so on.
#[inline(always)]
fn fill_sums<S: Simd, const P: usize>(simd: S, old: &Automaton<'_>, sums: &mut [Line]) {
    let lines = old.boards.frame.lines;
    for (index, multiples) in
        sums.as_chunks_mut::<P>().0.chunks_exact_mut(doublings(old)).enumerate()
    {
        let mut sum = Counter::<S, P>::square_sums(simd, &old.boards, index / lines, index % lines);
        for multiple in multiples {
            sum.store(multiple);
            sum = sum.plus(sum);
        }
    }
}

#[inline(always)]
fn next_board<S: Simd, const P: usize>(
    simd: S,
    old: &Automaton<'_>,
    sums: &[Line],
    pairs: &Pairs,
    pair: usize,
    new: &mut [u64],
) {
    let (sums, doublings, lines) =
        (sums.as_chunks::<P>().0, doublings(old), old.boards.frame.lines);
    let (own, members) = pairs.get(pair);
    let board_of = |state: u32| old.machine.output[state as usize] as usize;
    let alive = old.boards.board(board_of(own));
    for (line, new) in new.chunks_exact_mut(LINE_WORDS).enumerate() {
        let multiples = |state: u32| &sums[(board_of(state) * lines + line) * doublings..];
        let mut total = Counter::<S, P>::load(simd, &multiples(own)[0]);
        for member in members {
            let (multiples, mut times) = (multiples(member.state), member.times);
            while times != 0 {
                total =
                    total.plus(Counter::load(simd, &multiples[times.trailing_zeros() as usize]));
                times &= times - 1;
            }
        }
        total
            .decide(simd, old.job.law, load_line(simd, &alive[line * LINE_WORDS..]))
            .store_slice(new);
    }
}
