//! The workspace's days. Cargo finds and builds them, so this crate depends on none of them.

pub(crate) mod cargo;
mod puzzle;
pub(crate) mod runner;
mod workspace;

pub(crate) use puzzle::{Answers, Part, Puzzle};
pub(crate) use workspace::{Day, Workspace};
