//! `download`: the user's inputs, and the answers that the site has accepted for them.

use anyhow::Result;

use crate::answers::AnswersFile;
use crate::cli::{Login, Selection};
use crate::inputs::Input;

use crate::site::{Fatal, Site};
use crate::workspace::{Day, Workspace};
use crate::{files, terminal};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    selection: Selection,
    #[command(flatten)]
    login: Login,

    /// Fetch again, replacing the input and any recorded answer that differs
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let Selection { days, common } = &args.selection;
    let inputs = common.inputs(workspace);
    let mut site = Site::new(workspace, &args.login, common.timeout)?;
    let mut ok = true;
    for day in workspace.select(days)? {
        let input = inputs.personal(day, common.name.as_deref())?;
        let outcome = fetch_input(&mut site, day, &input, args.force)
            .and_then(|()| import_answers(&mut site, day, &input, args.force));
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

fn fetch_input(site: &mut Site, day: &Day, input: &Input, force: bool) -> Result<()> {
    let (name, path) = (&day.name, input.path.display());
    // An empty file is only a placeholder.
    if !force && input.path.metadata().is_ok_and(|file| file.len() > 0) {
        return terminal::say(format!("{name}: already have {path}"));
    }
    files::write(&input.path, &site.input(day.puzzle)?)?;
    terminal::say(format!("{name}: saved {path}"))
}

/// Whether the recorded answers now agree with the accepted ones.
fn import_answers(site: &mut Site, day: &Day, input: &Input, force: bool) -> Result<bool> {
    let parts = day.puzzle.parts_with_answers();
    let known = AnswersFile::open(&input.answers_path)?.accepted()?;
    let must_ask = force || parts.iter().any(|&part| known.get(part).is_none());
    let shown = if must_ask { site.accepted(day.puzzle)? } else { known.clone() };

    // Opened afresh, so that an edit made during the request is kept.
    let mut file = AnswersFile::open(&input.answers_path)?;
    let mut agrees = true;
    let mut lines = Vec::new();
    for &part in parts {
        let place = format!("{} {part}", day.name);
        lines.push(match (shown.get(part), known.get(part)) {
            (None, None) => format!("{place}: no accepted answer yet"),
            (None, Some(stored)) => {
                agrees = false;
                format!(
                    "{place}: the page shows no answer, but {} has {stored} as accepted. If that is \
                     another account's, move the file away; --name keeps accounts apart",
                    input.answers_path.display()
                )
            }
            (Some(answer), _) => {
                let change = file.accept(part, answer, force)?;
                agrees &= change.agrees();
                format!("{place}: the site accepted {answer} ({change})")
            }
        });
    }
    file.save()?;
    lines.iter().try_for_each(terminal::say)?;
    Ok(agrees)
}
