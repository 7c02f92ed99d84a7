//! Finds the answers that a statement gives for an example.

use std::collections::HashSet;
use std::ops::Range;

use super::attribution::example_of_each_passage;
use super::candidates::Candidate;
use super::markdown::Span;
use super::passages::{PuzzleText, Sentence};
use crate::days::Answers;

pub(super) fn answers(puzzle: &PuzzleText, example: &Candidate) -> Answers {
    let example_of = example_of_each_passage(puzzle, example);
    let answer_in = |part: Range<usize>| {
        let about_example: Vec<&Sentence> = part
            .clone()
            .filter(|&index| example_of[index] == example_of[example.passage])
            .filter_map(|index| puzzle.sentence(index))
            .filter(|sentence| !sentence.is_question())
            .collect();
        let question = Question::of(puzzle, part);
        answer_among(&about_example, example, &question).map(str::to_owned)
    };
    Answers { part1: answer_in(puzzle.part_one()), part2: answer_in(puzzle.part_two()) }
}

/// Returns the index of the sentence with part one's last emphasised value, which is usually an
/// answer.
pub(super) fn conclusion_of_part_one(puzzle: &PuzzleText) -> Option<usize> {
    puzzle.part_one().rfind(|&index| {
        puzzle.sentence(index).is_some_and(|sentence| !emphasised_values(sentence).is_empty())
    })
}

/// What a part's closing question says about its answer.
#[derive(Default)]
struct Question<'a> {
    /// The words of the question. A value among them, such as a number of rounds, is not the
    /// answer.
    words: HashSet<&'a str>,
    asks_for_product: bool,
}

impl<'a> Question<'a> {
    fn of(puzzle: &'a PuzzleText, part: Range<usize>) -> Self {
        let mut sentences = part.filter_map(|index| puzzle.sentence(index));
        let Some(question) = sentences.rfind(|sentence| sentence.is_question()) else {
            return Self::default();
        };
        let words = question.spans.iter().flat_map(|span| span.text.split([' ', '?']));
        Self { words: words.collect(), asks_for_product: mentions_product(question) }
    }
}

/// Finds the answer in the sentences about an example. It comes after the explanation, so the
/// search goes backwards. Newer puzzles emphasise the answer, and older ones do not.
fn answer_among<'a>(
    sentences: &[&'a Sentence],
    example: &Candidate,
    question: &Question,
) -> Option<&'a str> {
    for sentence in sentences.iter().rev() {
        let values = emphasised_values(sentence);
        if let Some(&last) = values.last() {
            // "The sides are **3** and **4**" does not give the answer if that is their product.
            let gives_only_factors = question.asks_for_product
                && values.len() >= 2
                && !mentions_product(sentence)
                && !sentence.says(&["answer", "produces", "producing"]);
            return if gives_only_factors { None } else { Some(last) };
        }
        // An inline example is mentioned only briefly, so an emphasised value in an earlier
        // sentence may be about something else. A later plain answer is then the better guess.
        if example.block.is_none()
            && let Some(answer) = plain_answer(sentence, example, question)
        {
            return Some(answer);
        }
    }
    sentences.iter().rev().find_map(|sentence| plain_answer(sentence, example, question))
}

fn mentions_product(sentence: &Sentence) -> bool {
    sentence.says(&["multiply", "multiplied", "multiplying", "product"])
        || sentence.codes().any(|code| code.contains('*'))
}

/// Returns the values in code that is emphasised on its own, not as part of a phrase.
fn emphasised_values(sentence: &Sentence) -> Vec<&str> {
    let mut values = Vec::new();
    for group in sentence.spans.chunk_by(|a, b| a.is_emphasised == b.is_emphasised) {
        if let [span] = group
            && span.is_emphasised
            && span.is_code
            && let Some(value) = value_of(span)
        {
            values.push(value);
        }
    }
    values
}

/// Finds an answer that is not marked as one: the only value in a sentence that sounds like a
/// conclusion.
fn plain_answer<'a>(
    sentence: &'a Sentence,
    example: &Candidate,
    question: &Question,
) -> Option<&'a str> {
    const CONCLUSIONS: &[&str] =
        &["this example", "above example", "example above", "answer", "total", "therefore"];
    // A list item can give the answer for an inline example, but not for a block.
    let concludes =
        if sentence.is_in_list { example.block.is_none() } else { sentence.says(CONCLUSIONS) };
    let is_about_real_input = sentence.says(&["actual"]);
    if !concludes || is_about_real_input {
        return None;
    }

    let mut values = Vec::new();
    for span in &sentence.spans {
        let Some(value) = value_of(span) else { continue };
        let stands_out = span.is_code || (span.is_emphasised && is_number(value));
        if stands_out && value != example.text && !question.words.contains(value) {
            values.push(value);
        }
    }
    values.dedup();
    match values[..] {
        [only] => Some(only),
        _ => None,
    }
}

/// Returns the span's text if it could be an answer: a number, or one word of 3 bytes or more. For
/// a calculation such as `4 + 5 = 9`, returns its result.
fn value_of(span: &Span) -> Option<&str> {
    let value = span.text.rsplit(" = ").next()?.trim();
    let is_word = value.len() >= 3 && !value.contains(' ');
    if is_number(value) || is_word { Some(value) } else { None }
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
