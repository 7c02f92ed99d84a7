//! The results of `run-all`, `verify` and `bench`, as a table or as JSON.

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde::Serialize;

use crate::days::runner::{DayRunner, RunFailure, RunResult};
use crate::days::{Answers, Day, Part};
use crate::output::table::{self, Column, TableCell};
use crate::output::terminal;
use crate::store::{AnswersFile, Input};

/// The result of running one day on one input.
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

/// A part that has both an expected and a computed answer.
struct ComparedPart<'a> {
    part: Part,
    expected: &'a str,
    computed: &'a str,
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
            Some(RunFailure::TimedOut(_)) => Status::TimedOut,
            _ => Status::Failed,
        };
        Self { error: Some(format!("{error:#}")), ..Self::not_run(day, input, status) }
    }

    /// Returns the only row of a day that was not run, because it has no binary or no input.
    pub(crate) fn without_input(runner: &DayRunner<'a>) -> Self {
        match runner.binary() {
            Ok(_) => Self::not_run(runner.day, None, Status::NoInput),
            Err(error) => Self::failed(runner.day, None, &error),
        }
    }

    pub(crate) fn solved(day: &'a Day, input: &Input, result: RunResult) -> Self {
        let has_answer = |&part| result.answers.get(part).is_some();
        let complete = day.puzzle.parts_with_answers().iter().all(has_answer);
        let status = if complete { Status::Ok } else { Status::Unsolved };
        Self {
            answers: Some(result.answers),
            nanos: result.nanos,
            ..Self::not_run(day, Some(input), status)
        }
    }

    /// Checks the answers of a solved row against the recorded answers and the site's verdicts.
    pub(crate) fn compared_with(mut self, file: &AnswersFile) -> Result<Self> {
        let expected = file.expected()?;
        let expected_count = expected.iter().count();
        self.expected = Some(expected);
        self.guessed = file.guessed_parts()?;

        // An answer can equal the recorded one and still be wrong, if the site has ruled it out.
        let mut faults = Vec::new();
        for ComparedPart { part, expected, computed } in self.compared_parts() {
            if computed == expected
                && let Some(objection) = file.objection(part, computed)?
            {
                faults.push(format!("{part} is {computed} as recorded, but {objection}"));
            }
        }
        self.faults = faults;

        self.status = if !self.mismatches().is_empty() || !self.faults.is_empty() {
            Status::Mismatch
        } else if expected_count == 0 {
            Status::Unchecked
        } else if self.checked_count() < expected_count {
            Status::Unsolved
        } else {
            Status::Ok
        };
        Ok(self)
    }

    /// Adds a fault for each unsolved part that has an expected answer. Guessed answers are exempt,
    /// because `download` stores them before the user has written any code.
    pub(crate) fn requiring_expected_parts(mut self) -> Self {
        let Some(expected) = &self.expected else { return self };
        for (part, answer) in expected.iter() {
            if self.answer(part).is_none() && !self.guessed.contains(&part) {
                self.faults.push(format!("{part} is unsolved, but {answer} is expected"));
            }
        }
        self
    }

    /// Reports a failed check of the input. If the row has a problem, the input may be its cause,
    /// so the failure is listed with it. Otherwise the failure is only a note.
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

    pub(crate) fn status_cell(&self) -> TableCell {
        let colour = match self.status {
            _ if self.is_problem() => AnsiColor::Red,
            Status::Ok => AnsiColor::Green,
            _ => AnsiColor::Yellow,
        };
        TableCell::styled(self.status.name(), colour.on_default())
    }

    pub(crate) fn with_guesses(self, guessed: Vec<Part>) -> Self {
        Self { guessed, ..self }
    }

    fn answer(&self, part: Part) -> Option<&str> {
        self.answers.as_ref()?.get(part)
    }

    /// Returns how many of the computed answers were compared with an expected one.
    pub(crate) fn checked_count(&self) -> usize {
        self.compared_parts().len()
    }

    fn compared_parts(&self) -> Vec<ComparedPart<'_>> {
        let mut parts = Vec::new();
        for (part, expected) in self.expected.iter().flat_map(Answers::iter) {
            if let Some(computed) = self.answer(part) {
                parts.push(ComparedPart { part, expected, computed });
            }
        }
        parts
    }

    fn mismatches(&self) -> Vec<ComparedPart<'_>> {
        let mut parts = self.compared_parts();
        parts.retain(|compared| compared.computed != compared.expected);
        parts
    }

    pub(crate) fn year_cell(&self) -> TableCell {
        TableCell::plain(self.day.puzzle.year().to_string())
    }

    pub(crate) fn input_cell(&self) -> TableCell {
        TableCell::plain(self.input.as_deref().unwrap_or("-"))
    }

    pub(crate) fn answer_cell(&self, part: Part) -> TableCell {
        // `verify` runs only the parts that have an expected answer.
        let was_asked = self.expected.as_ref().is_none_or(|expected| expected.get(part).is_some());
        let was_run = was_asked && self.answers.is_some();
        let is_wrong = self.mismatches().iter().any(|mismatch| mismatch.part == part);
        match self.answer(part) {
            Some(answer) if is_wrong => TableCell::styled(answer, AnsiColor::Red.on_default()),
            Some(answer) => TableCell::plain(answer),
            None if was_run => {
                TableCell::styled(Status::Unsolved.name(), AnsiColor::Yellow.on_default())
            }
            None => TableCell::styled("-", Style::new().dimmed()),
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
            error: if errors.is_empty() { None } else { Some(errors.join("\n")) },
            round_nanos: self.rounds.as_deref(),
        }
    }

    /// Returns what went wrong, as lines to print under the table.
    fn problems(&self) -> Vec<String> {
        let label = match &self.input {
            Some(input) => format!("{} {input}", self.day.name),
            None => self.day.name.clone(),
        };
        let mut lines = Vec::new();
        for ComparedPart { part, expected, computed } in self.mismatches() {
            let doubt = if self.guessed.contains(&part) { " (a guess)" } else { "" };
            lines.push(format!("{label} {part}: expected {expected}{doubt}, got {computed}"));
        }
        lines.extend(self.faults.iter().map(|fault| format!("{label}: {fault}")));
        if let Some(error) = &self.error {
            lines.extend(format!("{label}: {error}").lines().map(str::to_owned));
        }
        if self.guess_may_be_wrong() {
            let day = &self.day.name;
            lines.push(format!(
                "This example's answers were guessed, and the guess may be at fault. Compare with \
                 `cargo xtask read {day}`; then edit its .toml, or pick another block with \
                 `cargo xtask example {day} BLOCK`."
            ));
        }
        lines
    }

    /// Whether the row's problem could come from a wrong guess at the example or at its answers.
    fn guess_may_be_wrong(&self) -> bool {
        let differs_from_guess =
            self.mismatches().iter().any(|mismatch| self.guessed.contains(&mismatch.part));
        // A panic is a bug in the day, but another error may mean that the text is not an input.
        let input_was_rejected =
            self.error.as_ref().is_some_and(|error| !error.contains(" panicked at "));
        differs_from_guess || (input_was_rejected && !self.guessed.is_empty())
    }
}

pub(crate) fn time_cell(nanos: Option<u64>) -> TableCell {
    match nanos {
        Some(nanos) => TableCell::plain(table::duration(nanos)),
        None => TableCell::plain("-"),
    }
}

/// Prints a table, and under it whatever went wrong in its rows.
pub(crate) fn print_table(
    columns: &[Column],
    cells: Vec<Vec<TableCell>>,
    rows: &[Row],
) -> Result<()> {
    terminal::print_styled(&table::render(columns, cells))?;
    for problems in rows.iter().map(Row::problems).filter(|lines| !lines.is_empty()) {
        terminal::say("")?;
        terminal::say_each(&problems)?;
    }
    Ok(())
}

/// The object that `--json` prints.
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

/// The total over all rows, which is a count for `verify` and a time for the other commands.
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

/// Returns whether some day ran and nothing went wrong. Prints a note if no day had an input.
pub(crate) fn ran_well(rows: &[Row]) -> bool {
    if rows.iter().all(|row| row.status == Status::NoInput) {
        terminal::note("there is no input to run; `cargo xtask download` fetches yours");
        return false;
    }
    !rows.iter().any(Row::is_problem)
}
