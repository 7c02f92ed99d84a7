//! Works out which example each passage is about, so that an answer goes with the right example.
//!
//! A passage is about the latest example, until the statement brings a new one or goes back to an
//! earlier one with words such as "the first example".

use std::collections::HashMap;

use super::candidates::Candidate;
use super::passages::{Passage, PuzzleText, Sentence};
use super::similarity::TextProfile;
use super::wording::{announces_example, announces_new_example};

/// Identifies an example by the index of the passage where it first appears.
type ExampleId = usize;

/// Returns, for each passage, the example that it is about. `known` is a text that is taken to be
/// an example. Other examples are recognised by their wording, and by looking like it.
pub(super) fn example_of_each_passage(
    puzzle: &PuzzleText,
    known: &Candidate,
) -> Vec<Option<ExampleId>> {
    let mut tracker = ExampleTracker {
        puzzle,
        known,
        known_profile: TextProfile::of(&known.text),
        seen: SeenExamples::default(),
        current: None,
        example_of: Vec::new(),
    };
    for (index, passage) in puzzle.passages.iter().enumerate() {
        match passage {
            Passage::Block { text, .. } => tracker.read_block(index, text),
            Passage::Sentence(sentence) => tracker.read_sentence(index, sentence),
        }
    }
    tracker.example_of
}

struct ExampleTracker<'a> {
    puzzle: &'a PuzzleText,
    known: &'a Candidate,
    known_profile: TextProfile,
    seen: SeenExamples,
    /// The example that the statement is talking about at this point.
    current: Option<ExampleId>,
    /// The result, for each passage that has been read.
    example_of: Vec<Option<ExampleId>>,
}

impl ExampleTracker<'_> {
    fn read_block(&mut self, index: usize, text: &str) {
        let is_example = self.seen.contains(text)
            || index == self.known.passage
            || self.is_new_example(index, text);
        if is_example {
            self.current = Some(self.seen.add(text, index));
            // The sentence that introduces an example is about it too.
            if self.puzzle.lead_in(index).is_some() {
                self.example_of[index - 1] = self.current;
            }
        }
        self.example_of.push(self.current);
    }

    fn is_new_example(&self, index: usize, text: &str) -> bool {
        if !self.puzzle.lead_in(index).is_some_and(announces_new_example) {
            return false;
        }
        // A known block that was not announced as an example may be only a picture. A real example
        // need not look like that.
        let known_is_announced =
            self.puzzle.lead_in(self.known.passage).is_some_and(announces_example);
        let known_may_be_picture = self.known.block.is_some() && !known_is_announced;
        known_may_be_picture || self.looks_like_known(text)
    }

    fn read_sentence(&mut self, index: usize, sentence: &Sentence) {
        if let Some(named) = self.seen.named_in(sentence) {
            self.current = named;
        }
        if sentence.says(&["more examples", "other examples"]) {
            self.current = None;
        }

        let example = self.own_example(index, sentence).or(self.current);
        self.example_of.push(example);
        // A list of small cases does not change what the text around it is about.
        if !sentence.is_in_list {
            self.current = example;
        }
    }

    /// Returns the example that the sentence has as inline code, or that its list item is about.
    fn own_example(&mut self, index: usize, sentence: &Sentence) -> Option<ExampleId> {
        if index == self.known.passage {
            return Some(self.seen.add(&self.known.text, index));
        }

        let previous = self.puzzle.lead_in(index);
        let continues_paragraph =
            previous.is_some_and(|previous| previous.paragraph == sentence.paragraph);
        if sentence.is_in_list && continues_paragraph {
            return self.example_of[index - 1];
        }

        // If this puzzle's inputs have several lines, inline code cannot be one.
        if self.known.text.contains('\n') {
            return None;
        }
        let code = self.inline_example(sentence)?;
        Some(self.seen.add(&code, index))
    }

    /// Returns the input that a sentence such as "`abc` gives `3`" is about.
    fn inline_example(&self, sentence: &Sentence) -> Option<String> {
        if sentence.codes().any(|code| code == self.known.text) {
            return Some(self.known.text.clone());
        }
        let offers_case =
            sentence.is_in_list || sentence.says(&["for example", "suppose", "another"]);
        let first_code = sentence.codes().next()?;
        if offers_case && self.looks_like_known(&first_code) { Some(first_code) } else { None }
    }

    fn looks_like_known(&self, text: &str) -> bool {
        TextProfile::of(text).is_similar_to(&self.known_profile)
    }
}

/// The examples that have appeared so far.
#[derive(Default)]
struct SeenExamples {
    by_text: HashMap<String, ExampleId>,
    in_order: Vec<ExampleId>,
}

impl SeenExamples {
    fn contains(&self, text: &str) -> bool {
        self.by_text.contains_key(text)
    }

    /// Adds the example in this passage, unless it has appeared before, and returns its ID.
    fn add(&mut self, text: &str, passage: usize) -> ExampleId {
        if let Some(&earlier) = self.by_text.get(text) {
            return earlier;
        }
        self.by_text.insert(text.to_owned(), passage);
        self.in_order.push(passage);
        passage
    }

    fn lengths_and_ids(&self) -> impl Iterator<Item = (usize, &ExampleId)> {
        self.by_text.iter().map(|(text, id)| (text.len(), id))
    }

    /// Returns the example meant by words such as "the second example", or `None` if the sentence
    /// has no such words. `Some(None)` means that it names an example that was not recognised.
    fn named_in(&self, sentence: &Sentence) -> Option<Option<ExampleId>> {
        let example = if sentence.says(&["first example", "original example"]) {
            self.in_order.first()
        } else if sentence.says(&["second example"]) {
            self.in_order.get(1)
        } else if sentence.says(&["third example"]) {
            self.in_order.get(2)
        } else if sentence.says(&["the larger example", "the largest example"]) {
            self.lengths_and_ids().max().map(|(_, id)| id)
        } else if sentence.says(&["the smaller example", "the smallest example"]) {
            self.lengths_and_ids().min().map(|(_, id)| id)
        } else if sentence.says(&["last example", "final example"]) {
            self.in_order.last()
        } else {
            return None;
        };
        Some(example.copied())
    }
}
