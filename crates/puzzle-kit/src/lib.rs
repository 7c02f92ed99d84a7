//! What the puzzle days share.
//!
//! * [`input`] reads text as people really save it, and says where and why it refuses the rest.
//! * `cli`, behind the feature of that name, is the command line of every day. It holds all of
//!   this crate's I/O.
//! * [`Answer`], [`Note`], [`Parts`] and [`Progress`] pass between a solver and its caller.

#[cfg(feature = "cli")]
pub mod cli;
pub mod input;
mod outcome;
mod progress;

pub use outcome::{Answer, DayError, Note, Parts, counted, listed};
pub use progress::Progress;
