//! Cuts Markdown into headings, paragraphs and code blocks.

use std::ops::Range;

pub(super) struct Element<'a> {
    pub(super) kind: Kind<'a>,
    /// Where its lines are in the Markdown.
    pub(super) bytes: Range<usize>,
}

pub(super) enum Kind<'a> {
    Heading(&'a str),
    Paragraph { is_item: bool },
    Block { number: usize, text: String },
}

impl Element<'_> {
    pub(super) fn starts_part_two(&self) -> bool {
        matches!(self.kind, Kind::Heading(text) if text.eq_ignore_ascii_case("part two"))
    }
}

pub(super) fn outline(markdown: &str) -> Vec<Element<'_>> {
    let mut elements: Vec<Element> = Vec::new();
    let mut lines = markdown.split_inclusive('\n');
    let mut block_count = 0;
    let mut end = 0;
    while let Some(line) = lines.next() {
        let start = end;
        end += line.len();
        let kind = if let Some(fence) = Fence::opened_by(line) {
            let mut text = String::new();
            for line in lines.by_ref() {
                end += line.len();
                if fence.is_closed_by(line) {
                    break;
                }
                text += &line[indent_of(line).min(fence.indent)..];
            }
            block_count += 1;
            Kind::Block { number: block_count, text }
        } else if let Some(text) = heading(line) {
            Kind::Heading(text)
        } else if line.trim().is_empty() {
            continue;
        } else if item_text(line).is_some() {
            Kind::Paragraph { is_item: true }
        } else if let Some(Element { kind: Kind::Paragraph { .. }, bytes }) = elements.last_mut()
            && bytes.end == start
        {
            // An editor may have wrapped the paragraph over several lines.
            bytes.end = end;
            continue;
        } else {
            Kind::Paragraph { is_item: false }
        };
        elements.push(Element { kind, bytes: start..end });
    }
    elements
}

/// A heading's words, without the dashes that the site puts around them.
fn heading(line: &str) -> Option<&str> {
    let text = line.trim_start().strip_prefix('#')?.trim_start_matches('#').strip_prefix(' ')?;
    let text = text.trim().trim_start_matches('\\');
    Some(text.trim_start_matches("---").trim_end_matches("---").trim())
}

/// What follows the bullet or number, if this is a list item.
pub(super) fn item_text(line: &str) -> Option<&str> {
    let line = line.trim_start();
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let markers: &[char] = if after_digits == line { &['-', '*', '+'] } else { &['.', ')'] };
    after_digits.strip_prefix(markers)?.strip_prefix(' ')
}

fn indent_of(line: &str) -> usize {
    line.bytes().take_while(|&byte| byte == b' ').count()
}

struct Fence {
    symbol: char,
    length: usize,
    indent: usize,
}

impl Fence {
    fn opened_by(line: &str) -> Option<Self> {
        let indent = indent_of(line);
        let symbol = line[indent..].chars().next().filter(|c| matches!(c, '`' | '~'))?;
        let language = line[indent..].trim_start_matches(symbol);
        let length = line.len() - indent - language.len();
        (length >= 3 && !language.contains('`')).then_some(Self { symbol, length, indent })
    }

    fn is_closed_by(&self, line: &str) -> bool {
        let fence = line.trim();
        fence.len() >= self.length && fence.chars().all(|c| c == self.symbol)
    }
}
