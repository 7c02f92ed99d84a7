//! The statement as a sequence of sentences and code blocks, which is what the guesses read.

use super::outline::{Element, Span, outline};

pub(super) enum Step {
    Sentence(Sentence),
    Block { number: usize, text: String },
}

pub(super) struct Sentence {
    pub(super) spans: Vec<Span>,
    /// The words outside code, in lower case, with one space on either side of each.
    words: String,
    /// The same for all sentences of a paragraph.
    pub(super) paragraph: usize,
    pub(super) is_in_list: bool,
}

impl Sentence {
    /// Whether one of the phrases occurs, as whole words.
    pub(super) fn says(&self, phrases: &[&str]) -> bool {
        // `contains` rules out most phrases much faster than `match_indices` does.
        phrases.iter().filter(|phrase| self.words.contains(**phrase)).any(|phrase| {
            self.words.match_indices(phrase).any(|(at, _)| {
                self.words[..at].ends_with(' ') && self.words[at + phrase.len()..].starts_with(' ')
            })
        })
    }

    pub(super) fn is_question(&self) -> bool {
        self.spans.iter().any(|span| !span.is_code && span.text.contains('?'))
    }

    /// Each piece of inline code, whole even if only a part of it is emphasised.
    pub(super) fn codes(&self) -> impl Iterator<Item = String> {
        self.spans
            .chunk_by(|a, b| a.is_code == b.is_code)
            .filter(|spans| spans[0].is_code)
            .map(|spans| spans.iter().map(|span| span.text.as_str()).collect())
    }

    fn push(&mut self, span: Span) {
        if !span.is_code {
            for word in span.text.split(|c: char| !c.is_alphanumeric()) {
                if !word.is_empty() {
                    self.words.extend([&word.to_lowercase(), " "]);
                }
            }
        }
        self.spans.push(span);
    }
}

pub(super) struct Story {
    pub(super) steps: Vec<Step>,
    /// The index of part two's first step, or the number of steps if there is no part two.
    pub(super) part_two_start: usize,
}

impl Story {
    pub(super) fn read(markdown: &str) -> Self {
        let mut steps = Vec::new();
        let mut part_two_start = None;
        for (paragraph, element) in outline(markdown).into_iter().enumerate() {
            if element.start_of_part_two().is_some() {
                part_two_start.get_or_insert(steps.len());
            }
            match element {
                Element::Heading { .. } => {}
                Element::Block { number, text } => {
                    let text = text.trim_end_matches('\n').to_owned();
                    steps.push(Step::Block { number, text });
                }
                Element::Paragraph { bullet, spans } => {
                    let sentences = sentences(spans, paragraph, bullet.is_some());
                    steps.extend(sentences.into_iter().map(Step::Sentence));
                }
            }
        }
        Self { part_two_start: part_two_start.unwrap_or(steps.len()), steps }
    }

    pub(super) fn sentence(&self, index: usize) -> Option<&Sentence> {
        match self.steps.get(index)? {
            Step::Sentence(sentence) => Some(sentence),
            Step::Block { .. } => None,
        }
    }

    /// The sentence right before a step.
    pub(super) fn lead_in(&self, index: usize) -> Option<&Sentence> {
        self.sentence(index.checked_sub(1).filter(|_| index != self.part_two_start)?)
    }
}

fn sentences(spans: Vec<Span>, paragraph: usize, is_in_list: bool) -> Vec<Sentence> {
    let empty = || Sentence { spans: Vec::new(), words: " ".to_owned(), paragraph, is_in_list };
    let mut sentences = Vec::new();
    let mut current = empty();
    let mut after_stop = false;
    for span in spans {
        if span.is_code {
            after_stop = false;
            current.push(span);
            continue;
        }
        let mut start = 0;
        for (at, character) in span.text.char_indices() {
            if after_stop && character == ' ' {
                if start < at {
                    current.push(Span { text: span.text[start..at].to_owned(), ..span });
                }
                sentences.push(std::mem::replace(&mut current, empty()));
                start = at;
            }
            after_stop = matches!(character, '.' | '?' | '!') || (after_stop && character == ')');
        }
        current.push(Span { text: span.text[start..].to_owned(), ..span });
    }
    sentences.push(current);
    sentences
}
