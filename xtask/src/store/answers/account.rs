//! The keys that apply to one account: its stars, its lockout and its unjudged answers.
//!
//! A *lockout* is the time for which the site takes no answer, after a wrong one. An answer is
//! *unjudged* if it may have reached the site, but no verdict was stored.
//!
//! Accounts can share an input, so each has a table, named by the fingerprint of its token. A
//! lockout or an unjudged answer outside those tables has no known owner, and applies to everyone.

use std::time::SystemTime;

use anyhow::Result;

use super::file::{AnswersFile, site_key};
use crate::days::Part;

const TOKENS: &[&str] = &["site", "tokens"];
const EVERYONES_WAIT: &[&str] = &["site", "wait_until"];

impl AnswersFile {
    pub(super) fn check_account_keys(&self) -> Result<()> {
        self.document.timestamp(EVERYONES_WAIT)?;
        for part in Part::BOTH {
            self.document.texts(&site_key(part, "unjudged"))?;
        }
        for token in self.document.keys_in(TOKENS)? {
            self.document.timestamp(&wait_until(token))?;
            self.document.texts(&solved_parts(token))?;
            for part in Part::BOTH {
                self.document.texts(&unjudged(token, part))?;
            }
        }
        Ok(())
    }

    /// Whether the site has shown that this token's account solved the part.
    pub(crate) fn has_star(&self, token: &str, part: Part) -> Result<bool> {
        self.document.list_contains(&solved_parts(token), part.key())
    }

    pub(crate) fn add_star(&mut self, token: &str, part: Part) -> Result<()> {
        self.document.push_if_missing(&solved_parts(token), part.key())?;
        self.document.remove(&unjudged(token, part));
        Ok(())
    }

    pub(crate) fn remove_star(&mut self, token: &str, part: Part) -> Result<()> {
        self.document.remove_from_list(&solved_parts(token), part.key())
    }

    /// Whether this token may have sent the answer without a verdict being stored.
    pub(crate) fn is_unjudged(&self, token: &str, part: Part, answer: &str) -> Result<bool> {
        let by_this_token = self.document.list_contains(&unjudged(token, part), answer)?;
        let by_unknown_token = self.document.list_contains(&site_key(part, "unjudged"), answer)?;
        Ok(by_this_token || by_unknown_token)
    }

    /// Stores an answer as unjudged, just before it is sent.
    pub(crate) fn mark_sent(&mut self, token: &str, part: Part, answer: &str) -> Result<()> {
        self.unmark_sent(token, part, answer)?;
        self.document.push(&unjudged(token, part), answer)
    }

    /// Undoes [`Self::mark_sent`], once it is known what became of the answer.
    pub(crate) fn unmark_sent(&mut self, token: &str, part: Part, answer: &str) -> Result<()> {
        self.document.remove_from_list(&unjudged(token, part), answer)
    }

    /// The end of this token's latest lockout.
    pub(crate) fn wait_until(&self, token: &str) -> Result<Option<SystemTime>> {
        let own = self.document.timestamp(&wait_until(token))?;
        let everyones = self.document.timestamp(EVERYONES_WAIT)?;
        Ok(own.max(everyones))
    }

    pub(crate) fn set_wait_until(&mut self, token: &str, deadline: SystemTime) -> Result<()> {
        let deadline: toml_edit::Datetime =
            humantime::format_rfc3339(deadline).to_string().parse()?;
        self.document.set(&wait_until(token), deadline)
    }
}

fn solved_parts(token: &str) -> [&str; 4] {
    ["site", "tokens", token, "solved_parts"]
}

fn wait_until(token: &str) -> [&str; 4] {
    ["site", "tokens", token, "wait_until"]
}

fn unjudged(token: &str, part: Part) -> [&str; 4] {
    let name = match part {
        Part::One => "unjudged_part1",
        Part::Two => "unjudged_part2",
    };
    ["site", "tokens", token, name]
}
