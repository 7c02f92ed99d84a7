//! Fitting square tiles together along equal edges. [`Jigsaw`] tells the method.

mod edges;
mod exhaustive;
pub(crate) mod fits;
mod forced;
mod partial;
mod piece;
mod pose;
mod search;
mod stock;

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use edges::{Edge, Numbering};
use fits::Fits;
pub use fits::Undecided;
pub use partial::PartialFit;

use crate::{BitGrid, Direction, EdgeCode, GridView, Group, Orientation2, Point2};

/// Square tiles that are to fill a rectangle, so that all edges that touch are equal.
///
/// A *fit* uses every tile once, each turned or mirrored as the [group](Self::group) allows. The
/// edges on the *rim*, the outside of the rectangle, may be anything. Unless a [size](Self::size)
/// is given, the fits are those of the squarest rectangle that has any.
///
/// ```
/// use grid_geometry::{BitGrid, Jigsaw, Orientation2, Point2};
///
/// let left: BitGrid = "...#\n...#\n....\n#...".parse()?;
/// let right: BitGrid = "##.#\n#..#\n...#\n.###".parse()?;
/// let tiles = [left, right.oriented(Orientation2::ROTATE_CW)];
///
/// let fit = Jigsaw::from_bit_grids(&tiles)?.fits().next().unwrap()?;
/// let [a, b] = [0, 1].map(|x| fit[Point2::new(x, 0)]);
/// let [a, b] = [a, b].map(|placed| tiles[placed.tile].oriented(placed.orientation));
/// assert!((0..4).all(|y| a[Point2::new(3, y)] == b[Point2::new(0, y)]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
///
/// **If every edge has at most one partner,** there is nothing to choose. The number of different
/// edges gives the rectangle, a tile with two unmatched edges is a corner, and each tile names the
/// next. This takes one pass, and proves that there is no other fit.
///
/// **Otherwise** the search starts from the *anchor*, the tile with the rarest edges. A fit can be
/// mirrored so that the anchor is in its top left quarter, and there is then room for a square of
/// half the height to the right of it and below it:
///
/// ```text
///   4 4 2 2 2 2 4 4     A  the anchor
///   4 4 A 1 1 1 4 4     1  the square, grown a column and a row at a time
///   4 4 1 1 1 1 4 4     2  rows above: none, then one, then two …
///   4 4 1 1 1 1 4 4     3  rows below, to the full height
///   4 4 1 1 1 1 4 4     4  columns to the left in the same way, then to the right
///   4 4 3 3 3 3 4 4
/// ```
///
/// All tiles but the first of each line must agree with two neighbours, so a wrong start soon dies.
/// The search backtracks until it has seen every fit. It skips a rectangle whose rim is too short:
/// edges touch in pairs, so each edge that occurs an odd number of times needs a place there.
///
/// **If nothing fits,** [`Fits::best_partial`] says which tiles seem to be at fault.
#[derive(Clone, Debug)]
#[doc(alias = "EdgeMatching", alias = "Wang")]
pub struct Jigsaw {
    /// Each tile's edges, clockwise from the top.
    edges: Vec<[Edge; 4]>,
    /// No edge's class is as large as this.
    classes: usize,
    group: Group,
    size: Option<Point2>,
}

/// One tile of a fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub struct PlacedTile {
    /// Its index among the tiles that were given.
    pub tile: usize,
    /// What is done to it to lay it there.
    pub orientation: Orientation2,
}

/// Why tiles make no [`Jigsaw`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JigsawError {
    /// A tile is not square, or its edges are not as long as those of the others.
    #[non_exhaustive]
    WrongSize {
        /// Its index.
        tile: usize,
    },
    /// There are more than 2<sup>27</sup> tiles.
    TooManyTiles,
}

impl Jigsaw {
    /// The jigsaw of these bit grids, which must be squares of one size.
    pub fn from_bit_grids<'a>(
        tiles: impl IntoIterator<Item = &'a BitGrid>,
    ) -> Result<Self, JigsawError> {
        Self::from_edges(tiles.into_iter().map(BitGrid::edges))
    }

    /// The jigsaw of these grids or views, which must be squares of one size.
    pub fn from_grids<'a, T: Eq + Hash + 'a>(
        tiles: impl IntoIterator<Item: Into<GridView<'a, T>>>,
    ) -> Result<Self, JigsawError> {
        let mut numbering = Numbering::new();
        for tile in tiles.into_iter().map(Into::into) {
            numbering.push_tile(Direction::ALL.map(|side| {
                let turned = tile.oriented(Orientation2::taking_side(side, Direction::Up, false));
                let cells: Vec<&T> = turned.rows().next().into_iter().flatten().collect();
                (turned.width(), cells.iter().rev().copied().collect(), cells)
            }))?;
        }
        Ok(numbering.finish())
    }

    /// The jigsaw of tiles with these edges, clockwise from the top, as [`BitGrid::edges`] gives them.
    pub fn from_edges(tiles: impl IntoIterator<Item = [EdgeCode; 4]>) -> Result<Self, JigsawError> {
        let mut numbering = Numbering::new();
        for edges in tiles {
            numbering.push_tile(edges.map(|edge| (edge.len(), edge.reversed(), edge)))?;
        }
        Ok(numbering.finish())
    }

    /// As [`from_edges`](Self::from_edges), and much quicker, for edges of up to 32 cells that are
    /// given as their [numbers](EdgeCode::to_u64).
    pub fn from_edge_numbers(length: usize, tiles: &[[u32; 4]]) -> Result<Self, JigsawError> {
        edges::from_numbers(length, tiles)
    }

    /// The jigsaw of tiles that have only a label on each side, clockwise from the top, such as a
    /// colour. Equal labels may touch, however the tiles are turned.
    pub fn from_labels<L: Eq + Hash + Clone>(
        tiles: impl IntoIterator<Item = [L; 4]>,
    ) -> Result<Self, JigsawError> {
        let mut numbering = Numbering::new();
        for labels in tiles {
            numbering.push_tile(labels.map(|label| (1, label.clone(), label)))?;
        }
        Ok(numbering.finish())
    }

    fn new(edges: Vec<[Edge; 4]>, classes: usize) -> Self {
        Self { edges, classes, group: Group::Full, size: None }
    }

    /// Lets tiles be turned only by `group`, in place of all 8 orientations.
    #[must_use]
    pub fn group(self, group: Group) -> Self {
        Self { group, ..self }
    }

    /// Looks only for fits of so many columns and rows.
    #[must_use]
    pub fn size(self, size: Point2) -> Self {
        Self { size: Some(size), ..self }
    }

    /// For each tile, which of its edges are like no other edge, either way round.
    pub fn unmatched_edges(&self) -> Vec<[bool; 4]> {
        let counts = self.class_counts();
        self.edges.iter().map(|edges| edges.map(|edge| counts[edge.class()] == 1)).collect()
    }

    /// The fits, each found when it is asked for.
    ///
    /// Turning a whole fit by the group makes no new one. Every fit comes in at least one such
    /// orientation, and may come in more.
    pub fn fits(&self) -> Fits<'_> {
        Fits::new(self, None)
    }

    /// As [`fits`](Self::fits), but a fit may be left out if one that looks the same is given. That
    /// saves trying every order of tiles that are alike.
    ///
    /// `look` says what a tile shows besides its edges, given its index and an orientation: its
    /// turned cells, say, or `()` if nothing else matters.
    pub fn fits_that_differ<K: Eq + Hash>(
        &self,
        mut look: impl FnMut(PlacedTile) -> K,
    ) -> Fits<'_> {
        let mut numbers = hashbrown::HashMap::with_hasher(rustc_hash::FxBuildHasher);
        let mut number = |placed| {
            let next = numbers.len();
            *numbers.entry(look(placed)).or_insert(next)
        };
        Fits::new(self, Some(&mut number))
    }

    /// How many edges are in each class.
    fn class_counts(&self) -> Vec<u32> {
        let mut counts = alloc::vec![0; self.classes];
        self.edges.as_flattened().iter().for_each(|edge| counts[edge.class()] += 1);
        counts
    }

    /// The rectangles to try, squarest first, each no taller than it is wide.
    fn rectangles(&self) -> impl Iterator<Item = Point2> {
        let count = self.edges.len();
        let heights = (1..=count.isqrt()).rev().filter(move |&rows| count.is_multiple_of(rows));
        let all = heights.map(move |rows| Point2::new((count / rows) as i32, rows as i32));
        all.filter(|&rectangle| self.size.is_none_or(|size| lying(size) == rectangle))
    }
}

/// The same rectangle, no taller than it is wide.
fn lying(size: Point2) -> Point2 {
    Point2::new(size.x().max(size.y()), size.x().min(size.y()))
}

impl fmt::Display for JigsawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSize { tile } => {
                write!(f, "tile {tile} is not a square with edges of the right length")
            }
            Self::TooManyTiles => write!(f, "a jigsaw may have {} tiles", edges::MOST_TILES),
        }
    }
}

impl core::error::Error for JigsawError {}
