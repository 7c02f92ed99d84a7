//! Reads the text, inline code and emphasis of one paragraph of Markdown.

use std::collections::HashMap;
use std::ops::Range;

pub(super) struct Span {
    pub(super) text: String,
    pub(super) is_code: bool,
    pub(super) is_emphasised: bool,
}

/// A link is reduced to its text.
pub(super) fn spans(paragraph: &str) -> Vec<Span> {
    let last_runs = last_backtick_runs(paragraph);
    let mut spans: Vec<Span> = Vec::new();
    let mut is_emphasised = false;
    let mut rest = paragraph;
    while let Some(first) = rest.chars().next() {
        let at = paragraph.len() - rest.len();
        let before = paragraph[..at].chars().next_back();
        let mut text = &rest[..first.len_utf8()];
        let mut length = text.len();
        let mut is_code = false;
        match first {
            '\\' if rest[1..].starts_with(|c: char| c.is_ascii_punctuation()) => {
                (text, length) = (&rest[1..2], 2);
            }
            '`' => {
                let ticks = run_length(rest, first);
                (text, length) = (&rest[..ticks], ticks);
                if last_runs.get(&ticks).is_some_and(|&start| start > at)
                    && let Some(end) = backtick_runs(rest).skip(1).find(|run| run.len() == ticks)
                {
                    text = without_padding(&rest[ticks..end.start]);
                    (is_code, length) = (true, end.end);
                }
            }
            '*' | '_' => {
                length = run_length(rest, first);
                text = &rest[..length];
                if marks_emphasis(first, before, rest[length..].chars().next()) {
                    (text, is_emphasised) = ("", !is_emphasised);
                }
            }
            '<' if rest.starts_with("<em>") => (text, length, is_emphasised) = ("", 4, true),
            '<' if rest.starts_with("</em>") => (text, length, is_emphasised) = ("", 5, false),
            '<' if rest.starts_with("<br>") => (text, length) = ("\n", 4),
            '[' => text = "",
            ']' if rest.starts_with("](") => {
                (text, length) = ("", rest.find(')').map_or(rest.len(), |end| end + 1));
            }
            '\n' => text = " ",
            _ => {}
        }
        match spans.last_mut() {
            _ if text.is_empty() => {}
            Some(last) if (last.is_code, last.is_emphasised) == (is_code, is_emphasised) => {
                last.text += text;
            }
            _ => spans.push(Span { text: text.to_owned(), is_code, is_emphasised }),
        }
        rest = &rest[length..];
    }
    spans
}

/// For each length, where the last run of that many backticks starts. This saves searching the
/// whole paragraph again and again for runs that are never closed.
fn last_backtick_runs(paragraph: &str) -> HashMap<usize, usize> {
    backtick_runs(paragraph).map(|run| (run.len(), run.start)).collect()
}

fn backtick_runs(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end + text[end..].find('`')?;
        end = start + run_length(&text[start..], '`');
        Some(start..end)
    })
}

fn run_length(text: &str, symbol: char) -> usize {
    text.len() - text.trim_start_matches(symbol).len()
}

fn without_padding(code: &str) -> &str {
    let inner = code.strip_prefix(' ').and_then(|code| code.strip_suffix(' '));
    inner.filter(|inner| inner.contains(|c| c != ' ')).unwrap_or(code)
}

/// False for the star in `2 * 3` and the underscore in `snake_case`.
fn marks_emphasis(symbol: char, before: Option<char>, after: Option<char>) -> bool {
    let sides = [before, after];
    let stands_alone = sides.iter().all(|side| side.is_none_or(char::is_whitespace));
    let is_in_word = sides.iter().all(|side| side.is_some_and(char::is_alphanumeric));
    !(stands_alone || (symbol == '_' && is_in_word))
}
