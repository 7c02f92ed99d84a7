//! Makes sure that an answers file is used only with its own input, and only by the accounts that
//! have that input.
//!
//! The file stores its *origin*: the hash of the input that the site gave, and the fingerprint of
//! each token that it was given to. Before a new token may use the file, xtask fetches that token's
//! input and compares it with the hash.
//!
//! A *bad reply* is an error message, such as a proxy's, that came with status 200 and so looks
//! like an input. If the stored input could be one, xtask fetches it again for a known token too.

mod fetch;
mod replace;

use anyhow::{Result, anyhow, bail, ensure};
use puzzle_kit::input::{check_is_input, has_word};

use self::fetch::FetchedInput;
use self::replace::OldAnswers;
use crate::days::Day;
use crate::output::terminal;
use crate::site::{Page, Site};
use crate::store::{AnswersFile, Editor, Input, files, hash_of_input};

/// The files that a command depends on.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Uses {
    InputAndAnswers,
    /// A typed answer does not come from the saved input, which the user may have edited.
    AnswersOnly,
}

/// How the site's input compares with the one that an answers file belongs to.
#[derive(Clone, Copy)]
enum Comparison {
    Same,
    /// The file's hash came from one reply to this token, and two later replies contradict it.
    StoredReplyWasBad,
    Different,
    /// The file has no hash, and the input beside it is missing or is not the site's.
    Unknown,
}

/// Makes sure that the files are the token's own, before anything is imported or sent, and replaces
/// an input that turns out to be a bad reply. Returns the puzzle's page, if that had to be fetched.
pub(super) fn confirm(
    site: &mut Site,
    day: &Day,
    input: &Input,
    editor: &Editor,
    uses: Uses,
) -> Result<Option<Page>> {
    site.check_open(day.puzzle)?;
    let file = editor.read()?;
    let token = site.token_fingerprint()?;
    if file.names_token(&token)? && !needs_second_copy(input, &file)? {
        return Ok(None);
    }

    editor.check_writable()?;
    let expected = expected_hash(input, &file)?;
    let fetched = FetchedInput::from_site(site, day, expected.as_deref())?;
    match compare(input, &file, &fetched)? {
        Comparison::Same => editor.update(|file| fetched.write_origin(file))?,
        Comparison::StoredReplyWasBad => {
            replace::store(day, input, editor, &fetched, OldAnswers::KeepVerdicts)?;
        }
        Comparison::Different => bail!(another_input(site.token_source()?, input)),
        Comparison::Unknown if uses == Uses::AnswersOnly => {
            let accepted = file.accepted()?;
            let page_agrees =
                fetched.page.as_ref().is_some_and(|page| page.accepted.contains(&accepted));
            ensure!(page_agrees, doubtful_answers(input));
            editor.update(|file| fetched.write_origin(file))?;
            if saved_hash(input)?.is_some() {
                let path = input.path.display();
                terminal::note(format!("{path} is not the input that the site gives this token"));
            }
        }
        Comparison::Unknown => {
            editor.update(|file| file.add_offered_hash(&fetched.hash))?;
            bail!(another_input(site.token_source()?, input));
        }
    }
    Ok(fetched.page)
}

/// Whether the saved input could be a bad reply, and so must be checked by a second request.
///
/// The site asks that an input be downloaded only once. So this is true only of a text that could
/// be an error message: one that is short and has a word in it.
fn needs_second_copy(input: &Input, file: &AnswersFile) -> Result<bool> {
    const LONGEST_MESSAGE: usize = 4096;
    if file.is_input_confirmed()? {
        return Ok(false);
    }
    let saved = files::read_or_empty(&input.path)?;
    Ok(saved.len() <= LONGEST_MESSAGE && has_word(&saved))
}

/// Fetches and saves the input. Without `force`, it must be the one that the answers belong to.
/// Returns the puzzle's page, and the editor that keeps the answers file locked.
pub(super) fn download<'a>(
    site: &mut Site,
    day: &Day,
    input: &'a Input,
    force: bool,
) -> Result<(Editor<'a>, Page)> {
    let expected = expected_hash(input, &AnswersFile::open(&input.answers_path)?)?;
    if !force {
        files::check_writable(&input.path)?;
    }
    let mut fetched = FetchedInput::from_site(site, day, expected.as_deref())?;
    let page = match fetched.page.take() {
        Some(page) => page,
        None => fetch::logged_in_page(site, day)?,
    };

    // Read the file again, because another command may have changed it during the requests.
    let editor = Editor::lock(&input.answers_path);
    let file = editor.read()?;
    let old_answers = match compare(input, &file, &fetched)? {
        Comparison::Same | Comparison::StoredReplyWasBad
            if force && page_contradicts(&page, &file, &fetched.token)? =>
        {
            OldAnswers::Forget
        }
        Comparison::Same => OldAnswers::Keep,
        Comparison::StoredReplyWasBad => OldAnswers::KeepVerdicts,
        Comparison::Different if !force => bail!(another_input(site.token_source()?, input)),
        Comparison::Different | Comparison::Unknown if !file.has_answers()? => OldAnswers::Keep,
        Comparison::Unknown if page_shows_all_answers(&page, &file)? => OldAnswers::Keep,
        Comparison::Unknown if !force => bail!(doubtful_answers(input)),
        Comparison::Different | Comparison::Unknown => OldAnswers::Forget,
    };
    replace::store(day, input, &editor, &fetched, old_answers)?;
    Ok((editor, page))
}

/// Fails if `text` was saved by hand, and every input that the site has given so far differs from
/// it.
pub(super) fn check_undisputed(input: &Input, file: &AnswersFile, text: &str) -> Result<()> {
    let offered = file.offered_hashes()?;
    ensure!(
        offered.is_empty() || offered.contains(&hash_of_input(text)),
        "the site gave an input that differs from {}. If that file is another account's, run `{}` \
         with that account's token. If it is not, add --force to replace it with the site's input",
        input.path.display(),
        input.download_command
    );
    Ok(())
}

fn compare(input: &Input, file: &AnswersFile, fetched: &FetchedInput) -> Result<Comparison> {
    if expected_hash(input, file)?.as_ref() == Some(&fetched.hash) {
        return Ok(Comparison::Same);
    }
    if file.input_hash()?.is_none() {
        return Ok(Comparison::Unknown);
    }
    if fetched.is_confirmed && !file.is_input_confirmed()? && file.names_token(&fetched.token)? {
        return Ok(Comparison::StoredReplyWasBad);
    }
    Ok(Comparison::Different)
}

/// Whether the page shows that an accepted answer in `file` is not one for this input.
fn page_contradicts(page: &Page, file: &AnswersFile, token: &str) -> Result<bool> {
    // An answer that the page lacks may be that of another account with the same input.
    let is_shared = file.names_other_token(token)?;
    Ok(file.accepted()?.iter().any(|(part, stored)| match page.accepted.get(part) {
        Some(shown) => shown != stored,
        None => !is_shared,
    }))
}

/// Whether `file` has answers, and the page shows them all. This proves that they are this
/// account's, even if the file has no hash.
fn page_shows_all_answers(page: &Page, file: &AnswersFile) -> Result<bool> {
    let expected = file.expected()?;
    Ok(!expected.is_empty() && page.accepted.contains(&expected))
}

/// The hash that `file` records, or else that of the input beside it.
fn expected_hash(input: &Input, file: &AnswersFile) -> Result<Option<String>> {
    match file.input_hash()? {
        Some(hash) => Ok(Some(hash)),
        None => saved_hash(input),
    }
}

/// The hash of the saved input, unless that is missing or is clearly not an input.
fn saved_hash(input: &Input) -> Result<Option<String>> {
    let saved = files::read_or_empty(&input.path)?;
    if check_is_input(&saved).is_err() {
        return Ok(None);
    }
    Ok(Some(hash_of_input(&saved)))
}

/// Explains that the page has `shown` one accepted answer, while the answers file has `stored`
/// another.
pub(super) fn conflict_message(input: &Input, shown: &str, stored: &str) -> String {
    format!(
        "the page shows {shown}, but {} has {stored} as accepted. Give a second account its own \
         --name, or run `{} --force` to store what the page shows",
        input.answers_path.display(),
        input.download_command
    )
}

fn another_input(token_source: &str, input: &Input) -> anyhow::Error {
    anyhow!(
        "the site gives another input to the token from {token_source}. {} is another account's \
         input, or an edited or damaged copy.\n{}",
        input.path.display(),
        advice(input)
    )
}

fn doubtful_answers(input: &Input) -> anyhow::Error {
    let path = input.answers_path.display();
    anyhow!("the answers in {path} may be those of another input.\n{}", advice(input))
}

fn advice(input: &Input) -> String {
    format!(
        "Give a second account its own --name, or run `{} --force`, which saves the site's input \
         and keeps a backup of the old files",
        input.download_command
    )
}
