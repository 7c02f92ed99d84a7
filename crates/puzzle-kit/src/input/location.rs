//! A place in a file.

use super::text::{BYTE_ORDER_MARK, lines, printable};

/// A place in the text as the user saved it.
///
/// It remembers the memory address of the place. So a place that was found within one line or block
/// can be [counted again](Self::within) from the top of the whole file.
#[derive(Clone, Debug, Eq)]
pub struct Location {
    line: usize,
    column: usize,
    excerpt: String,
    address: usize,
}

/// How many characters of a long line are shown on either side of the place.
const CONTEXT: usize = 60;

impl Location {
    /// The place that is `offset` bytes into `text`. An offset past the end means the end.
    pub fn at(text: &str, offset: usize) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |line_end| line_end + 1);
        let chars_before = before[line_start..].trim_start_matches(BYTE_ORDER_MARK).chars().count();
        let line_text = lines(&text[line_start..]).next().unwrap_or_default();
        Self {
            line: lines(&text[..line_start]).count() + 1,
            column: chars_before + 1,
            excerpt: excerpt(line_text.trim_start_matches(BYTE_ORDER_MARK), chars_before),
            address: text.as_ptr().addr() + before.len(),
        }
    }

    /// The place where `piece`, which is a slice of `text`, starts.
    pub fn of(text: &str, piece: &str) -> Self {
        Self::at(text, piece.as_ptr().addr().wrapping_sub(text.as_ptr().addr()))
    }

    /// The place of the byte at `address`, if that is in `text` or just past its end.
    pub(crate) fn of_address(text: &str, address: usize) -> Option<Self> {
        let offset = address.wrapping_sub(text.as_ptr().addr());
        (offset <= text.len()).then(|| Self::at(text, offset))
    }

    /// The same place, counted from the top of `whole`. `None` if it was found in a text that is
    /// not a slice of `whole`, such as a changed copy.
    pub fn within(&self, whole: &str) -> Option<Self> {
        Self::of_address(whole, self.address)
    }

    /// The line's number, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, shortened around the column if it is long, and safe to show on a terminal.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// A caret that points at the column when it is printed under the excerpt.
    pub fn pointer(&self) -> String {
        // A shortened line has a `…` and `CONTEXT` characters before the place.
        " ".repeat((self.column - 1).min(CONTEXT + 1)) + "^"
    }
}

/// Returns the part of `line` around the place that has `chars_before` characters before it. A `…`
/// marks each end that was cut.
fn excerpt(line: &str, chars_before: usize) -> String {
    let mut excerpt = String::new();
    if chars_before > CONTEXT {
        excerpt.push('…');
    }
    let mut rest = line.chars().skip(chars_before.saturating_sub(CONTEXT));
    excerpt.extend(rest.by_ref().take(2 * CONTEXT).map(printable));
    if rest.next().is_some() {
        excerpt.push('…');
    }
    excerpt
}

/// Two copies of one text have the same places, so the address does not count.
impl PartialEq for Location {
    fn eq(&self, other: &Self) -> bool {
        (self.line, self.column, &self.excerpt) == (other.line, other.column, &other.excerpt)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_caret_is_under_the_place_in_a_line_of_any_length() {
        for (end, indent) in ["\n", "\r\n", "\r", "\r\r\n"].into_iter().zip([0, 60, 61, 500]) {
            let text = format!("a{end}{end}{}x{}{end}b", "é".repeat(indent), "\t".repeat(200));
            let place = Location::at(&text, text.find('x').unwrap());
            assert_eq!((place.line(), place.column()), (3, indent + 1));
            assert_eq!(place.excerpt().chars().nth(place.pointer().len() - 1), Some('x'));
        }
    }

    #[test]
    fn an_excerpt_marks_the_ends_that_were_cut() {
        let line = "x".repeat(300);
        let shown = "x".repeat(2 * CONTEXT);
        assert_eq!(Location::at(&shown, 0).excerpt(), shown);
        assert_eq!(Location::at(&line, 0).excerpt(), format!("{shown}…"));
        assert_eq!(Location::at(&line, 150).excerpt(), format!("…{shown}…"));
    }
}
