//! One run of a day's binary, from its arguments to its exit status.

use std::io::{self, BufWriter, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use serde_json::{Map, Value};

use super::args::{self, Shared};
use super::failure::{self, say};
use super::picture::Destination;
use super::source::Source;
use super::{Day, Explained, Package, Report, Request, UsageError, meter, timing};
use crate::input::decode;
use crate::{Answer, DayError};

/// Runs the command line of day `D`.
pub fn main<D: Day>(package: Package) -> ExitCode {
    let (shared, options) = args::parse::<D>(package).unwrap_or_else(|error| error.exit());
    let outcome = match &shared.generate {
        Some(size) => generate::<D>(size, shared.seed),
        None => run::<D>(package, &shared, options),
    };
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

fn run<D: Day>(package: Package, shared: &Shared, options: D::Options) -> Result<()> {
    args::limit_vector_path()?;
    if shared.explain && !D::EXPLAINS {
        return Err(UsageError::new("this day has no explanation").into());
    }
    let picture =
        shared.render.clone().map(|path| Destination::new(path, D::PICTURES)).transpose()?;
    let day = D::new(options)?;
    if picture.is_some() {
        day.check_render()?;
    }
    let source = Source::choose(shared.file.clone(), package.name)?;
    let (file, bytes) = (source.name(), source.read()?);
    picture.as_ref().map(Destination::spare_inputs).transpose()?;
    let input = decode(&bytes).map_err(|error| failure::in_file(&file, &error))?;

    let parts = shared.parts();
    let start = Instant::now();
    let solved = meter::watch(|progress| day.solve(&input, Request { parts, progress }));
    let first_run = start.elapsed();
    let explained = shared
        .explain
        .then(|| meter::watch(|progress| day.explain(&input, Request { parts, progress })))
        .flatten();

    let report = match solved {
        Ok(report) => report,
        Err(error) => {
            if explained.is_some() {
                // The solver's error matters more than a failure to print what led to it.
                let _ = print(shared, explained.as_ref(), &Report::new(), None);
            }
            let failure = failure::in_file(&file, &error);
            let could_explain = D::EXPLAINS && !shared.explain && error.input_error().is_none();
            return Err(if could_explain {
                anyhow!("{failure}\nnote: --explain shows how far it got")
            } else {
                failure
            });
        }
    };
    report.notes.iter().for_each(|note| say(format_args!("note: {note}")));

    if let Some(picture) = picture {
        let draw = |progress: crate::Progress<'_>| {
            day.render(&input, picture.extension, Request { parts, progress })
        };
        picture.write(&meter::watch(draw).context("cannot draw the picture")?)?;
    }
    let again = || day.solve(&input, Request { parts, ..Request::default() });
    let time = shared.time.then(|| timing::median(first_run, again));
    print(shared, explained.as_ref(), &report, time).context("cannot write the answers")?;
    if let Some(time) = time {
        let build = if cfg!(debug_assertions) { " (a debug build; add --release)" } else { "" };
        say(format_args!("Time: {time:.1?}{build}"));
    }
    Ok(())
}

fn print(
    shared: &Shared,
    explained: Option<&Explained>,
    report: &Report,
    time: Option<Duration>,
) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let entries = report.entries(shared.parts());
    if shared.json {
        let mut object = Map::new();
        for entry in entries {
            let answer = match &entry.answer {
                Answer::Solved(text) => text.as_str().into(),
                Answer::Unsolved => Value::Null,
            };
            object.insert(entry.key.into(), answer);
        }
        object.extend(time.map(|time| ("nanos".into(), (time.as_nanos() as u64).into())));
        object.extend(explained.map(|explained| ("explain".into(), explained.0.json())));
        writeln!(out, "{}", Value::Object(object))?;
    } else {
        if let Some(explained) = explained {
            writeln!(out, "{}", explained.0)?;
        }
        for entry in entries {
            writeln!(out, "{}: {}", entry.label, entry.answer)?;
        }
    }
    out.flush()
}
