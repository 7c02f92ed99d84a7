//! The phrases with which a statement introduces an example, or a mere illustration of one.

use super::passages::Sentence;

const EXAMPLE_PHRASES: &[&str] = &[
    "example",
    "examples",
    "suppose",
    "consider",
    "given",
    "instance",
    "sample",
    "might look like",
];

const ILLUSTRATION_PHRASES: &[&str] = &[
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
];

pub(super) fn announces_example(sentence: &Sentence) -> bool {
    sentence.says(EXAMPLE_PHRASES)
}

/// Whether the next block sounds like a picture of an example, or a stage in solving it.
pub(super) fn announces_illustration(sentence: &Sentence) -> bool {
    sentence.says(ILLUSTRATION_PHRASES)
}

/// Whether the block after `lead_in` sounds like an example that has not appeared before.
pub(super) fn announces_new_example(lead_in: &Sentence) -> bool {
    if lead_in.is_in_list || lead_in.says(&["new example", "larger example", "this one"]) {
        return true;
    }

    // "Another" is not enough by itself: "the ball hits another wall" continues the same example.
    let is_about_input = announces_example(lead_in) || lead_in.says(&["here", "input"]);
    if is_about_input && lead_in.says(&["another", "different"]) {
        return true;
    }

    let offers_example = announces_example(lead_in) || lead_in.says(&["here are some"]);
    let refers_back = announces_illustration(lead_in) || lead_in.says(&["in this example"]);
    offers_example && !refers_back
}
