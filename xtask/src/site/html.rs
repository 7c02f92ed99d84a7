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

/// Some inputs start with `<` too, so it takes a tag that a page is sure to have.
pub(crate) fn is_web_page(text: &str) -> bool {
    const TAGS: [&str; 8] =
        ["<!doctype", "<?xml", "<html", "<head", "<body", "<meta", "<title", "<script"];
    let text = text.trim_start_matches('\u{feff}').trim_start().to_ascii_lowercase();
    text.starts_with('<') && TAGS.iter().any(|tag| text.contains(tag))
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
