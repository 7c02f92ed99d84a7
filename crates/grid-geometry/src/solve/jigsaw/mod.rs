//! Fitting square tiles together along matching edges. [`Jigsaw`] tells the method.
//!
//! | Module | Job |
//! | --- | --- |
//! | `tiles/` | Edges and turned tiles as small numbers, and an index of them |
//! | `one_pass/` | The one pass for tiles that leave no choice |
//! | `growing/` | The search when no tile's place is known |
//! | `ordered/` | The search when there is a rim or a pin |
//! | `partial/` | The search for the tiles that are at fault, when nothing fits |
//! | `fits`, `search`, `duplicates` | Running a search within its limit, and giving each fit once |

mod duplicates;
pub(crate) mod fits;
mod growing;
mod one_pass;
mod ordered;
mod partial;
mod search;
mod tiles;

use alloc::vec::Vec;
use core::hash::Hash;

use fits::Fits;
pub use fits::Undecided;
use hashbrown::HashMap;
pub use partial::PartialFit;
use rustc_hash::FxBuildHasher;
use tiles::kinds;
use tiles::numbering::{self, Numbering};
pub use tiles::numbering::{JigsawError, Marking};
pub use tiles::pose::PlacedTile;
use tiles::pose::Pose;
use tiles::puzzle::Puzzle;

use crate::{BitGrid, Direction, EdgeCode, GridView, Group, Orientation2, Point2};

/// Square tiles that are to fill a rectangle, so that all edges that touch match.
///
/// A *fit* uses every tile once, each turned or mirrored as the [group](Self::group) allows. The
/// edges on the *rim*, the outside of the rectangle, may be anything, unless some are
/// [marked](Marking::Rim) for it. Unless a [size](Self::size) is given, the fits are those of the
/// squarest rectangle that has any.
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
/// **If the edges are unique,** so that only those that touch are alike, there is nothing to choose.
/// The number of different edges gives the rectangle, a tile with two edges for the rim is a corner,
/// and each tile names the next. This takes one pass, and proves that there is no other fit. It holds
/// for cells, labels and markings, with a marked rim too, and with any group, size and pins. The one
/// exception is a single row in which tiles can be mirrored without the rest and then count as
/// different. That leaves a choice, so it is searched.
///
/// **If edges repeat, and there is a marked rim or a [pin](Self::pin),** the search knows where on the
/// board it is. It fills the places in a fixed order, finds the tiles for each by ANDing sets of bits,
/// and backtracks. It samples the search in several orders, such as row by row or the rim first, and
/// takes the one with the fewest dead ends.
///
/// **Otherwise** no tile's place is known, so the search starts from the *anchor*, the tile with the
/// rarest edges. A fit can be mirrored so that the anchor is in its top left quarter, and there is
/// then room for a square of half the height to the right of it and below it:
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
///
/// Both searches skip a rectangle whose rim is too short for the edges that can have no partner.
///
/// **If nothing fits,** [`Fits::best_partial`] says which tiles seem to be at fault, going by the edges
/// that touch.
#[derive(Clone, Debug)]
#[doc(alias = "EdgeMatching", alias = "Wang")]
pub struct Jigsaw {
    puzzle: Puzzle,
    /// A number for the cells of each pose that its edges may not tell from another, sorted by pose.
    /// It is empty if the tiles were given without their cells.
    pictures: Vec<(Pose, usize)>,
}

impl Jigsaw {
    /// The jigsaw of these bit grids, which must be squares of one size.
    pub fn from_bit_grids<'a>(
        tiles: impl IntoIterator<Item = &'a BitGrid>,
    ) -> Result<Self, JigsawError> {
        let tiles = Vec::from_iter(tiles);
        let jigsaw = Self::from_edges(tiles.iter().map(|tile| tile.edges()))?;
        Ok(jigsaw.with_pictures(&mut numbered(|it| tiles[it.tile].oriented(it.orientation))))
    }

    /// The jigsaw of these grids or views, which must be squares of one size.
    pub fn from_grids<'a, T: Eq + Hash + 'a>(
        tiles: impl IntoIterator<Item: Into<GridView<'a, T>>>,
    ) -> Result<Self, JigsawError> {
        let tiles: Vec<GridView<'a, T>> = tiles.into_iter().map(Into::into).collect();
        let mut numbering = Numbering::new();
        for tile in &tiles {
            numbering.push_tile(Direction::ALL.map(|side| {
                let turned = tile.oriented(Orientation2::taking_side(side, Direction::Up, false));
                let cells: Vec<&T> = turned.rows().next().into_iter().flatten().collect();
                (turned.width(), cells.iter().rev().copied().collect(), cells)
            }))?;
        }
        let jigsaw = Self::new(Puzzle::new(numbering.finish()));
        Ok(jigsaw.with_pictures(&mut numbered(|it| tiles[it.tile].oriented(it.orientation))))
    }

    /// The jigsaw of tiles with these edges, clockwise from the top, as [`BitGrid::edges`] gives them.
    pub fn from_edges(tiles: impl IntoIterator<Item = [EdgeCode; 4]>) -> Result<Self, JigsawError> {
        let mut numbering = Numbering::new();
        for edges in tiles {
            numbering.push_tile(edges.map(|edge| (edge.len(), edge.reversed(), edge)))?;
        }
        Ok(Self::new(Puzzle::new(numbering.finish())))
    }

    /// As [`from_edges`](Self::from_edges), and much quicker, for edges of up to 32 cells that are
    /// given as their [numbers](EdgeCode::to_u64).
    pub fn from_edge_numbers(length: usize, tiles: &[[u32; 4]]) -> Result<Self, JigsawError> {
        numbering::from_numbers(length, tiles).map(|edges| Self::new(Puzzle::new(edges)))
    }

    /// The jigsaw of tiles that have only a label on each side, clockwise from the top, such as a
    /// colour. Equal labels may touch. The tiles may be mirrored, as if printed on both sides, unless
    /// another [group](Self::group) is given; [`from_markings`](Self::from_markings) is for cards.
    pub fn from_labels<L: Eq + Hash + Clone>(
        tiles: impl IntoIterator<Item = [L; 4]>,
    ) -> Result<Self, JigsawError> {
        let tiles = tiles.into_iter().map(|labels| labels.map(Marking::Plain));
        Ok(Self::from_markings(tiles)?.group(Group::Full))
    }

    /// The jigsaw of printed cards, whose sides, clockwise from the top, may also be marked for the
    /// rim or have heads and tails. A card has a back, so it is turned but not mirrored, unless
    /// another [group](Self::group) is given. In a mirror, a head stays a head.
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
        let mut numbering = Numbering::new();
        for markings in tiles {
            numbering.push_tile(markings.map(|marking| (1, marking.partner(), marking)))?;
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

    fn with_pictures(self, number: kinds::Look<'_>) -> Self {
        let poses = kinds::may_look_alike(&self.puzzle).into_iter().flat_map(Pose::all_of);
        Self { pictures: poses.map(|pose| (pose, number(pose.placed()))).collect(), ..self }
    }

    /// Lets tiles be turned by just the orientations of `group`.
    #[must_use]
    pub fn group(mut self, group: Group) -> Self {
        self.puzzle.group = group;
        self
    }

    /// Looks only for fits of so many columns and rows.
    #[must_use]
    pub fn size(mut self, size: Point2) -> Self {
        self.puzzle.size = Some(size);
        self
    }

    /// Looks only for fits that have the tile with this index at `place`, in this `orientation`. The
    /// top left place is (0, 0). If the pins contradict each other, the size or the group, there is
    /// no fit.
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

    /// For this crate's tests and benchmarks: a scout takes so many steps, or with `None` there are
    /// no scouts.
    #[doc(hidden)]
    #[must_use]
    pub fn steps_per_scout(mut self, steps: Option<u64>) -> Self {
        self.puzzle.tuning.steps_per_scout = steps;
        self
    }

    /// For this crate's tests and benchmarks: no orders of filling are sampled, and the fixed one with
    /// this index is taken. The first is row by row.
    #[doc(hidden)]
    #[must_use]
    pub fn fixed_order(mut self, index: usize) -> Self {
        self.puzzle.tuning.fixed_order = Some(index);
        self
    }

    /// For each tile, which of its edges are like no other edge, either way round.
    pub fn unmatched_edges(&self) -> Vec<[bool; 4]> {
        let counts = self.puzzle.class_counts();
        self.puzzle.edges.iter().map(|edges| edges.map(|edge| counts[edge.class()] == 1)).collect()
    }

    /// The fits, each found when it is asked for, and each once: turning a whole fit by the group
    /// makes no new one. Every tile, and every orientation of it, counts as different from the rest.
    pub fn fits(&self) -> Fits<'_> {
        Fits::new(&self.puzzle, None)
    }

    /// As [`fits`](Self::fits), but of the fits that look the same only one is given. That saves
    /// trying every order of tiles that are alike, and every turn of one that is symmetric.
    ///
    /// `look` says what a tile shows besides its edges, given its index and an orientation: its
    /// turned cells, say, or `()` if nothing else matters. Tiles that look the same must still do so
    /// when both are turned further.
    pub fn fits_that_differ<K: Eq + Hash>(&self, look: impl FnMut(PlacedTile) -> K) -> Fits<'_> {
        Fits::new(&self.puzzle, Some(&mut numbered(look)))
    }

    /// How many fits really differ, counted up to `at_most`. So a puzzle has one solution if
    /// `count_distinct(2)` gives 1.
    ///
    /// Turning the whole board makes no new fit, and nor does turning or swapping tiles so that they
    /// look as before. That goes by their cells if those were given, and else by their edges. For
    /// another limit of work, count [`fits_that_differ`](Self::fits_that_differ).
    #[doc(alias = "is_unique")]
    pub fn count_distinct(&self, at_most: usize) -> Result<usize, Undecided> {
        let mut picture = |placed: PlacedTile| {
            let found = self.pictures.binary_search_by_key(&placed.into(), |&(pose, _)| pose);
            found.map_or(0, |index| self.pictures[index].1)
        };
        let fits = Fits::new(&self.puzzle, Some(&mut picture));
        fits.take(at_most).try_fold(0, |count, fit| fit.map(|_| count + 1))
    }
}

/// Numbers what `look` gives, so that the searches are compiled once for looks of every type.
fn numbered<K: Eq + Hash>(
    mut look: impl FnMut(PlacedTile) -> K,
) -> impl FnMut(PlacedTile) -> usize {
    let mut numbers = HashMap::with_hasher(FxBuildHasher);
    move |placed| {
        let next = numbers.len();
        *numbers.entry(look(placed)).or_insert(next)
    }
}
