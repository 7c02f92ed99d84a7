//! `download` where there is a file already: what may replace it, and what is kept.

use crate::support::{ANSWERS, INPUT, Project, Reply, Run, pages};

const VERDICTS: &str =
    "steps = 2\npart1 = 1\n[site.part1]\naccepted = 1\n[site.part2]\ntoo_low = 9\n";

fn with_verdicts(input: &str) -> Project {
    let project = Project::with_input(input);
    project.write(ANSWERS, VERDICTS);
    project
}

/// Runs `download --force` against a site that has this input and these accepted answers.
fn force(project: &Project, input: &str, accepted: &[&str]) -> Run {
    let reply = || Reply::With("Content-Type: Text/Plain; charset=utf-8", input.into());
    let mut replies = vec![reply(), pages::puzzle(accepted.len(), accepted)];
    // A reply that differs from a readable input is asked for twice.
    let saved = std::fs::read_to_string(project.path(INPUT)).unwrap_or_default();
    let is_readable = !saved.is_empty() && !saved.contains('\0');
    if is_readable && saved.lines().ne(input.lines()) {
        replies.push(reply());
    }
    project.exchange("download --force", replies)
}

#[track_caller]
fn assert_untouched(project: &Project) {
    assert_eq!([project.read(INPUT), project.answers()], ["1 2", VERDICTS]);
    assert!(project.list("inputs/day01").iter().all(|name| !name.contains("old")));
}

#[test]
fn what_is_not_plain_text_replaces_nothing() {
    let project = with_verdicts("1 2");
    let plain = |body: &[u8]| Reply::With("Content-Type: text/plain", body.into());
    for (reply, complaint) in [
        (Reply::With("Content-Type: text/html", "[Log In] to surf".into()), "of type text/html"),
        (Reply::With("Content-Type: application/json", "{}".into()), "of type application/json"),
        (Reply::With("Content-Encoding: gzip", "3 4".into()), "encoded as gzip"),
        (plain(b"Acc\xe8s interdit"), "unexpected reply"),
        (plain(b"3\0 \x004\0"), "unexpected reply"),
        (Reply::ok("\u{feff}<HTML><META http-equiv=refresh>"), "unexpected reply"),
        (plain(b"404 Not Found\n"), "unexpected reply"),
    ] {
        project.exchange("download --force", [reply]).exits(1).warns(complaint);
        assert_untouched(&project);
    }
}

#[test]
fn a_notice_in_plain_text_is_detected_by_fetching_the_page() {
    let project = with_verdicts("1 2");
    let notice = || Reply::With("Content-Type: text/plain", "Blocked by policy".into());
    let run = project.exchange("download --force", [notice(), notice()]);
    run.exits(1).warns("not saved").warns("Blocked by policy");
    assert_untouched(&project);

    let fresh = Project::with_day_1();
    fresh.exchange("download", [notice(), notice()]).exits(1).warns("not saved");
    let input = Reply::With("Content-Type: text/plain", "1 2".into());
    fresh.exchange("download", [input, pages::puzzle(0, &[])]).exits(0);
    assert_eq!(fresh.read(INPUT), "1 2");
}

#[test]
fn an_input_may_start_like_a_tag() {
    let project = Project::with_day_1();
    let input = "<x=1, y=2>\n<<>><\n";
    force(&project, input, &[]).exits(0);
    project.exchange("download", [pages::puzzle(0, &[])]).exits(0).prints("already have");
}

#[test]
fn the_same_input_is_left_as_it_is() {
    let project = with_verdicts("1 2");
    project.make_read_only(INPUT);
    force(&project, "1 2", &["1"]).exits(0).prints("input.txt is unchanged");
    assert_untouched(&project);
}

#[test]
fn the_old_input_and_its_answers_are_backed_up_before_another_is_saved() {
    let project = with_verdicts("1 2");
    force(&project, "3 4", &[]).exits(0).prints("input.txt.old1").prints("input.toml.old1");
    assert_eq!([project.read(INPUT), project.answers()], ["3 4", "steps = 2\n"]);
    project.exchange("submit 1 2", [pages::right()]).exits(0);

    force(&project, "5 6", &["5"]).exits(0).prints("old answers were cleared");
    let old = |name: &str| project.read(&format!("inputs/day01/input.{name}"));
    assert_eq!(["txt.old1", "toml.old1", "txt.old2"].map(old), ["1 2", VERDICTS, "3 4"]);
    project.xtask("verify").exits(0).prints("day01: 1 ok\n");
}

#[test]
fn a_running_lockout_outlasts_the_answers() {
    let project = Project::with_own_input("1 2");
    let wrong = pages::wrong(".  Please wait one minute before trying again.");
    project.exchange("submit 1 1", [wrong]).exits(1);
    force(&project, "3 4", &[]).exits(0).prints("old answers were cleared");
    project.exchange("submit 1 1", []).exits(1).warns("wait 1m 0s more");
}

#[test]
fn a_damaged_copy_is_repaired_and_its_verdicts_still_hold() {
    for damaged in ["1 2\r\n3 4\r\n", "1 2\n3", "\0encrypted"] {
        let project = with_verdicts(damaged);
        force(&project, "1 2\n3 4\n", &["1"]).exits(0).lacks("were cleared");
        assert_eq!(project.read(INPUT), "1 2\n3 4\n");
        assert_eq!(project.read("inputs/day01/input.txt.old1"), damaged);
        assert_eq!(project.answers(), VERDICTS);
    }
}

#[test]
fn neither_file_changes_if_one_is_read_only() {
    for path in [INPUT, ANSWERS] {
        let project = with_verdicts("1 2");
        project.make_read_only(path);
        force(&project, "3 4", &[]).exits(1).warns("it is read-only");
        assert_untouched(&project);
    }
}

#[test]
fn a_saved_error_or_a_blank_file_is_fetched_again_unasked() {
    let project = with_verdicts("");
    for (saved, is_kept) in [
        (" \n", false),
        ("Puzzle inputs differ by user.  Please log in to get your puzzle input.\n", true),
        ("404 Not Found\n", true),
        ("502 Bad Gateway\n", true),
        ("<HTML>Wi-Fi terms</HTML>", true),
    ] {
        project.write(INPUT, saved);
        let run = project.exchange("download", [Reply::ok("1 2"), pages::puzzle(1, &["1"])]);
        assert_eq!(run.exits(0).lacks("already have").stdout.contains("kept the old"), is_kept);
        assert_eq!([project.read(INPUT), project.answers()], ["1 2", VERDICTS]);
    }
}

#[test]
fn an_encrypted_file_or_a_git_lfs_pointer_is_replaced_only_by_force() {
    let project = Project::with_day_1();
    for saved in
        ["\0GITCRYPT\0", "version https://git-lfs.github.com/spec/v1\noid sha256:0\nsize 3\n"]
    {
        project.write(INPUT, saved);
        project.exchange("download", []).exits(1).warns("--force replaces it");
        assert_eq!(project.read(INPUT), saved);
    }
}

#[test]
fn a_backup_never_overwrites_an_earlier_one() {
    let project = with_verdicts("1 2");
    project.write("inputs/day01/input.toml.old1", "earlier");
    force(&project, "3 4", &[]).exits(0).prints("input.txt.old2").prints("input.toml.old2");
    assert_eq!(project.read("inputs/day01/input.toml.old1"), "earlier");
}
