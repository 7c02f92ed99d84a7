//! Splits a day's output into its answers, its notes, its error and its debug output.

use serde::Deserialize;
use serde_json::Value;

use crate::days::puzzle::Answers;

/// A timed day solves the puzzle many times, and so repeats its debug output. It prints this line,
/// which it gets in `AOC_REPEAT_MARK`, after the first time.
pub(super) const REPEAT_MARK: &str = "<the run is repeated from here>";

/// The most notes, and the most lines of debug output, that are shown.
const MAX_LINES: usize = 200;
const MAX_ERROR_LINES: usize = 24;
const MAX_LINE_BYTES: usize = 1000;

/// The object that a day prints for `--json`.
#[derive(Deserialize)]
pub(crate) struct RunResult {
    #[serde(flatten)]
    pub(crate) answers: Answers,
    pub(crate) nanos: Option<u64>,
}

/// What a day printed, sorted by kind.
pub(super) struct Printed {
    /// `None` if there was no JSON object of answers.
    pub(super) result: Option<RunResult>,
    /// The day's remarks on the input, such as lines that it skipped.
    pub(super) notes: Vec<String>,
    /// Why the day failed, if it did: its error or panic, or else the end of its standard error.
    pub(super) error: Option<String>,
    /// Everything else, shortened to what a person would read.
    pub(super) debug_lines: Vec<String>,
}

impl Printed {
    pub(super) fn parse(stdout: &str, stderr: &str, has_failed: bool) -> Self {
        let (object, stdout) = take_answers(stdout);
        let (error, stderr) = if has_failed { take_error(stderr) } else { (None, stderr) };

        let mut notes = Vec::new();
        let mut debug_lines = Vec::from_iter(lines_of_first_run(&stdout));
        for line in lines_of_first_run(stderr) {
            if let Some(note) = line.strip_prefix("note: ") {
                notes.push(note);
            } else if !line.starts_with("Time: ") {
                debug_lines.push(line);
            }
        }
        notes.truncate(MAX_LINES);
        if debug_lines.len() > MAX_LINES {
            debug_lines.truncate(MAX_LINES);
            debug_lines.push("… and more, which `cargo run` shows");
        }

        Self {
            result: object.and_then(|object| RunResult::deserialize(object).ok()),
            notes: notes.into_iter().map(shortened).collect(),
            error,
            debug_lines: debug_lines.into_iter().map(shortened).collect(),
        }
    }
}

fn lines_of_first_run(text: &str) -> impl Iterator<Item = &str> {
    let end = text.find(REPEAT_MARK).unwrap_or(text.len());
    text[..end].trim_end().lines()
}

/// Returns the last JSON object of answers, and the text without it. The object may start in the
/// middle of a line, after the output of a `print!`.
fn take_answers(stdout: &str) -> (Option<Value>, String) {
    // Each attempt may read to the end of the text, so trying every brace could take quadratic
    // time.
    const MAX_ATTEMPTS: usize = 1000;

    for (start, _) in stdout.rmatch_indices('{').take(MAX_ATTEMPTS) {
        let (before, from_brace) = stdout.split_at(start);
        let mut values = serde_json::Deserializer::from_str(from_brace).into_iter::<Value>();
        let Some(Ok(object)) = values.next() else { continue };
        let after = from_brace[values.byte_offset()..].trim_start_matches(['\r', '\n']);

        let has_answers = object.get("part1").is_some() || object.get("part2").is_some();
        let is_whole_output = before.is_empty() && after.is_empty();
        if has_answers || is_whole_output {
            return (Some(object), format!("{before}{after}"));
        }
    }
    (None, stdout.to_owned())
}

/// Returns the error message of a failed day, and the part of `stderr` that comes before it.
fn take_error(stderr: &str) -> (Option<String>, &str) {
    let lines = Vec::from_iter(stderr.trim_end().split_inclusive('\n'));
    let start = lines
        .iter()
        .position(|line| line.starts_with("error: ") || line.contains(" panicked at "))
        .unwrap_or(lines.len().saturating_sub(MAX_ERROR_LINES));
    let bytes_before = lines[..start].iter().map(|line| line.len()).sum();

    let error_lines = lines[start..].iter().take(MAX_ERROR_LINES);
    let message = Vec::from_iter(error_lines.map(|line| shortened(line.trim_end()))).join("\n");
    let message = message.strip_prefix("error: ").unwrap_or(&message);
    let error = if message.is_empty() { None } else { Some(message.to_owned()) };
    (error, &stderr[..bytes_before])
}

fn shortened(line: &str) -> String {
    if line.len() <= MAX_LINE_BYTES {
        return line.to_owned();
    }
    let end = line.floor_char_boundary(MAX_LINE_BYTES);
    format!("{}…", &line[..end])
}
