//! Life 1.05, which has blocks of `.` and `*`, and Life 1.06, which lists each cell's x and y:
//!
//! ```text
//! #Life 1.05               #Life 1.06
//! #R 23/3                  0 -1
//! #P -1 -1                 1 0
//! .*                       -1 1
//! ..*                      0 1
//! ***                      1 1
//! ```
//!
//! `#P` gives the position of the block below it. `#R` names a rule, and a bare `#N` asks for the
//! normal rule, which is Life. Other lines that start with `#` are comments.

use grid_geometry::Point;
use nom::Parser;
use nom::character::complete::{i32, space1};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use puzzle_kit::input::{InputError, Sections, filled_lines, lines};

use super::own_rule;
use super::plaintext::{RowReader, is_row, resembles_row};
use super::source::{ActiveRun, FileText, RunVisitor};

/// Whether a text without a header has a `#P` line above its first row.
pub(super) fn is_recognized(text: &str) -> bool {
    filled_lines(text).find(|line| is_position(line) || is_row(line)).is_some_and(is_position)
}

fn is_position(line: &str) -> bool {
    line.strip_prefix("#P").is_some_and(|place| is_point(place.trim()))
}

pub(super) fn is_point(text: &str) -> bool {
    parse_point(FileText(text), text).is_ok()
}

pub(super) fn is_header(line: &str) -> bool {
    const PREFIX: &str = "#Life 1.0";
    line.get(..PREFIX.len()).is_some_and(|start| start.eq_ignore_ascii_case(PREFIX))
}

/// The pattern runs from its header to its last row, or to its last x and y.
pub(super) fn sections(text: &str) -> Sections<'_> {
    // Below rows, two numbers are the answers and not a cell.
    let lists_points = lists_points(text);
    Sections::new(text, |line, next| {
        if line.starts_with('#') {
            starts_pattern(line) || starts_as_row(line)
        } else if lists_points {
            resembles_point(line)
        } else {
            resembles_row(line, next, '*')
        }
    })
}

fn starts_pattern(line: &str) -> bool {
    is_header(line) || is_position(line)
}

/// Whether the first cells are an x and a y, and not a row.
fn lists_points(text: &str) -> bool {
    let mut pattern = filled_lines(text).skip_while(|line| !starts_pattern(line));
    pattern.find(|line| !line.starts_with('#')).is_some_and(starts_as_point)
}

fn starts_as_point(line: &str) -> bool {
    line.starts_with(is_in_number)
}

fn is_in_number(c: char) -> bool {
    c.is_ascii_digit() || c == '-' || c == '+'
}

/// Whether a line is a row whose first cell is `#`. It must not be skipped as a comment.
fn starts_as_row(line: &str) -> bool {
    line.starts_with("#.") || line.starts_with("#*")
}

/// Whether a line could be an x and a y, whole or damaged. A lone number could be an answer,
/// unless it is negative.
fn resembles_point(line: &str) -> bool {
    let after_x = line.trim_start_matches(is_in_number);
    let Ok(x) = line[..line.len() - after_x.len()].parse::<i128>() else { return false };
    let y = after_x.trim_start_matches([' ', '\t', ',']);
    let is_separated = y.len() < after_x.len();
    // A single character may be a mistyped y.
    let resembles_y = starts_as_point(y) || y.len() == 1;
    x < 0 || (is_separated && resembles_y)
}

/// Refuses a last x and y that stand alone below a blank line, as the two answers would.
fn check_last_point(file: FileText<'_>, pattern: &str) -> Result<(), InputError> {
    let mut upwards = lines(pattern).map(str::trim).rev();
    let Some(last) = upwards.next() else { return Ok(()) };
    let could_be_answers = is_point(last) && !last.contains('-');
    let line_above = upwards.next();
    if !could_be_answers || line_above != Some("") {
        return Ok(());
    }

    let mut upwards = upwards.skip_while(|line| line.is_empty());
    let is_below_point = upwards.next().is_some_and(is_point);
    // If there is a blank line after every line, the last one does not stand out.
    let is_double_spaced = upwards.next() == Some("");
    if is_below_point && !is_double_spaced {
        let message = "this could be a cell or the two answers; delete the blank line above it, or \
                       give the answers a label such as `Answers:` on their line";
        return Err(file.error(last, message));
    }
    Ok(())
}

/// The rule that the file names, if it names one.
pub(super) fn rule(text: &str) -> Option<&str> {
    let in_line = |line| {
        if line == own_rule::NORMAL_RULE { Some(line) } else { own_rule::in_rule_line(line) }
    };
    let marked = filled_lines(text).rev().find_map(in_line);
    marked.or_else(|| own_rule::in_remarks(filled_lines(text)))
}

/// Reads `pattern`, which is the file without the remarks around it.
pub(super) fn read<'a>(
    file: FileText<'a>,
    pattern: &'a str,
    visit: RunVisitor<'a, '_>,
) -> Result<(), InputError> {
    check_last_point(file, pattern)?;
    let lists_points = lists_points(pattern);
    let mut row_start = Point::ZERO;
    let mut rows = RowReader::new(file);
    let mut has_cells = false;
    for line in filled_lines(pattern) {
        match line.as_bytes() {
            [b'#', b'P', b' ' | b'\t' | b'-' | b'+' | b'0'..=b'9', ..] => {
                row_start = parse_point(file, line[2..].trim())?
            }
            _ if starts_as_row(line) => return Err(file.expected(line, "`.` or `*`")),
            _ if has_cells && is_header(line) => {
                return Err(file.error(line, "a second pattern starts here; keep one to a file"));
            }
            [b'#', ..] => {}
            _ if lists_points || starts_as_point(line) => {
                visit(ActiveRun { start: parse_point(file, line)?, length: 1, written: line })?
            }
            _ => {
                rows.read(line, row_start, visit)?;
                row_start[1] += 1;
            }
        }
        has_cells |= !line.starts_with('#');
    }
    Ok(())
}

fn parse_point(file: FileText<'_>, text: &str) -> Result<Point<i64, 2>, InputError> {
    let mut pair = all_consuming(separated_pair(i32::<_, nom::error::Error<_>>, space1, i32));
    match nom::Finish::finish(pair.parse(text)) {
        Ok((_, (x, y))) => Ok([x.into(), y.into()].into()),
        Err(error) => {
            let message = "expected x and y, as two whole numbers within the limit of 32 bits";
            Err(file.error(error.input, message))
        }
    }
}
