//! Learns which pieces are easy to lay, so that a scout can keep those for the end.
//!
//! The last pieces must fill whatever space the others leave, and some shapes do that far more
//! often than others. The last pieces are laid in a bit table. So while a scout searches a table,
//! it takes *samples*: which pieces were still unused when the table was built, and which of those
//! are laid at this moment? A kind that was available 100 times and laid 30 times has an *ease* of
//! 30%.

use alloc::vec;
use alloc::vec::Vec;
use core::iter::zip;

use super::cover::Cover;
use crate::solve::scouts::Random;

/// Each kind starts as if it had been laid in every one of this many samples. So a kind that has
/// never been in a table counts as easy, and a scout soon keeps it for the end and measures it.
const ASSUMED_SAMPLES: u64 = 20;
/// The ease of a kind that is always laid.
const FULL_EASE: u64 = 1 << 16;
/// A gap fits anywhere, so it is tried after every piece.
const EASE_OF_A_GAP: u64 = 2 * FULL_EASE;
/// At each choice, a placement's ease is multiplied by a random factor between this and 25% more.
/// Without that, scouts would repeat each other.
const MIN_FACTOR: usize = 1024;
const FACTOR_RANGE: usize = MIN_FACTOR / 4;

/// What the samples have shown of each kind of piece.
pub(super) struct Tallies(Vec<Tally>);

#[derive(Clone)]
struct Tally {
    available: u64,
    laid: u64,
}

impl Tallies {
    pub(super) fn new(cover: &Cover) -> Self {
        Self(vec![
            Tally { available: ASSUMED_SAMPLES, laid: ASSUMED_SAMPLES };
            cover.kind_items().len()
        ])
    }

    /// Adds a sample. The table was built with these `copies` of each item, and `laid` holds the
    /// placements that were laid in it since.
    pub(super) fn add(&mut self, cover: &Cover, copies: &[u32], laid: &[u32]) {
        for (tally, &copies) in zip(&mut self.0, &copies[cover.kind_items()]) {
            tally.available += u64::from(copies);
        }
        for &placement in laid {
            if cover.kind_item_of(placement) != cover.gap_item() {
                self.0[cover.kind_index_of(placement)].laid += 1;
            }
        }
    }

    /// Returns the order for a new scout.
    pub(super) fn awkward_first(&self, seed: u64) -> AwkwardFirst {
        let mut ease = vec![EASE_OF_A_GAP; self.0.len() + 1];
        for (ease, tally) in zip(&mut ease, &self.0) {
            // An ease of 0 would cancel the random factor.
            *ease = 1 + tally.laid.saturating_mul(FULL_EASE) / tally.available;
        }
        AwkwardFirst { ease, random: Random::new(seed) }
    }
}

/// The order in which one scout tries placements: roughly by their ease, the lowest first.
#[derive(Clone)]
pub(super) struct AwkwardFirst {
    /// For each kind of piece, and then for the gap.
    ease: Vec<u64>,
    random: Random,
}

impl AwkwardFirst {
    /// Returns the index in `placements` of the one to try next, or `None` if none is live.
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
                let factor = MIN_FACTOR + self.random.below(FACTOR_RANGE);
                let ease = self.ease[cover.kind_index_of(placement)] * factor as u64;
                if ease < least_ease {
                    least_ease = ease;
                    picked = Some(index);
                }
            }
        }
        picked
    }
}
