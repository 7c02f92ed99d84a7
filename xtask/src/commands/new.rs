//! `new`: a crate for a day, which the other commands then find through its metadata.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail};
use toml_edit::{DocumentMut, value};

use crate::cli::WrongUsage;
use crate::inputs::{Inputs, SAMPLE};
use crate::puzzle::Puzzle;
use crate::workspace::Workspace;
use crate::{files, terminal};

const MANIFEST: &str = include_str!("../../templates/manifest.toml");
const SOURCES: [(&str, &str); 3] = [
    ("src/lib.rs", include_str!("../../templates/lib.rs.in")),
    ("src/cli.rs", include_str!("../../templates/cli.rs.in")),
    ("src/main.rs", include_str!("../../templates/main.rs.in")),
];
const SAMPLE_INPUT: &str = "#..\n.#.\n";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The puzzle's year, from 2015
    year: u16,
    /// The puzzle's day, as 7 or day07
    #[arg(value_parser = |day: &str| day.trim_start_matches("day").parse::<u8>().or(Err("expected a day from 1 to 25, after the year")))]
    day: u8,

    /// The title that tables show
    #[arg(long, default_value = "Untitled")]
    title: String,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let puzzle = Puzzle::new(args.year.into(), args.day.into())
        .map_err(|error| WrongUsage(error.to_string()))?;
    let name = free_name(workspace, puzzle)?;
    let folder = workspace.root.join("crates").join(&name);
    if folder.symlink_metadata().is_ok() {
        bail!("{} already exists", folder.display());
    }

    let sample = Inputs::of(workspace).named(&name, SAMPLE).path;
    if sample.symlink_metadata().is_err() {
        files::write(&sample, SAMPLE_INPUT.as_bytes())?;
    }
    create_crate(workspace, &folder, &name, puzzle, &args.title)
        .with_context(|| format!("cannot create {}", folder.display()))?;

    terminal::say(format!("Added {puzzle} as crates/{name}. Next:"))?;
    for step in [
        format!("cargo xtask download {name}"),
        format!("edit crates/{name}/src/lib.rs"),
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
    let aside = tempfile::tempdir_in(&workspace.root)?;
    let draft = aside.path().join(name);
    fs::create_dir_all(draft.join("src"))?;
    fs::write(draft.join("Cargo.toml"), manifest(name, puzzle, title)?)?;
    for (path, template) in SOURCES {
        let source = template
            .replace("{{crate}}", &name.replace('-', "_"))
            .replace("{{puzzle}}", &puzzle.to_string());
        fs::write(draft.join(path), source)?;
    }
    fs::create_dir_all(workspace.root.join("crates"))?;
    Ok(fs::rename(draft, folder)?)
}

/// The title is the user's own text, so it goes only here, where the TOML writer quotes it.
fn manifest(name: &str, puzzle: Puzzle, title: &str) -> Result<String> {
    let mut manifest: DocumentMut = MANIFEST.parse()?;
    let package = &mut manifest["package"];
    package["name"] = value(name);
    package["description"] = value(format!("Advent of Code {puzzle}: {title}"));
    let aoc = &mut package["metadata"]["aoc"];
    aoc["year"] = value(i64::from(puzzle.year()));
    aoc["day"] = value(i64::from(puzzle.day()));
    aoc["title"] = value(title);
    Ok(manifest.to_string())
}
