//! Saves a statement's example as an input, and guesses at its answers.

use anyhow::Result;

use crate::days::{Day, Part};
use crate::output::terminal;
use crate::statement::{Example, Statement};
use crate::store::inputs::{EXAMPLE, OWN};
use crate::store::{AnswersFile, Editor, Input, Inputs, files};

/// Fills in what is missing of `example.txt` and its answers. Nothing is overwritten.
pub(crate) fn fill_in(
    statement: &Statement,
    inputs: &Inputs,
    day: &Day,
    real: &Input,
) -> Result<()> {
    let (name, input) = (&day.name, inputs.named(&day.name, EXAMPLE));
    let example = match files::read_or_empty(&input.path)? {
        saved if !saved.is_empty() => find_in(statement, inputs, day, &saved),
        _ => {
            let likeliest = statement.likeliest_example(real.text().ok().as_deref());
            match &likeliest {
                Some(example) => save_text(day, &input, example, "a guess: ")?,
                None => terminal::say(format!("{name}: found no example in the statement"))?,
            }
            if statement.block_count() > 1 {
                terminal::say(format!("{name}: `cargo xtask example {name} BLOCK` picks another"))?;
            }
            likeliest
        }
    };
    if let Some(example) = example {
        let editor = Editor::lock(&input.answers_path);
        let lines = editor.update(|file| add_guesses(day, file, &input, &example))?;
        lines.iter().try_for_each(terminal::say)?;
    }
    if let Some(block) = statement.own_example_of_part_two() {
        terminal::say(format!(
            "{name}: part 2 seems to have its own example; \
             `cargo xtask example {name} {block} --name example2` saves it"
        ))?;
    }
    Ok(())
}

/// Puts `example` in place of what `input` holds. Guessed answers go with the old text, and the
/// user's own stay.
pub(super) fn replace(day: &Day, input: &Input, example: &Example) -> Result<()> {
    let editor = Editor::lock(&input.answers_path);
    editor.check_writable()?;
    files::check_writable(&input.path)?;
    // In this order, a failure never leaves the new text with the old one's guesses.
    editor.update(AnswersFile::forget_guesses)?;
    save_text(day, input, example, "")?;
    let lines = editor.update(|file| {
        for (part, answer) in file.recorded()?.iter() {
            let path = input.answers_path.display();
            terminal::note(format!("{path} keeps your own answer to {part}, {answer}"));
        }
        add_guesses(day, file, input, example)
    })?;
    lines.iter().try_for_each(terminal::say)
}

/// The example of the statement that reads `text`, if there is one.
pub(super) fn find_in(
    statement: &Statement,
    inputs: &Inputs,
    day: &Day,
    text: &str,
) -> Option<Example> {
    let likeliest =
        statement.likeliest_example(inputs.named(&day.name, OWN).text().ok().as_deref());
    let blocks =
        (1..=statement.block_count()).filter_map(|block| statement.example_in_block(block));
    likeliest.into_iter().chain(blocks).find(|example| example.text.lines().eq(text.lines()))
}

fn save_text(day: &Day, input: &Input, example: &Example, how_sure: &str) -> Result<()> {
    files::write(&input.path, &example.text)?;
    let source = example.block.map_or("code within a sentence".into(), |n| format!("block {n}"));
    terminal::say(format!("{}: saved {} ({how_sure}{source})", day.name, input.path.display()))
}

/// Returns the lines that say so, for when the file is saved.
fn add_guesses(
    day: &Day,
    file: &mut AnswersFile,
    input: &Input,
    example: &Example,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    for (part, answer) in Part::BOTH.into_iter().zip(&example.answers) {
        if let Some(answer) = answer
            && file.guess(part, answer)?
        {
            let (name, path) = (&day.name, input.answers_path.display());
            lines.push(format!("{name}: guessed {answer} for the example's {part}, in {path}"));
        }
    }
    Ok(lines)
}
