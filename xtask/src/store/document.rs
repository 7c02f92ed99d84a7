//! A TOML file that belongs to the user: edits keep its comments, other keys and line ends.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, anyhow};
use puzzle_kit::input::{InputError, InputErrorKind, Location};
use toml_edit::{Array, Datetime, DocumentMut, Item, Offset, Table, TableLike, TomlError, Value};

use super::files;

/// A dotted key, split at its dots: `site.input_hash` is `["site", "input_hash"]`.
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
        let table = item.as_table_like().ok_or_else(|| self.type_error(key, "a table"))?;
        Ok(table.iter().map(|(name, _)| name).collect())
    }

    pub(crate) fn text(&self, key: Key) -> Result<Option<String>> {
        self.get(key, "a string, as in \"123\"", as_text)
    }

    pub(crate) fn texts(&self, key: Key) -> Result<Vec<String>> {
        let as_texts = |value: &Value| value.as_array()?.iter().map(as_text).collect();
        Ok(self.get(key, "a list of strings", as_texts)?.unwrap_or_default())
    }

    pub(crate) fn list_contains(&self, key: Key, text: &str) -> Result<bool> {
        Ok(self.texts(key)?.iter().any(|listed| listed == text))
    }

    pub(crate) fn integer(&self, key: Key) -> Result<Option<i128>> {
        self.get(key, "a whole number", |value| as_text(value)?.parse().ok())
    }

    pub(crate) fn timestamp(&self, key: Key) -> Result<Option<SystemTime>> {
        let as_timestamp = |value: &Value| system_time(*value.as_datetime()?);
        self.get(key, "a time, as in 2020-12-17T05:12:00Z", as_timestamp)
    }

    /// Returns the value of `key`, converted by `read`. If that fails, the error says that the
    /// value must be `kind`.
    fn get<T>(
        &self,
        key: Key,
        kind: &str,
        read: impl Fn(&Value) -> Option<T>,
    ) -> Result<Option<T>> {
        let Some(item) = self.item(key)? else { return Ok(None) };
        match item.as_value().and_then(read) {
            Some(value) => Ok(Some(value)),
            None => Err(self.type_error(key, kind)),
        }
    }

    fn item(&self, key: Key) -> Result<Option<&Item>> {
        let mut item = self.toml.as_item();
        for (depth, name) in key.iter().enumerate() {
            let table =
                item.as_table_like().ok_or_else(|| self.type_error(&key[..depth], "a table"))?;
            match table.get(name) {
                Some(inner) => item = inner,
                None => return Ok(None),
            }
        }
        Ok(Some(item))
    }

    fn type_error(&self, key: Key, kind: &str) -> anyhow::Error {
        let message = format!("`{}` must be {kind}", key.join("."));
        error_at(&self.path, &self.source, self.span_of(key), message)
    }

    /// Returns where the value of `key` is in the file.
    fn span_of(&self, key: Key) -> Option<Range<usize>> {
        // An editable document does not keep the positions of its values, so parse the text again.
        let parsed = toml_edit::Document::parse(&self.source).ok()?;
        let mut item = parsed.as_item();
        for name in key {
            item = item.get(name)?;
        }
        item.span()
    }

    /// Sets a value. The comment and the spaces around the old value stay.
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

    pub(crate) fn push_if_missing(&mut self, key: Key, text: &str) -> Result<()> {
        if !self.list_contains(key, text)? {
            self.push(key, text)?;
        }
        Ok(())
    }

    /// Removes `text` from a list, and removes the list if that leaves it empty.
    pub(crate) fn remove_from_list(&mut self, key: Key, text: &str) -> Result<()> {
        if !self.list_contains(key, text)? {
            return Ok(());
        }
        let mut rest = self.texts(key)?;
        rest.retain(|other| other != text);
        if rest.is_empty() {
            self.remove(key);
            return Ok(());
        }
        self.set(key, Array::from_iter(rest))
    }

    pub(crate) fn remove(&mut self, key: Key) {
        let Some((name, table_names)) = key.split_last() else { return };
        let mut table: &mut dyn TableLike = self.toml.as_table_mut();
        for table_name in table_names {
            match table.get_mut(table_name).and_then(Item::as_table_like_mut) {
                Some(inner) => table = inner,
                None => return,
            }
        }
        let removed = table.remove(name);
        self.edited |= removed.is_some();
    }

    /// Sets a value as the line `table.name = "text"  # comment`. This avoids a `[table]` heading,
    /// because any lines that the user then adds at the end of the file would belong to that table.
    pub(crate) fn set_dotted(&mut self, key: [&str; 2], text: &str, comment: &str) -> Result<()> {
        let mut dotted = Table::new();
        dotted.set_dotted(true);
        let table = self.toml.entry(key[0]).or_insert(dotted.into());
        // Inside `{ ... }`, a comment would hide the closing brace.
        let comment =
            if table.is_inline_table() { String::new() } else { format!("  # {comment}") };
        self.set(&key, Value::from(text).decorated(" ", comment))
    }

    /// Returns the item for `key`, to be written to. Creates any missing tables above it.
    fn entry(&mut self, key: Key) -> Result<&mut Item> {
        self.edited = true;
        let mut item = self.toml.as_item_mut();
        let mut parent_is_inline = false;
        for name in key {
            if item.is_none() {
                let mut table = Table::new();
                table.set_implicit(true);
                *item =
                    if parent_is_inline { table.into_inline_table().into() } else { table.into() };
            }
            parent_is_inline = item.is_inline_table();
            item = item.get_mut(name).context("expected a table")?;
        }
        Ok(item)
    }
}

/// Converts a TOML time. Returns `None` unless it has a date, a time of day and an offset from UTC.
pub(crate) fn system_time(written: Datetime) -> Option<SystemTime> {
    let (date, time) = (written.date?, written.time?);
    let (hour, minute, second) = (time.hour, time.minute, time.second.unwrap_or(0));
    let whole_seconds = format!("{date}T{hour:02}:{minute:02}:{second:02}Z");
    let fraction = Duration::from_nanos(time.nanosecond.unwrap_or(0).into());
    let local = humantime::parse_rfc3339(&whole_seconds).ok()? + fraction;

    let Offset::Custom { minutes } = written.offset? else { return Some(local) };
    let offset = Duration::from_secs(60 * u64::from(minutes.unsigned_abs()));
    if minutes > 0 { local.checked_sub(offset) } else { local.checked_add(offset) }
}

/// Accepts an integer as well as a string, because people leave the quotes off numbers.
fn as_text(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.value().clone()),
        Value::Integer(number) => Some(number.value().to_string()),
        _ => None,
    }
}

fn syntax_error(path: &Path, source: &str, error: &TomlError) -> anyhow::Error {
    let written = error.span().and_then(|span| source.get(span)).unwrap_or_default();
    if is_too_large_for_toml(written) {
        let number = written.trim_start_matches('+').replace('_', "");
        let advice = format!("this number is too large for TOML; put it in quotes: \"{number}\"");
        return error_at(path, source, error.span(), advice);
    }

    // Pasted text may have no-break spaces and curly quotes, which look like the plain ones.
    let offset = error.span().map_or(0, |span| span.start);
    let line_number = Location::at(source, offset).line();
    let line = source.lines().nth(line_number - 1).unwrap_or_default();
    let hint = match line.chars().find(|c| !c.is_ascii()) {
        Some(non_ascii) => format!(" (the line has {})", non_ascii.escape_unicode()),
        None => String::new(),
    };
    let message = format!("{}{hint}; write lines like part1 = \"123\"", error.message());
    error_at(path, source, error.span(), message)
}

/// Whether `written` is a whole number that does not fit TOML's signed 64 bits.
fn is_too_large_for_toml(written: &str) -> bool {
    let number = written.replace('_', "");
    let digits = number.strip_prefix(['+', '-']).unwrap_or(&number);
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number && number.parse::<i64>().is_err()
}

fn error_at(
    path: &Path,
    source: &str,
    span: Option<Range<usize>>,
    message: String,
) -> anyhow::Error {
    let place = Location::at(source, span.map_or(0, |span| span.start));
    anyhow!(InputError::new(InputErrorKind::Syntax, message).at(place).in_file(path.display()))
}
