//! Builds the days and runs each as a process of its own, so that none can take the others down.

mod build;
mod group;
mod printed;
mod process;

use std::path::{self, Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(crate) use build::Build;
pub(crate) use printed::Solution;
use printed::{Printed, REPEAT_MARK};

use super::cargo;
use super::puzzle::Part;
use super::workspace::Day;
use crate::output::terminal;

/// A day, with its binary if it builds.
pub(crate) struct Solver<'a> {
    pub(crate) day: &'a Day,
    binary: Option<PathBuf>,
    timeout: Duration,
}

/// What to ask of a day.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    Both,
    Only(Part),
    Timed,
    /// As `Timed`, but what else the day prints has been shown already.
    TimedAgain,
}

#[derive(Debug, thiserror::Error)]
pub(crate) enum Failure {
    #[error("does not build; cargo's errors are on standard error")]
    DoesNotBuild,
    #[error("stopped after {0:?}; --timeout allows longer")]
    TimedOut(Duration),
}

/// A solver for each day, whose runs end after `timeout`.
pub(crate) fn build<'a>(
    days: &[&'a Day],
    build: Build,
    timeout: Duration,
) -> Result<Vec<Solver<'a>>> {
    let mut binaries = build::binaries(days, build)?;
    let solver = |&day: &&'a Day| Solver { day, binary: binaries.remove(&day.name), timeout };
    Ok(days.iter().map(solver).collect())
}

impl Solver<'_> {
    pub(crate) fn binary(&self) -> Result<&PathBuf> {
        Ok(self.binary.as_ref().ok_or(Failure::DoesNotBuild)?)
    }

    /// Runs the day, and shows its notes and whatever else it prints besides its answers.
    pub(crate) fn solve(&self, input: &Path, task: Task) -> Result<Solution> {
        let mut command = cargo::child(self.binary()?);
        // An absolute path cannot be mistaken for an option.
        command.arg(path::absolute(input)?).arg("--json");
        match task {
            Task::Both => &mut command,
            Task::Only(part) => command.args(["--part", &part.number().to_string()]),
            Task::Timed | Task::TimedAgain => {
                command.arg("--time").env("AOC_REPEAT_MARK", REPEAT_MARK)
            }
        };
        let ended = process::run(command, self.timeout).context("cannot run the day")?;

        let failure = ended.status.filter(|status| !status.success());
        let printed = Printed::sort(&ended.stdout, &ended.stderr, failure.is_some());
        if task != Task::TimedAgain {
            let run =
                format!("{} {}", self.day.name, input.file_name().unwrap_or_default().display());
            printed.notes.iter().for_each(|note| terminal::note(format!("{run}: {note}")));
            if !printed.stray.is_empty() {
                terminal::note(format!("{run} also printed:\n{}", printed.stray.join("\n")));
            }
        }
        ended.status.ok_or(Failure::TimedOut(self.timeout))?;
        if let Some(status) = failure {
            bail!(printed.complaint.unwrap_or_else(|| format!("ended with {status}")));
        }
        printed.solution.context("did not print its answers as JSON")
    }
}
