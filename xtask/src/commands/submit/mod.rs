//! `submit`: takes a computed or typed answer, sends it if it could be right, and records the verdict.

mod guards;

use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, ensure};

use super::args::{Common, Login};
use crate::answers::{AnswersFile, Editor};
use crate::inputs::{Input, Inputs};
use crate::naming::SharedNumber;
use crate::puzzle::{Answers, Part};
use crate::site::{Site, Verdict, time_until};
use crate::solver::{self, Build, Task};
use crate::workspace::{Day, Workspace};
use crate::{files, terminal};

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
    let offered = match &args.answer {
        Some(typed) => Answers::only(part, typed.trim()),
        None => compute(workspace, day, &input, &samples, args)?,
    };
    let answer = offered.get(part);
    let answer = answer.with_context(|| format!("{} {part} is unsolved", day.name))?;
    terminal::say(format!("{} {part}: {answer}", day.name))?;

    // Locked until the verdict is stored, so that another `submit` is judged by it.
    let editor = Editor::lock(&input.answers_path);
    let submission = Submission { input: &input, editor: &editor, part, answer, force: args.force };
    let file = editor.read()?;
    let known = file.accepted()?;
    if known.get(part).is_some() {
        return submission.compare_with_accepted(&known);
    }
    let mut allowed = guards::could_be_right(&file, part, answer, &mut site);
    if !args.allow_same {
        allowed = allowed.and_then(|()| guards::not_a_mix_up(&file, &offered, part, &samples));
    }
    allowed.and_then(|()| editor.check_writable()).context("not sent")?;

    match site.submit(day.puzzle, part, answer)? {
        Verdict::Right => {
            submission.right()?;
            if part == Part::One && day.puzzle.parts_with_answers().contains(&Part::Two) {
                terminal::say(format!("`cargo xtask download {}` fetches part 2.", day.name))?;
            }
            Ok(true)
        }
        Verdict::Wrong { hint, is_someone_elses, wait } => {
            let verdict = hint.map_or("Wrong.".to_owned(), |hint| format!("Wrong: {hint}."));
            let token = is_someone_elses.then(|| site.token_fingerprint()).transpose()?;
            let refuse = |file: &mut AnswersFile| file.refuse(part, answer, hint, token.as_deref());
            let outcome = submission.locked_out(&verdict, site.now(), wait, refuse);
            if is_someone_elses {
                terminal::say(format!(
                    "It is the right answer for someone else. That may be chance, or the token from \
                     {} is not of the account that {} is from. It can be sent again under another token.",
                    site.token_source()?,
                    input.path.display()
                ))?;
            }
            outcome
        }
        Verdict::TooSoon { wait } => {
            let verdict = "Not judged: too soon after the last answer.";
            submission.locked_out(verdict, site.now(), wait, |_| Ok(()))
        }
        // A right answer gets this reply too, so only the page can tell.
        Verdict::WrongLevel => {
            terminal::say("Not judged: the part is solved already or not yet open.")?;
            submission.compare_with_accepted(&site.page(day.puzzle)?.accepted)
        }
    }
}

fn compute(
    workspace: &Workspace,
    day: &Day,
    input: &Input,
    samples: &[Input],
    args: &Args,
) -> Result<Answers> {
    files::check_links(&input.path)?;
    ensure!(
        input.path.exists(),
        "{} does not exist, and a sample's answer is never sent; `cargo xtask download` fetches your input",
        input.path.display()
    );
    guards::is_an_input(input)?;
    guards::not_a_sample(input, samples)?;
    // Part 2 is checked against part 1, so it needs both.
    let task = match args.part {
        Part::One => Task::Only(Part::One),
        Part::Two => Task::Both,
    };
    let solvers = solver::build(workspace, &[day], Build::Quick, args.common.timeout)?;
    let solution = solvers[0].solve(input, task).context(day.name.clone())?;
    solution.notes.iter().for_each(terminal::note);
    Ok(solution.answers)
}

/// Shows and stores each kind of outcome. A method that returns a `bool` says whether the answer is right.
///
/// A verdict is shown before it is stored, so that a full disk cannot swallow it.
struct Submission<'a> {
    input: &'a Input,
    editor: &'a Editor<'a>,
    part: Part,
    answer: &'a str,
    force: bool,
}

impl Submission<'_> {
    fn right(&self) -> Result<()> {
        let shown = terminal::say("Right!");
        self.accept(self.answer)?;
        shown
    }

    fn compare_with_accepted(&self, accepted: &Answers) -> Result<bool> {
        let Some(accepted) = accepted.get(self.part) else {
            let part = self.part;
            let why = if part == Part::Two { "; it opens once part 1 is right" } else { "" };
            terminal::say(format!("The page shows no answer to {part}{why}."))?;
            return Ok(false);
        };
        let right = accepted == self.answer;
        let verdict = if right { "Right" } else { "Wrong" };
        terminal::say(format!("{verdict}: the site has already accepted {accepted}."))?;
        self.accept(accepted)?;
        Ok(right)
    }

    fn accept(&self, accepted: &str) -> Result<()> {
        let change = self.editor.update(|file| file.accept(self.part, accepted, self.force))?;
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
            remember(file)?;
            deadline.map_or(Ok(()), |deadline| file.set_wait_until(deadline))
        })?;
        shown.map(|()| false)
    }
}
