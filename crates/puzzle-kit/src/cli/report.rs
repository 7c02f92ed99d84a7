//! What a day hands to the command line for printing.

use std::fmt::Display;

use serde_json::Value;

use super::Json;
use crate::{Answer, Note, Parts};

/// The answers of a run, and its notes.
#[derive(Clone, Debug, Default)]
pub struct Report {
    entries: Vec<Entry>,
    pub(super) details: Vec<(&'static str, Value)>,
    pub(super) notes: Vec<Note>,
}

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) label: &'static str,
    pub(super) key: &'static str,
    pub(super) answer: Answer,
}

impl Report {
    /// A report with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A report of the parts that are there.
    pub fn numbers(part1: Option<impl Display>, part2: Option<impl Display>) -> Self {
        Self::new().part1(part1.map(Answer::new)).part2(part2.map(Answer::new))
    }

    /// Adds the answer to part 1, unless it is `None`.
    #[must_use]
    pub fn part1(self, answer: impl Into<Option<Answer>>) -> Self {
        self.answer("Part 1", "part1", answer)
    }

    /// Adds the answer to part 2, unless it is `None`.
    #[must_use]
    pub fn part2(self, answer: impl Into<Option<Answer>>) -> Self {
        self.answer("Part 2", "part2", answer)
    }

    /// Adds an answer that is printed after `label`, or under `key` in JSON, unless it is `None`.
    /// With an empty label, it has its line to itself.
    #[must_use]
    pub fn answer(
        mut self,
        label: &'static str,
        key: &'static str,
        answer: impl Into<Option<Answer>>,
    ) -> Self {
        self.entries.extend(answer.into().map(|answer| Entry { label, key, answer }));
        self
    }

    /// Adds a value that only `--json` prints, under `key`.
    #[must_use]
    pub fn detail(mut self, key: &'static str, value: Value) -> Self {
        self.details.push((key, value));
        self
    }

    /// Adds notes, which go to standard error.
    #[must_use]
    pub fn notes(mut self, notes: impl IntoIterator<Item = Note>) -> Self {
        self.notes.extend(notes);
        self
    }

    pub(super) fn entries(&self, parts: Parts) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(move |entry| match entry.key {
            "part1" => parts.first(),
            "part2" => parts.second(),
            _ => true,
        })
    }
}

/// Intermediate results, ready to be shown as text or as JSON.
pub struct Explained {
    pub(super) facts: Box<dyn Facts>,
    pub(super) why_incomplete: Option<String>,
}

pub(super) trait Facts: Display {
    fn json(&self) -> Json<'_>;
}

impl Explained {
    /// Text comes from printing `facts`, and JSON from `json`. Only the one asked for is made.
    pub fn new<T: Display + 'static>(facts: T, json: fn(&T) -> Value) -> Self {
        let facts = Box::new(WithJson(facts, Box::new(move |facts| json(facts).into())));
        Self { facts, why_incomplete: None }
    }

    /// As [`new`](Self::new), for JSON that may be too long to hold whole.
    pub fn streamed<T: Display + 'static>(facts: T, json: fn(&T) -> Json<'_>) -> Self {
        Self { facts: Box::new(WithJson(facts, Box::new(json))), why_incomplete: None }
    }

    /// Says why the results stop short. They and the answers are printed, and the run then fails.
    #[must_use]
    pub fn incomplete(self, why: Option<impl Display>) -> Self {
        Self { why_incomplete: why.map(|why| why.to_string()), ..self }
    }
}

struct WithJson<T>(T, Box<dyn Fn(&T) -> Json<'_>>);

impl<T: Display> Display for WithJson<T> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.0.fmt(f)
    }
}

impl<T: Display> Facts for WithJson<T> {
    fn json(&self) -> Json<'_> {
        (self.1)(&self.0)
    }
}

/// A made-up input and its answers.
#[derive(Clone, Debug)]
pub struct Generated {
    pub(super) text: String,
    pub(super) answers: [String; 2],
}

impl Generated {
    /// The input `text`, whose answers are `part1` and `part2`.
    pub fn new(text: String, part1: impl Display, part2: impl Display) -> Self {
        Self { text, answers: [part1.to_string(), part2.to_string()] }
    }
}
