//! Why a text was refused.

use std::fmt::{self, Display};

use super::location::Location;
use super::text::MAX_BYTES;

/// A refused input: what is wrong and, if one place is to blame, where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct InputError {
    kind: InputErrorKind,
    message: String,
    location: Option<Location>,
}

/// The kinds of [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// There is nothing but blank space.
    Empty,
    /// There is more than [`MAX_BYTES`].
    TooLarge,
    /// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
    NotText,
    /// It is a server's reply, such as a web page or the puzzle site's log-in message.
    SitePage,
    /// Nothing in it looks like this day's data.
    OtherPuzzle,
    /// A line does not fit the grammar.
    Syntax,
    /// Something that must be unique is there twice.
    Repeated,
    /// It is a placeholder for an input that git has not fetched or decrypted.
    OtherFile,
}

/// The error of a day's solver.
pub trait DayError: std::error::Error + Send + Sync + 'static {
    /// The fault in the input's text, if that is what this error is. The command line then shows
    /// the offending line.
    fn input_error(&self) -> Option<&InputError> {
        None
    }
}

impl DayError for InputError {
    fn input_error(&self) -> Option<&InputError> {
        Some(self)
    }
}

impl InputError {
    /// An error of this kind that names no place.
    pub fn new(kind: InputErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None }
    }

    /// The error for a text of more than [`MAX_BYTES`].
    pub fn too_large() -> Self {
        let message = format!("it is larger than the limit of {} MiB", MAX_BYTES >> 20);
        Self::new(InputErrorKind::TooLarge, message)
    }

    /// Returns the same error, pointing at `location`.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> InputErrorKind {
        self.kind
    }

    /// What is wrong and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place to blame, if there is one.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// The error as `FILE:LINE:COLUMN: message`, with the offending line under it.
    pub fn in_file(&self, file: impl Display) -> String {
        let Some(place) = &self.location else { return format!("{file}: {}", self.message) };
        let line = place.line().to_string();
        let heading = format!("{file}:{line}:{}: {}", place.column(), self.message);
        let gutter = " ".repeat(line.len());
        let (excerpt, pointer) = (place.excerpt(), place.pointer());
        format!("{heading}\n {line} | {excerpt}\n {gutter} | {pointer}")
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(place) = &self.location {
            write!(f, "line {}, column {}: ", place.line(), place.column())?;
        }
        f.write_str(&self.message)
    }
}
