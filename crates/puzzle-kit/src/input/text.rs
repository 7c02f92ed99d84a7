//! From a file's bytes to lines of text.

#[cfg(feature = "files")]
use std::borrow::Cow;

/// The most text that any day reads: 256 MiB.
pub const MAX_BYTES: usize = 256 << 20;

/// The text as a day gets it, with LF line ends and no byte-order mark, from UTF-8 or from UTF-16
/// with a mark. Other bytes become U+FFFD, for a grammar or [`check_is_input`](super::check_is_input)
/// to refuse.
///
/// ```
/// assert_eq!(puzzle_kit::input::decode(b"\xff\xfe#\0.\0\r\0\n\0"), "#.\n");
/// ```
#[cfg(feature = "files")]
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    // Converting a file that has a mark to another encoding can give it a second one.
    let unmarked = text.trim_start_matches('\u{feff}');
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

/// As [`str::lines`], but a lone CR ends a line too. CR CR LF, which a second conversion to CRLF
/// leaves, ends only one.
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

/// Replaces the characters that would steer a terminal instead of showing on it.
pub fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}

/// The lines that are not blank, without the space round them.
pub fn filled_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    // Pasting and joining files leave characters without width, such as byte-order marks.
    let is_blank = |c: char| c.is_whitespace() || matches!(c, '\u{200b}' | '\u{feff}');
    lines(text).map(move |line| line.trim_matches(is_blank)).filter(|line| !line.is_empty())
}

/// The characters of `line`, with ASCII spaces and dashes in place of their look-alikes.
pub(super) fn plain_chars(line: &str) -> impl Iterator<Item = char> {
    line.chars().map(|c| match c {
        '\u{2010}'..='\u{2015}' | '\u{2212}' | '\u{fe63}' | '\u{ff0d}' => '-',
        _ if c.is_whitespace() && !c.is_ascii() => ' ',
        _ => c,
    })
}

/// Where in `text` its slice `piece` starts.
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
                let utf16 =
                    |unit: fn(u16) -> [u8; 2]| saved.encode_utf16().flat_map(unit).collect();
                for bytes in
                    [saved.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
                {
                    let bytes: Vec<u8> = bytes;
                    assert_eq!(decode(&bytes), clean, "{saved:?}");
                }
            }
        }
    }
}
