//! Starts Cargo, and the programs that it builds.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result};
use cargo_metadata::Message;

/// Where the environment may hold the login token.
pub(crate) const TOKEN_VARIABLES: [&str; 2] = ["AOC_SESSION", "ADVENT_OF_CODE_SESSION"];

/// A command that can neither wait for the keyboard nor see a token in its environment.
pub(crate) fn child(program: impl AsRef<OsStr>) -> Command {
    let mut command = Command::new(program);
    command.stdin(Stdio::null());
    for variable in TOKEN_VARIABLES {
        command.env_remove(variable);
    }
    command
}

/// The Cargo that started this program.
fn command() -> Command {
    let mut cargo = child(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()));
    // Cargo sets these for the program that it runs. Some build scripts watch them, and would be
    // run again whenever the user goes from `cargo xtask` to plain `cargo`.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    cargo
}

/// Runs `cargo build` with these arguments, and gives the binaries that it vouches for, by name.
/// One left over from an older build is not among them.
pub(crate) fn build(arguments: &[impl AsRef<OsStr>]) -> Result<HashMap<String, PathBuf>> {
    let mut cargo = command();
    cargo.args(["build", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(arguments).stdout(Stdio::piped());
    if !io::stderr().is_terminal() {
        cargo.stderr(Stdio::piped());
    }
    let mut cargo = cargo.spawn().context("cannot start cargo")?;
    let progress = cargo.stderr.take();
    let output = thread::scope(|scope| {
        scope.spawn(|| progress.map(show_progress));
        cargo.wait_with_output()
    })?;
    Ok(Message::parse_stream(&output.stdout[..]).flatten().filter_map(built_binary).collect())
}

/// Passes on what is being compiled, and any errors, so that a build with nothing to do is silent.
fn show_progress(progress: impl Read) {
    let is_news = |line: &String| {
        let line = anstream::adapter::strip_str(line).to_string();
        let is_routine = |start| line.trim_start().starts_with(start);
        !is_routine("Finished ") && !is_routine("Blocking waiting for file lock")
    };
    for line in BufReader::new(progress).lines().map_while(Result::ok).filter(is_news) {
        // If standard error fails, there is nowhere left to say so.
        let _ = writeln!(io::stderr(), "{line}");
    }
}

fn built_binary(message: Message) -> Option<(String, PathBuf)> {
    let Message::CompilerArtifact(built) = message else { return None };
    Some((built.target.name, built.executable?.into()))
}
