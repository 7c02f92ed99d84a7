//! Plaintext, the format of `.cells` files. A row may stop after its last active cell, so a blank
//! line is a row too:
//!
//! ```text
//! !Lines like this one are comments.
//! .O
//! ..O
//! OOO
//! ```

use grid_geometry::Point;
use nom::Parser;
use nom::bytes::complete::{is_a, take_while};

use super::flaw::Flaw;
use super::{Run, Sink, lines};

const ACTIVE: &str = "O*";

/// Whether the first row is one of this format's, and none is one of the puzzle's.
pub(super) fn is_meant(text: &str) -> bool {
    let mut rows = lines(text).filter(|line| !line.is_empty() && !is_comment(line));
    let is_row = |row: &str| row.chars().all(|c| c == '.' || ACTIVE.contains(c));
    let has_comment = lines(text).find(|line| !line.is_empty()).is_some_and(is_comment);
    let is_marked = if has_comment {
        rows.clone().next().is_some_and(|row| row.starts_with(['.', 'O', '*']))
    } else {
        rows.clone().next().is_some_and(is_row) && rows.clone().any(|row| row.contains(['O', '*']))
    };
    is_marked && !rows.any(|row| row.contains('#'))
}

pub(super) fn read<'a>(text: &'a str, sink: Sink<'a, '_>) -> Result<(), Flaw<'a>> {
    let rows = lines(text).filter(|line| !is_comment(line)).skip_while(|row| row.is_empty());
    (0..).zip(rows).try_for_each(|(y, row)| read_row(row, [0, y].into(), sink))
}

pub(super) fn read_row<'a>(
    row: &'a str,
    start: Point<i64, 2>,
    sink: Sink<'a, '_>,
) -> Result<(), Flaw<'a>> {
    let mut rest = row;
    while let Ok((after, (_, run))) =
        (take_while(|c| c == '.'), is_a::<_, _, ()>(ACTIVE)).parse(rest)
    {
        let x = row.len() - after.len() - run.len();
        sink(Run {
            start: start + Point::from([x as i64, 0]),
            length: run.len() as i64,
            source: run,
        })?;
        rest = after;
    }
    match rest.trim_start_matches('.') {
        "" => Ok(()),
        stray => Err(Flaw::expected(stray, "`.`, `O` or `*`")),
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with('!')
}
