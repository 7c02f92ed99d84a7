//! Looks up poses by their edges.
//!
//! The index has every kind in all 8 orientations. Each pose is listed once by its top edge, and
//! again by its top and right edges together. That serves for the other sides too. For example, to
//! find a tile that is red on the left and blue on top, look up red on top and blue on the right.
//! Then rotate each result so that its top moves to the left.

use alloc::vec::Vec;
use core::ops::Range;

use super::edge::Edge;
use super::kinds::{Appearance, Kinds};
use super::lists::Lists;
use super::pose::Pose;
use super::puzzle::Puzzle;
use crate::Direction::{self, Right, Up};
use crate::solve::link::MIX;

/// A puzzle, its kinds, and the index of their poses. This is all that a search knows of the tiles.
pub(crate) struct TileIndex<'a> {
    pub(crate) puzzle: &'a Puzzle,
    pub(crate) kinds: Kinds,
    /// First a list for each edge, by [`Edge::index`]. Then the buckets of a hash table of pairs of
    /// edges.
    lists: Lists<IndexedPose>,
    /// The hash table has `2^bucket_bits` buckets.
    bucket_bits: u32,
    /// For each bucket, the OR of the [`PairHash::filter_bit`]s of its poses, as in a Bloom filter.
    /// Most lookups find nothing, and this table, which fits in the cache, usually shows that.
    filter: Vec<u8>,
}

#[derive(Clone, Copy)]
struct IndexedPose {
    top: Edge,
    right: Edge,
    pose: Pose,
}

/// A lookup in progress, for the poses that have `edge` on `side`. If there is a `next_edge`, they
/// must also have that on the next side clockwise.
#[derive(Clone)]
pub(crate) struct Candidates {
    side: Direction,
    edge: Edge,
    next_edge: Option<Edge>,
    /// The part of the index that has not been read yet.
    pub(crate) remaining: Range<u32>,
}

impl<'a> TileIndex<'a> {
    pub(crate) fn new(puzzle: &'a Puzzle, appearance: Option<Appearance<'_>>) -> Self {
        let kinds = Kinds::new(puzzle, appearance);
        // There is at least one bucket for each pose.
        let bucket_bits = (8 * puzzle.len()).next_power_of_two().ilog2().max(1);
        let first_bucket = 2 * puzzle.classes;

        let mut filter = alloc::vec![0; 1 << bucket_bits];
        let mut listed = Vec::new();
        for pose in kinds.all().flat_map(Pose::all_of) {
            let (top, right) = (puzzle.edge(pose, Up), puzzle.edge(pose, Right));
            let hash = PairHash::new(top, right, bucket_bits);
            filter[hash.bucket] |= hash.filter_bit;

            let indexed = IndexedPose { top, right, pose };
            listed.push((top.index() as u32, indexed));
            listed.push(((first_bucket + hash.bucket) as u32, indexed));
        }
        let lists = Lists::new(first_bucket + filter.len(), &listed);
        Self { puzzle, kinds, lists, bucket_bits, filter }
    }

    /// Starts a lookup for a place that has `neighbor` on that `side`. It may also have
    /// `next_neighbor` on the next side clockwise.
    #[inline]
    pub(crate) fn candidates(
        &self,
        side: Direction,
        neighbor: Pose,
        next_neighbor: Option<Pose>,
    ) -> Candidates {
        let edge_to_match =
            |neighbor, side: Direction| self.puzzle.edge(neighbor, side.opposite()).partner();
        let edge = edge_to_match(neighbor, side);
        let next_edge = next_neighbor.map(|next| edge_to_match(next, side.rotate_cw()));

        let remaining = match next_edge {
            None => self.lists.range(edge.index()),
            Some(next_edge) => {
                let hash = PairHash::new(edge, next_edge, self.bucket_bits);
                if self.filter[hash.bucket] & hash.filter_bit == 0 {
                    0..0
                } else {
                    self.lists.range(2 * self.puzzle.classes + hash.bucket)
                }
            }
        };
        Candidates { side, edge, next_edge, remaining }
    }

    /// Takes the next of the `candidates`. The caller must check that the group allows its turn.
    #[inline]
    pub(crate) fn next_candidate(&self, candidates: &mut Candidates) -> Option<Pose> {
        let Candidates { side, edge, next_edge, .. } = *candidates;
        for position in &mut candidates.remaining {
            let IndexedPose { top, right, pose } = self.lists.items[position as usize];
            // A bucket may also hold poses with other edges.
            if top == edge && next_edge.is_none_or(|next_edge| right == next_edge) {
                return Some(pose.with_top_on(side));
            }
        }
        None
    }

    /// Returns all kinds, sorted by their number of tiles, and then by how common their edges are.
    pub(crate) fn kinds_by_rarity(&self) -> Vec<usize> {
        let class_counts = self.puzzle.class_counts();
        let commonness = |kind: usize| -> u64 {
            self.puzzle.edges[kind].iter().map(|edge| u64::from(class_counts[edge.class()])).sum()
        };
        let with_sort_key = |kind| (self.kinds.counts[kind], commonness(kind), kind);
        let mut kinds = Vec::from_iter(self.kinds.all().map(with_sort_key));
        kinds.sort_unstable();
        kinds.into_iter().map(|(.., kind)| kind).collect()
    }
}

/// The hash of the edges on two adjacent sides.
struct PairHash {
    bucket: usize,
    /// One of 8 bits, chosen by three more bits of the hash.
    filter_bit: u8,
}

impl PairHash {
    #[inline]
    fn new(edge: Edge, next_edge: Edge, bucket_bits: u32) -> Self {
        let pair = u64::from(edge.0) << 32 | u64::from(next_edge.0);
        let mixed = pair.wrapping_mul(MIX);
        let mixed = (mixed ^ mixed >> 29).wrapping_mul(MIX);
        // The top bits of a product are the best mixed.
        let hash = mixed >> (u64::BITS - 3 - bucket_bits);
        Self { bucket: (hash / 8) as usize, filter_bit: 1 << (hash % 8) }
    }
}
