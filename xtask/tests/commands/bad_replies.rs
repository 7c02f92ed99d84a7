//! A bad reply is an error message that comes with status 200 in place of the input. xtask must
//! always recover from one.

use crate::support::accounts::{FIRST_INPUT, project};
use crate::support::{ANSWERS, INPUT, Project, Reply, Run, pages};

/// Error messages that xtask cannot recognise by their text.
const BAD_REPLIES: [&str; 2] = ["upstream timed out", "10 retry"];

const RENEWED_TOKEN: &str = "0123abcd";

fn after_downloading(bad_reply: &str) -> Project {
    let project = project();
    project.site.queue([Reply::ok(bad_reply)]);
    project.xtask("download").exits(0);
    project
}

#[test]
fn a_known_error_is_neither_saved_nor_taken_for_another_input() {
    let project = project();
    let error = || Reply::ok("error code: 522");
    project.exchange("download", [error()]).exits(1).warns("unexpected reply");
    assert!(!project.path(INPUT).exists());

    project.write(INPUT, FIRST_INPUT);
    project.exchange("download", [error()]).exits(1).lacks("another input");
    project.xtask("record").exits(0);
    project.xtask("submit 1 2").exits(0).prints("20\nRight!");
}

#[test]
fn the_next_download_replaces_a_bad_reply_and_what_was_recorded_from_it() {
    for bad_reply in BAD_REPLIES {
        let project = after_downloading(bad_reply);
        project.xtask("record").prints("part 2");
        project.xtask("download").exits(0).prints("was a bad reply");
        assert_eq!(project.read(INPUT), FIRST_INPUT);
        assert_eq!(project.read("inputs/day01/input.txt.old1"), bad_reply);
        assert_eq!(project.answers(), "part1 = \"10\"\n[site.part1]\naccepted = \"10\"\n");
    }
}

#[test]
fn an_answer_computed_from_a_bad_reply_is_never_sent() {
    for bad_reply in BAD_REPLIES {
        let project = after_downloading(bad_reply);
        project.xtask("submit 1 2").exits(1).warns("submit again");
        assert_eq!(project.site.count("POST"), 0);
        project.xtask("submit 1 2").exits(0).prints("20\nRight!");
    }
}

#[test]
fn a_bad_reply_does_not_make_the_right_input_look_like_another_accounts() {
    for bad_reply in BAD_REPLIES {
        let saved_by_hand = project();
        saved_by_hand.write(INPUT, FIRST_INPUT);
        for project in [saved_by_hand, after_downloading(FIRST_INPUT)] {
            project.site.queue([Reply::ok(bad_reply)]);
            let mut submit = project.command("submit 1 2");
            Run::of(submit.env("AOC_SESSION", RENEWED_TOKEN)).exits(0).prints("20\nRight!");
        }
    }
}

#[test]
fn the_next_download_recovers_even_from_two_equal_bad_replies() {
    let project = project();
    project.write(INPUT, FIRST_INPUT);
    let bad_reply = || Reply::ok(BAD_REPLIES[0]);
    let replies = [bad_reply(), pages::puzzle(0, &[]), bad_reply()];
    project.exchange("download", replies).exits(1).warns("another input");
    project.xtask("download").exits(0);
    project.xtask("record").exits(0);
}

#[test]
fn force_does_not_replace_a_good_input_with_a_bad_reply() {
    let project = project();
    project.save_as_downloaded(FIRST_INPUT);
    project.xtask("submit 1 2 5").exits(1);
    project.site.queue([Reply::ok(BAD_REPLIES[0])]);
    project.xtask("download --force").exits(0).prints("is unchanged");
    project.xtask("submit 1 2 5").exits(1).warns("already refused");
}

#[test]
fn replies_that_all_differ_change_nothing() {
    let input = "10 20 players";
    let project = after_downloading(input);
    let answers = project.read(ANSWERS);
    for command in ["download", "download --force", "submit 1 2"] {
        let replies = [Reply::ok("1"), pages::puzzle(1, &["10"]), Reply::ok("2")];
        project.exchange(command, replies).exits(1).warns("different replies");
        assert_eq!([project.read(INPUT), project.read(ANSWERS)], [input, &answers]);
    }
}

#[test]
fn only_an_input_that_could_be_a_message_is_fetched_twice_and_none_needs_a_final_newline() {
    let long = format!("10 20{}", " word".repeat(1000));
    for (input, fetches) in [("10 20", 1), ("10 20 players", 2), (&long, 1)] {
        let project = after_downloading(input);
        if fetches == 2 {
            project.site.queue([Reply::ok(input)]);
        }
        for command in ["download", "submit 1 2", "download"] {
            project.xtask(command).exits(0);
        }
        assert_eq!(project.read(INPUT), input);
        assert_eq!([project.site.count("/input"), project.site.count("POST")], [fetches, 1]);
    }
}

#[test]
fn force_replaces_a_bad_reply_that_did_not_look_like_a_message() {
    let project = after_downloading("10 2");
    project.xtask("download --force").exits(0).prints("was a bad reply");
    assert_eq!(project.read(INPUT), FIRST_INPUT);
}
