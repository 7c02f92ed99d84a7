//! Separating a day's data from the titles, answers and remarks that were saved with it.
//!
//! The data runs from the first line that looks like data to the last. Skipping a line of data
//! would change the answer, while refusing a remark only costs an edit. So a line that could be
//! either is kept, for the grammar to refuse.

use std::iter;

use super::location::Location;
use super::text::{filled_lines, lines, offset_of, plain_chars, printable};
use crate::outcome::Note;

/// A text, split into its data and the lines above and below that.
///
/// ```
/// use puzzle_kit::input::{Sections, resembles_cells};
///
/// let sections = Sections::new("My seed\n.#.\n##.\nPart 1: 12", resembles_cells);
/// assert_eq!(sections.data(), ".#.\n##.");
/// assert!(sections.remarks().eq(["My seed", "Part 1: 12"]));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Sections<'a> {
    text: &'a str,
    data: &'a str,
}

impl<'a> Sections<'a> {
    /// Splits `text`. `is_data(line, next)` says whether a line could be data, even damaged data.
    /// `next` is the neighbouring line towards the middle of the text.
    pub fn new(text: &'a str, is_data: impl Fn(&str, &str) -> bool) -> Self {
        let data = data_of(text, &is_data).unwrap_or(&text[..0]);
        Self { text, data }
    }

    /// The same sections, but the data runs on to the end of the text. This is for a format that
    /// marks its own end.
    #[must_use]
    pub fn without_remarks_below(self) -> Self {
        let data = &self.text[offset_of(self.text, self.data)..];
        Self { data, ..self }
    }

    /// The slice of the text that has the data. It is empty if no line looks like data.
    pub fn data(&self) -> &'a str {
        self.data
    }

    /// The lines above and below the data that are not blank.
    pub fn remarks(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let (above, rest) = self.text.split_at(offset_of(self.text, self.data));
        let below = &rest[self.data.len()..];
        filled_lines(above).chain(filled_lines(below))
    }

    /// Returns a note that names the remarks, if there are any. It leaves out the lines that are
    /// comments in the file's format.
    pub fn note(&self, is_comment: impl Fn(&str) -> bool) -> Option<Note> {
        const MAX_NAMED: usize = 6;
        let mut skipped = self.remarks().filter(|line| !is_comment(line));
        let mut names: Vec<_> =
            skipped.by_ref().take(MAX_NAMED).map(|line| self.name(line)).collect();
        if names.is_empty() {
            return None;
        }
        let more = skipped.count();
        if more > 0 {
            names.push(format!("and {more} more"));
        }
        Some(Note::new(format!("skipped as not data: {}", names.join(", "))))
    }

    /// Names a line for the note, as in `line 3 (Part 1: 12)`.
    fn name(&self, line: &str) -> String {
        const MAX_SHOWN: usize = 50;
        let mut shown: String = line.chars().take(MAX_SHOWN).map(printable).collect();
        if line.chars().nth(MAX_SHOWN).is_some() {
            shown.push('…');
        }
        format!("line {} ({shown})", Location::of(self.text, line).line())
    }
}

type IsData<'f> = &'f dyn Fn(&str, &str) -> bool;

/// Returns the slice of `text` from its first line of data to its last.
fn data_of<'a>(text: &'a str, is_data: IsData<'_>) -> Option<&'a str> {
    let first = first_like_data(filled_lines(text), is_data)?;
    let rest = &text[offset_of(text, first)..];
    let last = first_like_data(filled_lines(rest).rev(), is_data).unwrap_or(first);
    let (data, below) = rest.split_at(offset_of(rest, last) + last.len());
    Some(if may_be_cut_off(data, below) { rest } else { data })
}

/// Returns the first of `lines` that could be data. A marker of missing data counts too, so that
/// the grammar refuses the incomplete text.
fn first_like_data<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    is_data: IsData<'_>,
) -> Option<&'a str> {
    let plain = |line| String::from_iter(plain_chars(line));
    let next_lines = lines.clone().skip(1).chain(iter::once(""));
    for (line, next) in lines.zip(next_lines) {
        if marks_missing_data(line) || (!is_fence(line) && is_data(&plain(line), &plain(next))) {
            return Some(line);
        }
    }
    None
}

/// Whether the text `below` the `data` could be one more line of data, which was cut short.
fn may_be_cut_off(data: &str, below: &str) -> bool {
    let remarks = filled_lines(below).filter(|line| !is_fence(line));
    let mut rows_upwards = filled_lines(data).rev();
    let Some(first_remark) = remarks.clone().next() else { return false };
    let Some(last_row) = rows_upwards.next() else { return false };

    if !is_number(first_remark) {
        // `---` may be the start of a header like an earlier one, but only if the text ends there.
        let ends_within_line = remarks.count() == 1 && !below.ends_with(['\n', '\r']);
        return ends_within_line && rows_upwards.any(|row| row.starts_with(first_remark));
    }

    // `12` may be the start of a row such as `12,34,56`, if the rows are made of numbers.
    if !last_row.ends_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    // Only the last line of a file can be cut short. So two numbers are the two answers.
    if remarks.take_while(|line| is_number(line)).count() == 2 {
        return false;
    }
    // The number is not a row if it is further from the last row than the rows are from each other.
    let line_ends_between_rows = match rows_upwards.next() {
        Some(row_before_last) => lines(&data[offset_of(data, row_before_last)..]).count() - 1,
        None => 1,
    };
    let line_ends_before_number = lines(&below[..offset_of(below, first_remark)]).count();
    line_ends_before_number <= line_ends_between_rows
}

/// Whether the line says that a part of the text was left out, as `...` and `(truncated)` do.
fn marks_missing_data(line: &str) -> bool {
    const PHRASES: [&str; 7] =
        ["truncated", "omitted", "more line", "more row", "show more", "--more--", "snip"];
    let text = line.trim_matches(['[', '(', '<', '>', ')', ']']).to_ascii_lowercase();

    // `...#o` is a row of cells, and not an ellipsis.
    let is_row = text.chars().all(|c| ".#o*".contains(c)) && text.contains(|c| c != '.');
    if text.starts_with('…') || (text.starts_with("...") && !is_row) {
        return true;
    }
    PHRASES.iter().any(|phrase| text.contains(phrase)) && !text.contains("snippet")
}

fn is_fence(line: &str) -> bool {
    fence_language(line).is_some()
}

/// If the line is only a Markdown fence, returns the language that it names, which may be empty.
///
/// ```
/// use puzzle_kit::input::fence_language;
///
/// assert_eq!(fence_language("~~~ text"), Some("text"));
/// assert_eq!(fence_language("~~~#.#."), None);
/// ```
pub fn fence_language(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line.strip_prefix("```").or(line.strip_prefix("~~~"))?;
    let language = rest.trim_start_matches(['`', '~']).trim_start();
    language.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some(language)
}

fn is_number(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::resembles_cells;

    #[test]
    fn a_line_as_wide_as_the_rows_is_skipped_only_if_it_is_clearly_not_a_row() {
        let skips = |below| data_of(&format!(".#.\n{below}\n"), &resembles_cells) == Some(".#.");
        for below in ["112", "112\n848", "Yes", "---\n112", "## Answers"] {
            assert!(skips(below), "{below}");
        }
        for below in ["010\n101", "abc", "***", "### last row", "row ...", "#ab", "1.1"] {
            assert!(!skips(below), "{below}");
        }
    }

    #[test]
    fn no_row_is_skipped_for_a_cut_or_for_one_wrong_character() {
        for bits in 0..64 {
            let row = String::from_iter((0..6).map(|x| ['.', '#'][(bits >> x) & 1]));
            for x in 0..6 {
                assert_is_kept(&row[..=x]);
                for wrong in "x7 -/>:é".chars() {
                    assert_is_kept(format!("{}{wrong}{}", &row[..x], &row[x + 1..]).trim());
                }
            }
        }
    }

    #[test]
    fn a_last_line_that_may_be_a_cut_row_is_kept() {
        for (data, below, is_kept) in [
            ("1,2\n3,4", "\n5", true),
            ("1,2\n3,4", "\n\n5", false),
            ("1,2\n\n3,4", "\n\n5", true),
            ("1,2\n3,4", "\n5\n6", false),
            ("#.\n.#", "\n5", false),
            ("--- a ---\n3,4", "\n---", true),
            ("--- a ---\n3,4", "\n---\n", false),
        ] {
            assert_eq!(may_be_cut_off(data, below), is_kept, "{data:?} above {below:?}");
        }
    }

    /// Checks that `damaged` counts as data both above and below a good row.
    fn assert_is_kept(damaged: &str) {
        let text = format!("{damaged}\n..##.#\n{damaged}");
        assert_eq!(data_of(&text, &resembles_cells), Some(text.as_str()));
    }
}
