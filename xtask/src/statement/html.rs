//! Cuts HTML into tags and text. The site's pages are plain enough to need no tree.

use std::borrow::Cow;

use html_escape::decode_html_entities;

pub(super) enum Token<'a> {
    /// Text with its entities decoded.
    Text(Cow<'a, str>),
    Open {
        name: String,
        attributes: &'a str,
    },
    Close {
        name: String,
    },
}

/// The page's tokens, without its comments, scripts and styles.
pub(super) struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(html: &'a str) -> Self {
        Self { rest: html }
    }

    pub(super) fn continue_with(&self, html: &str) -> bool {
        self.rest.get(..html.len()).is_some_and(|next| next.eq_ignore_ascii_case(html))
    }

    fn skip_past(&mut self, end: &str) {
        let mut windows = self.rest.as_bytes().windows(end.len());
        let found = windows.position(|window| window.eq_ignore_ascii_case(end.as_bytes()));
        self.rest = found.map_or("", |start| &self.rest[start + end.len()..]);
    }

    /// Takes what stands between `<` and `>`.
    fn take_tag(&mut self) -> &'a str {
        let mut quote = None;
        let mut after_equals = false;
        let end = self.rest.bytes().position(|byte| {
            match (quote, byte) {
                (None, b'>') => return true,
                (None, b'"' | b'\'') if after_equals => quote = Some(byte),
                (Some(opening), _) if opening == byte => quote = None,
                _ => {}
            }
            after_equals = byte == b'=' || (after_equals && byte.is_ascii_whitespace());
            false
        });
        let (tag, rest) = end.map_or(("", ""), |end| (&self.rest[1..end], &self.rest[end + 1..]));
        self.rest = rest;
        tag
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        while self.rest.starts_with("<!--") {
            self.skip_past("-->");
        }
        if !starts_with_tag(self.rest) {
            let mut brackets = self.rest.match_indices('<').map(|(at, _)| at);
            let end = brackets.find(|&at| starts_with_tag(&self.rest[at..]));
            let (text, rest) = self.rest.split_at(end.unwrap_or(self.rest.len()));
            self.rest = rest;
            return (!text.is_empty()).then(|| Token::Text(decode_html_entities(text)));
        }
        let tag = self.take_tag();
        let closed = tag.strip_prefix('/');
        let tag = closed.unwrap_or(tag);
        let name_end = tag.find(|c: char| c.is_whitespace() || c == '/').unwrap_or(tag.len());
        let name = tag[..name_end].to_ascii_lowercase();
        if closed.is_some() {
            return Some(Token::Close { name });
        }
        if name == "script" || name == "style" {
            self.skip_past(&format!("</{name}"));
            self.skip_past(">");
        }
        Some(Token::Open { name, attributes: &tag[name_end..] })
    }
}

/// Some puzzles leave a `<` unescaped, as in `x<10`. Browsers show those as text.
fn starts_with_tag(text: &str) -> bool {
    match text.as_bytes() {
        [b'<', b'/', next, ..] | [b'<', b'!', next, ..] if next.is_ascii_alphabetic() => true,
        [b'<', next, ..] => next.is_ascii_alphabetic() || text.starts_with("<!--"),
        _ => false,
    }
}

/// The decoded value of one of a tag's attributes.
pub(super) fn attribute<'a>(mut attributes: &'a str, wanted: &str) -> Option<Cow<'a, str>> {
    loop {
        let (names, rest) = attributes.split_once('=')?;
        let rest = rest.trim_start();
        let (value, rest) = match rest.chars().next()? {
            quote @ ('"' | '\'') => rest[1..].split_once(quote)?,
            _ => rest.split_once(char::is_whitespace).unwrap_or((rest, "")),
        };
        if names.split_whitespace().next_back()?.eq_ignore_ascii_case(wanted) {
            return Some(decode_html_entities(value));
        }
        attributes = rest;
    }
}
