//! Just enough of HTML for the site's few, plain pages.

/// Each stretch of `html` that lies between `open` and the next `close`.
pub(super) fn between<'a>(
    html: &'a str,
    open: &'a str,
    close: &'a str,
) -> impl Iterator<Item = &'a str> {
    let after_each_open = html.split(open).skip(1);
    after_each_open.filter_map(move |rest| Some(rest.split_once(close)?.0))
}

/// The words of a page's `<main>`, or of all of it if it has none.
pub(super) fn gist(html: &str) -> String {
    let main = between(html, "<main>", "</main>").next().unwrap_or(html);
    text(main).split_whitespace().collect::<Vec<_>>().join(" ")
}

/// `html` without its tags, and with its entities decoded.
fn text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    text.extend(pieces.map(|piece| piece.split_once('>').map_or(piece, |(_tag, after)| after)));
    decode(&text)
}

pub(super) fn decode(html: &str) -> String {
    html_escape::decode_html_entities(html).into_owned()
}
