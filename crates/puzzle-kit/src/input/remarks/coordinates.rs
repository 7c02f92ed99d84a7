//! What could be left of a line `x,y,z`.

use super::{Verdict, count_numbers, count_words, is_number, is_rule};

pub(super) fn judge(line: &str, _width: Option<usize>) -> Verdict {
    let (commas, numbers) = (line.matches(',').count(), count_numbers(line));
    let (words, is_one_piece) = (count_words(line), !line.contains(' '));
    let is_labelled = has_label(line);
    let has_all_commas = commas >= 2 && (is_one_piece || numbers >= 2 && words < 2);

    if starts_as_coordinates(line) || has_all_commas {
        Verdict::Data
    } else if is_rule(line) {
        // A header starts with up to three dashes.
        if "---".starts_with(line) { Verdict::Doubtful } else { Verdict::Remark }
    } else if is_labelled || is_one_or_two_answers(line) || words > 0 && !is_one_piece {
        Verdict::Remark
    } else if commas > 0 || words == 0 && numbers > 2 {
        Verdict::Data
    } else if words > 0 && !line.starts_with(|c: char| c.is_ascii_digit()) {
        Verdict::Remark
    } else {
        Verdict::Doubtful
    }
}

/// No answer is negative, or has a comma straight after it, or is one of three.
fn starts_as_coordinates(line: &str) -> bool {
    let unsigned = line.strip_prefix(['-', '+']);
    let after_digits = line.trim_start_matches(|c: char| c.is_ascii_digit());
    let leading = line.split(' ').take_while(|piece| is_number(piece.trim_start_matches('-')));
    unsigned.is_some_and(|rest| rest.chars().next().is_none_or(|c| c.is_ascii_digit() || c == ','))
        || after_digits.trim_start().starts_with(',')
        || leading.count() > 2
}

/// Whether a mark or a short name sets a number off, as in `>>> 7`, `a: 7` or `p1 7`.
fn has_label(line: &str) -> bool {
    const MARKS: [&str; 9] = ["//", "#", ";", ">", "->", "→", "- ", "-- ", "* "];
    let names_a_part = matches!(
        line.as_bytes(),
        [b'p' | b'P', b'1' | b'2', b' ' | b':', ..] | [b'a' | b'b' | b'A' | b'B', b')', ..]
    );
    let has_named_value = line.split_once(':').is_some_and(|(name, _)| count_words(name) > 0);
    let is_marked = MARKS.iter().any(|mark| line.starts_with(mark));
    let is_assigned = line.contains(": ") || line.contains('=');
    // One stray character before what is left of a beacon is no label.
    let is_one_slip = line.contains(',') && !line.contains(' ') && count_words(line) == 0;
    (is_marked || names_a_part || has_named_value || is_assigned) && !is_one_slip
}

/// As `7 21`, `7 / 21`, `(7, 21)`, `7 ✓`, or `1. 7` in a list. No one slip makes that of a beacon.
fn is_one_or_two_answers(line: &str) -> bool {
    let is_bracketed = line.starts_with(['(', '[']) && line.ends_with([')', ']']);
    let is_spaced = line.contains(' ') && !line.contains(',');
    let is_slashed = line.split_once('/').is_some_and(|(a, b)| is_number(a) && is_number(b));
    let is_set_off = is_bracketed || is_spaced || is_slashed;
    matches!(count_numbers(line), 1 | 2) && !line.contains('-') && is_set_off
}

#[cfg(test)]
mod tests {
    use crate::input::Rows;

    #[test]
    fn no_beacon_is_skipped_for_a_cut_or_for_one_wrong_character() {
        for beacon in ["1,2,3", "-404,588,-901", "404,-5,90"] {
            let slips = |at| "x -/>#;:=(é\n".chars().map(move |wrong| (at, wrong));
            for (at, wrong) in (0..beacon.len()).flat_map(slips) {
                let (before, after) = (&beacon[..at], &beacon[at + 1..]);
                for damaged in [&format!("{before}{wrong}{after}"), &beacon[..=at]] {
                    let text = format!("7,8,9\n{}\n", damaged.trim());
                    let start = Rows::COORDINATES.start_of_remarks(&text, |_| false);
                    assert_ne!(start, Some("7,8,9\n".len()), "{damaged}");
                }
            }
        }
    }
}
