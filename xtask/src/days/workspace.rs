//! Finds the days in Cargo's metadata.

use std::path::PathBuf;

use anyhow::{Context, Result};
use cargo_metadata::{MetadataCommand, Package, PackageId};
use serde::Deserialize;

use super::puzzle::Puzzle;

/// The Cargo workspace around the current folder.
pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target_dir: PathBuf,
    /// How the puzzle site can reach the maintainer.
    pub(crate) contact: Option<String>,
    /// The names of all packages.
    pub(crate) packages: Vec<String>,
    /// In the order of their names.
    pub(crate) days: Vec<Day>,
}

/// A package with a `[package.metadata.aoc]` table.
pub(crate) struct Day {
    /// Names the package, its binary and its folder of inputs.
    pub(crate) name: String,
    pub(crate) package_id: PackageId,
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
    pub(crate) manifest: PathBuf,
}

#[derive(Deserialize)]
struct DayTable {
    year: i64,
    day: i64,
    title: String,
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        let metadata = MetadataCommand::new().no_deps().exec()?;
        let mut days = Vec::new();
        for package in &metadata.packages {
            let Some(table) = package.metadata.get("aoc") else { continue };
            let day = Day::new(package, table)
                .with_context(|| format!("{}: [package.metadata.aoc]", package.manifest_path))?;
            days.push(day);
        }
        days.sort_by(|a, b| a.name.cmp(&b.name));

        let contact = Option::deserialize(&metadata.workspace_metadata["aoc"]["contact"]);
        Ok(Self {
            root: metadata.workspace_root.into(),
            target_dir: metadata.target_directory.into(),
            contact: contact.context("Cargo.toml: `contact` under [workspace.metadata.aoc]")?,
            packages: metadata.packages.iter().map(|package| package.name.to_string()).collect(),
            days,
        })
    }
}

impl Day {
    fn new(package: &Package, table: &serde_json::Value) -> Result<Self> {
        let DayTable { year, day, title } = DayTable::deserialize(table)?;
        Ok(Self {
            name: package.name.to_string(),
            package_id: package.id.clone(),
            puzzle: Puzzle::new(year, day)?,
            title,
            manifest: package.manifest_path.clone().into(),
        })
    }
}
