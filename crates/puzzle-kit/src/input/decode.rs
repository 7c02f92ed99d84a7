//! From a file's bytes to text.

use std::borrow::Cow;

use super::impostor::by_signature;
use super::{InputError, InputErrorKind, MAX_BYTES};

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark. The mark is dropped. Other bytes
/// are let through only in a comment that starts with `!`, or like `#C `, and become U+FFFD.
///
/// ```
/// use puzzle_kit::input::decode;
///
/// assert_eq!(decode(b"\xff\xfe#\0.\0").unwrap(), "#.");
/// assert!(decode(b"#\0.\0").is_err());
/// ```
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    if bytes.len() > MAX_BYTES {
        return Err(InputError::too_large());
    }
    text_of(bytes).map_err(|error| by_signature(bytes, error.kind()).unwrap_or(error))
}

fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    let text = match bytes {
        [0xff, 0xfe, rest @ ..] => Cow::Owned(utf16(rest, u16::from_le_bytes)?),
        [0xfe, 0xff, rest @ ..] => Cow::Owned(utf16(rest, u16::from_be_bytes)?),
        [0xef, 0xbb, 0xbf, rest @ ..] | rest => utf8(rest)?,
    };
    match text.find('\0') {
        Some(nul) => Err(not_text("a zero byte", &text.as_bytes()[..nul])),
        None => Ok(text),
    }
}

/// As [`decode`], with every line ending in LF and no byte-order mark left at the start.
#[cfg(feature = "cli")]
pub(crate) fn decode_to_plain_lines(bytes: Vec<u8>) -> Result<String, InputError> {
    let text = decode(&bytes)?;
    // Converting a file that has a mark to another encoding can give it a second one.
    let text = text.trim_start_matches('\u{feff}');
    if text.as_bytes() == bytes && !text.contains('\r') {
        // A clean file, which may be large, is not copied.
        return Ok(String::from_utf8(bytes).expect("the bytes equal a string's"));
    }
    let mut pieces = text.split('\r');
    let mut plain = String::with_capacity(text.len());
    plain.extend(pieces.next());
    for after_return in pieces {
        plain.extend((!after_return.starts_with('\n')).then_some('\n'));
        plain.push_str(after_return);
    }
    Ok(plain)
}

fn utf8(bytes: &[u8]) -> Result<Cow<'_, str>, InputError> {
    let error = match str::from_utf8(bytes) {
        Ok(text) => return Ok(Cow::Borrowed(text)),
        Err(error) => error,
    };
    // Old Life files name their authors in Latin-1.
    let is_comment = |line: &[u8]| matches!(line, [b'!', ..] | [b'#', b'A'..=b'Z', b' ', ..]);
    let mut lines = bytes.split(|byte| b"\r\n".contains(byte));
    if lines.all(|line| is_comment(line) || str::from_utf8(line).is_ok()) {
        return Ok(String::from_utf8_lossy(bytes));
    }
    Err(not_text("bytes that are not UTF-8", &bytes[..error.valid_up_to()]))
}

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, InputError> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| not_text("broken UTF-16", text.as_bytes()))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(not_text("broken UTF-16", text.as_bytes())) }
}

fn not_text(what: &str, before: &[u8]) -> InputError {
    let line = 1 + before.iter().filter(|&&byte| byte == b'\n').count();
    let message = format!("the file is not text: line {line} has {what}; save it as plain UTF-8");
    InputError::new(InputErrorKind::NotText, message)
}
