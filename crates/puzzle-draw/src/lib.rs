//! The drawing that the puzzle days share. It does no I/O.
//!
//! A picture is drawn on a [`Surface`]: a [`Canvas`] of pixels, which becomes a PNG or a frame of
//! an [`Animation`], or an [`Svg`]. Both take the same [`Color`]s and [`Font`]s, and measure in
//! pixels from the top left corner. [`Captions`] put a title above a drawing and a legend below.
//! A [`Figure`] does all of that for grids, points, boxes and polygons, in the plane or in space.
//!
//! This crate is not optimised under `cargo run`. So the code that runs for each pixel or cell
//! either uses plain integers and `while` loops, or is generic, and so is compiled with the day
//! that calls it.
//!
//! ```
//! use grid_geometry::{Bounds2, Point2};
//! use puzzle_draw::{Canvas, Captions, Color, Mark, Surface};
//!
//! let size = Point2::new(200, 100);
//! let captions = Captions::new("A field").key(Mark::Block, Color::Blue, "water");
//! let page = captions.page(size);
//! let mut canvas = Canvas::new(page.size);
//! captions.draw(&mut canvas, page);
//! canvas.fill([Bounds2::from_min_size(page.origin, size)], Color::Blue);
//! assert!(canvas.to_png().starts_with(b"\x89PNG"));
//! ```

mod animation;
mod canvas;
mod captions;
mod figure;
mod font;
mod palette;
mod style;
mod surface;
mod svg;

pub use animation::Animation;
pub use canvas::Canvas;
pub use captions::{Captions, Mark, Page, in_rows};
pub use figure::{Cell, Coordinate, Drawable, Element, Figure, Layer, TooLarge};
pub use font::Font;
pub use palette::Color;
pub use style::Style;
pub use surface::{Surface, cell_squares};
pub use svg::Svg;
