//! Which day the user means by `20`, `day20`, `2024/20` or `day20-2024`.

use anyhow::{Result, bail, ensure};

use crate::days::{Day, Workspace};
use crate::output::terminal;

/// A mistake in the arguments that clap cannot see, such as a day that the workspace does not have.
/// Like clap's own errors, it gives exit status 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct WrongUsage(pub(crate) String);

/// What to do with a bare number such as `20`, if several years have a day 20.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SharedNumber {
    /// Take the crate named `day20`. This suits commands whose table shows what they ran.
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
            let all_names = listed(&days);
            days.retain(|day| day.puzzle.year() == year);
            ensure!(
                !days.is_empty(),
                WrongUsage(format!("there is no day of {year}; the days are: {all_names}"))
            );
        }
        Ok(Self { days, year, shared_number })
    }

    /// The days that the user named, each once, or all of them if none was named.
    pub(crate) fn select(&self, names: &[String]) -> Result<Vec<&'a Day>> {
        if names.is_empty() {
            return Ok(self.days.clone());
        }
        let mut crate_names = Vec::new();
        for name in names {
            crate_names.push(&self.find(name)?.name);
        }
        let mut days = self.days.clone();
        days.retain(|day| crate_names.contains(&&day.name));
        Ok(days)
    }

    pub(crate) fn find(&self, name: &str) -> Result<&'a Day> {
        let lower = name.to_ascii_lowercase();
        if let Some(day) = self.called(name).or_else(|| self.called(&lower)) {
            return Ok(day);
        }
        let day = match lower.parse() {
            Ok(number) => self.with_number(number)?,
            Err(_) => self.with_year(&lower),
        };
        day.ok_or_else(|| self.no_such_day(name).into())
    }

    fn no_such_day(&self, name: &str) -> WrongUsage {
        let of_year = self.year.map(|year| format!(" of {year}")).unwrap_or_default();
        let is_year = name.parse().is_ok_and(|number: u16| number >= 2015);
        let hint = if is_year {
            format!("a year goes with its day, as {name}/5; ")
        } else {
            String::new()
        };
        let days = listed(&self.days);
        WrongUsage(format!(
            "there is no day `{name}`{of_year}; {hint}the days{of_year} are: {days}"
        ))
    }

    /// Finds the day with this crate name. `day7` finds `day07` too.
    fn called(&self, name: &str) -> Option<&'a Day> {
        let number = name.strip_prefix("day").and_then(|number| number.parse::<u8>().ok());
        let padded = number.map(|number| format!("day{number:02}"));
        self.days.iter().copied().find(|day| day.name == name || Some(&day.name) == padded.as_ref())
    }

    /// Finds the day written as `2024/20` or `day20-2024`, with or without the word `day`.
    fn with_year(&self, name: &str) -> Option<&'a Day> {
        let (year, number) = match name.split_once('/') {
            Some(year_and_number) => year_and_number,
            None => {
                let (number, year) = name.split_once('-')?;
                (year, number)
            }
        };
        let year: i16 = year.parse().ok()?;
        let number: i8 = number.trim_start_matches("day").parse().ok()?;
        self.days
            .iter()
            .copied()
            .find(|day| day.puzzle.year() == year && day.puzzle.day() == number)
    }

    fn with_number(&self, number: i8) -> Result<Option<&'a Day>> {
        let mut days = self.days.clone();
        days.retain(|day| day.puzzle.day() == number);
        if days.len() < 2 {
            return Ok(days.pop());
        }
        let full_name = |day: &&Day| format!("{}/{number} ({})", day.puzzle.year(), day.name);
        let choices = Vec::from_iter(days.iter().map(full_name)).join(" or ");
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
