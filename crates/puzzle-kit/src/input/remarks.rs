//! Telling a day's data from the titles, answers and remarks that were saved with it.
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
    /// `is_data` gets a line and its neighbour towards the middle of the text, and says whether the
    /// line could be data, whole or damaged.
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

    /// A note that names the remarks, if there are any. The format's own comments need none.
    pub fn note(&self, is_comment: impl Fn(&str) -> bool) -> Option<Note> {
        const MOST_NAMED: usize = 6;
        let mut skipped = self.remarks().filter(|line| !is_comment(line));
        let mut names: Vec<_> = skipped.by_ref().take(MOST_NAMED).map(|it| self.name(it)).collect();
        if names.is_empty() {
            return None;
        }
        let more = skipped.count();
        if more > 0 {
            names.push(format!("and {more} more"));
        }
        Some(Note::new(format!("skipped as not data: {}", names.join(", "))))
    }

    /// As in `line 3 (Part 1: 12)`.
    fn name(&self, line: &str) -> String {
        const MOST_SHOWN: usize = 50;
        let mut shown: String = line.chars().take(MOST_SHOWN).map(printable).collect();
        if line.chars().nth(MOST_SHOWN).is_some() {
            shown.push('…');
        }
        format!("line {} ({shown})", Location::of(self.text, line).line())
    }
}

type IsData<'f> = &'f dyn Fn(&str, &str) -> bool;

/// The slice of `text` that is left when the lines round its data are skipped.
fn data_of<'a>(text: &'a str, is_data: IsData<'_>) -> Option<&'a str> {
    let first = first_like_data(filled_lines(text), is_data)?;
    let rest = &text[offset_of(text, first)..];
    let last = first_like_data(filled_lines(rest).rev(), is_data).unwrap_or(first);
    let (data, below) = rest.split_at(offset_of(rest, last) + last.len());
    Some(if may_be_cut_off(data, below) { rest } else { data })
}

fn first_like_data<'a>(
    lines: impl Iterator<Item = &'a str> + Clone,
    is_data: IsData<'_>,
) -> Option<&'a str> {
    let plain = |line| String::from_iter(plain_chars(line));
    let mut pairs = lines.clone().zip(lines.skip(1).chain(iter::once("")));
    let found = pairs.find(|&(line, next)| {
        tells_of_a_cut(line)
            || fence_language(line).is_none() && is_data(&plain(line), &plain(next))
    });
    found.map(|(line, _)| line)
}

/// Whether what is `below` the `data` could be the start of more of it.
fn may_be_cut_off(data: &str, below: &str) -> bool {
    let remarks = filled_lines(below).filter(|line| fence_language(line).is_none());
    let mut rows = filled_lines(data).rev();
    let (Some(first), Some(last_row)) = (remarks.clone().next(), rows.next()) else { return false };
    if !is_number(first) {
        // `---` is a whole line if a line end follows it, and otherwise may be half a header.
        let stops_within_line = remarks.count() == 1 && !below.ends_with(['\n', '\r']);
        return stops_within_line && rows.any(|row| row.starts_with(first));
    }
    // A file is cut at its end, so of two numbers the first is whole: they are the answers.
    let are_answers = remarks.take_while(|line| is_number(line)).count() == 2;
    let spacing = rows.next().map_or(1, |row| lines(&data[offset_of(data, row)..]).count() - 1);
    let is_set_apart = lines(&below[..offset_of(below, first)]).count() > spacing;
    last_row.ends_with(|c: char| c.is_ascii_digit()) && !are_answers && !is_set_apart
}

/// Whether this is what a viewer or a person puts in place of a part of a text.
fn tells_of_a_cut(line: &str) -> bool {
    const SIGNS: [&str; 7] =
        ["truncated", "omitted", "more line", "more row", "show more", "--more--", "snip"];
    let lower = line.trim_matches(['[', '(', '<', '>', ')', ']']).to_ascii_lowercase();
    let says = |sign: &&str| lower.contains(sign) && !lower.contains("snippet");
    let is_drawing = lower.chars().all(|c| ".#o*".contains(c)) && lower.contains(|c| c != '.');
    let is_ellipsis = lower.starts_with("...") && !is_drawing || lower.starts_with('…');
    is_ellipsis || SIGNS.iter().any(says)
}

/// The language that a Markdown fence names, which may be empty, if the line is a fence and no more.
///
/// ```
/// use puzzle_kit::input::fence_language;
///
/// assert_eq!((fence_language("~~~ text"), fence_language("~~~#.#.")), (Some("text"), None));
/// ```
pub fn fence_language(line: &str) -> Option<&str> {
    let line = line.trim();
    let rest = line.strip_prefix("```").or(line.strip_prefix("~~~"))?;
    let language = rest.trim_start_matches(['`', '~']).trim_start();
    language.bytes().all(|byte| byte.is_ascii_alphabetic()).then_some(language)
}

/// Whether a line looks like a row of `#` and `.`, whole or damaged: it has cells side by side,
/// is half cells, starts with one, or is as wide as the row `next` to it without being a word, a number or a rule.
///
/// ```
/// use puzzle_kit::input::resembles_cells;
///
/// assert!(["x.#.", "xoxo", "0110", "seed: ####"].iter().all(|it| resembles_cells(it, "..##")));
/// assert!(!["## Day 17", "Mine", "2636"].iter().any(|it| resembles_cells(it, "..##")));
/// ```
pub fn resembles_cells(line: &str, next: &str) -> bool {
    let is_cell = |c: char| c == '#' || c == '.';
    let heading = line.trim_matches('#').strip_prefix(' ').filter(|words| has_word(words));
    let is_heading = line.starts_with('#') && line.find(' ') != Some(next.len());
    let text = heading.filter(|_| is_heading).unwrap_or(line);
    // Up to three dots are punctuation.
    let is_run = |run: &str| run.len() > 3 || run.len() > 1 && run.contains('#');
    let is_half_cells = 2 * text.matches(is_cell).count() >= text.matches(|c| c != ' ').count();

    let is_as_wide = line.chars().count() == next.len() && next.chars().all(is_cell);
    let is_label = line.contains(' ')
        || line.chars().all(|c| c == '-' || c == '=')
        || line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase)
        || line.contains(|c| matches!(c, '2'..='9')) && !line.contains(is_cell);
    // People also type cells as `x` and `o`, or put a row straight after a fence or a label.
    let is_row = |text: &str| text.chars().all(|c| "#.xoXO".contains(c));
    let is_in_other_symbols =
        is_as_wide && !is_label || is_row(line.trim_start_matches(['`', '~']));
    let ends_as_row =
        line.rsplit(' ').next().is_some_and(|it| it.len() == next.len() && is_row(it));
    let starts_as_row = line.starts_with(is_cell) && !line.contains(' ') && !has_word(line);
    text.split(|c| !is_cell(c)).any(is_run)
        || is_half_cells
        || starts_as_row
        || ends_as_row
        || is_in_other_symbols
}

/// Whether a line looks like a header of `word`, given in lower case, and a number: whole, cut off
/// or marked up.
///
/// ```
/// use puzzle_kit::input::resembles_header;
///
/// assert!(["Ti", "Tile 7", "**Tile 7:**"].iter().all(|line| resembles_header(line, "tile")));
/// assert!(!["File 7:", "Tile 7 is a corner"].iter().any(|line| resembles_header(line, "tile")));
/// ```
pub fn resembles_header(line: &str, word: &str) -> bool {
    let text = line.trim_start_matches(|c: char| !c.is_alphanumeric() && c != '/').to_lowercase();
    match text.strip_prefix(word) {
        Some(rest) => !rest.starts_with(char::is_alphabetic) && !has_word(rest),
        None => !text.is_empty() && word.starts_with(&text),
    }
}

/// Whether there are two letters in a row, or a letter of a script in which one is a word.
pub fn has_word(text: &str) -> bool {
    let mut runs = text.split(|c: char| !c.is_alphabetic());
    runs.any(|run| run.len() > 2 || run.chars().count() == 2)
}

fn is_number(line: &str) -> bool {
    line.bytes().all(|byte| byte.is_ascii_digit())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_as_wide_as_the_rows_is_skipped_only_if_it_is_plainly_no_row() {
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
            let row = String::from_iter((0..6).map(|at| ['.', '#'][bits >> at & 1]));
            for (at, wrong) in (0..6).flat_map(|at| "x7 -/>:é".chars().map(move |c| (at, c))) {
                for damaged in [&format!("{}{wrong}{}", &row[..at], &row[at + 1..]), &row[..=at]] {
                    let text = format!("{0}\n..##.#\n{0}", damaged.trim());
                    assert_eq!(data_of(&text, &resembles_cells), Some(text.as_str()));
                }
            }
        }
    }
}
