//! Which tiles look the same.
//!
//! Tiles that look the same in some orientations are of one *kind*, which is known by the index of
//! its first tile. The searches lay kinds, so they never try alike tiles in another order. Only a
//! finished fit says which tile of a kind lies where.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::lists::Lists;
use super::pose::{PlacedTile, Pose};
use super::puzzle::Puzzle;
use crate::Orientation2;

/// A number for what a turned tile shows besides its edges.
pub(crate) type Look<'a> = &'a mut dyn FnMut(PlacedTile) -> usize;

pub(crate) struct Kinds {
    /// For each pose that the group allows, the first that looks the same.
    first_alike: Vec<Pose>,
    /// For each tile, how many tiles it stands for: none, unless it is the first of its kind.
    pub(crate) counts: Vec<u32>,
    /// For each tile, a bit for each orientation of the group that gives it a new look.
    turns: Vec<u8>,
    /// For each kind, its tiles that are not pinned.
    loose_tiles: Lists<u32>,
}

impl Kinds {
    /// Without a `look`, every tile is a kind of its own, and looks different in every orientation.
    pub(crate) fn new(puzzle: &Puzzle, look: Option<Look<'_>>) -> Self {
        let count = puzzle.len();
        let group = Vec::from_iter(puzzle.group.orientations().map(Orientation2::index));
        let first_alike = first_alike(puzzle, &group, look);
        let mut is_pinned = alloc::vec![false; count];
        puzzle.pins.iter().for_each(|(_, pose)| is_pinned[pose.tile()] = true);

        let (mut counts, mut turns, mut loose) =
            (alloc::vec![0; count], alloc::vec![0; count], Vec::new());
        for tile in 0..count {
            let kind = first_alike[Pose::new(tile, 0).index()].tile();
            counts[kind] += 1;
            for pose in group.iter().map(|&turn| Pose::new(tile, turn)) {
                turns[tile] |= u8::from(first_alike[pose.index()] == pose) << pose.turn();
            }
            if !is_pinned[tile] {
                loose.push((kind as u32, tile as u32));
            }
        }
        Self { first_alike, counts, turns, loose_tiles: Lists::new(count, &loose) }
    }

    /// Each kind, as its first tile.
    pub(crate) fn all(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&tile| self.counts[tile] > 0)
    }

    /// The pose that the searches lay in place of this one.
    #[inline]
    pub(crate) fn first_alike(&self, pose: Pose) -> Pose {
        self.first_alike[pose.index()]
    }

    /// Whether the searches lay this pose: the group allows it, and no earlier one looks the same.
    #[inline]
    pub(crate) fn is_laid(&self, pose: Pose) -> bool {
        self.turns[pose.tile()] >> pose.turn() & 1 == 1
    }

    /// The kinds of several tiles, each as those tiles.
    pub(crate) fn alike_tiles(&self) -> Vec<Vec<usize>> {
        let mut sets = alloc::vec![Vec::new(); self.counts.len()];
        for tile in 0..self.counts.len() {
            let kind = self.first_alike(Pose::new(tile, 0)).tile();
            if self.counts[kind] > 1 {
                sets[kind].push(tile);
            }
        }
        sets.retain(|tiles| !tiles.is_empty());
        sets
    }

    /// A function that takes a kind as it is laid, and hands out another of its loose tiles each
    /// time, turned to look the same.
    pub(crate) fn dealer(&self) -> impl FnMut(Pose) -> Pose {
        let mut dealt = alloc::vec![0; self.counts.len()];
        move |laid| {
            let kind = laid.tile();
            let index = self.loose_tiles.range(kind).start + dealt[kind];
            dealt[kind] += 1;
            let tile = self.loose_tiles.items[index as usize] as usize;
            let like_the_first = self.first_alike(Pose::new(tile, 0)).orientation().inverse();
            Pose::new(tile, like_the_first.index()).then(laid.turn())
        }
    }
}

fn first_alike(puzzle: &Puzzle, group: &[usize], look: Option<Look<'_>>) -> Vec<Pose> {
    let mut first_alike = Vec::from_iter((0..puzzle.len()).flat_map(Pose::all_of));
    let Some(look) = look else { return first_alike };
    let mut seen = HashMap::with_hasher(FxBuildHasher);
    let mut first_seen =
        |pose| *seen.entry((puzzle.edges_of(pose), look(pose.placed()))).or_insert(pose);
    for tile in may_look_alike(puzzle) {
        let kind = first_seen(Pose::new(tile, 0));
        for &turn in group {
            let pose = Pose::new(tile, turn);
            first_alike[pose.index()] = if kind.tile() == tile {
                first_seen(pose)
            } else {
                first_alike[kind.then(turn).index()]
            };
        }
    }
    first_alike
}

/// The tiles that could look like another, or like themselves turned, going by the classes of their
/// edges. Looking at the rest would be a waste.
pub(crate) fn may_look_alike(puzzle: &Puzzle) -> Vec<usize> {
    let sorted_classes = |tile: usize| {
        let mut classes = puzzle.edges[tile].map(|edge| edge.class() as u32);
        classes.sort_unstable();
        (classes, tile)
    };
    let mut sorted = Vec::from_iter((0..puzzle.len()).map(sorted_classes));
    sorted.sort_unstable();
    let mut is_suspect = alloc::vec![false; puzzle.len()];
    for same in sorted.chunk_by(|a, b| a.0 == b.0) {
        if same.len() > 1 || same[0].0.windows(2).any(|pair| pair[0] == pair[1]) {
            same.iter().for_each(|&(_, tile)| is_suspect[tile] = true);
        }
    }
    (0..puzzle.len()).filter(|&tile| is_suspect[tile]).collect()
}
