//! Fetches an input in such a way that one bad reply decides nothing.
//!
//! Any text can be an input, so reading a reply cannot show whether it is an input or a proxy's
//! error message. But an input never changes, so two good copies of it are equal.

use anyhow::{Context, Result, ensure};

use crate::days::Day;
use crate::site::{Page, Site};
use crate::store::{AnswersFile, hash_of_input};

/// The input that the site gives to a token.
pub(super) struct FetchedInput {
    pub(super) text: String,
    pub(super) hash: String,
    /// The fingerprint of the token.
    pub(super) token: String,
    /// Whether the text equals a second copy: the one that was expected, or another reply.
    pub(super) is_confirmed: bool,
    /// The puzzle's page. It is fetched unless the first reply was the expected input.
    pub(super) page: Option<Page>,
}

impl FetchedInput {
    /// Fetches the input. If a hash is `expected` and the reply has another, fetches it once more.
    pub(super) fn from_site(site: &mut Site, day: &Day, expected: Option<&str>) -> Result<Self> {
        let text = site.input(day.puzzle)?;
        let hash = hash_of_input(&text);
        let token = site.token_fingerprint()?;
        if expected == Some(&hash) {
            return Ok(Self { text, hash, token, is_confirmed: true, page: None });
        }
        let page = Some(logged_in_page(site, day)?);
        let Some(expected) = expected else {
            return Ok(Self { text, hash, token, is_confirmed: false, page });
        };

        let second_text = site.input(day.puzzle)?;
        let second_hash = hash_of_input(&second_text);
        ensure!(
            second_hash == hash || second_hash == expected,
            "two requests for the input got different replies, so neither was used. \
             The site or the network may have a fault; try again later"
        );
        Ok(Self { text: second_text, hash: second_hash, token, is_confirmed: true, page })
    }

    /// Stores in `file` that it belongs to this input, and that the site gave that to this token.
    pub(super) fn write_origin(&self, file: &mut AnswersFile) -> Result<()> {
        file.set_origin(&self.hash, &self.token)?;
        if self.is_confirmed {
            file.confirm_input(&self.hash)?;
        }
        Ok(())
    }
}

/// Fetches the puzzle's page, as proof that requests reach the site. A notice from a firewall can
/// look like an input, but it cannot look like the page of a logged-in user.
pub(super) fn logged_in_page(site: &mut Site, day: &Day) -> Result<Page> {
    site.page(day.puzzle).context("without the puzzle's page, the input was not saved or trusted")
}
