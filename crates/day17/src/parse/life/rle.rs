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
use super::source::{ActiveRun, FileText, MAX_SIDE, RunVisitor};

/// Whether a text without a header is RLE: its first cells are runs, and it has a `!`.
pub(super) fn is_recognized(text: &str) -> bool {
    let first_cells = filled_lines(text).find(|line| is_runs(line) || is_dotted_row(line));
    first_cells.is_some_and(is_runs) && text.contains('!')
}

pub(super) fn is_header(line: &str) -> bool {
    (size("x"), tag_no_case("y"), equals).parse(line).is_ok()
}

/// Where a header starts in `line`, perhaps after a label. Comments have no header.
fn find_header(line: &str) -> Option<usize> {
    if is_comment(line) {
        return None;
    }
    let mut starts = line.match_indices(['x', 'X']).map(|(start, _)| start);
    starts.find(|&start| is_header(&line[start..]))
}

/// Whether a line is certainly cells in RLE, such as `bo$2bo$3o!`.
fn is_runs(line: &str) -> bool {
    let runs = line.trim_end_matches('!');
    let has_only_rle_symbols =
        runs.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'b' | b'o' | b'x'..=b'z' | b'$'));
    // A title such as "boo!" has no count and no second row.
    has_only_rle_symbols
        && runs.contains(['b', 'o'])
        && runs.contains(|c: char| c == '$' || c.is_ascii_digit())
}

/// Whether a line is a row of another format. Without a dot, it could be a comment or an underline.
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
    end.map_or((pattern, ""), |(_, after)| FileText(pattern).split_before(after))
}

/// The rule that the file names, if it names one.
pub(super) fn rule<'a>(file: FileText<'a>, pattern: &'a str) -> Option<&'a str> {
    let (title, _) = file.split_before(pattern);
    let (cells, after_end) = split_at_end(pattern);
    let lines = filled_lines(title).chain(filled_lines(cells));

    let in_header = filled_lines(cells).next().and_then(|line| {
        let (_, rule) = header(line).ok()?;
        rule
    });
    let in_rule_line = || {
        let candidates = lines.clone().filter(|line| !is_position(line));
        candidates.filter_map(own_rule::in_rule_line).next_back()
    };
    let in_remark = || own_rule::in_remarks(lines.clone().chain(filled_lines(after_end)));
    in_header.or_else(in_rule_line).or_else(in_remark)
}

/// In RLE, `#R` with two numbers says where the pattern lies.
fn is_position(line: &str) -> bool {
    line.strip_prefix("#R").is_some_and(|place| is_point(place.trim()))
}

/// Reads `pattern`, which is the part of the file below its title.
pub(super) fn read<'a>(
    file: FileText<'a>,
    pattern: &'a str,
    visit: RunVisitor<'a, '_>,
) -> Result<(), InputError> {
    let mut lines = filled_lines(pattern).filter(|line| !is_comment(line)).peekable();
    // Where to report a missing `!`.
    let mut end = pattern;
    if let Some(line) = lines.next_if(|line| find_header(line).is_some()) {
        check_header(file, line)?;
        end = &line[line.len()..];
    }

    let mut next = Point::<i64, 2>::ZERO;
    // The count so far, and where it starts. Some programs break a line in the middle of a count.
    let mut pending_count: Option<(i64, &str)> = None;
    for line in lines {
        for (index, symbol) in line.char_indices().filter(|(_, c)| !c.is_whitespace()) {
            let rest = &line[index..];
            let (count, written) = pending_count.take().unwrap_or((0, rest));
            if let Some(digit) = symbol.to_digit(10) {
                pending_count = Some((with_digit(file, count, digit, written)?, written));
                continue;
            }

            let length = count.max(1);
            match rest.as_bytes() {
                [b'!', ..] if length == 1 => return Ok(()),
                [b'!', ..] => return Err(file.expected(rest, "`b`, `o` or `$` after a count")),
                [b'$', ..] => next = [0, next.y() + length].into(),
                // For rules with more states, Golly writes the states as `.`, `A`, `B`, … `pA`, …
                [b'B'..=b'X', ..] | [b'p'..=b'y', b'A'..=b'X', ..] => {
                    let message =
                        "this cell has a third state, but cells here are only active or inactive";
                    return Err(file.error(rest, message));
                }
                [b'b' | b'.', ..] => next[0] += length,
                [b'o'..=b'z' | b'A', ..] => {
                    visit(ActiveRun { start: next, length, written })?;
                    next[0] += length;
                }
                _ => return Err(file.expected(rest, "`b`, `o`, `$` or `!`")),
            }
        }
        end = &line[line.len()..];
    }
    Err(file.error(end, "the pattern ends without its `!`, so it may be cut off"))
}

fn check_header(file: FileText<'_>, line: &str) -> Result<(), InputError> {
    let example = "a header such as `x = 3, y = 3, rule = B3/S23`";
    header(line).finish().map_err(|error| file.expected(error.input, example))?;
    if let Some(index) = line.find(['$', '!']) {
        return Err(file.error(&line[index..], "the cells must start below the header's line"));
    }
    Ok(())
}

/// `count` with one more digit after it.
fn with_digit(
    file: FileText<'_>,
    count: i64,
    digit: u32,
    written: &str,
) -> Result<i64, InputError> {
    match 10 * count + i64::from(digit) {
        0 => Err(file.error(written, "a run's length cannot start with 0")),
        count @ ..=MAX_SIDE => Ok(count),
        _ => {
            let message = format!("this run is too long: the limit is {MAX_SIDE} cells");
            Err(file.error_of_kind(written, InputErrorKind::TooLarge, &message))
        }
    }
}

/// Parses a header, and returns its rule if it has one. The size is ignored, because it is often
/// wrong. So are other keys, such as `h = -1` or `fps = 10`.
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
