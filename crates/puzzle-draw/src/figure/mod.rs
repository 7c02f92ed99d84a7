//! A picture of grids, points, boxes or polygons, which chooses its own colours, scale and legend.
//!
//! | Word | Meaning | Module |
//! | --- | --- | --- |
//! | Layer | A copy of one thing that is drawn | `drawable` makes it, `layer` stores it, `paint` draws it |
//! | Base | The first layer of a figure. The later layers are *marks* | |
//! | Panel | A layer as seen from one side. A thing in space has three | `viewpoint` |
//! | View | The mapping from a panel's coordinates to pixels | `view`, `scale` |
//!
//! `legend` chooses the colours, and `page_layout` places the views and the captions on a page.

mod cell;
mod drawable;
mod layer;
mod legend;
mod page_layout;
mod paint;
mod scale;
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
use page_layout::PageLayout;
use scale::Scale;
use view::View;
use viewpoint::Viewpoint;

use crate::{Animation, Canvas, Page, Svg};

/// An animation lasts about this long, unless that would make its frames too short or too long.
const ANIMATION_LENGTH: Duration = Duration::from_secs(10);
const SHORTEST_FRAME: Duration = Duration::from_millis(50);
const LONGEST_FRAME: Duration = Duration::from_millis(500);
const LAST_FRAME: Duration = Duration::from_secs(2);

/// A stack of layers. Each is drawn on top of those before it.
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

#[derive(Clone, Copy, PartialEq, Eq)]
enum FileFormat {
    Png,
    Svg,
    Gif,
}

impl Figure {
    /// Returns roughly how much memory the figure takes.
    pub fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).sum()
    }

    /// Returns the error of the first layer that was too large to keep, if there is one. A picture
    /// of the figure then shows that error.
    pub fn too_large(&self) -> Option<TooLarge> {
        self.layers.iter().find_map(|layer| match layer.subject {
            Subject::TooLarge(too_large) => Some(too_large),
            _ => None,
        })
    }

    /// Returns the figure as a PNG file.
    pub fn to_png(&self, title: &'static str) -> Vec<u8> {
        self.to_canvas(title).to_png()
    }

    fn to_canvas(&self, title: &'static str) -> Canvas {
        let (layout, legend) = self.lay_out_alone(title, FileFormat::Png);
        let mut canvas = Canvas::new(layout.page.size);
        layout.draw(&mut canvas, layout.page, &legend);
        canvas
    }

    /// Returns the figure as an SVG file.
    pub fn to_svg(&self, title: &'static str) -> String {
        let (layout, legend) = self.lay_out_alone(title, FileFormat::Svg);
        let mut svg = Svg::new(layout.page.size, &layout.captions.description());
        layout.draw(&mut svg, layout.page, &legend);
        svg.finish()
    }

    /// Returns the `frames` as a GIF file. They share their colours and their axes.
    pub fn to_gif(frames: &[Self], title: &'static str) -> Vec<u8> {
        let legend = Legend::new(frames);
        let shared_views = views(frames, FileFormat::Gif);
        let lay_out =
            |frame| PageLayout::new(frame, title, frame_views(frame, &shared_views), &legend);
        let layouts = Vec::from_iter(frames.iter().map(lay_out));
        let size = layouts.iter().map(|layout| layout.page.size).fold(Point2::ONE, Point2::max);

        let equal_share = ANIMATION_LENGTH / frames.len().max(1) as u32;
        let usual_time = equal_share.clamp(SHORTEST_FRAME, LONGEST_FRAME);
        let mut animation = Animation::new(size);
        for (index, layout) in layouts.iter().enumerate() {
            let time = if index + 1 == layouts.len() { LAST_FRAME } else { usual_time };
            let page = Page { size, ..layout.page };
            animation.frame(time, |canvas| layout.draw(canvas, page, &legend));
        }
        animation.finish()
    }

    /// Lays the figure out as a still picture, with a legend of its own.
    fn lay_out_alone(&self, title: &'static str, format: FileFormat) -> (PageLayout<'_>, Legend) {
        let alone = slice::from_ref(self);
        let legend = Legend::new(alone);
        let layout = PageLayout::new(self, title, views(alone, format), &legend);
        (layout, legend)
    }

    /// Returns the box around everything that is seen from this viewpoint.
    fn bounds(&self, viewpoint: Viewpoint) -> Bounds2<i64> {
        let panels = self.layers.iter().flat_map(|layer| &layer.panels);
        let seen = panels.filter(|panel| panel.viewpoint == viewpoint);
        seen.map(|panel| panel.bounds).fold(Bounds2::EMPTY, Bounds2::union)
    }
}

/// Returns the views for one frame of an animation. These are the `shared` views, unless the frame
/// would be tiny in them, as happens when points gather from far away.
fn frame_views(frame: &Figure, shared: &[View]) -> Vec<View> {
    if shared.iter().all(|view| view.makes_tiny(frame.bounds(view.viewpoint))) {
        views(slice::from_ref(frame), FileFormat::Gif)
    } else {
        shared.to_vec()
    }
}

/// Returns views that are large enough for all of these figures. There is at least one.
fn views(figures: &[Figure], format: FileFormat) -> Vec<View> {
    let mut panels = Vec::new();
    for viewpoint in Viewpoint::ALL {
        let all_bounds = figures.iter().map(|figure| figure.bounds(viewpoint));
        let bounds = all_bounds.fold(Bounds2::EMPTY, Bounds2::union);
        if !bounds.is_empty() {
            panels.push((viewpoint, bounds));
        }
    }
    if panels.is_empty() {
        panels.push((Viewpoint::Flat, Bounds2::new(Point2::ZERO, Point2::ZERO)));
    }

    let scale = Scale::choose(&panels, figures, format);
    let view = |&(viewpoint, bounds): &(Viewpoint, Bounds2<i64>)| {
        View::new(viewpoint, bounds, scale.pixels_per_cell(bounds), format)
    };
    panels.iter().map(view).collect()
}
