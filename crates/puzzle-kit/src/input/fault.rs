//! The error that the days' nom grammars raise.

use super::error::{InputError, InputErrorKind};
use super::tidy::Tidied;

/// The result of one parser in a day's grammar.
pub type Step<'a, T> = nom::IResult<&'a [u8], T, Fault>;

/// A grammar's error at a place in the text that it was given.
///
/// [`Format::read`](super::Format::read) turns it into an [`InputError`].
#[derive(Clone, Debug)]
pub struct Fault {
    /// The memory address of the place. Only a fault that is reported gets a line and a column.
    address: usize,
    /// `None` for nom's own errors, so that backtracking allocates nothing.
    reason: Option<Box<Reason>>,
}

#[derive(Clone, Debug)]
enum Reason {
    Syntax(String),
    Repeated { what: String, first_address: usize },
    OtherPuzzle,
}

impl Fault {
    /// A syntax error at the start of `at`, which must be a slice of the text.
    #[cold]
    pub fn new(at: &[u8], message: impl Into<String>) -> Self {
        Self::because(at, Reason::Syntax(message.into()))
    }

    /// Something that must be unique is at `first`, and again at `at`. `what` names it in the
    /// message.
    #[cold]
    pub fn repeated(at: &[u8], first: &[u8], what: impl Into<String>) -> Self {
        let first_address = first.as_ptr().addr();
        Self::because(at, Reason::Repeated { what: what.into(), first_address })
    }

    /// The text that starts at `at` is not this day's input at all.
    #[cold]
    pub fn other_puzzle(at: &[u8]) -> Self {
        Self::because(at, Reason::OtherPuzzle)
    }

    fn because(at: &[u8], reason: Reason) -> Self {
        Self { address: at.as_ptr().addr(), reason: Some(Box::new(reason)) }
    }

    pub(super) fn not_this_day(looks_like: &str) -> InputError {
        let message = format!("this does not look like this day's input, which is {looks_like}");
        InputError::new(InputErrorKind::OtherPuzzle, message)
    }

    /// Converts a fault in the tidied text to an error at its place in the original text.
    pub(super) fn locate(self, tidied: &Tidied<'_>, looks_like: &str) -> InputError {
        let error = match self.reason.map(|reason| *reason) {
            Some(Reason::Syntax(message)) => InputError::new(InputErrorKind::Syntax, message),
            Some(Reason::Repeated { what, first_address }) => {
                let line = tidied.locate(first_address).line();
                InputError::new(InputErrorKind::Repeated, format!("{what} is on line {line} too"))
            }
            Some(Reason::OtherPuzzle) => Self::not_this_day(looks_like),
            None => InputError::new(InputErrorKind::Syntax, format!("expected {looks_like}")),
        };
        error.at(tidied.locate(self.address))
    }
}

impl nom::error::ParseError<&[u8]> for Fault {
    #[inline]
    fn from_error_kind(input: &[u8], _: nom::error::ErrorKind) -> Self {
        Self { address: input.as_ptr().addr(), reason: None }
    }

    #[inline]
    fn append(_: &[u8], _: nom::error::ErrorKind, other: Self) -> Self {
        other
    }
}

impl From<Fault> for nom::Err<Fault> {
    fn from(fault: Fault) -> Self {
        Self::Failure(fault)
    }
}

impl From<nom::Err<Fault>> for Fault {
    fn from(error: nom::Err<Self>) -> Self {
        match error {
            nom::Err::Error(fault) | nom::Err::Failure(fault) => fault,
            // Any address past the text counts as its end.
            nom::Err::Incomplete(_) => Self { address: usize::MAX, reason: None },
        }
    }
}
