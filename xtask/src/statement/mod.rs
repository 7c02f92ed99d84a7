//! A puzzle's statement: its text as Markdown, and guesses at the example in it.
//!
//! The guesses read only the Markdown, so they also work on a stored copy that someone has edited.
//!
//! Guessing takes these steps:
//!
//! 1. [`markdown`] parses the text, and [`passages`] splits it into *passages*: sentences and code
//!    blocks.
//! 2. [`candidates`] picks the code that is most likely an example input. It goes by the
//!    [`wording`] around the code, and by its [`similarity`] to the real input.
//! 3. [`attribution`] works out which example each passage is about.
//! 4. [`answers`] looks for the answers in the sentences that are about the chosen example.
//!
//! [`example`] runs the steps. [`display`] formats the statement for `cargo xtask read`.

mod answers;
mod attribution;
mod candidates;
mod display;
mod example;
mod markdown;
mod passages;
mod similarity;
mod wording;

#[cfg(test)]
mod tests;

pub(crate) use self::example::Example;
use self::markdown::{Element, elements};
use self::passages::PuzzleText;

/// The text of a puzzle, with one part or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    markdown: String,
    title: Option<String>,
}

impl Statement {
    pub(crate) fn from_markdown(markdown: &str) -> Self {
        Self { title: title_in(markdown), markdown: markdown.to_owned() }
    }

    pub(crate) fn markdown(&self) -> &str {
        &self.markdown
    }

    /// The puzzle's name, without its day.
    pub(crate) fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    pub(crate) fn has_part_two(&self) -> bool {
        self.part_two().is_some()
    }

    /// The Markdown from part two's heading on.
    pub(crate) fn part_two(&self) -> Option<&str> {
        let start = elements(&self.markdown).iter().find_map(Element::start_of_part_two)?;
        Some(&self.markdown[start..])
    }

    /// The statement for a terminal, with a label such as `[block 3]` above each code block.
    pub(crate) fn numbered(&self) -> String {
        display::numbered(&self.markdown)
    }

    pub(crate) fn block_count(&self) -> usize {
        let is_block = |element: &&Element| matches!(element, Element::Block { .. });
        elements(&self.markdown).iter().filter(is_block).count()
    }

    /// The best guess at part one's example. Text that looks like `real_input` is preferred,
    /// and inline code is considered only if there is a real input to compare it with.
    pub(crate) fn likeliest_example(&self, real_input: Option<&str>) -> Option<Example> {
        let real_input = real_input.filter(|input| !input.trim().is_empty());
        example::of_part_one(&PuzzleText::read(&self.markdown), real_input)
    }

    /// The block with this number, counted from 1, and the answers that seem to belong to it.
    pub(crate) fn example_in_block(&self, number: usize) -> Option<Example> {
        example::in_block(&PuzzleText::read(&self.markdown), number)
    }

    /// The number of the block in part two that seems to be a new example, if there is one.
    pub(crate) fn own_example_of_part_two(&self) -> Option<usize> {
        example::new_block_in_part_two(&PuzzleText::read(&self.markdown))
    }
}

/// Finds the title in a heading such as `Day 3: Lantern Count`.
fn title_in(markdown: &str) -> Option<String> {
    for element in elements(markdown) {
        if let Element::Heading { text, .. } = element
            && text.starts_with("Day ")
            && let Some((_, title)) = text.split_once(':')
        {
            let title = title.trim().replace(char::is_control, "");
            if !title.is_empty() {
                return Some(title);
            }
        }
    }
    None
}
