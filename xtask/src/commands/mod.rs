//! A module for each command, and `args`, `origin` and `report`, which the commands share.
//!
//! Each command's `run` returns `Ok(false)` if it has failed and has already printed the reason.

mod args;
mod bench;
mod download;
mod example;
mod new;
mod origin;
mod read;
mod record;
mod report;
mod run_all;
mod submit;
mod verify;

use anyhow::Result;
use clap::Subcommand;

pub(crate) use self::args::WrongUsage;
use crate::days::Workspace;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run each day on your input, or else on its sample, and print the answers
    RunAll(run_all::Args),
    /// Check every input against its recorded answers
    Verify(verify::Args),
    /// Record the current answers of inputs that have none
    Record(record::Args),
    /// Time each day's parsing and solving, without start-up and file reading
    Bench(bench::Args),
    /// Fetch your inputs, the statements and their examples, and the accepted answers
    Download(download::Args),
    /// Print a day's statement, with its code blocks numbered
    Read(args::OneDay),
    /// Save a code block of the statement as the day's example
    Example(example::Args),
    /// Send a computed or a typed answer to the site and record the outcome
    Submit(submit::Args),
    /// Add a crate for a day
    New(new::Args),
}

impl Command {
    pub(crate) fn run(&self, workspace: &Workspace) -> Result<bool> {
        match self {
            Self::RunAll(args) => run_all::run(workspace, args),
            Self::Verify(args) => verify::run(workspace, args),
            Self::Record(args) => record::run(workspace, args),
            Self::Bench(args) => bench::run(workspace, args),
            Self::Download(args) => download::run(workspace, args),
            Self::Read(args) => read::run(workspace, args),
            Self::Example(args) => example::run(workspace, args),
            Self::Submit(args) => submit::run(workspace, args),
            Self::New(args) => new::run(workspace, args),
        }
    }
}
