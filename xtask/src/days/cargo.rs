//! Starts Cargo, and the programs that it builds.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::io::{self, BufRead, BufReader, IsTerminal, Read, Write};
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::{env, thread};

use anyhow::{Context, Result};
use cargo_metadata::Message;

/// The environment variables that may hold the login token.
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

/// Returns a command for the same Cargo that started this program.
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

/// Runs `cargo build` with these arguments, and returns the up-to-date binaries by name. If a
/// binary fails to build, it is left out, even if an older build of it is still on disk.
pub(crate) fn build(arguments: &[impl AsRef<OsStr>]) -> Result<HashMap<String, PathBuf>> {
    let mut cargo = command();
    cargo.args(["build", "--keep-going", "--message-format=json-render-diagnostics"]);
    cargo.args(arguments).stdout(Stdio::piped());
    if !io::stderr().is_terminal() {
        cargo.stderr(Stdio::piped());
    }
    let mut cargo = cargo.spawn().context("cannot start cargo")?;
    let stderr = cargo.stderr.take();
    let output = thread::scope(|scope| {
        if let Some(stderr) = stderr {
            scope.spawn(|| show_progress(stderr));
        }
        cargo.wait_with_output()
    })?;

    let mut binaries = HashMap::new();
    for message in Message::parse_stream(&output.stdout[..]) {
        if let Ok(Message::CompilerArtifact(artifact)) = message
            && let Some(executable) = artifact.executable
        {
            binaries.insert(artifact.target.name, executable.into());
        }
    }
    Ok(binaries)
}

/// Shows Cargo's messages except the routine ones, so that a build with nothing to do is silent.
fn show_progress(cargo_stderr: impl Read) {
    for line in BufReader::new(cargo_stderr).lines().map_while(Result::ok) {
        if !is_routine(&line) {
            // If standard error fails, there is nowhere left to say so.
            let _ = writeln!(io::stderr(), "{line}");
        }
    }
}

fn is_routine(line: &str) -> bool {
    let without_colours = anstream::adapter::strip_str(line).to_string();
    let text = without_colours.trim_start();
    text.starts_with("Finished ") || text.starts_with("Blocking waiting for file lock")
}
