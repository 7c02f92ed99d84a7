//! Pieces of grammar that more than one day needs.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, line_ending};
use nom::combinator::eof;
use rustc_hash::FxHashSet;

use super::fault::{Fault, Step};
use super::text::printable;

/// LF, CRLF or the end of the text.
#[inline]
pub fn end_of_line(input: &[u8]) -> Step<'_, ()> {
    alt((line_ending, eof)).map(drop).parse(input)
}

/// Any number of empty lines.
#[inline]
pub fn blank_lines(mut input: &[u8]) -> Step<'_, ()> {
    while let [b'\n' | b'\r', rest @ ..] = input {
        input = rest;
    }
    Ok((input, ()))
}

/// A whole line of `#` and `.`, given without its end.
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

/// Digits that fit in 32 bits. `what` names the number in the complaint when they do not.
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

/// The indices of the first of `labels` that repeats an earlier one, after that earlier one's.
///
/// ```
/// assert_eq!(puzzle_kit::input::grammar::first_repeat(&[7, 3, 9, 3, 7]), Some((1, 3)));
/// ```
pub fn first_repeat(labels: &[u32]) -> Option<(usize, usize)> {
    let words = labels.iter().fold(0, |all, label| all | label) as usize / 64 + 1;
    let second = if words <= 64 + labels.len() {
        let mut seen = vec![0_u64; words];
        labels.iter().position(|&label| {
            let (word, bit) = (&mut seen[label as usize / 64], 1 << (label % 64));
            *word ^= bit;
            *word & bit == 0
        })
    } else {
        let mut seen = FxHashSet::with_capacity_and_hasher(labels.len(), Default::default());
        labels.iter().position(|&label| !seen.insert(label))
    }?;
    Some((labels.iter().position(|&label| label == labels[second])?, second))
}

/// For each line of `text`, all of the text from its start on.
pub fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    let starts = (0..text.len()).filter(|&at| at == 0 || text[at - 1] == b'\n');
    starts.map(|at| &text[at..])
}

/// Names the first character of `input`, for a message.
pub fn found(input: &[u8]) -> String {
    let opening = String::from_utf8_lossy(&input[..input.len().min(4)]);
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
