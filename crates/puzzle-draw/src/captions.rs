//! The text around a drawing. All lengths are in pixels, unless they say otherwise.

use grid_geometry::{Bounds2, Point2};

use crate::{Color, Font, Surface};

const MARGIN: i32 = 28;
const TITLE_HEIGHT: i32 = 28;
const LINE_HEIGHT: i32 = 20;
/// The space between the drawing and the text above and below it.
const GAP: i32 = 16;
/// The distance from the start of a legend's mark to its text, and from that text to the next mark.
const MARK_ROOM: i32 = 28;
/// The centre of a legend's mark, from the top left corner of its key.
const MARK_CENTER: Point2 = Point2::new(10, 7);
/// A line of text is lower than `LINE_HEIGHT`. The legend moves down by this, to end at the margin.
const LEGEND_SHIFT: i32 = 5;
/// A line is cut after this many characters, so that it cannot make the page too wide.
const LONGEST_LINE: usize = 110;
/// A legend that is wider than this continues in another row.
const LONGEST_LEGEND: i32 = 1100;

/// A title and some lines above a drawing, and a legend below it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Captions {
    title: &'static str,
    lines: Vec<String>,
    legend: Vec<(Mark, Color, String)>,
}

/// What stands for a thing in the legend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A square.
    Block,
    /// A circle of this radius.
    Disc(u16),
    /// A solid line.
    Line,
    /// A dashed line.
    Dashes,
}

/// A page with room for a drawing and its captions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Page {
    /// The width and height of the whole page.
    pub size: Point2,
    /// The drawing's top left corner.
    pub origin: Point2,
}

impl Captions {
    /// Captions with only a title.
    pub fn new(title: &'static str) -> Self {
        Self { title, lines: Vec::new(), legend: Vec::new() }
    }

    /// Adds a line under the title. A very long one is cut short.
    pub fn line(mut self, text: impl Into<String>) -> Self {
        let mut text = text.into();
        if let Some((end, _)) = text.char_indices().nth(LONGEST_LINE) {
            text.replace_range(end.., "...");
        }
        self.lines.push(text);
        self
    }

    /// Adds a key to the legend: a mark in a colour, and what it means.
    pub fn key(mut self, mark: Mark, color: Color, meaning: impl Into<String>) -> Self {
        self.legend.push((mark, color, meaning.into()));
        self
    }

    /// Returns the title and the lines, joined into one line.
    pub fn description(&self) -> String {
        format!("{}: {}", self.title, self.lines.join(" "))
    }

    /// Returns the smallest page for these captions and a drawing of this size.
    pub fn page(&self, drawing: Point2) -> Page {
        let (_, legend) = self.lay_out_legend();
        let mut widest = drawing.x().max(legend.x()).max(Font::Title.measure(self.title).x());
        for line in &self.lines {
            widest = widest.max(Font::Body.measure(line).x());
        }
        let width = widest + 2 * MARGIN;
        let top = line_top(self.lines.len()) + GAP;
        Page {
            size: Point2::new(width, top + drawing.y() + GAP + legend.y() + MARGIN),
            origin: Point2::new((width - drawing.x()) / 2, top),
        }
    }

    /// Draws the captions. The page may be larger than they need.
    pub fn draw(&self, surface: &mut impl Surface, page: Page) {
        surface.text(Point2::splat(MARGIN), self.title, Font::Title, Color::White);
        for (index, line) in self.lines.iter().enumerate() {
            surface.text(Point2::new(MARGIN, line_top(index)), line, Font::Body, Color::Grey);
        }
        let (places, size) = self.lay_out_legend();
        let origin = Point2::new(MARGIN, page.size.y() - MARGIN - size.y() + LEGEND_SHIFT);
        for ((mark, color, meaning), place) in self.legend.iter().zip(places) {
            let corner = origin + place;
            mark.draw(surface, corner + MARK_CENTER, *color);
            surface.text(corner + Point2::new(MARK_ROOM, 0), meaning, Font::Body, Color::Grey);
        }
    }

    /// Returns the top left corner of each key, and the size of the whole legend.
    fn lay_out_legend(&self) -> (Vec<Point2>, Point2) {
        let size = |meaning| Point2::new(MARK_ROOM + Font::Body.measure(meaning).x(), LINE_HEIGHT);
        let keys = self.legend.iter().map(|(.., meaning)| size(meaning));
        let (places, whole) = in_rows(keys, LONGEST_LEGEND, Point2::new(MARK_ROOM, 0));
        (places, whole.max(Point2::new(0, LINE_HEIGHT)))
    }
}

/// Lays boxes of these sizes out like words, in rows of at most `width`, with `gap` between them.
/// Returns the top left corner of each box, and the size of the whole layout.
pub fn in_rows(
    sizes: impl Iterator<Item = Point2>,
    width: i32,
    gap: Point2,
) -> (Vec<Point2>, Point2) {
    let mut corners = Vec::new();
    let mut next = Point2::ZERO;
    let mut whole = Point2::ZERO;
    for size in sizes {
        if next.x() > 0 && next.x() + size.x() > width {
            next = Point2::new(0, whole.y() + gap.y());
        }
        corners.push(next);
        whole = whole.max(next + size);
        next += Point2::new(size.x() + gap.x(), 0);
    }
    (corners, whole)
}

/// Returns the y of the line with this index, under the title.
fn line_top(index: usize) -> i32 {
    MARGIN + TITLE_HEIGHT + index as i32 * LINE_HEIGHT
}

impl Mark {
    fn draw(self, surface: &mut impl Surface, center: Point2, color: Color) {
        let bar =
            |from, to| Bounds2::new(center + Point2::new(from, 0), center + Point2::new(to, 1));
        match self {
            Self::Block => surface.fill([Bounds2::new(center - 6, center + 6)], color),
            Self::Disc(radius) => surface.disc(center, radius, color),
            Self::Line => surface.fill([bar(-10, 10)], color),
            Self::Dashes => surface.fill([bar(-10, -3), bar(3, 10)], color),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_box_that_does_not_fit_starts_a_row_below_the_tallest() {
        let sizes = [(4, 5), (5, 2), (3, 1)].map(Point2::from);
        let (corners, whole) = in_rows(sizes.into_iter(), 10, Point2::new(1, 2));
        assert_eq!(corners, [(0, 0), (5, 0), (0, 7)].map(Point2::from));
        assert_eq!(whole, Point2::new(10, 8));
    }
}
