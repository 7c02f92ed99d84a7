//! Choices that cannot change an answer, and so are made only one way.

use grid_geometry::{BitGrid, Direction};
use rustc_hash::FxHashMap;

use super::Seams;
use crate::Tiles;
use crate::tiles::Laid;

/// Tiles that are alike but for their IDs, and orientations that leave a tile looking the same.
pub(crate) struct Twins {
    likenesses: Vec<Likeness>,
}

#[derive(Clone, Copy)]
struct Likeness {
    /// The first tile that is like this one, and the last before it. Each may be the tile itself.
    eldest: u32,
    elder: u32,
    /// A bit for each orientation that looks the same as an earlier one.
    needless_turns: u8,
}

impl Twins {
    /// Tiles are compared by their edges, and by their insides too if those matter.
    pub(super) fn new(tiles: &Tiles, seams: &Seams, insides_matter: bool) -> Self {
        let alone = |tile| Likeness { eldest: tile, elder: tile, needless_turns: 0 };
        let mut likenesses: Vec<_> = (0..tiles.ids.len() as u32).map(alone).collect();
        let mut youngest = FxHashMap::default();
        // A twin that touches any other tile puts a third edge in some class.
        let is_crowded = |edge: usize| seams.next(seams.next(edge)) != edge;
        for tile in (0..tiles.ids.len()).filter(|tile| (4 * tile..4 * tile + 4).any(is_crowded)) {
            let inside = insides_matter.then(|| tiles.insides.get(tile)).flatten();
            let looks: [([u32; 4], Option<BitGrid>); 8] = std::array::from_fn(|turn| {
                let laid = Laid { tile: tile as u32, turn: turn as u8 };
                let edges = Direction::ALL.map(|side| tiles.reading(laid, side));
                (edges, inside.as_ref().map(|inside| inside.oriented(laid.orientation())))
            });
            likenesses[tile].needless_turns =
                (0..8).map(|turn| u8::from(looks[..turn].contains(&looks[turn])) << turn).sum();
            if let Some(elder) = youngest.insert(looks.into_iter().min(), tile) {
                (likenesses[tile].eldest, likenesses[tile].elder) =
                    (likenesses[elder].eldest, elder as u32);
            }
        }
        Self { likenesses }
    }

    /// Whether `laid` is the first of the choices that are like it.
    pub(super) fn allow(&self, laid: Laid, used: &[bool]) -> bool {
        let Likeness { elder, needless_turns, .. } = self.likenesses[laid.tile as usize];
        needless_turns >> laid.turn & 1 == 0 && (elder == laid.tile || used[elder as usize])
    }

    /// The first tile that is like this one.
    pub(crate) fn eldest(&self, tile: u32) -> u32 {
        self.likenesses[tile as usize].eldest
    }
}
