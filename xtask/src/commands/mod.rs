//! A module for each command. Each `run` returns whether all went well, having said why if not.

mod bench;
mod download;
mod new;
mod record;
mod run_all;
mod submit;
mod verify;

use anyhow::Result;
use clap::Subcommand;

use crate::workspace::Workspace;

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Run each day on your input, or else on its sample, and print the answers
    RunAll(run_all::Args),
    /// Check every input against its recorded answers
    Verify(verify::Args),
    /// Record the current answers of inputs that have none
    Record(record::Args),
    /// Print each day's in-process time
    Bench(bench::Args),
    /// Fetch your inputs, and the answers that the site has accepted
    Download(download::Args),
    /// Send a computed answer to the site and record the outcome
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
            Self::Submit(args) => submit::run(workspace, args),
            Self::New(args) => new::run(workspace, args),
        }
    }
}
