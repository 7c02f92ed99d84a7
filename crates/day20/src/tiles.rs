//! Tiles as the solver holds them: an ID, four edges, and an inside.

use grid_geometry::{BitGrid, Direction, EdgeCode, Jigsaw, Point2, TileSet};

/// An edge of up to this many cells is *short*, and is stored as a plain number.
pub(crate) const LONGEST_SHORT_EDGE: usize = 32;

/// The tiles of a puzzle, in the order of the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tiles {
    pub(crate) ids: Vec<u32>,
    /// Each tile's edges, clockwise from the top. Only one of these two vectors is used: the first
    /// if the edges are short.
    pub(crate) short_edges: Vec<[u32; 4]>,
    pub(crate) long_edges: Vec<[EdgeCode; 4]>,
    /// Each tile without its border.
    pub(crate) insides: TileSet,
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
        let Some(numbers) = self.short_edges.get(index) else {
            return self.long_edges.get(index).cloned();
        };
        let [top, right, bottom, left] =
            numbers.map(|number| EdgeCode::from_u64(number.into(), self.side()));
        Some([top?, right?, bottom?, left?])
    }

    /// The cells of the tile with this index, with its border, if there is such a tile.
    pub fn cells(&self, index: usize) -> Option<BitGrid> {
        let mut tile = BitGrid::new(self.side(), self.side());
        tile.paste(Point2::ONE, &self.insides.get(index)?);
        // Walk around the border, clockwise from the top left.
        let mut corner = Point2::ZERO;
        for (side, edge) in Direction::ALL.into_iter().zip(self.edges(index)?) {
            let step = side.rotate_cw().step();
            for (offset, cell) in (0..).zip(edge.cells()) {
                tile.set(corner + step * offset, cell);
            }
            corner += step * (self.side() as i32 - 1);
        }
        Some(tile)
    }

    /// The tiles' edges as a jigsaw, whose [`fits`](Jigsaw::fits) name the tiles by their indices.
    pub fn jigsaw(&self) -> Jigsaw {
        let jigsaw = match self.side() {
            ..=LONGEST_SHORT_EDGE => Jigsaw::from_edge_numbers(self.side(), &self.short_edges),
            _ => Jigsaw::from_edges(self.long_edges.iter().cloned()),
        };
        jigsaw.expect("the parser gives tiles of one size, from a text of limited length")
    }
}
