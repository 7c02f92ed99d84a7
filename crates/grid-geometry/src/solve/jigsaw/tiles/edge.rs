//! An edge as a small number.
//!
//! Each edge is read clockwise around its own tile, so two edges that touch are read in opposite
//! directions:
//!
//! ```text
//!     . . # | # . .      The left tile's edge, read downwards, is ##.
//!     . . # | # . .      The right tile's edge, read upwards, is .##
//!     . . . | . . .
//! ```
//!
//! So the partner of an edge is its reverse, and the two make one class. A head and its tail are
//! treated in the same way. A *symmetric* edge, such as `#.#` or a plain colour, is its own
//! partner.

/// An edge, packed into 32 bits:
///
/// | Bits | Meaning |
/// | --- | --- |
/// | 2 and up | The class |
/// | 1 | Set if the edge is symmetric |
/// | 0 | Which of the two partners in the class it is. A symmetric edge has 0 |
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(pub(crate) u32);

impl Edge {
    const SYMMETRIC: u32 = 2;

    #[inline(always)]
    pub(super) fn new(class: u32, is_symmetric: bool, is_reversed: bool) -> Self {
        Self(class << 2 | u32::from(is_symmetric) << 1 | u32::from(is_reversed))
    }

    #[inline]
    pub(crate) fn class(self) -> usize {
        self.0 as usize >> 2
    }

    /// The edge's position in a table that has two entries for each class.
    #[inline]
    pub(crate) fn index(self) -> usize {
        2 * self.class() + self.0 as usize % 2
    }

    #[inline]
    pub(crate) fn is_symmetric(self) -> bool {
        self.0 & Self::SYMMETRIC != 0
    }

    #[inline]
    pub(crate) fn reversed_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition & !self.is_symmetric()))
    }

    /// The edge that can touch this one.
    #[inline]
    pub(crate) fn partner(self) -> Self {
        self.reversed_if(true)
    }
}
