//! Pictures of the assembled sea, turned so that the monsters are upright. Tiles that have no
//! answer are drawn as far as they fit, with the hole or the faulty tile marked.
//!
//! ```
//! let puzzle = day20::generate(4, 3, None, 1)?;
//! let picture = day20::render::svg(&day20::Solver::new(), &puzzle.text)?;
//! assert!(picture.starts_with("<svg"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;
mod scale;
mod scene;

use puzzle_draw::{Canvas, Svg};

use crate::options::Solver;
use chart::Chart;
use scale::{LONGEST_SIDE, MAX_PIXELS, Scale};
use scene::TileScene;

/// Each `#` is a shape of its own, so a larger SVG would be very slow to view.
const MAX_SVG_CELLS: usize = 1_000_000;

/// Why there is no picture.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a set of tiles.
    #[error(transparent)]
    Solver(#[from] crate::Error),
    /// The sea is too large for any picture.
    #[error(
        "a sea of {width} x {height} cells is too large even at one pixel a cell: the limit is \
         {LONGEST_SIDE} pixels a side, and {MAX_PIXELS} in all"
    )]
    #[non_exhaustive]
    TooLarge {
        /// Its width in cells.
        width: usize,
        /// Its height in cells.
        height: usize,
    },
    /// The sea is too large for an SVG, but not for a PNG.
    #[error(
        "a sea of {cells} cells is too large for an SVG, which takes at most {MAX_SVG_CELLS}; ask for a .png"
    )]
    #[non_exhaustive]
    TooLargeForSvg {
        /// Its area.
        cells: usize,
    },
}

/// The picture as a PNG file.
pub fn png(solver: &Solver<'_>, input: &str) -> Result<Vec<u8>, Error> {
    let chart = chart(solver, input)?;
    let mut canvas = Canvas::new(chart.page.size);
    chart.draw(&mut canvas);
    Ok(canvas.to_png())
}

/// The picture as an SVG file.
pub fn svg(solver: &Solver<'_>, input: &str) -> Result<String, Error> {
    let chart = chart(solver, input)?;
    let cells = chart.scene.insides.width() * chart.scene.insides.height();
    if cells > MAX_SVG_CELLS {
        return Err(Error::TooLargeForSvg { cells });
    }
    let mut svg = Svg::new(chart.page.size, &chart.scene.captions.description());
    chart.draw(&mut svg);
    Ok(svg.finish())
}

fn chart(solver: &Solver<'_>, input: &str) -> Result<Chart, Error> {
    let facts = solver.explain(input)?;
    let [width, height] = scene::size_in_cells(&facts);
    let side = scene::tile_side(&facts);
    let largest_id = facts.tiles.iter().map(|tile| tile.id).max().unwrap_or(0);
    let scale = Scale::fit(width, height, side, &largest_id.to_string())
        .ok_or(Error::TooLarge { width, height })?;
    Ok(Chart::new(TileScene::new(&facts), side, scale))
}
