//! Reads Markdown as a list of headings, paragraphs and code blocks.

use std::mem;

use pulldown_cmark::{Event, Parser, Tag, TagEnd};

pub(super) enum Element {
    Heading {
        /// The words, without the dashes that the site puts around them.
        text: String,
        /// The heading's byte offset in the Markdown.
        start: usize,
    },
    Paragraph {
        /// A marker such as `- ` or `  2. `, if the paragraph starts a list item.
        bullet: Option<String>,
        spans: Vec<Span>,
    },
    /// A code block. Blocks are numbered from 1.
    Block { number: usize, text: String },
}

/// A stretch of text in one style. A link is reduced to its text.
pub(super) struct Span {
    pub(super) text: String,
    pub(super) is_code: bool,
    pub(super) is_emphasised: bool,
}

impl Element {
    /// Where part two starts in the Markdown, if this is its heading.
    pub(super) fn start_of_part_two(&self) -> Option<usize> {
        let Self::Heading { text, start } = self else { return None };
        text.eq_ignore_ascii_case("part two").then_some(*start)
    }
}

pub(super) fn elements(markdown: &str) -> Vec<Element> {
    let mut reader = ElementReader::default();
    for (event, bytes) in Parser::new(markdown).into_offset_iter() {
        reader.read(event, bytes.start);
    }
    reader.elements
}

#[derive(Default)]
struct ElementReader {
    elements: Vec<Element>,
    block_count: usize,
    /// The text so far of the element that is being read.
    spans: Vec<Span>,
    bullet: Option<String>,
    emphasis_depth: usize,
    /// For each open list, the number of its next item, or `None` if it has bullets.
    lists: Vec<Option<u64>>,
}

impl ElementReader {
    fn read(&mut self, event: Event, start: usize) {
        match event {
            Event::InlineHtml(tag) if &*tag == "<em>" => self.emphasis_depth += 1,
            Event::InlineHtml(tag) if &*tag == "</em>" => self.end_emphasis(),
            Event::InlineHtml(tag) if &*tag == "<br>" => self.push("\n", false),
            Event::Start(Tag::Emphasis | Tag::Strong) => self.emphasis_depth += 1,
            Event::End(TagEnd::Emphasis | TagEnd::Strong) => self.end_emphasis(),
            Event::Text(text) | Event::Html(text) | Event::InlineHtml(text) => {
                self.push(&text, false)
            }
            Event::Code(code) => self.push(&code, true),
            Event::SoftBreak => self.push(" ", false),
            Event::HardBreak => self.push("\n", false),

            Event::Start(Tag::List(first)) => {
                self.end_paragraph();
                self.lists.push(first);
            }
            Event::End(TagEnd::List(_)) => {
                self.bullet = None;
                self.lists.pop();
            }
            Event::Start(Tag::Item) => self.bullet = Some(self.next_bullet()),
            Event::Start(Tag::Heading { .. } | Tag::CodeBlock(_))
            | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock) => {
                self.end_paragraph()
            }
            Event::End(TagEnd::Heading(_)) => {
                let text = self.take_text();
                let text = text.trim_start_matches("---").trim_end_matches("---").trim().to_owned();
                self.elements.push(Element::Heading { text, start });
            }
            Event::End(TagEnd::CodeBlock) => {
                self.block_count += 1;
                let text = self.take_text();
                self.elements.push(Element::Block { number: self.block_count, text });
            }
            _ => {}
        }
    }

    /// Appends text to the last span if that has the same style, or else starts a new span.
    fn push(&mut self, text: &str, is_code: bool) {
        let is_emphasised = self.emphasis_depth > 0;
        match self.spans.last_mut() {
            Some(last) if (last.is_code, last.is_emphasised) == (is_code, is_emphasised) => {
                last.text += text;
            }
            _ => self.spans.push(Span { text: text.to_owned(), is_code, is_emphasised }),
        }
    }

    fn end_emphasis(&mut self) {
        self.emphasis_depth = self.emphasis_depth.saturating_sub(1);
    }

    fn end_paragraph(&mut self) {
        self.emphasis_depth = 0;
        if !self.spans.is_empty() {
            let bullet = self.bullet.take();
            let spans = mem::take(&mut self.spans);
            self.elements.push(Element::Paragraph { bullet, spans });
        }
    }

    fn take_text(&mut self) -> String {
        self.spans.drain(..).map(|span| span.text).collect()
    }

    fn next_bullet(&mut self) -> String {
        let indent = "  ".repeat(self.lists.len().saturating_sub(1));
        let Some(Some(number)) = self.lists.last_mut() else { return indent + "- " };
        let bullet = format!("{indent}{number}. ");
        *number += 1;
        bullet
    }
}
