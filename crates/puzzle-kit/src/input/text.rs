//! From a file's bytes to lines of text.

#[cfg(feature = "files")]
use std::borrow::Cow;

/// The most text that any day reads: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

pub(super) const BYTE_ORDER_MARK: char = '\u{feff}';
const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// Converts a file's bytes to the text that a day gets, with LF line ends and no byte-order mark.
///
/// It reads UTF-8, and UTF-16 with a byte-order mark. Invalid bytes become U+FFFD, which a grammar
/// or [`check_is_input`](super::check_is_input) then refuses.
///
/// ```
/// assert_eq!(puzzle_kit::input::decode(b"\xff\xfe#\0.\0\r\0\n\0"), "#.\n");
/// ```
#[cfg(feature = "files")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    // This switches to UTF-16 if the bytes start with its mark.
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Converting a file that has a mark to another encoding can give it a second one.
    let unmarked = text.trim_start_matches(BYTE_ORDER_MARK);
    if unmarked.len() == text.len() && !text.contains('\r') {
        return text;
    }
    let mut plain = String::with_capacity(text.len() + 1);
    plain.extend(lines(unmarked).flat_map(|line| [line, "\n"]));
    if !text.ends_with(['\n', '\r']) {
        plain.pop();
    }
    plain.into()
}

/// Like [`str::lines`], but a lone CR ends a line too. CR CR LF is one line end: it is what
/// converting a file to CRLF twice produces.
///
/// ```
/// assert!(puzzle_kit::input::lines("a\rb\r\r\n\nc\r").eq(["a", "b", "", "c"]));
/// ```
pub fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split_inclusive('\n').flat_map(|piece| {
        let unended = match piece.strip_suffix('\n') {
            Some(line) => line.trim_end_matches('\r'),
            None => piece.strip_suffix('\r').unwrap_or(piece),
        };
        unended.split('\r')
    })
}

/// Replaces a character that would control a terminal, and returns any other unchanged.
pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        // These change the direction of the text.
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// Returns the lines that are not blank, without the space around them.
pub fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    // Pasting and joining files leave characters without width, such as byte-order marks.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, ZERO_WIDTH_SPACE | BYTE_ORDER_MARK);
    lines(text).map(move |line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// The characters of `line`, with ASCII spaces and dashes in place of their look-alikes.
pub(super) fn plain_chars(line: &str) -> impl Iterator<Item = char> {
    line.chars().map(|c| match c {
        // Hyphens, dashes and minus signs.
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => '-',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}

/// Returns the byte offset of `piece`, which must be a slice of `text`.
pub(super) fn offset_of(text: &str, piece: &str) -> usize {
    piece.as_ptr().addr() - text.as_ptr().addr()
}

#[cfg(all(test, feature = "files"))]
mod tests {
    use super::decode;

    #[test]
    fn every_encoding_and_line_end_gives_the_same_text() {
        for clean in ["é#\n\n .\n", "é#\n\n ."] {
            for (end, marks) in [("\n", 1), ("\r\n", 1), ("\r", 1), ("\r\r\n", 2)] {
                let saved = "\u{feff}".repeat(marks) + &clean.replace('\n', end);
                let utf8 = saved.as_bytes().to_vec();
                let utf16_le = saved.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let utf16_be = saved.encode_utf16().flat_map(u16::to_be_bytes).collect();
                for bytes in [utf8, utf16_le, utf16_be] {
                    assert_eq!(decode(&bytes), clean, "{saved:?}");
                }
            }
        }
    }
}
