//! The words round a drawing.

use grid_geometry::{Bounds2, Point2};

use crate::{Color, Font, Surface};

const MARGIN: i32 = 28;
const TITLE_HEIGHT: i32 = 28;
const LINE_HEIGHT: i32 = 20;
/// Between the drawing and the words above and below it.
const GAP: i32 = 16;
/// From a legend's mark to its words, and from those to the next mark.
const MARK_ROOM: i32 = 28;
/// In characters. No caption may make a page of any width it likes.
const LONGEST_LINE: usize = 110;

/// A title and some lines above a drawing, and a legend below it.
#[derive(Clone, Debug)]
#[must_use]
pub struct Captions {
    title: &'static str,
    lines: Vec<String>,
    legend: Vec<(Mark, Color, &'static str)>,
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
    /// The width and height of the whole.
    pub size: Point2,
    /// The drawing's top left corner.
    pub origin: Point2,
}

impl Captions {
    /// Just a title.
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

    /// Adds to the legend.
    pub fn key(mut self, mark: Mark, color: Color, meaning: &'static str) -> Self {
        self.legend.push((mark, color, meaning));
        self
    }

    /// The title and the lines as running text.
    pub fn description(&self) -> String {
        format!("{}: {}", self.title, self.lines.join(" "))
    }

    /// The smallest page for these captions and a drawing of this size.
    pub fn page(&self, drawing: Point2) -> Page {
        let lines = self.lines.iter().map(|line| Font::Body.measure(line).x());
        let legend = self.legend.iter().map(|&(.., meaning)| key_width(meaning)).sum::<i32>();
        let others = [Font::Title.measure(self.title).x(), legend - MARK_ROOM];
        let width = lines.chain(others).fold(drawing.x(), i32::max) + 2 * MARGIN;
        let top = line_top(self.lines.len()) + GAP;
        Page {
            size: Point2::new(width, top + drawing.y() + GAP + LINE_HEIGHT + MARGIN),
            origin: Point2::new((width - drawing.x()) / 2, top),
        }
    }

    /// Writes them on a page that is at least as large as they need.
    pub fn draw(&self, surface: &mut impl Surface, page: Page) {
        surface.text(Point2::splat(MARGIN), self.title, Font::Title, Color::White);
        for (index, line) in self.lines.iter().enumerate() {
            surface.text(Point2::new(MARGIN, line_top(index)), line, Font::Body, Color::Grey);
        }
        let mut corner = Point2::new(MARGIN, page.size.y() - MARGIN - 15);
        for &(mark, color, meaning) in &self.legend {
            mark.draw(surface, corner + Point2::new(10, 7), color);
            surface.text(corner + Point2::new(MARK_ROOM, 0), meaning, Font::Body, Color::Grey);
            corner += Point2::new(key_width(meaning), 0);
        }
    }
}

fn line_top(index: usize) -> i32 {
    MARGIN + TITLE_HEIGHT + index as i32 * LINE_HEIGHT
}

fn key_width(meaning: &str) -> i32 {
    Font::Body.measure(meaning).x() + 2 * MARK_ROOM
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
