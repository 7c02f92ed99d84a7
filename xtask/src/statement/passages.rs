//! Splits a statement into passages, which is what the guesses read.

use std::mem;
use std::ops::Range;

use super::markdown::{Element, Span, elements};

/// A sentence or a code block.
pub(super) enum Passage {
    Sentence(Sentence),
    Block { number: usize, text: String },
}

pub(super) struct Sentence {
    pub(super) spans: Vec<Span>,
    /// The words outside code, in lower case, with one space on either side of each.
    words: String,
    /// A number that identifies the sentence's paragraph.
    pub(super) paragraph: usize,
    pub(super) is_in_list: bool,
}

impl Sentence {
    /// Whether one of the phrases occurs, as whole words.
    pub(super) fn says(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.has_whole_words(phrase))
    }

    fn has_whole_words(&self, phrase: &str) -> bool {
        // `contains` rules out most phrases much faster than `match_indices` does.
        if !self.words.contains(phrase) {
            return false;
        }
        self.words.match_indices(phrase).any(|(start, _)| {
            let end = start + phrase.len();
            self.words[..start].ends_with(' ') && self.words[end..].starts_with(' ')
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

/// A statement as a sequence of passages. Its headings are left out.
pub(super) struct PuzzleText {
    pub(super) passages: Vec<Passage>,
    /// The index of part two's first passage, or the number of passages if there is no part two.
    part_two_start: usize,
}

impl PuzzleText {
    pub(super) fn read(markdown: &str) -> Self {
        let mut passages = Vec::new();
        let mut part_two_start = None;
        for (paragraph, element) in elements(markdown).into_iter().enumerate() {
            if element.start_of_part_two().is_some() {
                part_two_start.get_or_insert(passages.len());
            }
            match element {
                Element::Heading { .. } => {}
                Element::Block { number, text } => {
                    let text = text.trim_end_matches('\n').to_owned();
                    passages.push(Passage::Block { number, text });
                }
                Element::Paragraph { bullet, spans } => {
                    let sentences = sentences(spans, paragraph, bullet.is_some());
                    passages.extend(sentences.into_iter().map(Passage::Sentence));
                }
            }
        }
        Self { part_two_start: part_two_start.unwrap_or(passages.len()), passages }
    }

    /// The indices of part one's passages.
    pub(super) fn part_one(&self) -> Range<usize> {
        0..self.part_two_start
    }

    /// The indices of part two's passages.
    pub(super) fn part_two(&self) -> Range<usize> {
        self.part_two_start..self.passages.len()
    }

    pub(super) fn sentence(&self, index: usize) -> Option<&Sentence> {
        match self.passages.get(index)? {
            Passage::Sentence(sentence) => Some(sentence),
            Passage::Block { .. } => None,
        }
    }

    /// Returns a passage's *lead-in*: the sentence directly before it, in the same part.
    pub(super) fn lead_in(&self, index: usize) -> Option<&Sentence> {
        if index == 0 || index == self.part_two_start {
            return None;
        }
        self.sentence(index - 1)
    }
}

/// Splits a paragraph into sentences. A sentence ends at a space that follows `.`, `?` or `!`, with
/// or without closing brackets in between. Inline code never ends one.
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
        for (offset, character) in span.text.char_indices() {
            if after_stop && character == ' ' {
                if start < offset {
                    current.push(Span { text: span.text[start..offset].to_owned(), ..span });
                }
                let finished = mem::replace(&mut current, empty());
                sentences.push(finished);
                start = offset;
            }
            after_stop = matches!(character, '.' | '?' | '!') || (after_stop && character == ')');
        }
        current.push(Span { text: span.text[start..].to_owned(), ..span });
    }
    sentences.push(current);
    sentences
}
