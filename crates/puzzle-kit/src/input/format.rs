//! Running a day's grammar on a text, and again on the tidied text if that fails.

use super::error::{InputError, InputErrorKind};
use super::fault::Fault;
use super::location::Location;
use super::not_input::{check_is_input, check_opening};
use super::text::{BYTE_ORDER_MARK, MAX_BYTES, filled_lines};
use super::tidy::Tidied;
use crate::outcome::Note;

/// Describes a day's data, so that it can be separated from the titles and remarks saved with it.
#[derive(Clone, Copy, Debug)]
pub struct Format<F = fn(&str, &str) -> bool> {
    looks_like: &'static str,
    is_data: F,
}

/// The result of [`Format::read`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Parsed<T> {
    /// The grammar's result.
    pub value: T,
    /// A note that names the skipped lines, if there were any.
    pub notes: Vec<Note>,
}

impl<F: Fn(&str, &str) -> bool> Format<F> {
    /// `looks_like` finishes the sentence "this day's input is …".
    ///
    /// `is_data(line, next)` says whether a tidied line could be data, even damaged data. `next` is
    /// the neighbouring line towards the middle of the text. The lines above the first line of data
    /// and below the last are skipped.
    pub const fn new(looks_like: &'static str, is_data: F) -> Self {
        Self { looks_like, is_data }
    }

    /// Parses `text` with `grammar`, which must consume all that it is given or fail.
    ///
    /// Tidied text has no blank lines and no space around a line, ends every line with `\n`, and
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
        // `fs::read_to_string` keeps a byte-order mark, which is no reason to tidy the whole text.
        let unmarked = text.trim_start_matches(BYTE_ORDER_MARK);
        if !unmarked.is_empty()
            && let Ok(value) = grammar(unmarked.as_bytes())
        {
            return Ok(Parsed { value, notes: Vec::new() });
        }

        let tidied = self.tidy(text)?;
        match grammar(tidied.text.as_bytes()) {
            Ok(value) => Ok(Parsed { value, notes: Vec::from_iter(tidied.note()) }),
            Err(fault) => Err(self.best_error(text, &tidied, fault)),
        }
    }

    /// Returns the error for a fault that was noticed only after `text` was parsed. `find` gets the
    /// tidied text, and returns the fault at its place there.
    pub fn complain(&self, text: &str, find: impl FnOnce(&[u8]) -> Fault) -> InputError {
        let tidied = Tidied::new(text, &self.is_data);
        find(tidied.text.as_bytes()).locate(&tidied, self.looks_like)
    }

    /// Tidies `text`, and fails if no line of it looks like data.
    fn tidy<'a>(&self, text: &'a str) -> Result<Tidied<'a>, InputError> {
        let tidied = Tidied::new(text, &self.is_data);
        if !tidied.text.is_empty() {
            return Ok(tidied);
        }
        check_is_input(text)?;
        let first_line = filled_lines(text).next().unwrap_or(text);
        Err(Fault::not_this_day(self.looks_like).at(Location::of(text, first_line)))
    }

    /// Returns the error to show for `fault`. If the file is not an input at all, such as a web
    /// page, saying so helps more than the grammar's message.
    fn best_error(&self, text: &str, tidied: &Tidied<'_>, fault: Fault) -> InputError {
        let error = fault.locate(tidied, self.looks_like);
        // Only look for bytes that are not text if the file may be binary. Otherwise a stray byte
        // in a skipped title would hide the real mistake.
        let may_be_binary = error.kind() == InputErrorKind::OtherPuzzle || text.contains('\0');
        let checked = if may_be_binary { check_is_input(text) } else { check_opening(text) };
        match checked {
            Err(not_an_input) => not_an_input,
            Ok(()) => error,
        }
    }
}
