//! `download`, against each reply that the site gives for an input or a page.

use crate::support::{ANSWERS, INPUT, Project, Reply, Run, TOKEN, pages};

/// Downloads two days, with `reply` as the first reply. The run must stop there and store nothing.
#[track_caller]
fn stopped_by(reply: Reply) -> Run {
    let project = Project::with_days(&[1, 2]);
    let run = project.exchange("download --timeout 3", [reply]).exits(1);
    assert!(!project.path("inputs").exists());
    run
}

#[test]
fn two_commands_lead_from_a_fresh_clone_to_verified_answers() {
    let project = Project::with_day_1();
    let input = "  10 ABC \r\n\n";
    project.exchange("download", [Reply::ok(input), pages::puzzle(2, &["10", "ABC"])]).exits(0);
    assert_eq!(project.read(INPUT), input);
    assert_eq!(
        project.answers(),
        "part1 = \"10\"\npart2 = \"ABC\"\n[site.part1]\naccepted = \"10\"\n[site.part2]\naccepted = \"ABC\"\n"
    );
    project.xtask("verify").exits(0).prints("input.txt 10 ABC ok");

    let requests = project.site.requests();
    assert!(requests[0].starts_with("GET /2020/day/1/input HTTP/1.1\r\n"));
    assert!(requests[1].starts_with("GET /2020/day/1 HTTP/1.1\r\n"));
}

#[test]
fn nothing_is_fetched_twice_unless_forced() {
    let project = Project::with_own_input("1 2");
    project.exchange("download", [pages::puzzle(2, &["1", "2"])]).exits(0);
    Run::of(project.command("download").env_remove("AOC_SESSION")).exits(0).prints("already have");
    assert_eq!(project.site.requests().len(), 1);

    project.exchange("download --force", [Reply::ShortBody]).exits(1);
    assert_eq!(project.read(INPUT), "1 2");
    let replies = [Reply::ok("3 4"), pages::puzzle(2, &["3", "4"]), Reply::ok("3 4")];
    project.exchange("download --force", replies).exits(0);
    project.xtask("verify").exits(0).prints("3 4 ok");
}

#[test]
fn a_page_that_differs_replaces_no_accepted_answer() {
    let project = Project::with_own_input("1 2");
    project.exchange("download", [pages::puzzle(1, &["5"])]).exits(0);
    let before = project.answers();
    project.exchange("download", [pages::puzzle(0, &[])]).exits(1).prints("shows no answer, but");
    project
        .exchange("download", [pages::puzzle(1, &["6"])])
        .exits(1)
        .prints("the page shows 6, but");
    assert_eq!(project.answers(), before);
}

#[test]
fn a_name_and_a_folder_keep_accounts_apart() {
    let project = Project::with_own_input("1 2");
    let replies = [Reply::ok("5 6"), pages::puzzle(1, &["5"])];
    project.exchange("download 1 --name work --inputs mine", replies).exits(0);
    assert_eq!(project.list("mine/day01"), ["puzzle.md", "work.toml", "work.txt"]);
    assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt"]);
    // The sample is tracked, so a real input there would be published.
    project.exchange("download --name Sample --force", []).exits(1).warns("names a sample");
}

#[test]
fn a_locked_day_is_refused_until_midnight_at_utc_minus_5() {
    let project = Project::with_day_1();
    let at = |now| Run::of(project.command("download").env("AOC_NOW", now));
    at("2020-12-01T04:58:30Z").exits(1).warns("opens at 2020-12-01 05:00:00 UTC, in 1m 30s");
    assert!(project.site.requests().is_empty());
    project.site.queue([Reply::ok("1 2"), pages::puzzle(0, &[])]);
    at("2020-12-01T05:00:00Z").exits(0);
}

#[test]
fn a_day_that_the_site_calls_locked_or_missing_does_not_stop_the_next() {
    for (reply, complaint) in [(pages::locked(), "still locked"), (pages::not_found(), "not found")]
    {
        let project = Project::with_days(&[1, 2]);
        let replies = [reply, Reply::ok("1 2"), pages::puzzle(0, &[])];
        project.exchange("download", replies).exits(1).warns(complaint);
        assert_eq!(project.list("inputs"), ["day02"]);
    }
}

#[test]
fn an_expired_token_stops_the_run_and_is_traced_to_its_source() {
    stopped_by(pages::please_log_in()).warns("token from the variable AOC_SESSION");
}

#[test]
fn an_input_is_not_saved_unless_the_logged_in_page_comes_too() {
    let project = Project::with_day_1();
    for page in [Reply::Drop, pages::logged_out(), Reply::ok("1 2")] {
        project.exchange("download", [Reply::ok("1 2"), page]).exits(1).warns("not saved");
        assert!(!project.path("inputs").exists());
    }
}

#[test]
fn a_server_error_names_both_causes() {
    stopped_by(pages::server_error()).warns("malformed").warns("outage");
}

#[test]
fn an_empty_body_or_a_web_page_is_no_input() {
    stopped_by(Reply::ok("\n")).warns("status 200: (empty)");
    stopped_by(Reply::ok("<!DOCTYPE html><p>Wi-Fi terms</p>")).warns("status 200: Wi-Fi terms");
}

#[test]
fn any_other_reply_shows_its_status_and_a_harmless_excerpt() {
    let body = format!("Blocked \x1b[2J {} {TOKEN} {} END", "x".repeat(175), "y".repeat(500));
    stopped_by(Reply::Status(403, body))
        .warns("status 403: Blocked \u{fffd}[2J")
        .warns("[token]")
        .lacks("END");
}

#[test]
fn a_redirect_is_not_followed() {
    stopped_by(Reply::Redirect).warns("status 302");
}

#[test]
fn a_dropped_connection_or_a_short_body_stores_nothing() {
    stopped_by(Reply::Drop).warns("no complete reply");
    stopped_by(Reply::ShortBody).warns("no complete reply");
}

#[test]
fn a_stall_before_the_reply_times_out() {
    stopped_by(Reply::Stall).warns("timed out");
}

#[test]
fn a_stall_within_the_body_times_out() {
    stopped_by(Reply::StallInBody).warns("timed out");
}

#[test]
fn an_oversized_reply_is_refused() {
    stopped_by(Reply::ok("#".repeat(9 << 20))).warns("larger than 8 MiB");
}

#[test]
fn a_logged_out_or_foreign_page_is_never_taken_for_unsolved() {
    for (page, complaint) in [
        (pages::logged_out(), "did not accept the token"),
        (Reply::ok("<html>Maintenance</html>"), "unexpected reply"),
    ] {
        let run = Project::with_own_input("1 2").exchange("download", [page]).exits(1);
        run.warns(complaint).lacks("no accepted answer").lacks("puzzle text");
    }
}

#[test]
fn a_page_with_no_star_imports_nothing() {
    let project = Project::with_own_input("1 2");
    project.exchange("download", [pages::puzzle(0, &[])]).exits(0).prints("no accepted answer yet");
    assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt", "puzzle.md"]);
    assert_eq!(project.answers(), "");
}

#[test]
fn a_page_with_one_star_imports_part_1_and_is_read_again() {
    let project = Project::with_own_input("1 2");
    project.exchange("download", [pages::puzzle(1, &["a&lt;b&amp;c"])]).exits(0);
    assert_eq!(project.answers(), "part1 = \"a<b&c\"\n[site.part1]\naccepted = \"a<b&c\"\n");
    project.exchange("download", [pages::puzzle(2, &["a&lt;b&amp;c", "2"])]).exits(0);
    assert!(project.answers().contains("part2 = \"2\""));
}

#[test]
fn the_last_day_is_complete_with_one_answer() {
    let project = Project::with_days(&[25]);
    project.exchange("download", [Reply::ok("1 -"), pages::puzzle(2, &["1"])]).exits(0);
    assert!(!project.read("inputs/day25/input.toml").contains("part2"));
    project.exchange("download", []).exits(0);
    project.xtask("verify").exits(0);
}

#[test]
fn an_accepted_answer_replaces_a_recorded_one_only_by_force() {
    let project = Project::with_own_input("1 2");
    project.xtask("record").exits(0);
    let page = || pages::puzzle(2, &["1", "20"]);
    project
        .exchange("download", [page()])
        .exits(1)
        .prints("accepted 20 (differs from the recorded 2;");
    assert!(project.answers().contains("part2 = \"2\""));
    project.exchange("download --force", [Reply::ok("1 2"), page()]).exits(0);
    assert!(project.answers().contains("part2 = \"20\""));
}

#[test]
fn the_user_agent_names_the_tool_and_its_contact() {
    let project = Project::with_day_1();
    let download =
        || project.exchange("download --force", [Reply::ok("1 2"), pages::puzzle(0, &[])]);
    let tool = concat!("user-agent: aoc-geometry-xtask/", env!("CARGO_PKG_VERSION"));
    assert_eq!(download().stderr.matches("name their maintainer").count(), 1);
    assert!(project.site.requests()[0].contains(&format!("{tool}\r\n")));
    download().lacks("name their maintainer");

    let manifest = project.read("Cargo.toml") + "[workspace.metadata.aoc]\n";
    project.write("Cargo.toml", format!("{manifest}contact = 'the contact'"));
    assert_eq!(download().stderr, "");
    assert!(project.site.requests()[4].contains(&format!("{tool} (the contact)\r\n")));

    project.write("Cargo.toml", format!("{manifest}contact = \"a\\r\\nb: c\""));
    project.exchange("download", []).exits(1).warns("one line of ASCII");
}

#[test]
fn a_star_or_a_token_is_stored_only_once() {
    let project = Project::with_own_input("1 2");
    let replies = || [Reply::ok("1 2"), pages::puzzle(1, &["1"])];
    project.exchange("download --force", replies()).exits(0);
    let after_first = project.read(ANSWERS);
    project.exchange("download --force", replies()).exits(0);
    assert_eq!(project.read(ANSWERS), after_first);
}

#[test]
fn a_page_with_three_answers_is_not_trusted() {
    let project = Project::with_own_input("1 2");
    let page = pages::logged_in(&"<p>Your puzzle answer was <code>1</code>.</p>".repeat(3));
    project.exchange("download", [page]).exits(1).warns("unexpected reply");
    assert_eq!(project.answers(), "");
}
