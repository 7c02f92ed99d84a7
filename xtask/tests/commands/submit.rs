//! `submit`, against each verdict of the site, and the answers that it must never send.

use crate::support::{ANSWERS, Project, Reply, Run, pages};

fn submit_at(project: &Project, time: &str) -> Run {
    Run::of(project.command("submit 1 1").env("AOC_NOW", format!("2026-01-01T{time}Z")))
}

#[test]
fn a_right_answer_is_recorded_and_never_sent_again() {
    let project = Project::with_own_input("10 a&b=é");
    project.exchange("submit 1 2", [pages::right()]).exits(0).prints("day01 part 2: a&b=é\nRight!");
    let request = &project.site.requests()[0];
    assert!(request.starts_with("POST /2020/day/1/answer HTTP/1.1\r\n"));
    assert!(request.contains("content-type: application/x-www-form-urlencoded\r\n"));
    assert!(request.ends_with("\r\n\r\nlevel=2&answer=a%26b%3D%C3%A9"), "{request}");
    project.xtask("verify").exits(0);

    project.exchange("submit 1 2", []).exits(0).prints("Right: the site has already accepted");
    project.save_as_downloaded("10 other");
    project
        .exchange("submit 1 2", [])
        .exits(1)
        .prints("Wrong: the site has already accepted a&b=é");
}

#[test]
fn an_answer_that_was_only_recorded_is_still_sent_and_replaced_only_by_force() {
    let project = Project::with_own_input("10 20");
    project.write(ANSWERS, "part1 = \"10\"\npart2 = \"7\"\n");
    project.save_as_downloaded("10 20");
    project.exchange("submit 1 1", [pages::right()]).exits(0);
    project.exchange("submit 1 2", [pages::right()]).exits(0).prints("differs from the recorded 7");
    assert!(project.answers().contains("part2 = \"7\""));
    project.exchange("submit 1 2 --force", []).exits(0);
    assert!(project.answers().contains("part2 = \"20\""));
}

#[test]
fn a_wrong_answer_is_remembered_with_its_lockout() {
    let project = Project::with_own_input("10 20");
    let wrong = pages::verdict(
        "That's not the right answer.  \
         Please wait one minute before trying again. (You guessed <code>10</code>.)",
    );
    project.exchange("submit 1 1", [wrong]).exits(1).prints("Wrong. Wait 1m 0s");
    assert_eq!(
        project.answers(),
        "wait_until = 2026-01-01T00:01:00Z\n[site.part1]\nrefused = [\"10\"]\n"
    );
    submit_at(&project, "09:00:00").exits(1).warns("already refused");
    project.save_as_downloaded("11 20");
    submit_at(&project, "00:00:59").exits(1).warns("wait 1s more");
    assert_eq!(project.site.requests().len(), 1);

    project.site.queue([pages::verdict(
        "That's not the right answer.  Because you have guessed incorrectly 4 times on this \
         puzzle, please wait 5 minutes before trying again.",
    )]);
    submit_at(&project, "00:01:00").exits(1).prints("Wait 5m 0s");
    assert_eq!(
        project.answers(),
        "wait_until = 2026-01-01T00:06:00Z\n[site.part1]\nrefused = [\"10\", \"11\"]\n"
    );
}

#[test]
fn a_hint_rules_out_every_answer_past_it() {
    let project = Project::with_own_input("");
    for (guess, hint, beyond) in [("100", "too high", "1000"), ("9", "too low", "-3")] {
        project.save_as_downloaded(&format!("{guess} 0"));
        let wrong = pages::verdict(&format!("That's not the right answer; your answer is {hint}."));
        project.exchange("submit 1 1", [wrong]).exits(1).prints(&format!("Wrong: {hint}."));
        project.save_as_downloaded(&format!("{beyond} 0"));
        project.exchange("submit 1 1", []).exits(1).warns(&format!("{guess} is {hint}"));
    }
    assert!(project.answers().ends_with("too_high = \"100\"\ntoo_low = \"9\"\n"));
    project.save_as_downloaded("10 1000");
    project.exchange("submit 1 1", [pages::right()]).exits(0);
    project.exchange("submit 1 2", [pages::right()]).exits(0);
}

#[test]
fn too_soon_stores_the_wait_and_no_verdict() {
    let project = Project::with_own_input("10 20");
    for (now, wait, end) in [("00:00:00", "3m 30s", "00:03:30"), ("00:03:30", "16s", "00:03:46")] {
        project.site.queue([pages::verdict(&format!(
            "You gave an answer too recently; you have to wait after submitting an answer before \
             trying again.  You have {wait} left to wait."
        ))]);
        submit_at(&project, now).exits(1).prints("too soon").prints(wait);
        assert_eq!(project.answers(), format!("wait_until = 2026-01-01T{end}Z\n"));
    }
}

#[test]
fn the_wrong_level_is_settled_by_the_page() {
    let project = Project::with_own_input("10 20");
    project
        .exchange("submit 1 2", [pages::wrong_level(), pages::puzzle(0, &[])])
        .exits(1)
        .prints("no answer to part 2");
    assert_eq!(project.answers(), "");

    let solved = || [pages::wrong_level(), pages::puzzle(2, &["10", "21"])];
    project.exchange("submit 1 1", solved()).exits(0).prints("Right");
    project.exchange("submit 1 2", solved()).exits(1).prints("already accepted 21");
    assert!(project.answers().starts_with("part1 = \"10\"\npart2 = \"21\"\n"));
}

#[test]
fn a_reply_that_is_no_verdict_is_not_stored_and_nothing_is_resent() {
    let project = Project::with_own_input("10 20");
    for (reply, complaint) in [
        (Reply::Redirect, "did not accept the token"),
        (pages::please_log_in(), "did not accept the token"),
        (pages::logged_out(), "did not accept the token"),
        (pages::not_found(), "not found"),
    ] {
        project.exchange("submit 1 1", [reply]).exits(1).warns(complaint).lacks("puzzle text");
        assert_eq!(project.answers(), "");
    }
    for (reply, complaint) in [
        (pages::server_error(), "outage"),
        (pages::verdict("Something new."), "status 200: Something new."),
        (Reply::Drop, "no complete reply"),
        (Reply::ShortBody, "no complete reply"),
        (Reply::Stall, "timed out"),
    ] {
        let run = project.exchange("submit 1 1 --again --timeout 3", [reply]);
        run.exits(1).warns(complaint).warns("may have arrived");
        project.exchange("submit 1 1 --force", []).exits(1).warns("it was sent before");
        assert_eq!(project.answers(), "unjudged_part1 = [\"10\"]\n");
    }
    project.exchange("download", [pages::puzzle(1, &["10"])]).exits(0);
    assert!(!project.answers().contains("unjudged"));
}

#[test]
fn a_samples_answer_is_never_sent() {
    let project = Project::with_day_1();
    project.write("inputs/day01/sample.txt", "10 20\n");
    project.write("inputs/day01/sample.toml", "part1 = '10'");
    project.exchange("submit 1 1", []).exits(1).warns("does not exist");
    project.exchange("submit 1 1 --name sample", []).exits(1).warns("names a sample");
    project.write("elsewhere/day01/input.txt", "10 20\r\n\r\n");
    project
        .exchange("submit 1 1 --inputs elsewhere --allow-same", [])
        .exits(1)
        .warns("copy of the sample");

    // Another input can share an answer with the sample by chance.
    project.save_as_downloaded("10 30");
    project.exchange("submit 1 1", []).exits(1).warns("equals the sample's answer");
    project.exchange("submit 1 1 --allow-same", [pages::right()]).exits(0);
}

#[test]
fn part_1s_answer_is_sent_as_part_2_only_on_request() {
    let project = Project::with_own_input("10 10");
    project.exchange("submit 1 2", []).exits(1).warns("equals the answer to part 1");
    project.exchange("submit 1 2 --allow-same", [pages::right()]).exits(0);
}

#[test]
fn a_typed_answer_needs_no_solver_and_has_the_same_guards() {
    let project = Project::with_day_1();
    project.write("crates/day01/src/main.rs", "does not build");
    project.save_as_downloaded("1 2");
    let too_low = pages::verdict("That's not the right answer; your answer is too low.");
    project.exchange("submit 1 1 -5", [too_low]).exits(1).prints("too low");
    assert!(project.site.requests()[0].ends_with("level=1&answer=-5"));
    project.exchange("submit 1 1 -5", []).exits(1).warns("already refused");
    project.exchange("submit 1 1 -6", []).exits(1).warns("-5 is too low");
    Run::of(project.command("submit 1 1").arg(" ")).exits(1).warns("one line of text");

    project.exchange("submit 1 1 ABC", [pages::right()]).exits(0);
    project.exchange("submit 1 1 ABD", []).exits(1).prints("already accepted ABC");
    project.exchange("submit 1 2 ABC", []).exits(1).warns("equals the answer to part 1");
}

#[test]
fn a_stored_lockout_may_be_in_any_time_zone() {
    let project = Project::with_own_input("10 20");
    for end in ["2026-01-01T01:31:00+01:30", "2025-12-31 19:00:59.5-05:00"] {
        project.write(ANSWERS, format!("site.wait_until = {end}"));
        project.exchange("submit 1 1", []).exits(1).warns("wait 1m 0s more");
    }
}

#[test]
fn what_is_no_answer_is_not_sent() {
    let project = Project::with_own_input("");
    for (input, complaint) in [
        ("- -", "is unsolved"),
        ("\n", "is empty"),
        ("404 Not Found", "not an input"),
        ("panic", "the day gave up"),
        (r"#.\n.# 1", "one line"),
    ] {
        project.save_as_downloaded(input);
        project.exchange("submit 1 1", []).exits(1).warns(complaint);
    }
    project.add_day("day12", 2025, 12);
    project.exchange("submit 12 2", []).exits(1).warns("a button");
}

#[test]
fn a_hint_about_an_answer_that_is_not_a_number_sets_no_bound() {
    let project = Project::with_own_input("ABC 20");
    project.exchange("submit 1 1", [pages::wrong("; your answer is too low.")]).exits(1);
    assert_eq!(project.answers(), "[site.part1]\nrefused = [\"ABC\"]\n");
}
