//! Opens an answers file, and reads and edits the answers and verdicts for its input.

use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::wrong_answers::{Hint, WrongAnswers};
use crate::days::{Answers, Part};
use crate::output::terminal;
use crate::store::document::Document;

/// An answers file, which need not exist yet. Only an `Editor` can save changes to it.
pub(crate) struct AnswersFile {
    pub(super) document: Document,
}

/// What became of an answer that was offered for recording.
pub(crate) enum Change {
    Recorded,
    AlreadyRecorded,
    Replaced { old: String },
    Withheld { old: String, is_guess: bool },
}

impl AnswersFile {
    /// Opens the file and checks every key that xtask uses, so that a mistake in it is reported
    /// before anything is sent or written.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = Self { document: Document::open(path)? };
        file.recorded()?;
        file.accepted()?;
        file.guessed_parts()?;
        file.check_origin_keys()?;
        file.check_account_keys()?;
        for part in Part::BOTH {
            file.wrong_answers(part)?;
        }
        Ok(file)
    }

    /// Whether the file holds any answer, right or wrong.
    pub(crate) fn has_answers(&self) -> Result<bool> {
        let has_verdicts = !self.wrong_answers(Part::One)?.is_empty()
            || !self.wrong_answers(Part::Two)?.is_empty();
        Ok(has_verdicts || !self.expected()?.is_empty())
    }

    pub(crate) fn recorded(&self) -> Result<Answers> {
        Ok(Answers {
            part1: self.recorded_answer(Part::One)?,
            part2: self.recorded_answer(Part::Two)?,
        })
    }

    fn recorded_answer(&self, part: Part) -> Result<Option<String>> {
        let answer = self.document.text(&[part.key()])?;
        // People leave `part2 = ""` as a placeholder.
        Ok(answer.filter(|answer| !answer.is_empty()))
    }

    /// What the day must give: the recorded answers, and the accepted ones where none is recorded.
    pub(crate) fn expected(&self) -> Result<Answers> {
        let recorded = self.recorded()?;
        let accepted = self.accepted()?;
        Ok(Answers {
            part1: recorded.part1.or(accepted.part1),
            part2: recorded.part2.or(accepted.part2),
        })
    }

    /// Returns the parts whose recorded answer is a guess from the statement. An answer that the
    /// user has changed no longer counts as a guess.
    pub(crate) fn guessed_parts(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for (part, answer) in self.recorded()?.iter() {
            let guess = self.document.text(&guessed(part))?;
            if guess.as_deref() == Some(answer) {
                parts.push(part);
            }
        }
        Ok(parts)
    }

    /// Records a guess, and returns whether it did so. It does not if the part has an answer, or if
    /// the user has deleted an earlier guess, whose `guessed` key is then still there.
    pub(crate) fn guess(&mut self, part: Part, answer: &str) -> Result<bool> {
        if self.recorded()?.get(part).is_some() || self.document.text(&guessed(part))?.is_some() {
            return Ok(false);
        }
        let key = part.key();
        let comment = format!(
            "xtask guessed {key} from the statement. Once you change {key}, it is no longer a guess"
        );
        self.document.set(&[key], answer)?;
        self.document.set_dotted(guessed(part), answer, &comment)?;
        Ok(true)
    }

    pub(crate) fn forget_guesses(&mut self) -> Result<()> {
        for part in self.guessed_parts()? {
            self.document.remove(&[part.key()]);
        }
        for part in Part::BOTH {
            self.document.remove(&guessed(part));
        }
        Ok(())
    }

    /// Removes all answers and verdicts. The user's own keys and the accounts' tables stay.
    pub(crate) fn forget_answers(&mut self) -> Result<()> {
        self.forget_guesses()?;
        for part in Part::BOTH {
            self.document.remove(&[part.key()]);
            self.document.remove(&["site", part.key()]);
        }
        Ok(())
    }

    /// Removes each recorded answer that the site has not accepted.
    pub(crate) fn forget_unaccepted_answers(&mut self) -> Result<()> {
        let accepted = self.accepted()?;
        for (part, recorded) in self.recorded()?.iter() {
            if accepted.get(part) != Some(recorded) {
                self.document.remove(&[part.key()]);
            }
        }
        Ok(())
    }

    /// Points out keys such as `Part_1`, which leave an answer unchecked.
    pub(crate) fn note_misspelt_keys(&self) {
        for key in self.document.keys() {
            let meant = key.to_lowercase().replace(['_', '-', ' '], "");
            if key != meant && Part::BOTH.iter().any(|part| part.key() == meant) {
                let path = self.document.path().display();
                terminal::note(format!("{path}: `{key}` is ignored; did you mean `{meant}`?"));
            }
        }
    }

    /// Records an answer. If a different one is recorded already, only `force` replaces it.
    pub(crate) fn record(&mut self, part: Part, answer: &str, force: bool) -> Result<Change> {
        let change = match self.recorded()?.get(part).map(str::to_owned) {
            None => Change::Recorded,
            Some(old) if old == answer => return Ok(Change::AlreadyRecorded),
            Some(old) if force => Change::Replaced { old },
            Some(old) => {
                let is_guess = self.guessed_parts()?.contains(&part);
                return Ok(Change::Withheld { old, is_guess });
            }
        };
        self.document.set(&[part.key()], answer)?;
        Ok(change)
    }

    pub(crate) fn accepted(&self) -> Result<Answers> {
        Ok(Answers {
            part1: self.document.text(&site_key(Part::One, "accepted"))?,
            part2: self.document.text(&site_key(Part::Two, "accepted"))?,
        })
    }

    pub(crate) fn wrong_answers(&self, part: Part) -> Result<WrongAnswers> {
        Ok(WrongAnswers {
            refused: self.document.texts(&site_key(part, "refused"))?,
            too_low: self.document.integer(&site_key(part, "too_low"))?,
            too_high: self.document.integer(&site_key(part, "too_high"))?,
        })
    }

    /// Returns why the site would not accept `answer`, if its earlier verdicts show that.
    pub(crate) fn objection(&self, part: Part, answer: &str) -> Result<Option<String>> {
        Ok(match self.accepted()?.get(part) {
            Some(accepted) if accepted == answer => None,
            Some(accepted) => Some(format!("the site accepted {accepted}")),
            None => self.wrong_answers(part)?.objection(answer),
        })
    }

    /// Remembers that the site accepted an answer, and [records](Self::record) it.
    pub(crate) fn accept(&mut self, part: Part, answer: &str, force: bool) -> Result<Change> {
        if self.accepted()?.get(part) != Some(answer) {
            self.document.set(&site_key(part, "accepted"), answer)?;
        }
        self.document.remove(&site_key(part, "unjudged"));
        self.record(part, answer, force)
    }

    /// Remembers that the site refused an answer. The answer must have passed [`Self::objection`],
    /// so that a new bound is tighter than the stored one.
    pub(crate) fn refuse(&mut self, part: Part, answer: &str, hint: Option<Hint>) -> Result<()> {
        self.document.push(&site_key(part, "refused"), answer)?;
        self.document.remove_from_list(&site_key(part, "unjudged"), answer)?;
        let is_number = answer.parse::<i128>().is_ok();
        if !is_number {
            return Ok(());
        }
        match hint {
            Some(Hint::TooLow) => self.document.set(&site_key(part, "too_low"), answer),
            Some(Hint::TooHigh) => self.document.set(&site_key(part, "too_high"), answer),
            None => Ok(()),
        }
    }
}

fn guessed(part: Part) -> [&'static str; 2] {
    ["guessed", part.key()]
}

/// Returns a key in the site's table for a part, such as `site.part1.accepted`.
pub(super) fn site_key(part: Part, name: &str) -> [&str; 3] {
    ["site", part.key(), name]
}

impl Change {
    /// Whether the file now holds the answer that was offered.
    pub(crate) fn agrees(&self) -> bool {
        !matches!(self, Self::Withheld { .. })
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Recorded => write!(f, "recorded"),
            Self::AlreadyRecorded => write!(f, "already recorded"),
            Self::Replaced { old } => write!(f, "recorded in place of {old}"),
            Self::Withheld { old, is_guess } => {
                let kind = if *is_guess { "guessed" } else { "recorded" };
                write!(f, "differs from the {kind} {old}; --force replaces it")
            }
        }
    }
}
