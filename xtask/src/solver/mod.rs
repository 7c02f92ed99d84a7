//! Builds the days and runs each as a process of its own, so that none can take the others down.

mod build;
mod output;
mod process;

use std::fmt;
use std::path::{self, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail};

pub(crate) use build::Build;
pub(crate) use output::Solution;
use output::{Printed, REPEAT_MARK};

use crate::inputs::Input;
use crate::puzzle::Part;
use crate::workspace::{Day, Workspace};
use crate::{cargo, files, terminal};

/// A day, with its binary if it builds.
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

#[derive(Debug)]
pub(crate) enum Failure {
    DoesNotBuild,
    TimedOut(Duration),
}

/// A solver for each day, whose runs end after `timeout`.
pub(crate) fn build<'a>(
    workspace: &Workspace,
    days: &[&'a Day],
    build: Build,
    timeout: Duration,
) -> Result<Vec<Solver<'a>>> {
    let mut binaries = build::binaries(workspace, days, build)?;
    let solver = |&day: &&'a Day| Solver { day, binary: binaries.remove(&day.name), timeout };
    Ok(days.iter().map(solver).collect())
}

impl Solver<'_> {
    pub(crate) fn binary(&self) -> Result<&PathBuf> {
        Ok(self.binary.as_ref().ok_or(Failure::DoesNotBuild)?)
    }

    /// Runs the day, and shows whatever it prints besides its answers.
    pub(crate) fn solve(&self, input: &Input, task: Task) -> Result<Solution> {
        let mut command = cargo::child(self.binary()?);
        files::check_links(&input.path)?;
        // An absolute path cannot be mistaken for an option.
        command.arg(path::absolute(&input.path)?).arg("--json");
        match task {
            Task::Both => &mut command,
            Task::Only(part) => command.args(["--part", &part.number().to_string()]),
            Task::Timed => command.arg("--time").env("AOC_REPEAT_MARK", REPEAT_MARK),
        };
        let ended = process::run(&mut command, self.timeout).context("cannot run the day")?;

        let failure = ended.status.filter(|status| !status.success());
        let printed = Printed::sort(&ended.stdout, &ended.stderr, failure.is_some());
        if !printed.stray.is_empty() {
            let (day, stray) = (&self.day.name, printed.stray.join("\n"));
            terminal::note(format!("{day} {} also printed:\n{stray}", input.file_name));
        }
        ended.status.ok_or(Failure::TimedOut(self.timeout))?;
        if let Some(status) = failure {
            bail!(printed.complaint.unwrap_or_else(|| format!("ended with {status}")));
        }
        printed.solution.context("did not print its answers as JSON")
    }
}

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::DoesNotBuild => write!(f, "does not build; cargo's errors are on standard error"),
            Self::TimedOut(limit) => write!(f, "stopped after {limit:?}; --timeout allows longer"),
        }
    }
}

impl std::error::Error for Failure {}
