//! Fits square tiles together along matching edges. Read the documentation of [`Jigsaw`] first: it
//! describes the methods. This page defines the words that the code uses, and says what is where.
//!
//! # Words
//!
//! Here are three tiles in a row. The letters are their edges, and `-` marks an edge for the rim:
//!
//! ```text
//!        -         -         -
//!     -  0  a   A  1  b   B  2  -        `a` matches `A`, and `b` matches `B`
//!        -         -         -
//! ```
//!
//! | Word | Meaning | In the example |
//! | --- | --- | --- |
//! | place | A position on the board, for one tile | Tile 2 is at (2, 0) |
//! | fit | A solution: every tile has a place, and all touching edges match | The whole row |
//! | rim | The outside of the board. It is *marked* if only special edges may lie there | The eight `-` |
//! | pin | A tile whose place and orientation the caller has fixed | |
//! | partner | The edge that matches a given edge | `A` is the partner of `a` |
//! | class | An edge and its partner, taken together | `a` and `A` are one class |
//! | turn | One of a square's 8 orientations, mirrored or not, as an index | Turn 0 changes nothing |
//! | pose | A tile together with a turn | Tile 1, upside down |
//! | kind | Tiles that look the same. A search treats them as copies of one tile | If tile 1 had a twin, the two would be one kind |
//!
//! # Modules
//!
//! [`Jigsaw`] converts the caller's tiles to a `Puzzle`, and [`Fits`] solves that. It tries
//! `one_pass` first. If that proves nothing, it runs `ordered` or `growing` on each possible
//! rectangle.
//!
//! | Module | Job |
//! | --- | --- |
//! | `tiles/` | Edges, poses and kinds as small numbers, and an index of them. Everything else uses this |
//! | `fits` | The iterator. It picks the method, and keeps to the limit of work |
//! | `one_pass/` | Solves a puzzle with unique edges, without a search |
//! | `ordered/` | The search when there is a marked rim or a pin. It fills the places in a chosen order |
//! | `growing/` | The search when no tile's place is known. It grows a rectangle around one tile |
//! | `search` | The trait that those two searches implement |
//! | `duplicates` | Drops the fits that a search finds more than once |
//! | `partial/` | Finds the tiles that are at fault when there is no fit |

mod duplicates;
mod error;
pub(crate) mod fits;
mod growing;
mod marking;
mod one_pass;
mod ordered;
mod partial;
mod search;
mod tiles;

use alloc::vec::Vec;
use core::hash::Hash;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

pub use self::error::JigsawError;
pub use self::fits::Undecided;
use self::fits::{Fits, count_fits};
pub use self::marking::Marking;
pub use self::partial::PartialFit;
use self::tiles::kinds::{Appearance, tiles_that_may_look_alike};
use self::tiles::numbering::{self, Numbering, RawEdge};
pub use self::tiles::pose::PlacedTile;
use self::tiles::pose::Pose;
use self::tiles::puzzle::Puzzle;
use crate::{BitGrid, Direction, EdgeCode, GridView, Group, Orientation2, Point2};

/// A puzzle of square tiles that must fill a rectangle, so that all edges that touch match.
///
/// A *fit* is a solution. It uses every tile once, each rotated or mirrored as the
/// [group](Self::group) allows. The edges on the *rim*, the outside of the rectangle, may be
/// anything, unless some edges are [marked](Marking::Rim) for it. Unless you give a
/// [size](Self::size), the fits are those of the squarest rectangle that has any.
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
/// **If the edges are unique,** so that each matches only the edge that it touches, there is
/// nothing to choose. The number of different edges gives the size of the rectangle. A tile with
/// two adjacent outer edges is a corner, and each tile determines the next. This takes one pass,
/// and proves that there is no other fit. It works for cells, labels and markings, with or without
/// a marked rim, and with any group, size and pins. The one exception is a single row in which a
/// tile can be mirrored on its own, and then counts as different. That leaves a choice, so it needs
/// a search.
///
/// **If edges repeat, and there is a marked rim or a [pin](Self::pin),** the search knows where on
/// the board it is. It fills the places one after another, finds the tiles for each place by ANDing
/// bit sets, and backtracks. Before it starts, it estimates the cost of several orders of the
/// places, such as row by row or the rim first, and takes the cheapest.
///
/// **Otherwise** no tile's place is known, so the search starts from the *anchor*, the tile with
/// the rarest edges. Any fit can be turned so that the anchor is in its top left quarter. To the
/// right of the anchor and below it, there is then room for a square of half the board's height.
/// The search fills that square first, and then adds whole rows and columns:
///
/// ```text
///   4 4 2 2 2 2 4 4     A  the anchor
///   4 4 A 1 1 1 4 4     1  the square, grown by a column and a row at a time
///   4 4 1 1 1 1 4 4     2  rows above: it tries none, then one, then two …
///   4 4 1 1 1 1 4 4     3  rows below, to the full height
///   4 4 1 1 1 1 4 4     4  columns to the left in the same way, then to the right
///   4 4 3 3 3 3 4 4
/// ```
///
/// Every tile but the first of each row or column must match two neighbours, so a wrong choice soon
/// leads to a dead end.
///
/// Both searches skip a rectangle whose rim is too short to hold the edges that can have no
/// partner.
///
/// **If there is no fit,** [`Fits::best_partial`] says which tiles seem to be at fault.
#[derive(Clone, Debug)]
#[doc(alias = "EdgeMatching", alias = "Wang")]
pub struct Jigsaw {
    puzzle: Puzzle,
    /// Poses, sorted, each with a number that is equal for poses with equal cells. It has only the
    /// tiles that may look alike, and is empty if the tiles were given without their cells.
    pictures: Vec<(Pose, usize)>,
}

impl Jigsaw {
    /// Makes a jigsaw of these bit grids, which must be squares of one size.
    pub fn from_bit_grids<'a>(
        tiles: impl IntoIterator<Item = &'a BitGrid>,
    ) -> Result<Self, JigsawError> {
        let tiles = Vec::from_iter(tiles);
        let jigsaw = Self::from_edges(tiles.iter().map(|tile| tile.edges()))?;
        let cells = |placed: PlacedTile| tiles[placed.tile].oriented(placed.orientation);
        Ok(jigsaw.with_pictures(&mut numbered(cells)))
    }

    /// Makes a jigsaw of these grids or views, which must be squares of one size.
    pub fn from_grids<'a, T: Eq + Hash + 'a>(
        tiles: impl IntoIterator<Item: Into<GridView<'a, T>>>,
    ) -> Result<Self, JigsawError> {
        let tiles: Vec<GridView<'a, T>> = tiles.into_iter().map(Into::into).collect();
        let mut numbering = Numbering::new();
        for tile in &tiles {
            let edge_on = |side| {
                // Once the side is rotated to the top, the first row reads it clockwise.
                let rotated = tile.oriented(Orientation2::taking_side(side, Direction::Up, false));
                let first_row: Vec<&T> = rotated.rows().next().into_iter().flatten().collect();
                let reversed = first_row.iter().rev().copied().collect();
                RawEdge { length: rotated.width(), value: first_row, partner: reversed }
            };
            numbering.push_tile(Direction::ALL.map(edge_on))?;
        }
        let jigsaw = Self::new(Puzzle::new(numbering.finish()));
        let cells = |placed: PlacedTile| tiles[placed.tile].oriented(placed.orientation);
        Ok(jigsaw.with_pictures(&mut numbered(cells)))
    }

    /// Makes a jigsaw of tiles with these edges, clockwise from the top, as [`BitGrid::edges`]
    /// returns them.
    pub fn from_edges(tiles: impl IntoIterator<Item = [EdgeCode; 4]>) -> Result<Self, JigsawError> {
        let raw_edge =
            |edge: EdgeCode| RawEdge { length: edge.len(), partner: edge.reversed(), value: edge };
        let mut numbering = Numbering::new();
        for edges in tiles {
            numbering.push_tile(edges.map(raw_edge))?;
        }
        Ok(Self::new(Puzzle::new(numbering.finish())))
    }

    /// Like [`from_edges`](Self::from_edges), but much faster. The edges have `length` cells, at
    /// most 32, and are given as their [numbers](EdgeCode::to_u64).
    pub fn from_edge_numbers(length: usize, tiles: &[[u32; 4]]) -> Result<Self, JigsawError> {
        let edges = numbering::from_numbers(length, tiles)?;
        Ok(Self::new(Puzzle::new(edges)))
    }

    /// Makes a jigsaw of tiles that have only a label, such as a colour, on each side, clockwise
    /// from the top. Equal labels match.
    ///
    /// The tiles may be mirrored, as if they were printed on both sides, unless you give another
    /// [group](Self::group). For printed cards, see [`from_markings`](Self::from_markings).
    pub fn from_labels<L: Eq + Hash + Clone>(
        tiles: impl IntoIterator<Item = [L; 4]>,
    ) -> Result<Self, JigsawError> {
        let tiles = tiles.into_iter().map(|labels| labels.map(Marking::Plain));
        Ok(Self::from_markings(tiles)?.group(Group::Full))
    }

    /// Makes a jigsaw of printed cards. Each side, clockwise from the top, has a plain label, a
    /// head, a tail or the mark of the rim.
    ///
    /// A card has a back, so it is rotated but not mirrored, unless you give another
    /// [group](Self::group). In a mirror, a head stays a head.
    ///
    /// ```
    /// use grid_geometry::Jigsaw;
    /// use grid_geometry::Marking::{Head, Plain, Rim, Tail};
    ///
    /// let jigsaw = Jigsaw::from_markings([
    ///     [Rim, Head("cat"), Plain("red"), Rim],
    ///     [Rim, Rim, Head("dog"), Tail("cat")],
    ///     [Tail("dog"), Rim, Rim, Plain("blue")],
    ///     [Plain("red"), Plain("blue"), Rim, Rim],
    /// ])?;
    /// assert_eq!(jigsaw.count_distinct(2)?, 1);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_markings<L: Eq + Hash + Clone>(
        tiles: impl IntoIterator<Item = [Marking<L>; 4]>,
    ) -> Result<Self, JigsawError> {
        let raw_edge =
            |marking: Marking<L>| RawEdge { length: 1, partner: marking.partner(), value: marking };
        let mut numbering = Numbering::new();
        for markings in tiles {
            numbering.push_tile(markings.map(raw_edge))?;
        }
        Ok(Self::new(Puzzle {
            rim: numbering.get(&Marking::Rim),
            mirror_reverses_edges: false,
            group: Group::Rotations,
            ..Puzzle::new(numbering.finish())
        }))
    }

    fn new(puzzle: Puzzle) -> Self {
        Self { puzzle, pictures: Vec::new() }
    }

    /// Fills `pictures`, so that `count_distinct` can compare cells after the tiles are gone.
    fn with_pictures(mut self, picture_number: Appearance<'_>) -> Self {
        for tile in tiles_that_may_look_alike(&self.puzzle) {
            for pose in Pose::all_of(tile) {
                self.pictures.push((pose, picture_number(pose.placed())));
            }
        }
        self
    }

    /// Allows only the orientations of `group` for the tiles.
    #[must_use]
    pub fn group(mut self, group: Group) -> Self {
        self.puzzle.group = group;
        self
    }

    /// Looks only for fits with this many columns and rows.
    #[must_use]
    pub fn size(mut self, size: Point2) -> Self {
        self.puzzle.size = Some(size);
        self
    }

    /// Looks only for fits that have the tile with this index at `place`, in this `orientation`.
    /// The top left place is (0, 0). If the pins contradict each other, the size or the group,
    /// there is no fit.
    ///
    /// # Panics
    /// If there is no such tile.
    #[must_use]
    #[track_caller]
    #[doc(alias = "hint", alias = "clue")]
    pub fn pin(mut self, tile: usize, place: Point2, orientation: Orientation2) -> Self {
        assert!(tile < self.puzzle.len(), "there is no tile {tile} to pin");
        let pin = (place, Pose::new(tile, orientation.index()));
        if let Err(index) = self.puzzle.pins.binary_search(&pin) {
            self.puzzle.pins.insert(index, pin);
        }
        self
    }

    /// For this crate's tests and benchmarks: sets how many steps each scout takes. `None` turns
    /// the scouts off.
    #[doc(hidden)]
    #[must_use]
    pub fn steps_per_scout(mut self, steps: Option<u64>) -> Self {
        self.puzzle.tuning.steps_per_scout = steps;
        self
    }

    /// For this crate's tests and benchmarks: fills the board in the fixed order with this index,
    /// instead of the cheapest order. Order 0 is row by row.
    #[doc(hidden)]
    #[must_use]
    pub fn fixed_order(mut self, index: usize) -> Self {
        self.puzzle.tuning.fixed_order = Some(index);
        self
    }

    /// For each edge of each tile, returns whether no other edge equals it, forwards or backwards.
    pub fn unmatched_edges(&self) -> Vec<[bool; 4]> {
        let counts = self.puzzle.class_counts();
        self.puzzle.edges.iter().map(|edges| edges.map(|edge| counts[edge.class()] == 1)).collect()
    }

    /// Returns an iterator that finds the fits one at a time.
    ///
    /// Each fit comes once: turning a whole fit by an orientation of the group makes no new fit.
    /// Every tile, and every orientation of it, counts as different from the others.
    pub fn fits(&self) -> Fits<'_> {
        Fits::new(&self.puzzle, None)
    }

    /// Like [`fits`](Self::fits), but returns only one of the fits that look the same. That saves
    /// trying every order of identical tiles, and every orientation of a symmetric tile.
    ///
    /// `appearance` returns what a turned tile shows besides its edges: for example its turned
    /// cells, or `()` if nothing else matters. Two tiles that look the same must still do so when
    /// both are turned further in the same way.
    pub fn fits_that_differ<K: Eq + Hash>(
        &self,
        appearance: impl FnMut(PlacedTile) -> K,
    ) -> Fits<'_> {
        Fits::new(&self.puzzle, Some(&mut numbered(appearance)))
    }

    /// Counts the fits that look different, and stops at `at_most`. So a puzzle has exactly one
    /// solution if `count_distinct(2)` returns 1.
    ///
    /// Turning the whole board makes no new fit. Nor does turning or swapping tiles so that the
    /// board looks as before. Tiles are compared by their cells if you gave those, and otherwise by
    /// their edges. To set another limit of work, count
    /// [`fits_that_differ`](Self::fits_that_differ).
    #[doc(alias = "is_unique")]
    pub fn count_distinct(&self, at_most: usize) -> Result<usize, Undecided> {
        let mut picture_number = |placed: PlacedTile| {
            match self.pictures.binary_search_by_key(&Pose::from(placed), |&(pose, _)| pose) {
                Ok(index) => self.pictures[index].1,
                // The edges alone decide for this tile.
                Err(_) => 0,
            }
        };
        let fits = Fits::new(&self.puzzle, Some(&mut picture_number));
        count_fits(fits.take(at_most))
    }
}

/// Wraps `appearance` so that it returns a number for each distinct value. The searches then need
/// to be compiled only once, and not for each type `K`.
fn numbered<K: Eq + Hash>(
    mut appearance: impl FnMut(PlacedTile) -> K,
) -> impl FnMut(PlacedTile) -> usize {
    let mut numbers = HashMap::with_hasher(FxBuildHasher);
    move |placed| {
        let next_number = numbers.len();
        *numbers.entry(appearance(placed)).or_insert(next_number)
    }
}
