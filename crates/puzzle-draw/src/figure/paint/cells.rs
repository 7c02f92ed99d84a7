//! Grids of characters and numbers.

use grid_geometry::{Bounds2, Grid, Point2};

use super::{outline, scrambled};
use crate::figure::cell::{Key, Kind, character};
use crate::figure::legend::Legend;
use crate::figure::scale::{CELL_WITH_BORDER, LEGIBLE_CELL, NUMBER_GAP};
use crate::figure::view::{Bands, View};
use crate::{Color, Font, Surface};

/// A character that occurs only once is usually a start, a goal or a robot. It gets a frame in a
/// grid of at least this many cells, where it would be hard to find.
const CELLS_FOR_FRAMES: usize = 400;
/// If more characters than this occur only once, none of them gets a frame.
const MAX_FRAMES: usize = 4;

/// One panel of a grid. Its cells are indices into its `keys`.
pub(super) struct GridPanel<'a> {
    pub(super) grid: &'a Grid<u32>,
    pub(super) bounds: Bounds2<i64>,
    pub(super) kind: Kind,
    pub(super) keys: &'a [Key],
    pub(super) counts: &'a [u32],
}

/// What is written in a cell.
struct Label {
    text: String,
    font: Font,
    ink: Color,
}

impl GridPanel<'_> {
    pub(super) fn paint(
        &self,
        surface: &mut impl Surface,
        view: View,
        legend: &Legend,
        is_base: bool,
    ) {
        let mut colors = legend.colors(self.kind, self.keys);
        // `Color::Panel` is not painted. Empty cells get it, and so does the floor of a grid that
        // is drawn over another layer.
        colors.push(Color::Panel);
        if !is_base {
            for index in ['.', ' '].into_iter().filter_map(|c| self.index_of(c)) {
                colors[index as usize] = Color::Panel;
            }
        }
        let bands = view.bands(self.bounds);
        let cells = self.grid.as_slice();
        let colors = colors.as_slice();
        fill_by_sampling(surface, &bands, |cell| colors[cells[cell] as usize]);

        if view.cell_size() >= CELL_WITH_BORDER {
            self.outline_crates(surface, view);
        }
        if view.cell_size() >= LEGIBLE_CELL {
            self.write_labels(surface, view, &bands, colors);
        }
        self.frame_lone_characters(surface, view, colors);
    }

    /// Returns the index that the cells with this character hold, if the grid has any.
    fn index_of(&self, c: char) -> Option<u32> {
        if self.kind != Kind::Character {
            return None;
        }
        let index = self.keys.binary_search(&(c as Key)).ok()?;
        Some(index as u32)
    }

    /// Returns the pixels of `length` cells in a row. `first` is the first one's index in reading
    /// order.
    fn area(&self, view: View, first: usize, length: i64) -> Bounds2 {
        let [left, top] = self.bounds.min().0;
        let x = left + (first % self.grid.width()) as i64;
        let y = top + (first / self.grid.width()) as i64;
        view.area(Bounds2::new(Point2::new(x, y), Point2::new(x + length - 1, y)))
    }

    /// `[` and `]` are the halves of one crate. A dark line above it and to its left sets it apart.
    fn outline_crates(&self, surface: &mut impl Surface, view: View) {
        let (Some(open), Some(close)) = (self.index_of('['), self.index_of(']')) else { return };
        let (cells, width) = (self.grid.as_slice(), self.grid.width());
        let mut lines = Vec::new();
        for cell in 1..cells.len() {
            if cells[cell - 1] == open && cells[cell] == close && cell % width > 0 {
                let area = self.area(view, cell - 1, 2);
                let [right, bottom] = area.max().0;
                let [left, top] = area.min().0;
                lines.push(Bounds2::new(area.min(), Point2::new(right, top)));
                lines.push(Bounds2::new(area.min(), Point2::new(left, bottom)));
            }
        }
        surface.fill(lines, Color::Background);
    }

    fn write_labels(
        &self,
        surface: &mut impl Surface,
        view: View,
        bands: &[Bands; 2],
        colors: &[Color],
    ) {
        let label = |(&key, &color)| self.label(view, key, color);
        let mut labels = Vec::from_iter(self.keys.iter().zip(colors).map(label));
        // An empty cell has no label.
        labels.push(None);

        // The centres of the columns and of the rows.
        let [xs, ys] = bands.each_ref().map(|bands| {
            Vec::from_iter(bands.pixels.windows(2).map(|ends| (ends[0] + ends[1]) / 2))
        });
        for (row, &y) in self.grid.as_slice().chunks(xs.len()).zip(&ys) {
            for (&index, &x) in row.iter().zip(&xs) {
                if let Some(Label { text, font, ink }) = &labels[index as usize] {
                    surface.centered_text(Point2::new(x, y), text, *font, *ink);
                }
            }
        }
    }

    /// Returns the label in the largest font that fits, if the value can be written at all.
    fn label(&self, view: View, key: Key, color: Color) -> Option<Label> {
        let is_character = self.kind == Kind::Character;
        if is_character {
            let c = character(key);
            let can_be_written = c.is_ascii_graphic() || (view.has_all_glyphs && c > '~');
            if !can_be_written || color == Color::Panel {
                return None;
            }
        }
        let gap = if is_character { 1 } else { NUMBER_GAP };
        let text = self.kind.label(key);
        let fits = |font: &Font| {
            let [width, height] = font.measure(&text).0;
            width + gap <= view.cell_size() && height < view.cell_size()
        };
        let font = [Font::Body, Font::Label, Font::Small].into_iter().find(fits)?;
        Some(Label { text, font, ink: color.ink() })
    }

    fn frame_lone_characters(&self, surface: &mut impl Surface, view: View, colors: &[Color]) {
        let cells = self.grid.as_slice();
        if self.kind != Kind::Character || cells.len() < CELLS_FOR_FRAMES {
            return;
        }
        let lone = Vec::from_iter((0..self.keys.len()).filter(|&index| self.counts[index] == 1));
        if lone.len() > MAX_FRAMES {
            return;
        }
        for index in lone {
            let Some(cell) = cells.iter().position(|&cell| cell as usize == index) else {
                continue;
            };
            let mut area = self.area(view, cell, 1);
            if view.cell_size() < CELL_WITH_BORDER {
                // The cell is tiny, and its pixel may even show another cell, so paint it larger.
                area = area.grow(3);
                surface.fill([area], colors[index]);
            }
            outline(surface, area.grow(2), Color::Background);
            outline(surface, area.grow(4), Color::White);
        }
    }
}

/// Paints a grid. `color_of` gets a cell's index in reading order.
///
/// Where cells share a pixel, one of them is picked at random. So if a third of the cells are `O`,
/// so are a third of the pixels, whatever pattern they make.
pub(super) fn fill_by_sampling(
    surface: &mut impl Surface,
    [columns, rows]: &[Bands; 2],
    color_of: impl Fn(usize) -> Color,
) {
    let (xs, ys) = (&columns.cells[..], &rows.cells[..]);
    let width = xs[columns.len()];
    let one_cell_each = columns.one_cell_each() && rows.one_cell_each();
    // Returns one of the columns or rows of cells in a band.
    let pick = |firsts: &[u64], band: usize, random: u64| {
        let count = firsts[band + 1] - firsts[band];
        firsts[band] + if count > 1 { random % count } else { 0 }
    };
    surface.fill_table(&columns.pixels, &rows.pixels, |row, colors| {
        let mut column = 0;
        while column < colors.len() {
            let cell = if one_cell_each {
                row as u64 * width + column as u64
            } else {
                // The high half of the bits picks the row, and the low half picks the column.
                let random = scrambled(column, row);
                pick(ys, row, random >> 32) * width + pick(xs, column, random & 0xffff_ffff)
            };
            colors[column] = color_of(cell as usize);
            column += 1;
        }
    });
}
