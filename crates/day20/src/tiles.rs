//! Tiles as the solver holds them: an ID, four edges as numbers, and an inside.

use grid_geometry::{EdgeCode, TileSet};

use crate::laid::Reading;

/// What an edge spells clockwise, and backwards.
pub(crate) type Spellings = [u32; 2];

/// The longest edge that spells its own binary number.
pub(crate) const LONGEST_SPELLED: usize = 32;

/// The tiles of a puzzle, in the order of the file.
#[derive(Clone, Debug)]
pub struct Tiles {
    pub(crate) ids: Vec<u32>,
    /// Four to a tile.
    pub(crate) spellings: Vec<Spellings>,
    /// Each tile without its border.
    pub(crate) insides: TileSet,
    /// Longer edges than [`LONGEST_SPELLED`] are numbered as they appear. This is what each is.
    pub(crate) long_edges: Vec<EdgeCode>,
}

impl Tiles {
    /// The tiles' IDs.
    pub fn ids(&self) -> &[u32] {
        &self.ids
    }

    /// The width and height of a tile, with its border.
    pub fn side(&self) -> usize {
        self.insides.side() + 2
    }

    /// The edges of the tile with this index, clockwise from the top, if there is such a tile.
    pub fn edges(&self, index: usize) -> Option<[EdgeCode; 4]> {
        let spellings = self.spellings.as_chunks::<4>().0.get(index)?;
        let code = |side: usize| match self.long_edges.get(spellings[side][0] as usize) {
            Some(long) => Some(long.clone()),
            None => EdgeCode::from_u64(spellings[side][0].into(), self.side()),
        };
        Some([code(0)?, code(1)?, code(2)?, code(3)?])
    }

    #[inline]
    pub(crate) fn spell(&self, reading: Reading) -> u32 {
        self.spellings.as_flattened()[reading.0 as usize]
    }
}
