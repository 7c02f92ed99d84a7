//! The command line that every day shares.
//!
//! A day that is a parser and two parts needs only [`solution!`](crate::solution). One with flags of
//! its own, an explanation or pictures implements [`Day`], and its binary calls [`main`]:
//!
//! ```no_run
//! use puzzle_kit::cli::{self, Day, NoOptions, Report, Request};
//! use puzzle_kit::{Answer, input::InputError};
//!
//! struct Lines;
//!
//! impl Day for Lines {
//!     type Options = NoOptions;
//!     type Error = InputError;
//!
//!     fn new(_: NoOptions) -> anyhow::Result<Self> {
//!         Ok(Self)
//!     }
//!
//!     fn solve(&self, input: &str, _: Request<'_>) -> Result<Report, InputError> {
//!         Ok(Report::new().part1(Answer::new(input.lines().count())).part2(Answer::Unsolved))
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     cli::main::<Lines>(puzzle_kit::package!())
//! }
//! ```

pub(crate) mod answers_file;
mod args;
pub(crate) mod blame;
mod day;
pub(crate) mod drawing;
mod picture;
mod report;
mod run;
mod solution;
mod source;
mod stdin;
mod terminal;
mod timing;

pub use day::{Day, NoOptions, Package, Request, UsageError, parse_rectangle};
pub use report::{Explained, Generated, Report};
pub use run::main;
#[doc(hidden)]
pub use solution::{solution_answer, solution_main};
pub use source::read_file;
