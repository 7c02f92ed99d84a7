//! What is wrong with a Life file, and where.

use puzzle_kit::input::grammar::found;
use puzzle_kit::input::{InputError, InputErrorKind, Location};

use super::untrimmed_lines;

pub(super) struct Flaw<'a> {
    /// A part of the file's text that starts at the flaw.
    at: &'a str,
    kind: InputErrorKind,
    message: String,
}

impl<'a> Flaw<'a> {
    pub(super) fn new(at: &'a str, message: impl Into<String>) -> Self {
        Self { at, kind: InputErrorKind::Syntax, message: message.into() }
    }

    pub(super) fn expected(at: &'a str, what: &str) -> Self {
        Self::new(at, format!("found {}; expected {what}", found(at.as_bytes())))
    }

    pub(super) fn of_kind(self, kind: InputErrorKind) -> Self {
        Self { kind, ..self }
    }

    pub(super) fn in_text(self, text: &str) -> InputError {
        let address = |part: &str| part.as_ptr().addr();
        let lines = (1..).zip(untrimmed_lines(text));
        let started = lines.take_while(|(_, line)| address(line) <= address(self.at));
        let (number, line) = started.last().unwrap_or((1, text));
        let before = line.floor_char_boundary(address(self.at).saturating_sub(address(line)));
        let column = line[..before].chars().count() + 1;
        InputError::new(self.kind, self.message).at(Location::new(number, column, line))
    }
}

/// Where nom's parsers stopped.
pub(super) fn stopped_at<'a>(
    error: nom::Err<nom::error::Error<&'a str>>,
    whole: &'a str,
) -> &'a str {
    match error {
        nom::Err::Error(error) | nom::Err::Failure(error) => error.input,
        nom::Err::Incomplete(_) => &whole[whole.len()..],
    }
}
