//! Pieces of grammar that more than one day needs.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, line_ending};
use nom::combinator::eof;
use rustc_hash::FxHashSet;

use super::fault::{Fault, Step};
use super::text::printable;

/// Parses LF, CRLF or the end of the text.
#[inline]
pub fn end_of_line(input: &[u8]) -> Step<'_, ()> {
    alt((line_ending, eof)).map(drop).parse(input)
}

/// Skips any number of empty lines.
#[inline]
pub fn blank_lines(mut input: &[u8]) -> Step<'_, ()> {
    while let [b'\n' | b'\r', rest @ ..] = input {
        input = rest;
    }
    Ok((input, ()))
}

/// Parses a whole line of `#` and `.`, and returns it without its line end.
#[inline]
pub fn cell_row(input: &[u8]) -> Step<'_, &[u8]> {
    let (after, cells) = take_while(is_cell).parse(input)?;
    match end_of_line(after) {
        Ok((rest, ())) => Ok((rest, cells)),
        Err(_) => {
            let message = format!("found {}; expected `#` or `.`", found(after));
            Err(Fault::new(after, message).into())
        }
    }
}

/// Whether `byte` is `#` or `.`.
#[inline]
pub fn is_cell(byte: u8) -> bool {
    byte == b'#' || byte == b'.'
}

/// Parses a decimal number that fits in 32 bits. If it is too large, the error calls it `what`.
#[inline]
pub fn label<'a>(input: &'a [u8], what: &str) -> Step<'a, u32> {
    let (rest, digits) = digit1(input)?;
    let push =
        |number: u32, digit: &u8| number.checked_mul(10)?.checked_add(u32::from(digit - b'0'));
    match digits.iter().try_fold(0, push) {
        Some(number) => Ok((rest, number)),
        None => Err(Fault::new(input, format!("{what} must be from 0 to {}", u32::MAX)).into()),
    }
}

/// Finds the first label that equals an earlier one, and returns their indices `(earlier, later)`.
///
/// ```
/// assert_eq!(puzzle_kit::input::grammar::first_repeat(&[7, 3, 9, 3, 7]), Some((1, 3)));
/// ```
pub fn first_repeat(labels: &[u32]) -> Option<(usize, usize)> {
    /// A bit set is used if it needs at most this many words, plus one for each label.
    const SPARE_WORDS: usize = 64;

    let upper_bound = labels.iter().fold(0, |bits, label| bits | label);
    let words = upper_bound as usize / 64 + 1;
    let later = if words <= SPARE_WORDS + labels.len() {
        repeat_by_bit_set(labels, words)?
    } else {
        repeat_by_hash_set(labels)?
    };
    let earlier = labels.iter().position(|&label| label == labels[later])?;
    Some((earlier, later))
}

/// Returns the index of the first repeated label. Each label must be less than `64 * words`.
fn repeat_by_bit_set(labels: &[u32], words: usize) -> Option<usize> {
    let mut seen = vec![0_u64; words];
    for (index, &label) in labels.iter().enumerate() {
        let word = &mut seen[label as usize / 64];
        let bit = 1 << (label % 64);
        if *word & bit != 0 {
            return Some(index);
        }
        *word |= bit;
    }
    None
}

/// Returns the index of the first repeated label.
fn repeat_by_hash_set(labels: &[u32]) -> Option<usize> {
    let mut seen = FxHashSet::with_capacity_and_hasher(labels.len(), Default::default());
    for (index, &label) in labels.iter().enumerate() {
        if !seen.insert(label) {
            return Some(index);
        }
    }
    None
}

/// For each line, returns the rest of `text` from the start of that line: `a\nb`, and then `b`.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = (0..text.len()).filter(|&offset| offset == 0 || text[offset - 1] == b'\n');
    starts.map(|start| &text[start..])
}

/// Names the first character of `input`, for a message.
pub fn found(input: &[u8]) -> String {
    let opening = String::from_utf8_lossy(&input[..input.len().min(char::MAX_LEN_UTF8)]);
    match opening.chars().next() {
        None | Some('\n' | '\r') => "the end of the line".to_owned(),
        Some('\0' | char::REPLACEMENT_CHARACTER) => "bytes that are not text".to_owned(),
        Some(' ') => "a space".to_owned(),
        Some('`') => "a backtick".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some(c) if c.is_ascii_graphic() => format!("`{c}`"),
        Some(c) => format!("`{}` (U+{:04X})", printable(c), u32::from(c)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_repeat_is_found_among_small_and_large_labels() {
        // Small labels go in a bit set, and large ones in a hash set.
        for base in [0, u32::MAX - 100] {
            let labels = [64, 0, 63, 100, 63, 64].map(|offset| base + offset);
            assert_eq!(first_repeat(&labels), Some((2, 4)));
            assert_eq!(first_repeat(&labels[..4]), None);
        }
    }
}
