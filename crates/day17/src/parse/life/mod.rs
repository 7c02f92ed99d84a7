//! The files in which people keep patterns for the Game of Life. Where programs read their
//! cells differently, this follows Golly.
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
use source::{LONGEST_SIDE, Run, Source, Visit};

pub(super) use own_rule::beside_a_rectangle;

/// The most cells in the rectangle round a pattern.
const MOST_CELLS: i64 = 1 << 30;

/// A text that is meant as a Life file. It may yet prove damaged.
pub(crate) struct LifeFile<'a> {
    source: Source<'a>,
    format: Format,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Format {
    Rle,
    /// Life 1.05 and 1.06.
    Lif,
    Plaintext,
    /// One that is known but not read, by its name.
    Other(&'static str),
}

impl Format {
    /// The format that `line` names, if it is a header.
    fn of_header(line: &str) -> Option<Self> {
        match line {
            _ if line.starts_with("[M2]") => Some(Self::Other("Golly's macrocell format")),
            _ if line.starts_with("3D version=") => Some(Self::Other("Golly's RLE3 format")),
            _ if line.starts_with("#MCell") => Some(Self::Other("MCell's format")),
            _ if rle::is_header(line) => Some(Self::Rle),
            _ if lif::is_header(line) => Some(Self::Lif),
            _ => None,
        }
    }

    /// The format of a text that has no header, going by its cells.
    fn of_cells(text: &str) -> Option<Self> {
        if rle::is_meant(text) {
            Some(Self::Rle)
        } else if lif::is_meant(text) {
            Some(Self::Lif)
        } else if plaintext::is_meant(text) {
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
    pub(crate) fn recognize(text: &'a str) -> Option<Self> {
        // The puzzle's own input has none of these. With no early exit, looking is vector code.
        let is_telling = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'*') | (byte == b'!');
        if !text.bytes().fold(false, |any, byte| any | is_telling(byte)) {
            return None;
        }
        let named = filled_lines(text).find_map(Format::of_header);
        let format = named.or_else(|| Format::of_cells(text))?;
        Some(Self { source: Source(text), format })
    }

    pub(crate) fn read(&self, options: &Options<'_>) -> Result<Seed, Error> {
        if self.source.0.len() > MAX_BYTES {
            return Err(InputError::too_large().into());
        }
        let sections = self.sections()?;
        let pattern = sections.data();
        let (rule, rule_note) =
            own_rule::choose(self.source, self.own_rule(pattern), options.rule.as_ref())?;
        let mut notes = Vec::from_iter(rule_note);
        notes.extend(sections.note(|line| self.format.is_comment(line)));
        notes.extend(self.note_on_format(pattern));

        let bounds = self.measure(pattern)?;
        let [width, height] = bounds.size().0.map(|length| length as usize);
        options.check_seed_fits(grid_bytes(width, height), self.source.0)?;
        let mut cells = BitGrid::new(width, height);
        self.for_each_run(pattern, &mut |run| {
            let [left, y] = (run.start - bounds.min()).0.map(|offset| offset as i32);
            for done in (0..run.length).step_by(64) {
                let word = u64::MAX >> (64 - (run.length - done).min(64));
                cells.or_word_at(Point2::new(left + done as i32, y), word);
            }
            Ok(())
        })?;
        Ok(Seed { cells, rule, notes })
    }

    /// Tells the pattern from the titles, fences and answers round it.
    fn sections(&self) -> Result<Sections<'a>, InputError> {
        let text = self.source.0;
        let sections = match self.format {
            Format::Rle => rle::sections(text),
            Format::Lif => lif::sections(text),
            Format::Plaintext => plaintext::sections(text),
            Format::Other(name) => {
                let message = format!(
                    "this is {name}, which is not read; a flat pattern can be saved as RLE"
                );
                let header = filled_lines(text).find(|line| Format::of_header(line).is_some());
                let kind = InputErrorKind::OtherPuzzle;
                return Err(self.source.blame(header.unwrap_or(text), kind, &message));
            }
        };
        self.check_header_is_first(sections.data())?;
        Ok(sections)
    }

    fn check_header_is_first(&self, pattern: &str) -> Result<(), InputError> {
        let is_header = |line: &str| Format::of_header(line).is_some();
        let pattern =
            if self.format == Format::Rle { rle::split_at_end(pattern).0 } else { pattern };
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
            Format::Rle => rle::rule(self.source, pattern),
            Format::Lif => lif::rule(text),
            _ => own_rule::in_remarks(filled_lines(text)),
        }
    }

    /// What the user may not expect of the format.
    fn note_on_format(&self, pattern: &str) -> Option<Note> {
        let text = match self.format {
            Format::Plaintext if !self.source.0.contains('!') => {
                "read as a Life pattern in plaintext, where `O` and `*` are active"
            }
            Format::Rle if filled_lines(rle::split_at_end(pattern).1).any(rle::is_header) => {
                "what follows the first `!` is a comment, though it has a pattern too"
            }
            _ => return None,
        };
        Some(Note::new(text))
    }

    /// The rectangle round the active cells, and round the file's top left corner if it has one.
    fn measure(&self, pattern: &'a str) -> Result<Bounds<i64, 2>, InputError> {
        let corner = Bounds::new(Point::ZERO, Point::ZERO);
        let mut bounds = if self.format == Format::Lif { Bounds::EMPTY } else { corner };
        self.for_each_run(pattern, &mut |Run { start, length, written }| {
            bounds = bounds.union(Bounds::from_min_size(start, [length, 1].into()));
            let [width, height] = bounds.size().0;
            if width.max(height) <= LONGEST_SIDE && width * height <= MOST_CELLS {
                return Ok(());
            }
            let message = format!(
                "this makes the pattern {width} x {height} cells; the limit is {LONGEST_SIDE} a side \
                 and {MOST_CELLS} in all"
            );
            Err(self.source.blame(written, InputErrorKind::TooLarge, &message))
        })?;
        Ok(if bounds.is_empty() { corner } else { bounds })
    }

    fn for_each_run(&self, pattern: &'a str, visit: Visit<'a, '_>) -> Result<(), InputError> {
        match self.format {
            Format::Rle => rle::read(self.source, pattern, visit),
            Format::Lif => lif::read(self.source, pattern, visit),
            _ => plaintext::read(self.source, pattern, visit),
        }
    }
}
