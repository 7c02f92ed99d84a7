//! One run of a day's binary, from its arguments to its exit status.

use std::io::{self, BufWriter, Write};
use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::time::{Duration, Instant};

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

/// Like [`main`], but `set_up` makes the day in place of [`Day::new`].
pub(super) fn run<D: Day>(
    package: Package,
    set_up: impl FnOnce(D::Options) -> Result<D>,
) -> ExitCode {
    let (flags, options) = args::parse::<D>(package);
    let outcome = match &flags.generate {
        Some(size) => generate::<D>(size, flags.seed.unwrap_or(1)),
        None => set_up(options).and_then(|day| solve(&day, package.name, &flags)),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => report_failure(&error),
    }
}

/// Prints `error`, and returns the exit status for it.
fn report_failure(error: &anyhow::Error) -> ExitCode {
    // A reader such as `head` closes the pipe when it has seen enough. That is not a failure.
    if let Some(error) = error.downcast_ref::<io::Error>()
        && error.kind() == io::ErrorKind::BrokenPipe
    {
        return ExitCode::SUCCESS;
    }
    say(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<UsageError>() { 2 } else { 1 })
}

/// Prints a random input, and on standard error its answers in the form of an answers file.
fn generate<D: Day>(size: &str, seed: u64) -> Result<()> {
    let generated =
        D::generate(size, seed).map_err(|error| UsageError::new(format!("{error:#}")))?;
    io::stdout().write_all(generated.text.as_bytes()).context("cannot write the input")?;
    // A JSON string prints with the quotes and escapes that TOML needs.
    let [part1, part2] = generated.answers.map(Value::String);
    say(format_args!("part1 = {part1}\npart2 = {part2}"));
    Ok(())
}

/// Reads the input, solves it, and prints what the flags ask for.
fn solve<D: Day>(day: &D, name: &'static str, flags: &Flags) -> Result<()> {
    let mut picture = None;
    if let Some(path) = &flags.render {
        picture = Some(Destination::new(path.clone(), D::PICTURES)?);
        day.check_render()?;
    }

    let source = match flags.example {
        Some(number) => Source::example(number, name)?,
        None => Source::choose(flags.file.clone(), name)?,
    };
    let input: &'static str = source.read()?.leak();
    answers_file::set_input(&source);
    if let Some(picture) = &picture {
        picture.check_is_not_an_input()?;
        drawing::start(name, picture.extension);
    }

    let parts = flags.parts();
    let first_run = solve_and_draw(day, input, parts, picture.as_ref());
    let explained = if flags.explain {
        with_progress(|progress| day.explain(input, Request { parts, progress }))
    } else {
        None
    };
    if let Some(misspelt_key) = answers_file::note_on_unread_keys() {
        note(&misspelt_key);
    }

    let report = match first_run.solved {
        Ok(report) => report.only(parts),
        Err(error) => {
            let failure = source.describe_error(input, &error);
            if explained.is_some() {
                // The solver's error matters more than a failure to print what led to it.
                let _ = print(flags, explained.as_ref(), &Report::new());
            } else if D::EXPLAINS && !flags.explain && error.input_error().is_none() {
                return Err(anyhow!("{failure}\nnote: --explain shows how far it got"));
            }
            return Err(failure);
        }
    };
    report.notes.iter().for_each(note);
    first_run.drawn?;

    let solve_again = || day.solve(input, Request { parts, ..Request::default() });
    let time = if flags.time { Some(timing::median(first_run.time, solve_again)) } else { None };
    print_results(flags, report, explained, time)
}

/// The outcome of [`solve_and_draw`].
struct FirstRun<E> {
    solved: Result<Report, E>,
    /// How long solving took, without the drawing.
    time: Duration,
    /// `Ok` if the picture was written, or if none was requested.
    drawn: Result<()>,
}

/// Runs the solver and writes the picture, if there is one. If the solver fails or panics, the picture
/// shows how far it got.
fn solve_and_draw<D: Day>(
    day: &D,
    input: &'static str,
    parts: Parts,
    picture: Option<&Destination>,
) -> FirstRun<D::Error> {
    let start = Instant::now();
    let solve = || with_progress(|progress| day.solve(input, Request { parts, progress }));
    let solved_or_panic = panic::catch_unwind(AssertUnwindSafe(solve));
    let time = start.elapsed();

    let drawn = match picture {
        Some(picture) => draw(day, input, parts, picture),
        None => Ok(()),
    };
    // If both failed, the run ends with the solver's error, so a failure to write is only a note.
    let has_answers = matches!(solved_or_panic, Ok(Ok(_)));
    if !has_answers
        && let Err(error) = &drawn
        && error.is::<io::Error>()
    {
        note(format_args!("{error:#}"));
    }

    match solved_or_panic {
        Ok(solved) => FirstRun { solved, time, drawn },
        Err(panic) => panic::resume_unwind(panic),
    }
}

fn draw(day: &impl Day, input: &str, parts: Parts, picture: &Destination) -> Result<()> {
    let file =
        with_progress(|progress| day.render(input, picture.extension, Request { parts, progress }));
    picture.write(&file.context("cannot draw the picture")?)
}

/// Prints the results of a run that has answers. It then fails if the explanation is incomplete.
fn print_results(
    flags: &Flags,
    mut report: Report,
    explained: Option<Explained>,
    time: Option<Duration>,
) -> Result<()> {
    if let Some(time) = time {
        report = report.detail("nanos", (time.as_nanos() as u64).into());
    }
    print(flags, explained.as_ref(), &report).context("cannot write the answers")?;

    if let Some(time) = time {
        let hint = if cfg!(debug_assertions) { " (--release may be faster)" } else { "" };
        say(format_args!("Time: {time:.1?}{hint}"));
    }
    if flags.example.is_some() {
        answers_file::comparisons(&report)?.iter().for_each(note);
    }
    match explained.and_then(|explained| explained.why_incomplete) {
        Some(why) => Err(anyhow!("the explanation is incomplete: {why}")),
        None => Ok(()),
    }
}

fn print(flags: &Flags, explained: Option<&Explained>, report: &Report) -> io::Result<()> {
    let mut out = BufWriter::new(io::stdout().lock());
    if flags.json {
        report.write_json(explained, &mut out)?;
    } else {
        report.write_text(explained, &mut out)?;
    }
    out.flush()
}
