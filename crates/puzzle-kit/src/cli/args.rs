//! The flags that every day has.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, Command, FromArgMatches, value_parser};
use grid_geometry::VectorPath;

use super::day::{Day, Package};
use crate::Parts;

const EXIT_STATUS: &str =
    "Exit status: 0 solved; 1 the input is bad, unreadable or has no single answer; 2 wrong usage.";

#[derive(Args)]
pub(super) struct Flags {
    /// The input, or - for standard input [default: a pipe, else the day's input.txt in inputs/, else its sample]
    pub(super) file: Option<PathBuf>,

    /// Solve the day's example.txt in inputs/, or exampleN.txt, and compare its answers
    #[arg(long, value_name = "N", conflicts_with = "file")]
    pub(super) example: Option<Option<u32>>,

    /// Compute and print only part 1 or part 2
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,

    /// Print one JSON object, with the answers as strings
    #[arg(long)]
    pub(super) json: bool,

    /// Report the median in-process time of parsing and solving
    #[arg(long)]
    pub(super) time: bool,

    /// Show the intermediate results before the answers
    #[arg(long)]
    pub(super) explain: bool,

    #[arg(long, value_name = "FILE")]
    pub(super) render: Option<PathBuf>,

    #[arg(long, value_name = "SIZE")]
    pub(super) generate: Option<String>,

    /// The seed for --generate [default: 1]
    #[arg(long, value_name = "N", requires = "generate")]
    pub(super) seed: Option<u64>,
}

impl Flags {
    pub(super) fn parts(&self) -> Parts {
        match self.part {
            None => Parts::Both,
            Some(1) => Parts::One,
            Some(_) => Parts::Two,
        }
    }
}

/// Parses the process's arguments, and exits if they are wrong or ask for help.
pub(super) fn parse<D: Day>(package: Package) -> (Flags, D::Options) {
    let mut command = command::<D>(package);
    let matches = command.get_matches_mut();
    let flags = Flags::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Err(mistake) = check_offered::<D>(&flags).and_then(|()| limit_vector_path()) {
        command.error(ErrorKind::ArgumentConflict, mistake).exit();
    }
    (flags, D::Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

/// The shared flags and the day's own. Those that the day does not offer are hidden.
fn command<D: Day>(package: Package) -> Command {
    let command = D::Options::augment_args(Flags::augment_args(Command::new(package.name)));
    // The generator's answers are those of the puzzle as stated, whatever else is asked for.
    let ids = command.get_arguments().map(|flag| flag.get_id().clone());
    let not_for_generate: Vec<_> = ids.filter(|id| id != "generate" && id != "seed").collect();
    let formats = D::PICTURES.join(", .");
    command
        .version(package.version)
        .about(package.description)
        .long_about(None)
        .after_help(EXIT_STATUS)
        .mut_arg("explain", |flag| flag.hide(!D::EXPLAINS))
        .mut_arg("render", |flag| {
            flag.help(format!("Draw the solution; the extension picks the format: .{formats}"))
        })
        .mut_arg("generate", |flag| {
            flag.hide(D::GENERATES.is_none())
                .help(D::GENERATES.unwrap_or_default())
                .conflicts_with_all(&not_for_generate)
        })
        .mut_arg("seed", |flag| {
            flag.hide(D::GENERATES.is_none()).conflicts_with_all(&not_for_generate)
        })
}

fn check_offered<D: Day>(flags: &Flags) -> Result<(), String> {
    if flags.explain && !D::EXPLAINS { Err("this day has no explanation".into()) } else { Ok(()) }
}

/// Obeys `AOC_VECTOR_PATH`, which is for checking and timing the paths that this CPU would not take.
fn limit_vector_path() -> Result<(), String> {
    let Some(name) = std::env::var_os("AOC_VECTOR_PATH").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    let path = VectorPath::available().find(|path| name == *path.to_string()).ok_or_else(|| {
        let known: Vec<_> = VectorPath::available().map(|path| path.to_string()).collect();
        format!("AOC_VECTOR_PATH is {name:?}, but this CPU has only: {}", known.join(", "))
    })?;
    path.set_as_limit();
    Ok(())
}
