//! The edges, the layout and the picture behind the answers.

mod text;

use grid_geometry::{BitGrid, Bounds2, EdgeCode, Orientation2, PartialFit, Point2};

use crate::solver::{Fit, Table, corners};
use crate::{Error, Solver, Tiles, parse};

/// The solution, as far as it got. `Display` prints it for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every tile as it is in the file, in that order.
    pub tiles: Vec<TileEdges>,
    /// The tiles that were put together. In a whole picture, they lie so that it is upright.
    pub layout: Layout,
    /// How many tiles are where, if they fill a rectangle.
    pub census: Option<Census>,
    /// The picture, if they fill a rectangle.
    pub sea: Option<Sea>,
    /// Why there is no answer, if there is none. Any picture is then that of the first fit.
    pub error: Option<Error>,
}

/// The edges of one tile.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TileEdges {
    /// The tile's ID.
    pub id: u32,
    /// Top, right, bottom and left, each read clockwise.
    pub edges: [EdgeCode; 4],
    /// Which of those can touch no other edge, whichever way round.
    pub unmatched: [bool; 4],
}

/// Tiles that fit together.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// The width in tiles.
    pub columns: usize,
    /// The height in tiles.
    pub rows: usize,
    /// The tiles in reading order. A partial fit has gaps.
    pub tiles: Vec<PlacedTile>,
}

/// Where one tile lies, and how.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedTile {
    /// The tile's ID.
    pub id: u32,
    /// Its column and row, from 0.
    pub position: Point2,
    /// What is done to the tile in the file to lay it there.
    pub orientation: Orientation2,
}

/// How many tiles of each kind a picture has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// Tiles in a corner.
    pub corner: usize,
    /// Other tiles on the rim.
    pub border: usize,
    /// The rest.
    pub inner: usize,
}

/// The picture, turned so that the monsters that count are upright.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sea {
    /// The `#` cells.
    pub picture: BitGrid,
    /// The cells that upright monsters cover.
    pub covered: BitGrid,
    /// The top left corner of each upright monster's rectangle, in reading order.
    pub monsters: Vec<Point2>,
    /// For each orientation, by its index, the upright monsters once the picture is so turned.
    pub monsters_by_orientation: [usize; 8],
    /// Whether some cell is part of two upright monsters.
    pub overlapping: bool,
    /// The number of `#` cells in one monster.
    pub monster_cells: usize,
}

impl Solver<'_> {
    /// The steps behind [`solve`](Self::solve). Tiles that fit in no way, or in several, are still
    /// explained, with the reason in [`Explanation::error`].
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        let tiles = parse(input)?.value;
        let (solution, table) = self.fit(&tiles);
        let (layout, census, sea) = match table {
            Table::FirstFit(fit) => {
                let (layout, sea) = self.upright(&tiles, &fit);
                (layout, Some(Census::of(&fit)), Some(sea))
            }
            Table::Partial(partial) => (Layout::of_sound_tiles(&tiles, &partial), None, None),
        };
        Ok(Explanation { tiles: edges(&tiles), layout, census, sea, error: solution.err() })
    }

    fn upright(&self, tiles: &Tiles, fit: &Fit) -> (Layout, Sea) {
        let picture = tiles.picture(fit);
        let turn = self
            .monster
            .best_sighting(&picture)
            .map_or(Orientation2::IDENTITY, |sighting| sighting.orientation.inverse());
        let placed = fit
            .oriented(turn)
            .cells()
            .map(|(place, &tile)| PlacedTile::new(tiles, place, tile, turn));

        let (picture, pattern) = (picture.oriented(turn), self.monster.pattern());
        let upright = picture.find(pattern, [Orientation2::IDENTITY]);
        let (covered, monster_cells) = (upright.covered(), pattern.cells().len());
        let sea = Sea {
            monsters: upright.iter().map(|found| found.position).collect(),
            monsters_by_orientation: Orientation2::ALL
                .map(|turn| picture.find(pattern, [turn.inverse()]).len()),
            overlapping: covered.count_ones() < upright.len() * monster_cells,
            monster_cells,
            covered,
            picture,
        };
        (Layout::new(placed.collect()), sea)
    }
}

fn edges(tiles: &Tiles) -> Vec<TileEdges> {
    let of = |(tile, unmatched)| {
        Some(TileEdges { id: tiles.ids[tile], edges: tiles.edges(tile)?, unmatched })
    };
    tiles.jigsaw().unmatched_edges().into_iter().enumerate().filter_map(of).collect()
}

impl PlacedTile {
    /// A tile of a fit, after the whole picture is turned by `turn`.
    fn new(
        tiles: &Tiles,
        position: Point2,
        placed: grid_geometry::PlacedTile,
        turn: Orientation2,
    ) -> Self {
        Self { id: tiles.ids[placed.tile], position, orientation: placed.orientation.then(turn) }
    }
}

impl Layout {
    /// Leaves out the misfits and one tile of each clash, so that all that is shown does fit.
    fn of_sound_tiles(tiles: &Tiles, partial: &PartialFit) -> Self {
        let unturned = |(place, tile)| PlacedTile::new(tiles, place, tile, Orientation2::IDENTITY);
        Self::new(partial.sound_tiles().map(unturned).collect())
    }

    fn new(mut tiles: Vec<PlacedTile>) -> Self {
        let bounds = Bounds2::from_points(tiles.iter().map(|tile| tile.position));
        tiles.iter_mut().for_each(|tile| tile.position -= bounds.min());
        tiles.sort_by_key(|tile| (tile.position.y(), tile.position.x()));
        Self { columns: bounds.size().x() as usize, rows: bounds.size().y() as usize, tiles }
    }
}

impl Census {
    fn of(fit: &Fit) -> Self {
        let (columns, rows) = (fit.width(), fit.height());
        let (corner, inner) =
            (corners(fit).count(), columns.saturating_sub(2) * rows.saturating_sub(2));
        Self { corner, border: columns * rows - corner - inner, inner }
    }
}

impl Sea {
    /// The picture's rows, with `O` for the cells that monsters cover.
    pub fn marked_rows(&self) -> impl Iterator<Item = String> {
        let symbol = |(set, covered)| {
            if covered {
                'O'
            } else if set {
                '#'
            } else {
                '.'
            }
        };
        self.picture
            .rows()
            .zip(self.covered.rows())
            .map(move |(cells, covered)| cells.zip(covered).map(symbol).collect())
    }
}
