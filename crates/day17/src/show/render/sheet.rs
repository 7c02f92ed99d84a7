//! Slices side by side.
//!
//! In 4 dimensions they form a table, with z across and w down. In 3 they are in reading order.
//! Either way the seed's own slice is in the middle.

use grid_geometry::{Bounds2, Point2};
use puzzle_draw::{Canvas, Color, Font, Surface, cell_squares};

use crate::show::explain::Cycle;
use crate::show::explain::text::heading;

/// In pixels, like the other lengths here.
pub(super) const LONGEST_SIDE: i32 = 4096;
/// Cells are as large as keeps the sheet within this.
const PREFERRED_SIDE: i32 = 1040;
const LARGEST_CELL: i32 = 24;
/// Between a slice's cells and the edge of its panel.
const PADDING: i32 = 2;
/// Between two panels.
const GUTTER: i32 = 4;
const LABEL_HEIGHT: i32 = 20;

/// The part of the world that a sheet shows.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub(super) dims: u64,
    /// The x and y of every slice.
    pub(super) bounds: Bounds2,
    /// The largest z or w.
    pub(super) reach: i32,
}

impl Extent {
    /// `None` if the cycle's slices were too large to keep.
    pub(super) fn including(self, cycle: &Cycle) -> Option<Self> {
        let coordinates = cycle.slices.as_ref()?.iter().flat_map(|slice| &slice.places).flatten();
        let reach = coordinates.copied().fold(self.reach, i32::max);
        Some(Self { bounds: self.bounds.union(cycle.bounds), reach, ..self })
    }

    /// The columns and rows of slices. Both are odd, so that there is a middle.
    fn table(self) -> Point2 {
        let count = 2 * self.reach + 1;
        if self.dims == 4 {
            return Point2::splat(count);
        }
        let [width, height] = self.bounds.size().0.map(f64::from);
        let for_a_square = (f64::from(count) * height / width).sqrt().ceil() as i32;
        let columns = for_a_square.clamp(1, count) | 1;
        Point2::new(columns, ((count + columns - 1) / columns) | 1)
    }

    /// The extra coordinates of every slice.
    fn places(self) -> Vec<Vec<i32>> {
        let axis = || -self.reach..=self.reach;
        match self.dims {
            2 => vec![Vec::new()],
            3 => axis().map(|z| vec![z]).collect(),
            _ => axis().flat_map(|z| axis().map(move |w| vec![z, w])).collect(),
        }
    }
}

/// Where each slice goes, and how large.
pub(super) struct Sheet {
    pub(super) extent: Extent,
    table: Point2,
    cell: i32,
    panel: Point2,
    /// From one panel to the next, across and down.
    pitch: Point2,
    /// The room for labels before the first panel.
    inset: Point2,
}

impl Sheet {
    /// `None` if the sheet is too large at one pixel a cell.
    pub(super) fn fit(mut extent: Extent) -> Option<Self> {
        if extent.bounds.is_empty() {
            extent.bounds = Bounds2::new(Point2::ZERO, Point2::ZERO);
        }
        let longest = |sheet: &Self| sheet.size().x().max(sheet.size().y());
        // Checked first, since the lengths in pixels could overflow.
        let cells = extent.bounds.size().map(i64::from) * extent.table().map(i64::from);
        if cells.x().max(cells.y()) > LONGEST_SIDE.into() {
            return None;
        }
        let smallest = Self::new(extent, 1);
        // Labels alone can make a sheet wide; cells may then fill the room that those take.
        let allowed = PREFERRED_SIDE.max(longest(&smallest));
        let mut sheets = (1..=LARGEST_CELL).rev().map(|cell| Self::new(extent, cell));
        sheets.find(|sheet| longest(sheet) <= allowed.min(LONGEST_SIDE))
    }

    fn new(extent: Extent, cell: i32) -> Self {
        let panel = extent.bounds.size() * cell + 2 * PADDING;
        let label_width = Font::Label.measure(&heading(&[-extent.reach])).x() + GUTTER;
        let labelled = panel.max(Point2::new(label_width, LABEL_HEIGHT)) + GUTTER;
        let (pitch, inset) = match extent.dims {
            2 => (panel + GUTTER, Point2::ZERO),
            3 => (
                labelled + Point2::new(GUTTER, LABEL_HEIGHT + GUTTER),
                Point2::new(0, LABEL_HEIGHT),
            ),
            _ => (labelled, Point2::new(label_width + GUTTER, LABEL_HEIGHT)),
        };
        Self { extent, table: extent.table(), cell, panel, pitch, inset }
    }

    pub(super) fn size(&self) -> Point2 {
        self.inset + self.pitch * (self.table - 1) + self.panel
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, origin: Point2, cycle: &Cycle) {
        for place in self.extent.places() {
            let corner = origin + self.corner(&place);
            canvas.fill([Bounds2::from_min_size(corner, self.panel)], Color::Panel);
            self.label(canvas, corner, &place);
        }
        for slice in cycle.slices.iter().flatten() {
            let first_cell = (cycle.bounds.min() - self.extent.bounds.min()) * self.cell + PADDING;
            for place in &slice.places {
                // The places are sorted, so the last is the one with z >= w >= 0.
                let is_computed = Some(place) == slice.places.last();
                let color = if is_computed { Color::Orange } else { Color::Blue };
                let corner = origin + self.corner(place) + first_cell;
                canvas.fill(cell_squares(&slice.cells, corner, self.cell), color);
            }
        }
    }

    /// The top left corner of a slice's panel.
    fn corner(&self, place: &[i32]) -> Point2 {
        let slot = match *place {
            [z] => {
                let index = self.table.element_product() / 2 + z;
                Point2::new(index % self.table.x(), index / self.table.x())
            }
            [z, w] => Point2::new(z, w) + self.extent.reach,
            _ => Point2::ZERO,
        };
        self.inset + slot * self.pitch
    }

    /// A table has labels along its top and left only.
    fn label(&self, canvas: &mut Canvas, corner: Point2, place: &[i32]) {
        let (middle, edge) = (self.panel / 2, -self.extent.reach);
        let mut write = |offset, text: String| {
            canvas.centered_text(corner + offset, &text, Font::Label, Color::Grey);
        };
        if matches!(*place, [_]) || matches!(*place, [_, w] if w == edge) {
            write(Point2::new(middle.x(), -LABEL_HEIGHT / 2), heading(&place[..1]));
        }
        if let [z, w] = *place
            && z == edge
        {
            write(Point2::new(-self.inset.x() / 2 - 1, middle.y()), format!("w={w}"));
        }
    }
}
