//! A picture of grids, points, boxes or polygons, which chooses its own colours, scale and legend.
//!
//! `drawable` copies a thing into a `layer`, with one flat panel for each `viewpoint`. A `view` scales a
//! panel, the `legend` gives the colours, a `sheet` lays out the page, and `paint` draws on it.

mod cell;
mod drawable;
mod layer;
mod legend;
mod paint;
mod sheet;
#[cfg(test)]
mod tests;
mod view;
mod viewpoint;

use std::slice;
use std::time::Duration;

pub use cell::Cell;
pub use drawable::{Coordinate, Drawable, Element};
use grid_geometry::{Bounds2, Point2};
use layer::Subject;
pub use layer::{Layer, TooLarge};
use legend::Legend;
use sheet::Sheet;
use view::View;
use viewpoint::Viewpoint;

use crate::{Animation, Canvas, Page, Svg};

/// Layers, of which each is drawn over those before it.
///
/// ```
/// use grid_geometry::{Grid, Point2};
/// use puzzle_draw::{Drawable, Figure, Layer};
///
/// let maze: Grid<char> = "S.#\n#.E".parse()?;
/// let route = [(0, 0), (1, 0), (1, 1), (2, 1)].map(Point2::from);
/// let figure = Figure { layers: vec![maze.layer(), Layer::path(route)], caption: String::new() };
/// assert!(figure.to_svg("A maze").contains(">S</text>"));
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Figure {
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// A line under the title, unless it is empty.
    pub caption: String,
}

/// What a figure is drawn for.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Png,
    Svg,
    Gif,
}

impl Figure {
    /// About how much memory it takes.
    pub fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).sum()
    }

    /// The first layer that was too large to be kept, if any was. A picture of such a figure says so.
    pub fn too_large(&self) -> Option<TooLarge> {
        self.layers.iter().find_map(|layer| match layer.subject {
            Subject::TooLarge(too_large) => Some(too_large),
            _ => None,
        })
    }

    /// The figure as a PNG file.
    pub fn to_png(&self, title: &'static str) -> Vec<u8> {
        self.to_canvas(title).to_png()
    }

    fn to_canvas(&self, title: &'static str) -> Canvas {
        let alone = slice::from_ref(self);
        let legend = Legend::new(alone);
        let sheet = Sheet::new(self, title, views(alone, Format::Png), &legend);
        let mut canvas = Canvas::new(sheet.page.size);
        sheet.draw(&mut canvas, sheet.page);
        canvas
    }

    /// The figure as an SVG file.
    pub fn to_svg(&self, title: &'static str) -> String {
        let alone = slice::from_ref(self);
        let legend = Legend::new(alone);
        let sheet = Sheet::new(self, title, views(alone, Format::Svg), &legend);
        let mut svg = Svg::new(sheet.page.size, &sheet.captions.description());
        sheet.draw(&mut svg, sheet.page);
        svg.finish()
    }

    /// The `frames` as a GIF file. They share their colours and their axes.
    pub fn to_gif(frames: &[Self], title: &'static str) -> Vec<u8> {
        let legend = Legend::new(frames);
        let shared = views(frames, Format::Gif);
        let sheets = Vec::from_iter(frames.iter().map(|frame| {
            // Points that gather from far away would end up in one pixel.
            let is_hidden = shared.iter().all(|view| view.hides(frame.bounds(view.viewpoint)));
            let own =
                if is_hidden { views(slice::from_ref(frame), Format::Gif) } else { shared.clone() };
            Sheet::new(frame, title, own, &legend)
        }));
        let size = sheets.iter().map(|sheet| sheet.page.size).fold(Point2::ONE, Point2::max);

        let pause = (Duration::from_secs(10) / frames.len().max(1) as u32)
            .clamp(Duration::from_millis(50), Duration::from_millis(500));
        let mut animation = Animation::new(size);
        for (number, sheet) in (1..).zip(&sheets) {
            let pause = if number == sheets.len() { Duration::from_secs(2) } else { pause };
            animation.frame(pause, |canvas| sheet.draw(canvas, Page { size, ..sheet.page }));
        }
        animation.finish()
    }

    /// The box round all that is seen from this viewpoint.
    fn bounds(&self, viewpoint: Viewpoint) -> Bounds2<i64> {
        let panels = self.layers.iter().flat_map(|layer| &layer.panels);
        let seen = panels.filter(|panel| panel.viewpoint == viewpoint);
        seen.map(|panel| panel.bounds).fold(Bounds2::EMPTY, Bounds2::union)
    }
}

/// The views that show all of these figures. There is at least one.
fn views(figures: &[Figure], format: Format) -> Vec<View> {
    let mut panels = Vec::new();
    for viewpoint in Viewpoint::ALL {
        let each = figures.iter().map(|figure| figure.bounds(viewpoint));
        let bounds = each.fold(Bounds2::EMPTY, Bounds2::union);
        if !bounds.is_empty() {
            panels.push((viewpoint, bounds));
        }
    }
    if panels.is_empty() {
        panels.push((Viewpoint::Flat, Bounds2::new(Point2::ZERO, Point2::ZERO)));
    }
    View::all_of(&panels, figures.iter().flat_map(|figure| &figure.layers), format)
}
