//! Finds the answers that a statement gives for an example.

use std::collections::HashSet;
use std::ops::Range;

use super::choice::Candidate;
use super::outline::Span;
use super::story::{Sentence, Story};
use super::subjects::subjects;

pub(super) fn answers(story: &Story, example: &Candidate) -> [Option<String>; 2] {
    let subjects = subjects(story, example);
    [0..story.part_two_start, story.part_two_start..story.steps.len()].map(|part| {
        let about_example: Vec<&Sentence> = part
            .clone()
            .filter(|&index| subjects[index] == subjects[example.step])
            .filter_map(|index| story.sentence(index))
            .filter(|sentence| !sentence.is_question())
            .collect();
        answer_among(&about_example, example, &Question::of(story, part)).map(str::to_owned)
    })
}

/// The step with part one's last emphasised value, which is usually an answer.
pub(super) fn conclusion_of_part_one(story: &Story) -> Option<usize> {
    (0..story.part_two_start).rfind(|&index| {
        story.sentence(index).is_some_and(|sentence| emphasised_values(sentence).next().is_some())
    })
}

/// What a part's closing question tells about its answer.
#[derive(Default)]
struct Question<'a> {
    /// Values that the question mentions, such as a number of rounds.
    settings: HashSet<&'a str>,
    asks_for_product: bool,
}

impl<'a> Question<'a> {
    fn of(story: &'a Story, part: Range<usize>) -> Self {
        let mut sentences = part.filter_map(|index| story.sentence(index));
        let Some(question) = sentences.rfind(|sentence| sentence.is_question()) else {
            return Self::default();
        };
        let words = question.spans.iter().flat_map(|span| span.text.split([' ', '?']));
        Self { settings: words.collect(), asks_for_product: speaks_of_product(question) }
    }
}

/// The answer comes at the end of the working, and in newer puzzles it is emphasised.
fn answer_among<'a>(
    sentences: &[&'a Sentence],
    example: &Candidate,
    question: &Question,
) -> Option<&'a str> {
    for sentence in sentences.iter().rev() {
        let mut values = emphasised_values(sentence);
        if let Some(last) = values.next_back() {
            let gives_only_factors = question.asks_for_product
                && values.next().is_some()
                && !speaks_of_product(sentence)
                && !sentence.says(&["answer", "produces", "producing"]);
            return (!gives_only_factors).then_some(last);
        }
        // Inline examples come in passing, so an earlier emphasis may be about something else.
        if example.block.is_none()
            && let Some(answer) = plain_answer(sentence, example, question)
        {
            return Some(answer);
        }
    }
    sentences.iter().rev().find_map(|sentence| plain_answer(sentence, example, question))
}

fn speaks_of_product(sentence: &Sentence) -> bool {
    sentence.says(&["multiply", "multiplied", "multiplying", "product"])
        || sentence.codes().any(|code| code.contains('*'))
}

/// Code that is emphasised on its own, not as part of a phrase.
fn emphasised_values(sentence: &Sentence) -> impl DoubleEndedIterator<Item = &str> {
    let groups = sentence.spans.chunk_by(|a, b| a.is_emphasised == b.is_emphasised);
    groups.filter_map(|group| match group {
        [span] if span.is_emphasised && span.is_code => value_of(span),
        _ => None,
    })
}

/// The only value in a sentence that sounds like a conclusion.
fn plain_answer<'a>(
    sentence: &'a Sentence,
    example: &Candidate,
    question: &Question,
) -> Option<&'a str> {
    const CONCLUSIONS: &[&str] =
        &["this example", "above example", "example above", "answer", "total", "therefore"];
    let concludes =
        if sentence.is_in_list { example.block.is_none() } else { sentence.says(CONCLUSIONS) };
    if !concludes || sentence.says(&["actual"]) {
        return None;
    }
    let mut values = sentence.spans.iter().filter_map(|span| {
        let value = value_of(span)?;
        let stands_out = span.is_code || (span.is_emphasised && is_number(value));
        (stands_out && value != example.text && !question.settings.contains(value)).then_some(value)
    });
    let last = values.next_back()?;
    values.all(|value| value == last).then_some(last)
}

/// The span's text, or the result if it is a calculation, provided it could be an answer.
fn value_of(span: &Span) -> Option<&str> {
    let value = span.text.rsplit(" = ").next()?.trim();
    (is_number(value) || (value.len() > 2 && !value.contains(' '))).then_some(value)
}

fn is_number(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}
