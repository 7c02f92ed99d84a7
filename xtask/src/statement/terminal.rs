//! Lays a statement out for reading in a terminal.

use super::outline::{Kind, item_text, outline};
use super::spans::spans;

pub(super) fn numbered(markdown: &str) -> String {
    let mut shown = String::new();
    let mut previous_end = 0;
    for element in outline(markdown) {
        if element.bytes.start > previous_end && !shown.is_empty() {
            shown.push('\n');
        }
        previous_end = element.bytes.end;
        let source = markdown[element.bytes].trim_end();
        match element.kind {
            Kind::Heading(text) => shown += &format!("--- {} ---\n", readable(text)),
            Kind::Paragraph { .. } => {
                let text = item_text(source).unwrap_or(source);
                let marker = &source[..source.len() - text.len()];
                shown += &format!("{marker}{}\n", readable(text));
            }
            Kind::Block { number, text } => {
                shown += &format!("[block {number}]\n");
                for line in text.lines() {
                    let indent = if line.is_empty() { "" } else { "    " };
                    shown += &format!("{indent}{line}\n");
                }
            }
        }
    }
    // A terminal would obey control characters instead of showing them.
    shown.replace(|c: char| c.is_control() && c != '\n' && c != '\t', "\u{fffd}")
}

/// Plain text, with backticks around code and stars around emphasis.
fn readable(paragraph: &str) -> String {
    let mut shown = String::new();
    for group in spans(paragraph).chunk_by(|a, b| a.is_emphasised == b.is_emphasised) {
        let star = if group[0].is_emphasised { "*" } else { "" };
        shown += star;
        for span in group {
            let tick = if span.is_code { "`" } else { "" };
            shown.extend([tick, &span.text, tick]);
        }
        shown += star;
    }
    shown
}
