//! A figure as it is laid out on a page: its captions, and its panels side by side.

use grid_geometry::Point2;

use super::layer::{Layer, Subject};
use super::legend::Legend;
use super::view::View;
use super::viewpoint::Viewpoint;
use super::{Figure, paint};
use crate::{Captions, Color, Font, Page, Surface, in_rows};

/// The pixels between two panels.
const PANEL_GAP: i32 = 24;
/// The height of a line of a panel's heading, in pixels.
const HEADING_LINE: i32 = 18;

pub(super) struct PageLayout<'a> {
    figure: &'a Figure,
    views: Vec<View>,
    pub(super) captions: Captions,
    /// The top left corner of each view, relative to the first view.
    corners: Vec<Point2>,
    pub(super) page: Page,
}

impl<'a> PageLayout<'a> {
    pub(super) fn new(
        figure: &'a Figure,
        title: &'static str,
        views: Vec<View>,
        legend: &Legend,
    ) -> Self {
        let captions = legend.add_to(captions(figure, title, &views));
        let sizes = views.iter().map(|view| size_with_heading(&views, view));
        let (corners, size) = in_rows(sizes, i32::MAX, Point2::splat(PANEL_GAP));
        let page = captions.page(size);
        Self { figure, views, captions, corners, page }
    }

    /// Draws the figure. In an animation, `page` may be larger than this layout's own page.
    pub(super) fn draw(&self, surface: &mut impl Surface, page: Page, legend: &Legend) {
        self.captions.draw(surface, page);
        let mut placed = Vec::new();
        for (view, &corner) in self.views.iter().zip(&self.corners) {
            let corner = page.origin + corner;
            for (line, text) in (0..).zip(heading(&self.views, view)) {
                let color = if line == 0 { Color::White } else { Color::Grey };
                surface.text(corner + Point2::Y * (line * HEADING_LINE), text, Font::Body, color);
            }
            let view = view.placed_at(corner + heading_room(&self.views));
            view.draw_axes(surface);
            placed.push(view);
        }
        for (index, layer) in self.figure.layers.iter().enumerate() {
            paint::layer(surface, &placed, layer, index, legend);
        }
    }
}

/// Returns the title and the lines of text above the drawing.
fn captions(figure: &Figure, title: &'static str, views: &[View]) -> Captions {
    let mut captions = Captions::new(title).line(describe_ranges(figure));
    if !figure.caption.is_empty() {
        captions = captions.line(&figure.caption);
    }
    let has_cells =
        |layer: &Layer| matches!(layer.subject, Subject::Values { .. } | Subject::Dots { .. });
    if figure.layers.iter().any(has_cells) && views.iter().any(|view| view.shares_pixels()) {
        captions = captions.line("Several cells share each pixel.");
    }
    captions
}

/// Returns the lines above `view`, which is one of the `views`. A view that stands alone needs
/// none.
fn heading(views: &[View], view: &View) -> &'static [&'static str] {
    if views.len() > 1 { view.viewpoint.heading() } else { &[] }
}

/// Returns the offset from the top left corner of a heading to that of its view.
fn heading_room(views: &[View]) -> Point2 {
    let lines = heading(views, &views[0]).len();
    Point2::new(0, lines as i32 * HEADING_LINE)
}

fn size_with_heading(views: &[View], view: &View) -> Point2 {
    let size = view.size() + heading_room(views);
    let line_widths = heading(views, view).iter().map(|line| Font::Body.measure(line).x());
    Point2::new(line_widths.fold(size.x(), i32::max), size.y())
}

/// Describes the ranges of a figure's coordinates.
fn describe_ranges(figure: &Figure) -> String {
    if let Some(too_large) = figure.too_large() {
        return format!("{too_large}.");
    }
    let range = |viewpoint: Viewpoint, axis: usize| {
        let bounds = figure.bounds(viewpoint);
        if bounds.is_empty() { None } else { Some(viewpoint.ends(bounds, axis)) }
    };
    // The view from above has x and y, and a view from the side has z.
    if let Some(x) = range(Viewpoint::AlongZ, 0)
        && let Some(y) = range(Viewpoint::AlongZ, 1)
        && let Some(z) = range(Viewpoint::AlongX, 1)
    {
        let [x, y, z] = [x, y, z].map(|[least, most]| format!("from {least} to {most}"));
        return format!("x {x}, y {y}, z {z}");
    }
    match (range(Viewpoint::Flat, 0), range(Viewpoint::Flat, 1)) {
        (Some([left, right]), Some([top, bottom])) => {
            format!("x from {left} to {right}, y from {top} down to {bottom}")
        }
        _ => "There is nothing in it.".to_owned(),
    }
}
