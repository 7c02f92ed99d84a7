//! The site's replies. The phrases that xtask looks for are exact, down to their double spaces, but
//! the puzzle text is made up.

use super::Reply;

const LOGGED_IN: &str = r#"<a href="/2020/auth/logout">[Log Out]</a><div class="user">name</div>"#;
const PUZZLE: &str = "<article><p>Made-up puzzle text.</p></article>\n";

fn page(header: &str, main: &str) -> Reply {
    Reply::ok(format!(
        "<!DOCTYPE html>\n<html><body><header>{header}</header>\n<main>\n{main}\n</main></body></html>"
    ))
}

pub(crate) fn logged_out() -> Reply {
    page(
        r#"<a href="/2020/auth/login">[Log In]</a>"#,
        &format!("{PUZZLE}<p>To play, please identify yourself via one of these services:</p>"),
    )
}

/// A puzzle's page for a user with this many stars and these accepted answers.
pub(crate) fn puzzle(stars: usize, answers: &[&str]) -> Reply {
    let first_answer = answer_paragraph(answers.first());
    let part_two = if stars > 0 { "<article><h2>--- Part Two ---</h2></article>" } else { "" };
    let second_answer = answer_paragraph(answers.get(1));
    let progress = [
        "",
        "<p>The first half of this puzzle is complete! It provides one gold star: *</p>",
        r#"<p class="day-success">Both parts of this puzzle are complete! They provide two gold stars: **</p>"#,
    ][stars];
    // This looks much like an answer, and must not be taken for one.
    let input = r#"<p>Your puzzle input was <code class="puzzle-input">777</code>.</p>"#;
    page(LOGGED_IN, &format!("{PUZZLE}{first_answer}{part_two}{second_answer}{progress}{input}"))
}

fn answer_paragraph(answer: Option<&&str>) -> String {
    match answer {
        Some(answer) => format!("<p>Your puzzle answer was <code>{answer}</code>.</p>"),
        None => String::new(),
    }
}

/// A page with a title, three code blocks and an example, for a user with these accepted answers.
pub(crate) fn with_example(answers: &[&str]) -> Reply {
    let first = r#"<article class="day-desc"><h2>--- Day 1: Lanterns &amp; "Lamps" ---</h2>
<p>A lantern is drawn like this:</p>
<pre><code>  &lt;*&gt;
  | |
</code></pre>
<p>Your list (your puzzle input) has two numbers for each street. For example:</p>
<pre><code>3 8
1 2
</code></pre>
<p>At dusk the numbers become:</p>
<pre><code>6 7
</code></pre>
<p>In this example, the first street has <code><em>3</em></code> lanterns.</p>
<p>Count the lanterns. <em>How many does the first street have?</em></p>
</article>"#;
    let second = r#"<article class="day-desc"><h2 id="part2">--- Part Two ---</h2>
<p>In the same example, the first street has <code><em>8</em></code> lamps.</p>
<p><em>How many lamps does yours have?</em></p>
</article>"#;
    if answers.is_empty() {
        return page(LOGGED_IN, first);
    }
    let first_answer = answer_paragraph(answers.first());
    let second_answer = answer_paragraph(answers.get(1));
    page(LOGGED_IN, &format!("{first}{first_answer}{second}{second_answer}"))
}

pub(crate) fn logged_in(main: &str) -> Reply {
    page(LOGGED_IN, main)
}

pub(crate) fn verdict(text: &str) -> Reply {
    let link = r#"<a href="/2020/day/1">[Return to Day 1]</a>"#;
    page(LOGGED_IN, &format!("<article><p>{text} {link}</p></article>"))
}

pub(crate) fn right() -> Reply {
    verdict("That's the right answer!  You are <span>one gold star</span> closer.")
}

/// A wrong verdict, with whatever the site adds to its first words.
pub(crate) fn wrong(rest: &str) -> Reply {
    verdict(&format!("That's not the right answer{rest}"))
}

pub(crate) fn wrong_level() -> Reply {
    verdict("You don't seem to be solving the right level.  Did you already complete it?")
}

pub(crate) fn please_log_in() -> Reply {
    let text = "Puzzle inputs differ by user.  Please log in to get your puzzle input.\n";
    Reply::Status(400, text.into())
}

pub(crate) fn locked() -> Reply {
    let text = "Please don't repeatedly request this endpoint before it unlocks! The calendar \
        countdown is synchronized with the server time; the link will be enabled on the calendar \
        the instant this puzzle becomes available.\n";
    Reply::Status(404, text.into())
}

pub(crate) fn not_found() -> Reply {
    Reply::Status(404, "404 Not Found\n".into())
}

pub(crate) fn server_error() -> Reply {
    Reply::Status(500, "<html><title>500 Internal Server Error</title></html>".into())
}
