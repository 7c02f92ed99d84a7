//! What a solver is asked for, and what it says back.

use std::fmt::{self, Display};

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

type Listener<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

/// Lets a solver report its progress without printing anything. The default ignores all reports.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a>(Option<Listener<'a>>);

impl<'a> Progress<'a> {
    /// Reports to `listener`, which gets the name of a stage, the work done in it and its total.
    pub fn new(listener: &'a (dyn Fn(&str, u64, u64) + Sync)) -> Self {
        Self(Some(listener))
    }

    /// Says that `done` of the `total` steps of `stage` are finished.
    #[inline]
    pub fn report(self, stage: &str, done: usize, total: usize) {
        if let Some(listener) = self.0 {
            listener(stage, done as u64, total as u64);
        }
    }

    /// Returns a callback for `on_progress` in the geometry crate's searches. It reports their
    /// steps under the name `stage`.
    pub fn listener(self, stage: &'a str) -> impl Fn(u64, u64) + Sync + 'a {
        move |steps, limit| {
            if let Some(listener) = self.0 {
                listener(stage, steps, limit);
            }
        }
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("listening", &self.0.is_some()).finish()
    }
}
