//! Learns which pieces are easy to lay, so that a scout can keep those for the end.
//!
//! The last pieces must fill whatever space the others leave, and some shapes do that far more often
//! than others. A kind's *ease* is the share of samples in which the search of a table had laid it,
//! among those in which the table offered it.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use super::cover::Cover;
use crate::solve::scouts::Random;

/// Each kind starts as if it had been laid in all of so many samples. So a kind that has never been
/// in a table counts as easy, and is soon kept for one.
const ASSUMED_SAMPLES: u64 = 20;
/// The ease of a kind that is always laid.
const FULL_EASE: u64 = 1 << 16;
/// A gap fits anywhere, so it is tried after every piece.
const EASE_OF_A_GAP: u64 = 2 * FULL_EASE;
/// At each choice, a placement's ease is multiplied by a random number from `LEAST_FACTOR` to a
/// quarter more. Without that, scouts would repeat each other.
const LEAST_FACTOR: usize = 1024;
const FACTORS: usize = LEAST_FACTOR / 4;

/// What the samples have shown of each kind of piece.
pub(super) struct Tallies(Vec<Tally>);

#[derive(Clone)]
struct Tally {
    offered: u64,
    laid: u64,
}

impl Tallies {
    pub(super) fn new(cover: &Cover) -> Self {
        Self(vec![Tally { offered: ASSUMED_SAMPLES, laid: ASSUMED_SAMPLES }; cover.kinds().len()])
    }

    /// Adds a sample: a table began with these `copies` of each item, and has `laid` these placements.
    pub(super) fn add(&mut self, cover: &Cover, copies: &[u32], laid: &[u32]) {
        for (tally, &copies) in zip(&mut self.0, &copies[cover.kinds()]) {
            tally.offered += u64::from(copies);
        }
        for &placement in laid {
            let kind = cover.kind_of(placement);
            if kind != cover.gap() {
                self.0[kind - cover.cells].laid += 1;
            }
        }
    }

    pub(super) fn awkward_first(&self, seed: u64) -> AwkwardFirst {
        let mut ease = vec![EASE_OF_A_GAP; self.0.len() + 1];
        for (ease, tally) in zip(&mut ease, &self.0) {
            *ease = 1 + tally.laid.saturating_mul(FULL_EASE) / tally.offered;
        }
        AwkwardFirst { ease, random: Random::new(seed) }
    }
}

/// The order in which one scout tries placements: about that of their ease, the least first.
#[derive(Clone)]
pub(super) struct AwkwardFirst {
    /// For each kind of piece, and then for the gap.
    ease: Vec<u64>,
    random: Random,
}

impl AwkwardFirst {
    /// The index of the one to try next among `placements`, if any is live.
    pub(super) fn pick(
        &mut self,
        cover: &Cover,
        placements: &[u32],
        is_live: &[bool],
    ) -> Option<usize> {
        let mut picked = None;
        let mut least_ease = u64::MAX;
        for (index, &placement) in placements.iter().enumerate() {
            if is_live[placement as usize] {
                let factor = LEAST_FACTOR + self.random.below(FACTORS);
                let ease = self.ease[cover.kind_of(placement) - cover.cells] * factor as u64;
                if ease < least_ease {
                    least_ease = ease;
                    picked = Some(index);
                }
            }
        }
        picked
    }
}
