//! `download`: the user's inputs, the puzzles' statements, and the answers that were accepted.

mod import;

use anyhow::{Result, bail};
use puzzle_kit::input::{InputErrorKind, check_is_input};

use self::import::Import;
use super::args::{Login, Selection, SharedNumber};
use super::origin::{self, Uses};
use super::{example, new};
use crate::days::{Day, Workspace};
use crate::output::terminal;
use crate::site::{Page, Site, SiteError};
use crate::statement::Statement;
use crate::store::{AnswersFile, Editor, Input, Inputs, files, saved_statement};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    login: Login,

    /// Fetch again, and replace an input or a recorded answer that differs. The old input is backed
    /// up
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
        let download = DayDownload { day, inputs: &inputs, input: &input, force: args.force };
        match download.run(&mut site) {
            Ok(agrees) => ok &= agrees,
            Err(error) if error.downcast_ref().is_some_and(SiteError::is_fatal) => {
                return Err(error);
            }
            Err(error) => {
                terminal::error(&error.context(day.name.clone()));
                ok = false;
            }
        }
    }
    Ok(ok)
}

/// The download of one day.
struct DayDownload<'a> {
    day: &'a Day,
    inputs: &'a Inputs,
    input: &'a Input,
    force: bool,
}

impl DayDownload<'_> {
    /// Returns whether the files now agree with the site.
    fn run(&self, site: &mut Site) -> Result<bool> {
        if self.force {
            return self.with_new_input(site);
        }
        let saved = files::read_or_empty(&self.input.path)?;
        let Err(error) = check_is_input(&saved) else {
            return self.with_saved_input(site);
        };
        match error.kind() {
            InputErrorKind::Empty | InputErrorKind::SitePage => self.with_new_input(site),
            // The file may be encrypted, as by git-crypt. Plain text in its place could be
            // committed and published.
            _ => bail!("{}\n--force replaces it", error.in_file(self.input.path.display())),
        }
    }

    fn with_new_input(&self, site: &mut Site) -> Result<bool> {
        let (editor, page) = origin::download(site, self.day, self.input, self.force)?;
        self.import_page(site, &editor, page)
    }

    /// Keeps the saved input, and fetches the puzzle's page if the statement, the accepted answers
    /// or the stars are incomplete.
    fn with_saved_input(&self, site: &mut Site) -> Result<bool> {
        let Self { day, input, force, .. } = *self;
        let editor = Editor::lock(&input.answers_path);
        let needs_page = self.needs_page(site, &editor.read()?)?;

        // A finished day needs no token. But if there is one, it may be another account's, and its
        // owner must not be told that they already have their input.
        let mut page = None;
        if needs_page || site.has_token() {
            page = origin::confirm(site, day, input, &editor, Uses::InputAndAnswers)?;
        }
        if needs_page && page.is_none() {
            page = Some(site.page(day.puzzle)?);
        }

        let agrees = match page {
            Some(page) => self.import_page(site, &editor, page)?,
            None => {
                let accepted = &editor.read()?.accepted()?;
                Import { day, input, accepted, shown_to: None, force }.run(&editor)?
            }
        };
        // This comes last, so that whoever has edited the input on purpose still gets part 2.
        input.check_hash(&input.text()?, &editor.read()?)?;
        terminal::say(format!("{}: already have {}", day.name, input.path.display()))?;
        Ok(agrees)
    }

    /// Whether the page could show an answer, a star or a part of the statement that is not stored.
    fn needs_page(&self, site: &mut Site, file: &AnswersFile) -> Result<bool> {
        let accepted = file.accepted()?;
        for &part in self.day.puzzle.parts_with_answers() {
            if accepted.get(part).is_none() {
                return Ok(true);
            }
            if site.has_token() && !file.has_star(&site.token_fingerprint()?, part)? {
                return Ok(true);
            }
        }
        Ok(match saved_statement::open(self.inputs, self.day)? {
            Some(statement) => saved_statement::lacks_part_two(&statement, self.day, &accepted),
            None => true,
        })
    }

    fn import_page(&self, site: &mut Site, editor: &Editor, page: Page) -> Result<bool> {
        let Self { day, input, force, .. } = *self;
        let token = site.token_fingerprint()?;
        let import = Import { day, input, accepted: &page.accepted, shown_to: Some(&token), force };
        let agrees = import.run(editor)?;
        match page.statement {
            Some(statement) => self.save_statement(&statement)?,
            None => terminal::note(format!("the page of {} has no statement", self.day.puzzle)),
        }
        Ok(agrees)
    }

    fn save_statement(&self, shown: &Statement) -> Result<()> {
        let Self { day, inputs, input, .. } = *self;
        if let Some(title) = shown.title() {
            new::fill_in_title(day, title)?;
        }
        // The example is guessed only when the statement has new text, so an example that the user
        // has deleted does not come back. The statement is saved last: if guessing fails, the next
        // download still sees new text, and tries again.
        if let Some(markdown) = saved_statement::extended(inputs, day, shown)? {
            example::fill_in(shown, inputs, day, input)?;
            saved_statement::save(inputs, day, &markdown)?;
        }
        Ok(())
    }
}
