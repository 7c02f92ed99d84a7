//! The errors of a jigsaw's constructors.

use core::fmt;

use super::tiles::numbering::MAX_TILES;

/// Why a [`Jigsaw`](crate::Jigsaw) cannot be made from the given tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JigsawError {
    /// A tile is not square, or its edges are not as long as those of the others.
    #[non_exhaustive]
    WrongSize {
        /// The index of that tile.
        tile: usize,
    },
    /// There are more than 2<sup>27</sup> tiles.
    TooManyTiles,
}

impl fmt::Display for JigsawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSize { tile } => {
                write!(f, "tile {tile} is not a square with edges of the right length")
            }
            Self::TooManyTiles => write!(f, "a jigsaw may have at most {MAX_TILES} tiles"),
        }
    }
}

impl core::error::Error for JigsawError {}
