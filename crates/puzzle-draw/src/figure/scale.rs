//! Choosing how many pixels a cell gets.
//!
//! A drawing is first fitted to a usual size. A still picture then grows, within limits, until each
//! cell of a grid can be seen, or until its label can be read.

use grid_geometry::Bounds2;

use super::cell::{Key, Kind};
use super::layer::{Content, Layer, Subject};
use super::viewpoint::Viewpoint;
use super::{Figure, FileFormat};
use crate::Font;

/// The usual side of a square drawing, in pixels.
const SIDE: f64 = 900.0;
/// The same for each panel, if there are several.
const PANEL_SIDE: f64 = 520.0;
/// A long drawing may be this many times as long as the usual side.
const LONGEST_IN_SIDES: f64 = 4.0;
/// A drawing is thin if it is narrower than this share of the usual side.
const THIN_SHARE: f64 = 1.0 / 8.0;
/// The same in pixels, for a single panel.
pub(super) const THIN: f64 = SIDE * THIN_SHARE;

/// The largest side of a cell in pixels, unless its number needs more.
const LARGEST_CELL: f64 = 32.0;
/// The smallest cell that holds a character.
pub(super) const LEGIBLE_CELL: i32 = 11;
/// The smallest cell that has room for a border or a gap.
pub(super) const CELL_WITH_BORDER: i32 = 4;
/// A cell is at least this many pixels wider than its number, which keeps two numbers apart.
pub(super) const NUMBER_GAP: i32 = 8;

/// The scale that all panels of a picture share.
pub(super) struct Scale {
    /// The side of a cell: a whole number of pixels, which is 0 if the cells must share pixels.
    cell_size: f64,
    /// [`SIDE`] or [`PANEL_SIDE`].
    usual_side: f64,
    extent: Extent,
}

/// How large the largest panels are, in cells.
struct Extent {
    longest: f64,
    area: f64,
}

impl Scale {
    /// Chooses the scale at which `panels` show the `figures`.
    pub(super) fn choose(
        panels: &[(Viewpoint, Bounds2<i64>)],
        figures: &[Figure],
        format: FileFormat,
    ) -> Self {
        let mut extent = Extent { longest: 1.0, area: 1.0 };
        for &(_, bounds) in panels {
            let [width, height] = size_in_cells(bounds);
            extent.longest = extent.longest.max(width).max(height);
            extent.area = extent.area.max(width * height);
        }

        let usual_side = if panels.len() > 1 { PANEL_SIDE } else { SIDE };
        let to_fit_area = usual_side / extent.area.sqrt();
        let to_fit_length = LONGEST_IN_SIDES * usual_side / extent.longest;
        let mut cell_size = to_fit_area.min(to_fit_length).min(LARGEST_CELL).floor();
        if format != FileFormat::Gif {
            for layer in figures.iter().flat_map(|figure| &figure.layers) {
                cell_size = cell_size.max(extent.cell_size_for(layer, format));
            }
        }
        Self { cell_size, usual_side, extent }
    }

    /// Returns the pixels per cell along x and y, for the panel with these bounds.
    pub(super) fn pixels_per_cell(&self, bounds: Bounds2<i64>) -> [f64; 2] {
        if self.cell_size >= 1.0 {
            return [self.cell_size; 2];
        }
        // The cells are too small to see, so they need not be square. A thin drawing is stretched,
        // so that both of its axes can be read.
        let to_fit_length = self.usual_side / self.extent.longest;
        size_in_cells(bounds).map(|length| {
            let to_not_be_thin = self.usual_side * THIN_SHARE / length;
            to_fit_length.max(to_not_be_thin).min(LARGEST_CELL)
        })
    }
}

impl Extent {
    /// Returns the cell size that a layer needs in a still picture, or 0 if any size will do.
    fn cell_size_for(&self, layer: &Layer, format: FileFormat) -> f64 {
        const LONGEST_WITH_NUMBERS: f64 = 2.0 * SIDE;
        let is_bit_grid =
            layer.panels.iter().any(|panel| matches!(panel.content, Content::Bits(_)));
        match &layer.subject {
            Subject::Values { kind: Kind::Character, .. } if self.can_show_characters(format) => {
                LEGIBLE_CELL.into()
            }
            Subject::Values { kind: Kind::Character, .. } => self.visible_cell_size(format),
            Subject::Values { kind, keys, .. } => {
                let to_hold_numbers = f64::from(widest_label(*kind, keys) + NUMBER_GAP);
                if to_hold_numbers * self.longest <= LONGEST_WITH_NUMBERS {
                    to_hold_numbers
                } else {
                    self.visible_cell_size(format)
                }
            }
            _ if is_bit_grid => self.visible_cell_size(format),
            _ => 0.0,
        }
    }

    /// Whether a grid has few enough cells to write a character in each.
    fn can_show_characters(&self, format: FileFormat) -> bool {
        const LONGEST: f64 = 300.0;
        const LONGEST_IN_SVG: f64 = 1000.0;
        const LARGEST_AREA_IN_SVG: f64 = 250_000.0;
        let fits_in_svg = self.longest <= LONGEST_IN_SVG && self.area <= LARGEST_AREA_IN_SVG;
        self.longest <= LONGEST || (format == FileFormat::Svg && fits_in_svg)
    }

    /// Returns the cell size at which each cell can be seen, or 0 if there are too many cells.
    fn visible_cell_size(&self, format: FileFormat) -> f64 {
        const LONGEST: f64 = 4096.0;
        const LARGEST_AREA_IN_SVG: f64 = 1_100_000.0;
        const LONGEST_IN_PIXELS: f64 = 16_384.0;
        if self.longest > LONGEST || (format == FileFormat::Svg && self.area > LARGEST_AREA_IN_SVG)
        {
            return 0.0;
        }
        // One pixel is enough, but a thin grid, such as a tower, has room for more.
        let shortest = self.area / self.longest;
        let to_not_be_thin = THIN / shortest;
        let to_fit_length = LONGEST_IN_PIXELS / self.longest;
        to_not_be_thin.min(to_fit_length).floor().clamp(1.0, LARGEST_CELL)
    }
}

/// Estimates the width in pixels of the widest label of these sorted numbers.
fn widest_label(kind: Kind, keys: &[Key]) -> i32 {
    // The longest integers are at the ends. For floats, the one in the middle is a typical one.
    let candidates = [keys.first(), keys.get(keys.len() / 2), keys.last()];
    let labels = candidates.into_iter().flatten().map(|&key| kind.label(key));
    labels.map(|label| Font::Small.measure(&label).x()).max().unwrap_or(0)
}

/// Returns the width and height as floats, because they may not fit in an `i64`.
pub(super) fn size_in_cells(bounds: Bounds2<i64>) -> [f64; 2] {
    [0, 1].map(|axis| bounds.max()[axis].abs_diff(bounds.min()[axis]) as f64 + 1.0)
}
