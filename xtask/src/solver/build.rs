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
            arguments.extend(days.iter().flat_map(|day| optimised(&day.name, day.checks_overflow)));
            let geometry = workspace.packages.iter().filter(|name| *name == "grid-geometry");
            arguments.extend(geometry.flat_map(|name| optimised(name, false)));
        }
    }
    cargo::build(&arguments)
}

/// The arguments that make the dev profile build one package much as the release profile does.
fn optimised(package: &str, checks_overflow: bool) -> [String; 3] {
    ["opt-level=2", "debug-assertions=false", &format!("overflow-checks={checks_overflow}")]
        .map(|setting| format!("--config=profile.dev.package.\"{package}\".{setting}"))
}
