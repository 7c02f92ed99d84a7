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
use super::{Sink, Stretch, lines, untrimmed_lines};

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
    let lines = untrimmed_lines(text).filter(|line| !is_comment(line.trim()));
    let mut rows = Rows::default();
    let mut numbered = (0..).zip(lines.skip_while(|line| line.trim().is_empty()));
    numbered.try_for_each(|(y, line)| rows.read(line, [0, y].into(), sink))
}

/// Reads rows of cells, which may be indented only if all are alike.
#[derive(Default)]
pub(super) struct Rows {
    indent: Option<usize>,
}

impl Rows {
    pub(super) fn read<'a>(
        &mut self,
        line: &'a str,
        start: Point<i64, 2>,
        sink: Sink<'a, '_>,
    ) -> Result<(), Flaw<'a>> {
        let (row, indent) = (line.trim(), line.len() - line.trim_start().len());
        if !row.is_empty() && *self.indent.get_or_insert(indent) != indent {
            return Err(Flaw::new(
                row,
                "this row is not indented as those above are; an inactive cell is `.`",
            ));
        }
        let mut rest = row;
        while let Ok((after, (_, source))) =
            (take_while(|c| c == '.'), is_a::<_, _, ()>(ACTIVE)).parse(rest)
        {
            let x = row.len() - after.len() - source.len();
            sink(Stretch {
                start: start + Point::from([x as i64, 0]),
                length: source.len() as i64,
                source,
            })?;
            rest = after;
        }
        match rest.trim_start_matches('.') {
            "" => Ok(()),
            stray => Err(Flaw::expected(stray, "`.`, `O` or `*`")),
        }
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with('!')
}
