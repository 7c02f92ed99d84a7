//! What the site's replies mean. Most have status 200, so their meaning is read from their text.

use std::time::Duration;

use puzzle_kit::input::{check_is_input, decode};

use super::messages::Reply;
use crate::days::Answers;
use crate::statement::Statement;
use crate::store::Hint;

/// Why a reply does not hold what was asked for.
pub(super) enum ReplyError {
    LoggedOut,
    Locked,
    NotFound,
    ServerError,
    /// The reply has status 200 but is not plain text. Holds a phrase such as "of type text/html".
    NotPlainText(String),
    Unexpected,
}

/// A puzzle's page, as the user who is logged in sees it.
pub(crate) struct Page {
    pub(crate) accepted: Answers,
    pub(crate) statement: Option<Statement>,
}

/// The site's reply to an answer.
pub(crate) enum Verdict {
    Right,
    Wrong {
        hint: Option<Hint>,
        wait: Option<Duration>,
    },
    /// The answer was not judged.
    TooSoon {
        wait: Option<Duration>,
    },
    /// The answer was not judged, because the part is solved already or not yet open.
    WrongLevel,
}

impl Reply {
    /// Returns the text, unless the reply is an error or a logged-out page. The latter has status
    /// 200, and could otherwise be mistaken for the page of an unsolved puzzle.
    fn checked_text(&self) -> Result<&str, ReplyError> {
        const LOGGED_OUT: [&str; 3] =
            ["[Log In]", "To play, please identify yourself", "Puzzle inputs differ by user."];
        let text = self.text.as_str();
        match self.status {
            200 if LOGGED_OUT.iter().any(|marker| text.contains(marker)) => {
                Err(ReplyError::LoggedOut)
            }
            200 => Ok(text),
            400 => Err(ReplyError::LoggedOut),
            404 if text.contains("before it unlocks") => Err(ReplyError::Locked),
            404 => Err(ReplyError::NotFound),
            500 => Err(ReplyError::ServerError),
            _ => Err(ReplyError::Unexpected),
        }
    }

    pub(super) fn input(&self) -> Result<String, ReplyError> {
        // A hotel's or a firewall's page also comes with status 200, and may say "Log In" too.
        if self.status == 200 {
            if let Some(content_type) = &self.content_type
                && content_type != "text/plain"
            {
                return Err(ReplyError::NotPlainText(format!("of type {content_type}")));
            }
            if let Some(encoding) = &self.content_encoding
                && encoding != "identity"
            {
                return Err(ReplyError::NotPlainText(format!("encoded as {encoding}")));
            }
        }
        let text = self.checked_text()?;
        check_is_input(&decode(text.as_bytes())).map_err(|_| ReplyError::Unexpected)?;
        Ok(text.to_owned())
    }

    pub(super) fn page(&self) -> Result<Page, ReplyError> {
        let page = self.checked_text()?;
        let is_logged_in = page.contains("[Log Out]") || page.contains(r#"<div class="user">"#);
        let answers = &self.html.answers;
        if !is_logged_in || answers.len() > 2 {
            return Err(ReplyError::Unexpected);
        }
        Ok(Page {
            accepted: Answers { part1: answers.first().cloned(), part2: answers.get(1).cloned() },
            statement: self.html.statement.as_deref().map(Statement::from_markdown),
        })
    }

    pub(super) fn verdict(&self) -> Result<Verdict, ReplyError> {
        if self.status == 302 {
            return Err(ReplyError::LoggedOut);
        }
        self.checked_text()?;
        let words = &self.html.words;
        let says = |marker| words.contains(marker);
        // "Wrong" is tested first, because it may quote the answer, which could be any text.
        if says("That's not the right answer") {
            let hint = if says("your answer is too high") {
                Some(Hint::TooHigh)
            } else if says("your answer is too low") {
                Some(Hint::TooLow)
            } else {
                None
            };
            Ok(Verdict::Wrong { hint, wait: wait(words, "please wait ", " before trying again") })
        } else if says("That's the right answer") {
            Ok(Verdict::Right)
        } else if says("You gave an answer too recently") {
            Ok(Verdict::TooSoon { wait: wait(words, "you have ", " left to wait") })
        } else if says("You don't seem to be solving the right level") {
            Ok(Verdict::WrongLevel)
        } else {
            Err(ReplyError::Unexpected)
        }
    }
}

/// Reads the `one minute`, `5 minutes`, `3m 30s` or `16s` between two phrases.
fn wait(words: &str, before: &str, after: &str) -> Option<Duration> {
    // About two years. No lockout is that long, and a huge one would overflow the date format.
    const MAX_SECONDS: u64 = 1 << 26;

    let words = words.to_ascii_lowercase();
    let (start_of_text, _) = words.split_once(after)?;
    let (_, between) = start_of_text.rsplit_once(before)?;
    let wait = humantime::parse_duration(&between.replace("one ", "1 ")).ok()?;
    if wait.as_secs() < MAX_SECONDS { Some(wait) } else { None }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn waits_are_read_in_each_spelling() {
        let seconds = |span| {
            let words = format!("Please wait {span} before trying again.");
            wait(&words, "please wait ", " before").map(|wait| wait.as_secs())
        };
        let spans = ["one minute", "10 minutes", "3m 30s", "5m 0s", "5m", "16s", "1h 2m"];
        assert_eq!(spans.map(seconds), [60, 600, 210, 300, 300, 16, 3720].map(Some));
        assert_eq!(["a while", "-5m", "", "9000 years"].map(seconds), [None; 4]);
    }
}
