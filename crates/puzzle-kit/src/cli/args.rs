//! The flags that every day has.

use std::path::PathBuf;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, value_parser};
use grid_geometry::VectorPath;

use super::Package;
use crate::Parts;

/// The id of `--example`. A day that has a flag of that name keeps its own.
const EXAMPLE: &str = "shared example";

pub(super) struct Shared {
    pub(super) file: Option<PathBuf>,
    /// What follows `example` in the file's name.
    pub(super) example: Option<String>,
    pub(super) parts: Parts,
    pub(super) json: bool,
    pub(super) time: bool,
    pub(super) explain: bool,
    pub(super) render: Option<PathBuf>,
    pub(super) generate: Option<String>,
    pub(super) seed: u64,
}

/// What a day can do besides solving.
#[derive(Clone, Copy)]
pub(super) struct Offers {
    pub(super) explains: bool,
    pub(super) pictures: &'static [&'static str],
    pub(super) generates: Option<&'static str>,
}

impl Offers {
    pub(super) const NOTHING: Self = Self { explains: false, pictures: &[], generates: None };
}

/// Parses the process's arguments, and exits if they are wrong or ask for help.
pub(super) fn parse<Options: Args>(package: Package, offers: Offers) -> (Shared, Options) {
    let (shared, matches) = parse_shared(package, offers, Options::augment_args);
    (shared, Options::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
}

fn parse_shared(
    package: Package,
    offers: Offers,
    add_own_flags: fn(Command) -> Command,
) -> (Shared, ArgMatches) {
    let mut command = add_own_flags(Command::new(package.name).args(shared_flags(offers)))
        .version(package.version)
        .about(package.description)
        .long_about(None)
        .after_help("Exit status: 0 solved; 1 the input is bad, unreadable or has no single answer; 2 wrong usage.");
    if command.get_arguments().all(|arg| arg.get_long() != Some("example")) {
        command = command.arg(example_flag());
    }
    let matches = command.get_matches_mut();
    if let Err(mistake) = check(&command, &matches, offers).and_then(|()| limit_vector_path()) {
        command.error(ErrorKind::ArgumentConflict, mistake).exit();
    }
    let shared = Shared {
        file: matches.get_one("file").cloned(),
        example: matches.try_get_one(EXAMPLE).unwrap_or_default().cloned(),
        parts: match matches.get_one::<u8>("part") {
            None => Parts::Both,
            Some(1) => Parts::One,
            Some(_) => Parts::Two,
        },
        json: matches.get_flag("json"),
        time: matches.get_flag("time"),
        explain: matches.get_flag("explain"),
        render: matches.get_one("render").cloned(),
        generate: matches.get_one("generate").cloned(),
        seed: *matches.get_one("seed").expect("it has a default"),
    };
    (shared, matches)
}

fn shared_flags(offers: Offers) -> [Arg; 8] {
    let switch = |name| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let option = |name, value| Arg::new(name).long(name).value_name(value);
    let formats = offers.pictures.join(", .");
    [
        Arg::new("file").value_name("FILE").value_parser(value_parser!(PathBuf)).help(
            "The input, or - for standard input [default: the day's input.txt in inputs/, else its sample]",
        ),
        option("part", "N")
            .value_parser(value_parser!(u8).range(1..=2))
            .help("Compute and print only part 1 or part 2"),
        switch("json").help("Print one JSON object, with the answers as strings"),
        switch("time").help("Report the median in-process time of parsing and solving"),
        switch("explain")
            .hide(!offers.explains)
            .help("Show the intermediate results before the answers"),
        option("render", "FILE")
            .value_parser(value_parser!(PathBuf))
            .hide(offers.pictures.is_empty())
            .help(format!("Draw the solution; the extension picks the format: .{formats}")),
        option("generate", "SIZE")
            .hide(offers.generates.is_none())
            .help(offers.generates.unwrap_or_default()),
        option("seed", "N")
            .value_parser(value_parser!(u64))
            .default_value("1")
            .hide(offers.generates.is_none())
            .help("The seed for --generate"),
    ]
}

fn example_flag() -> Arg {
    let digits = |suffix: &str| match suffix.bytes().all(|byte| byte.is_ascii_digit()) {
        true => Ok(suffix.to_owned()),
        false => Err("expected a number, as in --example 2 for example2.txt"),
    };
    Arg::new(EXAMPLE)
        .long("example")
        .value_name("N")
        .num_args(0..=1)
        .default_missing_value("")
        .value_parser(digits)
        .conflicts_with("file")
        .help("Solve the day's example.txt in inputs/, or exampleN.txt, and compare its answers")
}

/// Refuses flags that the day does not offer, or that do not go together.
fn check(command: &Command, matches: &ArgMatches, offers: Offers) -> Result<(), String> {
    let is_given = |id: &str| matches.value_source(id) == Some(ValueSource::CommandLine);
    let ids = command.get_arguments().map(|arg| arg.get_id().as_str());
    let mut others = ids.filter(|id| !["generate", "seed", "help", "version"].contains(id));
    let mistakes = [
        (is_given("explain") && !offers.explains, "this day has no explanation"),
        (is_given("render") && offers.pictures.is_empty(), "this day draws no picture"),
        (is_given("seed") && !is_given("generate"), "--seed is for --generate"),
        // The generator's answers are those of the puzzle as stated, whatever else is asked for.
        (
            is_given("generate") && others.any(is_given),
            "--generate goes with no input and no option but --seed",
        ),
    ];
    mistakes.into_iter().find(|(is_made, _)| *is_made).map_or(Ok(()), |(_, why)| Err(why.into()))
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
