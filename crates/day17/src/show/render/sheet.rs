//! The layout of a *sheet*: a picture with one labelled *panel* for each slice.
//!
//! In 4 dimensions they form a table, with z across and w down. In 3 they are in reading order.
//! Either way the seed's own slice is in the middle.

use grid_geometry::{Bounds2, Point2};
use puzzle_draw::{Canvas, Color, Font, Surface, cell_squares};

use crate::show::explain::Cycle;
use crate::show::explain::text::heading;

/// The limit on a sheet's width and height. All lengths here are in pixels.
pub(super) const MAX_SHEET_SIDE: i32 = 4096;
/// Cells are drawn as large as possible while the sheet stays within this size.
const PREFERRED_SIDE: i32 = 1040;
const LARGEST_CELL: i32 = 24;
/// Between a slice's cells and the edge of its panel.
const PADDING: i32 = 2;
/// Between two panels.
const GUTTER: i32 = 4;
const LABEL_HEIGHT: i32 = 20;

/// The part of the world that a sheet shows.
#[derive(Clone, Copy)]
pub(super) struct ShownRegion {
    pub(super) dims: u64,
    /// The x and y of every slice.
    pub(super) bounds: Bounds2,
    /// The largest z or w.
    pub(super) reach: i32,
}

impl ShownRegion {
    /// Extends the region to show `cycle`. Returns `None` if its slices were too large to keep.
    pub(super) fn including(self, cycle: &Cycle) -> Option<Self> {
        let coordinates = cycle.slices.as_ref()?.iter().flat_map(|slice| &slice.places).flatten();
        let reach = coordinates.copied().fold(self.reach, i32::max);
        Some(Self { bounds: self.bounds.union(cycle.bounds), reach, ..self })
    }

    /// The number of columns and rows of panels. Both are odd, so that there is a middle.
    fn table(self) -> Point2 {
        let count = 2 * self.reach + 1;
        if self.dims == 4 {
            return Point2::splat(count);
        }
        let [width, height] = self.bounds.size().0.map(f64::from);
        // Choose the columns so that the sheet is about square. `| 1` rounds up to an odd number.
        let for_a_square = (f64::from(count) * height / width).sqrt().ceil() as i32;
        let columns = for_a_square.clamp(1, count) | 1;
        let rows = (count + columns - 1) / columns;
        Point2::new(columns, rows | 1)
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

/// Where each slice goes, and how large it is.
pub(super) struct SheetLayout {
    pub(super) region: ShownRegion,
    /// The number of columns and rows of panels.
    table: Point2,
    cell_side: i32,
    panel_size: Point2,
    /// From one panel to the next, across and down.
    pitch: Point2,
    /// The space for labels before the first panel.
    inset: Point2,
}

impl SheetLayout {
    /// Chooses the cell size. Returns `None` if the sheet is too large at one pixel per cell.
    pub(super) fn fit(mut region: ShownRegion) -> Option<Self> {
        if region.bounds.is_empty() {
            region.bounds = Bounds2::new(Point2::ZERO, Point2::ZERO);
        }
        let longest = |sheet: &Self| sheet.size().x().max(sheet.size().y());
        // Checked first, since the lengths in pixels could overflow.
        let cells = region.bounds.size().map(i64::from) * region.table().map(i64::from);
        if cells.x().max(cells.y()) > MAX_SHEET_SIDE.into() {
            return None;
        }
        let smallest = Self::new(region, 1);
        // Labels alone can make a sheet wider than preferred. The cells may then use that width.
        let allowed = PREFERRED_SIDE.max(longest(&smallest));
        let mut sheets = (1..=LARGEST_CELL).rev().map(|side| Self::new(region, side));
        sheets.find(|sheet| longest(sheet) <= allowed.min(MAX_SHEET_SIDE))
    }

    fn new(region: ShownRegion, cell_side: i32) -> Self {
        let panel_size = region.bounds.size() * cell_side + 2 * PADDING;
        let label_width = Font::Label.measure(&heading(&[-region.reach])).x() + GUTTER;
        let labelled = panel_size.max(Point2::new(label_width, LABEL_HEIGHT)) + GUTTER;
        let (pitch, inset) = match region.dims {
            2 => (panel_size + GUTTER, Point2::ZERO),
            3 => (
                labelled + Point2::new(GUTTER, LABEL_HEIGHT + GUTTER),
                Point2::new(0, LABEL_HEIGHT),
            ),
            _ => (labelled, Point2::new(label_width + GUTTER, LABEL_HEIGHT)),
        };
        Self { region, table: region.table(), cell_side, panel_size, pitch, inset }
    }

    pub(super) fn size(&self) -> Point2 {
        self.inset + self.pitch * (self.table - 1) + self.panel_size
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, origin: Point2, cycle: &Cycle) {
        for place in self.region.places() {
            let corner = origin + self.corner(&place);
            canvas.fill([Bounds2::from_min_size(corner, self.panel_size)], Color::Panel);
            self.label(canvas, corner, &place);
        }
        for slice in cycle.slices.iter().flatten() {
            let first_cell =
                (cycle.bounds.min() - self.region.bounds.min()) * self.cell_side + PADDING;
            for place in &slice.places {
                // The places are sorted, so the last is the one with z >= w >= 0.
                let is_computed = Some(place) == slice.places.last();
                let color = if is_computed { Color::Orange } else { Color::Blue };
                let corner = origin + self.corner(place) + first_cell;
                canvas.fill(cell_squares(&slice.cells, corner, self.cell_side), color);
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
            [z, w] => Point2::new(z, w) + self.region.reach,
            _ => Point2::ZERO,
        };
        self.inset + slot * self.pitch
    }

    /// Labels the panel at `corner`. In 4 dimensions, only the top row and left column get labels.
    fn label(&self, canvas: &mut Canvas, corner: Point2, place: &[i32]) {
        let middle = self.panel_size / 2;
        let above = corner + Point2::new(middle.x(), -LABEL_HEIGHT / 2);
        let left = corner + Point2::new(-self.inset.x() / 2 - 1, middle.y());
        let mut write = |center, text: String| {
            canvas.centered_text(center, &text, Font::Label, Color::Grey);
        };

        let first = -self.region.reach;
        match *place {
            [z] => write(above, heading(&[z])),
            [z, w] => {
                if w == first {
                    write(above, heading(&[z]));
                }
                if z == first {
                    write(left, format!("w={w}"));
                }
            }
            _ => {}
        }
    }
}
