//! The drawing operations that a canvas and an SVG share.

use std::collections::BTreeMap;

use grid_geometry::{BitGrid, Bounds2, Point2};

use crate::{Color, Font};

/// Something to draw on. Whatever falls outside it is clipped.
pub trait Surface {
    /// Fills rectangles.
    fn fill(&mut self, areas: impl IntoIterator<Item = Bounds2>, color: Color);

    /// Fills the cells of a table.
    ///
    /// `columns` has the x at which each column starts, and then the x after the last column.
    /// `rows` is the same for y. `color_row` gets a row's index, and writes the colours of its
    /// cells. A cell that gets [`Color::Panel`] is not painted.
    fn fill_table(
        &mut self,
        columns: &[i32],
        rows: &[i32],
        mut color_row: impl FnMut(usize, &mut [Color]),
    ) {
        // Cells of one colour that are side by side become one rectangle, which keeps an SVG small.
        let mut areas: BTreeMap<Color, Vec<Bounds2>> = BTreeMap::new();
        let mut colors = vec![Color::Panel; columns.len().saturating_sub(1)];
        for (index, row) in rows.windows(2).enumerate() {
            color_row(index, &mut colors);
            let mut column = 0;
            for run in colors.chunk_by(Color::eq) {
                let first = Point2::new(columns[column], row[0]);
                column += run.len();
                let last = Point2::new(columns[column] - 1, row[1] - 1);
                if run[0] != Color::Panel {
                    areas.entry(run[0]).or_default().push(Bounds2::new(first, last));
                }
            }
        }
        for (color, areas) in areas {
            self.fill(areas, color);
        }
    }

    /// Fills a circle.
    fn disc(&mut self, center: Point2, radius: u16, color: Color);

    /// Draws a line through `points`.
    fn line(&mut self, points: &[Point2], width: u16, color: Color);

    /// Writes a line of text from its top left corner.
    fn text(&mut self, corner: Point2, text: &str, font: Font, color: Color);

    /// Writes a line of text with a dark outline, which keeps it legible over a drawing.
    fn outlined_text(&mut self, corner: Point2, text: &str, font: Font, color: Color);

    /// Writes a line of text, centred on `center`.
    fn centered_text(&mut self, center: Point2, text: &str, font: Font, color: Color) {
        self.text(center - font.measure(text) / 2, text, font, color);
    }
}

/// Returns the squares of the set cells, `pitch` pixels apart, for a grid whose top left corner is
/// at `corner`. Squares that are large enough leave a gap, so that they can be counted.
pub fn cell_squares(cells: &BitGrid, corner: Point2, pitch: i32) -> impl Iterator<Item = Bounds2> {
    let gap = i32::from(pitch >= 4);
    let size = Point2::splat(pitch - gap);
    cells.ones().map(move |cell| Bounds2::from_min_size(corner + cell * pitch + gap, size))
}
