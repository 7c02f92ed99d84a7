//! Builds the days and runs each as a process of its own, so that none can take the others down.

mod build;
mod process;

use std::ffi::OsStr;
use std::path::{self, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde::Deserialize;

pub(crate) use build::build;

use crate::inputs::Input;
use crate::puzzle::{Answers, Part};
use crate::site::TOKEN_VARIABLES;
use crate::workspace::Day;

/// A day, built in release mode if it builds.
pub(crate) struct Solver<'a> {
    pub(crate) day: &'a Day,
    binary: Option<PathBuf>,
    timeout: Duration,
}

/// What to ask of a day.
#[derive(Clone, Copy)]
pub(crate) enum Task {
    Both,
    Only(Part),
    Timed,
}

/// What a day prints for `--json`.
#[derive(Deserialize)]
pub(crate) struct Solution {
    #[serde(flatten)]
    pub(crate) answers: Answers,
    pub(crate) nanos: Option<u64>,
    /// The day's remarks on the input, such as lines that it skipped.
    #[serde(skip)]
    pub(crate) notes: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("does not build; cargo's errors are on standard error")]
    DoesNotBuild,
    #[error("stopped after {0:?}; --timeout allows longer")]
    TimedOut(Duration),
}

/// A command that can neither wait for the keyboard nor see a token in its environment.
pub(crate) fn child(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    for variable in TOKEN_VARIABLES {
        command.env_remove(variable);
    }
    command
}

impl Solver<'_> {
    pub(crate) fn binary(&self) -> Result<&PathBuf> {
        Ok(self.binary.as_ref().ok_or(Failure::DoesNotBuild)?)
    }

    pub(crate) fn solve(&self, input: &Input, task: Task) -> Result<Solution> {
        let mut command = child(self.binary()?);
        // An absolute path cannot be mistaken for an option.
        command.arg(path::absolute(&input.path)?).arg("--json");
        match task {
            Task::Both => &mut command,
            Task::Only(part) => command.args(["--part", &part.number().to_string()]),
            Task::Timed => command.arg("--time"),
        };
        let output = process::run(&mut command, self.timeout)
            .context("cannot run the day")?
            .ok_or(Failure::TimedOut(self.timeout))?;

        let stderr = String::from_utf8_lossy(&output.stderr);
        if !output.status.success() {
            bail!(complaint(&stderr).unwrap_or_else(|| format!("ended with {}", output.status)));
        }
        // Falling back on the last line makes a stray `println!` harmless.
        let stdout = String::from_utf8_lossy(&output.stdout);
        let last_line = stdout.trim_end().lines().last().unwrap_or_default();
        let mut solution: Solution = serde_json::from_str(&stdout)
            .or_else(|_| serde_json::from_str(last_line))
            .context("did not print its answers as JSON")?;
        let notes = stderr.lines().filter_map(|line| line.strip_prefix("note: "));
        solution.notes = notes.map(str::to_owned).collect();
        Ok(solution)
    }
}

/// The part of a failed day's standard error that says why: its error or panic, else its end.
fn complaint(stderr: &str) -> Option<String> {
    const MOST_LINES: usize = 12;
    let lines: Vec<_> = stderr.trim().lines().collect();
    let start = lines
        .iter()
        .position(|line| line.starts_with("error: ") || line.contains(" panicked at "))
        .unwrap_or(lines.len().saturating_sub(MOST_LINES));
    let text = lines[start..lines.len().min(start + MOST_LINES)].join("\n");
    let text = text.strip_prefix("error: ").unwrap_or(&text);
    (!text.is_empty()).then(|| text.to_owned())
}
