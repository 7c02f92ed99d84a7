//! Why a text was refused, and where.

use std::fmt::{self, Display};

use super::MAX_BYTES;

/// A refused input: what is wrong and, if one place is to blame, where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct InputError {
    kind: InputErrorKind,
    message: String,
    location: Option<Location>,
}

/// The kinds of [`InputError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InputErrorKind {
    /// There is nothing but blank space.
    Empty,
    /// There is more than [`MAX_BYTES`].
    TooLarge,
    /// The bytes are neither UTF-8 nor UTF-16 with a byte-order mark.
    NotText,
    /// It is a reply of the puzzle site, such as its log-in message.
    SitePage,
    /// Nothing in it looks like this day's data.
    OtherPuzzle,
    /// A line does not fit the grammar.
    Syntax,
    /// Something that must be unique is there twice.
    Repeated,
    /// It is another kind of file, such as a Git LFS pointer or some other site's web page.
    OtherFile,
}

/// A place in the text as the user saved it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    line: usize,
    column: usize,
    excerpt: String,
    /// How many characters of the excerpt stand before the column.
    indent: usize,
    address: Address,
}

/// Where in memory a place is, if it was counted within a piece that may belong to a larger text.
/// Two copies of one text have the same places, so this never makes two of them differ.
#[derive(Clone, Copy, Debug, Default, Eq)]
#[cfg_attr(not(feature = "cli"), allow(dead_code, reason = "only the command line has the whole"))]
struct Address(Option<usize>);

impl PartialEq for Address {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl InputError {
    /// An error of this kind that names no place.
    pub fn new(kind: InputErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None }
    }

    /// The same error, blaming `location`.
    #[must_use]
    pub fn at(self, location: Location) -> Self {
        Self { location: Some(location), ..self }
    }

    /// What kind of fault this is.
    pub fn kind(&self) -> InputErrorKind {
        self.kind
    }

    /// What is wrong and what was expected, without the place.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// The place to blame, if there is one.
    pub fn location(&self) -> Option<&Location> {
        self.location.as_ref()
    }

    /// A fault in `text` that starts where `piece`, which is a slice of it, does.
    pub(super) fn in_piece(text: &str, piece: &str, message: String) -> Self {
        let location = Location::of_address(text, piece.as_ptr().addr());
        Self { kind: InputErrorKind::Syntax, message, location }
    }

    pub(crate) fn too_large() -> Self {
        let message = format!("the input is larger than the limit of {} MiB", MAX_BYTES >> 20);
        Self::new(InputErrorKind::TooLarge, message)
    }

    pub(super) fn other_puzzle(looks_like: &str) -> Self {
        let message = format!("this does not look like this day's input, which is {looks_like}");
        Self::new(InputErrorKind::OtherPuzzle, message)
    }
}

impl Display for InputError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(Location { line, column, .. }) = &self.location {
            write!(f, "line {line}, column {column}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for InputError {}

impl Location {
    /// The place at `column` of line number `line`, which reads `text`. Both count from 1.
    pub fn new(line: usize, column: usize, text: &str) -> Self {
        const CONTEXT: usize = 60;
        let before = column.saturating_sub(1);
        let cut = before.saturating_sub(CONTEXT);
        let mut rest = text.chars().skip(cut);
        let mut excerpt = String::from(if cut > 0 { "…" } else { "" });
        excerpt.extend(rest.by_ref().take(2 * CONTEXT).map(printable));
        excerpt.extend(rest.next().map(|_| '…'));
        let indent = before - cut + usize::from(cut > 0);
        Self { line, column, excerpt, indent, address: Address::default() }
    }

    /// The place of the byte at `address` in memory, if that is in `text` or just past its end.
    pub(crate) fn of_address(text: &str, address: usize) -> Option<Self> {
        let offset = address.checked_sub(text.as_ptr().addr()).filter(|&at| at <= text.len())?;
        let before = &text[..text.floor_char_boundary(offset)];
        let start = before.rfind('\n').map_or(0, |line_end| line_end + 1);
        let (line, column) = (before.split('\n').count(), before[start..].chars().count() + 1);
        let place = Self::new(line, column, text[start..].lines().next().unwrap_or_default());
        Some(Self { address: Address(Some(address)), ..place })
    }

    /// The same place counted from the top of `whole`. `None` if it was found in a piece of text
    /// that is no slice of `whole`, such as a changed copy.
    #[cfg(feature = "cli")]
    pub(crate) fn within(&self, whole: &str) -> Option<Self> {
        self.address.0.map_or(Some(self.clone()), |address| Self::of_address(whole, address))
    }

    /// The line's number, from 1.
    pub fn line(&self) -> usize {
        self.line
    }

    /// The column in characters, from 1.
    pub fn column(&self) -> usize {
        self.column
    }

    /// The line, cut short round the column if it is long, and safe to show on a terminal.
    pub fn excerpt(&self) -> &str {
        &self.excerpt
    }

    /// A caret that points at the column when it is printed under the excerpt.
    pub fn pointer(&self) -> String {
        " ".repeat(self.indent) + "^"
    }
}

/// Replaces the characters that would steer a terminal instead of showing on it.
pub(crate) fn printable(c: char) -> char {
    match c {
        '\t' => ' ',
        '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    }
}
