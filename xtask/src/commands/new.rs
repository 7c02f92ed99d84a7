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
        const USAGE: &str = "expected a year and a day, as `2024 20` or `2024/20`";
        let (year, day) = match &self.day {
            Some(day) => (self.year.as_str(), day.as_str()),
            None => self.year.split_once('/').context(USAGE)?,
        };
        let year = year.parse().ok().context(USAGE)?;
        let day = day.trim_start_matches("day").parse().ok().context(USAGE)?;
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

/// Returns a name such as `day19`, or `day19-2020` if another year has taken that.
fn free_name(workspace: &Workspace, puzzle: Puzzle) -> Result<String> {
    if let Some(day) = workspace.days.iter().find(|day| day.puzzle == puzzle) {
        bail!("{puzzle} already exists, as {}", day.name);
    }
    let name = format!("day{:02}", puzzle.day());
    let taken = workspace.days.iter().any(|day| day.name == name);
    Ok(if taken { format!("{name}-{}", puzzle.year()) } else { name })
}

/// Writes the crate in a temporary folder and then moves it, because half a crate in `crates/`
/// would break every cargo command.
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

/// Returns the text of the day's `Cargo.toml`. The title can be any text, so it is written only to
/// this file, where the TOML writer quotes it, and not to `main.rs`.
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
    let has_title = day.title != UNTITLED && !day.title.is_empty();
    if has_title {
        return Ok(());
    }
    let mut manifest = Document::open(&day.manifest)?;
    manifest.set(&["package", "metadata", "aoc", "title"], title)?;

    // The description contains the title too. Update it, unless the user has changed it.
    let key = &["package", "description"];
    let old_description = manifest.text(key).ok().flatten();
    if old_description == Some(description(day.puzzle, &day.title)) {
        manifest.set(key, description(day.puzzle, title))?;
    }
    manifest.save()?;
    terminal::say(format!("{}: its title is now {title}", day.name))
}

/// Returns the package's description, which the day's `--help` shows.
fn description(puzzle: Puzzle, title: &str) -> String {
    format!("Advent of Code {puzzle}: {title}")
}
