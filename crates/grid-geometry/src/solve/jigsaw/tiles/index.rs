//! The tiles that a search can draw on, and an index of them by their edges.
//!
//! The index has every kind in all 8 orientations, listed once by its top edge, and again by its top
//! and right edges together. To find a tile with given edges on other sides, look those edges up as
//! if they were the top and the right, and turn what is found.

use alloc::vec::Vec;
use core::ops::Range;

use super::kinds::{Kinds, Look};
use super::lists::Lists;
use super::numbering::Edge;
use super::pose::Pose;
use super::puzzle::Puzzle;
use crate::Direction::{self, Right, Up};

pub(crate) struct Stock<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) kinds: Kinds,
    /// A list for each edge, and then one for each hash of two edges.
    index: Lists<Entry>,
    /// The length of those hashes.
    hash_bits: u32,
    /// For each list of two edges, a bit for each of 8 further hashes that some entry has. Most
    /// look-ups find nothing, and this tells so from a table that is small enough for the cache.
    filter: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Entry {
    top: Edge,
    right: Edge,
    pose: Pose,
}

/// The tiles that have an edge on one side, and perhaps another on the next side clockwise.
#[derive(Clone)]
pub(crate) struct Candidates {
    side: Direction,
    edge: Edge,
    next_edge: Option<Edge>,
    /// The entries of the index that are still to be looked at.
    pub(crate) remaining: Range<u32>,
}

impl<'a> Stock<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, look: Option<Look<'_>>) -> Self {
        let kinds = Kinds::new(puzzle, look);
        let hash_bits = (8 * puzzle.len()).next_power_of_two().ilog2().max(1);
        let (mut listed, mut filter) = (Vec::new(), alloc::vec![0; 1 << hash_bits]);
        for pose in kinds.all().flat_map(Pose::all_of) {
            let entry = Entry { top: puzzle.edge(pose, Up), right: puzzle.edge(pose, Right), pose };
            let (hash, bit) = hash(entry.top, entry.right, hash_bits);
            filter[hash] |= bit;
            listed.push((entry.top.index() as u32, entry));
            listed.push(((2 * puzzle.classes + hash) as u32, entry));
        }
        let index = Lists::new(2 * puzzle.classes + filter.len(), &listed);
        Self { puzzle, kinds, index, hash_bits, filter }
    }

    /// The kinds that can lie with `first` on that `side`, and with `next`, if there is one, on the
    /// next side clockwise.
    #[inline]
    pub(crate) fn beside(&self, side: Direction, first: Pose, next: Option<Pose>) -> Candidates {
        let facing =
            |neighbor, side: Direction| self.puzzle.edge(neighbor, side.opposite()).partner();
        let edge = facing(first, side);
        let next_edge = next.map(|next| facing(next, side.rotate_cw()));
        let remaining = match next_edge.map(|next| hash(edge, next, self.hash_bits)) {
            None => self.index.range(edge.index()),
            Some((hash, bit)) if self.filter[hash] & bit == 0 => 0..0,
            Some((hash, _)) => self.index.range(2 * self.puzzle.classes + hash),
        };
        Candidates { side, edge, next_edge, remaining }
    }

    /// Takes the next of the `candidates`, in whichever of the 8 orientations it fits.
    #[inline]
    pub(crate) fn next(&self, candidates: &mut Candidates) -> Option<Pose> {
        let Candidates { side, edge, next_edge, .. } = *candidates;
        let mut entries = candidates.remaining.by_ref().map(|at| self.index.items[at as usize]);
        // Other edges may have the same hash.
        let entry = entries
            .find(|entry| entry.top == edge && next_edge.is_none_or(|next| entry.right == next))?;
        Some(entry.pose.with_top_on(side))
    }

    /// The kinds, those with the fewest tiles first, and of them those with the rarest edges.
    pub(crate) fn rarest_first(&self) -> Vec<usize> {
        let class_counts = self.puzzle.class_counts();
        let commonness = |tile: usize| -> u64 {
            self.puzzle.edges[tile].iter().map(|edge| u64::from(class_counts[edge.class()])).sum()
        };
        let rated = |kind| (self.kinds.counts[kind], commonness(kind), kind);
        let mut kinds = Vec::from_iter(self.kinds.all().map(rated));
        kinds.sort_unstable();
        kinds.into_iter().map(|(.., kind)| kind).collect()
    }
}

/// A hash of two edges with so many bits, and their bit in the filter.
#[inline]
fn hash(edge: Edge, next: Edge, bits: u32) -> (usize, u8) {
    /// 2^64 over the golden ratio, which mixes bits well.
    const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (u64::from(edge.0) << 32 | u64::from(next.0)).wrapping_mul(MIX);
    let longer = (mixed ^ mixed >> 29).wrapping_mul(MIX) >> (61 - bits);
    ((longer / 8) as usize, 1 << (longer % 8))
}
