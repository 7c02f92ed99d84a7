//! Walks a parsed page.

use std::iter;

use htmd::node::Node;

/// `root` and all below it, in the order of the text. A puzzle input can look like tags nested
/// thousands deep, so this does not recurse.
pub(crate) fn descendants<'a>(root: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    let (mut first, mut pending) = (Some(root.clone()), Vec::from_iter(root.first_child()));
    iter::from_fn(move || {
        first.take().or_else(|| {
            let node = pending.pop()?;
            pending.extend(node.next_sibling());
            pending.extend(node.first_child().filter(|_| !is(&node, &["script", "style"])));
            Some(node)
        })
    })
}

/// `node` and each element around it, from the inside out.
pub(crate) fn ancestors<'a>(node: &Node<'a>) -> impl Iterator<Item = Node<'a>> + use<'a> {
    iter::successors(Some(node.clone()), Node::parent)
}

pub(crate) fn is(node: &Node, tags: &[&str]) -> bool {
    node.tag_name().is_some_and(|tag| tags.contains(&tag))
}

/// The text in `root`, exactly as it stands.
pub(crate) fn text(root: &Node) -> String {
    let piece = |node: Node| match node.text() {
        Some(text) => Some(text.to_string()),
        None => is(&node, &["br"]).then(|| "\n".to_owned()),
    };
    descendants(root).filter_map(piece).collect()
}
