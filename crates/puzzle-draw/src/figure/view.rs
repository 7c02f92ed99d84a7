//! From coordinates to pixels, and the axes that show it.

use grid_geometry::{Bounds2, Point2};

use super::Format;
use super::layer::{Content, Layer};
use crate::{Color, Font, Surface};

/// A square drawing is about this many pixels wide. A long one may be four times as long.
const SIDE: f64 = 900.0;
const LARGEST_CELL: f64 = 32.0;
/// The least cell that holds a character.
pub(super) const LEGIBLE_CELL: i32 = 11;
/// Between the axes' labels and the drawing.
const TICK: i32 = 6;

/// A box of coordinates, and where it is on the page.
#[derive(Clone, Copy)]
pub(super) struct View {
    bounds: Bounds2<i64>,
    /// Pixels to a cell, along each axis. From 1 up it is whole, so that all cells are alike.
    scale: [f64; 2],
    /// The top left corner of the first cell.
    corner: Point2,
    /// Whether characters other than ASCII can be written.
    pub(super) has_all_glyphs: bool,
}

impl View {
    pub(super) fn new<'a>(
        bounds: Bounds2<i64>,
        layers: impl IntoIterator<Item = &'a Layer>,
        format: Format,
    ) -> Self {
        let bounds =
            if bounds.is_empty() { Bounds2::new(Point2::ZERO, Point2::ZERO) } else { bounds };
        let lengths = [0, 1].map(|axis| length(bounds, axis));
        let (longest, area) = (lengths[0].max(lengths[1]), lengths[0] * lengths[1]);
        let mut cell = (SIDE / area.sqrt()).min(4.0 * SIDE / longest).min(LARGEST_CELL).floor();

        // A still picture grows until each cell of a grid is seen, and each character is read.
        let can_be_read = longest <= 300.0 || format == Format::Svg && area <= 250_000.0;
        for layer in layers.into_iter().filter(|_| format != Format::Gif) {
            cell = cell.max(match layer.0 {
                Content::Characters(_) if can_be_read => LEGIBLE_CELL.into(),
                Content::Characters(_) | Content::Numbers(_) | Content::Bits(_) => {
                    f64::from(longest <= 4096.0)
                }
                _ => 0.0,
            });
        }
        // When cells are too small to see, a thin drawing is stretched so that it has two axes.
        let stretched = |length: f64| (SIDE / longest).max(SIDE / 8.0 / length).min(LARGEST_CELL);
        let scale = if cell >= 1.0 { [cell; 2] } else { lengths.map(stretched) };
        Self { bounds, scale, corner: Point2::ZERO, has_all_glyphs: format == Format::Svg }
    }

    /// Whether `part` would be a speck in this view.
    pub(super) fn hides(self, part: Bounds2<i64>) -> bool {
        let is_small = |axis| self.scale[axis] * length(part, axis) < SIDE / 8.0;
        !part.is_empty() && self.cell() <= 1 && is_small(0) && is_small(1)
    }

    /// The size of the drawing with its axes.
    pub(super) fn size(self) -> Point2 {
        let label = self.margin() - Point2::new(0, Font::Label.measure("").y());
        self.margin() + self.area(self.bounds).size() + Point2::new(label.x() / 2, label.y())
    }

    /// The same view, for a drawing whose top left corner is at `origin`.
    pub(super) fn at(self, origin: Point2) -> Self {
        Self { corner: origin + self.margin(), ..self }
    }

    /// The side of a cell in pixels, which is 0 if several share one.
    pub(super) fn cell(self) -> i32 {
        self.scale[0].min(self.scale[1]) as i32
    }

    /// The pixels of some cells. There is at least one.
    pub(super) fn area(self, cells: Bounds2<i64>) -> Bounds2 {
        let first = self.pixel(cells.min(), 0.0);
        Bounds2::new(first, first.max(self.pixel(cells.max(), 1.0) - 1))
    }

    pub(super) fn center(self, point: Point2<i64>) -> Point2 {
        self.pixel(point, 0.5)
    }

    /// The pixel that is this `fraction` of the way through a cell.
    fn pixel(self, point: Point2<i64>, fraction: f64) -> Point2 {
        let along = |axis: usize| {
            let cells = point[axis].abs_diff(self.bounds.min()[axis]) as f64;
            ((cells + fraction) * self.scale[axis]) as i32
        };
        self.corner + Point2::new(along(0), along(1))
    }

    /// The room for the labels to the left and above.
    fn margin(self) -> Point2 {
        let ends = self.bounds.min().0.into_iter().chain(self.bounds.max().0);
        ends.map(|end| Font::Label.measure(&end.to_string())).fold(Point2::ZERO, Point2::max)
            + 2 * TICK
    }

    pub(super) fn draw_axes(self, surface: &mut impl Surface) {
        let ground = self.area(self.bounds);
        surface.fill([ground], Color::Panel);
        for axis in 0..2 {
            for value in self.ticks(axis) {
                let (mut point, mut outwards) = (self.bounds.min(), Point2::ZERO);
                (point[axis], outwards[1 - axis]) = (value, -1);
                let mut foot = self.center(point);
                foot[1 - axis] = ground.min()[1 - axis] - 1;
                surface.fill([Bounds2::new(foot + outwards * (TICK - 2), foot)], Color::Grey);

                let label = value.to_string();
                let reach = Font::Label.measure(&label) / 2 + TICK + 2;
                surface.centered_text(foot + outwards * reach, &label, Font::Label, Color::Grey);
            }
        }
    }

    /// The multiples of 1, 2, 5, 10, 20 or so on, whichever is the first to leave room for labels.
    fn ticks(self, axis: usize) -> impl Iterator<Item = i64> {
        let room = f64::from(self.margin()[axis] + 24);
        let mut steps = (0..30).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let step = steps.find(|&step| step as f64 * self.scale[axis] >= room).unwrap_or(1);
        let [low, high] = [self.bounds.min(), self.bounds.max()].map(|end| i128::from(end[axis]));
        let multiples = (low + step - 1).div_euclid(step)..=high.div_euclid(step);
        multiples.map(move |multiple| (multiple * step) as i64)
    }
}

fn length(bounds: Bounds2<i64>, axis: usize) -> f64 {
    bounds.max()[axis].abs_diff(bounds.min()[axis]) as f64 + 1.0
}
