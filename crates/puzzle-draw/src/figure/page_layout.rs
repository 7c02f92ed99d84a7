//! A figure as it is laid out on a page: its captions, and its panels side by side.

use grid_geometry::Point2;

use super::layer::Subject;
use super::legend::Legend;
use super::view::View;
use super::viewpoint::Viewpoint;
use super::{Figure, paint};
use crate::{Captions, Color, Font, Page, Surface, in_rows};

const PANEL_GAP: i32 = 24;
const HEADING_LINE: i32 = 18;

pub(super) struct Sheet<'a> {
    figure: &'a Figure,
    views: Vec<View>,
    legend: &'a Legend,
    pub(super) captions: Captions,
    /// The top left corner of each view, from that of the first.
    corners: Vec<Point2>,
    pub(super) page: Page,
}

impl<'a> Sheet<'a> {
    pub(super) fn new(
        figure: &'a Figure,
        title: &'static str,
        views: Vec<View>,
        legend: &'a Legend,
    ) -> Self {
        let mut captions = Captions::new(title).line(extent(figure));
        if !figure.caption.is_empty() {
            captions = captions.line(&figure.caption);
        }
        let has_cells =
            |subject: &Subject| matches!(subject, Subject::Values { .. } | Subject::Dots(..));
        let has_cells = figure.layers.iter().any(|layer| has_cells(&layer.subject));
        if has_cells && views.iter().any(|view| view.shares_pixels()) {
            captions = captions.line("Several cells share each pixel.");
        }
        let captions = legend.add_to(captions);

        let sizes = views.iter().map(|view| {
            let heading = heading(&views, view).iter().map(|line| Font::Body.measure(line).x());
            let size = view.size() + heading_room(&views);
            Point2::new(heading.fold(size.x(), i32::max), size.y())
        });
        let (corners, size) = in_rows(sizes, i32::MAX, Point2::splat(PANEL_GAP));
        let page = captions.page(size);
        Self { figure, views, legend, captions, corners, page }
    }

    /// The page may be larger than this sheet's own.
    pub(super) fn draw(&self, surface: &mut impl Surface, page: Page) {
        self.captions.draw(surface, page);
        let mut placed = Vec::new();
        for (view, &corner) in self.views.iter().zip(&self.corners) {
            let corner = page.origin + corner;
            for (line, text) in (0..).zip(heading(&self.views, view)) {
                let color = if line == 0 { Color::White } else { Color::Grey };
                surface.text(corner + Point2::Y * (line * HEADING_LINE), text, Font::Body, color);
            }
            let view = view.at(corner + heading_room(&self.views));
            view.draw_axes(surface);
            placed.push(view);
        }
        for (index, layer) in self.figure.layers.iter().enumerate() {
            paint::layer(surface, &placed, layer, index, self.legend);
        }
    }
}

/// A panel that stands alone needs none.
fn heading(views: &[View], view: &View) -> &'static [&'static str] {
    if views.len() > 1 { view.viewpoint.heading() } else { &[] }
}

fn heading_room(views: &[View]) -> Point2 {
    Point2::Y * (heading(views, &views[0]).len() as i32 * HEADING_LINE)
}

/// The ranges of a figure's coordinates, in words.
fn extent(figure: &Figure) -> String {
    if let Some(too_large) = figure.too_large() {
        return format!("{too_large}.");
    }
    let range = |viewpoint: Viewpoint, axis: usize| {
        let bounds = figure.bounds(viewpoint);
        (!bounds.is_empty()).then(|| viewpoint.ends(bounds, axis))
    };
    let above = Viewpoint::AlongZ;
    if let (Some(x), Some(y), Some(z)) =
        (range(above, 0), range(above, 1), range(Viewpoint::AlongX, 1))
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
