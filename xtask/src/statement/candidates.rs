//! Picks the text in part one that is most likely an example input.
//!
//! Each candidate gets points for the wording around it, and for looking like the real input. The
//! points were chosen by trying them on the puzzles of 2015 to 2020.

use super::passages::{Passage, PuzzleText, Sentence};
use super::similarity::TextProfile;
use super::wording::{announces_example, announces_illustration};

/// If no candidate scores more than this, it is better to offer no example.
const LOWEST_SCORE: f64 = 1.0;
/// The difference in score between a perfect similarity to the real input and none.
const SIMILARITY_WEIGHT: f64 = 8.0;
/// Shorter inline code is ignored, because it looks like almost any input.
const SHORTEST_INLINE: usize = 3;

/// A code block or a piece of inline code that may be an example input.
pub(super) struct Candidate {
    /// Without a final newline.
    pub(super) text: String,
    /// The index of the passage that contains it.
    pub(super) passage: usize,
    /// The number of its code block, or `None` if it is inline code.
    pub(super) block: Option<usize>,
}

/// Returns the candidate with the highest score. Part two is left out, so that the choice stays the
/// same when it opens.
pub(super) fn likeliest(puzzle: &PuzzleText, real_input: Option<&str>) -> Option<Candidate> {
    let real_profile = real_input.map(TextProfile::of);
    let mut best = None;
    let mut best_score = LOWEST_SCORE;
    for (candidate, mut score) in candidates_with_wording_scores(puzzle) {
        if let Some(real_profile) = &real_profile {
            let similarity = TextProfile::of(&candidate.text).similarity(real_profile);
            score += SIMILARITY_WEIGHT * (similarity - 0.5);
        } else if candidate.block.is_none() {
            // The wording alone cannot distinguish an inline example from other inline code.
            continue;
        }
        if score > best_score && !candidate.text.trim().is_empty() {
            best_score = score;
            best = Some(candidate);
        }
    }
    best
}

fn candidates_with_wording_scores(puzzle: &PuzzleText) -> Vec<(Candidate, f64)> {
    let mut candidates = Vec::new();
    for passage in puzzle.part_one() {
        match &puzzle.passages[passage] {
            Passage::Block { number, text } => {
                let score = block_score(*number, puzzle.lead_in(passage));
                let candidate = Candidate { text: text.clone(), passage, block: Some(*number) };
                candidates.push((candidate, score));
            }
            Passage::Sentence(sentence) => {
                for (position, text) in sentence.codes().enumerate() {
                    if text.len() >= SHORTEST_INLINE {
                        let score = inline_score(sentence, position, &text);
                        candidates.push((Candidate { text, passage, block: None }, score));
                    }
                }
            }
        }
    }
    candidates
}

fn block_score(number: usize, lead_in: Option<&Sentence>) -> f64 {
    // Earlier blocks score more, because later ones tend to show stages in solving the example.
    let mut score = 0.5 + 1.0 / number as f64;
    if let Some(lead_in) = lead_in {
        if announces_example(lead_in) {
            score += 1.5;
        }
        if lead_in.says(&["suppose", "following", "your", "input"]) {
            score += 0.5;
        }
        if announces_illustration(lead_in) {
            score -= 1.5;
        }
    }
    score
}

/// Scores `code`, which is at `position` among the pieces of code in its sentence. The score is
/// negative, so inline code wins only if it looks much like the real input.
fn inline_score(sentence: &Sentence, position: usize, code: &str) -> f64 {
    // A list item with two pieces of code is often a test case, as in "`abc` gives `3`".
    let is_test_case = sentence.is_in_list && sentence.codes().count() >= 2;
    let wording_score = if announces_example(sentence) {
        -2.0
    } else if is_test_case {
        -2.3
    } else {
        -3.5
    };
    let length_bonus = code.len().min(10) as f64 / 10.0;
    let position_penalty = if position == 0 { 0.0 } else { 1.0 };
    wording_score + length_bonus - position_penalty
}
