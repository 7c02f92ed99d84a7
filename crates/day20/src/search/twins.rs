//! Choices that cannot change an answer, and so are made only one way.

use grid_geometry::{BitGrid, Direction};
use rustc_hash::FxHashMap;

use super::Seams;
use crate::Tiles;
use crate::laid::Laid;

/// Tiles that are alike but for their IDs, and orientations that leave a tile looking the same.
pub(crate) struct Twins {
    likenesses: Vec<Likeness>,
}

#[derive(Clone, Copy)]
struct Likeness {
    /// The first tile that is like this one, and the last before it. Each may be the tile itself.
    eldest: u32,
    elder: u32,
    /// A bit for each way of lying that looks the same as an earlier one.
    needless_ways: u8,
}

impl Twins {
    /// Tiles are compared by their edges, and by their insides too if those matter.
    pub(super) fn new(tiles: &Tiles, seams: &Seams, insides_matter: bool) -> Self {
        let alone = |tile| Likeness { eldest: tile, elder: tile, needless_ways: 0 };
        let mut likenesses: Vec<_> = (0..tiles.ids.len() as u32).map(alone).collect();
        let mut youngest = FxHashMap::default();
        // A twin that touches any other tile puts a third edge in some class.

        for tile in (0..tiles.ids.len())
            .filter(|tile| (4 * tile..4 * tile + 4).any(|edge| seams.is_crowded(edge)))
        {
            let inside = insides_matter.then(|| tiles.insides.get(tile)).flatten();
            let looks: [([u32; 4], Option<BitGrid>); 8] = Laid::all(tile).map(|laid| {
                let edges = Direction::ALL.map(|side| tiles.spell(laid.reading(side)));
                (edges, inside.as_ref().map(|inside| inside.oriented(laid.orientation())))
            });
            // Of ways that look alike, an unmirrored one is kept, as the search may start from no other.
            let rank = |way: usize| (Laid::all(tile)[way].orientation().is_mirrored(), way);
            let is_needless = |way: usize| {
                (0..8).any(|other| rank(other) < rank(way) && looks[other] == looks[way])
            };
            likenesses[tile].needless_ways =
                (0..8).map(|way| u8::from(is_needless(way)) << way).sum();
            if let Some(elder) = youngest.insert(looks.into_iter().min(), tile) {
                (likenesses[tile].eldest, likenesses[tile].elder) =
                    (likenesses[elder].eldest, elder as u32);
            }
        }
        Self { likenesses }
    }

    /// Whether `laid` is the first of the choices that are like it.
    pub(super) fn allow(&self, laid: Laid, used: &[bool]) -> bool {
        let Likeness { elder, needless_ways, .. } = self.likenesses[laid.tile()];
        needless_ways >> laid.way() & 1 == 0
            && (elder as usize == laid.tile() || used[elder as usize])
    }

    /// The first tile that is like this one.
    pub(crate) fn eldest(&self, tile: usize) -> usize {
        self.likenesses[tile].eldest as usize
    }
}
