//! Saves a statement's example as an input, and guesses at its answers.

use anyhow::Result;

use crate::days::Day;
use crate::output::terminal;
use crate::statement::{Example, Statement};
use crate::store::inputs::{EXAMPLE, OWN};
use crate::store::{AnswersFile, Editor, Input, Inputs, files};

/// Fills in what is missing of `example.txt` and its answers. Nothing is overwritten.
pub(crate) fn fill_in(
    statement: &Statement,
    inputs: &Inputs,
    day: &Day,
    real_input: &Input,
) -> Result<()> {
    let name = &day.name;
    let input = inputs.named(name, EXAMPLE);
    let saved = files::read_or_empty(&input.path)?;
    let example = if saved.is_empty() {
        save_likeliest(statement, day, real_input, &input)?
    } else {
        find_in(statement, inputs, day, &saved)
    };
    if let Some(example) = example {
        let editor = Editor::lock(&input.answers_path);
        let lines = editor.update(|file| add_guesses(day, file, &input, &example))?;
        terminal::say_each(&lines)?;
    }
    if let Some(block) = statement.own_example_of_part_two() {
        terminal::say(format!(
            "{name}: part 2 seems to have its own example; \
             `cargo xtask example {name} {block} --name example2` saves it"
        ))?;
    }
    Ok(())
}

/// Saves the statement's likeliest example as `input`, and returns it.
fn save_likeliest(
    statement: &Statement,
    day: &Day,
    real_input: &Input,
    input: &Input,
) -> Result<Option<Example>> {
    let name = &day.name;
    let real_text = real_input.text().ok();
    let likeliest = statement.likeliest_example(real_text.as_deref());
    match &likeliest {
        Some(example) => save_text(day, input, example, "a guess: ")?,
        None => terminal::say(format!("{name}: found no example in the statement"))?,
    }
    if statement.block_count() > 1 {
        terminal::say(format!("{name}: `cargo xtask example {name} BLOCK` picks another"))?;
    }
    Ok(likeliest)
}

/// Replaces the text of `input` with `example`. The old text's guessed answers are removed, but
/// answers that the user wrote stay.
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
    terminal::say_each(&lines)
}

/// Finds the example in the statement whose lines equal those of `text`.
pub(super) fn find_in(
    statement: &Statement,
    inputs: &Inputs,
    day: &Day,
    text: &str,
) -> Option<Example> {
    let real_text = inputs.named(&day.name, OWN).text().ok();
    let likeliest = statement.likeliest_example(real_text.as_deref());
    let blocks =
        (1..=statement.block_count()).filter_map(|block| statement.example_in_block(block));
    likeliest.into_iter().chain(blocks).find(|example| example.text.lines().eq(text.lines()))
}

fn save_text(day: &Day, input: &Input, example: &Example, how_sure: &str) -> Result<()> {
    files::write(&input.path, &example.text)?;
    let source = match example.block {
        Some(number) => format!("block {number}"),
        None => "code within a sentence".to_owned(),
    };
    terminal::say(format!("{}: saved {} ({how_sure}{source})", day.name, input.path.display()))
}

/// Records the example's answers as guesses. Returns the lines to print once the file is saved.
fn add_guesses(
    day: &Day,
    file: &mut AnswersFile,
    input: &Input,
    example: &Example,
) -> Result<Vec<String>> {
    let mut lines = Vec::new();
    let name = &day.name;
    let path = input.answers_path.display();
    for (part, answer) in example.answers.iter() {
        let was_recorded = file.guess(part, answer)?;
        if was_recorded {
            lines.push(format!("{name}: guessed {answer} for the example's {part}, in {path}"));
        }
    }
    Ok(lines)
}
