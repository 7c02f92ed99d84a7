//! Why a packing was not done.

use core::fmt;

/// Why the [`Solutions`](super::Solutions) of a puzzle are not to be had.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackingError {
    /// The pieces are too few and gaps are not allowed, or too many and spare ones are not.
    #[non_exhaustive]
    AreasDiffer {
        /// The cells of the board.
        board: usize,
        /// The cells of all pieces together.
        pieces: usize,
    },
    /// A piece has no cells.
    #[non_exhaustive]
    EmptyPiece {
        /// Its index.
        piece: usize,
    },
    /// The board has more than 2<sup>20</sup> cells, or the box round it more than 2<sup>24</sup>,
    /// or a side too long for the type of its coordinates.
    BoardTooLarge,
    /// The ways to lay one piece are too many to list. They may cover 2<sup>24</sup> cells between
    /// them, or 2<sup>26</sup> with their images under the board's symmetries, and finding them
    /// may take 2<sup>28</sup> looks at a cell.
    TooManyPlacements,
    /// The search reached its [limit](super::Solutions::work_limit), so there may be more solutions
    /// than it has given.
    TooMuchWork,
}

pub(super) const MOST_CELLS: usize = 1 << 20;
pub(super) const MOST_VOLUME: usize = 1 << 24;
pub(super) const MOST_COVERED: usize = 1 << 24;
pub(super) const MOST_COVERED_BY_IMAGES: usize = 1 << 26;
pub(super) const MOST_LOOKS: usize = 1 << 28;

impl fmt::Display for PackingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AreasDiffer { board, pieces } => {
                write!(f, "the board has {board} cells, but the pieces have {pieces}")
            }
            Self::EmptyPiece { piece } => write!(f, "piece {piece} has no cells"),
            Self::BoardTooLarge => {
                write!(f, "a board may have {MOST_CELLS} cells, in a box of {MOST_VOLUME}")
            }
            Self::TooManyPlacements => {
                f.write_str("the puzzle is too large: there are too many ways to lay a piece")
            }
            Self::TooMuchWork => {
                f.write_str("the search reached its limit before it had seen every solution")
            }
        }
    }
}

impl core::error::Error for PackingError {}
