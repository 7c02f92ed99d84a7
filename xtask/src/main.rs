//! The workspace's chores, run as `cargo xtask`. The manual is `docs/xtask.md`.
//!
//! The [`commands`] are short scripts over four things, none of which knows of the commands:
//!
//! - the [`workspace`], whose metadata lists the days;
//! - a [`solver`] for each day, which is its binary run as a separate process;
//! - the [`inputs`] on disk, each with a file of [`answers`], and the puzzle's [`statement`];
//! - the puzzle [`site`], the only code that uses the network or sees the login token.

mod answers;
mod cargo;
mod commands;
mod document;
mod examples;
mod files;
mod inputs;
mod lock;
mod naming;
mod puzzle;
mod report;
mod saved_statement;
mod site;
mod solver;
mod statement;
mod table;
mod terminal;
mod usage;
mod workspace;

use std::process::ExitCode;

use clap::Parser;

use crate::workspace::Workspace;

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
            ExitCode::from(if error.is::<usage::WrongUsage>() { 2 } else { 1 })
        }
    }
}
