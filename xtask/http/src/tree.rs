//! Walks a parsed page.

use std::iter;

use htmd::node::Node;

/// Returns `root` and all nodes below it, in document order. The contents of scripts and styles are
/// skipped.
///
/// A puzzle input can look like tags that are nested thousands deep, so this does not recurse.
pub(crate) fn descendants<'a>(root: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let mut stack = Vec::from_iter(root.first_child());
    let below_root = iter::from_fn(move || {
        let node = stack.pop()?;
        // The child is pushed last, so it is visited before the sibling.
        if let Some(sibling) = node.next_sibling() {
            stack.push(sibling);
        }
        if let Some(child) = node.first_child()
            && !has_tag(&node, &["script", "style"])
        {
            stack.push(child);
        }
        Some(node)
    });
    iter::once(root.clone()).chain(below_root)
}

/// `node` and each element around it, from the inside out.
pub(crate) fn ancestors<'a>(node: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    iter::successors(Some(node.clone()), Node::parent)
}

pub(crate) fn has_tag(node: &Node, tags: &[&str]) -> bool {
    node.tag_name().is_some_and(|tag| tags.contains(&tag))
}

/// Returns the text in `root`, with its white space unchanged. A `<br>` becomes a newline.
pub(crate) fn text(root: &Node) -> String {
    let mut text = String::new();
    for node in descendants(root) {
        if let Some(piece) = node.text() {
            text.push_str(&piece);
        } else if has_tag(&node, &["br"]) {
            text.push('\n');
        }
    }
    text
}
