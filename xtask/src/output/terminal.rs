//! Results on standard output, and notes and errors on standard error.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use serde::Serialize;

/// Prints a line of results.
pub(crate) fn say(line: impl Display) -> Result<()> {
    print_styled(&(printable(&line.to_string()) + "\n"))
}

/// Prints a line of results for each string.
pub(crate) fn say_each(lines: &[String]) -> Result<()> {
    for line in lines {
        say(line)?;
    }
    Ok(())
}

/// Prints text that is already [`printable`], apart from its colour codes. Those are removed unless
/// standard output is a terminal.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_all(anstream::stdout(), text)
}

pub(crate) fn print_json(value: &impl Serialize) -> Result<()> {
    write_all(io::stdout(), &(serde_json::to_string(value)? + "\n"))
}

fn write_all(mut stdout: impl Write, text: &str) -> Result<()> {
    match stdout.write_all(text.as_bytes()) {
        // A reader such as `head` has closed the pipe. The command must still save its files and
        // exit with the right status.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        result => result.context("cannot write to standard output"),
    }
}

pub(crate) fn note(message: impl Display) {
    print_to_stderr("note", &message.to_string());
}

pub(crate) fn error(error: &anyhow::Error) {
    print_to_stderr("error", &format!("{error:#}"));
}

fn print_to_stderr(label: &str, message: &str) {
    let lines: Vec<_> = message.lines().map(printable).collect();
    // If standard error fails, there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{label}: {}", lines.join("\n"));
}

/// Returns `text` on one line, with its control characters replaced.
pub(super) fn printable(text: &str) -> String {
    text.chars().map(puzzle_kit::input::printable).collect()
}
