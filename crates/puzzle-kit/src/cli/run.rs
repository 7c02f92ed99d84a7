//! One run of a day's binary, from its arguments to its exit status.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde_json::{Map, Value};

use super::args::{self, Offers, Shared};
use super::failure::{self, say};
use super::picture::Destination;
use super::source::Source;
use super::{
    Day, Explained, Json, Package, Report, Request, UsageError, answers_file, meter, timing,
};
use crate::{Answer, DayError};

/// A day that is set up, with its own types hidden. The run is then compiled once, with this crate,
/// and not again after each edit to a day.
pub(super) trait Solve {
    /// The answers, or an error that names `file` and the place in it.
    fn solve(&self, file: &str, input: &'static str, request: Request<'_>) -> Result<Report>;

    fn explain(&self, _input: &str, _: Request<'_>) -> Option<Explained> {
        None
    }

    fn render(&self, _input: &str, _extension: &str, _: Request<'_>) -> Result<Vec<u8>> {
        Err(anyhow!("this day draws no picture"))
    }
}

/// Runs the command line of day `D`.
pub fn main<D: Day>(package: Package) -> ExitCode {
    let offers = Offers { explains: D::EXPLAINS, pictures: D::PICTURES, generates: D::GENERATES };
    let (shared, options) = args::parse(package, offers);
    exit_status(match &shared.generate {
        Some(size) => generate::<D>(size, shared.seed),
        None => set_up_and_solve::<D>(package, &shared, options),
    })
}

pub(super) fn exit_status(outcome: Result<()>) -> ExitCode {
    outcome.map_or_else(|error| failure::exit_with(&error), |()| ExitCode::SUCCESS)
}

fn generate<D: Day>(size: &str, seed: u64) -> Result<()> {
    let generated =
        D::generate(size, seed).map_err(|error| UsageError::new(format!("{error:#}")))?;
    io::stdout().write_all(generated.text.as_bytes()).context("cannot write the input")?;
    let [part1, part2] = generated.answers.map(Value::String);
    say(format_args!("part1 = {part1}\npart2 = {part2}"));
    Ok(())
}

fn set_up_and_solve<D: Day>(package: Package, shared: &Shared, options: D::Options) -> Result<()> {
    let picture =
        shared.render.clone().map(|path| Destination::new(path, D::PICTURES)).transpose()?;
    let day = D::new(options)?;
    if picture.is_some() {
        day.check_render()?;
    }
    let offers_explain = D::EXPLAINS && !shared.explain;
    solve(package, shared, &WholeDay { day, offers_explain }, picture)
}

struct WholeDay<D> {
    day: D,
    offers_explain: bool,
}

impl<D: Day> Solve for WholeDay<D> {
    fn solve(&self, file: &str, input: &'static str, request: Request<'_>) -> Result<Report> {
        self.day.solve(input, request).map_err(|error| {
            let failure = failure::in_file(file, input, &error);
            if self.offers_explain && error.input_error().is_none() {
                anyhow!("{failure}\nnote: --explain shows how far it got")
            } else {
                failure
            }
        })
    }

    fn explain(&self, input: &str, request: Request<'_>) -> Option<Explained> {
        self.day.explain(input, request)
    }

    fn render(&self, input: &str, extension: &str, request: Request<'_>) -> Result<Vec<u8>> {
        self.day.render(input, extension, request)
    }
}

/// Reads the input, and does with it all that the flags ask.
pub(super) fn solve(
    package: Package,
    shared: &Shared,
    day: &dyn Solve,
    picture: Option<Destination>,
) -> Result<()> {
    let source = match &shared.example {
        Some(suffix) => Source::example(suffix, package.name)?,
        None => Source::choose(shared.file.clone(), package.name)?,
    };
    if let Source::File(path) = &source {
        answers_file::set_input(path);
    }
    // The input lasts as long as the process, so that a day's errors may borrow from it.
    let (file, input) = (source.name(), &*source.read()?.leak());
    picture.as_ref().map(Destination::spare_inputs).transpose()?;

    let parts = shared.parts;
    let start = Instant::now();
    let solved = meter::watch(|progress| day.solve(&file, input, Request { parts, progress }));
    let first_run = start.elapsed();
    let explained = shared
        .explain
        .then(|| meter::watch(|progress| day.explain(input, Request { parts, progress })))
        .flatten();

    if solved.is_err() && explained.is_some() {
        // The solver's error matters more than a failure to print what led to it.
        let _ = print(shared, explained.as_ref(), &Report::new(), None);
    }
    answers_file::note_on_unread_keys().inspect(|note| say(format_args!("note: {note}")));
    let report = solved?;
    report.notes.iter().for_each(|note| say(format_args!("note: {note}")));

    if let Some(picture) = picture {
        let draw = |progress: crate::Progress<'_>| {
            day.render(input, picture.extension, Request { parts, progress })
        };
        picture.write(&meter::watch(draw).context("cannot draw the picture")?)?;
    }
    let again = || day.solve(&file, input, Request { parts, ..Request::default() });
    let time = shared.time.then(|| timing::median(first_run, again));
    print(shared, explained.as_ref(), &report, time).context("cannot write the answers")?;
    if let Some(time) = time {
        let build = if cfg!(debug_assertions) { " (--release may be faster)" } else { "" };
        say(format_args!("Time: {time:.1?}{build}"));
    }
    if shared.example.is_some() {
        let comparisons = answers_file::comparisons(&report, parts)?;
        comparisons.iter().for_each(|note| say(format_args!("note: {note}")));
    }
    match explained.and_then(|explained| explained.why_incomplete) {
        Some(why) => Err(anyhow!("the explanation is incomplete: {why}")),
        None => Ok(()),
    }
}

fn print(
    shared: &Shared,
    explained: Option<&Explained>,
    report: &Report,
    time: Option<Duration>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let entries = report.entries(shared.parts);
    if shared.json {
        let mut object = Map::new();
        for entry in entries {
            let answer = match &entry.answer {
                Answer::Solved(text) => text.as_str().into(),
                Answer::Unsolved => Value::Null,
            };
            object.insert(entry.key.into(), answer);
        }
        object.extend(report.details.iter().map(|(key, value)| ((*key).into(), value.clone())));
        object.extend(time.map(|time| ("nanos".into(), (time.as_nanos() as u64).into())));
        let answers = object.iter().map(|(key, value)| (key.as_str(), value.clone().into()));
        let explanation = explained.map(|explained| ("explain", explained.facts.json()));
        Json::object(answers.chain(explanation)).write_to(&mut out)?;
        writeln!(out)?;
    } else {
        if let Some(explained) = explained {
            writeln!(out, "{}", explained.facts)?;
        }
        for entry in entries {
            let colon = if entry.label.is_empty() { "" } else { ": " };
            writeln!(out, "{}{colon}{}", entry.label, entry.answer)?;
        }
    }
    out.flush()
}
