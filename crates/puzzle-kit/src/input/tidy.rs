//! Undoing what editors, shells and web pages do to a text.
//!
//! Tidying drops whole lines, trims lines and swaps one character for another. So every place in
//! the tidied text can be traced back to the original.

use std::iter;

use super::error::printable;
use super::grammar::fence_language;
use super::{Format, Location};
use crate::Note;

/// The data lines of a text in their clean form.
pub(super) struct Tidied<'a> {
    original: &'a str,
    text: String,
    titles: usize,
    notes: Vec<Note>,
}

/// A line that is not blank.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: usize,
    whole: &'a str,
    trimmed: &'a str,
}

impl<'a> Tidied<'a> {
    pub(super) fn new(original: &'a str, format: &Format) -> Self {
        let mut unread = lines(original).peekable();
        let mut skipped = Skipped::default();
        let mut text = String::with_capacity(original.len() + 1);

        let mut following = String::new();
        while let Some(line) = unread.next() {
            following.clear();
            push_plain(&mut following, unread.peek().map_or("", |next| next.trimmed));
            push_plain(&mut text, line.trimmed);
            if fence_language(line.trimmed).is_none() && (format.is_data)(&text, &following) {
                text.push('\n');
                break;
            }
            text.clear();
            skipped.push(line);
        }
        let titles = skipped.count;

        for line in unread {
            push_plain(&mut text, line.trimmed);
            text.push('\n');
        }
        let index_at = |offset: usize| titles + text[..offset].matches('\n').count();
        let remarks = match format.rows {
            Some(rows) => rows.start_of_remarks(&text, |at| is_set_apart(original, index_at(at))),
            None => start_of_closing_fence(&text),
        };
        if let Some(start) = remarks {
            lines(original).skip(index_at(start)).for_each(|line| skipped.push(line));
            text.truncate(start);
        }
        Self { original, text, titles, notes: skipped.note().into_iter().collect() }
    }

    pub(super) fn text(&self) -> &[u8] {
        self.text.as_bytes()
    }

    pub(super) fn into_notes(self) -> Vec<Note> {
        self.notes
    }

    /// Traces the address of a byte of the tidied text back to the original.
    pub(super) fn locate(&self, address: usize) -> Location {
        let offset = address.saturating_sub(self.text.as_ptr().addr());
        let last = self.text.len().saturating_sub(1);
        let before = &self.text[..self.text.floor_char_boundary(offset.min(last))];
        let line_index = before.bytes().filter(|&byte| byte == b'\n').count();
        let column = before.chars().rev().take_while(|&c| c != '\n').count();
        lines(self.original)
            .nth(self.titles + line_index)
            .map_or_else(|| Location::new(1, 1, ""), |line| line.location(column))
    }
}

fn start_of_closing_fence(text: &str) -> Option<usize> {
    let (above, last) = text.trim_end().rsplit_once('\n')?;
    (fence_language(last) == Some("")).then_some(above.len() + 1)
}

/// Whether a blank line is above the line with this index, though none is above the line before.
fn is_set_apart(text: &str, index: usize) -> bool {
    let numbers = lines(text).skip(index.saturating_sub(2)).take(3).map(|line| line.number);
    index >= 2 && matches!(Vec::from_iter(numbers)[..], [a, b, c] if b == a + 1 && c > b + 1)
}

/// Where the first line that is not blank starts.
pub(super) fn first_line(text: &str) -> Option<Location> {
    lines(text).next().map(|line| line.location(0))
}

impl Line<'_> {
    fn location(self, offset: usize) -> Location {
        let indent = self.whole.chars().take_while(|&c| is_blank(c)).count();
        Location::new(self.number, indent + offset + 1, self.whole)
    }
}

/// The lines that are not blank, whichever of LF, CRLF and CR ends each.
fn lines(mut rest: &str) -> impl Iterator<Item = Line<'_>> {
    let split_off = move || {
        if rest.is_empty() {
            return None;
        }
        let length = rest.bytes().position(|b| b == b'\n' || b == b'\r').unwrap_or(rest.len());
        let (line, after) = rest.split_at(length);
        rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or("");
        Some(line)
    };
    iter::zip(1.., iter::from_fn(split_off))
        .map(|(number, whole)| Line { number, whole, trimmed: whole.trim_matches(is_blank) })
        .filter(|line| !line.trimmed.is_empty())
}

/// Space, or a character without width: joining files leaves byte-order marks inside them.
fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}')
}

fn push_plain(text: &mut String, line: &str) {
    if line.is_ascii() {
        return text.push_str(line);
    }
    text.extend(line.chars().map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => '-',
        _ if c.is_whitespace() => ' ',
        _ => c,
    }));
}

/// The lines that were passed over, for the note that names them.
#[derive(Default)]
struct Skipped {
    count: usize,
    named: Vec<String>,
}

impl Skipped {
    fn push(&mut self, line: Line<'_>) {
        const MOST_NAMED: usize = 6;
        self.count += 1;
        if self.named.len() < MOST_NAMED {
            let mut chars = line.trimmed.chars().map(printable);
            let mut shown: String = chars.by_ref().take(50).collect();
            shown.extend(chars.next().map(|_| '…'));
            self.named.push(format!("line {} ({shown})", line.number));
        }
    }

    fn note(mut self) -> Option<Note> {
        if self.count > self.named.len() {
            self.named.push(format!("and {} more", self.count - self.named.len()));
        }
        (self.count > 0)
            .then(|| Note::new(format!("skipped as not data: {}", self.named.join(", "))))
    }
}
