//! The files in which people keep patterns for the Game of Life. Where programs read them
//! differently, this follows Golly.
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
use puzzle_kit::input::{InputError, InputErrorKind, MAX_BYTES, filled_lines};

use super::seed::{Seed, grid_bytes};
use crate::error::Error;
use crate::options::Options;
use source::{LONGEST_SIDE, Run, Source, Visit};

pub(super) use own_rule::above_a_rectangle;

/// The most cells in the rectangle round a pattern.
const MOST_CELLS: i64 = 1 << 30;

/// A text that is meant as a Life file. It may yet prove damaged.
pub(crate) struct LifeFile<'a> {
    source: Source<'a>,
    /// The lines above the header of a pattern that was copied from a forum. It is mostly empty.
    title: &'a str,
    /// The rest of the text.
    pattern: &'a str,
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

impl<'a> LifeFile<'a> {
    pub(crate) fn recognize(text: &'a str) -> Option<Self> {
        // The puzzle's own input has none of these. With no early exit, looking is vector code.
        let is_telling = |byte: u8| byte.is_ascii_alphanumeric() | (byte == b'*') | (byte == b'!');
        if !text.bytes().fold(false, |any, byte| any | is_telling(byte)) {
            return None;
        }
        let first = filled_lines(text).next()?;
        let (format, start) = match first {
            _ if first.starts_with("[M2]") => (Format::Other("Golly's macrocell format"), first),
            _ if first.starts_with("3D version") => (Format::Other("Golly's RLE3 format"), first),
            _ if first.starts_with("#MCell") => (Format::Other("MCell's format"), first),
            _ if rle::is_meant(text) => (Format::Rle, first),
            _ if lif::is_meant(text) => (Format::Lif, first),
            _ if plaintext::is_meant(text) => (Format::Plaintext, first),
            _ => filled_lines(text).find_map(|line| match line {
                _ if rle::is_header(line) => Some((Format::Rle, line)),
                _ => lif::is_header(line).then_some((Format::Lif, line)),
            })?,
        };
        let (title, pattern) = Source(text).split_before(start);
        Some(Self { source: Source(text), title, pattern, format })
    }

    pub(crate) fn read(&self, options: &Options<'_>) -> Result<Seed, Error> {
        if self.source.0.len() > MAX_BYTES {
            return Err(InputError::too_large().into());
        }
        self.check_title()?;
        let (rule, note) = own_rule::choose(self.source, self.last_rule(), options.rule.as_ref())?;
        let notes = note.into_iter().chain(self.notes()).collect();

        let bounds = self.measure()?;
        let [width, height] = bounds.size().0.map(|length| length as usize);
        options.check_seed_fits(grid_bytes(width, height), self.source.0)?;
        let mut cells = BitGrid::new(width, height);
        self.for_each_run(&mut |run| {
            let [left, y] = (run.start - bounds.min()).0.map(|offset| offset as i32);
            for done in (0..run.length).step_by(64) {
                let word = u64::MAX >> (64 - (run.length - done).min(64));
                cells.or_word_at(Point2::new(left + done as i32, y), word);
            }
            Ok(())
        })?;
        Ok(Seed { cells, rule, notes })
    }

    /// Skipping a title must not lose cells.
    fn check_title(&self) -> Result<(), InputError> {
        let is_row = |line: &str| line.len() > 1 && line.chars().all(|c| ".#O*".contains(c));
        let has_cells = |line: &&str| rle::is_runs(line) || is_row(line) && line.contains('.');
        filled_lines(self.title).find(has_cells).map_or(Ok(()), |line| {
            Err(self.source.error(line, "these cells are above the header; keep one pattern"))
        })
    }

    /// The last line that sets a rule, and the rule as it is written there.
    fn last_rule(&self) -> Option<(&'a str, &'a str)> {
        let rule_in = match self.format {
            Format::Rle => rle::rule,
            Format::Lif => lif::rule,
            Format::Plaintext | Format::Other(_) => return None,
        };
        let is_before_end = |line: &&str| self.format != Format::Rle || !rle::is_last(line);
        let pattern = filled_lines(self.pattern).take_while(is_before_end);
        filled_lines(self.title)
            .chain(pattern)
            .filter_map(|line| Some((line, rule_in(line)?)))
            .last()
    }

    /// What was guessed or left out.
    fn notes(&self) -> impl Iterator<Item = Note> {
        let is_bare = self.format == Format::Plaintext && !self.pattern.contains('!');
        let has_title = filled_lines(self.title).next().is_some();
        let mut after_end = filled_lines(self.pattern).skip_while(|line| !rle::is_last(line));
        let has_second = self.format == Format::Rle && after_end.any(rle::is_header);
        let remarks = [
            (is_bare, "read as a Life pattern in plaintext, where `O` and `*` are active"),
            (has_title, "skipped as not data: the title above the pattern's header"),
            (has_second, "what follows the first `!` is a comment, though it has a pattern too"),
        ];
        remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, remark)| Note::new(remark))
    }

    /// The rectangle round the active cells, and round the file's top left corner if it has one.
    fn measure(&self) -> Result<Bounds<i64, 2>, InputError> {
        let corner = Bounds::new(Point::ZERO, Point::ZERO);
        let mut bounds = if self.format == Format::Lif { Bounds::EMPTY } else { corner };
        self.for_each_run(&mut |Run { start, length, written }| {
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

    fn for_each_run(&self, visit: Visit<'a, '_>) -> Result<(), InputError> {
        match self.format {
            Format::Rle => rle::read(self.source, self.pattern, visit),
            Format::Lif => lif::read(self.source, self.pattern, visit),
            Format::Plaintext => plaintext::read(self.source, visit),
            Format::Other(name) => {
                let message = format!(
                    "this is {name}, which is not read; a flat pattern can be saved as RLE"
                );
                Err(self.source.blame(self.pattern, InputErrorKind::OtherPuzzle, &message))
            }
        }
    }
}
