//! Telling answers and remarks below the data from data that is damaged or cut off.
//!
//! Skipping a line of data would change the answer, while refusing a remark only costs an edit. So
//! a line that could be either is kept, for the grammar to refuse.

mod cells;
mod coordinates;

use super::grammar::{fence_language, has_word, resembles_header};

/// What a day's lines of data are like, for [`Format::skip_remarks_below`](super::Format::skip_remarks_below).
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    /// Gets a line, and the length of the last line of data if that is known.
    judge: fn(&str, Option<usize>) -> Verdict,
    header: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Verdict {
    /// It could be data, wherever it stands.
    Data,
    /// It could be data if it came straight after the data.
    Doubtful,
    Remark,
}

impl Rows {
    /// Rows of `#` and `.`, all of one length.
    pub const CELLS: Self = Self { judge: cells::judge, header: None };

    /// Rows of three whole numbers with commas between.
    pub const COORDINATES: Self = Self { judge: coordinates::judge, header: None };

    /// The same rows in blocks, each under a header that has `word` and a number.
    #[must_use]
    pub const fn under(self, word: &'static str) -> Self {
        Self { header: Some(word), ..self }
    }

    /// Where the remarks at the end of a tidied text start, if it ends in any. `is_set_apart` says
    /// whether a blank line, of a sort that the data has not, is above the line at an offset.
    pub(super) fn start_of_remarks(
        self,
        text: &str,
        is_set_apart: impl FnOnce(usize) -> bool,
    ) -> Option<usize> {
        let mut start = text.len();
        let last_data = text.split_terminator('\n').rev().find(|line| {
            let is_data = line.len() + 1 == start || self.verdict(line, None) == Verdict::Data;
            start -= if is_data { 0 } else { line.len() + 1 };
            is_data
        })?;
        let verdict = |line| self.verdict(line, Some(last_data.chars().count()));
        let lines = text[start..].split_terminator('\n');
        let first = lines.clone().next()?;
        let opens_remarks = || match verdict(first) {
            Verdict::Remark => true,
            // A file is cut at its end, so of two numbers the first is whole: they are the answers.
            _ if is_number(first) => {
                lines.clone().take_while(|line| is_number(line)).count() == 2 || is_set_apart(start)
            }
            _ => is_rule(first) && lines.clone().skip(1).any(|it| fence_language(it).is_none()),
        };
        (lines.clone().all(|line| verdict(line) != Verdict::Data) && opens_remarks())
            .then_some(start)
    }

    fn verdict(self, line: &str, width: Option<usize>) -> Verdict {
        if self.header.is_some_and(|word| resembles_header(line, word)) || tells_of_a_cut(line) {
            Verdict::Data
        } else if fence_language(line).is_some() || line == DOS_END_OF_FILE {
            Verdict::Remark
        } else {
            (self.judge)(line, width)
        }
    }
}

const DOS_END_OF_FILE: &str = "\x1a";

/// Whether this is what a viewer or a person puts in place of the rest of a text.
fn tells_of_a_cut(line: &str) -> bool {
    const SIGNS: [&str; 10] = [
        "truncated",
        "omitted",
        "more line",
        "more row",
        "show more",
        "read more",
        "--more--",
        "<snip",
        "[snip",
        "and so on",
    ];
    let (bare, lower) = (line.trim_start_matches(['[', '(', '<']), line.to_ascii_lowercase());
    bare.starts_with("...") || bare.starts_with('…') || SIGNS.iter().any(|it| lower.contains(it))
}

fn is_number(line: &str) -> bool {
    !line.is_empty() && line.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether the line is only drawn across the page.
fn is_rule(line: &str) -> bool {
    line.len() >= 2 && line.bytes().all(|byte| b"-=_*/".contains(&byte))
}

fn count_numbers(line: &str) -> usize {
    line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).count()
}

fn count_words(line: &str) -> usize {
    line.split(' ').filter(|piece| has_word(piece)).count()
}
