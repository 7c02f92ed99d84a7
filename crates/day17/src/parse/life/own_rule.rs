//! The rule that a file names for itself.

use puzzle_kit::Note;
use puzzle_kit::input::{InputError, filled_lines};

use super::source::Source;
use crate::rule::Rule;

/// The rule in a line such as `#r 23/36`, `#Rb36/s23` or, as a title, `Rule: B36/S23`.
///
/// Whatever follows the format's `own` mark, `#r` or `#R`, is a rule, so that one which cannot be
/// read is refused. The other marks have other uses, and count only before what looks like a rule.
pub(super) fn after_mark<'a>(line: &'a str, own: &str) -> Option<&'a str> {
    marked(line).filter(|rule| line.starts_with(own) || looks_like_a_rule(rule))
}

fn marked(line: &str) -> Option<&str> {
    let marks = ["#rule", "#r", "rule"];
    let starts =
        |mark: &&str| line.get(..mark.len()).is_some_and(|it| it.eq_ignore_ascii_case(mark));
    marks.into_iter().find(starts).map(|mark| without_remark(&line[mark.len()..]))
}

fn looks_like_a_rule(text: &str) -> bool {
    let starts_with_counts =
        text.trim_start_matches(['B', 'S', 'b', 's', '/']).starts_with(is_digit);
    starts_with_counts && (text.contains('/') || text.parse::<Rule>().is_ok())
}

/// The rule at the start of `text`. That is `23/36` in `= 23/36 HighLife`, but all of `B36 / S23`,
/// whose first word alone would be another rule. A name is kept whole for the same reason.
pub(super) fn without_remark(text: &str) -> &str {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == '=' || c == ':');
    let mut words = text.split_inclusive(char::is_whitespace);
    let first = words.next().unwrap_or(text);
    let is_name = first.trim_end().len() > 1 && !first.contains(|c| is_digit(c) || c == '/');
    let continues = |word: &&str| {
        let is_list = word.trim_end().chars().all(|c| is_digit(c) || "BSbs/,.-;".contains(c));
        is_name || is_list || word.starts_with(['/', ':']) || looks_like_a_half(word)
    };
    let end = first.len() + words.take_while(continues).map(str::len).sum::<usize>();
    text[..end].trim_end_matches(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '-'))
}

/// Whether `word` starts as `B3…` or `S23…` does.
fn looks_like_a_half(word: &str) -> bool {
    word.strip_prefix(['B', 'S', 'b', 's']).is_some_and(|counts| counts.starts_with(is_digit))
}

fn is_digit(c: char) -> bool {
    c.is_ascii_digit()
}

/// The rule to run under, and a note that says so. That is the `chosen` one, else the file's `own`,
/// which is given as its line and as it is written there, else Life.
pub(super) fn choose(
    file: Source<'_>,
    own: Option<(&str, &str)>,
    chosen: Option<&Rule>,
) -> Result<(Rule, Option<Note>), InputError> {
    let Some((line, written)) = own else {
        let unless_chosen = || (Rule::LIFE, note_on_comment(file));
        return Ok(chosen.map_or_else(unless_chosen, |chosen| (chosen.clone(), None)));
    };
    let end = written.floor_char_boundary(60);
    let ellipsis = if end < written.len() { "…" } else { "" };
    let quoted = format!("`{}{ellipsis}`", written[..end].escape_debug());
    match (Rule::from_life_file(written), chosen) {
        (Ok(own), Some(chosen)) if own == *chosen => Ok((own, None)),
        (_, Some(chosen)) => {
            let note = format!("the rule is {chosen} as asked, and not the file's {quoted}");
            Ok((chosen.clone(), Some(Note::new(note))))
        }
        (Ok(own), None) => {
            let line = file.line_of(line);
            let note =
                format!("the rule is the file's own, {own}, from line {line}; --rule sets another");
            Ok((own, Some(Note::new(note))))
        }
        (Err(why), None) => {
            let message =
                format!("cannot run the file's rule {quoted}: {why}; --rule sets another");
            Err(file.error(written, &message))
        }
    }
}

/// As [`choose`], for a seed in the puzzle's format that was saved with other lines.
pub(crate) fn above_a_rectangle(
    text: &str,
    chosen: Option<&Rule>,
) -> Result<(Rule, Option<Note>), InputError> {
    let rule_in = |line| marked(line).filter(|rule| looks_like_a_rule(rule));
    let own = filled_lines(text).rev().find_map(|line| Some((line, rule_in(line)?)));
    choose(Source(text), own, chosen)
}

/// A comment sets no rule, but whoever wrote one there may think that it does.
fn note_on_comment(file: Source<'_>) -> Option<Note> {
    filled_lines(file.0).find_map(|line| {
        let words = line.split(|c: char| !c.is_ascii_alphanumeric() && c != '/');
        let halves = words.filter(|word| looks_like_a_half(word) && word.contains('/'));
        let mut rules = halves.chain(marked(line)).filter_map(|word| word.parse().ok());
        let (rule, line): (Rule, _) = (rules.find(|rule| *rule != Rule::LIFE)?, file.line_of(line));
        Some(Note::new(format!(
            "the rule is B3/S23, since {rule} on line {line} is in a comment; --rule sets another"
        )))
    })
}
