//! Reading puzzle text as people really save it.
//!
//! A day has one strict [nom] grammar. [`Format::read`] runs it on the text as it is, so a clean
//! file pays for nothing else. Only when that fails is the text tidied, line for line, and given
//! to the same grammar again. A failure then is reported at its place in the original text.

mod decode;
mod error;
mod fault;
pub mod grammar;
mod impostor;
pub(crate) mod pieces;
mod remarks;
mod tidy;

pub use decode::decode;
#[cfg(feature = "cli")]
pub(crate) use decode::decode_to_plain_lines;
#[cfg(feature = "cli")]
pub(crate) use error::printable;
pub use error::{InputError, InputErrorKind, Location};
pub use fault::{Fault, Step};
pub use impostor::check_is_input;
use impostor::impostor;
pub use remarks::Rows;

use crate::Note;
use tidy::Tidied;

/// The most text that any day reads: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// How to tell a day's data from whatever was saved along with it.
#[derive(Clone, Copy, Debug)]
pub struct Format {
    looks_like: &'static str,
    is_data: fn(&str, &str) -> bool,
    rows: Option<Rows>,
}

/// What a grammar made of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The grammar's result.
    pub value: T,
    /// The lines that were skipped, if any were.
    pub notes: Vec<Note>,
}

impl Format {
    /// `looks_like` finishes the sentence "this day's input is …".
    ///
    /// `is_data` gets a tidied line and the one after it, and says whether the line is data, or
    /// could be damaged data. Lines above the first such line are skipped as titles.
    pub const fn new(looks_like: &'static str, is_data: fn(&str, &str) -> bool) -> Self {
        Self { looks_like, is_data, rows: None }
    }

    /// Also skips answers and remarks below the data, but no line that could be one of the `rows`,
    /// damaged or cut off. Without this, only a closing Markdown fence is skipped there.
    ///
    /// ```
    /// use puzzle_kit::input::grammar::{cell_row, lines, resembles_cells};
    /// use puzzle_kit::input::{Format, Rows};
    ///
    /// let map = Format::new("a map", resembles_cells).skip_remarks_below(Rows::CELLS);
    /// let height = |text: &[u8]| {
    ///     lines(text).try_fold(0, |rows, line| Ok(cell_row(line).map(|_| rows + 1)?))
    /// };
    ///
    /// assert_eq!(map.read("#..#\n.##.\nPart 1: 7\n", height)?.value, 2);
    /// assert!(map.read("#..#\n.##.\n.#x.\n", height).is_err());
    /// # Ok::<(), puzzle_kit::input::InputError>(())
    /// ```
    #[must_use]
    pub const fn skip_remarks_below(self, rows: Rows) -> Self {
        Self { rows: Some(rows), ..self }
    }

    /// Parses `text` with `grammar`, which must consume all that it is given or fail.
    ///
    /// Tidied text has no blank lines and no space round a line, ends every line with `\n`, and
    /// has ASCII spaces and dashes in place of their look-alikes.
    ///
    /// ```
    /// use puzzle_kit::input::{Fault, Format};
    ///
    /// let digits = Format::new("lines of digits", |line, _| line.starts_with(char::is_numeric));
    /// let count = |text: &[u8]| match text.iter().position(|b| !b"0123456789\n".contains(b)) {
    ///     Some(stray) => Err(Fault::new(&text[stray..], "expected a digit")),
    ///     None => Ok(text.iter().filter(|b| b.is_ascii_digit()).count()),
    /// };
    ///
    /// assert_eq!(digits.read("My input\r\n  12\r\n  3", count)?.value, 3);
    /// let error = digits.read("My input\r\n  12\r\n  3x", count).unwrap_err();
    /// assert_eq!(error.to_string(), "line 3, column 4: expected a digit");
    /// # Ok::<(), puzzle_kit::input::InputError>(())
    /// ```
    pub fn read<T>(
        &self,
        text: &str,
        grammar: impl Fn(&[u8]) -> Result<T, Fault>,
    ) -> Result<Parsed<T>, InputError> {
        if text.len() > MAX_BYTES {
            return Err(InputError::too_large());
        }
        let text = text.trim_start_matches('\u{feff}');
        if !text.is_empty()
            && let Ok(value) = grammar(text.as_bytes())
        {
            return Ok(Parsed { value, notes: Vec::new() });
        }

        let tidied = Tidied::new(text, self);
        if tidied.text().is_empty() {
            return Err(impostor(text).unwrap_or_else(|| self.no_data(text)));
        }
        match grammar(tidied.text()) {
            Ok(value) => Ok(Parsed { value, notes: tidied.into_notes() }),
            Err(fault) => {
                Err(impostor(text).unwrap_or_else(|| fault.locate(&tidied, self.looks_like)))
            }
        }
    }

    /// The error for a fault that shows only after `text` has been read. `find` gets the tidied
    /// text, and says where in it the fault is.
    pub fn complain(&self, text: &str, find: impl FnOnce(&[u8]) -> Fault) -> InputError {
        let tidied = Tidied::new(text.trim_start_matches('\u{feff}'), self);
        find(tidied.text()).locate(&tidied, self.looks_like)
    }

    fn no_data(&self, text: &str) -> InputError {
        let looks_like = self.looks_like;
        match tidy::first_line(text) {
            None => InputError::new(
                InputErrorKind::Empty,
                format!("the file is empty; this day's input is {looks_like}"),
            ),
            Some(location) => InputError::other_puzzle(looks_like).at(location),
        }
    }
}
