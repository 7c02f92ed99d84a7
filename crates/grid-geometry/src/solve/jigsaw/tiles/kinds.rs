//! Finds the tiles that look the same.
//!
//! Tiles are of one *kind* if the group can turn one so that it looks like the other. A kind is
//! named by the index of its first tile. Among poses that look the same, the first is the
//! *representative*, and the searches lay only representatives.
//!
//! For example, let tiles 2 and 5 look the same, and also look the same after a half turn. Then
//! kind 2 has two tiles. With rotations only, its eight poses have two representatives: tile 2
//! unturned, and tile 2 after a quarter turn. A search may have kind 2 on the board twice. Only
//! when the board is full does one of those places get tile 5.

use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::lists::Lists;
use super::pose::{PlacedTile, Pose};
use super::puzzle::Puzzle;
use crate::Orientation2;

/// Returns a number for what a turned tile shows besides its edges. Two poses look the same if they
/// have equal edges and equal numbers.
pub(crate) type Appearance<'a> = &'a mut dyn FnMut(PlacedTile) -> usize;

pub(crate) struct Kinds {
    /// The representative of each pose. Only the entries for poses that the group allows are used.
    representatives: Vec<Pose>,
    /// The number of tiles of each kind. It is 0 at the index of a tile that is not the first of
    /// its kind.
    pub(crate) counts: Vec<u32>,
    /// For each tile, a bit for each turn. It is set if the group allows that pose, and the pose is
    /// a representative.
    representative_turns: Vec<u8>,
    /// For each kind, its tiles that are not pinned.
    unpinned_tiles: Lists<u32>,
}

impl Kinds {
    /// Without an `appearance`, every pose of every tile counts as different.
    pub(crate) fn new(puzzle: &Puzzle, appearance: Option<Appearance<'_>>) -> Self {
        let tile_count = puzzle.len();
        let allowed_turns = Vec::from_iter(puzzle.group.orientations().map(Orientation2::index));
        let representatives = find_representatives(puzzle, &allowed_turns, appearance);

        let mut is_pinned = alloc::vec![false; tile_count];
        for (_, pose) in &puzzle.pins {
            is_pinned[pose.tile()] = true;
        }

        let mut counts = alloc::vec![0; tile_count];
        let mut representative_turns = alloc::vec![0; tile_count];
        let mut unpinned = Vec::new();
        for tile in 0..tile_count {
            let kind = representatives[Pose::new(tile, 0).index()].tile();
            counts[kind] += 1;
            for &turn in &allowed_turns {
                let pose = Pose::new(tile, turn);
                let is_representative = representatives[pose.index()] == pose;
                representative_turns[tile] |= u8::from(is_representative) << turn;
            }
            if !is_pinned[tile] {
                unpinned.push((kind as u32, tile as u32));
            }
        }
        let unpinned_tiles = Lists::new(tile_count, &unpinned);
        Self { representatives, counts, representative_turns, unpinned_tiles }
    }

    /// All kinds, in increasing order.
    pub(crate) fn all(&self) -> impl Iterator<Item = usize> {
        (0..self.counts.len()).filter(|&tile| self.counts[tile] > 0)
    }

    /// The first pose that looks the same as this one.
    #[inline]
    pub(crate) fn representative(&self, pose: Pose) -> Pose {
        self.representatives[pose.index()]
    }

    /// Whether the group allows this pose, and no earlier pose looks the same.
    #[inline]
    pub(crate) fn is_representative(&self, pose: Pose) -> bool {
        self.representative_turns[pose.tile()] >> pose.turn() & 1 == 1
    }

    /// The poses in which a search may lay this kind.
    pub(crate) fn poses_of(&self, kind: usize) -> impl Iterator<Item = Pose> {
        Pose::all_of(kind).filter(|&pose| self.is_representative(pose))
    }

    /// The tiles of each kind that has more than one.
    pub(crate) fn alike_tiles(&self) -> Vec<Vec<usize>> {
        let mut tiles_by_kind = alloc::vec![Vec::new(); self.counts.len()];
        for tile in 0..self.counts.len() {
            let kind = self.representative(Pose::new(tile, 0)).tile();
            if self.counts[kind] > 1 {
                tiles_by_kind[kind].push(tile);
            }
        }
        tiles_by_kind.retain(|tiles| !tiles.is_empty());
        tiles_by_kind
    }

    /// Returns a function that replaces a representative by a real tile. Each call takes the next
    /// unpinned tile of that kind, and turns it to look like the representative.
    pub(crate) fn tile_supply(&self) -> impl FnMut(Pose) -> Pose {
        let mut taken = alloc::vec![0; self.counts.len()];
        move |representative| {
            let kind = representative.tile();
            let index = self.unpinned_tiles.range(kind).start + taken[kind];
            taken[kind] += 1;
            let tile = self.unpinned_tiles.items[index as usize] as usize;

            // First make the tile look like the unturned first tile of its kind.
            let from_first_tile = self.representative(Pose::new(tile, 0)).orientation();
            let like_first_tile = Pose::new(tile, from_first_tile.inverse().index());
            like_first_tile.then(representative.turn())
        }
    }
}

/// Returns the representative of each pose.
fn find_representatives(
    puzzle: &Puzzle,
    allowed_turns: &[usize],
    appearance: Option<Appearance<'_>>,
) -> Vec<Pose> {
    let mut representatives = Vec::from_iter((0..puzzle.len()).flat_map(Pose::all_of));
    let Some(appearance) = appearance else { return representatives };

    let mut seen = HashMap::with_hasher(FxBuildHasher);
    let mut first_seen_like = |pose: Pose| {
        let key = (puzzle.edges_of(pose), appearance(pose.placed()));
        *seen.entry(key).or_insert(pose)
    };
    for tile in tiles_that_may_look_alike(puzzle) {
        let first = first_seen_like(Pose::new(tile, 0));
        let is_new_kind = first.tile() == tile;
        for &turn in allowed_turns {
            let pose = Pose::new(tile, turn);
            representatives[pose.index()] = if is_new_kind {
                first_seen_like(pose)
            } else {
                // Poses that look the same still do when both are turned.
                representatives[first.then(turn).index()]
            };
        }
    }
    representatives
}

/// Returns the tiles whose appearance is worth computing. A tile can look like another only if they
/// have the same four classes of edges. It can look like itself turned only if it has a class
/// twice.
pub(crate) fn tiles_that_may_look_alike(puzzle: &Puzzle) -> Vec<usize> {
    let with_sorted_classes = |tile: usize| {
        let mut classes = puzzle.edges[tile].map(|edge| edge.class() as u32);
        classes.sort_unstable();
        (classes, tile)
    };
    let mut by_classes = Vec::from_iter((0..puzzle.len()).map(with_sorted_classes));
    by_classes.sort_unstable();

    let mut may_look_alike = alloc::vec![false; puzzle.len()];
    for same_classes in by_classes.chunk_by(|a, b| a.0 == b.0) {
        let (classes, _) = same_classes[0];
        let has_a_class_twice = classes.windows(2).any(|pair| pair[0] == pair[1]);
        if same_classes.len() > 1 || has_a_class_twice {
            for &(_, tile) in same_classes {
                may_look_alike[tile] = true;
            }
        }
    }
    (0..puzzle.len()).filter(|&tile| may_look_alike[tile]).collect()
}
