//! Grids of characters and numbers.

use grid_geometry::{Bounds2, Grid, Point2};

use super::{outline, scrambled};
use crate::figure::cell::{Key, Kind, character};
use crate::figure::legend::Legend;
use crate::figure::view::{Bands, LEGIBLE_CELL, NUMBER_GAP, View};
use crate::{Color, Font, Surface};

/// A character that occurs once is framed if the grid has at least so many cells, and if there are no
/// more than so many such characters. It is mostly a start, a goal or a robot.
const CELLS_FOR_FRAMES: usize = 400;
const MOST_FRAMES: usize = 4;

/// One panel of a grid. Its cells are indices into its `keys`.
pub(super) struct Values<'a> {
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

impl Values<'_> {
    pub(super) fn paint(
        &self,
        surface: &mut impl Surface,
        view: View,
        legend: &Legend,
        is_base: bool,
    ) {
        let mut colors = legend.colors(self.kind, self.keys);
        // An empty cell lets what is under it show, and so does the floor of a grid that is a mark.
        colors.push(Color::Panel);
        if !is_base {
            for index in ['.', ' '].into_iter().filter_map(|c| self.index_of(c)) {
                colors[index as usize] = Color::Panel;
            }
        }
        let bands = view.bands(self.bounds);
        let (cells, colors) = (self.grid.as_slice(), &colors[..]);
        fill_by_sampling(surface, &bands, |cell| colors[cells[cell] as usize]);

        if view.cell() >= 4 {
            self.outline_crates(surface, view);
        }
        if view.cell() >= LEGIBLE_CELL {
            self.write_labels(surface, view, &bands, colors);
        }
        self.frame_lone_characters(surface, view, colors);
    }

    fn index_of(&self, c: char) -> Option<u32> {
        let index = self.keys.binary_search(&(c as Key)).ok()?;
        (self.kind == Kind::Character).then_some(index as u32)
    }

    /// The pixels of so many cells in a row, from the one with this index in reading order.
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
        labels.push(None);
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

    fn label(&self, view: View, key: Key, color: Color) -> Option<Label> {
        let mut gap = NUMBER_GAP;
        if self.kind == Kind::Character {
            let c = character(key);
            let can_be_written = c.is_ascii_graphic() || view.has_all_glyphs && c > '~';
            if !can_be_written || color == Color::Panel {
                return None;
            }
            gap = 1;
        }
        let text = self.kind.label(key);
        let fits = |font: &Font| {
            let [width, height] = font.measure(&text).0;
            width + gap <= view.cell() && height < view.cell()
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
        if lone.len() > MOST_FRAMES {
            return;
        }
        for index in lone {
            let Some(cell) = cells.iter().position(|&it| it as usize == index) else { continue };
            let mut area = self.area(view, cell, 1);
            if view.cell() < 4 {
                // The cell itself may have lost its pixel to another.
                area = area.grow(3);
                surface.fill([area], colors[index]);
            }
            outline(surface, area.grow(2), Color::Background);
            outline(surface, area.grow(4), Color::White);
        }
    }
}

/// Fills a grid's bands. `color_of` gets a cell's index in reading order.
///
/// Where cells share a pixel, one of them is picked at random. So if a third of the cells are `O`, so
/// are a third of the pixels, whatever pattern they make.
pub(super) fn fill_by_sampling(
    surface: &mut impl Surface,
    [columns, rows]: &[Bands; 2],
    color_of: impl Fn(usize) -> Color,
) {
    let (xs, ys) = (&columns.cells[..], &rows.cells[..]);
    let width = xs[columns.len()];
    let are_cells = columns.are_cells() && rows.are_cells();
    let pick = |firsts: &[u64], band: usize, random: u64| {
        let count = firsts[band + 1] - firsts[band];
        firsts[band] + if count > 1 { random % count } else { 0 }
    };
    surface.fill_table(&columns.pixels, &rows.pixels, |row, colors| {
        let mut column = 0;
        while column < colors.len() {
            let cell = if are_cells {
                row as u64 * width + column as u64
            } else {
                let random = scrambled(column, row);
                pick(ys, row, random >> 32) * width + pick(xs, column, random & 0xffff_ffff)
            };
            colors[column] = color_of(cell as usize);
            column += 1;
        }
    });
}
