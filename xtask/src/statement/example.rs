//! Puts an example together from the guesses at its text and its answers.

use super::answers::{answers, conclusion_of_part_one};
use super::attribution::example_of_each_passage;
use super::candidates::{Candidate, likeliest};
use super::passages::{Passage, PuzzleText};
use super::similarity::TextProfile;
use super::wording::announces_new_example;
use crate::days::Answers;

/// An example input, and the answers that the statement seems to give for it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Example {
    /// Ends in one newline. Spaces are never trimmed.
    pub(crate) text: String,
    /// The number of its code block, from 1, or `None` if it is inline code.
    pub(crate) block: Option<usize>,
    pub(crate) answers: Answers,
}

impl Example {
    fn new(candidate: &Candidate, answers: Answers) -> Self {
        Self { text: format!("{}\n", candidate.text), block: candidate.block, answers }
    }
}

pub(super) fn of_part_one(puzzle: &PuzzleText, real_input: Option<&str>) -> Option<Example> {
    let candidate = likeliest(puzzle, real_input)?;
    let example = Example::new(&candidate, answers(puzzle, &candidate));

    // Some puzzles start with fragments, and give an answer only for a later, full example.
    if example.answers.part1.is_none()
        && let Some(concluding) = concluding_example(puzzle, &candidate, real_input)
        && concluding.answers.part1.is_some()
    {
        return Some(concluding);
    }
    Some(example)
}

/// Returns the block that part one's conclusion is about, if it looks like an input.
fn concluding_example(
    puzzle: &PuzzleText,
    known: &Candidate,
    real_input: Option<&str>,
) -> Option<Example> {
    let conclusion = conclusion_of_part_one(puzzle)?;
    let passage = example_of_each_passage(puzzle, known)[conclusion]?;
    let block = block_at(puzzle, passage)?;

    let input_profile = TextProfile::of(real_input.unwrap_or(&known.text));
    if !TextProfile::of(&block.text).is_similar_to(&input_profile) {
        return None;
    }
    Some(Example::new(&block, answers(puzzle, &block)))
}

pub(super) fn in_block(puzzle: &PuzzleText, number: usize) -> Option<Example> {
    let blocks = || (0..puzzle.passages.len()).filter_map(|passage| block_at(puzzle, passage));
    let chosen = blocks().find(|candidate| candidate.block == Some(number))?;
    // A repeated example is announced where it first appears.
    let first_copy = blocks().find(|candidate| candidate.text == chosen.text)?;

    let is_input = puzzle.lead_in(first_copy.passage).is_some_and(announces_new_example)
        || likeliest(puzzle, None).is_some_and(|likeliest| likeliest.text == chosen.text);
    // The answer that follows a picture of an example is the example's, not the picture's.
    let answers = if is_input { answers(puzzle, &first_copy) } else { Answers::default() };
    Some(Example::new(&chosen, answers))
}

/// Returns the number of the first block in part two that seems to be a new example.
pub(super) fn new_block_in_part_two(puzzle: &PuzzleText) -> Option<usize> {
    let example_of = likeliest(puzzle, None).map(|known| example_of_each_passage(puzzle, &known));
    for passage in puzzle.part_two() {
        let Passage::Block { number, .. } = puzzle.passages[passage] else { continue };
        let is_new = match &example_of {
            // An example's ID is the passage where it first appears.
            Some(example_of) => example_of[passage] == Some(passage),
            None => puzzle.lead_in(passage).is_some_and(announces_new_example),
        };
        if is_new {
            return Some(number);
        }
    }
    None
}

fn block_at(puzzle: &PuzzleText, passage: usize) -> Option<Candidate> {
    let Passage::Block { number, text } = &puzzle.passages[passage] else { return None };
    Some(Candidate { text: text.clone(), passage, block: Some(*number) })
}
