//! The checked width and height that every kind of grid has.

use core::fmt;

use crate::{Bounds2, Orientation2, Point2};

/// Why cells or text make no grid. Lines and columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GridError {
    /// A row is not as long as those above it.
    RaggedRow {
        /// Which row.
        line: usize,
        /// The length of the rows above.
        expected: usize,
        /// Its own length.
        found: usize,
    },
    /// A character stands for no cell.
    UnknownCell {
        /// Its line.
        line: usize,
        /// Its column, in characters.
        column: usize,
        /// The character.
        found: char,
    },
    /// The number of cells is not the width times the height.
    CellCount {
        /// The width times the height.
        expected: usize,
        /// The number of cells.
        found: usize,
    },
    /// A side is longer than `i32::MAX`, or there are more cells than a `usize` counts.
    TooLarge,
}

impl fmt::Display for GridError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::RaggedRow { line, expected, found } => {
                write!(
                    f,
                    "line {line}: a row of length {found} where the rows above have length {expected}"
                )
            }
            Self::UnknownCell { line, column, found } => {
                write!(f, "line {line}, column {column}: {found:?} stands for no cell")
            }
            Self::CellCount { expected, found } => {
                write!(f, "the size calls for a cell count of {expected}, not {found}")
            }
            Self::TooLarge => {
                write!(f, "the grid is too large: a side may have {} cells", i32::MAX)
            }
        }
    }
}

impl core::error::Error for GridError {}

/// A width and a height that each fit in an `i32`, and whose product fits in a `usize`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Size {
    pub(crate) width: usize,
    pub(crate) height: usize,
}

impl Size {
    #[inline]
    pub(crate) fn new(width: usize, height: usize) -> Result<Self, GridError> {
        let fits = i32::try_from(width.max(height)).is_ok() && width.checked_mul(height).is_some();
        if fits { Ok(Self { width, height }) } else { Err(GridError::TooLarge) }
    }

    /// The size of a grid that must have exactly so many cells.
    #[inline]
    pub(crate) fn holding(width: usize, height: usize, cells: usize) -> Result<Self, GridError> {
        let size = Self::new(width, height)?;
        if cells != size.area() {
            return Err(GridError::CellCount { expected: size.area(), found: cells });
        }
        Ok(size)
    }

    #[inline]
    #[track_caller]
    pub(crate) fn expect(width: usize, height: usize) -> Self {
        let Ok(size) = Self::new(width, height) else {
            panic!("a {width} x {height} grid is too large")
        };
        size
    }

    /// The size of `bounds`, which lie within some grid.
    #[inline]
    pub(crate) fn of(bounds: Bounds2) -> Self {
        let size = bounds.size();
        Self { width: size.x() as usize, height: size.y() as usize }
    }

    #[inline]
    pub(crate) fn area(self) -> usize {
        self.width * self.height
    }

    #[inline]
    pub(crate) fn to_point(self) -> Point2 {
        Point2::new(self.width as i32, self.height as i32)
    }

    #[inline]
    pub(crate) fn bounds(self) -> Bounds2 {
        Bounds2::from_min_size(Point2::ZERO, self.to_point())
    }

    #[inline]
    pub(crate) fn oriented(self, orientation: Orientation2) -> Self {
        if orientation.swaps_axes() {
            Self { width: self.height, height: self.width }
        } else {
            self
        }
    }

    /// The column and row of `point`, if it is inside.
    #[inline]
    pub(crate) fn locate(self, point: Point2) -> Option<(usize, usize)> {
        // A negative coordinate becomes too large.
        let (x, y) = (point.x() as u32 as usize, point.y() as u32 as usize);
        (x < self.width && y < self.height).then_some((x, y))
    }
}

#[cold]
#[track_caller]
pub(crate) fn outside(point: Point2, size: Size) -> ! {
    panic!("{point} is outside the {} x {} grid", size.width, size.height)
}
