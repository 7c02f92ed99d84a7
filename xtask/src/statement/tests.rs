//! The pages here are made up, because the site's puzzles may not be copied.

use super::{Example, Statement};

const LANTERNS: &str = "<h2>--- Day 3: Lantern Count ---</h2>
<p>A lantern looks like this:</p><pre><code> _\n(_)\n</code></pre>
<p>For example, suppose you have these shelves:</p>
<pre><code>red 4\nblue 5\n</code></pre>
<p>Red has <code><em>4</em></code>. Together, that is <code>4 + 5 = <em>9</em></code>.</p>
<p><em>How many lanterns are left after <code>7</code> nights?</em></p>";

fn page(articles: &[&str]) -> Statement {
    let mut html = "<header>Ada</header>".to_owned();
    for article in articles {
        html += &format!("<article class=\"day-desc\">{article}</article><p>You said 1234.</p>");
    }
    Statement::from_page(&html).unwrap()
}

fn with_part_two(text: &str) -> Statement {
    page(&[LANTERNS, &format!("<h2 id=\"part2\">--- Part Two ---</h2>{text}")])
}

fn example(text: &str, block: Option<usize>, answers: [Option<&str>; 2]) -> Option<Example> {
    Some(Example { text: text.to_owned(), block, answers: answers.map(|a| a.map(str::to_owned)) })
}

#[track_caller]
fn assert_markdown(html: &str, expected: &str) {
    assert_eq!(page(&[html]).markdown(), expected);
}

#[test]
fn keeps_only_the_articles() {
    assert_eq!(page(&["<p>One</p>", "<pre>two"]).markdown(), "One\n\n```\ntwo\n```\n");
    assert!(Statement::from_page("<article>Plain</article>").is_some());
    for html in [
        "<p>Not yet.</p>",
        "<article class='advert'>Buy</article>",
        "<!-- <article>x</article> --><script>'<article>'</script>",
    ] {
        assert_eq!(Statement::from_page(html), None);
    }
}

#[test]
fn keeps_blocks_byte_for_byte() {
    let statement =
        page(&["<pre><code>  a\t&lt;<em>b</em> \n\n```\n1<2<br/>&amp;lt;</code></pre>"]);
    let text = "  a\t<b \n\n```\n1<2\n&lt;\n";
    assert_eq!(statement.markdown(), format!("````\n{text}````\n"));
    assert_eq!(statement.example_in_block(1).unwrap().text, text);
}

#[test]
fn keeps_emphasis_on_code() {
    assert_markdown("<code><em>1</em></code> <em><code>2</code></em>", "**`1`** **`2`**\n");
    assert_markdown("<code>1 + 1 = <em>2</em></code>", "`1 + 1 = `**`2`**\n");
    assert_markdown("<em><code>5</code></em>th<em> go </em>on", "<em>`5`</em>th **go** on\n");
    assert_markdown("<code>`a</code>", "`` `a ``\n");
}

#[test]
fn keeps_lists_and_links() {
    assert_markdown("<ol><li>a<ul><li>b</li></ul></li><li>c</li></ol>", "1. a\n   - b\n2. c\n");
    assert_markdown("<ul><li>a<pre>b</pre></li><li>c</li></ul>", "- a\n\n```\nb\n```\n\n- c\n");
    assert_markdown("Go!<a title='a>b' href=\"3/input\">in</a>", "Go\\![in](3/input)\n");
    assert_markdown("<a href='/a (b)?c&amp;d'>x</a>", "[x](/a%20%28b%29?c&d)\n");
    assert_markdown("<a href='javascript:go()'>x</a>", "x\n");
}

#[test]
fn text_stays_text() {
    for text in ["```", "~~~", "## --- Part Two ---", "- a", "1. a", "*a* [b](c) \\ _d_", "> a"] {
        let statement = page(&[&format!("<p>{text}</p>")]);
        assert!(statement.markdown().contains('\\'), "{text}");
        assert_eq!(statement.numbered(), format!("{text}\n"));
        assert_eq!((statement.block_count(), statement.has_part_two()), (0, false));
    }
    assert_markdown("&lt;b&gt; &amp;lt;", "\\<b> \\&lt;\n");
}

#[test]
fn finds_the_title_and_part_two() {
    let (one, both) = (page(&[LANTERNS]), with_part_two("<p>More.</p>"));
    assert_eq!(one.title(), Some("Lantern Count"));
    assert_eq!(page(&["<h2>--- Day 1: A_B: C# ---</h2>"]).title(), Some("A_B: C#"));
    assert!(!one.has_part_two());
    assert_eq!(format!("{}\n{}", one.markdown(), both.part_two().unwrap()), both.markdown());
    assert!(!Statement::from_markdown("```\n## --- Part Two ---\n```\n").has_part_two());
}

#[test]
fn numbers_blocks_for_a_terminal() {
    let statement = Statement::from_markdown("**`a`** \x1b\n\n```\nb\n```\n\n~~~text\nc");
    assert_eq!(statement.numbered(), "*`a`* \u{fffd}\n\n[block 1]\n    b\n\n[block 2]\n    c\n");
    assert_eq!(statement.block_count(), 2);
    assert_eq!([0, 3].map(|number| statement.example_in_block(number)), [None, None]);
}

#[test]
fn guesses_the_example_and_both_answers() {
    let shelves = |second| example("red 4\nblue 5\n", Some(2), [Some("9"), second]);
    let both = with_part_two("<p>The same shelves now hold <code><em>20</em></code>.</p>");
    assert_eq!(page(&[LANTERNS]).likeliest_example(None), shelves(None));
    assert_eq!(both.likeliest_example(None), shelves(Some("20")));
    assert_eq!(both.own_example_of_part_two(), None);
}

#[test]
fn a_picture_gets_no_answers() {
    assert_eq!(page(&[LANTERNS]).example_in_block(1), example(" _\n(_)\n", Some(1), [None, None]));
}

#[test]
fn an_answer_stays_with_its_own_example() {
    let statement = with_part_two(
        "<p>Here is another example:</p><pre>pink 1\ngrey 2\n</pre>
        <p>These hold <code><em>6</em></code>.</p>",
    );
    assert_eq!(statement.likeliest_example(None).unwrap().answers, [Some("9".to_owned()), None]);
    assert_eq!(statement.own_example_of_part_two(), Some(3));
    assert_eq!(
        statement.example_in_block(3),
        example("pink 1\ngrey 2\n", Some(3), [None, Some("6")])
    );
}

#[test]
fn the_real_input_points_to_inline_examples() {
    let statement = page(&["<p>For example:</p><ul>
        <li><code>N3;E14;S2</code> ends <code>15</code> paces away.</li>
        <li><code>N1;S1</code> ends <code>0</code> paces away.</li></ul>"]);
    assert_eq!(statement.likeliest_example(None), None);
    assert_eq!(
        statement.likeliest_example(Some("W20;N7;E1;S33\r\n")),
        example("N3;E14;S2\n", None, [Some("15"), None])
    );
}

#[test]
fn reads_an_edited_copy() {
    let edited = "\u{feff}# Day 3: Mine\r\n\r\nFor\r\nexample:\r\n\r\n  ```text\r\n   1 \r\n  2\r\n\r\n  \
        ```\r\n\r\nThat makes\r\n_`3`_.\r\n";
    let statement = Statement::from_markdown(edited);
    assert_eq!(statement.title(), Some("Mine"));
    assert_eq!(statement.likeliest_example(None), example(" 1 \n2\n", Some(1), [Some("3"), None]));
}

#[test]
fn survives_jumbled_text() {
    let pieces: Vec<&str> =
        "<article>|</article>|<pre>|</pre>|<code>|</code>|<em>|</em>|<ol>|<li>|\
        </ol>|<a href=|<h2>|<!--|<|>|'|&|&#|;|`|```|*|_|\\|[|](|\n|\r| |é|\u{a0}|123|. |- |?|\
        \n## Part Two\n|\n```\n|For example|first example"
            .split('|')
            .collect();
    let mut seed = 1_u32;
    let mut next_piece = || {
        seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        pieces[(seed >> 16) as usize % pieces.len()]
    };
    for _ in 0..3000 {
        let text: String = (0..40).map(|_| next_piece()).collect();
        for statement in [page(&[&text]), Statement::from_markdown(&text)] {
            statement.numbered();
            statement.likeliest_example(Some("123"));
            statement.own_example_of_part_two();
            assert!(statement.example_in_block(statement.block_count() + 1).is_none());
        }
    }
}
