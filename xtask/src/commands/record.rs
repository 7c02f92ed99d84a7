//! `record`: today's answers become the ones that `verify` expects.

use anyhow::{Context, Result, ensure};

use super::args::Selection;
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
        file.check_input(&text).context("not recorded")?;
        let record_part = |part| {
            let Some(answer) = answers.get(part) else {
                return Ok(format!("{place} {part}: unsolved"));
            };
            if let Some(objection) = file.objection(part, answer)? {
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
