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

/// The pattern runs from its first row to its last.
pub(super) fn sections(text: &str) -> Sections<'_> {
    let uses_letter = filled_lines(text).any(|line| is_row(line) && line.contains('O'));
    let active = if uses_letter { 'O' } else { '*' };
    Sections::new(text, |line, next| !is_comment(line) && resembles_row(line, next, active))
}

/// Whether a line could be a row of `.` and `active`, whole or damaged. It is judged as a row of the
/// puzzle's would be.
pub(super) fn resembles_row(line: &str, next: &str, active: char) -> bool {
    // Here `#` is no cell, so it can only start a Markdown heading.
    let as_in_puzzle = |row: &str| row.trim_start_matches('#').trim_start().replace(active, "#");
    let line = as_in_puzzle(line);
    !line.is_empty() && resembles_cells(&line, &as_in_puzzle(next))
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
    /// `O` or `*`, once there is an active cell.
    active: Option<char>,
}

impl<'a> Rows<'a> {
    pub(super) fn new(file: Source<'a>) -> Self {
        Self { file, indent: None, active: None }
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
            let first = if written.starts_with('O') { 'O' } else { '*' };
            let active = *self.active.get_or_insert(first);
            if let Some(at) = written.find(|c| c != active) {
                let expected = format!("`.` or `{active}`, as in the cells before it");
                return Err(self.file.expected(&written[at..], &expected));
            }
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
