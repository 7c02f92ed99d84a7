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
use puzzle_kit::input::{InputError, filled_lines, lines};

use super::source::{Run, Source, Visit};

/// Whether the first row is one of this format's, and none is one of the puzzle's.
pub(super) fn is_meant(text: &str) -> bool {
    let rows = || filled_lines(text).filter(|line| !is_comment(line));
    let is_marked = if filled_lines(text).next().is_some_and(is_comment) {
        rows().next().is_some_and(|row| row.starts_with(['.', 'O', '*']))
    } else {
        rows().next().is_some_and(is_row) && rows().any(|row| row.contains(['O', '*']))
    };
    is_marked && !rows().any(|row| row.contains('#'))
}

pub(super) fn read<'a>(file: Source<'a>, visit: Visit<'a, '_>) -> Result<(), InputError> {
    let mut rows = Rows::new(file);
    let mut start = Point::ZERO;
    for line in lines(file.0) {
        match filled_lines(line).next() {
            Some(comment) if is_comment(comment) => continue,
            Some(row) => rows.read(row, start, visit)?,
            None if rows.indent.is_none() => continue,
            None => {}
        }
        start[1] += 1;
    }
    Ok(())
}

/// Reads rows of cells, which may be indented only if all are alike.
pub(super) struct Rows<'a> {
    file: Source<'a>,
    /// That of the first row, once there is one.
    indent: Option<usize>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(file: Source<'a>) -> Self {
        Self { file, indent: None }
    }

    pub(super) fn read(
        &mut self,
        row: &'a str,
        start: Point<i64, 2>,
        visit: Visit<'a, '_>,
    ) -> Result<(), InputError> {
        let before = self.file.split_before(row).0.chars().rev();
        let indent = before.take_while(|&c| c.is_whitespace() && c != '\n' && c != '\r').count();
        if *self.indent.get_or_insert(indent) != indent {
            let message = "this row is not indented as those above are; an inactive cell is `.`";
            return Err(self.file.error(row, message));
        }
        let mut next_run = (take_while(|c| c == '.'), is_a::<_, _, ()>("O*"));
        let mut rest = row;
        while let Ok((after, (_, written))) = next_run.parse(rest) {
            let x = row.len() - after.len() - written.len();
            let start = start + Point::from([x as i64, 0]);
            visit(Run { start, length: written.len() as i64, written })?;
            rest = after;
        }
        match rest.trim_start_matches('.') {
            "" => Ok(()),
            stray => Err(self.file.expected(stray, "`.`, `O` or `*`")),
        }
    }
}

fn is_row(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '.' | 'O' | '*'))
}

fn is_comment(line: &str) -> bool {
    line.starts_with('!')
}
