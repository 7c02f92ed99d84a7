//! Small things that many days want. The crate's root exports them.

pub(crate) mod cycle;
pub(crate) mod letters;
pub(crate) mod pieces;
pub(crate) mod shuffle;
#[cfg(feature = "threads")]
pub mod threads;
pub(crate) mod words;
