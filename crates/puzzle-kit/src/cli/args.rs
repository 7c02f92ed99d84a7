//! The flags that every day has.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::{Args, Command, FromArgMatches, value_parser};
use grid_geometry::VectorPath;

use super::day::{Day, Package};
use crate::Parts;

const EXIT_STATUS: &str = "\
Exit status:
  0  Solved
  1  The input is bad or unreadable or has no single answer, or a limit was reached
  2  Wrong usage";

#[derive(Args)]
pub(super) struct Flags {
    /// The input file, or - for standard input [default: piped input, then the day's input.txt in inputs/, then its sample.txt]
    pub(super) file: Option<PathBuf>,

    /// Solve the day's example.txt in inputs/, or exampleN.txt, and compare with the recorded answers
    #[arg(long, value_name = "N", conflicts_with = "file")]
    pub(super) example: Option<Option<u32>>,

    /// Compute and print only part 1 or part 2
    #[arg(long, value_name = "N", value_parser = value_parser!(u8).range(1..=2))]
    part: Option<u8>,

    /// Print one JSON object, with the answers as strings
    #[arg(long)]
    pub(super) json: bool,

    /// Report the median time of parsing and solving, without start-up and file reading
    #[arg(long)]
    pub(super) time: bool,

    /// Show the intermediate results before the answers
    #[arg(long)]
    pub(super) explain: bool,

    // The help texts of the next two flags depend on the day, so `command` sets them.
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
    if flags.explain && !D::EXPLAINS {
        command.error(ErrorKind::ArgumentConflict, "this day has no explanation").exit();
    }
    if let Err(mistake) = limit_vector_path() {
        command.error(ErrorKind::ArgumentConflict, mistake).exit();
    }
    let options = D::Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    (flags, options)
}

/// The shared flags and the day's own. Those that the day does not offer are hidden.
fn command<D: Day>(package: Package) -> Command {
    let command = D::Options::augment_args(Flags::augment_args(Command::new(package.name)));
    // The generator always answers the puzzle as stated, so it would ignore any other flag.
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

/// Applies `AOC_VECTOR_PATH`, which lets us test and time vector paths other than the best one.
fn limit_vector_path() -> Result<(), String> {
    let Some(name) = std::env::var_os("AOC_VECTOR_PATH").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    let Some(path) = VectorPath::available().find(|path| name == *path.to_string()) else {
        let known: Vec<_> = VectorPath::available().map(|path| path.to_string()).collect();
        let known = known.join(", ");
        return Err(format!("AOC_VECTOR_PATH is {name:?}, but this CPU has only: {known}"));
    };
    path.set_as_limit();
    Ok(())
}
