//! Errors as the user sees them.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::anyhow;

use crate::DayError;
use crate::input::Location;

/// A mistake on the command line, as opposed to one in the input. It exits with status 2.
#[derive(Clone, Debug)]
pub struct UsageError(String);

impl UsageError {
    /// `message` says what is wrong, and what to write instead.
    pub fn new(message: impl Display) -> Self {
        Self(message.to_string())
    }
}

impl Display for UsageError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for UsageError {}

/// Words a solver's error as `FILE:LINE:COLUMN: message`, with the offending line under it. `text`
/// is what the solver read from the file.
pub(super) fn in_file(file: &str, text: &str, error: &impl DayError) -> anyhow::Error {
    let located = error.input_error().and_then(|error| Some((error.message(), error.location()?)));
    let Some((message, place)) = located else {
        return anyhow!("{file}: {error}");
    };
    in_text(file, text, place, message)
}

/// Words a fault whose `place` may have been counted within a piece of the file's `text`.
pub(super) fn in_text(file: &str, text: &str, place: &Location, message: &str) -> anyhow::Error {
    match place.within(text) {
        Some(place) => at_place(file, &place, message),
        None => anyhow!("{file}: {message}, in `{}`", place.excerpt()),
    }
}

pub(super) fn at_place(file: &str, place: &Location, message: &str) -> anyhow::Error {
    let (line, column) = (place.line().to_string(), place.column());
    let gutter = " ".repeat(line.len());
    anyhow!(
        "{file}:{line}:{column}: {message}\n {line} | {}\n {gutter} | {}",
        place.excerpt(),
        place.pointer()
    )
}

pub(super) fn exit_with(error: &anyhow::Error) -> ExitCode {
    if error.downcast_ref::<io::Error>().is_some_and(|e| e.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

/// Writes a line to standard error. If that is closed, there is nobody left to tell.
pub(super) fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}
