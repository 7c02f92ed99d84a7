//! What a day reads from the answers file beside its input: `example.toml` for `example.txt`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow};
use toml::de::{DeTable, DeValue};

use super::report::{Entry, Report};
use super::source::Source;
use crate::input::{InputError, InputErrorKind, Location};
use crate::{Answer, Note};

/// The answers file of this run's input. Standard input has none.
static PATH: OnceLock<PathBuf> = OnceLock::new();
/// That file, read when it is first needed, or why it cannot be read.
static FILE: OnceLock<Result<AnswersFile, String>> = OnceLock::new();
/// The names that [`param`] was asked for.
static ASKED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The keys that xtask keeps in the file.
const RESERVED: [&str; 4] = ["part1", "part2", "guessed", "site"];

#[derive(Default)]
struct AnswersFile {
    name: String,
    /// Each value as text, under its dotted key.
    values: BTreeMap<String, (String, Location)>,
}

/// A value that differs from input to input, such as a number of steps that is smaller in the
/// example. It is the key `name` of the answers file beside the input, or else `default`.
///
/// ```
/// // example.toml has the line `steps = 2`.
/// let steps = puzzle_kit::param("steps", 18)?;
/// # assert_eq!(steps, 18);
/// # Ok::<(), anyhow::Error>(())
/// ```
pub fn param<T: FromStr<Err: Display>>(name: &str, default: T) -> Result<T> {
    let mut asked = ASKED.lock().unwrap_or_else(PoisonError::into_inner);
    if !asked.iter().any(|known| known == name) {
        asked.push(name.to_owned());
    }
    let file = AnswersFile::of_this_run()?;
    if let Some((text, place)) = file.values.get(name) {
        return text.parse().map_err(|error| {
            file.refuse(place, format!("`{name}` is no {}: {error}", std::any::type_name::<T>()))
        });
    }
    // A line that is added at the end of a file belongs to its last table.
    match file.values.iter().find(|(key, _)| key.rsplit('.').next() == Some(name)) {
        Some((_, (_, place))) => {
            Err(file.refuse(place, format!("move `{name}` above the first [table]")))
        }
        None => Ok(default),
    }
}

pub(super) fn set_input(input: &Source) {
    if let Source::File(path) = input {
        PATH.get_or_init(|| path.with_extension("toml"));
    }
}

/// Points out a misspelt key, which would leave a [`param`] at its default in silence.
pub(super) fn note_on_unread_keys() -> Option<Note> {
    let file = FILE.get()?.as_ref().ok()?;
    let asked = ASKED.lock().unwrap_or_else(PoisonError::into_inner);
    let absent = asked.iter().find(|name| !file.values.contains_key(*name))?;
    let is_unread = |key: &&String| {
        !key.contains('.') && !RESERVED.contains(&key.as_str()) && !asked.contains(key)
    };
    let unread = file.values.keys().find(is_unread)?.escape_debug();
    Some(Note::new(format!("{} has `{unread}`, which was not read, and no `{absent}`", file.name)))
}

/// How each answer of `report` compares with the recorded one.
pub(super) fn comparisons(report: &Report) -> Result<Vec<Note>> {
    let file = AnswersFile::of_this_run()?;
    let text =
        |key: &str| file.values.get(key).map(|(text, _)| text).filter(|text| !text.is_empty());
    let compare = |entry: &Entry| {
        let (Answer::Solved(answer), Some(recorded)) = (&entry.answer, text(entry.key)) else {
            return None;
        };
        let verdict = if answer == recorded { "matches" } else { "differs from" };
        let is_guess = text(&format!("guessed.{}", entry.key)) == Some(recorded);
        let kind = if is_guess { ", a guess from the statement" } else { "" };
        let (part, recorded) = (entry.label.to_lowercase(), recorded.escape_debug());
        Some(Note::new(format!("{part} {verdict} {recorded} in {}{kind}", file.name)))
    };
    Ok(report.entries.iter().filter_map(compare).collect())
}

impl AnswersFile {
    fn of_this_run() -> Result<&'static Self> {
        let read = || match PATH.get().filter(|path| path.exists() || path.is_symlink()) {
            Some(path) => Self::read(path).map_err(|error| format!("{error:#}")),
            None => Ok(Self::default()),
        };
        FILE.get_or_init(read).as_ref().map_err(|error| anyhow!("{error}"))
    }

    fn read(path: &Path) -> Result<Self> {
        let source = Source::File(path.to_owned());
        let text = source.read()?;
        let mut file = Self { name: source.to_string(), values: BTreeMap::new() };
        let table = DeTable::parse(&text).map_err(|error| {
            let place = Location::at(&text, error.span().map_or(0, |span| span.start));
            file.refuse(&place, error.message().to_owned())
        })?;
        file.add_values("", table.get_ref(), &text);
        Ok(file)
    }

    fn refuse(&self, place: &Location, why: String) -> anyhow::Error {
        anyhow!(InputError::new(InputErrorKind::Syntax, why).at(place.clone()).in_file(&self.name))
    }

    fn add_values(&mut self, prefix: &str, table: &DeTable<'_>, source: &str) {
        for (key, value) in table {
            let key = format!("{prefix}{}", key.get_ref());
            let as_written = &source[value.span()];
            let text = match value.get_ref() {
                DeValue::Table(inner) => {
                    self.add_values(&format!("{key}."), inner, source);
                    continue;
                }
                DeValue::String(text) => text.to_string(),
                DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| as_written.to_owned(), |number| number.to_string()),
                _ => as_written.to_owned(),
            };
            self.values.insert(key, (text, Location::at(source, value.span().start)));
        }
    }
}
