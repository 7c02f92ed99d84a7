//! The file formats for Game of Life patterns. Where programs disagree on how to read the cells,
//! this follows Golly.
//!
//! Each format's module lists a file's active cells as runs along a row. That is done twice: first
//! to check and measure the pattern, so that a huge one is refused before anything is allocated,
//! and then to draw it.

mod lif;
mod own_rule;
mod plaintext;
mod rle;
mod source;

use grid_geometry::{BitGrid, Bounds, Point, Point2};
use puzzle_kit::Note;
use puzzle_kit::input::{InputError, InputErrorKind, MAX_BYTES, Sections, filled_lines};

use super::seed::{Seed, grid_bytes};
use crate::error::Error;
use crate::options::Options;
use source::{ActiveRun, FileText, MAX_SIDE, RunVisitor};

pub(super) use own_rule::rule_for_rectangle;

/// The most cells in the rectangle around a pattern.
const MAX_CELLS: i64 = 1 << 30;

/// A text that looks like a Life file. It may still turn out to be damaged.
pub(crate) struct LifeFile<'a> {
    source: FileText<'a>,
    format: LifeFormat,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum LifeFormat {
    Rle,
    /// Life 1.05 and 1.06.
    Lif,
    Plaintext,
    /// A format that is recognised but cannot be read, with its name.
    Unsupported(&'static str),
}

impl LifeFormat {
    /// The format that `line` names, if it is a header.
    fn of_header(line: &str) -> Option<Self> {
        match line {
            _ if line.starts_with("[M2]") => Some(Self::Unsupported("Golly's macrocell format")),
            _ if line.starts_with("3D version=") => Some(Self::Unsupported("Golly's RLE3 format")),
            _ if line.starts_with("#MCell") => Some(Self::Unsupported("MCell's format")),
            _ if rle::is_header(line) => Some(Self::Rle),
            _ if lif::is_header(line) => Some(Self::Lif),
            _ => None,
        }
    }

    /// Guesses the format of a text that has no header, from its cells.
    fn of_cells(text: &str) -> Option<Self> {
        if rle::is_recognized(text) {
            Some(Self::Rle)
        } else if lif::is_recognized(text) {
            Some(Self::Lif)
        } else if plaintext::is_recognized(text) {
            Some(Self::Plaintext)
        } else {
            None
        }
    }

    fn is_comment(self, line: &str) -> bool {
        line.starts_with(if self == Self::Plaintext { '!' } else { '#' })
    }
}

impl<'a> LifeFile<'a> {
    /// Returns `None` if the text is not a Life file.
    pub(crate) fn recognize(text: &'a str) -> Option<Self> {
        // The puzzle's own input has none of these bytes. Unlike `any`, `fold` has no early exit,
        // so the compiler can vectorise it.
        let is_life_byte =
            |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'*') | (byte == b'!');
        if !text.bytes().fold(false, |seen, byte| seen | is_life_byte(byte)) {
            return None;
        }
        let named = filled_lines(text).find_map(LifeFormat::of_header);
        let format = named.or_else(|| LifeFormat::of_cells(text))?;
        Some(Self { source: FileText(text), format })
    }

    pub(crate) fn read(&self, options: &Options<'_>) -> Result<Seed, Error> {
        if self.source.0.len() > MAX_BYTES {
            return Err(InputError::too_large().into());
        }
        let sections = self.sections()?;
        let pattern = sections.data();
        let (rule, rule_note) =
            own_rule::choose(self.source, self.own_rule(pattern), options.rule.as_ref())?;
        let skipped_note = sections.note(|line| self.format.is_comment(line));
        let format_note = self.note_on_format(pattern);
        let notes = [rule_note, skipped_note, format_note].into_iter().flatten().collect();

        let cells = self.read_cells(pattern, options)?;
        Ok(Seed { cells, rule, notes })
    }

    fn read_cells(&self, pattern: &'a str, options: &Options<'_>) -> Result<BitGrid, Error> {
        let bounds = self.measure(pattern)?;
        let [width, height] = bounds.size().0.map(|length| length as usize);
        options.check_seed_fits(grid_bytes(width, height), self.source.0)?;

        let mut cells = BitGrid::new(width, height);
        self.for_each_run(pattern, &mut |run| {
            let [left, y] = (run.start - bounds.min()).0.map(|offset| offset as i32);
            for done in (0..run.length).step_by(64) {
                let length = (run.length - done).min(64);
                let word = u64::MAX >> (64 - length);
                cells.or_word_at(Point2::new(left + done as i32, y), word);
            }
            Ok(())
        })?;
        Ok(cells)
    }

    /// Separates the pattern from the titles, Markdown fences and answers around it.
    fn sections(&self) -> Result<Sections<'a>, InputError> {
        let text = self.source.0;
        let sections = match self.format {
            LifeFormat::Rle => rle::sections(text),
            LifeFormat::Lif => lif::sections(text),
            LifeFormat::Plaintext => plaintext::sections(text),
            LifeFormat::Unsupported(name) => {
                let message = format!(
                    "this is {name}, which is not supported; a flat pattern can be saved as RLE"
                );
                let header = filled_lines(text).find(|line| LifeFormat::of_header(line).is_some());
                let kind = InputErrorKind::OtherPuzzle;
                return Err(self.source.error_of_kind(header.unwrap_or(text), kind, &message));
            }
        };
        self.check_header_is_first(sections.data())?;
        Ok(sections)
    }

    fn check_header_is_first(&self, pattern: &str) -> Result<(), InputError> {
        let is_header = |line: &str| LifeFormat::of_header(line).is_some();
        let pattern =
            if self.format == LifeFormat::Rle { rle::split_at_end(pattern).0 } else { pattern };
        match filled_lines(pattern).next() {
            Some(first) if !is_header(first) && filled_lines(pattern).any(is_header) => {
                let message = "this looks like cells, but is above the header; keep one pattern";
                Err(self.source.error(first, message))
            }
            _ => Ok(()),
        }
    }

    fn own_rule(&self, pattern: &'a str) -> Option<&'a str> {
        let text = self.source.0;
        match self.format {
            LifeFormat::Rle => rle::rule(self.source, pattern),
            LifeFormat::Lif => lif::rule(text),
            _ => own_rule::in_remarks(filled_lines(text)),
        }
    }

    /// A note on how the file was read, where that may surprise the user.
    fn note_on_format(&self, pattern: &str) -> Option<Note> {
        let text = match self.format {
            LifeFormat::Plaintext if !self.source.0.contains('!') => {
                "read as a Life pattern in plaintext, where `O` and `*` are active"
            }
            LifeFormat::Rle if filled_lines(rle::split_at_end(pattern).1).any(rle::is_header) => {
                "what follows the first `!` is a comment, although it contains another pattern"
            }
            _ => return None,
        };
        Some(Note::new(text))
    }

    /// The rectangle around the active cells. In RLE and plaintext it includes the top left corner.
    fn measure(&self, pattern: &'a str) -> Result<Bounds<i64, 2>, InputError> {
        let corner = Bounds::new(Point::ZERO, Point::ZERO);
        let mut bounds = if self.format == LifeFormat::Lif { Bounds::EMPTY } else { corner };
        self.for_each_run(pattern, &mut |ActiveRun { start, length, written }| {
            bounds = bounds.union(Bounds::from_min_size(start, [length, 1].into()));
            let [width, height] = bounds.size().0;
            if width.max(height) <= MAX_SIDE && width * height <= MAX_CELLS {
                return Ok(());
            }
            let message = format!(
                "this makes the pattern {width} x {height} cells; the limit is {MAX_SIDE} a side \
                 and {MAX_CELLS} in all"
            );
            Err(self.source.error_of_kind(written, InputErrorKind::TooLarge, &message))
        })?;
        Ok(if bounds.is_empty() { corner } else { bounds })
    }

    fn for_each_run(&self, pattern: &'a str, visit: RunVisitor<'a, '_>) -> Result<(), InputError> {
        match self.format {
            LifeFormat::Rle => rle::read(self.source, pattern, visit),
            LifeFormat::Lif => lif::read(self.source, pattern, visit),
            _ => plaintext::read(self.source, pattern, visit),
        }
    }
}
