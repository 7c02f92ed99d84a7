//! The tiles that have been read so far.

use grid_geometry::{BitGrid, EdgeCode, Point2};

use crate::tiles::LONGEST_SHORT_EDGE;

/// The fields are those of [`Tiles`](crate::Tiles).
#[derive(Default)]
pub(super) struct Batch {
    pub(super) ids: Vec<u32>,
    pub(super) short_edges: Vec<[u32; 4]>,
    pub(super) long_edges: Vec<[EdgeCode; 4]>,
    /// As [`TileSet::from_bytes`](grid_geometry::TileSet::from_bytes) takes them.
    pub(super) insides: Vec<u8>,
}

impl Batch {
    pub(super) fn push(&mut self, id: u32, tile: &BitGrid) {
        self.ids.push(id);
        let inner = 1..tile.width() as i32 - 1;
        for y in inner.clone() {
            let eight_cells = |x| tile.word_at(Point2::new(x, y)) as u8;
            self.insides.extend(inner.clone().step_by(8).map(eight_cells));
        }
        if tile.width() <= LONGEST_SHORT_EDGE {
            self.short_edges.push(tile.edges().map(|edge| edge.to_u64().unwrap_or(0) as u32));
        } else {
            self.long_edges.push(tile.edges());
        }
    }
}
