//! The results of `run-all`, `verify` and `bench`, as a table or as JSON.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use crate::days::solver::{Failure, Solution, Solver};
use crate::days::{Answers, Day, Part};
use crate::output::table::{self, Cell, Column};
use crate::output::terminal;
use crate::store::{AnswersFile, Input};

/// What came of running one day on one input.
pub(crate) struct Row<'a> {
    pub(crate) day: &'a Day,
    /// The input's file name.
    pub(crate) input: Option<String>,
    pub(crate) status: Status,
    /// `None` unless the day ran to its end.
    answers: Option<Answers>,
    /// `None` unless the answers were compared.
    expected: Option<Answers>,
    /// The parts whose expected answer is only a guess from the statement.
    guessed: Vec<Part>,
    pub(crate) nanos: Option<u64>,
    /// `bench`: the time of each round, fastest first.
    pub(crate) rounds: Option<Vec<u64>>,
    error: Option<String>,
    /// What is wrong with the answers, besides differing from the expected ones.
    faults: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Status {
    Ok,
    Unsolved,
    Unchecked,
    NoInput,
    Mismatch,
    Failed,
    TimedOut,
}

impl Status {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Unsolved => "unsolved",
            Self::Unchecked => "unchecked",
            Self::NoInput => "no input",
            Self::Mismatch => "mismatch",
            Self::Failed => "failed",
            Self::TimedOut => "timed out",
        }
    }

    pub(crate) fn is_problem(self) -> bool {
        matches!(self, Self::Mismatch | Self::Failed | Self::TimedOut)
    }
}

impl<'a> Row<'a> {
    pub(crate) fn not_run(day: &'a Day, input: Option<&Input>, status: Status) -> Self {
        Self {
            day,
            input: input.map(|input| input.file_name.clone()),
            status,
            answers: None,
            expected: None,
            guessed: Vec::new(),
            nanos: None,
            rounds: None,
            error: None,
            faults: Vec::new(),
        }
    }

    pub(crate) fn failed(day: &'a Day, input: Option<&Input>, error: &anyhow::Error) -> Self {
        let status = match error.downcast_ref() {
            Some(Failure::TimedOut(_)) => Status::TimedOut,
            _ => Status::Failed,
        };
        Self { error: Some(format!("{error:#}")), ..Self::not_run(day, input, status) }
    }

    /// The one row of a day that could not be tried, for want of a binary or of an input.
    pub(crate) fn without_input(solver: &Solver<'a>) -> Self {
        match solver.binary() {
            Ok(_) => Self::not_run(solver.day, None, Status::NoInput),
            Err(error) => Self::failed(solver.day, None, &error),
        }
    }

    pub(crate) fn solved(day: &'a Day, input: &Input, solution: Solution) -> Self {
        let has_answer = |&part| solution.answers.get(part).is_some();
        let complete = day.puzzle.parts_with_answers().iter().all(has_answer);
        let status = if complete { Status::Ok } else { Status::Unsolved };
        Self {
            answers: Some(solution.answers),
            nanos: solution.nanos,
            ..Self::not_run(day, Some(input), status)
        }
    }

    /// Judges a solved row by the recorded answers, and by the site's word.
    pub(crate) fn compared_with(mut self, file: &AnswersFile) -> Result<Self> {
        let expected = file.expected()?;
        let expected_count = expected.iter().count();
        self.expected = Some(expected);
        let mut objections = Vec::new();
        for (part, _, got) in self.comparisons().filter(|(_, expected, got)| expected == got) {
            let objection = file.objection(part, got)?;
            objections
                .extend(objection.map(|why| format!("{part} is {got} as recorded, but {why}")));
        }
        self.status = match self.comparisons().count() {
            _ if self.mismatches().next().is_some() || !objections.is_empty() => Status::Mismatch,
            _ if expected_count == 0 => Status::Unchecked,
            compared if compared < expected_count => Status::Unsolved,
            _ => Status::Ok,
        };
        self.faults = objections;
        Ok(self.with_guesses(file.guessed_parts()?))
    }

    /// Faults each unsolved part that has an expected answer. A guess may be there before the code.
    pub(crate) fn requiring_expected_parts(mut self) -> Self {
        let expected = self.expected.iter().flat_map(Answers::iter);
        let lost = expected
            .filter(|(part, _)| self.answer(*part).is_none() && !self.guessed.contains(part))
            .map(|(part, expected)| format!("{part} is unsolved, but {expected} is expected"));
        self.faults.extend(Vec::from_iter(lost));
        self
    }

    /// Adds what is wrong with the input, if anything is. It may be why the row has a problem.
    pub(crate) fn with_input_check(mut self, check: Result<()>) -> Self {
        match check {
            Err(fault) if self.is_problem() => self.faults.push(format!("{fault:#}")),
            Err(fault) => terminal::note(format!("{fault:#}")),
            Ok(()) => {}
        }
        self
    }

    pub(crate) fn is_problem(&self) -> bool {
        self.status.is_problem() || !self.faults.is_empty()
    }

    pub(crate) fn status_cell(&self) -> Cell {
        let colour = match self.status {
            _ if self.is_problem() => AnsiColor::Red,
            Status::Ok => AnsiColor::Green,
            _ => AnsiColor::Yellow,
        };
        Cell::styled(self.status.name(), colour.on_default())
    }

    pub(crate) fn with_guesses(self, guessed: Vec<Part>) -> Self {
        Self { guessed, ..self }
    }

    fn answer(&self, part: Part) -> Option<&str> {
        self.answers.as_ref()?.get(part)
    }

    /// Each part that has both a recorded and a computed answer, with the two in that order.
    pub(crate) fn comparisons(&self) -> impl Iterator<Item = (Part, &str, &str)> {
        let expected = self.expected.iter().flat_map(Answers::iter);
        expected.filter_map(|(part, expected)| Some((part, expected, self.answer(part)?)))
    }

    fn mismatches(&self) -> impl Iterator<Item = (Part, &str, &str)> {
        self.comparisons().filter(|(_, expected, got)| expected != got)
    }

    pub(crate) fn year_cell(&self) -> Cell {
        Cell::plain(self.day.puzzle.year().to_string())
    }

    pub(crate) fn input_cell(&self) -> Cell {
        Cell::plain(self.input.as_deref().unwrap_or("-"))
    }

    pub(crate) fn answer_cell(&self, part: Part) -> Cell {
        let asked = |expected: &Answers| expected.get(part).is_some();
        let was_run = self.answers.is_some() && self.expected.as_ref().is_none_or(asked);
        let wrong = self.mismatches().any(|(wrong, ..)| wrong == part);
        match self.answer(part) {
            Some(answer) if wrong => Cell::styled(answer, AnsiColor::Red.on_default()),
            Some(answer) => Cell::plain(answer),
            None if was_run => {
                Cell::styled(Status::Unsolved.name(), AnsiColor::Yellow.on_default())
            }
            None => Cell::styled("-", Style::new().dimmed()),
        }
    }

    fn to_json(&self) -> JsonRow<'_> {
        let errors = Vec::from_iter(self.error.iter().chain(&self.faults).map(String::as_str));
        JsonRow {
            day: &self.day.name,
            year: self.day.puzzle.year(),
            title: &self.day.title,
            input: self.input.as_deref(),
            status: self.status,
            part1: self.answer(Part::One),
            part2: self.answer(Part::Two),
            expected: self.expected.as_ref(),
            guessed: self.guessed.iter().map(|part| part.key()).collect(),
            nanos: self.nanos,
            error: (!errors.is_empty()).then(|| errors.join("\n")),
            round_nanos: self.rounds.as_deref(),
        }
    }

    /// What went wrong, as lines for the foot of the table.
    fn problems(&self) -> Vec<String> {
        let place = match &self.input {
            Some(input) => format!("{} {input}", self.day.name),
            None => self.day.name.clone(),
        };
        let mut lines = Vec::new();
        for (part, expected, got) in self.mismatches() {
            let doubt = if self.guessed.contains(&part) { " (a guess)" } else { "" };
            lines.push(format!("{place} {part}: expected {expected}{doubt}, got {got}"));
        }
        lines.extend(self.faults.iter().map(|fault| format!("{place}: {fault}")));
        if let Some(error) = &self.error {
            lines.extend(format!("{place}: {error}").lines().map(str::to_owned));
        }
        let blames_a_guess = self.mismatches().any(|(part, ..)| self.guessed.contains(&part));
        let is_refused = self.error.as_ref().is_some_and(|error| !error.contains(" panicked at "));
        if blames_a_guess || is_refused && !self.guessed.is_empty() {
            let day = &self.day.name;
            lines.push(format!(
                "This example's answers were guessed, and the guess may be at fault. Compare with \
                 `cargo xtask read {day}`; then edit its .toml, or pick another block with \
                 `cargo xtask example {day} BLOCK`."
            ));
        }
        lines
    }
}

/// Prints a table, and under it whatever went wrong in its rows.
pub(crate) fn print_table(columns: &[Column], cells: Vec<Vec<Cell>>, rows: &[Row]) -> Result<()> {
    terminal::print_styled(&table::render(columns, cells))?;
    for problems in rows.iter().map(Row::problems).filter(|lines| !lines.is_empty()) {
        terminal::say("")?;
        problems.iter().try_for_each(terminal::say)?;
    }
    Ok(())
}

/// The object that `--json` promises.
#[derive(Serialize)]
struct JsonReport<'a> {
    ok: bool,
    results: Vec<JsonRow<'a>>,
    #[serde(flatten)]
    total: Total,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    day: &'a str,
    year: i16,
    title: &'a str,
    input: Option<&'a str>,
    status: Status,
    part1: Option<&'a str>,
    part2: Option<&'a str>,
    expected: Option<&'a Answers>,
    guessed: Vec<&'static str>,
    nanos: Option<u64>,
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    round_nanos: Option<&'a [u64]>,
}

/// A command's own sum over its rows.
#[derive(Serialize)]
pub(crate) enum Total {
    #[serde(rename = "checked")]
    Checked(usize),
    #[serde(rename = "total_nanos")]
    Nanos(u64),
}

pub(crate) fn print_json(ok: bool, rows: &[Row], total: Total) -> Result<()> {
    terminal::print_json(&JsonReport {
        ok,
        results: rows.iter().map(Row::to_json).collect(),
        total,
    })
}

pub(crate) fn total_nanos(rows: &[Row]) -> u64 {
    rows.iter().filter_map(|row| row.nanos).fold(0, u64::saturating_add)
}

/// Whether some day ran and nothing went wrong.
pub(crate) fn ran_well(rows: &[Row]) -> bool {
    if rows.iter().all(|row| row.status == Status::NoInput) {
        terminal::note("there is no input to run; `cargo xtask download` fetches yours");
        return false;
    }
    !rows.iter().any(Row::is_problem)
}
