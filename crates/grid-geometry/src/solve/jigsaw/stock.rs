//! The tiles that a search can draw on, and an index of them by their edges.

use alloc::vec::Vec;
use core::ops::Range;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::edges::Edge;
use super::pose::Pose;
use super::{Jigsaw, PlacedTile};
use crate::Direction::{self, Right, Up};
use crate::solve::link::MIX;

/// A number for what a turned tile shows besides its edges.
pub(super) type Look<'a> = &'a mut dyn FnMut(PlacedTile) -> usize;

/// Tiles that look the same are of one *kind*, which is known by its first tile. The search lays
/// kinds, and only a finished fit says which tile of a kind lies where.
pub(super) struct Stock<'a> {
    pub(super) jigsaw: &'a Jigsaw,
    /// For each tile, its kind, turned so that it looks like that tile unturned.
    pub(super) as_kind: Vec<Pose>,
    /// For each tile, how many tiles it stands for: none, unless it is the first of its kind.
    pub(super) counts: Vec<u32>,
    /// For each tile, a bit for each orientation of the group that gives it a new look.
    pub(super) turns: Vec<u8>,
    /// The kinds in all 8 orientations, listed by their top edge, and again by their top and right.
    entries: Vec<Entry>,
    /// Where each of those lists starts. Two edges that hash alike share one.
    starts: Vec<u32>,
    /// There are two to this power of lists for two edges, after those for one.
    hash_bits: u32,
    /// A bit for each longer hash of two edges that some entry has. Most look-ups find nothing, and
    /// this tells so from a table that is small enough for the cache.
    is_listed: Vec<u8>,
}

#[derive(Clone, Copy)]
struct Entry {
    top: Edge,
    right: Edge,
    pose: Pose,
}

/// The tiles that have an edge on one side, and perhaps another on the next side clockwise.
#[derive(Clone)]
pub(super) struct Candidates {
    side: Direction,
    edge: Edge,
    next_edge: Option<Edge>,
    /// The entries that are left to look at.
    pub(super) left: Range<u32>,
}

impl<'a> Stock<'a> {
    /// Without a `look`, every tile is a kind of its own.
    pub(super) fn new(jigsaw: &'a Jigsaw, look: Option<Look<'_>>) -> Self {
        let count = jigsaw.edges.len();
        let turns: Vec<usize> = jigsaw.group.orientations::<2>().map(|turn| turn.index()).collect();
        let mut this = Self {
            jigsaw,
            as_kind: (0..count).map(|tile| Pose::new(tile, 0)).collect(),
            counts: alloc::vec![1; count],
            turns: alloc::vec![turns.iter().map(|turn| 1 << turn).sum(); count],
            entries: Vec::new(),
            starts: Vec::new(),
            is_listed: Vec::new(),
            hash_bits: (8 * count).next_power_of_two().ilog2().max(1),
        };
        if let Some(look) = look {
            this.sort_into_kinds(&turns, look);
        }
        this.index();
        this
    }

    fn sort_into_kinds(&mut self, turns: &[usize], look: Look<'_>) {
        let (jigsaw, class_counts) = (self.jigsaw, self.jigsaw.class_counts());
        let mut known = HashMap::with_hasher(FxBuildHasher);
        // A look is costly, and only matters between poses that have the same edges.
        let classes = |tile: usize| {
            let mut classes = jigsaw.edges[tile].map(|edge| edge.class() as u32);
            classes.sort_unstable();
            classes
        };
        let is_common = |edge: &Edge| class_counts[edge.class()] > 2;
        let crowded =
            (0..jigsaw.edges.len()).filter(|&tile| jigsaw.edges[tile].iter().any(is_common));
        let mut tiles_with = HashMap::with_hasher(FxBuildHasher);
        crowded.clone().for_each(|tile| *tiles_with.entry(classes(tile)).or_insert(0_u32) += 1);
        let may_look_alike = |&tile: &usize| {
            let own = classes(tile);
            tiles_with[&own] > 1 || own.windows(2).any(|pair| pair[0] == pair[1])
        };
        for tile in crowded.filter(may_look_alike) {
            let mut whole_look =
                |pose| (Direction::ALL.map(|side| jigsaw.edge(pose, side)), look(pose.placed()));
            if let Some(&kind) = known.get(&whole_look(Pose::new(tile, 0))) {
                (self.as_kind[tile], self.counts[tile]) = (kind, 0);
                self.counts[Pose::tile(kind)] += 1;
                continue;
            }
            for pose in turns.iter().map(|&turn| Pose::new(tile, turn)) {
                if *known.entry(whole_look(pose)).or_insert(pose) != pose {
                    self.turns[tile] &= !(1 << pose.turn());
                }
            }
        }
    }

    fn index(&mut self) {
        let kinds = (0..self.counts.len()).filter(|&tile| self.counts[tile] > 0);
        let listings =
            kinds.flat_map(|tile| (0..8).map(move |turn| Pose::new(tile, turn))).map(|pose| {
                let (top, right) = (self.jigsaw.edge(pose, Up), self.jigsaw.edge(pose, Right));
                (Entry { top, right, pose }, [self.list(top, None), self.list(top, Some(right))])
            });
        // Count each list, add the counts up, and fill each list from its end.
        let mut starts = alloc::vec![0_u32; 2 * self.jigsaw.classes + (1 << self.hash_bits) + 1];
        listings.clone().flat_map(|(_, lists)| lists).for_each(|list| starts[list] += 1);
        (1..starts.len()).for_each(|list| starts[list] += starts[list - 1]);
        let blank = Entry { top: Edge(0), right: Edge(0), pose: Pose::default() };
        let mut entries = alloc::vec![blank; starts[starts.len() - 1] as usize];
        for (entry, lists) in listings.rev() {
            for list in lists {
                starts[list] -= 1;
                entries[starts[list] as usize] = entry;
            }
        }
        let mut is_listed = alloc::vec![0; 1 << self.hash_bits];
        for hash in entries.iter().map(|entry| self.longer_hash(entry.top, entry.right)) {
            is_listed[hash / 8] |= 1 << (hash % 8);
        }
        (self.entries, self.starts, self.is_listed) = (entries, starts, is_listed);
    }

    #[inline]
    fn list(&self, edge: Edge, next_edge: Option<Edge>) -> usize {
        let Some(next) = next_edge else { return 2 * edge.class() + edge.0 as usize % 2 };
        2 * self.jigsaw.classes + self.longer_hash(edge, next) / 8
    }

    /// Three bits longer than the number of a list.
    #[inline]
    fn longer_hash(&self, edge: Edge, next: Edge) -> usize {
        let hash = (u64::from(edge.0) << 32 | u64::from(next.0)).wrapping_mul(MIX);
        ((hash ^ hash >> 29).wrapping_mul(MIX) >> (61 - self.hash_bits)) as usize
    }

    /// The kinds that can lie with `first` on that `side`, and with `next`, if there is one, on the
    /// next side clockwise.
    #[inline]
    pub(super) fn beside(&self, side: Direction, first: Pose, next: Option<Pose>) -> Candidates {
        let facing =
            |neighbor, side: Direction| self.jigsaw.edge(neighbor, side.opposite()).partner();
        let (edge, next_edge) =
            (facing(first, side), next.map(|next| facing(next, side.rotate_cw())));
        let hash = next_edge.map(|next| self.longer_hash(edge, next));
        if hash.is_some_and(|hash| self.is_listed[hash / 8] >> (hash % 8) & 1 == 0) {
            return Candidates { side, edge, next_edge, left: 0..0 };
        }
        let list = self.list(edge, next_edge);
        Candidates { side, edge, next_edge, left: self.starts[list]..self.starts[list + 1] }
    }

    /// Takes the next of the `candidates`, in whichever of the 8 orientations it fits.
    #[inline]
    pub(super) fn next(&self, candidates: &mut Candidates) -> Option<Pose> {
        let Candidates { side, edge, next_edge, .. } = *candidates;
        let mut entries = candidates.left.by_ref().map(|index| self.entries[index as usize]);
        let entry = entries
            .find(|entry| entry.top == edge && next_edge.is_none_or(|next| entry.right == next))?;
        Some(entry.pose.with_top_on(side))
    }

    /// The kinds, those with the fewest tiles first, and of them those with the rarest edges.
    pub(super) fn rarest_first(&self) -> Vec<usize> {
        let class_counts = self.jigsaw.class_counts();
        let commonness = |tile: usize| -> u64 {
            self.jigsaw.edges[tile].iter().map(|edge| u64::from(class_counts[edge.class()])).sum()
        };
        let mut kinds: Vec<usize> =
            (0..self.counts.len()).filter(|&tile| self.counts[tile] > 0).collect();
        kinds.sort_by_cached_key(|&tile| (self.counts[tile], commonness(tile)));
        kinds
    }
}
