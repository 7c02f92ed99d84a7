//! Extracts a page's text, its accepted answers and its statement.

use std::io;

use htmd::node::Node;

use crate::markdown;
use crate::messages::Html;
use crate::tree::{descendants, has_tag, text};

pub(crate) fn read(html: &str, url: &str) -> io::Result<Html> {
    let converter = markdown::converter(url);
    let tree = converter.html_to_tree(html)?;
    let root = tree.root();
    let main = descendants(&root).find(|node| has_tag(node, &["main"])).unwrap_or(root.clone());

    let mut articles = Vec::new();
    for article in descendants(&root).filter(describes_puzzle) {
        articles.push(markdown::convert(&converter, &article)?);
    }
    Ok(Html {
        words: Vec::from_iter(text(&main).split_whitespace()).join(" "),
        answers: descendants(&root).filter(is_answer).map(|code| text(&code)).collect(),
        statement: if articles.is_empty() { None } else { Some(articles.join("\n")) },
    })
}

/// Whether `node` is an `<article>` with the class `day-desc`, or with no class.
fn describes_puzzle(node: &Node) -> bool {
    if !has_tag(node, &["article"]) {
        return false;
    }
    match node.attr("class") {
        Some(classes) => classes.split_whitespace().any(|class| class == "day-desc"),
        None => true,
    }
}

fn is_answer(node: &Node) -> bool {
    let announces_answer = |before: Node| text(&before).ends_with("Your puzzle answer was ");
    has_tag(node, &["code"]) && node.prev_sibling().is_some_and(announces_answer)
}
