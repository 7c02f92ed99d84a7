//! Compiles the days, as many of them as will compile.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::cargo;
use crate::workspace::{Day, Workspace};

/// How much time to spend on the compiler.
#[derive(Clone, Copy)]
pub(crate) enum Build {
    /// Optimises the days and the geometry, on the other crates that `cargo run` and xtask have built.
    Quick,
    /// The release profile, which optimises across crates and takes several times as long.
    Fastest,
}

/// What a quick build changes in the dev profile, for the crates that it optimises. Without the
/// checks, a day computes what it does in a release build.
const QUICK_SETTINGS: [&str; 3] =
    ["opt-level=2", "debug-assertions=false", "overflow-checks=false"];

/// The binaries of the days that build, by name.
pub(super) fn binaries(
    workspace: &Workspace,
    days: &[&Day],
    build: Build,
) -> Result<HashMap<String, PathBuf>> {
    let mut binaries = compile(workspace, days, build)?;

    // One day can spoil a joint build, by lacking its binary or by turning on a broken feature of
    // a shared crate. So when several are missing, each gets a build of its own.
    let mut missing = days.to_vec();
    missing.retain(|day| !binaries.contains_key(&day.name));
    if missing.len() > 1 {
        for day in missing {
            binaries.extend(compile(workspace, &[day], build)?);
        }
    }
    Ok(binaries)
}

fn compile(workspace: &Workspace, days: &[&Day], build: Build) -> Result<HashMap<String, PathBuf>> {
    let mut arguments = Vec::new();
    for Day { name, package_id, .. } in days {
        arguments.extend([format!("--package={package_id}"), format!("--bin={name}")]);
    }
    match build {
        Build::Fastest => arguments.push("--release".to_owned()),
        Build::Quick => {
            let geometry = workspace.packages.iter().filter(|name| *name == "grid-geometry");
            for name in days.iter().map(|day| &day.name).chain(geometry) {
                let set = |setting| format!("--config=profile.dev.package.\"{name}\".{setting}");
                arguments.extend(QUICK_SETTINGS.map(set));
            }
        }
    }
    cargo::build(&arguments)
}
