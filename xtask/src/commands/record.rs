//! `record`: the answers that the days give now become the ones that `verify` expects.

use anyhow::{Context, Result, bail};

use super::args::Selection;
use super::origin;
use crate::days::runner::{DayRunner, Profile, RunMode};
use crate::days::{Answers, Part, Workspace};
use crate::output::terminal;
use crate::store::{AnswersFile, Editor, Input};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,

    /// Replace recorded answers that differ, though never with one that the site has ruled out
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (runners, inputs) = args.selection.prepare(workspace, Profile::Dev)?;
    let input_name = args.selection.input_name();
    let mut ok = true;
    let mut found_input = false;
    for runner in runners {
        let day = runner.day;
        // A day that does not build is reported once, not once for each input.
        let day_inputs = match runner.binary().and_then(|_| inputs.all(day, input_name)) {
            Ok(day_inputs) => day_inputs,
            Err(error) => {
                terminal::error(&error.context(day.name.clone()));
                ok = false;
                continue;
            }
        };
        for input in day_inputs {
            found_input = true;
            let label = format!("{} {}", day.name, input.file_name);
            match record(&runner, &input, &label, args.force) {
                Ok(is_all_recorded) => ok &= is_all_recorded,
                Err(error) => {
                    terminal::error(&error.context(label));
                    ok = false;
                }
            }
        }
    }
    if ok && !found_input {
        bail!("there is no input to record; `cargo xtask download` fetches yours");
    }
    Ok(ok)
}

/// Solves one input and records its answers. Returns whether the file now holds them all.
fn record(runner: &DayRunner, input: &Input, label: &str, force: bool) -> Result<bool> {
    let text = input.text()?;
    let answers = runner.solve(&input.path, RunMode::Both)?.answers;

    let mut ok = true;
    let mut lines = Vec::new();
    Editor::lock(&input.answers_path).update(|file| {
        input.check_hash(&text, file).context("not recorded")?;
        origin::check_undisputed(input, file, &text).context("not recorded")?;
        for part in Part::BOTH {
            let Some(answer) = answers.get(part) else {
                lines.push(format!("{label} {part}: unsolved"));
                continue;
            };
            if let Some(objection) = file.objection(part, answer)? {
                lines.push(format!("{label} {part}: {answer} (not recorded: {objection})"));
                ok = false;
            } else if may_be_another_input(file, &answers)? {
                let reason = "the other part is wrong for this input";
                lines.push(format!("{label} {part}: {answer} (not recorded: {reason})"));
                ok = false;
            } else {
                let change = file.record(part, answer, force)?;
                lines.push(format!("{label} {part}: {answer} ({change})"));
                ok &= change.agrees();
            }
        }
        Ok(())
    })?;
    terminal::say_each(&lines)?;
    Ok(ok)
}

/// Whether `answers` may come from an input that `file` does not belong to. If the file has no
/// hash, the only sign of that is an answer that differs from an accepted one.
fn may_be_another_input(file: &AnswersFile, answers: &Answers) -> Result<bool> {
    let accepted = file.accepted()?;
    let differs = |(part, right)| answers.get(part).is_some_and(|answer| answer != right);
    Ok(file.input_hash()?.is_none() && accepted.iter().any(differs))
}
