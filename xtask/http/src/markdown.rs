//! Sets up htmd for the site's pages, whose blocks are example inputs, and whose answers are
//! emphasised inside code.

use std::io;

use htmd::element_handler::{Element, Handlers};
use htmd::node::Node;
use htmd::options::{BrStyle, BulletListMarker, Options};
use htmd::{HtmlToMarkdown, HtmlToMarkdownBuilder};
use oxiri::Iri;

use crate::tree::{ancestors, descendants, is, text};

/// In a list, htmd trims each line. So those of a block end in this, which parsed HTML never has.
const END_OF_LINE: char = '\0';

pub(crate) fn convert(converter: &HtmlToMarkdown, article: &Node) -> io::Result<String> {
    Ok(converter.convert(article)?.replace(END_OF_LINE, "") + "\n")
}

/// For the page at `url`.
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

/// Has `write` turn each such element, and the Markdown of what is in it, into Markdown.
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

/// The text alone: stars for its emphasis would become a part of the example.
fn block(text: &str) -> String {
    let fence = backticks_around(text, 3);
    let lines: String = text.lines().map(|line| format!("{line}{END_OF_LINE}\n")).collect();
    format!("\n\n{fence}\n{lines}{fence}\n\n")
}

/// Markdown has no emphasis inside code, so `1 + 1 = <em>2</em>` becomes two pieces of code.
fn code(node: &Node) -> String {
    let is_break = |piece: &Node| is(piece, &["br"]);
    let is_emphasised = |piece: &Node| {
        ancestors(piece).take_while(|it| !is(it, &["code"])).any(|it| is(&it, &["em"]))
    };
    let write = |run: &[Node]| {
        let code = code_span(&run.iter().map(text).collect::<String>().replace('\n', " "));
        match &run[0] {
            first if is_break(first) => "<br>".to_owned(),
            first if is_emphasised(first) => emphasis(node, &code),
            _ => code,
        }
    };
    let pieces = Vec::from_iter(descendants(node).filter(|it| it.text().is_some() || is_break(it)));
    let style = |piece: &Node| (is_break(piece), is_emphasised(piece));
    pieces.chunk_by(|a, b| style(a) == style(b)).map(write).collect()
}

fn code_span(code: &str) -> String {
    let ticks = backticks_around(code, 1);
    // Markdown drops one space from each end if both ends have one.
    let loses_spaces = code.starts_with(' ') && code.ends_with(' ') && !code.trim().is_empty();
    let padding = if loses_spaces || code.contains('`') { " " } else { "" };
    format!("{ticks}{padding}{code}{padding}{ticks}")
}

fn backticks_around(text: &str, fewest: usize) -> String {
    let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    "`".repeat(fewest.max(longest_run + 1))
}

fn emphasis(node: &Node, content: &str) -> String {
    // Markdown may ignore stars that touch a word, as in **`5`**th.
    let is_letter = char::is_alphanumeric;
    let touches_word = node.prev_sibling().is_some_and(|it| text(&it).ends_with(is_letter))
        || node.next_sibling().is_some_and(|it| text(&it).starts_with(is_letter));
    match content.trim() {
        "" => content.to_owned(),
        _ if touches_word => format!("<em>{content}</em>"),
        words => content.replacen(words, &format!("**{words}**"), 1),
    }
}

/// A relative link would lead nowhere from a saved file, and a script is no link at all.
fn link(node: &Node, content: &str, page: &str) -> String {
    let target = || Iri::parse(page).ok()?.resolve(node.attr("href")?.trim()).ok();
    match target().filter(|target| ["http", "https", "mailto"].contains(&target.scheme())) {
        Some(target) => format!("[{content}]({})", target.replace('(', "%28").replace(')', "%29")),
        None => content.to_owned(),
    }
}
