//! `download`: the user's inputs, the puzzles' statements, and the answers that were accepted.

mod saved_input;

use anyhow::{Context, Result};

use self::saved_input::SavedInput;
use super::args::{Login, Selection};
use crate::answers::{AnswersFile, Editor};
use crate::inputs::{Input, Inputs};
use crate::naming::SharedNumber;
use crate::puzzle::Answers;
use crate::site::{Fatal, Page, Site};
use crate::workspace::{Day, Workspace};
use crate::{examples, files, saved_statement, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    login: Login,

    /// Fetch again, replacing any recorded answer that differs. An input that differs is kept aside
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let Selection { days, common } = &args.selection;
    let inputs = common.scope.inputs(workspace);
    let mut site = Site::new(workspace, args.login.session_file.clone(), common.timeout)?;
    let mut ok = true;
    for day in common.scope.days(workspace, SharedNumber::IsRefused)?.select(days)? {
        let input = inputs.personal(day, common.name.as_deref())?;
        terminal::say(format!("{} is {}", day.name, day.puzzle))?;
        let outcome = fetch_input(&mut site, day, &input, args.force)
            .and_then(|page| fetch_page(&mut site, page, &inputs, day, &input, args.force));
        ok &= match outcome {
            Ok(agrees) => agrees,
            Err(error) if error.is::<Fatal>() => return Err(error),
            Err(error) => {
                terminal::error(&error.context(day.name.clone()));
                false
            }
        };
    }
    Ok(ok)
}

/// Returns the puzzle's page, if it was needed to vouch for the input.
fn fetch_input(site: &mut Site, day: &Day, input: &Input, force: bool) -> Result<Option<Page>> {
    let saved = SavedInput::read(&input.path)?;
    if saved.may_be_an_input() && !force {
        saved.note_fault(&input.path);
        terminal::say(format!("{}: already have {}", day.name, input.path.display()))?;
        return Ok(None);
    }
    if !saved.may_be_an_input() {
        files::check_writable(&input.path)?;
    }
    let text = site.input(day.puzzle)?;
    // A network's notice may be plain text too, but it cannot pass for the logged-in page as well.
    let replaces_an_input = saved.may_be_an_input() && !saved.equals(&text);
    let page =
        (replaces_an_input || could_be_a_notice(&text)).then(|| site.page(day.puzzle)).transpose();
    let outcome = if saved.may_be_an_input() { "kept" } else { "not saved" };
    let page = page.with_context(|| format!("{} was {outcome}", input.path.display()))?;
    saved_input::store(day, input, &text)?;
    Ok(page)
}

/// A few sentences. Some inputs are that too, so it only calls for the page to be seen first.
fn could_be_a_notice(text: &str) -> bool {
    let is_word = |word: &&str| word.len() > 1 && word.starts_with(char::is_alphabetic);
    text.len() < 2000 && text.split_whitespace().filter(is_word).count() >= 2
}

/// One request serves for the statement and the accepted answers, and none is made once both are
/// complete. Returns whether the recorded answers agree with the accepted ones.
fn fetch_page(
    site: &mut Site,
    fetched: Option<Page>,
    inputs: &Inputs,
    day: &Day,
    input: &Input,
    force: bool,
) -> Result<bool> {
    let known = AnswersFile::open(&input.answers_path)?.accepted()?;
    let lacks_answer =
        day.puzzle.parts_with_answers().iter().any(|&part| known.get(part).is_none());
    let lacks_text = saved_statement::open(inputs, day)?
        .is_none_or(|saved| saved_statement::lacks_part_two(&saved, day, &known));
    if !(force || lacks_answer || lacks_text) {
        return import_answers(day, input, &known, force);
    }

    let page = fetched.map_or_else(|| site.page(day.puzzle), Ok)?;
    let agrees = import_answers(day, input, &page.accepted, force)?;
    let Some(statement) = page.statement else {
        terminal::note(format!("the page of {} has no statement", day.puzzle));
        return Ok(agrees);
    };
    if let Some(title) = statement.title()
        && day.fill_in_title(title)?
    {
        terminal::say(format!("{}: its title is now {title}", day.name))?;
    }
    // Only new text brings guesses, so an example that the user has deleted stays away.
    if saved_statement::update(inputs, day, &statement)? {
        examples::fill_in(&statement, inputs, day, input)?;
    }
    Ok(agrees)
}

fn import_answers(day: &Day, input: &Input, shown: &Answers, force: bool) -> Result<bool> {
    let mut agrees = true;
    let lines = Editor::lock(&input.answers_path).update(|file| {
        let known = file.accepted()?;
        let import = |&part| {
            let news = match (shown.get(part), known.get(part)) {
                (None, None) => "no accepted answer yet".to_owned(),
                (Some(answer), stored) if force || stored.is_none_or(|stored| stored == answer) => {
                    let change = file.accept(part, answer, force)?;
                    agrees &= change.agrees();
                    format!("the site accepted {answer} ({change})")
                }
                (shown, stored) => {
                    agrees = false;
                    format!(
                        "the page shows {}, but {} has {} as accepted. If that is another \
                         account's, move the file away or use --force; --name keeps accounts apart",
                        shown.unwrap_or("no answer"),
                        input.answers_path.display(),
                        stored.unwrap_or_default()
                    )
                }
            };
            Ok(format!("{} {part}: {news}", day.name))
        };
        day.puzzle.parts_with_answers().iter().map(import).collect::<Result<Vec<_>>>()
    })?;
    lines.iter().try_for_each(terminal::say)?;
    Ok(agrees)
}
