//! Converts a puzzle's HTML to Markdown with htmd.
//!
//! The site's pages need their own handlers for a few tags. Code blocks are example inputs, so they
//! must be kept exactly. Answers are emphasised inside code, which Markdown cannot express.

use std::io;

use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;
use htmd::options::{BrStyle, BulletListMarker, Options};
use htmd::{HtmlToMarkdown, HtmlToMarkdownBuilder};
use oxiri::Iri;

use crate::tree::{ancestors, descendants, has_tag, text};

/// Inside a list, htmd trims the end of each line. To protect trailing spaces, each line of a code
/// block ends in this character until the conversion is done. Parsed HTML never contains it.
const END_OF_LINE: char = '\0';

pub(crate) fn convert(converter: &HtmlToMarkdown, article: &Node) -> io::Result<String> {
    Ok(converter.convert(article)?.replace(END_OF_LINE, "") + "\n")
}

/// Returns a converter for the page at `url`.
pub(crate) fn converter(url: &str) -> HtmlToMarkdown {
    let options = Options {
        br_style: BrStyle::Backslash,
        bullet_list_marker: BulletListMarker::Dash,
        ul_bullet_spacing: 1,
        ol_number_spacing: 1,
        ..Options::default()
    };
    let url = url.to_owned();
    let mut builder = HtmlToMarkdown::builder().options(options).skip_tags(vec!["script", "style"]);
    builder = handle(builder, "pre", |node, _| block(&text(node)));
    builder = handle(builder, "code", |node, _| code(node));
    builder = handle(builder, "em", emphasis);
    handle(builder, "a", move |node, content| link(node, content, &url)).build()
}

/// Registers `write` as the handler of `tag`. It gets the element and the Markdown of its children,
/// and returns the element's Markdown.
fn handle(
    builder: HtmlToMarkdownBuilder,
    tag: &str,
    write: impl Fn(&Node, &str) -> String + Send + Sync + 'static,
) -> HtmlToMarkdownBuilder {
    builder.add_handler(vec![tag], move |handlers: &dyn Handlers, element: &Element| {
        let content = handlers.walk_children_content(element.node, element.context);
        Some(write(element.node, &content).into())
    })
}

/// Writes a code block. Its emphasis is dropped, because stars would become part of the example.
fn block(text: &str) -> String {
    let fence = backticks_around(text, 3);
    let lines: String = text.lines().map(|line| format!("{line}{END_OF_LINE}\n")).collect();
    format!("\n\n{fence}\n{lines}{fence}\n\n")
}

/// Markdown has no emphasis inside code, so `1 + 1 = <em>2</em>` becomes two pieces of code.
fn code(node: &Node) -> String {
    let is_piece = |descendant: &Node| descendant.text().is_some() || is_break(descendant);
    let pieces = Vec::from_iter(descendants(node).filter(is_piece));
    let style = |piece: &Node| (is_break(piece), is_emphasised_within_code(piece));

    let mut markdown = String::new();
    for run in pieces.chunk_by(|a, b| style(a) == style(b)) {
        if is_break(&run[0]) {
            markdown += "<br>";
            continue;
        }
        let run_text: String = run.iter().map(text).collect();
        let span = code_span(&run_text.replace('\n', " "));
        if is_emphasised_within_code(&run[0]) {
            markdown += &emphasis(node, &span);
        } else {
            markdown += &span;
        }
    }
    markdown
}

fn is_break(node: &Node) -> bool {
    has_tag(node, &["br"])
}

/// Whether there is an `<em>` between `node` and the `<code>` that contains it.
fn is_emphasised_within_code(node: &Node) -> bool {
    ancestors(node)
        .take_while(|ancestor| !has_tag(ancestor, &["code"]))
        .any(|ancestor| has_tag(&ancestor, &["em"]))
}

fn code_span(code: &str) -> String {
    let ticks = backticks_around(code, 1);
    // Markdown drops one space from each end if both ends have one.
    let loses_spaces = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let padding = if loses_spaces || code.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{code}{padding}{ticks}")
}

/// Returns a run of at least `fewest` backticks that is longer than any run in `text`.
fn backticks_around(text: &str, fewest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

fn emphasis(node: &Node, content: &str) -> String {
    // Markdown may ignore stars that touch a word, as in **`5`**th.
    let is_letter = char::is_alphanumeric;
    let touches_word = node.prev_sibling().is_some_and(|before| text(&before).ends_with(is_letter))
        || node.next_sibling().is_some_and(|after| text(&after).starts_with(is_letter));
    match content.trim() {
        "" => content.to_owned(),
        _ if touches_word => format!("<em>{content}</em>"),
        words => content.replacen(words, &format!("**{words}**"), 1),
    }
}

/// Writes a link with an absolute URL, because a relative one would not work in a saved file. A
/// link of another kind, such as `javascript:`, becomes plain text.
fn link(node: &Node, content: &str, page_url: &str) -> String {
    let is_allowed = |target: &Iri<String>| ["http", "https", "mailto"].contains(&target.scheme());
    match link_target(node, page_url).filter(is_allowed) {
        Some(target) => format!("[{content}]({})", target.replace('(', "%28").replace(')', "%29")),
        None => content.to_owned(),
    }
}

fn link_target(node: &Node, page_url: &str) -> Option<Iri<String>> {
    let href = node.attr("href")?;
    let page_url = Iri::parse(page_url).ok()?;
    page_url.resolve(href.trim()).ok()
}
