//! The explanation as `--json` prints it. Long lists are made as they are written.

use serde::{Serialize, Serializer};

use super::facts::{Explanation, Layout, PlacedTile, Sea, TileEdges};

/// Serializes the iterator that a function returns as an array, without collecting it first.
struct Array<F>(F);

impl<F: Fn() -> I, I: Iterator<Item: Serialize>> Serialize for Array<F> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0())
    }
}

impl Serialize for Explanation {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct Json<T, C, L, S> {
            tiles: T,
            census: Option<C>,
            layout: L,
            corners: Vec<u32>,
            sea: Option<S>,
            error: Option<String>,
        }
        let json = Json {
            tiles: Array(|| self.tiles.iter().map(tile)),
            census: self.census,
            layout: layout(&self.layout),
            corners: self.corners.clone(),
            sea: self.sea.as_ref().map(sea),
            error: self.error.as_ref().map(ToString::to_string),
        };
        json.serialize(serializer)
    }
}

fn tile(tile: &TileEdges) -> impl Serialize {
    #[derive(Serialize)]
    struct Json {
        id: u32,
        /// These are strings, like the answers, because they can have any number of digits.
        edges: [String; 4],
        unmatched: [bool; 4],
        neighbors: [Option<u32>; 4],
    }
    Json {
        id: tile.id,
        edges: tile.edges.each_ref().map(ToString::to_string),
        unmatched: tile.unmatched,
        neighbors: tile.neighbors,
    }
}

fn layout(layout: &Layout) -> impl Serialize {
    #[derive(Serialize)]
    struct Json<T> {
        columns: usize,
        rows: usize,
        tiles: T,
        faulty: T,
    }
    Json {
        columns: layout.columns,
        rows: layout.rows,
        tiles: placed(&layout.tiles),
        faulty: placed(&layout.faulty),
    }
}

fn placed(tiles: &[PlacedTile]) -> impl Serialize {
    #[derive(Serialize)]
    struct Json {
        id: u32,
        position: [i32; 2],
        orientation: usize,
    }
    let json = |tile: &PlacedTile| Json {
        id: tile.id,
        position: tile.position.0,
        orientation: tile.orientation.index(),
    };
    Array(move || tiles.iter().map(json))
}

fn sea(sea: &Sea) -> impl Serialize {
    #[derive(Serialize)]
    struct Json<R, M> {
        rows: R,
        monsters: M,
        monsters_by_orientation: [usize; 8],
        overlapping: bool,
        monster_cells: usize,
        covered: usize,
    }
    Json {
        rows: Array(|| sea.marked_rows()),
        monsters: Array(|| sea.monsters.iter().map(|corner| corner.0)),
        monsters_by_orientation: sea.monsters_by_orientation,
        overlapping: sea.overlapping,
        monster_cells: sea.monster_cells,
        covered: sea.covered.count_ones(),
    }
}
