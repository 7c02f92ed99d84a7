//! What the site's replies mean. Most come with status 200, so it is the words that tell.

use std::time::Duration;

use puzzle_kit::input::{check_is_input, decode};

use super::messages::Reply;
use crate::days::Answers;
use crate::statement::Statement;
use crate::store::Hint;

/// Why a reply does not hold what was asked for.
pub(super) enum Refusal {
    LoggedOut,
    Locked,
    NotFound,
    ServerError,
    /// A reply with status 200 that is no input, and what it is.
    NoInput(String),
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
    /// The text of a good reply. A logged-out page looks much like an unsolved one, so it goes first.
    fn checked(&self) -> Result<&str, Refusal> {
        const LOGGED_OUT: [&str; 3] =
            ["[Log In]", "To play, please identify yourself", "Puzzle inputs differ by user."];
        let text = self.text.as_str();
        match self.status {
            200 if LOGGED_OUT.iter().any(|marker| text.contains(marker)) => Err(Refusal::LoggedOut),
            200 => Ok(text),
            400 => Err(Refusal::LoggedOut),
            404 if text.contains("before it unlocks") => Err(Refusal::Locked),
            404 => Err(Refusal::NotFound),
            500 => Err(Refusal::ServerError),
            _ => Err(Refusal::Unexpected),
        }
    }

    pub(super) fn input(&self) -> Result<String, Refusal> {
        // A hotel's or a firewall's page also comes with status 200, and may say "Log In" too.
        match (self.status, self.content_type.as_deref(), self.content_encoding.as_deref()) {
            (200, Some(kind), _) if kind != "text/plain" => {
                Err(Refusal::NoInput(format!("of type {kind}")))
            }
            (200, _, Some(encoding)) if encoding != "identity" => {
                Err(Refusal::NoInput(format!("encoded as {encoding}")))
            }
            _ => {
                let text = self.checked()?;
                check_is_input(&decode(text.as_bytes())).map_err(|_| Refusal::Unexpected)?;
                Ok(text.to_owned())
            }
        }
    }

    pub(super) fn page(&self) -> Result<Page, Refusal> {
        let page = self.checked()?;
        let logged_in = page.contains("[Log Out]") || page.contains(r#"<div class="user">"#);
        let mut answers = self.html.answers.iter().cloned();
        match (answers.next(), answers.next(), answers.next()) {
            (part1, part2, None) if logged_in => Ok(Page {
                accepted: Answers { part1, part2 },
                statement: self.html.statement.as_deref().map(Statement::from_markdown),
            }),
            _ => Err(Refusal::Unexpected),
        }
    }

    pub(super) fn verdict(&self) -> Result<Verdict, Refusal> {
        if self.status == 302 {
            return Err(Refusal::LoggedOut);
        }
        self.checked()?;
        let words = &self.html.words;
        let says = |marker| words.contains(marker);
        // A wrong verdict may echo the guess, which could be any words at all, so it goes first.
        if says("That's not the right answer") {
            let hints = [
                ("your answer is too high", Hint::TooHigh),
                ("your answer is too low", Hint::TooLow),
            ];
            let hint = hints.into_iter().find_map(|(marker, hint)| says(marker).then_some(hint));
            Ok(Verdict::Wrong { hint, wait: wait(words, "please wait ", " before trying again") })
        } else if says("That's the right answer") {
            Ok(Verdict::Right)
        } else if says("You gave an answer too recently") {
            Ok(Verdict::TooSoon { wait: wait(words, "you have ", " left to wait") })
        } else if says("You don't seem to be solving the right level") {
            Ok(Verdict::WrongLevel)
        } else {
            Err(Refusal::Unexpected)
        }
    }
}

/// Reads the `one minute`, `5 minutes`, `3m 30s` or `16s` between two phrases.
fn wait(words: &str, before: &str, after: &str) -> Option<Duration> {
    let words = words.to_ascii_lowercase();
    let span = words.split_once(after)?.0.rsplit_once(before)?.1.replace("one ", "1 ");
    // No lockout lasts for years, and the clock could not show the end of a much longer one.
    humantime::parse_duration(&span).ok().filter(|wait| wait.as_secs() < 1 << 26)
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
        assert_eq!(["a while", "-5m", ""].map(seconds), [None; 3]);
    }
}
