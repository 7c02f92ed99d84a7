//! The files in which people keep patterns for the Game of Life.
//!
//! Each format's module lists a file's active cells as stretches along a row. That is done twice: first
//! to check and measure the pattern, so that a huge one is refused before anything is allocated,
//! and then to draw it.

mod flaw;
mod lif;
mod plaintext;
mod rle;

use grid_geometry::{BitGrid, Bounds, Point, Point2};
use puzzle_kit::Note;
use puzzle_kit::input::{InputError, InputErrorKind};

use crate::job::grid_bytes;
use crate::{Rule, RuleError};
use flaw::Flaw;

/// The limits of the rectangle round a pattern. The side is that of the puzzle's format.
const LONGEST_SIDE: i64 = 1 << 28;
const MOST_CELLS: i64 = 1 << 30;

/// A text that is meant as a Life file. It may yet prove damaged.
pub(crate) struct LifeFile<'a> {
    text: &'a str,
    /// The text without its title.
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

/// Active cells side by side.
struct Stretch<'a> {
    start: Point<i64, 2>,
    length: i64,
    /// The text that gave them.
    source: &'a str,
}

/// What a format's module gives its stretches to.
type Sink<'a, 's> = &'s mut dyn FnMut(Stretch<'a>) -> Result<(), Flaw<'a>>;

impl<'a> LifeFile<'a> {
    pub(crate) fn recognize(text: &'a str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}');
        let format = match lines(text).find(|line| !line.is_empty())? {
            first if first.starts_with("[M2]") => Format::Other("Golly's macrocell format"),
            first if first.starts_with("3D version") => Format::Other("Golly's RLE3 format"),
            first if first.starts_with("#MCell") => Format::Other("MCell's format"),
            _ if rle::is_meant(text) => Format::Rle,
            _ if lif::is_meant(text) => Format::Lif,
            _ if plaintext::is_meant(text) => Format::Plaintext,
            // A pattern that was copied from a forum may have its title above it.
            _ => {
                return rle::from_header(text).map(|pattern| Self {
                    text,
                    pattern,
                    format: Format::Rle,
                });
            }
        };
        Some(Self { text, pattern: text, format })
    }

    /// The rule to run under, which is the file's unless one was `chosen`, and notes that say so.
    pub(crate) fn rule(&self, chosen: Option<&Rule>) -> Result<(Rule, Vec<Note>), InputError> {
        let named = match self.format {
            Format::Rle => rle::rule(self.pattern),
            Format::Lif => lif::rule(self.text),
            Format::Plaintext | Format::Other(_) => None,
        };
        let Some(named) = named else {
            return Ok((chosen.cloned().unwrap_or_default(), Vec::new()));
        };
        // Golly writes a rule under which nothing survives with no S.
        let lacks_survival =
            named.strip_prefix('B').is_some_and(|list| list.parse::<u32>().is_ok());
        match (Rule::read(&format!("{named}{}", if lacks_survival { "/S" } else { "" })), chosen) {
            (Ok((own, _)), Some(chosen)) if own == *chosen => Ok((own, Vec::new())),
            (_, Some(chosen)) => {
                let note =
                    format!("the rule is {chosen} as asked, and not the file's {}", quoted(named));
                Ok((chosen.clone(), vec![Note::new(note)]))
            }
            (Ok((own, misread)), None) => {
                let note =
                    Note::new(format!("the rule is the file's own, {own}; --rule sets another"));
                Ok((own, [note].into_iter().chain(misread).collect()))
            }
            (Err(why), None) => {
                let why = match why {
                    RuleError::Shape => {
                        format!("it is a name or a table, mostly of more states; {why}")
                    }
                    _ => why.to_string(),
                };
                let message = format!(
                    "cannot run the file's rule {}: {why}; --rule sets another",
                    quoted(named)
                );
                Err(Flaw::new(named, message).in_text(self.text))
            }
        }
    }

    /// What was guessed or left out.
    pub(crate) fn notes(&self) -> impl Iterator<Item = Note> {
        let is_bare = self.format == Format::Plaintext && !self.text.contains('!');
        let has_several = self.format == Format::Rle && rle::headers(self.text).nth(1).is_some();
        let remarks = [
            (is_bare, "read as a Life pattern in plaintext, where `O` and `*` are active"),
            (
                self.pattern.len() < self.text.len(),
                "skipped as not data: the lines above the RLE header",
            ),
            (has_several, "the file has several patterns, and only the first was read"),
        ];
        remarks.into_iter().filter(|(applies, _)| *applies).map(|(_, remark)| Note::new(remark))
    }

    /// The pattern, or `None` if it would take more than `room` bytes.
    pub(crate) fn cells(&self, room: u64) -> Result<Option<BitGrid>, InputError> {
        let bounds = self.measure()?;
        let [width, height] = bounds.size().0.map(|length| length as usize);
        if grid_bytes(width, height) > room {
            return Ok(None);
        }
        let mut grid = BitGrid::new(width, height);
        self.for_each_stretch(&mut |stretch| {
            let [left, y] = (stretch.start - bounds.min()).0.map(|offset| offset as i32);
            for done in (0..stretch.length).step_by(64) {
                let word = u64::MAX >> (64 - (stretch.length - done).min(64));
                grid.or_word_at(Point2::new(left + done as i32, y), word);
            }
            Ok(())
        })?;
        Ok(Some(grid))
    }

    /// The rectangle round the active cells, and round the file's top left corner if it has one.
    fn measure(&self) -> Result<Bounds<i64, 2>, InputError> {
        let corner = Bounds::new(Point::ZERO, Point::ZERO);
        let mut bounds = if self.format == Format::Lif { Bounds::EMPTY } else { corner };
        self.for_each_stretch(&mut |Stretch { start, length, source }| {
            bounds = bounds.union(Bounds::from_min_size(start, [length, 1].into()));
            let [width, height] = bounds.size().0;
            if width.max(height) <= LONGEST_SIDE && width * height <= MOST_CELLS {
                return Ok(());
            }
            let message = format!(
                "this makes the pattern {width} x {height} cells; the limit is {LONGEST_SIDE} a side \
                 and {MOST_CELLS} in all"
            );
            Err(Flaw::new(source, message).of_kind(InputErrorKind::TooLarge))
        })?;
        Ok(if bounds.is_empty() { corner } else { bounds })
    }

    fn for_each_stretch(&self, sink: Sink<'a, '_>) -> Result<(), InputError> {
        let outcome = match self.format {
            Format::Rle => rle::read(self.pattern, sink),
            Format::Lif => lif::read(self.text, sink),
            Format::Plaintext => plaintext::read(self.text, sink),
            Format::Other(name) => {
                let message = format!(
                    "this is {name}, which is not read; a flat pattern can be saved as RLE"
                );
                Err(Flaw::new(self.text.trim_start(), message).of_kind(InputErrorKind::OtherPuzzle))
            }
        };
        outcome.map_err(|flaw| flaw.in_text(self.text))
    }
}

/// The lines without the space round them, whichever of LF, CRLF and CR ends each.
fn lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    untrimmed_lines(text).map(str::trim)
}

fn untrimmed_lines(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split('\n').flat_map(|line| line.strip_suffix('\r').unwrap_or(line).split('\r'))
}

/// The start of a user's text, safe to print.
fn quoted(text: &str) -> String {
    let end = text.floor_char_boundary(60);
    format!("{}{}", text[..end].escape_debug(), if end < text.len() { "…" } else { "" })
}
