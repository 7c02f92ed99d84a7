//! Packing pieces into a board. The documentation of [`Packing`] describes the method.
//!
//! # Terms
//!
//! - A *kind* is a shape of piece. Pieces of the same shape are *copies* of one kind.
//! - An *item* is a cell or a kind. A cell has one copy. An item is *open* until it is used up.
//! - An item is *required* if a solution must use it up. All cells are. Kinds are too, unless
//!   pieces may stay unused.
//! - A *placement* is one way to lay a piece or a gap. It is a *user* of its cells and of its kind.
//! - A placement is *live* until it is *ruled out*, as happens when one of its items is used up.
//! - An item's *ways* are the number of its live users.
//! - A *position* is a state of the search, with some placements laid.
//!
//! # Modules
//!
//! | Module | Job |
//! | --- | --- |
//! | [`board`], [`encoding`], [`cover`] | Turn shapes into numbered items and placements |
//! | [`walk`] | Searches on lists, while many placements are live |
//! | [`bit_table`], [`table_search`] | Search on bits, once few are live |
//! | [`subtree`] | Joins those two into one search that can pause |
//! | [`symmetries`], [`parts`] | Choose the positions from which the exhaustive search starts |
//! | [`scouting`], [`ease`] | Run short random searches for a first solution |
//! | [`enumeration`], [`listing`] | Drive all of this, and list or count each solution once |
//! | [`solutions`], [`solution`], [`error`] | Hold the public results |

mod bit_table;
mod board;
mod cover;
mod ease;
mod encoding;
mod enumeration;
mod error;
mod listing;
mod parts;
mod scouting;
mod solution;
mod solutions;
mod subtree;
mod symmetries;
mod table_search;
mod walk;

use alloc::vec::Vec;

use board::Board;
use encoding::{Encoding, Rules};
use enumeration::Images;
pub use error::PackingError;
pub use solution::{PlacedPiece, Solution};
pub use solutions::Solutions;

use crate::{Group, Point, Shape, Signed};

/// A puzzle in which pieces must fill a board, in any dimension, such as pentominoes or the Soma
/// cube.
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
/// still use, and tries each of those. If there is none, it has met a dead end. A gap is laid as
/// one more kind of piece, of one cell.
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
/// where it is. The search puts the orientations of a solution in a fixed order, and counts only
/// the first. So a count does not have to remember any solutions.
///
/// **Most of the work is near the dead ends,** where few placements are left. Those are renumbered
/// and stored as bits, so that a few vector instructions count the placements of 64 items.
///
/// **Scouts look for a first solution.** On a large board, the search can stay for hours below one
/// bad early choice. So until it has a solution of its own, a list gives a quarter of its steps to
/// *scouts*: short searches from random starts. They learn which pieces are easy to fit into the
/// last free cells, and keep those for the end. A solution that a scout finds is returned at once,
/// and skipped if it is found again. The random numbers are seeded, so each run gives the same
/// list. A count uses no scouts.
///
/// The search is exhaustive, and its time is exponential in the number of pieces. It can count the
/// solutions for up to about two dozen pieces. It can find one solution for several dozen pieces,
/// if there are many solutions. It uses no colouring arguments, so it may not finish on a board
/// that such an argument rules out at once.
#[derive(Clone, Debug)]
#[doc(alias = "Tiling", alias = "ExactCover")]
pub struct Packing<T, const N: usize> {
    board: Result<Board<T, N>, PackingError>,
    pieces: Vec<Shape<T, N>>,
    rules: Rules,
}

impl<T: Signed, const N: usize> Packing<T, N> {
    /// Creates the puzzle in which `pieces` may be turned by `group`.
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

    /// Sets whether cells may stay empty.
    #[must_use]
    pub fn allow_gaps(self, gaps: bool) -> Self {
        Self { rules: Rules { gaps, ..self.rules }, ..self }
    }

    /// Sets whether pieces may stay unused. If gaps are allowed too, every way to lay some of the
    /// pieces is a solution, and so is laying none.
    #[must_use]
    pub fn allow_spare_pieces(self, spare_pieces: bool) -> Self {
        Self { rules: Rules { spare_pieces, ..self.rules }, ..self }
    }

    /// Returns every solution. The search runs only as far as the iterator is advanced.
    pub fn solutions<'a>(&self) -> Solutions<'a, T, N> {
        Solutions::new(self.encode(), self.rules.group, Images::All)
    }

    /// Returns the solutions that differ up to symmetry. If the board's symmetries within `group`
    /// turn several solutions into each other, it returns one of them.
    ///
    /// Solutions are compared by how they cut the board. So a mirror image may swap a left-handed
    /// piece for a right-handed one. If the puzzle has no such piece, that image is not a solution.
    pub fn distinct_solutions<'a>(&self, group: Group) -> Solutions<'a, T, N> {
        Solutions::new(self.encode(), group, Images::OnlyLeast)
    }

    fn encode(&self) -> Result<Encoding<T, N>, PackingError> {
        Encoding::new(self.board.clone()?, &self.pieces, self.rules)
    }
}
