//! Pieces of grammar that more than one day needs.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::character::complete::{digit1, line_ending};
use nom::combinator::eof;
use rustc_hash::FxHashSet;

use super::error::printable;
use super::{Fault, Step};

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
        Some(' ') => "a space".to_owned(),
        Some('`') => "a backtick".to_owned(),
        Some('\t') => "a tab".to_owned(),
        Some(c) if c.is_ascii_graphic() => format!("`{c}`"),
        Some(c) => format!("`{}` (U+{:04X})", printable(c), u32::from(c)),
    }
}

/// The language that a Markdown fence names, which may be empty, if the line is a fence and no more.
///
/// ```
/// use puzzle_kit::input::grammar::fence_language;
///
/// assert_eq!(fence_language("~~~ text"), Some("text"));
/// assert_eq!(fence_language("~~~#.#."), None);
/// ```
pub fn fence_language(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line.strip_prefix("```").or(line.strip_prefix("~~~"))?;
    let language = rest.trim_start_matches(['`', '~']).trim_start();
    language.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some(language)
}

/// Whether a line is a row of `#` and `.`, whole or damaged, and not a title. `next` is the line
/// after it.
///
/// Skipping a damaged first row would change the answer in silence, so a doubtful line is a row.
///
/// ```
/// use puzzle_kit::input::grammar::resembles_cells;
///
/// assert!(resembles_cells("x.#.", "..##"));
/// assert!(!resembles_cells("## Day 17", "..##"));
/// ```
pub fn resembles_cells(line: &str, next: &str) -> bool {
    let heading = line.trim_start_matches('#').strip_prefix(' ').filter(|rest| has_word(rest));
    let text = heading.map_or(line, |rest| rest.trim_end_matches(['#', ' ']));
    let cells = text.bytes().filter(|&byte| is_cell(byte)).count();
    let visible = text.chars().filter(|c| !c.is_whitespace()).count();
    let is_as_wide = line.chars().count() == next.len() && next.bytes().all(is_cell);
    let is_one_piece = !line.contains(' ') && (is_as_wide || line.contains('#'));
    let is_underline = text.bytes().all(|byte| b"-=_*".contains(&byte));
    let is_dated = count_digits(text) > 1 && !text.contains('#');
    // A title can also share its line with the first row.
    let ends_in_row = text
        .rsplit(' ')
        .next()
        .is_some_and(|last| last.len() == next.len() && last.bytes().all(is_cell));
    has_run_of_cells(text)
        || ends_in_row
        || is_one_piece
        || 2 * cells >= visible
        || !(has_word(text) || is_underline || is_dated)
}

/// Whether there are cells side by side, other than the dots of an ellipsis.
pub(super) fn has_run_of_cells(text: &str) -> bool {
    let mut runs = text.as_bytes().split(|&byte| !is_cell(byte));
    runs.any(|run| run.len() > 3 || (run.len() > 1 && run.contains(&b'#')))
}

/// Whether a line could be a header of `word`, given in lower case, and a number: whole, cut off,
/// mistyped or marked up.
///
/// ```
/// use puzzle_kit::input::grammar::resembles_header;
///
/// assert!(["Ti", "**Tile 7:**", "Tlie 7:"].iter().all(|line| resembles_header(line, "tile")));
/// assert!(!resembles_header("Tile 7 is a corner", "tile"));
/// ```
pub fn resembles_header(line: &str, word: &str) -> bool {
    let text = line.trim_start_matches(|c: char| !c.is_alphanumeric());
    let rest = text.trim_start_matches(char::is_alphabetic);
    let found = text[..text.len() - rest.len()].to_lowercase();
    let after_number = rest.trim_start_matches(|c: char| c == ' ' || c.is_ascii_digit());
    let is_closed = count_digits(rest) > 0 && after_number.starts_with([':', '-']);
    let is_comment = line.starts_with(['/', '#', ';']);
    if found == word {
        !has_word(rest) || is_closed && !is_comment
    } else if rest.is_empty() {
        !found.is_empty() && word.starts_with(&found)
    } else {
        line.ends_with([':', '-']) && !has_word(rest) && is_one_slip_from(&found, word)
    }
}

fn count_digits(text: &str) -> usize {
    text.bytes().filter(u8::is_ascii_digit).count()
}

/// Whether one letter is added, lost or changed, or two neighbours are swapped.
fn is_one_slip_from(found: &str, word: &str) -> bool {
    let (mut found, mut word) = (found.as_bytes(), word.as_bytes());
    while !word.is_empty() && found.first() == word.first() {
        (found, word) = (&found[1..], &word[1..]);
    }
    while !word.is_empty() && found.last() == word.last() {
        (found, word) = (&found[..found.len() - 1], &word[..word.len() - 1]);
    }
    matches!((found, word), ([] | [_], [] | [_])) || word.len() == 2 && found == [word[1], word[0]]
}

/// Whether there are two different letters in a row, or a letter of a script that needs only one.
pub(super) fn has_word(text: &str) -> bool {
    let mut pairs = text.chars().zip(text.chars().skip(1));
    pairs.any(|(a, b)| a != b && a.is_alphabetic() && b.is_alphabetic())
        || text.chars().any(|c| c.is_alphabetic() && c >= '\u{2e80}')
}

/// Cuts `text` into parts of about `size` bytes that can be parsed side by side. Each later part
/// begins with a line that starts with `header`.
///
/// ```
/// use puzzle_kit::input::grammar::split_at_headers;
///
/// let parts = split_at_headers(b"T1\n..\nT2\n##\nT3\n", b"T", 4);
/// assert_eq!(parts, [&b"T1\n..\n"[..], b"T2\n##\n", b"T3\n"]);
/// ```
pub fn split_at_headers<'a>(mut text: &'a [u8], header: &[u8], size: usize) -> Vec<&'a [u8]> {
    let starts_block = |text: &[u8], at: usize| {
        text[at - 1] == b'\n'
            && text[at..].get(..header.len()).is_some_and(|word| word.eq_ignore_ascii_case(header))
    };
    let mut parts = Vec::new();
    while let Some(cut) = (size.max(1)..text.len()).find(|&at| starts_block(text, at)) {
        let (part, rest) = text.split_at(cut);
        parts.push(part);
        text = rest;
    }
    parts.push(text);
    parts
}
