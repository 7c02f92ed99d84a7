//! A puzzle's statement: its page as Markdown, and guesses at the example in it.
//!
//! The guesses read only the Markdown, so they also work on a stored copy that someone has edited.

// From the page to Markdown.
mod html;
mod page;
mod paragraph;

// Reading Markdown.
mod outline;
mod spans;
mod story;
mod terminal;

// Guessing.
mod answers;
mod choice;
mod example;
mod shape;
mod subjects;

#[cfg(test)]
mod tests;

pub(crate) use self::example::Example;
use self::outline::{Element, Kind, outline};
use self::story::Story;

/// The text of a puzzle, with one part or both.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Statement {
    markdown: String,
    title: Option<String>,
}

impl Statement {
    /// Keeps only the page's articles, and so nothing about the user. `None` if it has none.
    pub(crate) fn from_page(html: &str) -> Option<Self> {
        let articles = page::articles(&html.replace("\r\n", "\n"));
        (!articles.is_empty()).then(|| Self::from_markdown(&articles.join("\n")))
    }

    /// Turns CRLF into LF and drops a byte order mark.
    pub(crate) fn from_markdown(text: &str) -> Self {
        let markdown = text.trim_start_matches('\u{feff}').replace("\r\n", "\n");
        Self { title: title_in(&markdown), markdown }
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
        let heading = outline(&self.markdown).into_iter().find(Element::starts_part_two)?;
        Some(&self.markdown[heading.bytes.start..])
    }

    /// The statement for a terminal, with a label such as `[block 3]` above each code block.
    pub(crate) fn numbered(&self) -> String {
        terminal::numbered(&self.markdown)
    }

    pub(crate) fn block_count(&self) -> usize {
        let is_block = |element: &&Element| matches!(element.kind, Kind::Block { .. });
        outline(&self.markdown).iter().filter(is_block).count()
    }

    /// The best guess at part one's example. Text that looks like `real_input` is preferred,
    /// and inline code is considered only if there is a real input to compare it with.
    pub(crate) fn likeliest_example(&self, real_input: Option<&str>) -> Option<Example> {
        let real_input = real_input.filter(|input| !input.trim().is_empty());
        let real_input = real_input.map(|input| input.replace("\r\n", "\n"));
        example::of_part_one(&Story::read(&self.markdown), real_input.as_deref())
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
        let Kind::Heading(heading) = element.kind else { return None };
        let text: String = spans::spans(heading).into_iter().map(|span| span.text).collect();
        let title = text.strip_prefix("Day ")?.split_once(':')?.1;
        let title = title.trim().replace(char::is_control, "");
        (!title.is_empty()).then_some(title)
    })
}
