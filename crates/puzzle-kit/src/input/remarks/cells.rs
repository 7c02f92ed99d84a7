//! What could be left of a row of `#` and `.`.

use super::{Verdict, count_numbers, is_number, is_rule};
use crate::input::grammar::{has_run_of_cells, has_word, is_cell};

pub(super) fn judge(line: &str, width: Option<usize>) -> Verdict {
    let is_as_wide = width == Some(line.chars().count());
    let text = without_hashes(line, width);
    if has_cells(text, width) || is_in_other_symbols(line, is_as_wide) {
        return Verdict::Data;
    }
    let is_plain = match is_number(line) || is_rule(line) {
        true => !is_as_wide,
        // Many numbers that are all 0 or 1 could be cells.
        false => {
            has_word(text)
                || text.contains(|c| matches!(c, '2'..='9'))
                || matches!(count_numbers(text), 1 | 2)
        }
    };
    if is_plain { Verdict::Remark } else { Verdict::Doubtful }
}

/// The text of a comment or a Markdown heading, or else the whole line.
fn without_hashes(line: &str, width: Option<usize>) -> &str {
    let rest = line.trim_start_matches('#');
    let hashes = line.len() - rest.len();
    let is_heading = (1..=6).contains(&hashes) && rest.starts_with(' ');
    let is_comment = hashes == 1
        && rest.starts_with(char::is_alphanumeric)
        && (has_word(rest) || rest.contains(": "))
        && !rest.contains('#');
    let text = rest.trim_matches(['#', ' ']);
    let says_something = has_word(text) || count_numbers(text) > 0;
    let could_be_row = width == Some(hashes);
    if (is_heading || is_comment) && says_something && !could_be_row { text } else { line }
}

/// Whether there are more `#` and `.` than punctuation accounts for.
fn has_cells(text: &str, width: Option<usize>) -> bool {
    let cells = text.bytes().filter(|&byte| is_cell(byte)).count();
    let visible = text.chars().filter(|&c| c != ' ').count();
    let is_row = |piece: &str| width == Some(piece.len()) && piece.bytes().all(is_cell);
    let is_one_piece = !text.contains(' ') && !text.contains("://");
    text.starts_with(['#', '.'])
        || has_run_of_cells(text)
        || 2 * cells >= visible
        || text.split(' ').any(is_row)
        || is_one_piece && (text.contains('#') || cells > 0 && !has_word(text))
}

/// Whether this could be a row that is typed with other characters, as `xooxo` or `01001`.
fn is_in_other_symbols(line: &str, is_as_wide: bool) -> bool {
    if line.contains(' ') || is_rule(line) {
        return false;
    }
    if is_number(line) {
        return is_as_wide && line.bytes().all(|digit| digit <= b'1');
    }
    let first = line.chars().next();
    let second = line.chars().find(|&c| Some(c) != first);
    let has_two_letters = line.len() > 2
        && line.chars().all(|c| c.is_ascii_alphabetic() && [first, second].contains(&Some(c)));
    let is_capitalised =
        line.starts_with(char::is_uppercase) && line.chars().skip(1).all(char::is_lowercase);
    let is_unbroken = line.chars().all(|c| c.is_ascii_alphanumeric() || c == '#' || c == '.');
    has_two_letters || is_as_wide && is_unbroken && !is_capitalised
}

#[cfg(test)]
mod tests {
    use crate::input::Rows;

    fn skips(rows: &str, below: &str) -> bool {
        Rows::CELLS.start_of_remarks(&format!("{rows}{below}\n"), |_| false) == Some(rows.len())
    }

    #[test]
    fn a_line_as_wide_as_the_rows_is_skipped_only_if_it_is_plainly_no_row() {
        for below in ["112\n848", "Yes", "---\n112", "=12", "## Answers"] {
            assert!(skips(".#.\n", below), "{below}");
        }
        for below in ["112", "010\n101", "abc", "---", "### last row", "row ...", "#ab", "1.1"] {
            assert!(!skips(".#.\n", below), "{below}");
        }
        assert!(skips("..#.##.#\n", "Answers:") && skips("..#.##.#\n", "346,2636"));
    }

    #[test]
    fn no_row_is_skipped_for_a_cut_or_for_one_wrong_character() {
        for bits in 0..64 {
            let row = String::from_iter((0..6).map(|at| ['.', '#'][bits >> at & 1]));
            for (at, wrong) in (0..6).flat_map(|at| "x7 -/>:é".chars().map(move |c| (at, c))) {
                let (before, after) = (&row[..at], &row[at + 1..]);
                for damaged in [&format!("{before}{wrong}{after}"), &row[..=at]] {
                    assert!(!skips("..##.#\n", damaged.trim()), "{damaged}");
                }
            }
        }
    }
}
