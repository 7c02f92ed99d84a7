//! `download`: the user's inputs, the puzzles' statements, and the answers that were accepted.

mod replace;

use anyhow::{Result, bail};
use puzzle_kit::input::{InputErrorKind, check_is_input};

use self::replace::Download;
use super::args::{Login, Selection, SharedNumber};
use super::{example, new, origin};
use crate::days::{Answers, Day, Workspace};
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
        let job = Job { day, inputs: &inputs, input: &input, force: args.force };
        ok &= match job.run(&mut site) {
            Ok(agrees) => agrees,
            Err(error) if error.downcast_ref().is_some_and(SiteError::is_fatal) => {
                return Err(error);
            }
            Err(error) => {
                terminal::error(&error.context(day.name.clone()));
                false
            }
        };
    }
    Ok(ok)
}

/// The download of one day.
struct Job<'a> {
    day: &'a Day,
    inputs: &'a Inputs,
    input: &'a Input,
    force: bool,
}

impl Job<'_> {
    /// Returns whether the files now agree with the site.
    fn run(&self, site: &mut Site) -> Result<bool> {
        if self.force {
            return self.with_new_input(site);
        }
        let saved = files::read_or_empty(&self.input.path)?;
        match check_is_input(&saved) {
            Ok(()) => self.with_saved_input(site, &saved),
            Err(it) if matches!(it.kind(), InputErrorKind::Empty | InputErrorKind::SitePage) => {
                self.with_new_input(site)
            }
            // It may be encrypted, and plain text in its place would be published with it.
            Err(fault) => {
                bail!("{}\n--force replaces it", fault.in_file(self.input.path.display()))
            }
        }
    }

    fn with_new_input(&self, site: &mut Site) -> Result<bool> {
        let Self { day, input, force, .. } = *self;
        let file = AnswersFile::open(&input.answers_path)?;
        let (text, page) = if force {
            origin::fetch_input_and_page(site, day)?
        } else {
            files::check_writable(&input.path)?;
            let (text, page) = origin::fetch_same_input(site, day, input, &file)?;
            (text, page.map_or_else(|| origin::vouch(site, day), Ok)?)
        };

        // Read afresh, since another command may have ended during the requests.
        let editor = Editor::lock(&input.answers_path);
        let file = editor.read()?;
        let starts_afresh = match origin::check_answers_hold(input, &file, &text, &page) {
            Err(error) if !force => return Err(error),
            Err(_) => file.has_answers()?,
            // The input is the same, but another account may have left its answers with it.
            Ok(()) => force && !page.accepted.contains(&file.accepted()?),
        };
        let token = &site.token_fingerprint()?;
        replace::store(day, input, &editor, &Download { text: &text, token, starts_afresh })?;
        self.take_page(&editor, page)
    }

    /// One request serves for the statement and the accepted answers, and none is made once both
    /// are complete.
    fn with_saved_input(&self, site: &mut Site, saved: &str) -> Result<bool> {
        let Self { day, input, .. } = *self;
        let editor = Editor::lock(&input.answers_path);
        let known = editor.read()?.accepted()?;
        let lacks_answer =
            day.puzzle.parts_with_answers().iter().any(|&part| known.get(part).is_none());
        let lacks_text = saved_statement::open(self.inputs, day)?
            .is_none_or(|saved| saved_statement::lacks_part_two(&saved, day, &known));

        let agrees = if lacks_answer || lacks_text {
            let page = origin::confirm(site, day, input, &editor)?;
            self.take_page(&editor, page.map_or_else(|| site.page(day.puzzle), Ok)?)?
        } else {
            origin::confirm_any_token(site, day, input, &editor)?;
            self.import_answers(&editor, &known)?
        };
        // This comes last, so that whoever has edited the input on purpose still gets part 2.
        input.check(saved, &editor.read()?)?;
        terminal::say(format!("{}: already have {}", day.name, input.path.display()))?;
        Ok(agrees)
    }

    fn take_page(&self, editor: &Editor, page: Page) -> Result<bool> {
        let agrees = self.import_answers(editor, &page.accepted)?;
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
        // Only new text brings guesses, so an example that the user has deleted stays away. It is
        // saved last, so that it is still new after a failure.
        if let Some(markdown) = saved_statement::extended(inputs, day, shown)? {
            example::fill_in(shown, inputs, day, input)?;
            saved_statement::save(inputs, day, &markdown)?;
        }
        Ok(())
    }

    /// Returns whether the stored answers agree with those that the site has `shown`.
    fn import_answers(&self, editor: &Editor, shown: &Answers) -> Result<bool> {
        let Self { day, input, force, .. } = *self;
        let mut agrees = true;
        let lines = editor.update(|file| {
            let known = file.accepted()?;
            let import = |&part| {
                let news = match (shown.get(part), known.get(part)) {
                    (None, None) => "no accepted answer yet".to_owned(),
                    (shown, Some(stored)) if shown != Some(stored) => {
                        agrees = false;
                        format!(
                            "the page shows {}, but {} has {stored} as accepted. Give a second \
                             account its own --name; --force takes the page's word",
                            shown.unwrap_or("no answer"),
                            input.answers_path.display(),
                        )
                    }
                    (Some(answer), _) | (_, Some(answer)) => {
                        let change = file.accept(part, answer, force)?;
                        agrees &= change.agrees();
                        format!("the site accepted {answer} ({change})")
                    }
                };
                Ok(format!("{} {part}: {news}", day.name))
            };
            day.puzzle.parts_with_answers().iter().map(import).collect::<Result<Vec<_>>>()
        })?;
        lines.iter().try_for_each(terminal::say)?;
        Ok(agrees)
    }
}
