//! Stores the accepted answers and the stars that a puzzle's page shows.

use anyhow::Result;

use crate::commands::origin;
use crate::days::{Answers, Day, Part};
use crate::output::terminal;
use crate::store::{AnswersFile, Editor, Input};

/// Answers that the site has accepted, on their way into an answers file.
pub(super) struct Import<'a> {
    pub(super) day: &'a Day,
    pub(super) input: &'a Input,
    pub(super) accepted: &'a Answers,
    /// The fingerprint of the token whose page shows them. `None` if no page was fetched.
    pub(super) shown_to: Option<&'a str>,
    pub(super) force: bool,
}

/// The result of importing one part's answer.
struct Outcome {
    message: String,
    /// Whether the answers file agrees with the site.
    agrees: bool,
}

impl Import<'_> {
    /// Returns whether the stored answers agree with the site's.
    pub(super) fn run(&self, editor: &Editor) -> Result<bool> {
        let mut agrees = true;
        let mut lines = Vec::new();
        editor.update(|file| {
            for &part in self.day.puzzle.parts_with_answers() {
                let outcome = self.import_answer(file, part)?;
                self.import_star(file, part)?;
                agrees &= outcome.agrees;
                lines.push(format!("{} {part}: {}", self.day.name, outcome.message));
            }
            Ok(())
        })?;
        terminal::say_each(&lines)?;
        Ok(agrees)
    }

    fn import_answer(&self, file: &mut AnswersFile, part: Part) -> Result<Outcome> {
        let had_star = match self.shown_to {
            Some(token) => file.has_star(token, part)?,
            None => false,
        };
        Ok(match (self.accepted.get(part), file.accepted()?.get(part)) {
            (None, None) => Outcome { message: "no accepted answer yet".to_owned(), agrees: true },
            (None, Some(stored)) if had_star => self.conflict("no answer", stored),
            (None, Some(stored)) => {
                let message = format!(
                    "the site accepted {stored} for this input, but this account has no star for \
                     it yet; `cargo xtask submit` sends it"
                );
                Outcome { message, agrees: true }
            }
            (Some(shown), Some(stored)) if shown != stored => self.conflict(shown, stored),
            (Some(shown), _) => {
                let change = file.accept(part, shown, self.force)?;
                let message = format!("the site accepted {shown} ({change})");
                Outcome { message, agrees: change.agrees() }
            }
        })
    }

    fn import_star(&self, file: &mut AnswersFile, part: Part) -> Result<()> {
        let Some(token) = self.shown_to else { return Ok(()) };
        let shown = self.accepted.get(part);
        if shown.is_some() && shown == file.accepted()?.get(part) {
            file.add_star(token, part)
        } else {
            file.remove_star(token, part)
        }
    }

    fn conflict(&self, shown: &str, stored: &str) -> Outcome {
        let message = origin::conflict_message(self.input, shown, stored);
        Outcome { message, agrees: false }
    }
}
