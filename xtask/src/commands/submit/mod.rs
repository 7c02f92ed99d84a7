//! `submit`: takes a computed or typed answer, sends it if it could be right, and records the verdict.

mod guards;

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};

use super::args::{Common, Login, SharedNumber};
use super::origin;
use crate::days::solver::{self, Build, Task};
use crate::days::{Answers, Day, Part, Workspace};
use crate::output::terminal;
use crate::site::{Site, SiteError, Verdict, time_until};
use crate::store::{AnswersFile, Editor, Input, Inputs};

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
    let submission = Submission { day, input: &input, editor: &editor, answer, args };
    let file = editor.read()?;
    if let Some(text) = computed_from {
        // A download may have replaced the input while the day ran.
        input.check(&text, &file)?;
    }
    if let Some(accepted) = file.accepted()?.get(part) {
        origin::confirm_any_token(&mut site, day, &input, &editor)?;
        return submission.compare_with(accepted);
    }
    let mut check = || {
        guards::could_be_right(&file, part, answer, site.now())?;
        if !args.again {
            guards::not_sent_before(&file, part, answer)?;
        }
        if !args.allow_same {
            guards::not_a_mix_up(&file, &offered, part, &samples)?;
        }
        origin::confirm(&mut site, day, &input, &editor)?;
        // Written down first, so that no failure from here on lets it be sent twice unasked.
        editor.update(|file| file.mark_sent(part, answer))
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
    args: &'a Args,
}

impl Submission<'_> {
    fn send(&self, site: &mut Site) -> Result<bool> {
        let (puzzle, part, answer) = (self.day.puzzle, self.args.part, self.answer);
        let not_judged = || self.editor.update(|file| file.unmark_sent(part, answer));
        match site.submit(puzzle, part, answer) {
            Ok(Verdict::Right) => self.right(),
            Ok(Verdict::Wrong { hint, wait }) => {
                let verdict = hint.map_or("Wrong.".to_owned(), |hint| format!("Wrong: {hint}."));
                self.locked_out(&verdict, site.now(), wait, |file| file.refuse(part, answer, hint))
            }
            Ok(Verdict::TooSoon { wait }) => {
                let verdict = "Not judged: too soon after the last answer.";
                self.locked_out(verdict, site.now(), wait, |_| Ok(()))
            }
            // A right answer gets this reply too, so only the page can tell.
            Ok(Verdict::WrongLevel) => {
                not_judged()?;
                terminal::say("Not judged: the part is solved already or not yet open.")?;
                if let Some(accepted) = site.page(puzzle)?.accepted.get(part) {
                    return self.compare_with(accepted);
                }
                let why = if part == Part::Two { "; it opens once part 1 is right" } else { "" };
                terminal::say(format!("The page shows no answer to {part}{why}."))?;
                Ok(false)
            }
            Err(error @ SiteError::Unclear(_)) => {
                bail!("{error}\nThe answer may have arrived. {}", guards::UNJUDGED)
            }
            Err(error) => not_judged().and(Err(error.into())),
        }
    }

    fn right(&self) -> Result<bool> {
        let shown = terminal::say("Right!");
        self.accept(self.answer)?;
        if self.args.part == Part::One && self.day.puzzle.parts_with_answers().contains(&Part::Two)
        {
            terminal::say(format!("`{}` fetches part 2.", self.input.download))?;
        }
        shown.map(|()| true)
    }

    fn compare_with(&self, accepted: &str) -> Result<bool> {
        let (right, input) = (accepted == self.answer, &self.input.file_name);
        let verdict = if right { "Right" } else { "Wrong" };
        terminal::say(format!("{verdict}: the site has already accepted {accepted} for {input}."))?;
        if !right {
            terminal::say(format!("`{} --force` asks the site again.", self.input.download))?;
        }
        self.accept(accepted)?;
        Ok(right)
    }

    fn accept(&self, accepted: &str) -> Result<()> {
        let Args { part, force, .. } = *self.args;
        let change = self.editor.update(|file| file.accept(part, accepted, force))?;
        let path = self.input.answers_path.display();
        terminal::say(format!("{path}: {accepted} ({change})"))
    }

    fn locked_out(
        &self,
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
            file.unmark_sent(self.args.part, self.answer)?;
            remember(file)?;
            deadline.map_or(Ok(()), |deadline| file.set_wait_until(deadline))
        })?;
        shown.map(|()| false)
    }
}
