//! The keys that say which input an answers file belongs to.

use anyhow::Result;

use super::file::AnswersFile;

const INPUT_HASH: &[&str] = &["site", "input_hash"];
const CONFIRMED_HASH: &[&str] = &["site", "confirmed_hash"];
const GIVEN_TO: &[&str] = &["site", "given_to"];
const OFFERED_HASHES: &[&str] = &["site", "offered_hashes"];

impl AnswersFile {
    pub(super) fn check_origin_keys(&self) -> Result<()> {
        self.document.text(INPUT_HASH)?;
        self.document.text(CONFIRMED_HASH)?;
        self.document.texts(GIVEN_TO)?;
        self.document.texts(OFFERED_HASHES)?;
        Ok(())
    }

    /// The hash of the input that the site gave, and that all the answers here belong to.
    pub(crate) fn input_hash(&self) -> Result<Option<String>> {
        self.document.text(INPUT_HASH)
    }

    /// Whether two copies of that input were equal. Until then, it may be a proxy's error message.
    pub(crate) fn is_input_confirmed(&self) -> Result<bool> {
        let confirmed = self.document.text(CONFIRMED_HASH)?;
        Ok(confirmed.is_some() && confirmed == self.input_hash()?)
    }

    /// Whether the token with this fingerprint is known to have been given that input.
    pub(crate) fn names_token(&self, token: &str) -> Result<bool> {
        let is_listed = self.document.list_contains(GIVEN_TO, token)?;
        Ok(self.input_hash()?.is_some() && is_listed)
    }

    /// Whether any token besides this one was given that input.
    pub(crate) fn names_other_token(&self, token: &str) -> Result<bool> {
        Ok(self.document.texts(GIVEN_TO)?.iter().any(|named| named != token))
    }

    /// Remembers that the site gave the input with this hash to the token with this fingerprint.
    pub(crate) fn set_origin(&mut self, hash: &str, token: &str) -> Result<()> {
        if self.input_hash()?.as_deref() != Some(hash) {
            self.document.set(INPUT_HASH, hash)?;
            self.document.remove(CONFIRMED_HASH);
            self.document.remove(GIVEN_TO);
        }
        self.document.push_if_missing(GIVEN_TO, token)?;
        self.document.remove(OFFERED_HASHES);
        Ok(())
    }

    /// Remembers that two copies of the input had this hash.
    pub(crate) fn confirm_input(&mut self, hash: &str) -> Result<()> {
        if self.document.text(CONFIRMED_HASH)?.as_deref() != Some(hash) {
            self.document.set(CONFIRMED_HASH, hash)?;
        }
        Ok(())
    }

    /// The hashes of the site's inputs that differed from the one that was saved by hand.
    pub(crate) fn offered_hashes(&self) -> Result<Vec<String>> {
        self.document.texts(OFFERED_HASHES)
    }

    pub(crate) fn add_offered_hash(&mut self, hash: &str) -> Result<()> {
        self.document.push_if_missing(OFFERED_HASHES, hash)
    }
}
