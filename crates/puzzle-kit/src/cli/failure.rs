//! Errors as the user sees them.

use std::fmt::{self, Display};
use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::anyhow;

use crate::DayError;
use crate::input::InputError;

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

/// Words a solver's error as `FILE:LINE:COLUMN: message`, with the offending line under it.
pub(super) fn in_file(file: &str, error: &impl DayError) -> anyhow::Error {
    let located = error
        .input_error()
        .and_then(|error: &InputError| Some((error.message(), error.location()?)));
    let Some((message, place)) = located else {
        return anyhow!("{file}: {error}");
    };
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
