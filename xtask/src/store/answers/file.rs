//! Opens an answers file, and reads and edits the answers and verdicts that hold for its input.

use std::fmt;
use std::path::Path;

use anyhow::Result;

use super::history::{Hint, History};
use crate::days::{Answers, Part};
use crate::output::terminal;
use crate::store::document::Document;

/// An answers file, which need not exist yet. Edits last only if made through an `Editor`.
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
    /// Checks every key that is ours, so that a fault shows before anything is sent or written.
    pub(crate) fn open(path: &Path) -> Result<Self> {
        let file = Self { document: Document::open(path)? };
        file.recorded()?;
        file.accepted()?;
        file.guessed_parts()?;
        file.check_origin_keys()?;
        file.check_account_keys()?;
        for part in Part::BOTH {
            file.history(part)?;
        }
        Ok(file)
    }

    /// Whether the file holds any answer, right or wrong.
    pub(crate) fn has_answers(&self) -> Result<bool> {
        let has_verdicts =
            !self.history(Part::One)?.is_empty() || !self.history(Part::Two)?.is_empty();
        Ok(has_verdicts || self.expected()? != Answers::default())
    }

    pub(crate) fn recorded(&self) -> Result<Answers> {
        // People leave `part2 = ""` as a placeholder.
        let answer = |part: Part| {
            self.document.text(&[part.key()]).map(|text| text.filter(|text| !text.is_empty()))
        };
        Ok(Answers { part1: answer(Part::One)?, part2: answer(Part::Two)? })
    }

    /// What the day must give: the recorded answers, and the accepted ones where none is recorded.
    pub(crate) fn expected(&self) -> Result<Answers> {
        let (recorded, accepted) = (self.recorded()?, self.accepted()?);
        Ok(Answers {
            part1: recorded.part1.or(accepted.part1),
            part2: recorded.part2.or(accepted.part2),
        })
    }

    /// The parts whose recorded answer is a guess. One that the user has changed no longer is.
    pub(crate) fn guessed_parts(&self) -> Result<Vec<Part>> {
        let mut parts = Vec::new();
        for (part, answer) in self.recorded()?.iter() {
            let guess = self.document.text(&guessed(part))?;
            parts.extend((guess.as_deref() == Some(answer)).then_some(part));
        }
        Ok(parts)
    }

    /// Records a guess, and says whether it did. A part that has an answer gets none, and neither
    /// does one whose guess the user has deleted.
    pub(crate) fn guess(&mut self, part: Part, answer: &str) -> Result<bool> {
        if self.recorded()?.get(part).is_some() || self.document.text(&guessed(part))?.is_some() {
            return Ok(false);
        }
        self.document.set(&[part.key()], answer)?;
        let comment = format!("{} is a guess from the statement while it equals this", part.key());
        self.document.set_dotted(guessed(part), answer, &comment).map(|()| true)
    }

    pub(crate) fn forget_guesses(&mut self) -> Result<()> {
        self.guessed_parts()?.iter().for_each(|part| self.document.remove(&[part.key()]));
        Part::BOTH.into_iter().for_each(|part| self.document.remove(&guessed(part)));
        Ok(())
    }

    /// Removes all that held for one input alone. The user's keys stay, and so do the accounts'.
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

    /// Records an answer, but over a different one only by `force`.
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
            part1: self.document.text(&said(Part::One, "accepted"))?,
            part2: self.document.text(&said(Part::Two, "accepted"))?,
        })
    }

    pub(crate) fn history(&self, part: Part) -> Result<History> {
        Ok(History {
            refused: self.document.texts(&said(part, "refused"))?,
            too_low: self.document.integer(&said(part, "too_low"))?,
            too_high: self.document.integer(&said(part, "too_high"))?,
        })
    }

    /// Why the site would not accept `answer`, going by all that it has said.
    pub(crate) fn objection(&self, part: Part, answer: &str) -> Result<Option<String>> {
        Ok(match self.accepted()?.get(part) {
            Some(accepted) => (accepted != answer).then(|| format!("the site accepted {accepted}")),
            None => self.history(part)?.objection(answer),
        })
    }

    /// Remembers that the site accepted an answer, and [records](Self::record) it.
    pub(crate) fn accept(&mut self, part: Part, answer: &str, force: bool) -> Result<Change> {
        if self.accepted()?.get(part) != Some(answer) {
            self.document.set(&said(part, "accepted"), answer)?;
        }
        self.document.remove(&said(part, "unjudged"));
        self.record(part, answer, force)
    }

    /// Remembers that the site refused an answer, which [`Self::objection`] had let through.
    pub(crate) fn refuse(&mut self, part: Part, answer: &str, hint: Option<Hint>) -> Result<()> {
        self.document.push(&said(part, "refused"), answer)?;
        self.document.pull(&said(part, "unjudged"), answer)?;
        match hint.filter(|_| answer.parse::<i128>().is_ok()) {
            Some(Hint::TooLow) => self.document.set(&said(part, "too_low"), answer),
            Some(Hint::TooHigh) => self.document.set(&said(part, "too_high"), answer),
            None => Ok(()),
        }
    }
}

fn guessed(part: Part) -> [&'static str; 2] {
    ["guessed", part.key()]
}

/// The key of something that the site said about a part.
pub(super) fn said(part: Part, what: &str) -> [&str; 3] {
    ["site", part.key(), what]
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
