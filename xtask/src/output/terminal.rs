//! Results on standard output, and notes and errors on standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Prints a line of results.
pub(crate) fn say(line: impl Display) -> Result<()> {
    print_styled(&(printable(&line.to_string()) + "\n"))
}

/// Prints text that is already [`printable`] but for its colours, which reach only a terminal.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_all(anstream::stdout(), text)
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    write_all(io::stdout(), &(serde_json::to_string(value)? + "\n"))
}

fn write_all(mut stdout: impl Write, text: &str) -> Result<()> {
    match stdout.write_all(text.as_bytes()) {
        // The reader has seen enough, but files must still be saved and the exit status be true.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(crate) fn note(message: impl Display) {
    tell("note", &message.to_string());
}

pub(crate) fn error(error: &anyhow::Error) {
    tell("error", &format!("{error:#}"));
}

fn tell(label: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}

/// `text` on one line, without whatever could steer a terminal.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(puzzle_kit::input::printable).collect()
}
