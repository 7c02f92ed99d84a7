//! Picks out of a page what xtask needs of it.

use std::io;

use htmd::node::Node;

use crate::markdown;
use crate::messages::Html;
use crate::tree::{descendants, is, text};

pub(crate) fn read(html: &str, url: &str) -> io::Result<Html> {
    let converter = markdown::converter(url);
    let tree = converter.html_to_tree(html)?;
    let root = tree.root();
    let main = descendants(&root).find(|node| is(node, &["main"])).unwrap_or(root.clone());
    let articles = descendants(&root).filter(describes_puzzle);
    let articles = articles.map(|article| markdown::convert(&converter, &article));
    let articles = articles.collect::<io::Result<Vec<_>>>()?;
    Ok(Html {
        words: Vec::from_iter(text(&main).split_whitespace()).join(" "),
        answers: descendants(&root).filter(is_answer).map(|code| text(&code)).collect(),
        statement: (!articles.is_empty()).then(|| articles.join("\n")),
    })
}

fn describes_puzzle(node: &Node) -> bool {
    is(node, &["article"])
        && node.attr("class").is_none_or(|it| it.split_whitespace().any(|it| it == "day-desc"))
}

fn is_answer(node: &Node) -> bool {
    is(node, &["code"])
        && node.prev_sibling().is_some_and(|it| text(&it).ends_with("Your puzzle answer was "))
}
