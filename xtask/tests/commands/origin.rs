//! An answers file knows its input: two accounts, and inputs that were deleted, cut or saved by
//! hand.

use std::fs;

use crate::support::accounts::{FIRST_INPUT, SECOND_INPUT, as_second, project};
use crate::support::{ANSWERS, INPUT, Project, Reply, Run, assert_keeps_lines, pages};

/// As earlier releases wrote it.
const OLD_ANSWERS: &str = "# mine\npart1 = \"10\"\nsteps = 2\n\n[site.part1]\naccepted = \"10\"\n\n\
    [site.part2]\nrefused = [\"5\"]\ntoo_low = \"5\"\n\n\
    [site.part2.someone_elses]\n5 = [\"913507f8\"]\n";

fn downloaded() -> Project {
    let project = project();
    project.xtask("download").exits(0);
    project
}

fn files(project: &Project) -> [String; 2] {
    [INPUT, ANSWERS].map(|path| project.read(path))
}

#[track_caller]
fn assert_refused(run: Run) {
    run.exits(1).warns("--name").warns("--force");
}

#[test]
fn a_second_account_imports_and_sends_nothing() {
    let project = downloaded();
    let before = files(&project);
    for command in ["download", "submit 1 1", "submit 1 2", "submit 1 2 60"] {
        assert_refused(as_second(&project, command));
    }
    assert_eq!(files(&project), before);
    assert_eq!(project.site.count("POST"), 0);
    project.xtask("submit 1 2").exits(0).prints("Right!");

    as_second(&project, "download --name work").exits(0);
    as_second(&project, "submit 1 2 --name work").exits(0).prints("60\nRight!");
    project.xtask("verify").exits(0).prints("day01: 2 ok");

    project.write("inputs/day01/work.txt", "50 6");
    as_second(&project, "submit 1 2 --name work").exits(1).warns("day01 --name \"work\" --force");
}

#[test]
fn force_hands_the_files_to_the_second_account() {
    let project = downloaded();
    let before = files(&project);
    as_second(&project, "download --force").exits(0).prints("old answers were cleared");
    assert_eq!([INPUT, ANSWERS].map(|path| project.read(&format!("{path}.old1"))), before);
    as_second(&project, "submit 1 2").exits(0);
    project.xtask("verify").exits(0).prints("50 60 ok");
    assert_refused(project.xtask("download"));
}

#[test]
fn a_renewed_token_costs_one_request() {
    let project = downloaded();
    for answer in ["1", "2"] {
        Run::of(project.command("submit 1 2").arg(answer).env("AOC_SESSION", "abc123")).exits(1);
    }
    project.xtask("submit 1 2").exits(0);
    assert_eq!([project.site.count("/input"), project.site.count("POST")], [2, 3]);
    assert!(!project.read(ANSWERS).contains("abc123"));
}

#[test]
fn a_deleted_input_comes_back_only_to_its_own_answers() {
    for is_old in [false, true] {
        let project = downloaded();
        if is_old {
            project.write(ANSWERS, OLD_ANSWERS);
        }
        let answers = project.answers();
        fs::remove_file(project.path(INPUT)).unwrap();
        assert_refused(as_second(&project, "download"));
        assert_refused(as_second(&project, "submit 1 2 60"));
        assert!(!project.path(INPUT).exists());

        project.xtask("download").exits(0);
        assert_eq!([project.read(INPUT), project.answers()], [FIRST_INPUT, &answers]);
    }
}

#[test]
fn a_cut_inputs_answer_is_neither_sent_nor_recorded() {
    let project = downloaded();
    let answers = project.read(ANSWERS);
    let why = "input.txt no longer matches the input that the site gave";
    project.write(INPUT, "10 2");
    for command in ["submit 1 2", "record --force", "download"] {
        project.xtask(command).exits(1).warns(why);
    }
    for command in ["verify", "run-all"] {
        project.xtask(command).exits(0).warns(why);
    }
    project.write(INPUT, "1");
    project.xtask("verify").exits(1).prints("expected 10, got 1").prints(why);
    assert_eq!(project.read(ANSWERS), answers);
    assert_eq!(project.site.count("POST"), 0);

    project.xtask("submit 1 2 20").exits(0).prints("Right!");
    project.site.queue([Reply::ok(FIRST_INPUT), pages::puzzle(2, &["10", "20"])]);
    project.xtask("download --force").exits(0).lacks("were cleared");
    project.xtask("verify").exits(0).prints("10 20 ok").lacks(why);
}

#[test]
fn an_input_saved_by_hand_on_windows_is_compared_once() {
    let project = project();
    let saved = "\u{feff}10 20\r\n30 40".encode_utf16().flat_map(u16::to_le_bytes);
    project.write(INPUT, Vec::from_iter(saved));
    project.xtask("download").exits(0).prints("already have");
    project.xtask("submit 1 2 5").exits(1);
    project.write(INPUT, "10 20\r\n30 40 \r\n\r\n");
    project.xtask("submit 1 2").exits(0);
    assert_eq!(project.site.count("/input"), 1);
}

#[test]
fn an_input_saved_by_hand_that_is_cut_or_another_accounts_gets_no_answers() {
    for saved in ["10 2", SECOND_INPUT] {
        let project = project();
        project.write(INPUT, saved);
        assert_refused(project.xtask("submit 1 2"));
        assert_refused(project.xtask("download"));
        assert_eq!(project.site.count("POST"), 0);
        assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt"]);
        // As `cargo clean` does, but the built day stays.
        fs::remove_dir_all(project.path("target/xtask")).unwrap();
        project.xtask("record").exits(1).warns("the site gave an input that differs");

        project.write(INPUT, FIRST_INPUT);
        project.xtask("record").exits(0);
        project.xtask("submit 1 2").exits(0);
    }
}

#[test]
fn an_example_that_was_once_pasted_as_the_input_is_still_recorded() {
    let project = project();
    project.write(INPUT, "3 8");
    assert_refused(project.xtask("download"));
    project.write("inputs/day01/example.txt", "3 8");
    project.xtask("record --name example").exits(0).prints("3 (recorded)");
}

#[test]
fn a_networks_notice_is_not_remembered_as_another_input() {
    let project = project();
    project.write(INPUT, FIRST_INPUT);
    let notice = || Reply::ok("Blocked by policy");
    project.exchange("submit 1 2", [notice(), notice()]).exits(1).warns("Blocked by policy");
    project.xtask("submit 1 2").exits(0);
}

#[test]
fn an_old_answers_file_keeps_every_line() {
    let project = project();
    project.write(INPUT, FIRST_INPUT);
    project.write(ANSWERS, OLD_ANSWERS);
    project.xtask("verify").exits(0).prints("10 - ok");
    project.xtask("download").exits(0);
    project.xtask("submit 1 2 5").exits(1).warns("already refused");
    project.xtask("submit 1 2").exits(0);
    assert_keeps_lines(OLD_ANSWERS, &project.read(ANSWERS));
}

#[test]
fn without_a_hash_no_part_is_recorded_beside_one_that_is_wrong() {
    let project = project();
    project.write(INPUT, SECOND_INPUT);
    project.write(ANSWERS, OLD_ANSWERS);
    project.xtask("record").exits(1).prints("60 (not recorded");
    assert_eq!(project.read(ANSWERS), OLD_ANSWERS);
}

#[test]
fn force_clears_another_accounts_answers_out_of_an_old_file() {
    let project = project();
    project.write(INPUT, SECOND_INPUT);
    project.write(ANSWERS, OLD_ANSWERS);
    as_second(&project, "submit 1 1").exits(1).prints("download day01 --force");
    as_second(&project, "download --force").exits(0).prints("input.toml.old1");
    as_second(&project, "submit 1 1").exits(0);
}
