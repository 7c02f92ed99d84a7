//! Answers files as earlier releases wrote them, with every key that each release had.

use crate::support::accounts::{FIRST_INPUT, SECOND_INPUT, as_second, project};
use crate::support::{ANSWERS, INPUT, Project, Reply, Run, assert_keeps_lines, pages};

const WITHOUT_HASH: &str = r#"# mine
part1 = "10"
part2 = 20

[site]
wait_until = 2026-01-01T00:05:00Z

[site.part1]
accepted = "10"
refused = ["9", "11"]
too_low = "9"
too_high = "11"

[site.part2]
refused = ["5", "90"]
too_low = "5"
too_high = "90"
"#;

/// The hash is that of `FIRST_INPUT`, and the first fingerprint is that of `TOKEN`.
const WITH_HASH: &str = r#"# mine
part1 = "10"
part2 = "20"
guessed.part2 = "20"
steps = 2

[site]
input_hash = "1ef8656afd4db499"
given_to = ["394d782a", "5f0c21aa"]
wait_until = 2026-01-01T00:05:00Z

[site.part1]
accepted = "10"
refused = ["9", "11"]
too_low = "9"
too_high = "11"

[site.part2]
refused = ["5", "90"]
too_low = "5"
too_high = "90"
unjudged = ["30"]
"#;

fn with_files(input: &str, answers: &str) -> Project {
    let project = project();
    project.write(INPUT, input);
    project.write(ANSWERS, answers);
    project
}

fn after_the_lockout(project: &Project, arguments: &str) -> Run {
    Run::of(project.command(arguments).env("AOC_NOW", "2026-01-01T00:05:00Z"))
}

#[test]
fn every_key_still_counts_and_every_line_stays() {
    for old in [WITHOUT_HASH, WITH_HASH] {
        let project = with_files(FIRST_INPUT, old);
        project.xtask("verify").exits(0).prints("10 20 ok");
        project.xtask("download").exits(0);
        project.xtask("download --force").exits(0);
        project.xtask("submit 1 1").exits(0).prints("already accepted 10");
        project.xtask("submit 1 2 5").exits(1).warns("already refused");
        project.xtask("submit 1 2 4").exits(1).warns("5 is too low");
        project.xtask("submit 1 2 91").exits(1).warns("90 is too high");
        project.xtask("submit 1 2").exits(1).warns("wait 5m 0s more");
        if old.contains("unjudged") {
            after_the_lockout(&project, "submit 1 2 30").exits(1).warns("it was sent before");
        }
        assert_eq!(project.site.count("POST"), 0);

        assert_keeps_lines(old, &project.read(ANSWERS));
        after_the_lockout(&project, "submit 1 2").exits(0).prints("Right!");
    }
}

#[test]
fn a_typed_answer_is_sent_beside_an_edited_input() {
    let edited = "10 99\n";
    for old in [WITHOUT_HASH, "part1 = 10\nsite.part2.refused = [5]\n", ""] {
        let project = with_files(edited, old);
        after_the_lockout(&project, "submit 1 2 20").exits(0).prints("Right!");
        project.xtask("submit 1 2").exits(1).warns("no longer matches");
        assert_eq!(project.read(INPUT), edited);
    }
}

#[test]
fn a_typed_answer_is_not_sent_beside_another_accounts_accepted_one() {
    let project = with_files(FIRST_INPUT, "site.part1.accepted = 10\n");
    as_second(&project, "submit 1 2 60").exits(1).warns("those of another input");
    assert_eq!(project.site.count("POST"), 0);
}

#[test]
fn a_lockout_without_an_owner_outlasts_a_change_of_input() {
    let project = with_files(SECOND_INPUT, "site.wait_until = 2026-01-01T00:05:00Z\npart1 = 50\n");
    project.xtask("download --force").exits(0).prints("old answers were cleared");
    project.xtask("submit 1 2").exits(1).warns("wait 5m 0s more");
}

#[test]
fn a_bad_reply_that_was_stored_as_the_input_is_replaced() {
    let bad_reply = "error code: 522";
    let hash_of_bad_reply = "04f3162f9683fdef";
    let project = with_files(bad_reply, &WITH_HASH.replace("1ef8656afd4db499", hash_of_bad_reply));
    let replies = [Reply::ok(FIRST_INPUT), pages::puzzle(1, &["10"]), Reply::ok(FIRST_INPUT)];
    project.exchange("download", replies).exits(0).prints("was a bad reply");
    assert_eq!(project.read(INPUT), FIRST_INPUT);
    project.xtask("submit 1 2 5").exits(1).warns("already refused");
}
