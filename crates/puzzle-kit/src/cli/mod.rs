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
mod failure;
mod json;
mod meter;
mod picture;
mod report;
mod run;
mod solution;
mod source;
mod timing;

pub use failure::UsageError;
pub use json::Json;
pub use report::{Explained, Generated, Report};
pub use run::main;
#[doc(hidden)]
pub use solution::{solution_answer, solution_main};
pub use source::read_file;

use crate::{DayError, Parts, Progress};

/// A puzzle, as the command line sees it. Only [`new`](Self::new) and [`solve`](Self::solve) are
/// required; a flag that a day does not support is left out of its command line.
pub trait Day: Sized {
    /// The day's own flags, or [`NoOptions`].
    type Options: clap::Args;
    /// Why an input has no answer.
    type Error: DayError;

    /// Whether the day implements [`explain`](Self::explain).
    const EXPLAINS: bool = false;
    /// The extensions that [`render`](Self::render) takes, in lower case and without the dot.
    const PICTURES: &'static [&'static str] = &[];
    /// The help text of `--generate SIZE`, if the day implements [`generate`](Self::generate).
    const GENERATES: Option<&'static str> = None;

    /// Checks the day's own flags, and reads any files that they name. A [`UsageError`] exits with
    /// status 2, any other error with 1.
    fn new(options: Self::Options) -> anyhow::Result<Self>;

    /// Computes the answers from the input, which has LF line ends and no byte-order mark. A part
    /// that was not asked for is not printed, even if it is reported.
    fn solve(&self, input: &str, request: Request<'_>) -> Result<Report, Self::Error>;

    /// The intermediate results for `--explain`, as far as they go.
    fn explain(&self, _input: &str, _request: Request<'_>) -> Option<Explained> {
        None
    }

    /// Refuses `--render`, before any work is done, if the day's own flags rule a picture out.
    fn check_render(&self) -> Result<(), UsageError> {
        Ok(())
    }

    /// The file for `--render`, in the format of one of the [`PICTURES`](Self::PICTURES).
    fn render(&self, _input: &str, extension: &str, _: Request<'_>) -> anyhow::Result<Vec<u8>> {
        anyhow::bail!("this day draws no .{extension} picture")
    }

    /// A made-up input for `--generate`.
    fn generate(_size: &str, _seed: u64) -> anyhow::Result<Generated> {
        anyhow::bail!("this day has no generator")
    }
}

/// The flags of a day that has none of its own.
#[derive(Clone, Copy, Debug, Default)]
pub struct NoOptions {}

impl clap::Args for NoOptions {
    fn augment_args(command: clap::Command) -> clap::Command {
        command
    }

    fn augment_args_for_update(command: clap::Command) -> clap::Command {
        command
    }
}

impl clap::FromArgMatches for NoOptions {
    fn from_arg_matches(_: &clap::ArgMatches) -> Result<Self, clap::Error> {
        Ok(Self {})
    }

    fn update_from_arg_matches(&mut self, _: &clap::ArgMatches) -> Result<(), clap::Error> {
        Ok(())
    }
}

/// What the shared flags ask of a solver.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The parts to compute.
    pub parts: Parts,
    /// Where to report during a long run.
    pub progress: Progress<'a>,
}

/// What `--help` and `--version` say of a day. [`package!`](crate::package) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    name: &'static str,
    version: &'static str,
    description: &'static str,
}

impl Package {
    /// `name` is also the name of the day's folder in `inputs/`.
    pub const fn new(name: &'static str, version: &'static str, description: &'static str) -> Self {
        Self { name, version, description }
    }
}

/// The [`Package`](crate::cli::Package) of the crate that is being compiled.
#[macro_export]
macro_rules! package {
    () => {
        $crate::cli::Package::new(
            env!("CARGO_PKG_NAME"),
            env!("CARGO_PKG_VERSION"),
            env!("CARGO_PKG_DESCRIPTION"),
        )
    };
}

/// Reads a size for `--generate`: `12` for a square, or `12x8` for a width and a height.
pub fn parse_rectangle(size: &str) -> Result<(usize, usize), UsageError> {
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, size));
    width.parse().ok().zip(height.parse().ok()).ok_or_else(|| {
        UsageError::new(format!("{size:?} is no size; write a number, or two as in 12x8"))
    })
}
