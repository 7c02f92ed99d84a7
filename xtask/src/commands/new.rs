//! `new`: a crate for a day, which the other commands then find through its metadata.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{DocumentMut, value};

use super::args::WrongUsage;
use crate::days::{Day, Puzzle, Workspace};
use crate::output::terminal;
use crate::store::document::Document;

const MANIFEST: &str = include_str!("../../templates/manifest.toml");
const MAIN: &str = include_str!("../../templates/main.rs");

/// The title of a day until the user or the puzzle's page gives one.
const UNTITLED: &str = "Untitled";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The puzzle's year, from 2015, or its year and day as 2024/20
    year: String,
    /// The puzzle's day, as 7 or day07
    day: Option<String>,

    /// The title that tables show; `download` fills in a missing one
    #[arg(long, default_value = UNTITLED)]
    title: String,
}

impl Args {
    fn puzzle(&self) -> Result<Puzzle> {
        let words = match &self.day {
            Some(day) => Some((self.year.as_str(), day.as_str())),
            None => self.year.split_once('/'),
        };
        let numbers = words.and_then(|(year, day)| {
            year.parse().ok().zip(day.trim_start_matches("day").parse().ok())
        });
        let (year, day) =
            numbers.context("expected a year and a day, as `2024 20` or `2024/20`")?;
        Puzzle::new(year, day)
    }
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let puzzle = args.puzzle().map_err(|error| WrongUsage(error.to_string()))?;
    let name = free_name(workspace, puzzle)?;
    let folder = workspace.root.join("crates").join(&name);
    if folder.symlink_metadata().is_ok() {
        bail!("{} already exists", folder.display());
    }

    // The folder is for those who save their input by hand.
    let inputs = workspace.root.join("inputs").join(&name);
    fs::create_dir_all(&inputs).with_context(|| format!("cannot create {}", inputs.display()))?;
    create_crate(workspace, &folder, &name, puzzle, &args.title)
        .with_context(|| format!("cannot create {}", folder.display()))?;

    terminal::say(format!("Added {puzzle} as crates/{name}. Next:"))?;
    for step in [
        format!("cargo xtask download {name}"),
        format!("cargo xtask read {name}"),
        format!("edit crates/{name}/src/main.rs"),
        format!("cargo run -p {name} -- --example"),
        format!("cargo run -p {name}"),
        format!("cargo xtask submit {name} 1"),
    ] {
        terminal::say(format!("  {step}"))?;
    }
    Ok(true)
}

/// `day19`, or `day19-2020` if another year has taken that.
fn free_name(workspace: &Workspace, puzzle: Puzzle) -> Result<String> {
    if let Some(day) = workspace.days.iter().find(|day| day.puzzle == puzzle) {
        bail!("{puzzle} already exists, as {}", day.name);
    }
    let name = format!("day{:02}", puzzle.day());
    let taken = workspace.days.iter().any(|day| day.name == name);
    Ok(if taken { format!("{name}-{}", puzzle.year()) } else { name })
}

/// Half a crate in `crates/` would break every cargo command, so it is made aside and moved in.
fn create_crate(
    workspace: &Workspace,
    folder: &Path,
    name: &str,
    puzzle: Puzzle,
    title: &str,
) -> Result<()> {
    let scratch = tempfile::tempdir_in(&workspace.root)?;
    let draft = scratch.path().join(name);
    fs::create_dir_all(draft.join("src"))?;
    fs::write(draft.join("Cargo.toml"), manifest(name, puzzle, title)?)?;
    fs::write(draft.join("src/main.rs"), MAIN.replace("{{puzzle}}", &puzzle.to_string()))?;
    fs::create_dir_all(workspace.root.join("crates"))?;
    Ok(fs::rename(&draft, folder)?)
}

/// The title is the user's own text, so it goes only here, where the TOML writer quotes it.
fn manifest(name: &str, puzzle: Puzzle, title: &str) -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    let package = &mut manifest["package"];
    package["name"] = value(name);
    package["description"] = value(description(puzzle, title));
    let aoc = &mut package["metadata"]["aoc"];
    aoc["year"] = value(i64::from(puzzle.year()));
    aoc["day"] = value(i64::from(puzzle.day()));
    aoc["title"] = value(title);
    Ok(manifest.to_string())
}

/// Writes the title into the manifest of a day that has none.
pub(super) fn fill_in_title(day: &Day, title: &str) -> Result<()> {
    if ![UNTITLED, ""].contains(&day.title.as_str()) {
        return Ok(());
    }
    let mut manifest = Document::open(&day.manifest)?;
    manifest.set(&["package", "metadata", "aoc", "title"], title)?;
    let key = &["package", "description"];
    if manifest.text(key).ok().flatten() == Some(description(day.puzzle, &day.title)) {
        manifest.set(key, description(day.puzzle, title))?;
    }
    manifest.save()?;
    terminal::say(format!("{}: its title is now {title}", day.name))
}

/// What the day's `--help` says of it.
fn description(puzzle: Puzzle, title: &str) -> String {
    format!("Advent of Code {puzzle}: {title}")
}
