//! All printing. Text from days, files and the site is shown, never obeyed by the terminal.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};

/// Prints a line of results.
pub(crate) fn say(line: impl Display) -> Result<()> {
    print_styled(&(printable(&line.to_string()) + "\n"))
}

/// Prints text that is already [`printable`] but for its colours, which reach only a terminal.
pub(crate) fn print_styled(text: &str) -> Result<()> {
    write_all(anstream::stdout(), text)
}

pub(crate) fn print_json(value: &serde_json::Value) -> Result<()> {
    write_all(io::stdout(), &format!("{value}\n"))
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

/// `text` on one line, with whatever could steer a terminal written as an escape.
pub(crate) fn printable(text: &str) -> String {
    let mut shown = String::new();
    for c in text.chars() {
        let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if c.is_control() || reorders_text {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}
