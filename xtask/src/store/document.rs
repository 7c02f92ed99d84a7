//! A TOML file that belongs to the user: edits keep its comments, other keys and line ends.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use puzzle_kit::input::{InputError, InputErrorKind, Location};
use toml_edit::{Array, Datetime, DocumentMut, Item, Offset, Table, TableLike, TomlError, Value};

use super::files;

/// A dotted key, as its parts.
type Key<'a> = &'a [&'a str];

pub(crate) struct Document {
    path: PathBuf,
    /// The file as it was read, with plain line ends.
    source: String,
    toml: DocumentMut,
    edited: bool,
}

impl Document {
    /// A missing file reads as an empty one.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let source = files::read_or_empty(path)?;
        let toml = source.parse().map_err(|error| syntax_error(path, &source, &error))?;
        Ok(Self { path: path.to_owned(), source, toml, edited: false })
    }

    pub(crate) fn save(&self) -> Result<()> {
        files::write_edited(&self.path, &self.toml.to_string())
    }

    pub(crate) fn is_edited(&self) -> bool {
        self.edited
    }

    pub(crate) fn path(&self) -> &Path {
        &self.path
    }

    /// The keys at the top level.
    pub(crate) fn keys(&self) -> impl Iterator<Item = &str> {
        self.toml.iter().map(|(key, _)| key)
    }

    /// The keys of a table, which need not exist.
    pub(crate) fn keys_in(&self, key: Key) -> Result<Vec<&str>> {
        let Some(item) = self.item(key)? else { return Ok(Vec::new()) };
        let table = item.as_table_like().ok_or_else(|| self.misfit(key, "a table"))?;
        Ok(table.iter().map(|(name, _)| name).collect())
    }

    pub(crate) fn text(&self, key: Key) -> Result<Option<String>> {
        self.get(key, "a string, as in \"123\"", as_text)
    }

    pub(crate) fn texts(&self, key: Key) -> Result<Vec<String>> {
        let as_texts = |value: &Value| value.as_array()?.iter().map(as_text).collect();
        Ok(self.get(key, "a list of strings", as_texts)?.unwrap_or_default())
    }

    pub(crate) fn integer(&self, key: Key) -> Result<Option<i128>> {
        self.get(key, "a whole number", |value| as_text(value)?.parse().ok())
    }

    pub(crate) fn timestamp(&self, key: Key) -> Result<Option<SystemTime>> {
        let as_timestamp = |value: &Value| system_time(*value.as_datetime()?);
        self.get(key, "a time, as in 2020-12-17T05:12:00Z", as_timestamp)
    }

    fn get<T>(
        &self,
        key: Key,
        kind: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let value =
            |item: &Item| item.as_value().and_then(read).ok_or_else(|| self.misfit(key, kind));
        self.item(key)?.map(value).transpose()
    }

    fn item(&self, key: Key) -> Result<Option<&Item>> {
        let mut item = self.toml.as_item();
        for (depth, name) in key.iter().enumerate() {
            let table = item.as_table_like();
            match table.ok_or_else(|| self.misfit(&key[..depth], "a table"))?.get(name) {
                Some(inner) => item = inner,
                None => return Ok(None),
            }
        }
        Ok(Some(item))
    }

    fn misfit(&self, key: Key, kind: &str) -> anyhow::Error {
        // An editable document has forgotten where its values stood, so parse once more.
        let parsed = toml_edit::Document::parse(&self.source).ok();
        let span = parsed.and_then(|parsed| {
            key.iter().try_fold(parsed.as_item(), |item, name| item.get(name))?.span()
        });
        fault(&self.path, &self.source, span, format!("`{}` must be {kind}", key.join(".")))
    }

    pub(crate) fn set(&mut self, key: Key, value: impl Into<Value>) -> Result<()> {
        let mut value = value.into();
        let item = self.entry(key)?;
        if let Some(old) = item.as_value() {
            *value.decor_mut() = old.decor().clone();
        }
        *item = Item::Value(value);
        Ok(())
    }

    pub(crate) fn push(&mut self, key: Key, text: &str) -> Result<()> {
        let list = self.entry(key)?.or_insert(Array::new().into());
        list.as_array_mut().context("expected a list")?.push(text);
        Ok(())
    }

    /// Takes `text` out of a list, which goes once it is empty.
    pub(crate) fn pull(&mut self, key: Key, text: &str) -> Result<()> {
        let mut rest = self.texts(key)?;
        if !rest.iter().any(|other| other == text) {
            return Ok(());
        }
        rest.retain(|other| other != text);
        if rest.is_empty() {
            self.remove(key);
            return Ok(());
        }
        self.set(key, Array::from_iter(rest))
    }

    pub(crate) fn remove(&mut self, key: Key) {
        let Some((name, tables)) = key.split_last() else { return };
        let table = tables
            .iter()
            .try_fold(self.toml.as_table_mut() as &mut dyn TableLike, |table, name| {
                table.get_mut(name)?.as_table_like_mut()
            });
        self.edited |= table.and_then(|table| table.remove(name)).is_some();
    }

    /// Sets a value as the line `table.name = "text"  # comment`. A `[table]` heading would take in
    /// the lines that the user adds at the end of the file.
    pub(crate) fn set_dotted(&mut self, key: [&str; 2], text: &str, comment: &str) -> Result<()> {
        let mut table = Table::new();
        table.set_dotted(true);
        let is_inline = self.toml.entry(key[0]).or_insert(table.into()).is_inline_table();
        let comment = if is_inline { String::new() } else { format!("  # {comment}") };
        self.set(&key, Value::from(text).decorated(" ", comment))
    }

    /// The place of a value, with any missing tables above it created.
    fn entry(&mut self, key: Key) -> Result<&mut Item> {
        self.edited = true;
        let mut item = self.toml.as_item_mut();
        let mut inline = false;
        for name in key {
            if item.is_none() {
                let mut table = Table::new();
                table.set_implicit(true);
                *item = if inline { table.into_inline_table().into() } else { table.into() };
            }
            inline = item.is_inline_table();
            item = item.get_mut(name).context("expected a table")?;
        }
        Ok(item)
    }
}

/// The moment that a date, a time and an offset from UTC name.
pub(crate) fn system_time(written: Datetime) -> Option<SystemTime> {
    let (date, time) = (written.date?, written.time?);
    let (hour, minute, second) = (time.hour, time.minute, time.second.unwrap_or(0));
    let local =
        humantime::parse_rfc3339(&format!("{date}T{hour:02}:{minute:02}:{second:02}Z")).ok()?;
    let local = local + Duration::from_nanos(time.nanosecond.unwrap_or(0).into());
    let Offset::Custom { minutes } = written.offset? else { return Some(local) };
    let offset = Duration::from_secs(60 * u64::from(minutes.unsigned_abs()));
    if minutes > 0 { local.checked_sub(offset) } else { local.checked_add(offset) }
}

/// People leave the quotes off numbers.
fn as_text(value: &Value) -> Option<String> {
    let number = || value.as_integer().map(|number| number.to_string());
    value.as_str().map(str::to_owned).or_else(number)
}

fn syntax_error(path: &Path, source: &str, error: &TomlError) -> anyhow::Error {
    let written = error.span().and_then(|span| source.get(span)).unwrap_or_default();
    if is_too_large_for_toml(written) {
        let number = written.trim_start_matches('+').replace('_', "");
        let advice = format!("this number is too large for TOML; put it in quotes: \"{number}\"");
        return fault(path, source, error.span(), advice);
    }
    // Pasting brings no-break spaces and curly quotes, which look like the plain ones.
    let offset = error.span().map_or(0, |span| span.start);
    let line = source.lines().nth(Location::at(source, offset).line() - 1).unwrap_or_default();
    let stranger = line.chars().find(|c| !c.is_ascii());
    let hint = stranger.map(|c| format!(" (the line has {})", c.escape_unicode()));
    let (problem, hint) = (error.message(), hint.unwrap_or_default());
    fault(path, source, error.span(), format!("{problem}{hint}; write lines like part1 = \"123\""))
}

/// Whether `written` is a whole number that does not fit TOML's signed 64 bits.
fn is_too_large_for_toml(written: &str) -> bool {
    let number = written.replace('_', "");
    let digits = number.strip_prefix(['+', '-']).unwrap_or(&number);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number && number.parse::<i64>().is_err()
}

fn fault(path: &Path, source: &str, span: Option<Range<usize>>, message: String) -> anyhow::Error {
    let place = Location::at(source, span.map_or(0, |span| span.start));
    anyhow!(InputError::new(InputErrorKind::Syntax, message).at(place).in_file(path.display()))
}
