//! Finds the days by asking Cargo, so that this crate depends on none of them.

use std::env;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

use crate::cli::WrongUsage;
use crate::puzzle::Puzzle;
use crate::solver;

/// The Cargo workspace around the current folder.
pub(crate) struct Workspace {
    pub(crate) root: PathBuf,
    pub(crate) target_dir: PathBuf,
    /// How the puzzle site can reach the maintainer.
    pub(crate) contact: Option<String>,
    /// In the order of their names.
    pub(crate) days: Vec<Day>,
}

/// A package with a `[package.metadata.aoc]` table.
pub(crate) struct Day {
    /// Names the package, its binary and its folder of inputs.
    pub(crate) name: String,
    pub(crate) package_id: String,
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
}

/// The Cargo that started this program.
pub(crate) fn cargo() -> Command {
    solver::child(env::var_os("CARGO").unwrap_or_else(|| "cargo".into()))
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        let output = cargo()
            .args(["metadata", "--no-deps", "--format-version=1"])
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "cargo cannot read the workspace");
        let metadata: Metadata =
            serde_json::from_slice(&output.stdout).context("cannot read cargo's metadata")?;

        let mut days = Vec::new();
        for package in metadata.packages {
            let manifest = package.manifest_path.display();
            let day = package.as_day();
            days.extend(day.with_context(|| format!("{manifest}: [package.metadata.aoc]"))?);
        }
        days.sort_by(|a, b| a.name.cmp(&b.name));

        let contact = Option::deserialize(&metadata.metadata["aoc"]["contact"])
            .context("Cargo.toml: `contact` in [workspace.metadata.aoc]")?;
        Ok(Self {
            root: metadata.workspace_root,
            target_dir: metadata.target_directory,
            contact,
            days,
        })
    }

    /// The days that the user named, each once, or all of them if none was named.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<&Day>> {
        ensure!(
            !self.days.is_empty(),
            "the workspace has no days; add one with `cargo xtask new YEAR DAY`"
        );
        let named = names.iter().map(|name| Ok(&self.day(name)?.name));
        let named = named.collect::<Result<Vec<_>>>()?;
        let wanted = |day: &&Day| named.is_empty() || named.contains(&&day.name);
        Ok(self.days.iter().filter(wanted).collect())
    }

    /// The day called `20`, `day20` or, with its year, `day20-2020`.
    pub(crate) fn day(&self, name: &str) -> Result<&Day> {
        let found = self.days.iter().find(|day| day.name == name);
        found.or_else(|| self.day_by_number(name)).ok_or_else(|| {
            let days: Vec<_> = self.days.iter().map(|day| day.name.as_str()).collect();
            let days = days.join(", ");
            WrongUsage(format!("there is no day `{name}`; the days are: {days}")).into()
        })
    }

    fn day_by_number(&self, name: &str) -> Option<&Day> {
        let name = name.to_ascii_lowercase();
        let name = name.strip_prefix("day").unwrap_or(&name);
        let mut days = self.days.iter();
        if let Some((number, year)) = name.split_once('-') {
            let puzzle = Puzzle::new(year.parse().ok()?, number.parse().ok()?).ok()?;
            days.find(|day| day.puzzle == puzzle)
        } else {
            let name = format!("day{:02}", name.parse::<u8>().ok()?);
            days.find(|day| day.name == name)
        }
    }
}

/// What is needed of `cargo metadata`.
#[derive(Deserialize)]
struct Metadata {
    packages: Vec<Package>,
    workspace_root: PathBuf,
    target_directory: PathBuf,
    metadata: Value,
}

#[derive(Deserialize)]
struct Package {
    name: String,
    id: String,
    manifest_path: PathBuf,
    metadata: Value,
}

impl Package {
    fn as_day(&self) -> Result<Option<Day>> {
        let Some(aoc) = self.metadata.get("aoc") else {
            return Ok(None);
        };
        let number = |key| aoc[key].as_i64().context(format!("`{key}` must be a number"));
        Ok(Some(Day {
            name: self.name.clone(),
            package_id: self.id.clone(),
            puzzle: Puzzle::new(number("year")?, number("day")?)?,
            title: aoc["title"].as_str().context("`title` must be a string")?.into(),
        }))
    }
}
