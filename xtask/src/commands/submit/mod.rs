//! `submit`: takes a computed or typed answer, sends it if it could be right, and records the verdict.

mod guards;

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use super::args::{Common, Login, SharedNumber};
use super::origin::{self, Uses};
use crate::days::solver::{self, Build, Task};
use crate::days::{Answers, Day, Part, Workspace};
use crate::output::terminal;
use crate::site::{Page, Site, SiteError, Verdict, time_until};
use crate::store::{AnswersFile, Editor, Input, Inputs, hash_of_input};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The day, as 20, day20 or 2020/20
    day: String,
    /// The part to submit
    part: Part,
    /// The answer to send [default: the one that the day computes]
    #[arg(allow_negative_numbers = true)]
    answer: Option<String>,

    #[command(flatten)]
    common: Common,
    #[command(flatten)]
    login: Login,

    /// Send the answer even though it equals part 1's, or that of the sample or an example
    #[arg(long)]
    allow_same: bool,

    /// Send an answer that was sent before, but whose verdict was lost
    #[arg(long)]
    again: bool,

    /// Let a right answer replace a recorded one that differs
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (scope, part) = (&args.common.scope, args.part);
    let day = scope.days(workspace, SharedNumber::IsRefused)?.find(&args.day)?;
    ensure!(
        day.puzzle.parts_with_answers().contains(&part),
        "the last day's {part} takes no answer; it is a button on the puzzle's page"
    );
    let mut site = Site::new(workspace, args.login.session_file.clone(), args.common.timeout)?;
    let inputs = scope.inputs(workspace);
    let input = inputs.personal(day, args.common.name.as_deref())?;
    let mut samples = inputs.made_up(day)?;
    samples.extend(Inputs::of(workspace).made_up(day)?);

    terminal::say(format!("{} is {}", day.name, day.puzzle))?;
    let (offered, computed_from) = match &args.answer {
        Some(typed) => (Answers::only(part, typed.trim()), None),
        None => {
            let text = guards::own_input(&input, &samples)?;
            (compute(day, &input, args)?, Some(text))
        }
    };
    let answer = offered.get(part);
    let answer = answer.with_context(|| format!("{} {part} is unsolved", day.name))?;
    terminal::say(format!("{} {part}: {answer}", day.name))?;

    // Locked until the verdict is stored, so that another `submit` is judged by it.
    let editor = Editor::lock(&input.answers_path);
    let computed_from = computed_from.as_deref();
    let submission =
        Submission { day, input: &input, editor: &editor, answer, computed_from, args };
    let file = editor.read()?;
    if let Some(text) = computed_from {
        // A download may have replaced the input while the day ran.
        input.check(text, &file)?;
    }
    if let Some(accepted) = file.accepted()?.get(part) {
        return submission.send_if_star_is_missing(&mut site, accepted);
    }
    let mut check = || {
        guards::could_be_right(&file, part, answer)?;
        if !args.allow_same {
            guards::not_a_mix_up(&file, &offered, part, &samples)?;
        }
        site.check_open(day.puzzle)?;
        let token = site.token_fingerprint()?;
        guards::not_locked_out(&file, &token, site.now())?;
        if !args.again {
            guards::not_sent_before(&file, &token, part, answer)?;
        }
        submission.confirm_origin(&mut site)
    };
    check().context("not sent")?;
    submission.send(&mut site)
}

fn compute(day: &Day, input: &Input, args: &Args) -> Result<Answers> {
    // Part 2 is checked against part 1, so it needs both.
    let task = match args.part {
        Part::One => Task::Only(Part::One),
        Part::Two => Task::Both,
    };
    let solvers = solver::build(&[day], Build::Quick, args.common.timeout)?;
    Ok(solvers[0].solve(&input.path, task).context(day.name.clone())?.answers)
}

/// An answer on its way. A method that returns a `bool` says whether it is right.
///
/// A verdict is shown before it is stored, so that a full disk cannot swallow it.
struct Submission<'a> {
    day: &'a Day,
    input: &'a Input,
    editor: &'a Editor<'a>,
    answer: &'a str,
    /// The text of the input, unless the answer was typed.
    computed_from: Option<&'a str>,
    args: &'a Args,
}

impl Submission<'_> {
    /// Returns the puzzle's page, if that had to be fetched.
    fn confirm_origin(&self, site: &mut Site) -> Result<Option<Page>> {
        let Self { day, input, editor, .. } = *self;
        let Some(text) = self.computed_from else {
            return origin::confirm(site, day, input, editor, Uses::AnswersOnly);
        };
        let page = origin::confirm(site, day, input, editor, Uses::InputAndAnswers)?;
        ensure!(
            editor.read()?.input_hash()? == Some(hash_of_input(text)),
            "the answer was computed from the input that has just been replaced; submit again"
        );
        Ok(page)
    }

    /// The `accepted` answer is right for all who have this input, but each account must send it.
    fn send_if_star_is_missing(&self, site: &mut Site, accepted: &str) -> Result<bool> {
        let part = self.args.part;
        if !site.has_token() {
            terminal::note("there is no usable login token, so your star was not checked");
            return self.compare_with(accepted);
        }
        let page = self.confirm_origin(site)?;
        let token = site.token_fingerprint()?;
        let file = self.editor.read()?;
        if self.answer != accepted || file.has_star(&token, part)? {
            return self.compare_with(accepted);
        }

        self.editor.check_writable()?;
        let page = match page {
            Some(page) => page,
            None => site.page(self.day.puzzle)?,
        };
        if let Some(shown) = page.accepted.get(part) {
            return self.already_solved(&token, shown);
        }
        terminal::say("The site has accepted this answer before, but not from this account.")?;
        guards::could_be_right(&file, part, self.answer).context("not sent")?;
        guards::not_locked_out(&file, &token, site.now()).context("not sent")?;
        self.send(site)
    }

    fn send(&self, site: &mut Site) -> Result<bool> {
        let Self { day, editor, answer, .. } = *self;
        let part = self.args.part;
        let token = &site.token_fingerprint()?;
        let was_unjudged = editor.read()?.is_unjudged(token, part, answer)?;
        // Written down first, so that no failure from here on lets it be sent twice unasked.
        editor.update(|file| file.mark_sent(token, part, answer)).context("not sent")?;
        let not_judged = || editor.update(|file| file.unmark_sent(token, part, answer));
        match site.submit(day.puzzle, part, answer) {
            Ok(Verdict::Right) => self.right(token),
            Ok(Verdict::Wrong { hint, wait }) => {
                let verdict = hint.map_or("Wrong.".to_owned(), |hint| format!("Wrong: {hint}."));
                let refuse = |file: &mut AnswersFile| file.refuse(part, answer, hint);
                self.locked_out(token, &verdict, site.now(), wait, refuse)
            }
            Ok(Verdict::TooSoon { wait }) => {
                let verdict = "Not judged: too soon after the last answer.";
                self.locked_out(token, verdict, site.now(), wait, |_| Ok(()))
            }
            // A right answer gets this reply too, so only the page can tell.
            Ok(Verdict::WrongLevel) => {
                not_judged()?;
                terminal::say("Not judged: the part is solved already or not yet open.")?;
                if let Some(accepted) = site.page(day.puzzle)?.accepted.get(part) {
                    return self.already_solved(token, accepted);
                }
                let why = if part == Part::Two { "; it opens once part 1 is right" } else { "" };
                terminal::say(format!("The page shows no answer to {part}{why}."))?;
                Ok(false)
            }
            Err(error @ SiteError::Unclear(_)) => {
                bail!("{error}\nThe answer may have arrived. {}", guards::UNJUDGED)
            }
            Err(error) => {
                // This try was not judged, but an earlier one may still have arrived.
                if !was_unjudged {
                    not_judged()?;
                }
                Err(error.into())
            }
        }
    }

    fn right(&self, token: &str) -> Result<bool> {
        let shown = terminal::say("Right!");
        self.accept(self.answer, Some(token))?;
        if self.args.part == Part::One && self.day.puzzle.parts_with_answers().contains(&Part::Two)
        {
            terminal::say(format!("`{}` fetches part 2.", self.input.download))?;
        }
        shown.map(|()| true)
    }

    /// The token's page has `shown` its answer to the part.
    fn already_solved(&self, token: &str, shown: &str) -> Result<bool> {
        if let Some(stored) = self.editor.read()?.accepted()?.get(self.args.part) {
            ensure!(
                stored == shown,
                "the page shows {shown}, but {} has {stored} as accepted; `{} --force` takes the \
                 page's word",
                self.input.answers_path.display(),
                self.input.download
            );
        }
        let right = self.show_comparison(shown)?;
        self.accept(shown, Some(token))?;
        Ok(right)
    }

    fn compare_with(&self, accepted: &str) -> Result<bool> {
        let right = self.show_comparison(accepted)?;
        self.accept(accepted, None)?;
        Ok(right)
    }

    fn show_comparison(&self, accepted: &str) -> Result<bool> {
        let right = accepted == self.answer;
        let verdict = if right { "Right" } else { "Wrong" };
        let input = &self.input.file_name;
        terminal::say(format!("{verdict}: the site has already accepted {accepted} for {input}."))?;
        if !right {
            terminal::say(format!("`{} --force` asks the site again.", self.input.download))?;
        }
        Ok(right)
    }

    /// Stores the accepted answer, and the star of the token that is known to have solved the part.
    fn accept(&self, accepted: &str, solved_by: Option<&str>) -> Result<()> {
        let Args { part, force, .. } = *self.args;
        let change = self.editor.update(|file| {
            if let Some(token) = solved_by {
                file.add_star(token, part)?;
            }
            file.accept(part, accepted, force)
        })?;
        let path = self.input.answers_path.display();
        terminal::say(format!("{path}: {accepted} ({change})"))
    }

    fn locked_out(
        &self,
        token: &str,
        verdict: &str,
        now: SystemTime,
        wait: Option<Duration>,
        remember: impl FnOnce(&mut AnswersFile) -> Result<()>,
    ) -> Result<bool> {
        let deadline = wait.and_then(|wait| now.checked_add(wait));
        let shown = terminal::say(match deadline {
            Some(deadline) => {
                format!("{verdict} Wait {} before the next.", time_until(deadline, now))
            }
            None => verdict.to_owned(),
        });
        self.editor.update(|file| {
            file.unmark_sent(token, self.args.part, self.answer)?;
            remember(file)?;
            if let Some(deadline) = deadline {
                file.set_wait_until(token, deadline)?;
            }
            Ok(())
        })?;
        shown.map(|()| false)
    }
}
