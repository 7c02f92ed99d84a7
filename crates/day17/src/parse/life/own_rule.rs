//! The rule that a file names for itself. It is the first of these that the file has:
//!
//! 1. The key `rule` of an RLE header.
//! 2. Its last `#r`, `#R` or bare `#N` line, if its format has those.
//! 3. Its last title or comment that is only `rule`, a `:` or `=`, and one word.
//! 4. Life.
//!
//! No other text has any effect. The functions here return the rule as a slice of the file's text.

use puzzle_kit::Note;
use puzzle_kit::input::{InputError, filled_lines};

use super::source::FileText;
use crate::rule::Rule;

/// The rule in a line such as `#r 23/36 HighLife` or `#Rb36/s23`.
pub(super) fn in_rule_line(line: &str) -> Option<&str> {
    let rest = line.strip_prefix("#r").or(line.strip_prefix("#R"))?;
    // In `#Remark` and `#Rule:`, the R only starts a word.
    let letters = rest.chars().take_while(|c| c.is_alphabetic());
    if letters.count() >= 2 {
        return None;
    }
    Some(first_word(rest.trim_start().trim_start_matches([':', '='])))
}

/// The rule in a title or comment such as `Rule: B36/S23` or `#C rule = 23/36`. The last one wins.
pub(super) fn in_remarks<'a>(remarks: impl Iterator<Item = &'a str>) -> Option<&'a str> {
    remarks.filter_map(in_remark).last()
}

fn in_remark(line: &str) -> Option<&str> {
    let (key, value) = without_comment_mark(line).split_once([':', '='])?;
    let value = value.trim();
    let is_one_word = !value.is_empty() && first_word(value) == value;
    (key.trim().eq_ignore_ascii_case("rule") && is_one_word).then_some(value)
}

fn without_comment_mark(line: &str) -> &str {
    let after_letter = ["#C", "#c", "#D", "#d"].iter().find_map(|mark| line.strip_prefix(mark));
    after_letter.unwrap_or(line).trim_start_matches(['#', '!', '/'])
}

/// A rule is one word, though spaces may surround its `/`. So the first word of
/// `B36 / S23, found in 1994` is `B36 / S23`.
pub(super) fn first_word(text: &str) -> &str {
    let text = text.trim_start();
    let mut word = &text[..0];
    for piece in text.split_whitespace() {
        if !word.is_empty() && !word.ends_with('/') && !piece.starts_with('/') {
            break;
        }
        let (before, _) = FileText(text).split_before(piece);
        word = &text[..before.len() + piece.len()];
    }
    word.trim_end_matches(',')
}

/// Returns the rule to run under: the one that the user has `chosen`, or else the one `written` in
/// the file, or else Life. A note says so if the file's rule is used or overridden.
pub(super) fn choose(
    file: FileText<'_>,
    written: Option<&str>,
    chosen: Option<&Rule>,
) -> Result<(Rule, Option<Note>), InputError> {
    let Some(written) = written else {
        return Ok((chosen.cloned().unwrap_or(Rule::LIFE), None));
    };
    let own = if written == NORMAL_RULE { Ok(Rule::LIFE) } else { Rule::from_life_file(written) };
    match (own, chosen) {
        (Ok(own), Some(chosen)) if own == *chosen => Ok((own, None)),
        (_, Some(chosen)) => {
            let note =
                format!("the rule is {chosen} as asked, and not the file's {}", quoted(written));
            Ok((chosen.clone(), Some(Note::new(note))))
        }
        (Ok(own), None) => {
            let line = file.line_of(written);
            let note =
                format!("the rule is the file's own, {own}, from line {line}; --rule sets another");
            Ok((own, Some(Note::new(note))))
        }
        (Err(why), None) => {
            let rule = quoted(written);
            let message = format!("cannot run the file's rule {rule}: {why}; --rule sets another");
            Err(file.error(written, &message))
        }
    }
}

/// The line by which a Life 1.05 file asks for the normal rule, which is Life.
pub(super) const NORMAL_RULE: &str = "#N";

fn quoted(written: &str) -> String {
    const MAX_BYTES_SHOWN: usize = 60;
    let end = written.floor_char_boundary(MAX_BYTES_SHOWN);
    let ellipsis = if end < written.len() { "…" } else { "" };
    format!("`{}{ellipsis}`", written[..end].escape_debug())
}

/// Like [`choose`], for a seed in the puzzle's format that was saved with other lines.
pub(crate) fn rule_for_rectangle(
    text: &str,
    chosen: Option<&Rule>,
) -> Result<(Rule, Option<Note>), InputError> {
    // No row of cells names a rule, so every line can be treated as a remark.
    choose(FileText(text), in_remarks(filled_lines(text)), chosen)
}
