//! Finding the input and reading it.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{env, io};

use anyhow::{Context, Result, anyhow};
use same_file::Handle;

use super::day::UsageError;
use super::stdin::{self, Offer};
use super::terminal::{note, shown};
use crate::{DayError, files};

/// Every file that this process has read, so that no picture is written over one.
static FILES_READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

/// Where a text is read from.
pub(super) enum Source {
    File(PathBuf),
    Stdin,
}

impl Source {
    /// Chooses the first of these that exists: the path that was `given`, a file or a pipe on standard
    /// input, the day's `input.txt`, and its `sample.txt`.
    pub(super) fn choose(given: Option<PathBuf>, day: &str) -> Result<Self, UsageError> {
        match given {
            Some(path) if path.as_os_str() == "-" => return Ok(Self::Stdin),
            Some(path) => return Ok(Self::File(path)),
            None => {}
        }
        let offer = stdin::offer();
        if offer == Offer::Input {
            return Ok(Self::Stdin);
        }

        let Some(path) = find_in_inputs(day, &["input.txt", "sample.txt"]) else {
            return Err(UsageError::new(format!(
                "no input given; run `{day} FILE`, or `{day} -` to read standard input. In the \
                 workspace, `cargo xtask download {day}` saves yours as inputs/{day}/input.txt"
            )));
        };
        let advice = if path.ends_with("sample.txt") {
            format!(
                "to solve your own, give its path or save it as {}",
                shown(&path.with_file_name("input.txt"))
            )
        } else {
            "to solve another, give its path".to_owned()
        };
        let pipe_remark = if offer == Offer::SilentPipe {
            "; the pipe on standard input was silent for a second; give `-` to wait for it"
        } else {
            ""
        };
        note(format_args!("solving {}; {advice}{pipe_remark}", shown(&path)));
        Ok(Self::File(path))
    }

    /// Finds the day's `example.txt`, or its `example2.txt` if `number` is 2.
    pub(super) fn example(number: Option<u32>, day: &str) -> Result<Self, UsageError> {
        let name = number.map_or("example.txt".into(), |number| format!("example{number}.txt"));
        find_in_inputs(day, &[&name]).map(Self::File).ok_or_else(|| {
            UsageError::new(format!(
                "there is no inputs/{day}/{name}; paste the example into that file, or run \
                 `cargo xtask download {day}`, which saves the most likely example; \
                 `cargo xtask example {day} BLOCK` saves another one"
            ))
        })
    }

    /// Reads the text, with LF line ends and no byte-order mark.
    pub(super) fn read(&self) -> Result<String> {
        let text = match self {
            Self::File(path) => files::read_text(path),
            Self::Stdin => files::read_text_from(io::stdin().lock()),
        };
        let handle = match self {
            Self::File(path) => regular_file_handle(path),
            Self::Stdin => Handle::stdin().ok(),
        };
        if let Some(handle) = handle {
            files_read().push(handle);
        }
        text.with_context(|| format!("cannot read {self}"))
    }

    /// Adds this file's name to `error`, and the offending line of its `text` if there is one.
    pub(super) fn describe_error(&self, text: &str, error: &dyn DayError) -> anyhow::Error {
        if let Some(error) = error.input_error()
            && let Some(place) = error.location()
        {
            return match place.within(text) {
                Some(place) => anyhow!(error.clone().at(place).in_file(self)),
                // The day parsed a copy of the text, whose line numbers may differ from the file's.
                None => anyhow!("{self}: {}, in `{}`", error.message(), place.excerpt()),
            };
        }
        anyhow!("{self}: {error}")
    }
}

impl Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::File(path) => f.write_str(&shown(path)),
            Self::Stdin => f.write_str("<stdin>"),
        }
    }
}

/// Reads and parses a file that one of a day's own flags names, with the same limit, encodings and
/// form of error as the input.
pub fn read_file<T, E: DayError>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    let source = Source::File(path.to_owned());
    let text = source.read()?;
    parse(&text).map_err(|error| source.describe_error(&text, &error))
}

/// Whether this process has read the file at `path`, under any name.
pub(super) fn was_read(path: &Path) -> bool {
    regular_file_handle(path).is_some_and(|handle| files_read().contains(&handle))
}

fn files_read() -> MutexGuard<'static, Vec<Handle>> {
    FILES_READ.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Opens only a regular file, because opening a named pipe would block.
fn regular_file_handle(path: &Path) -> Option<Handle> {
    if path.is_file() { Handle::from_path(path).ok() } else { None }
}

/// Finds `inputs/DAY/NAME` for one of the `names`. It looks in the current folder and those above it,
/// and then in the folder of the crate that `cargo run` is running and those above that.
fn find_in_inputs(day: &str, names: &[&str]) -> Option<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let found = here
        .ancestors()
        .chain(package.ancestors())
        .flat_map(|folder| names.iter().map(|name| folder.join("inputs").join(day).join(name)))
        // A broken link to a private input must be an error, and must not fall back to the sample.
        .find(|path| path.exists() || files::broken_link(path).is_some())?;
    Some(found.strip_prefix(&here).unwrap_or(&found).to_owned())
}
