//! The tiles that have been read so far.

use grid_geometry::{BitGrid, EdgeCode, Point2};

use crate::tiles::LONGEST_SHORT_EDGE;

/// The fields are those of [`Tiles`](crate::Tiles).
#[derive(Default)]
pub(super) struct Batch {
    pub(super) ids: Vec<u32>,
    pub(super) short_edges: Vec<[u32; 4]>,
    pub(super) long_edges: Vec<[EdgeCode; 4]>,
    /// Blocks of 8 x 8 cells, for [`TileSet::from_blocks`](grid_geometry::TileSet::from_blocks).
    pub(super) insides: Vec<u64>,
}

impl Batch {
    pub(super) fn push(&mut self, id: u32, tile: &BitGrid) {
        self.ids.push(id);

        let inner = 1..tile.width() as i32 - 1;
        for top in inner.clone().step_by(8) {
            for left in inner.clone().step_by(8) {
                let eight_cells = |y| tile.word_at(Point2::new(left, top + y as i32)) as u8;
                self.insides.push(u64::from_le_bytes(std::array::from_fn(eight_cells)));
            }
        }

        if tile.width() <= LONGEST_SHORT_EDGE {
            self.short_edges.push(tile.edges().map(|edge| edge.to_u64().unwrap_or(0) as u32));
        } else {
            self.long_edges.push(tile.edges());
        }
    }

    /// Adds the tiles that follow these in the text.
    pub(super) fn append(&mut self, later: Self) {
        if self.ids.is_empty() {
            *self = later;
            return;
        }
        self.ids.extend(later.ids);
        self.short_edges.extend(later.short_edges);
        self.long_edges.extend(later.long_edges);
        self.insides.extend(later.insides);
    }
}
