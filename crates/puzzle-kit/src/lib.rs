//! What the puzzle days share.
//!
//! | To | Use |
//! | --- | --- |
//! | Make a day from a parser and two parts | [`solution!`], with [`param`] and [`At`] |
//! | See a grid, points or a polygon | [`draw`] |
//! | Pick an input apart | [`integers`], [`integer_array`], [`integer_rows`], [`blocks`], [`block_array`] |
//! | Skip ahead in a process that repeats | [`state_after`], [`total_after`], [`find_cycle`] |
//! | Read an answer that is drawn in dots | [`letters()`] |
//! | Read text as people really save it, with a strict grammar | [`input`] |
//! | Give a day flags, an explanation and pictures | [`cli`] |
//! | Talk to a solver | [`Answer`], [`Note`], [`Parts`], [`Progress`] |
//!
//! The first two rows and `cli` need the default feature `cli`. Without a feature, nothing here
//! does I/O.

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "files")]
#[doc(hidden)]
pub mod files;
mod helpers;
pub mod input;
mod outcome;

#[cfg(feature = "cli")]
pub use cli::{answers_file::param, blame::At, drawing::Drawing, drawing::draw};
pub use helpers::cycle::{Cycle, OverflowError, find_cycle, state_after, total_after};
pub use helpers::letters::{LettersError, letters};
pub use helpers::pieces::{block_array, blocks, integer_array, integer_rows, integers};
#[doc(hidden)]
pub use helpers::shuffle::shuffle;
#[cfg(feature = "threads")]
#[doc(hidden)]
pub use helpers::threads;
pub use helpers::words::{counted, listed};
pub use input::error::DayError;
pub use outcome::Answer::Unsolved;
pub use outcome::{Answer, Note, Parts, Progress};
