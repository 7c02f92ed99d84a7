//! `record`: today's answers become the ones that `verify` expects.

use anyhow::{Context, Result, ensure};

use super::args::Selection;
use super::origin;
use crate::days::solver::{Build, Solver, Task};
use crate::days::{Part, Workspace};
use crate::output::terminal;
use crate::store::{Editor, Input};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,

    /// Replace recorded answers that differ, though never with one that the site has ruled out
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (solvers, inputs) = args.selection.prepare(workspace, Build::Quick)?;
    let (mut ok, mut found_input) = (true, false);
    for solver in solvers {
        let day = &solver.day.name;
        let all = solver.binary().and_then(|_| inputs.all(solver.day, args.selection.input_name()));
        let all = all.unwrap_or_else(|error| {
            terminal::error(&error.context(day.clone()));
            ok = false;
            Vec::new()
        });
        for input in all {
            found_input = true;
            let place = format!("{day} {}", input.file_name);
            ok &= record(&solver, &input, &place, args.force).unwrap_or_else(|error| {
                terminal::error(&error.context(place));
                false
            });
        }
    }
    ensure!(
        found_input || !ok,
        "there is no input to record; `cargo xtask download` fetches yours"
    );
    Ok(ok)
}

fn record(solver: &Solver, input: &Input, place: &str, force: bool) -> Result<bool> {
    let text = input.text()?;
    let answers = solver.solve(&input.path, Task::Both)?.answers;
    let mut ok = true;
    let lines = Editor::lock(&input.answers_path).update(|file| {
        input.check(&text, file).context("not recorded")?;
        origin::check_undisputed(input, file, &text).context("not recorded")?;
        // Without a hash, an accepted answer is the only check that this is the right input.
        let accepted = file.accepted()?;
        let differs = |(part, right)| answers.get(part).is_some_and(|answer| answer != right);
        let is_in_doubt = file.input_hash()?.is_none() && accepted.iter().any(differs);
        let record_part = |part| {
            let Some(answer) = answers.get(part) else {
                return Ok(format!("{place} {part}: unsolved"));
            };
            let doubt = is_in_doubt.then(|| "the other part is wrong for this input".to_owned());
            if let Some(objection) = file.objection(part, answer)?.or(doubt) {
                ok = false;
                return Ok(format!("{place} {part}: {answer} (not recorded: {objection})"));
            }
            let change = file.record(part, answer, force)?;
            ok &= change.agrees();
            Ok(format!("{place} {part}: {answer} ({change})"))
        };
        Part::BOTH.into_iter().map(record_part).collect::<Result<Vec<_>>>()
    })?;
    lines.iter().try_for_each(terminal::say)?;
    Ok(ok)
}
