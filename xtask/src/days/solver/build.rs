//! Compiles the days, as many of them as will compile.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::days::cargo;
use crate::days::workspace::Day;

/// How much time to spend on the compiler.
#[derive(Clone, Copy)]
pub(crate) enum Build {
    /// The profile of `cargo run`, which is optimised too.
    Quick,
    /// The release profile, which optimises across crates and takes several times as long.
    Fastest,
}

/// The binaries of the days that build, by name.
pub(super) fn binaries(days: &[&Day], build: Build) -> Result<HashMap<String, PathBuf>> {
    let mut binaries = compile(days, build)?;

    // One day can spoil a joint build, by lacking its binary or by turning on a broken feature of
    // a shared crate. So when several are missing, each gets a build of its own.
    let mut missing = days.to_vec();
    missing.retain(|day| !binaries.contains_key(&day.name));
    if missing.len() > 1 {
        for day in missing {
            binaries.extend(compile(&[day], build)?);
        }
    }
    Ok(binaries)
}

fn compile(days: &[&Day], build: Build) -> Result<HashMap<String, PathBuf>> {
    let mut arguments = Vec::new();
    for Day { name, package_id, .. } in days {
        arguments.extend([format!("--package={package_id}"), format!("--bin={name}")]);
    }
    if let Build::Fastest = build {
        arguments.push("--release".to_owned());
    }
    cargo::build(&arguments)
}
