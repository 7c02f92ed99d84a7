//! The Advent calendar: which puzzles exist, when each opens, and their two parts.

use std::fmt;
use std::time::SystemTime;

use anyhow::{Result, ensure};
use clap::ValueEnum;
use serde::{Deserialize, Serialize};

/// A year and a day on which there is, or will be, a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Puzzle {
    year: i16,
    day: i8,
}

impl Puzzle {
    pub(crate) fn new(year: i64, day: i64) -> Result<Self> {
        ensure!(
            (2015..=9999).contains(&year),
            "there is no year {year}: a year has four digits, from 2015 on, and comes before the day"
        );
        let year = i16::try_from(year)?;
        let last = last_day(year);
        ensure!(
            (1..=last.into()).contains(&day),
            "there is no day {day}: {year} has days 1 to {last}"
        );
        let day = i8::try_from(day)?;
        Ok(Self { year, day })
    }

    pub(crate) fn year(self) -> i16 {
        self.year
    }

    pub(crate) fn day(self) -> i8 {
        self.day
    }

    /// Returns when the puzzle opens: at midnight in UTC-5, wherever the user is.
    pub(crate) fn opens(self) -> SystemTime {
        humantime::parse_rfc3339(&format!("{}-12-{:02}T05:00:00Z", self.year, self.day))
            .expect("`new` accepts only valid dates")
    }

    /// The parts that take an answer. The last day's second star is a button.
    pub(crate) fn parts_with_answers(self) -> &'static [Part] {
        if self.day == last_day(self.year) { &[Part::One] } else { &Part::BOTH }
    }
}

fn last_day(year: i16) -> i8 {
    if year < 2025 { 25 } else { 12 }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} day {}", self.year, self.day)
    }
}

/// One half of a puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
pub(crate) enum Part {
    #[value(name = "1")]
    One = 1,
    #[value(name = "2")]
    Two = 2,
}

impl Part {
    pub(crate) const BOTH: [Self; 2] = [Self::One, Self::Two];

    pub(crate) fn number(self) -> u8 {
        self as u8
    }

    /// The part's key in an answers file.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::One => "part1",
            Self::Two => "part2",
        }
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "part {}", self.number())
    }
}

/// An answer for each part that has one.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize, Serialize)]
pub(crate) struct Answers {
    pub(crate) part1: Option<String>,
    pub(crate) part2: Option<String>,
}

impl Answers {
    pub(crate) fn only(part: Part, answer: &str) -> Self {
        let answer = Some(answer.to_owned());
        match part {
            Part::One => Self { part1: answer, part2: None },
            Part::Two => Self { part1: None, part2: answer },
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.part1.is_none() && self.part2.is_none()
    }

    pub(crate) fn get(&self, part: Part) -> Option<&str> {
        match part {
            Part::One => self.part1.as_deref(),
            Part::Two => self.part2.as_deref(),
        }
    }

    /// Whether each answer of `other` is here too.
    pub(crate) fn contains(&self, other: &Self) -> bool {
        other.iter().all(|(part, answer)| self.get(part) == Some(answer))
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (Part, &str)> {
        Part::BOTH.into_iter().filter_map(|part| Some((part, self.get(part)?)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_calendar_shrinks_to_twelve_days_in_2025() {
        for (year, day, seconds) in [
            (2015, 1, 1_448_946_000),
            (2024, 25, 1_735_102_800),
            (2025, 12, 1_765_515_600),
            (9999, 12, 253_400_590_800),
        ] {
            let opens = Puzzle::new(year, day).unwrap().opens();
            assert_eq!(opens.duration_since(SystemTime::UNIX_EPOCH).unwrap().as_secs(), seconds);
        }
        for (year, day) in [(2014, 1), (2020, 0), (2024, 26), (2025, 13), (10_000, 1)] {
            assert!(Puzzle::new(year, day).is_err(), "{year} {day}");
        }
    }

    #[test]
    fn only_the_last_day_has_a_single_answer() {
        let count = |year, day| Puzzle::new(year, day).unwrap().parts_with_answers().len();
        assert_eq!([count(2024, 12), count(2024, 25), count(2025, 12)], [2, 1, 1]);
    }
}
