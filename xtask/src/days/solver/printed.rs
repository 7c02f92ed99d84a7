//! Tells a day's answers, notes and error from whatever else it printed while being debugged.

use serde::Deserialize;
use serde_json::Value;

use crate::days::puzzle::Answers;

/// A timed day prints this line, as `AOC_REPEAT_MARK` asks, before it repeats its run.
pub(super) const REPEAT_MARK: &str = "<the run is repeated from here>";

/// What a day prints for `--json`.
#[derive(Deserialize)]
pub(crate) struct Solution {
    #[serde(flatten)]
    pub(crate) answers: Answers,
    pub(crate) nanos: Option<u64>,
}

/// What a day printed, sorted by kind.
pub(super) struct Printed {
    /// `None` if there was no JSON object of answers.
    pub(super) solution: Option<Solution>,
    /// The day's remarks on the input, such as lines that it skipped.
    pub(super) notes: Vec<String>,
    /// Why it failed, if it did: its error or panic, else the end of its standard error.
    pub(super) complaint: Option<String>,
    /// All the rest, cut down to what a person would read.
    pub(super) stray: Vec<String>,
}

impl Printed {
    pub(super) fn sort(stdout: &str, stderr: &str, failed: bool) -> Self {
        const MOST_STRAY_LINES: usize = 200;
        let (object, stdout) = take_answers(stdout);
        let (complaint, stderr) = if failed { take_complaint(stderr) } else { (None, stderr) };
        let notes = first_run(stderr).filter_map(|line| line.strip_prefix("note: "));
        let notes = notes.take(MOST_STRAY_LINES).map(shortened).collect();

        let is_ours = |line: &str| line.starts_with("note: ") || line.starts_with("Time: ");
        let mut lines = first_run(&stdout).chain(first_run(stderr).filter(|line| !is_ours(line)));
        let mut stray = Vec::from_iter(lines.by_ref().take(MOST_STRAY_LINES).map(shortened));
        stray.extend(lines.next().map(|_| "… and more, which `cargo run` shows".to_owned()));
        let solution = object.and_then(|object| Solution::deserialize(object).ok());
        Self { solution, notes, complaint, stray }
    }
}

fn first_run(text: &str) -> impl Iterator<Item = &str> {
    text.split(REPEAT_MARK).next().unwrap_or_default().trim_end().lines()
}

/// The last JSON object of answers, and the text without it. It may share a line with a `print!`.
fn take_answers(stdout: &str) -> (Option<Value>, String) {
    let answers_at = |start: usize| {
        let mut values = serde_json::Deserializer::from_str(&stdout[start..]).into_iter::<Value>();
        let object = values.next()?.ok()?;
        let rest = stdout[start + values.byte_offset()..].trim_start_matches(['\r', '\n']);
        let has_answers = ["part1", "part2"].iter().any(|key| object.get(key).is_some());
        (has_answers || start == 0 && rest.is_empty())
            .then(|| (object, [&stdout[..start], rest].concat()))
    };
    // Each try may read to the end, so a flood of braces must not get a try each.
    let found = stdout.rmatch_indices('{').take(1000).find_map(|(start, _)| answers_at(start));
    found.map_or_else(|| (None, stdout.to_owned()), |(object, rest)| (Some(object), rest))
}

/// The complaint of a failed day, and the standard error before it.
fn take_complaint(stderr: &str) -> (Option<String>, &str) {
    const MOST_LINES: usize = 24;
    let lines = Vec::from_iter(stderr.trim_end().split_inclusive('\n'));
    let start = lines
        .iter()
        .position(|line| line.starts_with("error: ") || line.contains(" panicked at "))
        .unwrap_or(lines.len().saturating_sub(MOST_LINES));
    let shown = lines[start..].iter().take(MOST_LINES).map(|line| shortened(line.trim_end()));
    let text = Vec::from_iter(shown).join("\n");
    let text = text.strip_prefix("error: ").unwrap_or(&text);
    let before = lines[..start].iter().map(|line| line.len()).sum();
    ((!text.is_empty()).then(|| text.to_owned()), &stderr[..before])
}

fn shortened(line: &str) -> String {
    const LONGEST: usize = 1000;
    let cut = line.floor_char_boundary(LONGEST);
    [&line[..cut], if cut < line.len() { "…" } else { "" }].concat()
}
