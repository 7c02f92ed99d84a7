//! A picture of any grid, points or polygon, which chooses its own colours, scale and legend.

mod layer;
mod legend;
mod paint;
mod view;

use std::time::Duration;

use grid_geometry::{Bounds2, Point2};

pub use layer::{Cell, Coordinate, Drawable, Layer};
use legend::Legend;
use view::View;

use crate::{Animation, Canvas, Captions, Page, Surface, Svg};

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

    /// The figure as a PNG file.
    pub fn to_png(&self, title: &'static str) -> Vec<u8> {
        let sheet = Sheet::still(self, title, Format::Png);
        let mut canvas = Canvas::new(sheet.page().size);
        sheet.draw(&mut canvas, sheet.page());
        canvas.to_png()
    }

    /// The figure as an SVG file.
    pub fn to_svg(&self, title: &'static str) -> String {
        let sheet = Sheet::still(self, title, Format::Svg);
        let mut svg = Svg::new(sheet.page().size, &sheet.captions.description());
        sheet.draw(&mut svg, sheet.page());
        svg.finish()
    }

    /// The `frames` as a GIF file. They share their colours and their axes.
    pub fn to_gif(frames: &[Self], title: &'static str) -> Vec<u8> {
        let legend = Legend::new(frames);
        let whole = frames.iter().map(Self::bounds).fold(Bounds2::EMPTY, Bounds2::union);
        let shared = View::new(whole, frames.iter().flat_map(|it| &it.layers), Format::Gif);
        let sheets = Vec::from_iter(frames.iter().map(|frame| {
            // Points that gather from far away would end up in one pixel.
            let view = match shared.hides(frame.bounds()) {
                true => View::new(frame.bounds(), &frame.layers, Format::Gif),
                false => shared,
            };
            Sheet::new(frame, title, view, legend.clone())
        }));
        let size = sheets.iter().map(|sheet| sheet.page().size).fold(Point2::ONE, Point2::max);

        let pause = (Duration::from_secs(10) / frames.len().max(1) as u32)
            .clamp(Duration::from_millis(50), Duration::from_millis(500));
        let mut animation = Animation::new(size);
        for (number, sheet) in (1..).zip(&sheets) {
            let pause = if number == sheets.len() { Duration::from_secs(2) } else { pause };
            animation.frame(pause, |canvas| sheet.draw(canvas, Page { size, ..sheet.page() }));
        }
        animation.finish()
    }

    fn bounds(&self) -> Bounds2<i64> {
        self.layers.iter().map(Layer::bounds).fold(Bounds2::EMPTY, Bounds2::union)
    }
}

/// A figure that is laid out.
struct Sheet<'a> {
    figure: &'a Figure,
    view: View,
    legend: Legend,
    captions: Captions,
}

impl<'a> Sheet<'a> {
    fn still(figure: &'a Figure, title: &'static str, format: Format) -> Self {
        let view = View::new(figure.bounds(), &figure.layers, format);
        Self::new(figure, title, view, Legend::new(std::slice::from_ref(figure)))
    }

    fn new(figure: &'a Figure, title: &'static str, view: View, legend: Legend) -> Self {
        let bounds = figure.bounds();
        let ([left, top], [right, bottom]) = (bounds.min().0, bounds.max().0);
        let mut captions = Captions::new(title).line(match bounds.is_empty() {
            true => "There is nothing in it.".to_owned(),
            false => format!("x from {left} to {right}, y from {top} down to {bottom}"),
        });
        if !figure.caption.is_empty() {
            captions = captions.line(&figure.caption);
        }
        Self { figure, view, captions: legend.add_to(captions), legend }
    }

    fn page(&self) -> Page {
        self.captions.page(self.view.size())
    }

    fn draw(&self, surface: &mut impl Surface, page: Page) {
        self.captions.draw(surface, page);
        let view = self.view.at(page.origin);
        view.draw_axes(surface);
        for (index, layer) in self.figure.layers.iter().enumerate() {
            paint::layer(surface, view, layer, index, &self.legend);
        }
    }
}

#[cfg(test)]
mod tests {
    use grid_geometry::{BitGrid, Grid, Polygon};

    use super::*;

    #[test]
    fn any_range_of_any_kind_fits_on_a_page_with_its_ends_named() {
        let far = [Point2::new(i64::MIN, 0), Point2::new(i64::MAX, 0), Point2::new(0, 3)];
        let wide = [(-99_000, -5), (100_000, -5), (0, 70_000)].map(Point2::from);
        for (layer, words) in [
            (Vec::<Point2>::new().layer(), "There is nothing in it"),
            (Grid::<char>::default().layer(), "There is nothing in it"),
            (Point2::new(-3, 4).layer(), "x from -3 to -3, y from 4 down to 4"),
            (far.layer(), "x from -9223372036854775808 to 9223372036854775807"),
            (Layer::path(far), "path, ringed at its start: 3 points"),
            (Polygon::<i32>::new(wide).unwrap().layer(), ">-40000<"),
            (BitGrid::new(7, 50_000).layer(), "down to 49999"),
            (Grid::from_fn(3, 1, |at| [0, 7, u64::MAX][at.x() as usize]).layer(), ">1.845e19<"),
            (Grid::from_fn(2, 1, |at| (at.x() > 0).then_some('█')).layer(), ">█<"),
        ] {
            let figure = Figure { layers: vec![layer.clone(), layer], caption: String::new() };
            let svg = figure.to_svg("Title");
            assert!(roxmltree::Document::parse(&svg).is_ok() && svg.contains(words), "{words}");
            let sheet = Sheet::still(&figure, "Title", Format::Png);
            assert!(sheet.page().size.0.iter().all(|&side| side < 4000), "{words}");
            sheet.draw(&mut Canvas::new(sheet.page().size), sheet.page());
        }
    }
}
