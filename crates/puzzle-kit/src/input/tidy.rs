//! Undoing what editors, shells and web pages do to a text.
//!
//! Tidying drops whole lines, trims lines and swaps one character for another. So every place in
//! the tidied text can be traced back to the original.

use super::location::Location;
use super::remarks::{IsData, data_of};
use super::text::{filled_lines, offset_of, plain_chars, printable};
use crate::outcome::Note;

/// The data lines of a text in their clean form.
pub(super) struct Tidied<'a> {
    original: &'a str,
    /// The slice of the original that has the data.
    data: &'a str,
    pub(super) text: String,
}

impl<'a> Tidied<'a> {
    pub(super) fn new(original: &'a str, is_data: IsData) -> Self {
        let data = data_of(original, is_data).unwrap_or(&original[..0]);
        let mut text = String::with_capacity(data.len() + 1);
        for line in filled_lines(data) {
            if line.is_ascii() {
                text.push_str(line)
            } else {
                text.extend(plain_chars(line))
            }
            text.push('\n');
        }
        Self { original, data, text }
    }

    /// Names the lines that were skipped, if any were.
    pub(super) fn note(&self) -> Option<Note> {
        const MOST_NAMED: usize = 6;
        let (above, rest) = self.original.split_at(offset_of(self.original, self.data));
        let mut skipped = filled_lines(above).chain(filled_lines(&rest[self.data.len()..]));
        let name = |line: &str| {
            let mut chars = line.chars().map(printable);
            let mut shown: String = chars.by_ref().take(50).collect();
            shown.extend(chars.next().map(|_| '…'));
            format!("line {} ({shown})", Location::of(self.original, line).line())
        };
        let mut names: Vec<_> = skipped.by_ref().take(MOST_NAMED).map(name).collect();
        if let more @ 1.. = skipped.count() {
            names.push(format!("and {more} more"));
        }
        (!names.is_empty()).then(|| Note::new(format!("skipped as not data: {}", names.join(", "))))
    }

    /// Traces the address of a byte of the tidied text back to the original.
    pub(super) fn locate(&self, address: usize) -> Location {
        let offset = address.saturating_sub(self.text.as_ptr().addr());
        let tidy = Location::at(&self.text, offset.min(self.text.len().saturating_sub(1)));
        let line = filled_lines(self.data).nth(tidy.line() - 1).unwrap_or(self.data);
        let start = line.char_indices().nth(tidy.column() - 1).map_or(line.len(), |(at, _)| at);
        Location::of(self.original, &line[start..])
    }
}
