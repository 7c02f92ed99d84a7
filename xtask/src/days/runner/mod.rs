//! Builds the days and runs each in its own process, so that one day's crash or hang affects no
//! other day.

mod build;
mod group;
mod printed;
mod process;

use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(crate) use build::Profile;
pub(crate) use printed::RunResult;
use printed::{Printed, REPEAT_MARK};

use super::cargo;
use super::puzzle::Part;
use super::workspace::Day;
use crate::output::terminal;

/// Runs one day's binary.
pub(crate) struct DayRunner<'a> {
    pub(crate) day: &'a Day,
    /// `None` if the day does not compile.
    binary: Option<PathBuf>,
    timeout: Duration,
}

/// Which parts a day should solve, and whether it should time them.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunMode {
    Both,
    Only(Part),
    Timed,
    /// Like `Timed`, but hides the day's notes and debug output, which an earlier run has shown.
    TimedAgain,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum RunFailure {
    #[error("does not build; cargo's errors are on standard error")]
    DoesNotBuild,
    #[error("stopped after {0:?}; --timeout allows longer")]
    TimedOut(Duration),
}

/// Builds the days, and returns a runner for each. A run is stopped after `timeout`.
pub(crate) fn build<'a>(
    days: &[&'a Day],
    profile: Profile,
    timeout: Duration,
) -> Result<Vec<DayRunner<'a>>> {
    let mut binaries = build::binaries(days, profile)?;
    let mut runners = Vec::new();
    for &day in days {
        let binary = binaries.remove(&day.name);
        runners.push(DayRunner { day, binary, timeout });
    }
    Ok(runners)
}

impl DayRunner<'_> {
    pub(crate) fn binary(&self) -> Result<&PathBuf> {
        Ok(self.binary.as_ref().ok_or(RunFailure::DoesNotBuild)?)
    }

    /// Runs the day, and shows its notes and whatever else it prints besides its answers.
    pub(crate) fn solve(&self, input: &Path, mode: RunMode) -> Result<RunResult> {
        let command = self.command(input, mode)?;
        let ended = process::run(command, self.timeout).context("cannot run the day")?;

        let has_failed = ended.status.is_some_and(|status| !status.success());
        let printed = Printed::parse(&ended.stdout, &ended.stderr, has_failed);
        if mode != RunMode::TimedAgain {
            self.show_other_output(input, &printed);
        }

        let Some(status) = ended.status else {
            return Err(RunFailure::TimedOut(self.timeout).into());
        };
        if has_failed {
            bail!(printed.error.unwrap_or_else(|| format!("ended with {status}")));
        }
        printed.result.context("did not print its answers as JSON")
    }

    fn command(&self, input: &Path, mode: RunMode) -> Result<Command> {
        let mut command = cargo::child(self.binary()?);
        // An absolute path cannot be mistaken for an option.
        command.arg(path::absolute(input)?).arg("--json");
        match mode {
            RunMode::Both => {}
            RunMode::Only(part) => {
                command.args(["--part", &part.number().to_string()]);
            }
            RunMode::Timed | RunMode::TimedAgain => {
                command.arg("--time").env("AOC_REPEAT_MARK", REPEAT_MARK);
            }
        }
        Ok(command)
    }

    fn show_other_output(&self, input: &Path, printed: &Printed) {
        let file_name = input.file_name().unwrap_or_default().display();
        let label = format!("{} {file_name}", self.day.name);
        for note in &printed.notes {
            terminal::note(format!("{label}: {note}"));
        }
        if !printed.debug_lines.is_empty() {
            terminal::note(format!("{label} also printed:\n{}", printed.debug_lines.join("\n")));
        }
    }
}
