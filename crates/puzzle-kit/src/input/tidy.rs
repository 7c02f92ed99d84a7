//! Undoing what editors, shells and web pages do to a text.
//!
//! Tidying drops whole lines, trims lines and swaps one character for another. So every place in
//! the tidied text can be traced back to the original.

use super::location::Location;
use super::remarks::Sections;
use super::text::{filled_lines, plain_chars};
use crate::outcome::Note;

/// The data lines of a text in their clean form.
pub(super) struct Tidied<'a> {
    original: &'a str,
    sections: Sections<'a>,
    pub(super) text: String,
}

impl<'a> Tidied<'a> {
    pub(super) fn new(original: &'a str, is_data: impl Fn(&str, &str) -> bool) -> Self {
        let sections = Sections::new(original, is_data);
        let data = sections.data();
        let mut text = String::with_capacity(data.len() + 1);
        for line in filled_lines(data) {
            if line.is_ascii() {
                text.push_str(line)
            } else {
                text.extend(plain_chars(line))
            }
            text.push('\n');
        }
        Self { original, sections, text }
    }

    /// Names the lines that were skipped, if any were.
    pub(super) fn note(&self) -> Option<Note> {
        self.sections.note(|_| false)
    }

    /// Traces the address of a byte of the tidied text back to the original.
    pub(super) fn locate(&self, address: usize) -> Location {
        let offset = address.saturating_sub(self.text.as_ptr().addr());
        let last_offset = self.text.len().saturating_sub(1);
        let place = Location::at(&self.text, offset.min(last_offset));

        // Each tidied line comes from one filled line of the data, character for character.
        let data = self.sections.data();
        let line = filled_lines(data).nth(place.line() - 1).unwrap_or(data);
        let start = match line.char_indices().nth(place.column() - 1) {
            Some((start, _)) => start,
            None => line.len(),
        };
        Location::of(self.original, &line[start..])
    }
}
