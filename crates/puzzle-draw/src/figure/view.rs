//! From coordinates to pixels, and the axes around a drawing.

use grid_geometry::{Bounds2, Point2};

use super::FileFormat;
use super::scale::{THIN, size_in_cells};
use super::viewpoint::Viewpoint;
use crate::{Color, Font, Surface};

/// The room for a tick on an axis, in pixels. It includes the gap.
const TICK: i32 = 6;
/// The gap that keeps a tick away from its label.
const TICK_GAP: i32 = 2;
/// The least extra space between two labels on an axis.
const LABEL_GAP: i32 = 24;

/// A box of coordinates, and where it is on the page.
#[derive(Clone, Copy)]
pub(super) struct View {
    bounds: Bounds2<i64>,
    /// The pixels per cell, along each axis. Unless cells share pixels, it is a whole number, so
    /// that all cells have the same size.
    scale: [f64; 2],
    /// The top left corner of the first cell.
    corner: Point2,
    pub(super) viewpoint: Viewpoint,
    /// Whether characters other than ASCII can be written.
    pub(super) has_all_glyphs: bool,
}

/// The columns or the rows of a box, as they are drawn. A *band* is one column or row of cells, or
/// all those that share one column or row of pixels.
///
/// | Six cells at | `pixels` | `cells` |
/// | --- | --- | --- |
/// | 2 pixels per cell | `0 2 4 6 8 10 12` | `0 1 2 3 4 5 6` |
/// | 3 cells per pixel | `0 1 2` | `0 3 6` |
pub(super) struct Bands {
    /// The pixel at which each band starts, and then the pixel after the last band.
    pub(super) pixels: Vec<i32>,
    /// The same in cells, counted from the start of the box.
    pub(super) cells: Vec<u64>,
}

impl Bands {
    pub(super) fn len(&self) -> usize {
        self.pixels.len() - 1
    }

    /// Returns the index of the band that has `cell`, which is counted from the start of the box.
    pub(super) fn band_of(&self, cell: u64) -> usize {
        if self.one_cell_each() {
            return cell as usize;
        }
        (self.cells.partition_point(|&first| first <= cell) - 1).min(self.len() - 1)
    }

    /// Whether each band is one cell wide.
    pub(super) fn one_cell_each(&self) -> bool {
        self.cells[self.len()] == self.len() as u64
    }
}

impl View {
    /// A view that has no place on the page yet. See [`placed_at`](Self::placed_at).
    pub(super) fn new(
        viewpoint: Viewpoint,
        bounds: Bounds2<i64>,
        scale: [f64; 2],
        format: FileFormat,
    ) -> Self {
        let has_all_glyphs = format == FileFormat::Svg;
        Self { bounds, scale, corner: Point2::ZERO, viewpoint, has_all_glyphs }
    }

    /// Returns the columns and the rows of `cells`, which must not be empty.
    pub(super) fn bands(self, cells: Bounds2<i64>) -> [Bands; 2] {
        [self.bands_along(0, cells), self.bands_along(1, cells)]
    }

    fn bands_along(self, axis: usize, cells: Bounds2<i64>) -> Bands {
        let scale = self.scale[axis];
        let corner = self.corner[axis];
        let start = cells.min()[axis].abs_diff(self.bounds.min()[axis]) as f64;
        let count = cells.max()[axis].abs_diff(cells.min()[axis]).saturating_add(1);
        let pixel_of = |cell: u64| ((start + cell as f64) * scale) as i32;
        if scale >= 1.0 {
            // Each cell is a band.
            let pixels = (0..=count).map(|cell| corner + pixel_of(cell)).collect();
            return Bands { pixels, cells: (0..=count).collect() };
        }

        // Each pixel is a band.
        let pixels = pixel_of(0)..=pixel_of(count - 1) + 1;
        let first_cell_in = |pixel: i32| {
            let cell = (f64::from(pixel) / scale - start).ceil() as u64;
            cell.min(count - 1)
        };
        let mut cells = Vec::from_iter(pixels.clone().map(first_cell_in));
        // Rounding must not lose a cell at either end.
        let last = cells.len() - 1;
        cells[0] = 0;
        cells[last] = count;
        Bands { pixels: pixels.map(|pixel| corner + pixel).collect(), cells }
    }

    /// Whether some pixels stand for several cells.
    pub(super) fn shares_pixels(self) -> bool {
        self.cell_size() == 0
    }

    /// Whether `part` would be too small to make out in this view.
    pub(super) fn makes_tiny(self, part: Bounds2<i64>) -> bool {
        if part.is_empty() || self.cell_size() > 1 {
            return false;
        }
        let [width, height] = size_in_cells(part);
        self.scale[0] * width < THIN && self.scale[1] * height < THIN
    }

    /// Returns the size of the drawing with its axes.
    pub(super) fn size(self) -> Point2 {
        // The last labels may stick out to the right of the drawing, and below it.
        let margin = self.margin();
        let overhang = Point2::new(margin.x() / 2, margin.y() - Font::Label.measure("").y());
        margin + self.area(self.bounds).size() + overhang
    }

    /// Returns the same view, for a drawing with its axes whose top left corner is at `origin`.
    pub(super) fn placed_at(self, origin: Point2) -> Self {
        Self { corner: origin + self.margin(), ..self }
    }

    /// Returns the side of a cell in pixels, which is 0 if several cells share a pixel.
    pub(super) fn cell_size(self) -> i32 {
        self.scale[0].min(self.scale[1]) as i32
    }

    /// Returns the pixels that `cells` cover. There is always at least one.
    pub(super) fn area(self, cells: Bounds2<i64>) -> Bounds2 {
        let first = self.pixel(cells.min(), 0.0);
        Bounds2::new(first, first.max(self.pixel(cells.max(), 1.0) - 1))
    }

    pub(super) fn center(self, point: Point2<i64>) -> Point2 {
        self.pixel(point, 0.5)
    }

    /// Returns the pixel that is this `fraction` of the way through a cell.
    fn pixel(self, point: Point2<i64>, fraction: f64) -> Point2 {
        let point = point.0;
        let least = self.bounds.min().0;
        let along = |axis: usize| {
            let cells = point[axis].abs_diff(least[axis]) as f64;
            self.corner.0[axis] + ((cells + fraction) * self.scale[axis]) as i32
        };
        Point2::new(along(0), along(1))
    }

    /// Returns the room that the axes need to the left of the drawing and above it.
    fn margin(self) -> Point2 {
        let ends = (0..2).flat_map(|axis| self.viewpoint.ends(self.bounds, axis));
        let label_sizes = ends.map(|end| Font::Label.measure(&end.to_string()));
        label_sizes.fold(Point2::ZERO, Point2::max) + 2 * TICK
    }

    /// Draws the background of the drawing, and the ticks of both axes.
    pub(super) fn draw_axes(self, surface: &mut impl Surface) {
        surface.fill([self.area(self.bounds)], Color::Panel);
        for axis in 0..2 {
            for value in self.ticks(axis) {
                self.draw_tick(surface, axis, value);
            }
        }
    }

    /// Draws a tick and its label: above the drawing for axis 0, and to its left for axis 1.
    fn draw_tick(self, surface: &mut impl Surface, axis: usize, value: i64) {
        let other_axis = 1 - axis;
        let mut outwards = Point2::ZERO;
        outwards[other_axis] = -1;

        // The tick starts just outside the drawing, in line with the middle of its cell.
        let mut cell = self.bounds.min();
        cell[axis] = self.viewpoint.flip_if_up(axis, value);
        let mut start = self.center(cell);
        start[other_axis] = self.corner[other_axis] - 1;
        let end = start + outwards * (TICK - TICK_GAP);
        surface.fill([Bounds2::new(end, start)], Color::Grey);

        let label = value.to_string();
        let to_label_center = Font::Label.measure(&label) / 2 + TICK + TICK_GAP;
        surface.centered_text(start + outwards * to_label_center, &label, Font::Label, Color::Grey);
    }

    /// Returns the coordinates that get a tick. They are the multiples of the smallest step out of
    /// 1, 2, 5, 10, 20, 50, ... that leaves room for the labels.
    fn ticks(self, axis: usize) -> impl Iterator<Item = i64> {
        let room = f64::from(self.margin()[axis] + LABEL_GAP);
        let mut steps = (0..30).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i128.pow(power)));
        let step = steps.find(|&step| step as f64 * self.scale[axis] >= room).unwrap_or(1);

        let [low, high] = self.viewpoint.ends(self.bounds, axis).map(i128::from);
        let first = (low + step - 1).div_euclid(step);
        let last = high.div_euclid(step);
        (first..=last).map(move |multiple| (multiple * step) as i64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ticks_are_the_round_numbers_within_the_bounds() {
        let bounds = Bounds2::new(Point2::new(-13, 0), Point2::new(27, 0));
        let view = View::new(Viewpoint::Flat, bounds, [8.0; 2], FileFormat::Png);
        assert_eq!(Vec::from_iter(view.ticks(0)), [-10, 0, 10, 20]);
    }
}
