//! Shapes from and to text.

use alloc::vec::Vec;
use core::fmt;
use core::str::FromStr;

use crate::cells::grid::parse_rows;
use crate::{GridError, Point, Point2, Point3, Shape, Shape2, Shape3};

/// The shape of the `#` cells of a text. The other cells are `.` or spaces, and lines may differ in
/// length.
impl FromStr for Shape2 {
    type Err = GridError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, GridError> {
        let mut points = Vec::new();
        for (y, row) in parse_rows(text).enumerate() {
            read_row(row, y + 1, |x| points.push(Point2::new(x, y)))?;
        }
        shape_of(&points)
    }
}

/// Reads layers along z, each as a [`Shape2`] is read, with blank lines between them. A row or a
/// layer with no `#` therefore needs a `.`.
///
/// ```
/// use grid_geometry::{Point3, Shape3};
///
/// let corner: Shape3 = "##\n#\n\n#".parse()?;
/// assert!(corner.len() == 4 && corner.contains(Point3::Z));
/// assert_eq!(corner.to_string(), "##\n#.\n\n#.\n..");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
impl FromStr for Shape3 {
    type Err = GridError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, GridError> {
        let mut points = Vec::new();
        let (mut y, mut z) = (0, 0);
        for (line, row) in (1..).zip(parse_rows(text)) {
            if !row.trim().is_empty() {
                read_row(row, line, |x| points.push(Point3::new(x, y, z)))?;
                y += 1;
            } else if y > 0 {
                // The first blank line after a layer starts the next one.
                y = 0;
                z += 1;
            }
        }
        shape_of(&points)
    }
}

/// Calls `add` with the x of each `#`.
fn read_row(row: &str, line: usize, mut add: impl FnMut(usize)) -> Result<(), GridError> {
    for (x, found) in row.chars().enumerate() {
        match found {
            '#' => add(x),
            '.' | ' ' => {}
            _ => return Err(GridError::UnknownCell { line, column: x + 1, found }),
        }
    }
    Ok(())
}

fn shape_of<const N: usize>(points: &[Point<usize, N>]) -> Result<Shape<i32, N>, GridError> {
    let points: Option<Vec<_>> = points.iter().map(|point| point.try_cast()).collect();
    points.and_then(Shape::checked_new).ok_or(GridError::TooLarge)
}

/// Prints `#` and `.`, with one line per row and a blank line between layers.
impl<const N: usize> fmt::Display for Shape<i32, N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.to_grid().to_text(|&set| if set { '#' } else { '.' }))
    }
}
