//! The interface between a day and the command line.

use super::drawing;
use super::report::{Explained, Generated, Report};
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
    const PICTURES: &'static [&'static str] = &["png", "svg", "gif"];
    /// The help text of `--generate SIZE`, if the day implements [`generate`](Self::generate).
    const GENERATES: Option<&'static str> = None;

    /// Checks the day's own flags, and reads any files that they name. A [`UsageError`] exits with
    /// status 2, any other error with 1.
    fn new(options: Self::Options) -> anyhow::Result<Self>;

    /// Computes the answers from the input, which has LF line ends and no byte-order mark. A part
    /// that was not requested is not printed, even if the report has it. The input is `'static` so
    /// that errors may borrow from it.
    fn solve(&self, input: &'static str, request: Request<'_>) -> Result<Report, Self::Error>;

    /// Returns the intermediate results for `--explain`, even if they do not reach an answer.
    fn explain(&self, _input: &str, _request: Request<'_>) -> Option<Explained> {
        None
    }

    /// Refuses `--render`, before any work is done, if the day's own flags rule a picture out.
    fn check_render(&self) -> Result<(), UsageError> {
        Ok(())
    }

    /// Returns the file for `--render`, in the format of one of the [`PICTURES`](Self::PICTURES). By
    /// default it shows what the day gave to [`draw`](crate::draw). It is called even if there is no
    /// answer, to show how far the day got.
    fn render(&self, _input: &str, extension: &str, _: Request<'_>) -> anyhow::Result<Vec<u8>> {
        drawing::finish(extension)
    }

    /// Returns a random input and its answers, for `--generate`.
    fn generate(_size: &str, _seed: u64) -> anyhow::Result<Generated> {
        anyhow::bail!("this day has no generator")
    }
}

/// The flags of a day that has none of its own.
#[derive(Clone, Copy, Debug, Default, clap::Args)]
pub struct NoOptions {}

/// What the shared flags ask of a solver.
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Request<'a> {
    /// The parts to compute.
    pub parts: Parts,
    /// Where to report during a long run.
    pub progress: Progress<'a>,
}

/// What `--help` and `--version` say about a day. [`package!`](crate::package) makes one.
#[derive(Clone, Copy, Debug)]
pub struct Package {
    pub(super) name: &'static str,
    pub(super) version: &'static str,
    pub(super) description: &'static str,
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

/// A mistake on the command line, as opposed to one in the input. It exits with status 2.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct UsageError(String);

impl UsageError {
    /// `message` says what is wrong, and what to write instead.
    pub fn new(message: impl std::fmt::Display) -> Self {
        Self(message.to_string())
    }
}

/// Reads a size for `--generate`: `12` for a square, or `12x8` for a width and a height.
pub fn parse_rectangle(size: &str) -> Result<(usize, usize), UsageError> {
    let (width, height) = size.split_once(['x', 'X']).unwrap_or((size, size));
    match (width.parse(), height.parse()) {
        (Ok(width), Ok(height)) => Ok((width, height)),
        _ => Err(UsageError::new(format!(
            "{size:?} is not a size; write one number, or two as in 12x8"
        ))),
    }
}
