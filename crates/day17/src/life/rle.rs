//! Stretch-length encoding. `b` is an inactive cell, `o` an active one and `$` the end of a row, each
//! with an optional count before it, and `!` is the end:
//!
//! ```text
//! #C Lines like this one are comments.
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```

use grid_geometry::Point;
use nom::branch::alt;
use nom::bytes::complete::{tag_no_case, take_till, take_while};
use nom::character::complete::{alpha1, char, digit1, i64, one_of, space0, space1};
use nom::combinator::{eof, opt, recognize, rest, verify};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use puzzle_kit::input::InputErrorKind;

use super::flaw::{Flaw, stopped_at};
use super::{LONGEST_SIDE, Sink, Stretch, lines};

/// Whether the first line that is no comment is a header, or runs that need none.
pub(super) fn is_meant(text: &str) -> bool {
    let are_runs = |line: &str| {
        let runs = line.trim_end_matches('!');
        let is_plain = runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'$'));
        // A title such as "boo!" has no count and no second row.
        is_plain
            && runs.contains('o')
            && runs.contains(|c: char| c == '$' || c.is_ascii_digit())
            && text.contains('!')
    };
    first_line(text).is_some_and(|line| is_header(line) || are_runs(line))
}

/// The lines that are headers.
pub(super) fn headers(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter(|line| is_header(line))
}

/// The text from its first header on.
pub(super) fn from_header(text: &str) -> Option<&str> {
    headers(text).next().map(|header| &text[header.as_ptr().addr() - text.as_ptr().addr()..])
}

/// The rule in the header, or else in the `#r` comment that older files have.
pub(super) fn rule(text: &str) -> Option<&str> {
    let in_header = first_line(text).and_then(|line| header(line).ok()?.1);
    let mut comments = lines(text).take_while(|line| !is_data(line));
    in_header.or_else(|| comments.find_map(|line| line.strip_prefix("#r ").map(str::trim)))
}

pub(super) fn read<'a>(text: &'a str, sink: Sink<'a, '_>) -> Result<(), Flaw<'a>> {
    let mut rest = skip_gaps(comment(text).map_or(text, |(rest, _)| rest));
    if is_header(rest) {
        let line = rest.split(['\n', '\r']).next().unwrap_or(rest);
        let example = "a header such as `x = 3, y = 3, rule = B3/S23`";
        header(line.trim_end())
            .map_err(|error| Flaw::expected(stopped_at(error, line), example))?;
        rest = &rest[line.len()..];
    }
    let mut next = Point::<i64, 2>::ZERO;
    loop {
        let source = skip_gaps(rest);
        let (after_count, length) = count(source)?;
        let Ok((after, symbol)) = one_of::<_, _, ()>("bo.A$!")(after_count) else {
            return Err(no_symbol(after_count, rest));
        };
        match symbol {
            '!' if length > 1 => {
                return Err(Flaw::expected(after_count, "`b`, `o` or `$` after a count"));
            }
            // Whatever follows is a comment.
            '!' => return Ok(()),
            '$' => next = [0, next.y() + length].into(),
            // Golly writes `.` and `A` under a rule that may have more states.
            'b' | '.' => next[0] += length,
            _ => {
                sink(Stretch { start: next, length, source })?;
                next[0] += length;
            }
        }
        rest = after;
    }
}

fn is_data(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

fn first_line(text: &str) -> Option<&str> {
    lines(text).find(|line| is_data(line))
}

fn is_header(line: &str) -> bool {
    (key("x"), digit1, space0, opt(char(',')), key("y")).parse(line).is_ok()
}

/// `name =`, with any spaces.
fn key<'a>(name: &'static str) -> impl Parser<&'a str, Error = nom::error::Error<&'a str>> {
    (space0, tag_no_case(name), space0, char('='), space0)
}

/// The header's rule, if it has one. Its size is not needed, and is often wrong.
fn header(line: &str) -> IResult<&str, Option<&str>> {
    let size = |name| (key(name), digit1, space0, opt(char(',')));
    // Some programs add the pattern's place, as in `h = -1, v = 4`.
    let place = (
        space0,
        verify(alpha1, |name: &str| name.len() == 1),
        key(""),
        i64,
        space0,
        opt(char(',')),
    );
    delimited((size("x"), size("y"), many0_count(place)), opt(preceded(key("rule"), rest)), eof)
        .parse(line)
}

/// A line that starts with `#`, without its end.
fn comment(text: &str) -> IResult<&str, &str> {
    recognize((space0, char('#'), take_till(|c| c == '\n' || c == '\r'))).parse(text)
}

/// Passes over spaces, line ends and comments.
fn skip_gaps(text: &str) -> &str {
    let new_line = recognize((one_of("\r\n"), opt(comment)));
    many0_count(alt((new_line, space1))).parse(text).map_or(text, |(rest, _)| rest)
}

/// The number before a symbol, or 1. Some programs break a line in the middle of one.
fn count(text: &str) -> Result<(&str, i64), Flaw<'_>> {
    let digits = recognize((
        digit1::<_, ()>,
        take_while(|c| matches!(c, '0'..='9' | ' ' | '\t' | '\n' | '\r')),
    ));
    let Ok((rest, Some(digits))) = opt(digits).parse(text) else { return Ok((text, 1)) };
    let append = |count: i64, digit| count.saturating_mul(10).saturating_add(i64::from(digit));
    match digits.chars().filter_map(|c| c.to_digit(10)).fold(0, append) {
        0 => Err(Flaw::new(text, "a run cannot have length 0")),
        count @ ..=LONGEST_SIDE => Ok((rest, count)),
        _ => {
            let message = format!("this run is too long: the limit is {LONGEST_SIDE} cells");
            Err(Flaw::new(text, message).of_kind(InputErrorKind::TooLarge))
        }
    }
}

/// `at` is where a symbol is missing, and `last_end` is where the one before it ended.
fn no_symbol<'a>(at: &'a str, last_end: &'a str) -> Flaw<'a> {
    match at.as_bytes() {
        [] => Flaw::new(last_end, "the pattern ends without its `!`, so it may be cut off"),
        [b'B'..=b'X', ..] | [b'p'..=b'y', b'A'..=b'X', ..] => {
            Flaw::new(at, "this cell has a third state, but cells here are only active or inactive")
        }
        _ => Flaw::expected(at, "`b`, `o`, `$` or `!`"),
    }
}
