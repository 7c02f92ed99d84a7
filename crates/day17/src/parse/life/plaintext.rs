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
use puzzle_kit::input::{InputError, filled_lines, lines, resembles_cells};

use super::source::{Run, Source, Visit};

/// Whether some row is one of this format's, and none is one of the puzzle's.
pub(super) fn is_meant(text: &str) -> bool {
    let rows = || filled_lines(text).filter(|line| is_row(line));
    let has_comment = filled_lines(text).any(is_comment);
    let is_telling = |row: &str| has_comment || row.contains(['O', '*']);
    rows().any(is_telling) && !rows().any(|row| row.contains('#'))
}

/// Whether a line has only cells, of this format or of the puzzle's.
pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '.' | 'O' | '*' | '#'))
}

/// Whether a line could be a row, whole or damaged. It is judged as a row of the puzzle's would be.
pub(super) fn resembles_row(line: &str, next: &str) -> bool {
    let as_in_puzzle = |row: &str| row.replace(['O', '*'], "#");
    !is_comment(line) && resembles_cells(&as_in_puzzle(line), &as_in_puzzle(next))
}

/// Reads `pattern`, which is the file from its first row to its last.
pub(super) fn read<'a>(
    file: Source<'a>,
    pattern: &'a str,
    visit: Visit<'a, '_>,
) -> Result<(), InputError> {
    let mut rows = Rows::new(file);
    let mut start = Point::ZERO;
    for line in lines(pattern) {
        match filled_lines(line).next() {
            Some(comment) if is_comment(comment) => continue,
            Some(row) => rows.read(row, start, visit)?,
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

fn is_comment(line: &str) -> bool {
    line.starts_with('!')
}
