//! "The right answer for someone else": a verdict that may be about the token, not the answer.

use crate::support::{ANSWERS, Project, Reply, Run, TOKEN, pages};

const OTHER_TOKEN: &str = "0123abcd4567abcd89abcdef0123abcd";

fn someone_elses(hint: &str) -> Reply {
    pages::wrong(&format!(
        "{hint}.  Curiously, it's the right answer for someone else; you might \
        be logged in to the wrong account or just unlucky."
    ))
}

/// Submits under `token`, which must send one request if there is a reply for it, and else none.
#[track_caller]
fn submit_as(project: &Project, token: &str, answer: &str, reply: Option<Reply>) -> Run {
    let expected = project.site.requests().len() + project.site.queue(reply);
    let run = Run::of(project.command("submit 1 1").arg(answer).env("AOC_SESSION", token));
    assert_eq!(project.site.requests().len(), expected, "{run:#?}");
    run
}

#[test]
fn the_hint_is_shown_and_the_answer_is_sent_once_the_token_differs() {
    let project = Project::with_input("10 20");
    submit_as(&project, TOKEN, "10", Some(someone_elses("; your answer is too low")))
        .exits(1)
        .prints("Wrong: too low.\nIt is the right answer for someone else")
        .prints("the variable AOC_SESSION");
    assert_eq!(
        project.read(ANSWERS),
        "[site.part1]\nrefused = [\"10\"]\ntoo_low = \"10\"\n\n\
         [site.part1.someone_elses]\n10 = [\"913507f8\"]\n"
    );
    for same in [TOKEN.to_owned(), format!("session={TOKEN}\n")] {
        submit_as(&project, &same, "10", None).exits(1).warns("as someone else's answer");
    }
    submit_as(&project, OTHER_TOKEN, "10", Some(pages::right())).exits(0);
    project.xtask("verify").exits(0).prints("10 - ok");
    project.xtask("record").exits(0);
}

#[test]
fn each_token_gets_one_try_and_a_plain_refusal_is_final() {
    let project = Project::with_input("10 20");
    for token in [TOKEN, OTHER_TOKEN] {
        submit_as(&project, token, "a.b c", Some(someone_elses(""))).exits(1);
    }
    for token in [TOKEN, OTHER_TOKEN] {
        submit_as(&project, token, "a.b c", None).exits(1).warns("already refused");
    }
    submit_as(&project, "a3", "a.b c", Some(pages::wrong("."))).exits(1).lacks("someone else");
    submit_as(&project, "a4", "a.b c", None).exits(1).warns("already refused");
    assert!(project.read(ANSWERS).contains("refused = [\"a.b c\"]"));
}

#[test]
fn the_wrong_accounts_bounds_do_not_bind_the_right_one() {
    let project = Project::with_input("10 20");
    submit_as(&project, TOKEN, "10", Some(someone_elses("; your answer is too low"))).exits(1);
    submit_as(&project, TOKEN, "9", None).exits(1).warns("10 is too low");
    submit_as(&project, OTHER_TOKEN, "9", Some(pages::wrong("; your answer is too high.")))
        .exits(1);
    submit_as(&project, OTHER_TOKEN, "11", None).exits(1).warns("9 is too high");
    submit_as(&project, OTHER_TOKEN, "8", Some(pages::right())).exits(0);
}
