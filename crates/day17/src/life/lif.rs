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
//! `#P` places the block below it, and `#R` names the rule. Other lines with `#` are comments.

use grid_geometry::Point;
use nom::Parser;
use nom::character::complete::{i32, space1};
use nom::combinator::all_consuming;
use nom::sequence::separated_pair;

use super::flaw::{Flaw, stopped_at};
use super::plaintext::Rows;
use super::{Sink, Stretch, lines, untrimmed_lines};

/// Whether the lines before the cells name the format, or place a block.
pub(super) fn is_meant(text: &str) -> bool {
    let is_placing =
        |line: &str| line.strip_prefix("#P").is_some_and(|at| point(at.trim()).is_ok());
    let mut heading = lines(text).take_while(|line| line.is_empty() || line.starts_with('#'));
    heading.any(|line| {
        line.get(..9).is_some_and(|name| name.eq_ignore_ascii_case("#Life 1.0")) || is_placing(line)
    })
}

pub(super) fn rule(text: &str) -> Option<&str> {
    let after_mark =
        lines(text).filter_map(|line| line.strip_prefix("#R").or(line.strip_prefix("#r")));
    // A comment may start with a word such as "Rotor".
    let mut rules = after_mark.filter(|rest| !rest.starts_with(|c: char| c.is_ascii_lowercase()));
    rules.next().map(str::trim)
}

pub(super) fn read<'a>(text: &'a str, sink: Sink<'a, '_>) -> Result<(), Flaw<'a>> {
    let (mut row_start, mut rows) = (Point::ZERO, Rows::default());
    for whole_line in untrimmed_lines(text) {
        let line = whole_line.trim();
        match line.as_bytes() {
            [b'#', b'P'] => row_start = Point::ZERO,
            [b'#', b'P', b' ' | b'\t' | b'-' | b'0'..=b'9', ..] => {
                row_start = point(line[2..].trim())?
            }
            [b'#', b'.' | b'*', ..] => return Err(Flaw::expected(line, "`.` or `*`")),
            [] | [b'#', ..] => {}
            [b'-' | b'+' | b'0'..=b'9', ..] => {
                sink(Stretch { start: point(line)?, length: 1, source: line })?
            }
            _ => {
                rows.read(whole_line, row_start, sink)?;
                row_start[1] += 1;
            }
        }
    }
    Ok(())
}

fn point(text: &str) -> Result<Point<i64, 2>, Flaw<'_>> {
    match all_consuming(separated_pair(i32, space1, i32)).parse(text) {
        Ok((_, (x, y))) => Ok([x.into(), y.into()].into()),
        Err(error) => {
            let message = "expected x and y, as two whole numbers within the limit of 32 bits";
            Err(Flaw::new(stopped_at(error, text), message))
        }
    }
}
