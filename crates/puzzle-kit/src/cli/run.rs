//! One run of a day's binary, from its arguments to its exit status.

use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use super::args::{self, Flags};
use super::day::{Day, Package, Request, UsageError};
use super::picture::Destination;
use super::report::{Explained, Report};
use super::source::Source;
use super::terminal::{note, say, with_progress};
use super::{answers_file, drawing, timing};
use crate::{DayError, Parts};

/// Runs the command line of day `D`.
pub fn main<D: Day>(package: Package) -> ExitCode {
    run(package, D::new)
}

/// As [`main`], for a day that `set_up` makes from its own flags.
pub(super) fn run<D: Day>(
    package: Package,
    set_up: impl FnOnce(D::Options) -> Result<D>,
) -> ExitCode {
    let (flags, options) = args::parse::<D>(package);
    let outcome = match &flags.generate {
        Some(size) => generate::<D>(size, flags.seed.unwrap_or(1)),
        None => set_up(options).and_then(|day| solve(&day, package.name, &flags)),
    };
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    if error.downcast_ref::<io::Error>().is_some_and(|it| it.kind() == io::ErrorKind::BrokenPipe) {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

fn generate<D: Day>(size: &str, seed: u64) -> Result<()> {
    let generated =
        D::generate(size, seed).map_err(|error| UsageError::new(format!("{error:#}")))?;
    io::stdout().write_all(generated.text.as_bytes()).context("cannot write the input")?;
    let [part1, part2] = generated.answers.map(Value::String);
    say(format_args!("part1 = {part1}\npart2 = {part2}"));
    Ok(())
}

/// Reads the input, and does with it all that the flags ask.
fn solve<D: Day>(day: &D, name: &'static str, flags: &Flags) -> Result<()> {
    let picture =
        flags.render.clone().map(|path| Destination::new(path, D::PICTURES)).transpose()?;
    if picture.is_some() {
        day.check_render()?;
    }
    let source = match flags.example {
        Some(number) => Source::example(number, name)?,
        None => Source::choose(flags.file.clone(), name)?,
    };
    let input = &*source.read()?.leak();
    answers_file::set_input(&source);
    picture.as_ref().map(Destination::spare_inputs).transpose()?;

    let parts = flags.parts();
    picture.as_ref().inspect(|picture| drawing::start(name, picture.extension));
    let start = Instant::now();
    let solve = || with_progress(|progress| day.solve(input, Request { parts, progress }));
    let solved = panic::catch_unwind(AssertUnwindSafe(solve));
    let first_run = start.elapsed();
    // A run without an answer is drawn too, as far as it got. Its own failure then matters more
    // than the picture's.
    let drawn = picture.map(|picture| draw(day, input, parts, &picture)).transpose();
    if let (Err(error), Err(_) | Ok(Err(_))) = (&drawn, &solved)
        && error.is::<io::Error>()
    {
        note(format_args!("{error:#}"));
    }
    let solved = solved.unwrap_or_else(|panic| panic::resume_unwind(panic));

    let explain = || with_progress(|progress| day.explain(input, Request { parts, progress }));
    let explained = if flags.explain { explain() } else { None };
    answers_file::note_on_unread_keys().inspect(|text| note(text));

    let mut report = solved.map(|report| report.only(parts)).map_err(|error| {
        let failure = source.blame(input, &error);
        if explained.is_some() {
            // The solver's error matters more than a failure to print what led to it.
            let _ = print(flags, explained.as_ref(), &Report::new());
        } else if D::EXPLAINS && !flags.explain && error.input_error().is_none() {
            return anyhow!("{failure}\nnote: --explain shows how far it got");
        }
        failure
    })?;
    report.notes.iter().for_each(note);
    drawn?;

    let again = || day.solve(input, Request { parts, ..Request::default() });
    let time = flags.time.then(|| timing::median(first_run, again));
    if let Some(time) = time {
        report = report.detail("nanos", (time.as_nanos() as u64).into());
    }
    print(flags, explained.as_ref(), &report).context("cannot write the answers")?;
    if let Some(time) = time {
        let build = if cfg!(debug_assertions) { " (--release may be faster)" } else { "" };
        say(format_args!("Time: {time:.1?}{build}"));
    }
    if flags.example.is_some() {
        answers_file::comparisons(&report)?.iter().for_each(note);
    }
    match explained.and_then(|explained| explained.why_incomplete) {
        Some(why) => Err(anyhow!("the explanation is incomplete: {why}")),
        None => Ok(()),
    }
}

fn draw(day: &impl Day, input: &str, parts: Parts, picture: &Destination) -> Result<()> {
    let file =
        with_progress(|progress| day.render(input, picture.extension, Request { parts, progress }));
    picture.write(&file.context("cannot draw the picture")?)
}

fn print(flags: &Flags, explained: Option<&Explained>, report: &Report) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    let write = if flags.json { Report::write_json } else { Report::write_text };
    write(report, explained, &mut out)?;
    out.flush()
}
