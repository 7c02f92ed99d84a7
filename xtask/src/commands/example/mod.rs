//! `example`: makes another code block of the statement the day's example.

mod saving;

use anyhow::{Result, ensure};

pub(super) use self::saving::fill_in;
use super::args::{OneDay, WrongUsage, parse_name};
use crate::days::Workspace;
use crate::store::inputs::{self, EXAMPLE};
use crate::store::{files, saved_statement};

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    day: OneDay,
    /// The number that `cargo xtask read` shows above the block
    block: usize,

    /// Save it as NAME.txt, such as example2 for a second example
    #[arg(long, default_value = EXAMPLE, value_parser = parse_name)]
    name: String,

    /// Replace an example that you wrote or edited
    #[arg(long)]
    force: bool,
}

pub(super) fn run(workspace: &Workspace, args: &Args) -> Result<bool> {
    let (day, inputs) = args.day.find(workspace)?;
    // `submit` recognises an example by its name, and refuses to send its answer.
    let advice = "an example's name is `example` and a number, such as example2";
    ensure!(inputs::is_example(&args.name), WrongUsage(advice.into()));

    let statement = saved_statement::require(&inputs, day)?;
    let example = statement.example_in_block(args.block).ok_or_else(|| {
        let name = &day.name;
        let blocks = puzzle_kit::counted(statement.block_count(), "code block");
        WrongUsage(format!("the statement has {blocks}; `cargo xtask read {name}` numbers them"))
    })?;

    let input = inputs.named(&day.name, &args.name);
    let old = files::read_or_empty(&input.path)?;
    ensure!(
        args.force || old.is_empty() || saving::find_in(&statement, &inputs, day, &old).is_some(),
        "{} is not from the statement, so it was kept; --force replaces it, and --name example2 \
         saves the block beside it",
        input.path.display()
    );
    saving::replace(day, &input, &example)?;
    Ok(true)
}
