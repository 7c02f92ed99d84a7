//! Puts an example together from the guesses at its text and its answers.

use super::answers::{answers, conclusion_of_part_one};
use super::choice::{Candidate, likeliest};
use super::shape::Shape;
use super::story::{Step, Story};
use super::subjects::{brings_new_example, subjects};

/// An example input, and the answers that the statement seems to give for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    /// Ends in one newline. Spaces are never trimmed.
    pub(crate) text: String,
    /// The number of its code block, from 1, or `None` if it is inline code.
    pub(crate) block: Option<usize>,
    /// For part one and part two.
    pub(crate) answers: [Option<String>; 2],
}

pub(super) fn of_part_one(story: &Story, real_input: Option<&str>) -> Option<Example> {
    let candidate = likeliest(story, real_input)?;
    let example = with_answers(story, &candidate);
    if example.answers[0].is_some() {
        return Some(example);
    }
    // Some puzzles warm up with fragments, and give an answer only for a later, full example.
    let answered = conclusion_of_part_one(story)
        .and_then(|step| subjects(story, &candidate)[step])
        .and_then(|step| block_at(story, step))
        .filter(|block| {
            Shape::of(&block.text).is_like(&Shape::of(real_input.unwrap_or(&candidate.text)))
        })
        .map(|block| with_answers(story, &block));
    Some(answered.filter(|later| later.answers[0].is_some()).unwrap_or(example))
}

pub(super) fn in_block(story: &Story, number: usize) -> Option<Example> {
    let blocks = || (0..story.steps.len()).filter_map(|step| block_at(story, step));
    let block = blocks().find(|block| block.block == Some(number))?;
    // A repeated example is announced where it first appears.
    let first = blocks().find(|first| first.text == block.text)?;
    let is_input = story.lead_in(first.step).is_some_and(brings_new_example)
        || likeliest(story, None).is_some_and(|likeliest| likeliest.text == block.text);
    // The answer that follows a picture of an example is the example's, not the picture's.
    let answers = if is_input { answers(story, &first) } else { [None, None] };
    Some(Example { text: block.text + "\n", block: block.block, answers })
}

pub(super) fn new_block_in_part_two(story: &Story) -> Option<usize> {
    let subjects = likeliest(story, None).map(|known| subjects(story, &known));
    let is_new = |&step: &usize| match &subjects {
        Some(subjects) => subjects[step] == Some(step),
        None => story.lead_in(step).is_some_and(brings_new_example),
    };
    let part_two = story.part_two_start..story.steps.len();
    part_two.filter(is_new).find_map(|step| block_at(story, step))?.block
}

fn block_at(story: &Story, step: usize) -> Option<Candidate> {
    let Step::Block { number, text } = &story.steps[step] else { return None };
    Some(Candidate { text: text.clone(), step, block: Some(*number) })
}

fn with_answers(story: &Story, candidate: &Candidate) -> Example {
    Example {
        text: format!("{}\n", candidate.text),
        block: candidate.block,
        answers: answers(story, candidate),
    }
}
