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
//! `#P` places the block below it. `#R` names a rule, and `#N` the normal one, which is Life. Other
//! lines with `#` are comments.

use grid_geometry::Point;
use nom::Parser;
use nom::character::complete::{i32, space1};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;
use puzzle_kit::input::{InputError, filled_lines};

use super::own_rule;
use super::plaintext::Rows;
use super::source::{Run, Source, Visit};

/// Whether the lines before the cells name the format, or place a block.
pub(super) fn is_meant(text: &str) -> bool {
    let is_placing = |line: &str| {
        line.strip_prefix("#P").is_some_and(|place| point(Source(line), place.trim()).is_ok())
    };
    let mut heading = filled_lines(text).take_while(|line| line.starts_with('#'));
    heading.any(|line| is_header(line) || is_placing(line))
}

pub(super) fn is_header(line: &str) -> bool {
    line.get(..9).is_some_and(|name| name.eq_ignore_ascii_case("#Life 1.0"))
}

/// The rule that `line` sets, if it sets one.
pub(super) fn rule(line: &str) -> Option<&str> {
    if line.starts_with("#N") { Some("Life") } else { own_rule::after_mark(line, "#R") }
}

/// Reads `pattern`, which is the part of the file below its title.
pub(super) fn read<'a>(
    file: Source<'a>,
    pattern: &'a str,
    visit: Visit<'a, '_>,
) -> Result<(), InputError> {
    let (mut row_start, mut rows, mut has_cells) = (Point::ZERO, Rows::new(file), false);
    for line in filled_lines(pattern) {
        match line.as_bytes() {
            [b'#', b'P', b' ' | b'\t' | b'-' | b'+' | b'0'..=b'9', ..] => {
                row_start = point(file, line[2..].trim())?
            }
            [b'#', b'.' | b'*', ..] => return Err(file.expected(line, "`.` or `*`")),
            _ if has_cells && is_header(line) => {
                return Err(file.error(line, "a second pattern starts here; keep one to a file"));
            }
            [b'#', ..] => {}
            [b'-' | b'+' | b'0'..=b'9', ..] => {
                visit(Run { start: point(file, line)?, length: 1, written: line })?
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

fn point(file: Source<'_>, text: &str) -> Result<Point<i64, 2>, InputError> {
    let mut pair = all_consuming(separated_pair(i32::<_, nom::error::Error<_>>, space1, i32));
    match nom::Finish::finish(pair.parse(text)) {
        Ok((_, (x, y))) => Ok([x.into(), y.into()].into()),
        Err(error) => {
            let message = "expected x and y, as two whole numbers within the limit of 32 bits";
            Err(file.error(error.input, message))
        }
    }
}
