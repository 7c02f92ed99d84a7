//! What a solver is asked for, and what it says back.

use std::fmt::{self, Display};

use crate::input::InputError;

/// The answer to one part of a puzzle: a number, a word, or nothing yet.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Answer {
    /// The part has no solver yet.
    #[default]
    Unsolved,
    /// The answer, as it would be typed into the puzzle site.
    Solved(String),
}

impl Answer {
    /// The answer that `value` prints as.
    pub fn new(value: impl Display) -> Self {
        Self::Solved(value.to_string())
    }
}

impl Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unsolved => f.pad("unsolved"),
            Self::Solved(text) => f.pad(text),
        }
    }
}

/// Which parts of a puzzle to compute.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Parts {
    /// Part 1 and part 2.
    #[default]
    Both,
    /// Part 1 alone.
    One,
    /// Part 2 alone.
    Two,
}

impl Parts {
    /// Whether part 1 is wanted.
    pub const fn first(self) -> bool {
        !matches!(self, Self::Two)
    }

    /// Whether part 2 is wanted.
    pub const fn second(self) -> bool {
        !matches!(self, Self::One)
    }
}

/// A remark for the user that does not change the answer, such as a title that was skipped.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note(String);

impl Note {
    /// A note that reads `text`.
    pub fn new(text: impl Into<String>) -> Self {
        Self(text.into())
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// The error of a day's solver.
pub trait DayError: std::error::Error + Send + Sync + 'static {
    /// The fault in the input's text, if that is what this error is. The command line then shows
    /// the offending line.
    fn input_error(&self) -> Option<&InputError> {
        None
    }
}

impl DayError for InputError {
    fn input_error(&self) -> Option<&InputError> {
        Some(self)
    }
}

/// A count with its regular noun, for messages.
///
/// ```
/// assert_eq!(puzzle_kit::counted(1, "tile"), "1 tile");
/// assert_eq!(puzzle_kit::counted(0, "tile"), "0 tiles");
/// ```
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A regular noun with the items it names, for messages. A long list is cut short.
///
/// ```
/// assert_eq!(puzzle_kit::listed("scanner", &[4]), "scanner 4");
/// assert_eq!(puzzle_kit::listed("scanner", &[4, 7, 9]), "scanners 4, 7 and 9");
/// ```
pub fn listed(noun: &str, items: &[impl Display]) -> String {
    const MOST_SHOWN: usize = 40;
    let mut shown: Vec<String> = items.iter().take(MOST_SHOWN).map(ToString::to_string).collect();
    if items.len() > MOST_SHOWN {
        shown.push(format!("{} more", items.len() - MOST_SHOWN));
    }
    match shown.as_slice() {
        [] => format!("no {noun}"),
        [only] => format!("{noun} {only}"),
        [rest @ .., last] => format!("{noun}s {} and {last}", rest.join(", ")),
    }
}
