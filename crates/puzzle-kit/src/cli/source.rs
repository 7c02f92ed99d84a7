//! Finding the input and reading it.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::{env, io};

use anyhow::{Context, Result, anyhow};
use same_file::Handle;

use super::day::UsageError;
use super::stdin::{self, Offer};
use super::terminal::{note, shown};
use crate::{DayError, files};

/// Every file that this process has read, so that no picture is written over one.
static FILES_READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

pub(super) enum Source {
    File(PathBuf),
    Stdin,
}

impl Source {
    /// The file given, else a file or a pipe on standard input, else the day's default.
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
        let pipe = if offer == Offer::SilentPipe {
            "; the pipe on standard input was silent for a second, and `-` waits for it"
        } else {
            ""
        };
        note(format_args!("solving {}; {advice}{pipe}", shown(&path)));
        Ok(Self::File(path))
    }

    /// The day's `example.txt`, or with a number such as 2 its `example2.txt`.
    pub(super) fn example(number: Option<u32>, day: &str) -> Result<Self, UsageError> {
        let name = number.map_or("example.txt".into(), |number| format!("example{number}.txt"));
        find_in_inputs(day, &[&name]).map(Self::File).ok_or_else(|| {
            UsageError::new(format!(
                "there is no inputs/{day}/{name}; `cargo xtask download {day}` saves the likeliest \
                 example, and `cargo xtask example {day} BLOCK` another"
            ))
        })
    }

    /// The text, with LF line ends and no byte-order mark.
    pub(super) fn read(&self) -> Result<String> {
        let (text, handle) = match self {
            // Opening a named pipe a second time would wait.
            Self::File(path) => {
                (files::read_text(path), path.is_file().then(|| Handle::from_path(path)))
            }
            Self::Stdin => (files::read_text_from(io::stdin().lock()), Some(Handle::stdin())),
        };
        FILES_READ
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .extend(handle.into_iter().flatten());
        text.with_context(|| format!("cannot read {self}"))
    }

    /// Words an error about this file, which has `text`, with its place if it has one.
    pub(super) fn blame(&self, text: &str, error: &dyn DayError) -> anyhow::Error {
        let Some((error, place)) = error.input_error().and_then(|it| Some((it, it.location()?)))
        else {
            return anyhow!("{self}: {error}");
        };
        match place.within(text) {
            Some(place) => anyhow!(error.clone().at(place).in_file(self)),
            None => anyhow!("{self}: {}, in `{}`", error.message(), place.excerpt()),
        }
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
    parse(&text).map_err(|error| source.blame(&text, &error))
}

pub(super) fn was_read(path: &Path) -> bool {
    // Only a regular file is opened to compare it: opening a named pipe would wait.
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| {
            FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).contains(&file)
        })
}

/// Looks in `inputs/` of the current folder and those above it, then above the crate that
/// `cargo run` says it is running.
fn find_in_inputs(day: &str, names: &[&str]) -> Option<PathBuf> {
    let here = env::current_dir().unwrap_or_default();
    let package = PathBuf::from(env::var_os("CARGO_MANIFEST_DIR").unwrap_or_default());
    let found = here
        .ancestors()
        .chain(package.ancestors())
        .flat_map(|folder| names.iter().map(|name| folder.join("inputs").join(day).join(name)))
        // A link to private inputs that are not there must not lead to the sample's answers.
        .find(|path| path.exists() || files::broken_link(path).is_some())?;
    Some(found.strip_prefix(&here).unwrap_or(&found).to_owned())
}
