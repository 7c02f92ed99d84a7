//! Finding the input and reading it.

mod stdin;

use std::env;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, anyhow, bail};
use same_file::Handle;

use super::UsageError;
use super::failure::{self, say};
use crate::DayError;
use crate::input::{MAX_BYTES, decode_to_plain_lines, printable};

/// Every file that this process has read, so that no picture is written over one.
static FILES_READ: Mutex<Vec<Handle>> = Mutex::new(Vec::new());

pub(super) enum Source {
    File(PathBuf),
    Stdin,
}

impl Source {
    /// The file given, else a file that standard input is redirected from, else the day's default.
    pub(super) fn choose(given: Option<PathBuf>, day: &str) -> Result<Self, UsageError> {
        match given {
            Some(path) if path.as_os_str() == "-" => return Ok(Self::Stdin),
            Some(path) => return Ok(Self::File(path)),
            None => {}
        }
        let stdin = stdin::kind();
        if stdin == stdin::Kind::File {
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
        let pipe = if stdin == stdin::Kind::Pipe {
            "; standard input is a pipe, and `-` reads it"
        } else {
            ""
        };
        say(format_args!("note: solving {}; {advice}{pipe}", shown(&path)));
        Ok(Self::File(path))
    }

    /// The day's `example.txt`, or with a suffix such as `2` its `example2.txt`.
    pub(super) fn example(suffix: &str, day: &str) -> Result<Self, UsageError> {
        let name = format!("example{suffix}.txt");
        find_in_inputs(day, &[&name]).map(Self::File).ok_or_else(|| {
            UsageError::new(format!(
                "there is no inputs/{day}/{name}; `cargo xtask download {day}` saves the likeliest \
                 example, and `cargo xtask example {day} BLOCK` another"
            ))
        })
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::File(path) => shown(path),
            Self::Stdin => "<stdin>".to_owned(),
        }
    }

    /// The text, with LF line ends and no byte-order mark.
    pub(super) fn read(&self) -> Result<String> {
        decode_to_plain_lines(self.read_bytes()?)
            .map_err(|error| failure::in_file(&self.name(), "", &error))
    }

    /// Reads at most one byte more than the limit, which is enough for decoding to refuse it.
    fn read_bytes(&self) -> Result<Vec<u8>> {
        let (handle, bytes) = match self {
            Self::File(path) if path.is_dir() => {
                bail!("{} is a directory; give the path of a file in it", shown(path));
            }
            Self::File(path) => {
                let file = File::open(path)
                    .map_err(|error| blame_broken_link(path, error))
                    .with_context(|| format!("cannot read {}", self.name()))?;
                let expected = file.metadata().map_or(0, |metadata| metadata.len());
                let bytes = read_capped(&file, expected);
                (Handle::from_file(file), bytes)
            }
            Self::Stdin => (Handle::stdin(), read_capped(io::stdin().lock(), 0)),
        };
        FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).extend(handle);
        bytes.with_context(|| format!("cannot read {}", self.name()))
    }
}

fn read_capped(reader: impl Read, expected: u64) -> io::Result<Vec<u8>> {
    let cap = MAX_BYTES as u64 + 1;
    let mut bytes = Vec::with_capacity(expected.min(cap) as usize);
    reader.take(cap).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads and parses a file that one of a day's own flags names, with the same limit, encodings and
/// form of error as the input.
pub fn read_file<T, E: DayError>(
    path: &Path,
    parse: impl FnOnce(&str) -> Result<T, E>,
) -> Result<T> {
    let source = Source::File(path.to_owned());
    let text = source.read()?;
    parse(&text).map_err(|error| failure::in_file(&source.name(), &text, &error))
}

pub(super) fn was_read(path: &Path) -> bool {
    // Only a regular file is opened to compare it: opening a named pipe would wait.
    path.is_file()
        && Handle::from_path(path).is_ok_and(|file| {
            FILES_READ.lock().unwrap_or_else(PoisonError::into_inner).contains(&file)
        })
}

/// A path as text that is safe to print.
pub(super) fn shown(path: &Path) -> String {
    path.to_string_lossy().chars().map(printable).collect()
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
        .find(|path| path.exists() || path.ancestors().take(3).any(is_broken_link))?;
    Some(found.strip_prefix(&here).unwrap_or(&found).to_owned())
}

fn is_broken_link(path: &Path) -> bool {
    path.is_symlink() && !path.exists()
}

/// "No such file" alone would puzzle a user who sees the link in its folder.
fn blame_broken_link(path: &Path, error: io::Error) -> anyhow::Error {
    let link = path.ancestors().find(|path| is_broken_link(path));
    match link.and_then(|link| Some((link, fs::read_link(link).ok()?))) {
        Some((link, target)) => {
            anyhow!("{} is a broken link to {}: {error}", shown(link), shown(&target))
        }
        None => error.into(),
    }
}
