//! A day that is only a parser and two parts. [`solution!`](crate::solution) makes it a binary.

use std::fmt::Display;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};

use super::blame;
use super::day::{Day, NoOptions, Package, Request};
use super::report::Report;
use super::run::run;
use crate::input::{InputError, check_is_input};
use crate::{Answer, Parts};

/// Writes the `main` of a day from its parser and its two parts.
///
/// The parser gets the input, with LF line ends, as a `&'static str`. Its result may borrow from the
/// input, and so may nom's errors. Each part gets a reference to the parser's result, and returns
/// anything printable. A part that prints as `unsolved`, as [`Unsolved`](crate::Unsolved) does, has
/// no answer yet. An empty input, or a saved error page, is refused.
///
/// An error from nom, from helpers such as [`integers`](crate::integers), or from parsing a grid is
/// shown with its line. Use [`At`](crate::At) to give a line to any other error.
///
/// ```no_run
/// use std::fmt::Display;
///
/// use anyhow::Result;
///
/// puzzle_kit::solution!(parse, part1, part2);
///
/// fn parse(text: &'static str) -> Result<Vec<i64>> {
///     Ok(puzzle_kit::integers(text)?)
/// }
///
/// fn part1(numbers: &[i64]) -> Result<impl Display> {
///     Ok(numbers.iter().sum::<i64>())
/// }
///
/// fn part2(_numbers: &[i64]) -> Result<impl Display> {
///     Ok(puzzle_kit::Unsolved)
/// }
/// ```
#[macro_export]
macro_rules! solution {
    ($parse:expr, $part1:expr, $part2:expr $(,)?) => {
        fn main() -> ::std::process::ExitCode {
            // The closures let a part take a slice of a `Vec`, and return what borrows from it.
            $crate::cli::solution_main(
                $crate::package!(),
                |text| $parse(text),
                |input| $part1(input).map($crate::cli::solution_answer),
                |input| $part2(input).map($crate::cli::solution_answer),
            )
        }
    };
}

#[doc(hidden)]
pub fn solution_answer(value: impl Display) -> Answer {
    // The value may be of any type, so only its text shows whether it is `Unsolved`.
    let text = value.to_string();
    if text == Answer::Unsolved.to_string() { Answer::Unsolved } else { Answer::Solved(text) }
}

#[doc(hidden)]
pub fn solution_main<T>(
    package: Package,
    parse: fn(&'static str) -> Result<T>,
    part1: fn(&T) -> Result<Answer>,
    part2: fn(&T) -> Result<Answer>,
) -> ExitCode {
    // Only this closure is compiled with the day, which keeps the wait after an edit short.
    let solve = |text, parts| {
        let input = parse(text)?;
        solve_parts(parts, &|| part1(&input), &|| part2(&input))
    };
    run_solution(package, Solution(&solve))
}

type PartSolver<'a> = &'a dyn Fn() -> Result<Answer>;

#[inline(never)]
fn solve_parts(parts: Parts, part1: PartSolver<'_>, part2: PartSolver<'_>) -> Result<Report> {
    let first = if parts.first() { Some(part1().context("part 1")?) } else { None };

    // An example is often valid for part 1 only, so an error in part 2 still shows that answer.
    let part2_context = || match &first {
        Some(Answer::Solved(first)) => {
            format!("part 1 gives {first} (`--part 1` stops there), but part 2")
        }
        _ => "part 2".to_owned(),
    };
    let second = if parts.second() { Some(part2().with_context(part2_context)?) } else { None };
    Ok(Report::new().part1(first).part2(second))
}

/// A parser and its two parts as one function.
struct Solution<'a>(&'a dyn Fn(&'static str, Parts) -> Result<Report>);

#[inline(never)]
fn run_solution(package: Package, solution: Solution<'_>) -> ExitCode {
    run(package, |NoOptions {}| Ok(solution))
}

impl Day for Solution<'_> {
    type Options = NoOptions;
    type Error = InputError;

    fn new(_: NoOptions) -> Result<Self> {
        bail!("only `solution!` knows the parser and the parts")
    }

    fn solve(&self, input: &'static str, request: Request<'_>) -> Result<Report, InputError> {
        check_is_input(input)?;
        self.0(input, request.parts).map_err(|error| blame::in_input(&error, input))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_part_that_was_not_requested_is_not_run() {
        let works = || Ok(Answer::new(7));
        let fails = || bail!("it gave up");
        for (report, key) in [
            (solve_parts(Parts::One, &works, &fails), "part1"),
            (solve_parts(Parts::Two, &fails, &works), "part2"),
        ] {
            let answers = report.unwrap().answers;
            assert_eq!(Vec::from_iter(answers.iter().map(|answer| answer.key)), [key]);
        }
    }
}
