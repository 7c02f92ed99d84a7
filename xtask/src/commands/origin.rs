//! Keeps an answers file to one input, and so to the accounts that were given that input.
//!
//! The file holds the hash of the input that the site gave, and the fingerprint of each token that
//! it was given to. Any other token must first show the same input.

use anyhow::{Context, Result, anyhow, ensure};
use puzzle_kit::input::check_is_input;

use crate::days::{Answers, Day, Workspace};
use crate::site::{Page, Site, marks_of_difference};
use crate::store::{AnswersFile, Editor, Input, files, hash_of_input};

/// Makes sure that the input and its answers are the token's own, before anything is imported or
/// sent. Returns the puzzle's page, if that had to be fetched.
pub(super) fn confirm(
    site: &mut Site,
    day: &Day,
    input: &Input,
    editor: &Editor,
) -> Result<Option<Page>> {
    site.check_open(day.puzzle)?;
    let (file, token) = (editor.read()?, site.token_fingerprint()?);
    if file.names_token(&token)? {
        return Ok(None);
    }
    editor.check_writable()?;
    let (text, page) = fetch_same_input(site, day, input, &file)?;
    editor.update(|file| file.set_origin(&text, &token))?;
    Ok(page)
}

/// As [`confirm`], before a stored answer is reported as the site's word. That needs no token, but
/// must not mislead the holder of another account's.
pub(super) fn confirm_any_token(
    site: &mut Site,
    day: &Day,
    input: &Input,
    editor: &Editor,
) -> Result<()> {
    if site.has_token() {
        confirm(site, day, input, editor)?;
    }
    Ok(())
}

/// The token's input, provided that `file` holds for it, and the page if that had to be fetched.
pub(super) fn fetch_same_input(
    site: &mut Site,
    day: &Day,
    input: &Input,
    file: &AnswersFile,
) -> Result<(String, Option<Page>)> {
    site.check_open(day.puzzle)?;
    let Some(known) = known_hash(input, file)? else {
        let (text, page) = fetch_input_and_page(site, day)?;
        check_answers_hold(input, file, &text, &page)?;
        return Ok((text, Some(page)));
    };
    let mark = site.mark_of_difference(day.puzzle, &known)?;
    if !mark.exists() {
        let text = site.input(day.puzzle)?;
        if hash_of_input(&text) == known {
            return Ok((text, None));
        }
        vouch(site, day)?;
        // At worst the site is asked again.
        let _ = files::write(&mark, "");
    }
    Err(anyhow!(
        "the site gives the token from {} another input than the one for {}, which is another \
         account's or a damaged copy.\n{}",
        site.token_source()?,
        input.path.display(),
        advice(input)
    ))
}

pub(super) fn fetch_input_and_page(site: &mut Site, day: &Day) -> Result<(String, Page)> {
    Ok((site.input(day.puzzle)?, vouch(site, day)?))
}

/// A network's notice can pass for an input, but not for the logged-in page as well.
pub(super) fn vouch(site: &mut Site, day: &Day) -> Result<Page> {
    site.page(day.puzzle).context("without the puzzle's page, the input was not saved or trusted")
}

/// Refuses a `file` whose answers cannot be shown to belong to `text`, which came with `page`.
pub(super) fn check_answers_hold(
    input: &Input,
    file: &AnswersFile,
    text: &str,
    page: &Page,
) -> Result<()> {
    // Without a hash, the page can still tell: it shows the answers that this account has given.
    let expected = file.expected()?;
    let page_agrees = expected != Answers::default() && page.accepted.contains(&expected);
    let is_same = known_hash(input, file)? == Some(hash_of_input(text));
    ensure!(
        is_same || file.input_hash()?.is_none() && (page_agrees || !file.has_answers()?),
        "the answers in {} may be those of another input.\n{}",
        input.answers_path.display(),
        advice(input)
    );
    Ok(())
}

/// Refuses a `text` that was saved by hand, and has so far only differed from the site's inputs.
pub(super) fn check_undisputed(
    workspace: &Workspace,
    input: &Input,
    file: &AnswersFile,
    text: &str,
) -> Result<()> {
    ensure!(
        file.input_hash()?.is_some()
            || !marks_of_difference(workspace, &hash_of_input(text)).exists(),
        "the site gave another input than {}. If it is another account's, run `{}` under that \
         account's token; with --force, that takes the site's input",
        input.path.display(),
        input.download
    );
    Ok(())
}

fn advice(input: &Input) -> String {
    format!(
        "Give a second account its own --name. Or `{} --force` takes the site's input, and keeps \
         the old files aside",
        input.download
    )
}

/// The hash that `file` records, or else that of the input beside it.
fn known_hash(input: &Input, file: &AnswersFile) -> Result<Option<String>> {
    let saved = files::read_or_empty(&input.path)?;
    Ok(file.input_hash()?.or_else(|| check_is_input(&saved).ok().map(|()| hash_of_input(&saved))))
}
