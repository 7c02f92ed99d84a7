//! `submit`: takes a computed or typed answer, sends it if it could be right, and records the
//! verdict.

mod guards;

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use super::args::{Common, Login, SharedNumber};
use super::origin::{self, Uses};
use crate::days::runner::{self, Profile, RunMode};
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
    let scope = &args.common.scope;
    let part = args.part;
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
    let mut computed_from = None;
    let offered = match &args.answer {
        Some(typed) => Answers::only(part, typed.trim()),
        None => {
            computed_from = Some(guards::own_input(&input, &samples)?);
            compute(day, &input, args)?
        }
    };
    let answer = offered.get(part).with_context(|| format!("{} {part} is unsolved", day.name))?;
    terminal::say(format!("{} {part}: {answer}", day.name))?;

    // The file stays locked until the verdict is stored, so that a second `submit` sees the
    // verdict.
    let editor = Editor::lock(&input.answers_path);
    let computed_from = computed_from.as_deref();
    let submission =
        Submission { day, input: &input, editor: &editor, answer, computed_from, args };
    let file = editor.read()?;
    if let Some(text) = computed_from {
        // A download may have replaced the input while the day ran.
        input.check_hash(text, &file)?;
    }
    if let Some(accepted) = file.accepted()?.get(part) {
        return submission.send_if_star_is_missing(&mut site, accepted);
    }
    submission.check_guards(&mut site, &file, &offered, &samples).context("not sent")?;
    submission.send(&mut site)
}

fn compute(day: &Day, input: &Input, args: &Args) -> Result<Answers> {
    // Part 2 is checked against part 1, so it needs both.
    let mode = match args.part {
        Part::One => RunMode::Only(Part::One),
        Part::Two => RunMode::Both,
    };
    let runners = runner::build(&[day], Profile::Dev, args.common.timeout)?;
    Ok(runners[0].solve(&input.path, mode).context(day.name.clone())?.answers)
}

/// An answer that is being submitted. A method that returns a `bool` returns whether it is right.
///
/// A verdict is printed before it is stored, so that the user sees it even if the disk is full. It
/// is stored even if printing fails.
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
    /// Fails if there is any reason not to send the answer. The check that may need a request is
    /// the last one.
    fn check_guards(
        &self,
        site: &mut Site,
        file: &AnswersFile,
        offered: &Answers,
        samples: &[Input],
    ) -> Result<()> {
        let part = self.args.part;
        guards::could_be_right(file, part, self.answer)?;
        if !self.args.allow_same {
            guards::not_a_mix_up(file, offered, part, samples)?;
        }
        site.check_open(self.day.puzzle)?;
        let token = site.token_fingerprint()?;
        guards::not_locked_out(file, &token, site.now())?;
        if !self.args.again {
            guards::not_sent_before(file, &token, part, self.answer)?;
        }
        self.confirm_origin(site)?;
        Ok(())
    }

    /// Makes sure that the files belong to the token's input. Returns the puzzle's page, if that
    /// had to be fetched.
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

    /// Handles a part for which the file has an `accepted` answer. That answer is right for
    /// everyone who has this input, but each account must still send it to get its star.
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
        // The answer is marked before it is sent. Whatever fails after this, only --again can send
        // it a second time.
        editor.update(|file| file.mark_sent(token, part, answer)).context("not sent")?;

        match site.submit(day.puzzle, part, answer) {
            Ok(Verdict::Right) => self.on_right(token),
            Ok(Verdict::Wrong { hint, wait }) => {
                let verdict = match hint {
                    Some(hint) => format!("Wrong: {hint}."),
                    None => "Wrong.".to_owned(),
                };
                let refuse = |file: &mut AnswersFile| file.refuse(part, answer, hint);
                self.on_lockout(token, &verdict, site.now(), wait, refuse)
            }
            Ok(Verdict::TooSoon { wait }) => {
                let verdict = "Not judged: too soon after the last answer.";
                self.on_lockout(token, verdict, site.now(), wait, |_| Ok(()))
            }
            Ok(Verdict::WrongLevel) => self.on_wrong_level(site, token),
            Err(error @ SiteError::Unclear(_)) => {
                bail!("{error}\nThe answer may have arrived. {}", guards::UNJUDGED_ADVICE)
            }
            Err(error) => {
                // This try was not judged, but an earlier one may still have arrived.
                if !was_unjudged {
                    self.unmark_sent(token)?;
                }
                Err(error.into())
            }
        }
    }

    fn unmark_sent(&self, token: &str) -> Result<()> {
        self.editor.update(|file| file.unmark_sent(token, self.args.part, self.answer))
    }

    fn on_right(&self, token: &str) -> Result<bool> {
        let print_result = terminal::say("Right!");
        self.accept(self.answer, Some(token))?;
        let has_part_two = self.day.puzzle.parts_with_answers().contains(&Part::Two);
        if self.args.part == Part::One && has_part_two {
            terminal::say(format!("`{}` fetches part 2.", self.input.download_command))?;
        }
        print_result?;
        Ok(true)
    }

    /// The site gives this reply to any answer for a solved part, even to the right one. So only
    /// the puzzle's page can show whether the answer is right.
    fn on_wrong_level(&self, site: &mut Site, token: &str) -> Result<bool> {
        let part = self.args.part;
        self.unmark_sent(token)?;
        terminal::say("Not judged: the part is solved already or not yet open.")?;

        let page = site.page(self.day.puzzle)?;
        if let Some(accepted) = page.accepted.get(part) {
            return self.already_solved(token, accepted);
        }
        let why = if part == Part::Two { "; it opens once part 1 is right" } else { "" };
        terminal::say(format!("The page shows no answer to {part}{why}."))?;
        Ok(false)
    }

    /// Prints a verdict after which the user may have to wait, and stores the end of that wait.
    /// `store_verdict` adds to the same edit of the file.
    fn on_lockout(
        &self,
        token: &str,
        verdict: &str,
        now: SystemTime,
        wait: Option<Duration>,
        store_verdict: impl FnOnce(&mut AnswersFile) -> Result<()>,
    ) -> Result<bool> {
        let deadline = wait.and_then(|wait| now.checked_add(wait));
        let print_result = terminal::say(match deadline {
            Some(deadline) => {
                format!("{verdict} Wait {} before the next.", time_until(deadline, now))
            }
            None => verdict.to_owned(),
        });
        self.editor.update(|file| {
            file.unmark_sent(token, self.args.part, self.answer)?;
            store_verdict(file)?;
            if let Some(deadline) = deadline {
                file.set_wait_until(token, deadline)?;
            }
            Ok(())
        })?;
        print_result?;
        Ok(false)
    }

    /// Handles a part for which the token's page has `shown` an accepted answer.
    fn already_solved(&self, token: &str, shown: &str) -> Result<bool> {
        if let Some(stored) = self.editor.read()?.accepted()?.get(self.args.part) {
            ensure!(stored == shown, origin::conflict_message(self.input, shown, stored));
        }
        let right = self.show_comparison(shown)?;
        self.accept(shown, Some(token))?;
        Ok(right)
    }

    /// Judges the answer by the stored `accepted` one, without a request.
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
            terminal::say(format!(
                "`{} --force` asks the site again.",
                self.input.download_command
            ))?;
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
}
