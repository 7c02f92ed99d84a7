//! The Markdown that `download` makes of a page. The pages are made up, since the site's may not be
//! copied.

use std::fs;

use crate::support::{Project, Reply, pages};

const STATEMENT: &str = "inputs/day01/puzzle.md";

/// Downloads a page with this HTML in its `<main>`, and returns the statement if one was saved.
fn saved(project: &Project, main: &str) -> Option<String> {
    let _ = fs::remove_file(project.path(STATEMENT));
    project.exchange("download", [pages::logged_in(main)]).exits(0);
    fs::read_to_string(project.path(STATEMENT)).ok()
}

fn article(project: &Project, html: &str) -> String {
    saved(project, &format!("<article class='day-desc'>{html}</article><p>Mine.</p>")).unwrap()
}

#[test]
fn only_the_puzzles_articles_are_kept() {
    let project = Project::with_own_input("1 2");
    let others = "<article class='advert'>Buy</article><!-- <article>x</article> -->\
                  <script>'<article>'</script>";
    assert_eq!(saved(&project, others), None);
    let both = format!("<article>One</article>{others}<article>Two</article>");
    assert_eq!(saved(&project, &both).unwrap(), "One\n\nTwo\n");
}

#[test]
fn a_block_is_kept_byte_for_byte() {
    let project = Project::with_own_input("1 2");
    let block = "<pre><code>  a\t&lt;<em>b</em> \n\n\n \n```\n1<2<br/>&amp;lt;</code></pre>";
    for html in [block.to_owned(), format!("<ul><li>In a list:{block}</li></ul>")] {
        article(&project, &html);
        project.xtask("example 1 1 --force").exits(0);
        assert_eq!(project.read("inputs/day01/example.txt"), "  a\t<b \n\n\n \n```\n1<2\n&lt;\n");
    }
}

#[test]
fn emphasis_code_lists_and_links_are_kept() {
    let project = Project::with_own_input("1 2");
    for (html, markdown) in [
        ("<code><em>1</em></code> <em><code>2</code></em>", "**`1`** **`2`**"),
        ("<code>1 + 1 = <em>2</em></code>", "`1 + 1 = `**`2`**"),
        ("<em><code>5</code></em>th, <em>go</em> on", "<em>`5`</em>th, **go** on"),
        ("<code>a<br>b</code>", "`a`<br>`b`"),
        ("<code>`a</code>", "`` `a ``"),
        ("<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n   - b\n2. c"),
        ("<a title='a>b' href='3/input'>in</a>", "[in](SITE/2020/day/3/input)"),
        ("<a href='/a_(b)?c&amp;d'>x</a>", "[x](SITE/a_%28b%29?c&d)"),
        ("<a href='javascript:go()'>x</a>", "x"),
    ] {
        assert_eq!(article(&project, html), markdown.replace("SITE", &project.site.url()) + "\n");
    }
}

#[test]
fn text_stays_text() {
    let project = Project::with_own_input("1 2");
    let texts =
        ["```", "~~~", "## Part Two", "- a", "1. a", "*a* [b](c) \\ _d_", "> a", "<em> &lt;"];
    let escaped = |text: &str| text.replace('&', "&amp;").replace('<', "&lt;");
    let paragraphs = texts.map(|text| format!("<p>{}</p>", escaped(text))).concat();
    article(&project, &(paragraphs + "<p>Go!<a href='3'>on</a></p>"));
    assert_eq!(project.xtask("read 1").stdout, texts.join("\n\n") + "\n\nGo!on\n");
}

#[test]
fn an_input_may_look_like_deeply_nested_tags() {
    let project = Project::with_day_1();
    let replies = [Reply::ok("<x>".repeat(30_000)), pages::puzzle(0, &[])];
    project.exchange("download", replies).exits(0);
}
