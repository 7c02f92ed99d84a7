//! Follows which example the statement is talking about, step by step.

use std::collections::HashMap;

use super::choice::{Candidate, announces_example, announces_illustration};
use super::shape::Shape;
use super::story::{Sentence, Step, Story};

/// For each step, the example that it is about, named by the step where that example stands.
pub(super) fn subjects(story: &Story, known: &Candidate) -> Vec<Option<usize>> {
    let known_shape = Shape::of(&known.text);
    let is_alike = |text: &str| Shape::of(text).is_like(&known_shape);
    let known_is_announced =
        known.block.is_none() || story.lead_in(known.step).is_some_and(announces_example);
    let known_has_many_lines = known.text.contains('\n');
    let mut examples = Examples::default();
    let mut subjects = Vec::with_capacity(story.steps.len());
    let mut current = None;
    for (index, step) in story.steps.iter().enumerate() {
        let mut only_here = None;
        match step {
            Step::Block { text, .. } => {
                let lead_in = story.lead_in(index);
                // Next to a mere picture, even the real example does not look alike.
                let is_new = || {
                    lead_in.is_some_and(|lead_in| {
                        brings_new_example(lead_in) && (is_alike(text) || !known_is_announced)
                    })
                };
                let subject = examples.find(text).or_else(|| {
                    (index == known.step || is_new()).then(|| examples.add(text, index))
                });
                if subject.is_some() {
                    current = subject;
                    if lead_in.is_some() {
                        subjects[index - 1] = subject;
                    }
                }
            }
            Step::Sentence(sentence) => {
                current = examples.named_in(sentence).unwrap_or(current);
                if sentence.says(&["more examples", "other examples"]) {
                    current = None;
                }
                let continues_item = sentence.is_in_list
                    && story
                        .lead_in(index)
                        .is_some_and(|last| last.paragraph == sentence.paragraph);
                let subject = if index == known.step {
                    Some(examples.add(&known.text, index))
                } else if continues_item {
                    subjects[index - 1]
                } else if known_has_many_lines {
                    None
                } else {
                    inline_example(sentence, known, is_alike).map(|code| examples.add(&code, index))
                };
                // A list of small cases does not change what the text around it is about.
                if sentence.is_in_list {
                    only_here = subject;
                } else {
                    current = subject.or(current);
                }
            }
        }
        subjects.push(only_here.or(current));
    }
    subjects
}

pub(super) fn brings_new_example(lead_in: &Sentence) -> bool {
    lead_in.is_in_list
        || lead_in.says(&["new example", "larger example", "this one"])
        // On its own, "another" may be any thing that the example meets.
        || lead_in.says(&["another", "different"])
            && (announces_example(lead_in) || lead_in.says(&["here", "input"]))
        || ((announces_example(lead_in) || lead_in.says(&["here are some"]))
            && !announces_illustration(lead_in)
            && !lead_in.says(&["in this example"]))
}

/// The input that a sentence such as "`abc` gives `3`" is about.
fn inline_example(
    sentence: &Sentence,
    known: &Candidate,
    is_alike: impl Fn(&str) -> bool,
) -> Option<String> {
    let offers_case = sentence.is_in_list || sentence.says(&["for example", "suppose", "another"]);
    let first = sentence.codes().next().filter(|code| offers_case && is_alike(code));
    sentence.codes().find(|code| *code == known.text).or(first)
}

/// The examples met so far.
#[derive(Default)]
struct Examples {
    by_text: HashMap<String, usize>,
    in_order: Vec<usize>,
}

impl Examples {
    fn find(&self, text: &str) -> Option<usize> {
        self.by_text.get(text).copied()
    }

    fn add(&mut self, text: &str, step: usize) -> usize {
        *self.by_text.entry(text.to_owned()).or_insert_with(|| {
            self.in_order.push(step);
            step
        })
    }

    fn by_size(&self) -> impl Iterator<Item = (usize, &usize)> {
        self.by_text.iter().map(|(text, step)| (text.len(), step))
    }

    /// The example meant by words such as "the second example", if the sentence has any.
    /// `Some(None)` is an example that was not recognised.
    fn named_in(&self, sentence: &Sentence) -> Option<Option<usize>> {
        let example = if sentence.says(&["first example", "original example"]) {
            self.in_order.first()
        } else if sentence.says(&["second example"]) {
            self.in_order.get(1)
        } else if sentence.says(&["third example"]) {
            self.in_order.get(2)
        } else if sentence.says(&["the larger example", "the largest example"]) {
            self.by_size().max().map(|(_, step)| step)
        } else if sentence.says(&["the smaller example", "the smallest example"]) {
            self.by_size().min().map(|(_, step)| step)
        } else if sentence.says(&["last example", "final example"]) {
            self.in_order.last()
        } else {
            return None;
        };
        Some(example.copied())
    }
}
