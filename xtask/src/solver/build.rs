//! Compiles the days, as many of them as will compile.

use std::collections::HashMap;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::Stdio;
use std::time::Duration;

use anyhow::{Context, Result};
use serde::Deserialize;

use super::Solver;
use crate::workspace::{Day, cargo};

/// A solver for each day, whose runs end after `timeout`.
pub(crate) fn build<'a>(days: &[&'a Day], timeout: Duration) -> Result<Vec<Solver<'a>>> {
    let mut binaries = compile(days)?;

    // One day can spoil a joint build, by lacking its binary or by turning on a broken feature of
    // a shared crate. So when several are missing, each gets a build of its own.
    let mut missing = days.to_vec();
    missing.retain(|day| !binaries.contains_key(&day.name));
    if missing.len() > 1 {
        for day in missing {
            binaries.extend(compile(&[day])?);
        }
    }

    let solver = |&day: &&'a Day| Solver { day, binary: binaries.remove(&day.name), timeout };
    Ok(days.iter().map(solver).collect())
}

/// The binaries that cargo vouches for, by name. One left over from an older build is not among them.
fn compile(days: &[&Day]) -> Result<HashMap<String, PathBuf>> {
    let mut command = cargo();
    command.args(["build", "--release", "--keep-going"]);
    command.arg("--message-format=json-render-diagnostics");
    if !io::stderr().is_terminal() {
        command.arg("--quiet");
    }
    for day in days {
        command.args(["--package", &day.package_id, "--bin", &day.name]);
    }
    let output = command.stderr(Stdio::inherit()).output();
    let messages = output.context("cannot start cargo")?.stdout;
    Ok(messages
        .split(|&byte| byte == b'\n')
        .filter_map(|line| serde_json::from_slice::<BuiltBinary>(line).ok())
        .map(|built| (built.target.name, built.executable))
        .collect())
}

/// The only message of cargo's that has these fields.
#[derive(Deserialize)]
struct BuiltBinary {
    target: Target,
    executable: PathBuf,
}

#[derive(Deserialize)]
struct Target {
    name: String,
}
