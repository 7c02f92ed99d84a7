//! The workspace's chores, run as `cargo xtask`. The manual is `docs/xtask.md`.
//!
//! Each module uses only those that come after it in this list:
//!
//! - [`commands`]: a short script for each command;
//! - [`site`]: the puzzle site, and the only code that uses the network or sees the login token;
//! - [`store`]: the user's inputs, answers files and saved statements;
//! - [`statement`]: a puzzle's text, and guesses at the example in it;
//! - [`days`]: the workspace's days, each built by Cargo and run as a process of its own;
//! - [`output`]: all printing.

mod commands;
mod days;
mod output;
mod site;
mod statement;
mod store;

use std::process::ExitCode;

use clap::Parser;

use crate::days::Workspace;
use crate::output::terminal;

/// Runs, checks, times, downloads, submits and adds Advent of Code days
#[derive(Parser)]
#[command(version, bin_name = "cargo xtask")]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    let Arguments { command } = Arguments::parse();
    match Workspace::find().and_then(|workspace| command.run(&workspace)) {
        Ok(true) => ExitCode::SUCCESS,
        Ok(false) => ExitCode::FAILURE,
        Err(error) => {
            terminal::error(&error);
            ExitCode::from(if error.is::<commands::WrongUsage>() { 2 } else { 1 })
        }
    }
}
