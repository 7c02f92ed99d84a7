//! What a day reads from the answers file beside its input: `example.toml` for `example.txt`.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::str::FromStr;
use std::sync::{Mutex, OnceLock, PoisonError};

use anyhow::{Result, anyhow};
use toml::de::{DeTable, DeValue};

use super::report::{LabeledAnswer, Report};
use super::source::Source;
use crate::input::{InputError, InputErrorKind, Location};
use crate::{Answer, Note};

/// The answers file of this run's input. Standard input has none.
static PATH: OnceLock<PathBuf> = OnceLock::new();
/// That file, read when it is first needed, or why it cannot be read.
static FILE: OnceLock<Result<AnswersFile, String>> = OnceLock::new();
/// The names that [`param`] was asked for.
static ASKED: Mutex<Vec<String>> = Mutex::new(Vec::new());

/// The keys that xtask keeps in the file. They are not parameters.
const RESERVED: [&str; 4] = ["part1", "part2", "guessed", "site"];

#[derive(Default)]
struct AnswersFile {
    name: String,
    /// Each value under its dotted key, such as `guessed.part2`.
    values: BTreeMap<String, FileValue>,
}

/// A value of any TOML type, as text.
struct FileValue {
    text: String,
    place: Location,
}

/// Returns the value of the key `name` in the answers file beside the input, or `default` if there
/// is no such key. Use it for a value that differs from input to input, such as a number of steps
/// that is smaller in the example.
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
    if let Some(value) = file.values.get(name) {
        return value.text.parse().map_err(|error| {
            let type_name = std::any::type_name::<T>();
            file.error_at(&value.place, format!("`{name}` is not a valid {type_name}: {error}"))
        });
    }

    // A line that the user adds at the end of the file lands in its last table, as `table.name`.
    for (key, value) in &file.values {
        if key.rsplit('.').next() == Some(name) {
            let advice = format!("move `{name}` above the first [table]");
            return Err(file.error_at(&value.place, advice));
        }
    }
    Ok(default)
}

/// Records which input this run solves, and so which answers file it reads.
pub(super) fn set_input(input: &Source) {
    if let Source::File(path) = input {
        PATH.get_or_init(|| path.with_extension("toml"));
    }
}

/// Points out a misspelt key, which would silently leave a [`param`] at its default.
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

/// Returns a note for each answer in `report` that the file also records, saying whether they match.
pub(super) fn comparisons(report: &Report) -> Result<Vec<Note>> {
    let file = AnswersFile::of_this_run()?;
    Ok(report.answers.iter().filter_map(|answer| file.compare(answer)).collect())
}

impl AnswersFile {
    /// Returns the answers file of this run's input. A missing file counts as an empty one.
    fn of_this_run() -> Result<&'static Self> {
        // A broken link does not count as missing, so that the user hears of it.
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
            file.error_at(&place, error.message().to_owned())
        })?;
        file.add_values("", table.get_ref(), &text);
        Ok(file)
    }

    /// Returns `None` if the part is unsolved, or if the file has no answer for it.
    fn compare(&self, computed: &LabeledAnswer) -> Option<Note> {
        let Answer::Solved(answer) = &computed.answer else { return None };
        let recorded = self.non_empty_text(computed.key)?;
        let guessed = self.non_empty_text(&format!("guessed.{}", computed.key));

        let part = computed.label.to_lowercase();
        let verdict = if answer == recorded { "matches" } else { "differs from" };
        let caveat = if guessed == Some(recorded) { ", a guess from the statement" } else { "" };
        let recorded = recorded.escape_debug();
        Some(Note::new(format!("{part} {verdict} {recorded} in {}{caveat}", self.name)))
    }

    fn non_empty_text(&self, key: &str) -> Option<&str> {
        let text = &self.values.get(key)?.text;
        if text.is_empty() { None } else { Some(text) }
    }

    fn error_at(&self, place: &Location, why: String) -> anyhow::Error {
        anyhow!(InputError::new(InputErrorKind::Syntax, why).at(place.clone()).in_file(&self.name))
    }

    /// Adds the values of `table` and its inner tables. `source` is the text of the whole file.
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
                // `1_000` and `0x10` become plain decimal numbers.
                DeValue::Integer(number) => i128::from_str_radix(number.as_str(), number.radix())
                    .map_or_else(|_| as_written.to_owned(), |number| number.to_string()),
                _ => as_written.to_owned(),
            };
            let place = Location::at(source, value.span().start);
            self.values.insert(key, FileValue { text, place });
        }
    }
}
