//! Run-length encoding. `b` is an inactive cell, `o` an active one and `$` the end of a row, each
//! with an optional count before it. `!` is the end, and whatever follows it is a comment:
//!
//! ```text
//! #C Lines like this one are comments.
//! x = 3, y = 3, rule = B3/S23
//! bo$2bo$3o!
//! ```
//!
//! Older files name their rule in a line such as `#r 23/3`, and mark some active cells with `x`,
//! `y` or `z`.

use grid_geometry::Point;
use nom::bytes::complete::{tag_no_case, take_while, take_while1};
use nom::character::complete::{char, digit1};
use nom::sequence::terminated;
use nom::{Finish, IResult, Parser};
use puzzle_kit::input::{InputError, InputErrorKind, Sections, filled_lines};

use super::lif::is_point;
use super::own_rule;
use super::plaintext::is_row;
use super::source::{LONGEST_SIDE, Run, Source, Visit};

/// Whether a text without a header has runs above any row, and their end.
pub(super) fn is_meant(text: &str) -> bool {
    let first_cells = filled_lines(text).find(|line| is_runs(line) || is_dotted_row(line));
    first_cells.is_some_and(is_runs) && text.contains('!')
}

pub(super) fn is_header(line: &str) -> bool {
    (size("x"), tag_no_case("y"), equals).parse(line).is_ok()
}

/// Where a header starts in a line that is no comment, perhaps after a label.
fn find_header(line: &str) -> Option<usize> {
    let mut starts = line.match_indices(['x', 'X']).map(|(at, _)| at);
    starts.find(|&at| !is_comment(line) && is_header(&line[at..]))
}

fn is_runs(line: &str) -> bool {
    let runs = line.trim_end_matches('!');
    let is_plain =
        runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'x'..=b'z' | b'$'));
    // A title such as "boo!" has no count and no second row.
    is_plain && runs.contains(['b', 'o']) && runs.contains(|c: char| c == '$' || c.is_ascii_digit())
}

/// A row of another format. Without a dot it could be a comment, or a line under a title.
fn is_dotted_row(line: &str) -> bool {
    is_row(line) && line.len() > 1 && line.contains('.')
}

/// The pattern starts at its header, or at the first line that looks like cells.
pub(super) fn sections(text: &str) -> Sections<'_> {
    let ends_a_row = |line: &str| !is_comment(line) && (line.contains("b$") || line.contains("o$"));
    let is_data = |line: &str, _: &str| {
        find_header(line).is_some() || is_runs(line) || ends_a_row(line) || is_dotted_row(line)
    };
    Sections::new(text, is_data).without_remarks_below()
}

fn is_comment(line: &str) -> bool {
    line.starts_with('#')
}

/// The pattern up to its `!`, and the comment that follows that.
pub(super) fn split_at_end(pattern: &str) -> (&str, &str) {
    let mut lines = filled_lines(pattern).filter(|line| !is_comment(line));
    let end = lines.find_map(|line| line.split_once('!'));
    end.map_or((pattern, ""), |(_, after)| Source(pattern).split_before(after))
}

/// The rule that the file names, if it names one.
pub(super) fn rule<'a>(file: Source<'a>, pattern: &'a str) -> Option<&'a str> {
    let (title, _) = file.split_before(pattern);
    let (cells, after_end) = split_at_end(pattern);
    let lines = filled_lines(title).chain(filled_lines(cells));

    let in_header = filled_lines(cells).next().and_then(|line| header(line).ok()?.1);
    let marked =
        || lines.clone().filter(|line| !is_position(line)).filter_map(own_rule::after_mark);
    in_header
        .or_else(|| marked().next_back())
        .or_else(|| own_rule::in_remarks(lines.clone().chain(filled_lines(after_end))))
}

/// In RLE, `#R` with two numbers says where the pattern lies.
fn is_position(line: &str) -> bool {
    line.strip_prefix("#R").is_some_and(|place| is_point(place.trim()))
}

/// Reads `pattern`, which is the part of the file below its title.
pub(super) fn read<'a>(
    file: Source<'a>,
    pattern: &'a str,
    visit: Visit<'a, '_>,
) -> Result<(), InputError> {
    let mut lines = filled_lines(pattern).filter(|line| !is_comment(line)).peekable();
    let mut end = pattern;
    if let Some(line) = lines.next_if(|line| find_header(line).is_some()) {
        let example = "a header such as `x = 3, y = 3, rule = B3/S23`";
        header(line).finish().map_err(|error| file.expected(error.input, example))?;
        if let Some(at) = line.find(['$', '!']) {
            return Err(file.error(&line[at..], "the cells must start below the header's line"));
        }
        end = &line[line.len()..];
    }

    let mut next = Point::<i64, 2>::ZERO;
    // The count so far, and where it starts. Some programs break a line in the middle of one.
    let mut count: Option<(i64, &str)> = None;
    for line in lines {
        for (at, symbol) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let rest = &line[at..];
            let (length, written) = count.take().unwrap_or((0, rest));
            if let Some(digit) = symbol.to_digit(10) {
                count = Some((with_digit(file, length, digit, written)?, written));
                continue;
            }
            match rest.as_bytes() {
                [b'!', ..] if length <= 1 => return Ok(()),
                [b'!', ..] => return Err(file.expected(rest, "`b`, `o` or `$` after a count")),
                [b'$', ..] => next = [0, next.y() + length.max(1)].into(),
                // Under a rule that may have more states, Golly writes them `.`, `A`, `B`, … `pA`, …
                [b'B'..=b'X', ..] | [b'p'..=b'y', b'A'..=b'X', ..] => {
                    let message =
                        "this cell has a third state, but cells here are only active or inactive";
                    return Err(file.error(rest, message));
                }
                [b'b' | b'.', ..] => next[0] += length.max(1),
                [b'o'..=b'z' | b'A', ..] => {
                    visit(Run { start: next, length: length.max(1), written })?;
                    next[0] += length.max(1);
                }
                _ => return Err(file.expected(rest, "`b`, `o`, `$` or `!`")),
            }
        }
        end = &line[line.len()..];
    }
    Err(file.error(end, "the pattern ends without its `!`, so it may be cut off"))
}

/// `count` with one more digit after it.
fn with_digit(file: Source<'_>, count: i64, digit: u32, written: &str) -> Result<i64, InputError> {
    match 10 * count + i64::from(digit) {
        0 => Err(file.error(written, "a run's length cannot start with 0")),
        count @ ..=LONGEST_SIDE => Ok(count),
        _ => {
            let message = format!("this run is too long: the limit is {LONGEST_SIDE} cells");
            Err(file.blame(written, InputErrorKind::TooLarge, &message))
        }
    }
}

/// The header's rule, if it has one. Its size is not needed, and is often wrong. Other keys, such
/// as `h = -1` or `fps = 10`, are for the program that wrote them.
fn header(line: &str) -> IResult<&str, Option<&str>> {
    let (mut rest, _) = (size("x"), size("y")).parse(line)?;
    let mut rule = None;
    while !rest.is_empty() {
        let (after_equals, key) = terminated(take_while1(is_in_key), equals).parse(rest)?;
        let (value, from_next_key) = split_before_next_key(after_equals);
        if key.eq_ignore_ascii_case("rule") {
            rule = Some(own_rule::first_word(value));
        }
        rest = from_next_key;
    }
    Ok((rest, rule))
}

/// A value may have commas and spaces in it. It ends at the key before the next `=`.
fn split_before_next_key(text: &str) -> (&str, &str) {
    let value = match text.split_once('=') {
        Some((value_and_key, _)) => value_and_key.trim_end().trim_end_matches(is_in_key),
        None => text,
    };
    text.split_at(value.len())
}

fn is_in_key(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '-'
}

/// `x = 3,` with any spaces, and with or without the comma.
fn size(axis: &'static str) -> impl FnMut(&str) -> IResult<&str, ()> {
    move |text| (tag_no_case(axis), equals, digit1, separators).map(drop).parse(text)
}

fn equals(text: &str) -> IResult<&str, ()> {
    let spaces = || take_while(char::is_whitespace);
    (spaces(), char('='), spaces()).map(drop).parse(text)
}

fn separators(text: &str) -> IResult<&str, &str> {
    take_while(is_separator).parse(text)
}

fn is_separator(c: char) -> bool {
    c == ',' || c.is_whitespace()
}
