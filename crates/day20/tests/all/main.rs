//! Day 20's tests. They are one program, so that they share their compiled code.

#[cfg(feature = "cli")]
mod cli;
mod explain;
mod library;
#[cfg(feature = "cli")]
mod render;
