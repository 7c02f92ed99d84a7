//! A puzzle's statement: its text as Markdown, and guesses at the example in it.
//!
//! The guesses read only the Markdown, so they also work on a stored copy that someone has edited.

// Reading.
mod layout;
mod outline;
mod story;

// Guessing.
mod answers;
mod choice;
mod example;
mod shape;
mod subjects;

#[cfg(test)]
mod tests;

pub(crate) use self::example::Example;
use self::outline::{Element, outline};
use self::story::Story;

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
        let start = outline(&self.markdown).iter().find_map(Element::start_of_part_two)?;
        Some(&self.markdown[start..])
    }

    /// The statement for a terminal, with a label such as `[block 3]` above each code block.
    pub(crate) fn numbered(&self) -> String {
        layout::numbered(&self.markdown)
    }

    pub(crate) fn block_count(&self) -> usize {
        let is_block = |element: &&Element| matches!(element, Element::Block { .. });
        outline(&self.markdown).iter().filter(is_block).count()
    }

    /// The best guess at part one's example. Text that looks like `real_input` is preferred,
    /// and inline code is considered only if there is a real input to compare it with.
    pub(crate) fn likeliest_example(&self, real_input: Option<&str>) -> Option<Example> {
        let real_input = real_input.filter(|input| !input.trim().is_empty());
        example::of_part_one(&Story::read(&self.markdown), real_input)
    }

    /// The block with this number, counted from 1, and the answers that seem to belong to it.
    pub(crate) fn example_in_block(&self, number: usize) -> Option<Example> {
        example::in_block(&Story::read(&self.markdown), number)
    }

    /// The number of the block with which part two seems to bring a new example.
    pub(crate) fn own_example_of_part_two(&self) -> Option<usize> {
        example::new_block_in_part_two(&Story::read(&self.markdown))
    }
}

fn title_in(markdown: &str) -> Option<String> {
    outline(markdown).iter().find_map(|element| {
        let Element::Heading { text, .. } = element else { return None };
        let title = text.strip_prefix("Day ")?.split_once(':')?.1;
        let title = title.trim().replace(char::is_control, "");
        (!title.is_empty()).then_some(title)
    })
}
