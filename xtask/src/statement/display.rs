//! Formats a statement for reading in a terminal.

use super::markdown::{Element, Span, elements};

/// Returns the statement as plain text, with a label such as `[block 3]` above each code block.
pub(super) fn numbered(markdown: &str) -> String {
    let mut shown = String::new();
    let mut follows_item = false;
    for element in elements(markdown) {
        let is_item = matches!(element, Element::Paragraph { bullet: Some(_), .. });
        // A blank line separates the elements, except for the items of a list.
        let continues_list = is_item && follows_item;
        if !shown.is_empty() && !continues_list {
            shown.push('\n');
        }
        follows_item = is_item;
        match element {
            Element::Heading { text, .. } => shown += &format!("--- {text} ---\n"),
            Element::Paragraph { bullet, spans } => {
                shown += &format!("{}{}\n", bullet.unwrap_or_default(), readable(&spans));
            }
            Element::Block { number, text } => {
                shown += &format!("[block {number}]\n");
                for line in text.lines() {
                    let indent = if line.is_empty() { "" } else { "    " };
                    shown += &format!("{indent}{line}\n");
                }
            }
        }
    }
    shown
}

/// Plain text, with backticks around code and stars around emphasis.
fn readable(spans: &[Span]) -> String {
    let mut shown = String::new();
    for group in spans.chunk_by(|a, b| a.is_emphasised == b.is_emphasised) {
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
