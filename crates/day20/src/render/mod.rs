//! Pictures of the assembled sea, turned so that the monsters are upright.
//!
//! ```
//! let puzzle = day20::generate(4, 3, None, 1)?;
//! let picture = day20::render::svg(&day20::Solver::new(), &puzzle.text)?;
//! assert!(picture.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod scale;

use std::fmt;

use puzzle_draw::{Canvas, Svg};

use crate::Solver;
use chart::Chart;
use scale::{LONGEST_SIDE, MOST_PIXELS};

/// Each `#` is a shape of its own, and viewers crawl through more.
const MOST_SVG_CELLS: usize = 1_000_000;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The tiles have no single answer.
    Solver(crate::Error),
    /// The sea is too large for any picture.
    #[non_exhaustive]
    TooLarge {
        /// Its width in cells.
        width: usize,
        /// Its height in cells.
        height: usize,
    },
    /// The sea is too large for an SVG, but not for a PNG.
    #[non_exhaustive]
    TooLargeForSvg {
        /// Its area.
        cells: usize,
    },
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Solver(error) => error.fmt(f),
            Self::TooLarge { width, height } => write!(
                f,
                "a sea of {width} x {height} cells is too large even at one pixel a cell: the limit \
                 is {LONGEST_SIDE} pixels a side, and {MOST_PIXELS} in all"
            ),
            Self::TooLargeForSvg { cells } => write!(
                f,
                "a sea of {cells} cells is too large for an SVG, which takes {MOST_SVG_CELLS}; ask \
                 for a .png"
            ),
        }
    }
}

impl std::error::Error for Error {}

impl From<crate::Error> for Error {
    fn from(error: crate::Error) -> Self {
        Self::Solver(error)
    }
}

/// The sea as a PNG file.
pub fn png(solver: &Solver<'_>, input: &str) -> Result<Vec<u8>, Error> {
    let chart = Chart::new(solver.explain(input)?)?;
    let mut canvas = Canvas::new(chart.page.size);
    chart.draw(&mut canvas);
    Ok(canvas.to_png())
}

/// The sea as an SVG file.
pub fn svg(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    let chart = Chart::new(solver.explain(input)?)?;
    if chart.cells() > MOST_SVG_CELLS {
        return Err(Error::TooLargeForSvg { cells: chart.cells() });
    }
    let mut svg = Svg::new(chart.page.size, &chart.captions.description());
    chart.draw(&mut svg);
    Ok(svg.finish())
}
