//! The flags that every day has.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, Command, FromArgMatches, value_parser};
use grid_geometry::VectorPath;

use super::{Day, Package, UsageError};
use crate::Parts;

#[derive(Args)]
pub(super) struct Shared {
    /// The input, or - for standard input [default: the day's input.txt in inputs/, else its sample]
    pub(super) file: Option<PathBuf>,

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

    /// The seed for --generate
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub(super) seed: u64,
}

impl Shared {
    pub(super) fn parts(&self) -> Parts {
        match self.part {
            None => Parts::Both,
            Some(1) => Parts::One,
            Some(_) => Parts::Two,
        }
    }
}

/// Parses the process's arguments.
pub(super) fn parse<D: Day>(package: Package) -> Result<(Shared, D::Options), clap::Error> {
    let pictures =
        format!("Draw the solution; the extension picks the format: .{}", D::PICTURES.join(", ."));
    let shared = Shared::augment_args(Command::new(package.name)).mut_args(|arg| {
        match arg.get_id().as_str() {
            "explain" => arg.hide(!D::EXPLAINS),
            "render" => arg.hide(D::PICTURES.is_empty()).help(&pictures),
            "generate" => arg.hide(D::GENERATES.is_none()).help(D::GENERATES.unwrap_or_default()),
            "seed" => arg.hide(D::GENERATES.is_none()),
            _ => arg,
        }
    });
    let mut command = D::Options::augment_args(shared)
        .version(package.version)
        .about(package.description)
        .long_about(None)
        .after_help("Exit status: 0 solved; 1 the input is bad, unreadable or has no single answer; 2 wrong usage.")
        ;
    let matches = command.try_get_matches_from_mut(std::env::args_os())?;

    // The generator's answers are those of the puzzle as stated, whatever else is asked for.
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let others = command.get_arguments().map(|arg| arg.get_id().as_str());
    let has_others =
        others.filter(|id| !["generate", "seed", "help", "version"].contains(id)).any(is_given);
    if is_given("generate") && has_others {
        return Err(command.error(
            ErrorKind::ArgumentConflict,
            "--generate goes with no input and no option but --seed",
        ));
    }
    if is_given("seed") && !is_given("generate") {
        return Err(command.error(ErrorKind::MissingRequiredArgument, "--seed is for --generate"));
    }
    Ok((Shared::from_arg_matches(&matches)?, D::Options::from_arg_matches(&matches)?))
}

/// Obeys `AOC_VECTOR_PATH`, which is for checking and timing the paths that this CPU would not take.
pub(super) fn limit_vector_path() -> Result<(), UsageError> {
    let Some(name) = std::env::var_os("AOC_VECTOR_PATH").filter(|name| !name.is_empty()) else {
        return Ok(());
    };
    let path = VectorPath::available().find(|path| name == *path.to_string()).ok_or_else(|| {
        let known: Vec<_> = VectorPath::available().map(|path| path.to_string()).collect();
        UsageError::new(format!(
            "AOC_VECTOR_PATH is {name:?}, but this CPU has only: {}",
            known.join(", ")
        ))
    })?;
    path.set_as_limit();
    Ok(())
}
