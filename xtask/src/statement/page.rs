//! Turns the articles of a puzzle's page into Markdown.

use super::html::{Token, Tokens, attribute};
use super::paragraph::{Paragraph, escape_line_start, longest_backtick_run};

/// Deeper lists are not indented further, so the output stays in proportion to the page.
const DEEPEST_LIST: usize = 8;

/// The Markdown of each article that describes the puzzle.
pub(super) fn articles(html: &str) -> Vec<String> {
    let mut tokens = Tokens::new(html);
    let mut articles = Vec::new();
    while tokens.any(|token| opens_description(&token)) {
        let mut writer = Writer::default();
        while let Some(token) = tokens.next() {
            match token {
                Token::Close { name } if name == "article" => break,
                Token::Open { name, .. } if name == "pre" => {
                    writer.write_block(&preformatted_text(&mut tokens));
                }
                Token::Open { name, attributes } => writer.open(&name, attributes),
                Token::Close { name } => writer.close(&name),
                Token::Text(text) => writer.paragraph.push_text(&text),
            }
        }
        writer.end_paragraph();
        articles.push(writer.markdown);
    }
    articles
}

fn opens_description(token: &Token) -> bool {
    let Token::Open { name, attributes } = token else { return false };
    name == "article"
        && attribute(attributes, "class")
            .is_none_or(|classes| classes.split_whitespace().any(|class| class == "day-desc"))
}

fn preformatted_text(tokens: &mut Tokens) -> String {
    let mut block = String::new();
    let mut is_first = true;
    // Even if `</pre>` is missing, what follows the article must stay out.
    while !tokens.continue_with("</article") {
        match tokens.next() {
            // In HTML, a newline right after `<pre>` is not part of the text.
            Some(Token::Text(text)) if is_first => {
                block.push_str(text.strip_prefix('\n').unwrap_or(&text));
            }
            Some(Token::Text(text)) => block.push_str(&text),
            Some(Token::Open { name, .. }) if name == "br" => block.push('\n'),
            Some(Token::Close { name }) if name == "pre" => break,
            Some(_) => {}
            None => break,
        }
        is_first = false;
    }
    block
}

struct List {
    /// `None` in a list with bullets.
    next_number: Option<usize>,
    /// How far the text of the current item is indented from its marker.
    item_indent: usize,
}

#[derive(Default)]
struct Writer {
    markdown: String,
    paragraph: Paragraph,
    lists: Vec<List>,
    in_heading: bool,
    starts_item: bool,
    last_was_item: bool,
}

impl Writer {
    fn open(&mut self, name: &str, attributes: &str) {
        if separates_paragraphs(name) {
            self.end_paragraph();
        }
        match name {
            "ul" | "ol" => {
                self.lists.push(List { next_number: (name == "ol").then_some(1), item_indent: 0 });
            }
            "li" => self.starts_item = true,
            "em" | "strong" | "b" | "i" => self.paragraph.emphasis_depth += 1,
            "code" => self.paragraph.code_depth += 1,
            "a" => self.paragraph.set_link(attribute(attributes, "href").as_deref()),
            "br" if self.in_heading => self.paragraph.push_text(" "),
            "br" => self.paragraph.push_line_break(),
            _ => self.in_heading |= is_heading(name),
        }
    }

    fn close(&mut self, name: &str) {
        if separates_paragraphs(name) {
            self.end_paragraph();
        }
        let paragraph = &mut self.paragraph;
        match name {
            "ul" | "ol" => {
                self.lists.pop();
                self.last_was_item &= !self.lists.is_empty();
            }
            "li" => self.starts_item = false,
            "em" | "strong" | "b" | "i" => {
                paragraph.emphasis_depth = paragraph.emphasis_depth.saturating_sub(1);
            }
            "code" => paragraph.code_depth = paragraph.code_depth.saturating_sub(1),
            "a" => paragraph.set_link(None),
            _ => {}
        }
    }

    fn end_paragraph(&mut self) {
        let text = std::mem::take(&mut self.paragraph).into_markdown();
        let is_heading = std::mem::take(&mut self.in_heading);
        if text.is_empty() {
            return;
        }
        let is_item = std::mem::take(&mut self.starts_item);
        if !(is_item && self.last_was_item) {
            self.leave_blank_line();
        }
        self.last_was_item = is_item;
        let marker = if is_item { self.next_marker() } else { String::new() };
        let indent = self.lists.iter().take(DEEPEST_LIST).map(|list| list.item_indent).sum();
        let text = if is_heading { format!("## {text}") } else { escape_line_start(text) };
        let text = text.replace('\n', "<br>");
        self.markdown += &format!("{marker:>indent$}{text}\n");
    }

    fn next_marker(&mut self) -> String {
        let Some(list) = self.lists.last_mut() else { return "- ".to_owned() };
        let marker = list.next_number.map_or("- ".to_owned(), |number| format!("{number}. "));
        list.next_number = list.next_number.map(|number| number + 1);
        list.item_indent = marker.len();
        marker
    }

    /// Blocks are never indented, even in a list, so that they can be copied as they stand.
    fn write_block(&mut self, text: &str) {
        self.end_paragraph();
        self.leave_blank_line();
        let fence = "`".repeat((longest_backtick_run(text) + 1).max(3));
        let newline = if text.is_empty() || text.ends_with('\n') { "" } else { "\n" };
        self.markdown += &format!("{fence}\n{text}{newline}{fence}\n");
        self.last_was_item = false;
        for list in self.lists.iter_mut().take(DEEPEST_LIST) {
            list.item_indent = 0;
        }
    }

    fn leave_blank_line(&mut self) {
        if !self.markdown.is_empty() {
            self.markdown.push('\n');
        }
    }
}

fn separates_paragraphs(name: &str) -> bool {
    matches!(name, "p" | "ul" | "ol" | "li" | "div" | "blockquote" | "tr") || is_heading(name)
}

fn is_heading(name: &str) -> bool {
    matches!(name.as_bytes(), [b'h', b'1'..=b'6'])
}
