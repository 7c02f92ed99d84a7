//! Packing pieces into a board. [`Packing`] tells the method.

mod batches;
mod board;
mod cover;
mod ease;
mod error;
mod layout;
mod run;
mod scouting;
mod search;
mod solution;
mod solutions;
mod symmetries;
mod table;
mod walk;

use alloc::vec::Vec;

use board::Board;
pub use error::PackingError;
use layout::{Layout, Rules};
pub use solution::{PlacedPiece, Solution};
pub use solutions::Solutions;

use crate::{Group, Point, Shape, Signed};

/// Pieces that are to fill a board, in any dimension: pentominoes, the Soma cube and their kin.
///
/// A *solution* lays every piece and covers every cell once, unless [gaps](Self::allow_gaps) or
/// [spare pieces](Self::allow_spare_pieces) are allowed. Give a piece as many times as there are
/// copies of it. Swapping pieces of the same shape makes no new solution.
///
/// ```
/// use grid_geometry::{Group, Packing, Point2, Shape, Shape2};
///
/// let board = Shape::solid(Point2::new(3, 2));
/// let dominoes = vec![Shape::solid(Point2::new(2, 1)); 3];
/// let puzzle = Packing::new(&board, &dominoes, Group::Rotations);
/// assert_eq!(puzzle.solutions().try_count()?, 3);
/// assert_eq!(puzzle.distinct_solutions(Group::Full).try_count()?, 2);
///
/// let board: Shape2 = "###\n###\n..#".parse()?;
/// let pieces = ["##\n##".parse()?, "###".parse()?];
/// let solution = Packing::new(&board, &pieces, Group::Rotations).solutions().next().unwrap()?;
/// assert_eq!(solution.to_string(), "AAB\nAAB\n  B");
/// assert_eq!(solution.pieces()[1].position, Point2::new(2, 0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Method
///
/// An *item* is a cell or a kind of piece, and a *placement* is one way to lay a piece: it uses
/// some cells and one copy of its kind. The search takes the item that the fewest placements can
/// still use, and tries each of those. If there is none, it has met a dead end. A gap is laid as one
/// more kind of piece, of one cell.
///
/// **Symmetry comes first.** Any tiling of this board by the 12 pentominoes can be turned or
/// mirrored so that the middle of the cross is in the top left quarter. So the cross is laid first,
/// in 8 places and not 32:
///
/// ```text
///   . . . . . . . . . .
///   . x x x x o o o o .     x  tried
///   . x x x x o o o o .     o  an image of one that is tried
///   . o o o o o o o o .
///   . o o o o o o o o .
///   . . . . . . . . . .
/// ```
///
/// Some solutions are still found in several orientations, as when a mirror leaves the first piece
/// where it is. Only the least of a solution's images counts, so a count has none to remember.
///
/// **Most of the work is near the dead ends,** where few placements are left. Those are numbered
/// afresh and kept as bits, so that a few vector instructions count the placements of 64 items.
///
/// **Scouts look for a first solution.** On a large board, the search can stay for hours below one
/// bad early choice. So until it has a solution of its own, a list gives a quarter of its steps to
/// *scouts*: short searches from random starts. They learn which pieces are easy to fit into the
/// last free cells, and keep those for the end. What a scout finds is given first, and skipped when
/// it comes again. The random numbers are seeded, so each run gives the same list. A count sends no
/// scouts.
///
/// The search is exhaustive, and its time exponential in the number of pieces. Counting suits a
/// dozen or two, and finding one solution several dozen, if there are many. The search knows no
/// colouring arguments, so it may not finish on a board that those rule out at once.
#[derive(Clone, Debug)]
#[doc(alias = "Tiling", alias = "ExactCover")]
pub struct Packing<T, const N: usize> {
    board: Result<Board<T, N>, PackingError>,
    pieces: Vec<Shape<T, N>>,
    rules: Rules,
}

impl<T: Signed, const N: usize> Packing<T, N> {
    /// The puzzle in which `pieces` may be turned by `group`.
    ///
    /// The board is any set of cells, such as a [`Shape`] or some
    /// [positions](crate::Grid::positions) of a grid, and solutions keep its coordinates. It may
    /// have holes, or be in several parts.
    pub fn new(
        board: impl IntoIterator<Item = Point<T, N>>,
        pieces: &[Shape<T, N>],
        group: Group,
    ) -> Self {
        let rules = Rules { group, gaps: false, spare_pieces: false };
        Self { board: Board::new(&mut board.into_iter()), pieces: pieces.to_vec(), rules }
    }

    /// Whether cells may stay empty.
    #[must_use]
    pub fn allow_gaps(self, gaps: bool) -> Self {
        Self { rules: Rules { gaps, ..self.rules }, ..self }
    }

    /// Whether pieces may stay unused. If gaps are allowed too, every way to lay some of the pieces
    /// is a solution, and so is laying none.
    #[must_use]
    pub fn allow_spare_pieces(self, spare_pieces: bool) -> Self {
        Self { rules: Rules { spare_pieces, ..self.rules }, ..self }
    }

    /// Every solution, each found when it is asked for.
    pub fn solutions<'a>(&self) -> Solutions<'a, T, N> {
        Solutions::new(self.layout(), self.rules.group, true)
    }

    /// One of each set of solutions that the board's symmetries within `group` turn into each other.
    ///
    /// Solutions are compared by how they cut the board. So a mirror image may swap a left-handed
    /// piece with a right-handed one, and is no solution if that piece is not to be had.
    pub fn distinct_solutions<'a>(&self, group: Group) -> Solutions<'a, T, N> {
        Solutions::new(self.layout(), group, false)
    }

    fn layout(&self) -> Result<Layout<T, N>, PackingError> {
        Layout::new(self.board.clone()?, &self.pieces, self.rules)
    }
}
