//! The errors of a packing, and the limits on its size.

use core::fmt;

/// Why the [`Solutions`](super::Solutions) of a puzzle could not be listed or counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackingError {
    /// The pieces have fewer cells than the board and gaps are not allowed, or they have more and
    /// spare pieces are not allowed.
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
    /// The board has more than 2<sup>20</sup> cells, its bounding box has more than 2<sup>24</sup>,
    /// or a side of that box is too long for the type of the coordinates.
    BoardTooLarge,
    /// There are too many ways to lay a piece. The areas of all placements may add up to
    /// 2<sup>24</sup> cells, and that sum times the number of the board's symmetries to
    /// 2<sup>26</sup>. Finding the placements may take 2<sup>28</sup> look-ups of a cell.
    TooManyPlacements,
    /// The search reached its [limit](super::Solutions::work_limit), so there may be more solutions
    /// than it has given.
    TooMuchWork,
}

// These limits are stated in the documentation above.
pub(super) const MAX_CELLS: usize = 1 << 20;
pub(super) const MAX_VOLUME: usize = 1 << 24;
pub(super) const MAX_TOTAL_AREA: usize = 1 << 24;
pub(super) const MAX_TOTAL_AREA_OF_IMAGES: usize = 1 << 26;
pub(super) const MAX_CELL_LOOKUPS: usize = 1 << 28;

impl fmt::Display for PackingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::AreasDiffer { board, pieces } => {
                write!(f, "the board has {board} cells, but the pieces have {pieces}")
            }
            Self::EmptyPiece { piece } => write!(f, "piece {piece} has no cells"),
            Self::BoardTooLarge => {
                write!(f, "a board may have {MAX_CELLS} cells, in a box of {MAX_VOLUME}")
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
