//! Compiles the days. A day that does not compile does not stop the others.

use std::collections::HashMap;
use std::path::PathBuf;

use anyhow::Result;

use crate::days::cargo;
use crate::days::workspace::Day;

/// The Cargo profile to build with.
#[derive(Clone, Copy)]
pub(crate) enum Profile {
    /// The profile of `cargo run`, which is optimised too.
    Dev,
    /// The release profile, which optimises across crates and takes several times as long.
    Release,
}

/// Builds the days, and returns the binaries of those that compile, by name.
pub(super) fn binaries(days: &[&Day], profile: Profile) -> Result<HashMap<String, PathBuf>> {
    let mut binaries = compile(days, profile)?;

    // One day can break a joint build, by lacking its binary or by turning on a broken feature of
    // a shared crate. So when several are missing, each gets a build of its own.
    let mut missing = days.to_vec();
    missing.retain(|day| !binaries.contains_key(&day.name));
    if missing.len() > 1 {
        for day in missing {
            binaries.extend(compile(&[day], profile)?);
        }
    }
    Ok(binaries)
}

fn compile(days: &[&Day], profile: Profile) -> Result<HashMap<String, PathBuf>> {
    let mut arguments = Vec::new();
    for Day { name, package_id, .. } in days {
        arguments.extend([format!("--package={package_id}"), format!("--bin={name}")]);
    }
    if let Profile::Release = profile {
        arguments.push("--release".to_owned());
    }
    cargo::build(&arguments)
}
