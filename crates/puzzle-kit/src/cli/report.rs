//! What a day hands to the command line for printing.

use std::fmt::Display;
use std::io::{self, Write};

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use crate::{Answer, Note, Parts};

/// The answers of a run, and its notes.
#[derive(Clone, Debug, Default)]
pub struct Report {
    pub(super) answers: Vec<LabeledAnswer>,
    details: Vec<JsonField>,
    pub(super) notes: Vec<Note>,
}

/// An answer with its label in text, such as `Part 1`, and its key in JSON, such as `part1`.
#[derive(Clone, Debug)]
pub(super) struct LabeledAnswer {
    pub(super) label: &'static str,
    pub(super) key: &'static str,
    pub(super) answer: Answer,
}

impl Report {
    /// A report with nothing in it.
    pub fn new() -> Self {
        Self::default()
    }

    /// A report with an answer for each part that is `Some`.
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
    /// If the label is empty, the answer is printed alone on its line.
    #[must_use]
    pub fn answer(
        mut self,
        label: &'static str,
        key: &'static str,
        answer: impl Into<Option<Answer>>,
    ) -> Self {
        if let Some(answer) = answer.into() {
            self.answers.push(LabeledAnswer { label, key, answer });
        }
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

    /// The report without the parts that were not asked for.
    pub(super) fn only(mut self, parts: Parts) -> Self {
        self.answers.retain(|labeled| match labeled.key {
            "part1" => parts.first(),
            "part2" => parts.second(),
            _ => true,
        });
        self
    }

    pub(super) fn write_text(
        &self,
        explained: Option<&Explained>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        if let Some(explained) = explained {
            writeln!(out, "{}", explained.facts)?;
        }
        for LabeledAnswer { label, answer, .. } in &self.answers {
            let separator = if label.is_empty() { "" } else { ": " };
            writeln!(out, "{label}{separator}{answer}")?;
        }
        Ok(())
    }

    pub(super) fn write_json(
        &self,
        explained: Option<&Explained>,
        out: &mut dyn Write,
    ) -> io::Result<()> {
        let answers = self.answers.iter().map(|labeled| match &labeled.answer {
            Answer::Solved(text) => (labeled.key, text.as_str().into()),
            Answer::Unsolved => (labeled.key, Value::Null),
        });
        let fields: Vec<JsonField> = answers.chain(self.details.iter().cloned()).collect();
        match explained {
            Some(explained) => explained.facts.write_json(&fields, out)?,
            None => serde_json::Serializer::new(&mut *out).collect_map(fields)?,
        }
        writeln!(out)
    }
}

/// Intermediate results, ready to be shown as text or as JSON.
pub struct Explained {
    facts: Box<dyn Facts>,
    pub(super) why_incomplete: Option<String>,
}

impl Explained {
    /// Text comes from printing `facts`, and JSON from serialising them.
    pub fn new(facts: impl Display + Serialize + 'static) -> Self {
        Self { facts: Box::new(facts), why_incomplete: None }
    }

    /// Marks the results as incomplete, unless `why` is `None`. The command line still prints them
    /// and the answers, and then fails with that reason.
    #[must_use]
    pub fn incomplete(self, why: Option<impl Display>) -> Self {
        Self { why_incomplete: why.map(|why| why.to_string()), ..self }
    }
}

/// A key of the JSON object, and its value.
type JsonField = (&'static str, Value);

/// [`Serialize`] cannot be a trait object, so this trait wraps it.
trait Facts: Display {
    /// Writes one object that has the `fields`, and these facts under the key `explain`.
    fn write_json(&self, fields: &[JsonField], out: &mut dyn Write) -> serde_json::Result<()>;
}

impl<T: Display + Serialize> Facts for T {
    fn write_json(&self, fields: &[JsonField], out: &mut dyn Write) -> serde_json::Result<()> {
        let mut serializer = serde_json::Serializer::new(out);
        let mut object = serializer.serialize_map(None)?;
        for (key, value) in fields {
            object.serialize_entry(key, value)?;
        }
        object.serialize_entry("explain", self)?;
        object.end()
    }
}

/// A random input and its answers.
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
