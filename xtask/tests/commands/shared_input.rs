//! Two accounts with the same input share its verdicts, but not their stars or lockouts.

use crate::support::accounts::as_second;
use crate::support::{Project, Reply, Run, pages};

const SHARED_INPUT: &str = "10 20";

/// The site shows no stars, and accepts only 10.
fn project() -> Project {
    let project = Project::with_own_input(SHARED_INPUT);
    project.site.otherwise(|request| match request.split_once("answer=") {
        Some((_, "10")) => pages::right(),
        Some(_) => pages::wrong(".  Please wait one minute before trying again."),
        None if request.contains("/input ") => Reply::ok(SHARED_INPUT),
        None => pages::puzzle(0, &[]),
    });
    project
}

#[test]
fn each_account_sends_the_right_answer_once() {
    let project = project();
    project.xtask("submit 1 1").exits(0).prints("Right!");
    as_second(&project, "submit 1 1 11").exits(1).prints("already accepted 10");
    as_second(&project, "submit 1 1").exits(0).prints("Right!");
    assert_eq!(project.site.count("POST"), 2);

    let requests = project.site.requests().len();
    project.xtask("submit 1 1").exits(0).prints("already accepted 10");
    as_second(&project, "submit 1 1").exits(0).prints("already accepted 10");
    assert_eq!(project.site.requests().len(), requests);
}

#[test]
fn a_renewed_token_finds_its_star_on_the_page() {
    let project = project();
    project.xtask("submit 1 1").exits(0);
    project.site.queue([Reply::ok(SHARED_INPUT), pages::puzzle(1, &["10"])]);
    for _ in 0..2 {
        as_second(&project, "submit 1 1").exits(0).prints("already accepted 10");
    }
    assert_eq!(project.site.requests().len(), 3);
}

#[test]
fn without_a_token_the_star_is_said_to_be_unchecked() {
    let project = project();
    project.xtask("submit 1 1").exits(0);
    let run = Run::of(project.command("submit 1 1").env_remove("AOC_SESSION"));
    run.exits(0).prints("already accepted 10").warns("star was not checked");
}

#[test]
fn a_download_by_the_account_that_is_behind_takes_nothing_away() {
    let project = project();
    project.xtask("submit 1 1").exits(0);
    let answers = project.answers();
    for command in ["download", "download --force"] {
        as_second(&project, command).exits(0).prints("this account has no star");
        assert_eq!(project.answers(), answers);
    }
}

#[test]
fn a_wrong_answer_is_wrong_for_both_but_locks_out_one() {
    let project = project();
    project.xtask("submit 1 1 5").exits(1).prints("Wait 1m");
    as_second(&project, "submit 1 1 5").exits(1).warns("already refused");
    as_second(&project, "submit 1 1").exits(0).prints("Right!");
    project.xtask("submit 1 1").exits(1).warns("wait 1m 0s more");
}

#[test]
fn a_lost_verdict_holds_back_only_the_account_that_lost_it() {
    let project = project();
    project.exchange("submit 1 1", [Reply::Drop]).exits(1).warns("may have arrived");
    project.site.queue([Reply::ok(SHARED_INPUT), pages::not_found()]);
    as_second(&project, "submit 1 1").exits(1).warns("not found");
    assert_eq!(project.site.count("POST"), 2);
    project.exchange("submit 1 1", []).exits(1).warns("it was sent before");
}

#[test]
fn submit_does_not_replace_an_accepted_answer_with_one_that_the_page_shows() {
    let project = project();
    project.xtask("submit 1 1").exits(0);
    let answers = project.answers();
    project.site.queue([Reply::ok(SHARED_INPUT), pages::puzzle(1, &["11"])]);
    as_second(&project, "submit 1 1").exits(1).warns("the page shows 11, but");
    assert_eq!(project.answers(), answers);
}
