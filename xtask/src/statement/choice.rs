//! Picks the text in part one that is most likely an example input.
//!
//! Each text gets points for how it is announced and for looking like the real input. The points
//! were chosen by trying them on the puzzles of 2015 to 2020.

use super::shape::Shape;
use super::story::{Sentence, Step, Story};

/// Below this score, it is better to offer no example.
const LOWEST_SCORE: f64 = 1.0;
/// What a perfect resemblance to the real input adds to a score, compared with none.
const RESEMBLANCE_WEIGHT: f64 = 8.0;
/// Shorter inline code looks like too many inputs to tell anything.
const SHORTEST_INLINE: usize = 3;

/// A text that may be an example input.
pub(super) struct Candidate {
    /// Without a final newline.
    pub(super) text: String,
    /// The step of the story where it stands.
    pub(super) step: usize,
    pub(super) block: Option<usize>,
}

/// Part two is left out, so that the choice stays the same when it opens.
pub(super) fn likeliest(story: &Story, real_input: Option<&str>) -> Option<Candidate> {
    let real_shape = real_input.map(Shape::of);
    let mut best = None;
    let mut best_score = LOWEST_SCORE;
    let mut weigh = |text: &str, step, block, mut score: f64| {
        if let Some(real_shape) = &real_shape {
            score += RESEMBLANCE_WEIGHT * (Shape::of(text).resemblance(real_shape) - 0.5);
        }
        if score > best_score && !text.trim().is_empty() {
            best_score = score;
            best = Some(Candidate { text: text.to_owned(), step, block });
        }
    };
    for (index, step) in story.steps[..story.part_two_start].iter().enumerate() {
        match step {
            Step::Block { number, text } => {
                weigh(text, index, Some(*number), block_score(story, index, *number));
            }
            // The wording alone cannot tell an inline example from the other code in a sentence.
            Step::Sentence(_) if real_input.is_none() => {}
            Step::Sentence(sentence) => {
                let score = inline_score(sentence);
                for (position, code) in
                    sentence.codes().enumerate().filter(|(_, code)| code.len() >= SHORTEST_INLINE)
                {
                    let length_bonus = code.len().min(10) as f64 / 10.0;
                    let penalty = if position == 0 { 0.0 } else { 1.0 };
                    weigh(&code, index, None, score + length_bonus - penalty);
                }
            }
        }
    }
    best
}

fn block_score(story: &Story, index: usize, number: usize) -> f64 {
    // Later blocks tend to show what becomes of the example.
    let mut score = 0.5 + 1.0 / number as f64;
    if let Some(lead_in) = story.lead_in(index) {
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

fn inline_score(sentence: &Sentence) -> f64 {
    if announces_example(sentence) {
        -2.0
    } else if sentence.is_in_list && sentence.codes().nth(1).is_some() {
        -2.3
    } else {
        -3.5
    }
}

pub(super) fn announces_example(sentence: &Sentence) -> bool {
    sentence.says(&[
        "example",
        "examples",
        "suppose",
        "consider",
        "given",
        "instance",
        "sample",
        "might look like",
    ])
}

/// Whether the next block sounds like a picture of an example, or a stage in solving it.
pub(super) fn announces_illustration(sentence: &Sentence) -> bool {
    sentence.says(&[
        "above",
        "after",
        "again",
        "same",
        "visually",
        "diagram",
        "becomes",
        "then",
        "marked",
        "shown",
        "drawn",
        "produces",
        "now",
        "result",
        "resulting",
    ])
}
