//! Guessing whether a line was meant as data, even if it is damaged.
//!
//! The days build the `is_data` of their [`Format`](super::Format) from these functions. When in
//! doubt they say yes, because skipping a line of data would change the answer.

/// Whether a line looks like a row of cells, `#` and `.`, even a damaged one.
///
/// `next` is the line beside it, which shows how wide a row is. Any one of these five signs is
/// enough. In the examples, `next` is `..##`.
///
/// | Sign | Example |
/// | --- | --- |
/// | It has several cells side by side | `row ## of the seed` |
/// | At least half of its characters are cells | `7#7.` |
/// | It starts with a cell, and has no space and no word | `#77` |
/// | It is a row after a label or a Markdown fence, or is typed with `x` and `o` | `seed: xoxo` |
/// | It is as wide as `next`, and is not clearly a title, a number or a rule | `0110` |
///
/// The `##` of a Markdown heading does not count as cells.
///
/// ```
/// use puzzle_kit::input::resembles_cells;
///
/// for row in ["row ## of the seed", "7#7.", "#77", "seed: xoxo", "0110"] {
///     assert!(resembles_cells(row, "..##"));
/// }
/// for remark in ["## Day 17", "Mine", "2636", "----"] {
///     assert!(!resembles_cells(remark, "..##"));
/// }
/// ```
pub fn resembles_cells(line: &str, next: &str) -> bool {
    let text = heading_text(line, next).unwrap_or(line);
    has_run_of_cells(text)
        || is_half_cells(text)
        || starts_like_row(line)
        || ends_with_typed_row(line, next)
        || (is_as_wide_as_row(line, next) && !is_clearly_a_remark(line))
}

fn is_cell(c: char) -> bool {
    c == '#' || c == '.'
}

/// If the line is a Markdown heading such as `## Day 17`, returns its text.
fn heading_text<'a>(line: &'a str, next: &str) -> Option<&'a str> {
    // Beside a row of three cells, `### last row` is a row with a remark after it.
    let starts_with_whole_row = line.find(' ') == Some(next.len());
    if !line.starts_with('#') || starts_with_whole_row {
        return None;
    }
    line.trim_matches('#').strip_prefix(' ').filter(|text| has_word(text))
}

fn has_run_of_cells(text: &str) -> bool {
    // Up to three dots are punctuation.
    let is_long_enough = |run: &str| if run.contains('#') { run.len() > 1 } else { run.len() > 3 };
    text.split(|c| !is_cell(c)).any(is_long_enough)
}

/// Whether at least half of the characters are cells, not counting spaces.
fn is_half_cells(text: &str) -> bool {
    2 * text.matches(is_cell).count() >= text.matches(|c| c != ' ').count()
}

fn starts_like_row(line: &str) -> bool {
    line.starts_with(is_cell) && !line.contains(' ') && !has_word(line)
}

/// Whether the line is a row, perhaps typed with `x` and `o`, and perhaps after a fence or a label.
fn ends_with_typed_row(line: &str, next: &str) -> bool {
    let is_row = |text: &str| text.chars().all(|c| "#.xoXO".contains(c));
    let after_fence = line.trim_start_matches(['`', '~']);
    let after_label = line.rsplit(' ').next().unwrap_or(line);
    is_row(after_fence) || (is_row(after_label) && after_label.len() == next.len())
}

fn is_as_wide_as_row(line: &str, next: &str) -> bool {
    next.chars().all(is_cell) && line.chars().count() == next.len()
}

fn is_clearly_a_remark(line: &str) -> bool {
    let is_rule = line.chars().all(|c| c == '-' || c == '=');
    let is_title = line.starts_with(char::is_uppercase) && line.contains(char::is_lowercase);
    // A number with only the digits 0 and 1 may be a row.
    let is_number = line.contains(|c| matches!(c, '2'..='9')) && !line.contains(is_cell);
    line.contains(' ') || is_rule || is_title || is_number
}

/// Whether a line looks like a header such as `Tile 7:`, even one that is cut short or has Markdown
/// around it. `word` is the header's word, in lower case.
///
/// ```
/// use puzzle_kit::input::resembles_header;
///
/// assert!(["Ti", "Tile 7", "**Tile 7:**"].iter().all(|line| resembles_header(line, "tile")));
/// assert!(!["File 7:", "Tile 7 is a corner"].iter().any(|line| resembles_header(line, "tile")));
/// ```
pub fn resembles_header(line: &str, word: &str) -> bool {
    // A `/` is not markup, so the comment `// tile 7` is not a header.
    let is_markup = |c: char| !c.is_alphanumeric() && c != '/';
    let text = line.trim_start_matches(is_markup).to_lowercase();
    match text.strip_prefix(word) {
        Some(rest) => !rest.starts_with(char::is_alphabetic) && !has_word(rest),
        None => !text.is_empty() && word.starts_with(&text),
    }
}

/// Whether `text` has a word: two letters in a row, or one letter of a script such as Chinese.
pub fn has_word(text: &str) -> bool {
    // The letters of those scripts take at least three bytes in UTF-8.
    let is_word = |letters: &str| letters.len() >= 3 || letters.chars().count() == 2;
    text.split(|c: char| !c.is_alphabetic()).any(is_word)
}
