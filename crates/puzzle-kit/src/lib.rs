//! What the puzzle days share.
//!
//! | To | Use |
//! | --- | --- |
//! | Make a day of a parser and two parts | `solution!`, with `param` and `At` |
//! | Pick an input apart | [`integers`], [`integer_array`], [`integer_rows`], [`blocks`], [`block_array`] |
//! | Skip ahead in a process that repeats | [`state_after`], [`total_after`] |
//! | Read an answer that is drawn in dots | [`letters()`] |
//! | Read text as people really save it, with a strict grammar | [`input`] |
//! | Give a day flags, an explanation and pictures | `cli` |
//! | Talk to a solver | [`Answer`], [`Note`], [`Parts`], [`Progress`] |
//!
//! The first row and `cli` need the feature `cli`. Without a feature, nothing here does I/O.

#[cfg(feature = "cli")]
pub mod cli;
mod cycle;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
pub mod input;
mod letters;
mod outcome;
mod progress;
mod shuffle;
pub mod threads;

#[cfg(feature = "cli")]
pub use cli::{answers_file::param, blame::At};
pub use cycle::{OverflowError, state_after, total_after};
pub use input::pieces::{block_array, blocks, integer_array, integer_rows, integers};
pub use letters::{LettersError, letters};
pub use outcome::Answer::Unsolved;
pub use outcome::{Answer, DayError, Note, Parts, counted, listed};
pub use progress::Progress;
#[doc(hidden)]
pub use shuffle::shuffle;
