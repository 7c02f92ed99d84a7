//! From coordinates to pixels, and the axes that show it.

use grid_geometry::{Bounds2, Point2};

use super::Format;
use super::cell::Kind;
use super::layer::{Content, Layer, Subject};
use super::viewpoint::Viewpoint;
use crate::{Color, Font, Surface};

/// A square drawing is about this many pixels wide. A long one may be four times as long.
const SIDE: f64 = 900.0;
/// The same for each panel, where there are several.
const PANEL_SIDE: f64 = 520.0;
/// The most pixels along a thin grid whose cells are enlarged.
const LONGEST_STRIP: f64 = 16_384.0;
const LARGEST_CELL: f64 = 32.0;
/// The least cell that holds a character.
pub(super) const LEGIBLE_CELL: i32 = 11;
/// A cell is at least so many pixels wider than its number, which keeps two numbers apart.
pub(super) const NUMBER_GAP: i32 = 8;
/// Between the axes' labels and the drawing.
const TICK: i32 = 6;

/// A box of coordinates, and where it is on the page.
#[derive(Clone, Copy)]
pub(super) struct View {
    bounds: Bounds2<i64>,
    /// Pixels to a cell, along each axis. Unless the drawing is stretched, it is whole from 1 up, so
    /// that all cells are alike.
    scale: [f64; 2],
    /// The top left corner of the first cell.
    corner: Point2,
    pub(super) viewpoint: Viewpoint,
    /// Whether characters other than ASCII can be written.
    pub(super) has_all_glyphs: bool,
}

/// The columns or the rows of a box, as they can be drawn. A *band* is one line of cells, or as many
/// as share one line of pixels.
pub(super) struct Bands {
    /// The pixel at which each band starts, and then the one past the last.
    pub(super) pixels: Vec<i32>,
    /// The same as cells, counted from the box's first.
    pub(super) cells: Vec<u64>,
}

impl Bands {
    pub(super) fn len(&self) -> usize {
        self.pixels.len() - 1
    }

    /// The band of the cell that is so far from the box's first.
    pub(super) fn of(&self, cell: u64) -> usize {
        if self.are_cells() {
            return cell as usize;
        }
        (self.cells.partition_point(|&first| first <= cell) - 1).min(self.len() - 1)
    }

    /// Whether no band has more than one line of cells.
    pub(super) fn are_cells(&self) -> bool {
        self.cells[self.len()] == self.len() as u64
    }
}

/// The side that a still picture's cells need, so that each is seen and its label can be read.
fn cell_for(layer: &Layer, longest: f64, area: f64, format: Format) -> f64 {
    let is_svg = format == Format::Svg;
    let can_be_read = longest <= 300.0 || is_svg && area <= 250_000.0 && longest <= 1000.0;
    let can_be_seen = longest <= 4096.0 && (!is_svg || area <= 1_100_000.0);
    // A thin grid, such as a tower, has room for more than a pixel a cell.
    let shortest = area / longest;
    let visible = (LONGEST_STRIP / longest).min(SIDE / 8.0 / shortest).floor().max(1.0);
    let visible = if can_be_seen { visible.min(LARGEST_CELL) } else { 0.0 };
    match &layer.subject {
        Subject::Values { kind: Kind::Character, .. } if can_be_read => LEGIBLE_CELL.into(),
        Subject::Values { kind: Kind::Character, .. } => visible,
        Subject::Values { kind, keys, .. } => {
            // The longest integers are at the ends, and a float in the middle is as long as most.
            let longest_keys = [keys.first(), keys.get(keys.len() / 2), keys.last()];
            let labels = longest_keys.into_iter().flatten().map(|&key| kind.label(key));
            let widest = labels.map(|label| Font::Small.measure(&label).x()).max().unwrap_or(0);
            let cell = f64::from(widest + NUMBER_GAP);
            if cell * longest <= 2.0 * SIDE { cell } else { visible }
        }
        _ if layer.panels.iter().any(|it| matches!(it.content, Content::Bits(_))) => visible,
        _ => 0.0,
    }
}

impl View {
    /// A view for each of the `panels`, all to one scale.
    pub(super) fn all_of<'a>(
        panels: &[(Viewpoint, Bounds2<i64>)],
        layers: impl IntoIterator<Item = &'a Layer>,
        format: Format,
    ) -> Vec<Self> {
        let side = if panels.len() > 1 { PANEL_SIDE } else { SIDE };
        let lengths = |bounds| [0, 1].map(|axis| length(bounds, axis));
        let sizes = panels.iter().map(|&(_, bounds)| lengths(bounds));
        let longest = sizes.clone().flatten().fold(1.0, f64::max);
        let area = sizes.map(|[width, height]| width * height).fold(1.0, f64::max);

        let mut cell = (side / area.sqrt()).min(4.0 * side / longest).min(LARGEST_CELL).floor();
        if format != Format::Gif {
            for layer in layers {
                cell = cell.max(cell_for(layer, longest, area, format));
            }
        }
        // When cells are too small to see, a thin drawing is stretched so that it has two axes.
        let stretched = |length: f64| (side / longest).max(side / 8.0 / length).min(LARGEST_CELL);
        let view = |&(viewpoint, bounds): &(Viewpoint, Bounds2<i64>)| Self {
            bounds,
            scale: if cell >= 1.0 { [cell; 2] } else { lengths(bounds).map(stretched) },
            corner: Point2::ZERO,
            viewpoint,
            has_all_glyphs: format == Format::Svg,
        };
        panels.iter().map(view).collect()
    }

    /// The columns and the rows of `cells`, which must not be empty.
    pub(super) fn bands(self, cells: Bounds2<i64>) -> [Bands; 2] {
        [0, 1].map(|axis| {
            let (scale, corner) = (self.scale[axis], self.corner[axis]);
            let start = cells.min()[axis].abs_diff(self.bounds.min()[axis]) as f64;
            let count = cells.max()[axis].abs_diff(cells.min()[axis]).saturating_add(1);
            let pixel_of = |cell: u64| ((start + cell as f64) * scale) as i32;
            if scale >= 1.0 {
                let pixels = (0..=count).map(|cell| corner + pixel_of(cell)).collect();
                return Bands { pixels, cells: (0..=count).collect() };
            }
            let pixels = pixel_of(0)..=pixel_of(count - 1) + 1;
            let first_cell = |pixel: i32| (f64::from(pixel) / scale - start).ceil() as u64;
            let mut cells = Vec::from_iter(pixels.clone().map(|it| first_cell(it).min(count - 1)));
            // Rounding must lose no cell at either end.
            cells[0] = 0;
            cells.pop();
            cells.push(count);
            Bands { pixels: pixels.map(|pixel| corner + pixel).collect(), cells }
        })
    }

    /// Whether some pixels stand for several cells.
    pub(super) fn shares_pixels(self) -> bool {
        self.cell() == 0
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
        let (point, least) = (point.0, self.bounds.min().0);
        let along = |axis: usize| {
            let cells = point[axis].abs_diff(least[axis]) as f64;
            self.corner.0[axis] + ((cells + fraction) * self.scale[axis]) as i32
        };
        Point2::new(along(0), along(1))
    }

    /// The room for the labels to the left and above.
    fn margin(self) -> Point2 {
        let ends = (0..2).flat_map(|axis| self.viewpoint.ends(self.bounds, axis));
        ends.map(|end| Font::Label.measure(&end.to_string())).fold(Point2::ZERO, Point2::max)
            + 2 * TICK
    }

    pub(super) fn draw_axes(self, surface: &mut impl Surface) {
        let ground = self.area(self.bounds);
        surface.fill([ground], Color::Panel);
        for axis in 0..2 {
            for value in self.ticks(axis) {
                let (mut point, mut outwards) = (self.bounds.min(), Point2::ZERO);
                point[axis] = self.viewpoint.unflipped(axis, value);
                outwards[1 - axis] = -1;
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
        let [low, high] = self.viewpoint.ends(self.bounds, axis).map(i128::from);
        let multiples = (low + step - 1).div_euclid(step)..=high.div_euclid(step);
        multiples.map(move |multiple| (multiple * step) as i64)
    }
}

fn length(bounds: Bounds2<i64>, axis: usize) -> f64 {
    bounds.max()[axis].abs_diff(bounds.min()[axis]) as f64 + 1.0
}
