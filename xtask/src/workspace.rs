//! Finds the days by asking Cargo, so that this crate depends on none of them.

use std::path::PathBuf;
use std::process::Stdio;

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::cargo;
use crate::document::Document;
use crate::puzzle::Puzzle;

/// The title of a day until the user or the puzzle's page gives one.
pub(crate) const UNTITLED: &str = "Untitled";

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
    pub(crate) package_id: String,
    pub(crate) puzzle: Puzzle,
    pub(crate) title: String,
    /// Whether overflow is to panic under xtask too, as it does under `cargo run`.
    pub(crate) checks_overflow: bool,
    manifest: PathBuf,
}

impl Workspace {
    pub(crate) fn find() -> Result<Self> {
        let output = cargo::command()
            .args(["metadata", "--no-deps", "--format-version=1"])
            .stderr(Stdio::inherit())
            .output()
            .context("cannot start cargo")?;
        ensure!(output.status.success(), "cargo cannot read the workspace");
        let metadata: Value =
            serde_json::from_slice(&output.stdout).context("cannot read cargo's metadata")?;

        let (mut packages, mut days) = (Vec::new(), Vec::new());
        for package in metadata["packages"].as_array().into_iter().flatten() {
            packages.push(text(package, "name")?);
            let manifest = text(package, "manifest_path")?;
            days.extend(Day::of(package).context(format!("{manifest}: [package.metadata.aoc]"))?);
        }
        days.sort_by(|a, b| a.name.cmp(&b.name));

        let aoc = &metadata["metadata"]["aoc"];
        let contact = aoc.get("contact").map(|_| text(aoc, "contact")).transpose();
        Ok(Self {
            root: text(&metadata, "workspace_root")?.into(),
            target_dir: text(&metadata, "target_directory")?.into(),
            contact: contact.context("Cargo.toml: [workspace.metadata.aoc]")?,
            packages,
            days,
        })
    }
}

impl Day {
    fn of(package: &Value) -> Result<Option<Self>> {
        let Some(aoc) = package["metadata"].get("aoc") else {
            return Ok(None);
        };
        let number = |key| aoc[key].as_i64().context(format!("`{key}` must be a number"));
        Ok(Some(Self {
            name: text(package, "name")?,
            package_id: text(package, "id")?,
            puzzle: Puzzle::new(number("year")?, number("day")?)?,
            title: text(aoc, "title")?,
            checks_overflow: aoc["overflow-checks"] == true,
            manifest: text(package, "manifest_path")?.into(),
        }))
    }

    /// Writes the title into the manifest of a day that has none, and says whether it did.
    pub(crate) fn fill_in_title(&self, title: &str) -> Result<bool> {
        if ![UNTITLED, ""].contains(&self.title.as_str()) {
            return Ok(false);
        }
        let mut manifest = Document::open(&self.manifest)?;
        manifest.set(&["package", "metadata", "aoc", "title"], title)?;
        let key = &["package", "description"];
        if manifest.text(key).ok().flatten() == Some(description(self.puzzle, &self.title)) {
            manifest.set(key, description(self.puzzle, title))?;
        }
        manifest.save().map(|()| true)
    }
}

/// What `--help` says of a day that `new` made.
pub(crate) fn description(puzzle: Puzzle, title: &str) -> String {
    format!("Advent of Code {puzzle}: {title}")
}

fn text(object: &Value, key: &str) -> Result<String> {
    Ok(object[key].as_str().with_context(|| format!("`{key}` must be a string"))?.to_owned())
}
