//! Which day the user means by `20`, `day20`, `2024/20` or `day20-2024`.

use anyhow::{Result, bail, ensure};

use crate::days::{Day, Workspace};
use crate::output::terminal;

/// A mistake in the arguments that only the workspace could reveal. It exits 2, as clap's do.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WrongUsage(pub(crate) String);

/// What to do with a bare number that days of several years have.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharedNumber {
    /// Take `20` for `day20`. This suits commands whose table shows what they ran.
    MeansCrateName,
    /// Refuse it. This suits commands for which the wrong year is costly or confusing.
    IsRefused,
}

/// The days of a workspace, or of one year of it.
pub(crate) struct Days<'a> {
    days: Vec<&'a Day>,
    year: Option<i16>,
    shared_number: SharedNumber,
}

impl<'a> Days<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        year: Option<i16>,
        shared_number: SharedNumber,
    ) -> Result<Self> {
        ensure!(
            !workspace.days.is_empty(),
            "the workspace has no days; add one with `cargo xtask new YEAR DAY`"
        );
        let mut days = Vec::from_iter(&workspace.days);
        if let Some(year) = year {
            let all = listed(&days);
            days.retain(|day| day.puzzle.year() == year);
            ensure!(
                !days.is_empty(),
                WrongUsage(format!("no day is of {year}; the days are: {all}"))
            );
        }
        Ok(Self { days, year, shared_number })
    }

    /// The days that the user named, each once, or all of them if none was named.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<&'a Day>> {
        let named = names.iter().map(|name| Ok(&self.find(name)?.name));
        let named = named.collect::<Result<Vec<_>>>()?;
        let wanted = |day: &&Day| named.is_empty() || named.contains(&&day.name);
        Ok(self.days.iter().copied().filter(wanted).collect())
    }

    pub(crate) fn find(&self, name: &str) -> Result<&'a Day> {
        let lower = name.to_ascii_lowercase();
        let found = self.called(name).or_else(|| self.called(&lower));
        let found = match (found, lower.parse()) {
            (None, Ok(number)) => self.with_number(number)?,
            _ => found.or_else(|| self.with_year(&lower)),
        };
        found.ok_or_else(|| {
            let year = self.year.map(|year| format!(" of {year}")).unwrap_or_default();
            let days = listed(&self.days);
            let is_year = name.parse().is_ok_and(|number: u16| number >= 2015);
            let hint = if is_year {
                format!("a year goes with its day, as {name}/5; ")
            } else {
                String::new()
            };
            WrongUsage(format!("there is no day `{name}`{year}; {hint}the days{year} are: {days}"))
                .into()
        })
    }

    /// The crate of this name, in which `day7` stands for `day07`.
    fn called(&self, name: &str) -> Option<&'a Day> {
        let number = name.strip_prefix("day").and_then(|number| number.parse::<u8>().ok());
        let padded = number.map(|number| format!("day{number:02}"));
        self.days.iter().copied().find(|day| day.name == name || Some(&day.name) == padded.as_ref())
    }

    /// The day written as `2024/20` or `day20-2024`, with or without the word `day`.
    fn with_year(&self, name: &str) -> Option<&'a Day> {
        let swapped = || name.split_once('-').map(|(number, year)| (year, number));
        let (year, number) = name.split_once('/').or_else(swapped)?;
        let wanted = (year.parse().ok()?, number.trim_start_matches("day").parse().ok()?);
        self.days.iter().copied().find(|day| (day.puzzle.year(), day.puzzle.day()) == wanted)
    }

    fn with_number(&self, number: i8) -> Result<Option<&'a Day>> {
        let mut days = self.days.clone();
        days.retain(|day| day.puzzle.day() == number);
        if days.len() < 2 {
            return Ok(days.pop());
        }
        let spelt = |day: &&Day| format!("{}/{number} ({})", day.puzzle.year(), day.name);
        let choices = Vec::from_iter(days.iter().map(spelt)).join(" or ");
        let advice = format!("several years have a day {number}; write {choices}");
        match self.called(&format!("day{number}")) {
            Some(day) if self.shared_number == SharedNumber::MeansCrateName => {
                terminal::note(format!("taking {} alone: {advice}", day.name));
                Ok(Some(day))
            }
            _ => bail!(WrongUsage(advice)),
        }
    }
}

fn listed(days: &[&Day]) -> String {
    Vec::from_iter(days.iter().map(|day| day.name.as_str())).join(", ")
}
