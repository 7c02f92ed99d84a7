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
use puzzle_kit::input::{InputError, Sections, filled_lines, lines, resembles_cells};

use super::source::{ActiveRun, FileText, RunVisitor};

/// Whether the text is plaintext: it has rows, none with the puzzle's `#`, and it has an `O`, a `*`
/// or a comment.
pub(super) fn is_recognized(text: &str) -> bool {
    let rows = || filled_lines(text).filter(|line| is_row(line));
    let has_comment = filled_lines(text).any(is_comment);
    let suggests_plaintext = |row: &str| has_comment || row.contains(['O', '*']);
    rows().any(suggests_plaintext) && !rows().any(|row| row.contains('#'))
}

/// Whether a line has only cells, of this format or of the puzzle's.
pub(super) fn is_row(line: &str) -> bool {
    line.chars().all(|c| matches!(c, '.' | 'O' | '*' | '#'))
}

/// The pattern runs from its first row to its last.
pub(super) fn sections(text: &str) -> Sections<'_> {
    let uses_letter = filled_lines(text).any(|line| is_row(line) && line.contains('O'));
    let active = if uses_letter { 'O' } else { '*' };
    Sections::new(text, |line, next| !is_comment(line) && resembles_row(line, next, active))
}

/// Whether a line could be a row of `.` and `active`, whole or damaged. It gets the same test as a
/// row in the puzzle's format.
pub(super) fn resembles_row(line: &str, next: &str, active: char) -> bool {
    // Here `#` is not a cell, so it can only start a Markdown heading.
    let as_in_puzzle = |row: &str| row.trim_start_matches('#').trim_start().replace(active, "#");
    let line = as_in_puzzle(line);
    !line.is_empty() && resembles_cells(&line, &as_in_puzzle(next))
}

/// Reads `pattern`, which is the file from its first row to its last.
pub(super) fn read<'a>(
    file: FileText<'a>,
    pattern: &'a str,
    visit: RunVisitor<'a, '_>,
) -> Result<(), InputError> {
    let mut rows = RowReader::new(file);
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

/// Reads rows of cells, which must all have the same indentation.
pub(super) struct RowReader<'a> {
    file: FileText<'a>,
    /// The indentation of the first row, once there is one.
    indent: Option<usize>,
    /// `O` or `*`, once there is an active cell.
    active: Option<char>,
}

impl<'a> RowReader<'a> {
    pub(super) fn new(file: FileText<'a>) -> Self {
        Self { file, indent: None, active: None }
    }

    /// Visits the runs of `row`, whose first cell is at `start`.
    pub(super) fn read(
        &mut self,
        row: &'a str,
        start: Point<i64, 2>,
        visit: RunVisitor<'a, '_>,
    ) -> Result<(), InputError> {
        self.check_indent(row)?;

        let mut next_run = (take_while(|c| c == '.'), is_a::<_, _, ()>("O*"));
        let mut rest = row;
        while let Ok((after, (_, written))) = next_run.parse(rest) {
            let first = if written.starts_with('O') { 'O' } else { '*' };
            let active = *self.active.get_or_insert(first);
            if let Some(index) = written.find(|c| c != active) {
                let expected = format!("`.` or `{active}`, as in the cells before it");
                return Err(self.file.expected(&written[index..], &expected));
            }
            let x = row.len() - after.len() - written.len();
            let start = start + Point::from([x as i64, 0]);
            visit(ActiveRun { start, length: written.len() as i64, written })?;
            rest = after;
        }
        match rest.trim_start_matches('.') {
            "" => Ok(()),
            stray => Err(self.file.expected(stray, "`.`, `O` or `*`")),
        }
    }

    fn check_indent(&mut self, row: &str) -> Result<(), InputError> {
        let (before, _) = self.file.split_before(row);
        let is_indent = |&c: &char| c.is_whitespace() && c != '\n' && c != '\r';
        let indent = before.chars().rev().take_while(is_indent).count();
        let first_indent = *self.indent.get_or_insert(indent);
        if indent != first_indent {
            let message =
                "this row is indented differently from those above; an inactive cell is `.`";
            return Err(self.file.error(row, message));
        }
        Ok(())
    }
}

fn is_comment(line: &str) -> bool {
    line.starts_with('!')
}
