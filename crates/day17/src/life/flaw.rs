//! What is wrong with a Life file, and where.

use puzzle_kit::input::grammar::found;
use puzzle_kit::input::{InputError, InputErrorKind, Location};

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
        InputError::new(self.kind, self.message).at(Location::of(text, self.at))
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
