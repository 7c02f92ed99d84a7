//! `run-all`, `verify`, `record` and `bench`, and how they name days and inputs.

use serde_json::json;

use crate::support::{Project, Run};

fn statuses(run: &Run) -> Vec<String> {
    let results = run.json()["results"].as_array().unwrap().clone();
    results.iter().map(|row| row["status"].as_str().unwrap().into()).collect()
}

#[test]
fn run_all_prefers_the_users_input_and_prints_one_aligned_table() {
    let project = Project::with_days(&[1, 2, 3]);
    project.write("inputs/day01/sample.txt", "1 2");
    project.write("inputs/day01/input.txt", "1234567 ABC");
    project.write("inputs/day02/sample.txt", "5 -");
    assert_eq!(
        project.xtask("run-all").exits(0).stdout,
        "Day    Year  Title   Input        Part 1    Part 2      Time\n\
         day01  2020  Fake 1  input.txt   1234567       ABC   1.50 µs\n\
         day02  2020  Fake 2  sample.txt        5  unsolved   1.50 µs\n\
         day03  2020  Fake 3  -                 -         -  no input\n\
         Total                                                3.00 µs\n"
    );
    assert_eq!(
        project.xtask("run-all 2 --json").exits(0).json(),
        json!({ "ok": true, "total_nanos": 1500, "results": [{
            "day": "day02", "year": 2020, "title": "Fake 2", "input": "sample.txt",
            "status": "unsolved", "part1": "5", "part2": null, "expected": null,
            "guessed": [], "nanos": 1500, "error": null,
        }] })
    );
    project.xtask("run-all --name absent").exits(1).warns("no input");

    let mut from_below = project.command("run-all 1");
    from_below.current_dir(project.path("crates/day02/src")).env("CLICOLOR_FORCE", "1");
    Run::of(&mut from_below).exits(0).prints("1234567").prints("\x1b[1mDay");
}

#[test]
fn a_day_that_breaks_panics_or_hangs_is_one_failed_row() {
    let project = Project::with_days(&[1, 2, 3, 4]);
    for (day, input) in [(1, "1 2"), (2, "panic"), (3, "hang"), (4, "7 8")] {
        project.write(&format!("inputs/day0{day}/input.txt"), input);
    }
    // The binary of this earlier build must not stand in for the broken one.
    project.xtask("run-all 1").exits(0);
    project.write("crates/day01/src/main.rs", "fn main() { no_such_function() }");

    let run = project.xtask("run-all --json --timeout 3").exits(1);
    assert_eq!(statuses(&run), ["failed", "failed", "timed_out", "ok"]);
    run.prints("does not build").prints("the day gave up").warns("no_such_function");

    project.write("inputs/day01/second.txt", "1 2");
    project.write("inputs/day04/input.toml", "part1 = '7'");
    assert_eq!(statuses(&project.xtask("verify 1 4 --json").exits(1)), ["failed", "ok"]);
    project.xtask("record 1 4").exits(1).prints("day04 input.txt part 2: 8 (recorded)");
}

#[test]
fn a_day_without_a_binary_does_not_spoil_the_joint_build() {
    let project = Project::with_days(&[1, 2]);
    std::fs::remove_file(project.path("crates/day01/src/main.rs")).unwrap();
    project.write("crates/day01/src/lib.rs", "");
    project.write("inputs/day02/input.txt", "1 2");
    assert_eq!(statuses(&project.xtask("run-all --json").exits(1)), ["failed", "ok"]);
}

#[test]
fn what_a_day_prints_is_reported_as_text() {
    let project = Project::with_day_1();
    for (input, code, shown) in [
        ("refuse", 1, "day01 input.txt: line 3: expected a tile\n 3 | ???"),
        ("babble", 1, "did not print its answers as JSON"),
        ("spy", 1, "sees Err(NotPresent)"),
        ("chatter", 0, "input.txt 1 2"),
        (r"\u001b[2J a\nb", 0, "\u{fffd}[2J a\u{fffd}b"),
    ] {
        project.write("inputs/day01/input.txt", input);
        project.xtask("run-all").exits(code).prints(shown).lacks("\x1b");
    }
}

#[test]
fn what_a_day_prints_while_it_is_debugged_is_shown_and_fails_nothing() {
    let project = Project::with_day_1();
    project.write("inputs/day01/input.txt", "debug");
    project.write("inputs/day01/input.toml", "part1 = '1'");
    for command in ["run-all", "verify --json", "record", "bench"] {
        let run = project.xtask(command).exits(0);
        assert!(!run.stdout.contains("late"), "{run:?}");
        run.warns("input.txt also printed:\n{\"part1\":\"early\"}\n{ late\nx = 5");
    }
    project.write("inputs/day01/input.txt", "hang");
    project.xtask("verify --timeout 2").exits(1).warns("still thinking").prints("timed out");
    project.write("inputs/day01/input.txt", "chatter");
    assert!(project.xtask("verify").exits(0).warns("xxx…").stderr.len() < 5000);
}

#[test]
fn a_days_notes_are_shown_once_by_every_command() {
    let project = Project::with_input("1 2 noted");
    for command in ["record", "verify", "run-all", "bench", "submit 1 1"] {
        let run = project.xtask(command);
        assert_eq!(run.stderr.matches("day01 input.txt: skipped a line").count(), 1, "{run:?}");
    }
}

#[test]
fn megabytes_of_standard_error_are_cut_down() {
    let run = Project::with_input("flood").xtask("run-all").exits(1);
    let run = run.warns("noise\n… and more").prints("panicked at").prints("xxx…");
    assert!(run.stdout.len() + run.stderr.len() < 20_000);
}

#[test]
fn verify_judges_each_input_by_the_parts_that_are_recorded() {
    let project = Project::with_day_1();
    for (name, input, answers) in [
        ("a.b", "1 2", "part1 = '1'\npart2 = '2'"),
        ("example", "3 impossible", "part1 = '3'"),
        ("half", "4 -", "part1 = '4'\npart2 = '5'"),
    ] {
        project.write(&format!("other/day01/{name}.txt"), input);
        project.write(&format!("other/day01/{name}.toml"), answers);
    }
    project.write("other/day01/new.txt", "6 7");
    project.write("other/day01/._new.txt", "panic");
    project
        .xtask("verify --inputs other")
        .exits(1)
        .prints("day01 half.txt: part 2 is unsolved, but 5 is expected")
        .prints("day01 2020 a.b.txt 1 2 ok\nday01 2020 example.txt 3 - ok\n")
        .prints("day01 2020 half.txt 4 unsolved unsolved\nday01 2020 new.txt - - unchecked\n")
        .prints("day01: 2 ok, 1 unsolved, 1 unchecked");

    project.write("other/day01/new.toml", "part2 = '70'");
    let run = project.xtask("verify --inputs other").exits(1);
    run.prints("day01 new.txt part 2: expected 70, got 7");
    let report = project.xtask("verify --inputs other --json").exits(1).json();
    assert_eq!(report["ok"], false);
    assert_eq!(report["checked"], 5);
    assert_eq!(report["results"][3]["expected"], json!({ "part1": null, "part2": "70" }));
}

#[test]
fn verify_fails_if_it_checked_nothing() {
    let project = Project::with_day_1();
    project.xtask("verify --inputs typo").exits(1).warns("typo is not a folder");
    project.write("inputs/day01/input.txt", "- -");
    project.xtask("verify").exits(1).warns("nothing was checked");
    project.write("inputs/day01/input.toml", "part1 = '1'");
    project.xtask("verify").exits(1).warns("nothing was checked").lacks("mismatch");
}

#[test]
fn record_fills_gaps_and_replaces_only_by_force() {
    let project = Project::with_day_1();
    project.write("inputs/day01/input.txt", "1 2");
    project.write("inputs/day01/input.toml", "part1 = \"9\"\n");
    project.write("inputs/day01/work.txt", "3 -");

    project.xtask("record --name work").exits(0).prints("part 2: unsolved");
    assert_eq!(project.read("inputs/day01/work.toml"), "part1 = \"3\"\n");
    assert_eq!(project.read("inputs/day01/input.toml"), "part1 = \"9\"\n");

    project.xtask("record").exits(1).prints("1 (differs from the recorded 9");
    assert_eq!(project.read("inputs/day01/input.toml"), "part1 = \"9\"\npart2 = \"2\"\n");
    project.xtask("record --force").exits(0).prints("in place of 9");
    project.xtask("verify").exits(0).prints("day01: 2 ok");
    project.xtask("record --name absent").exits(1).warns("no input");
}

#[test]
fn bench_reports_each_round_and_gives_a_wrong_answer_no_time() {
    let project = Project::with_day_1();
    project.write("inputs/day01/sample.txt", "1 2");
    project.xtask("bench").exits(0).prints("sample.txt 1.50 µs 1.50 µs 1.50 µs unchecked");

    project.write("inputs/day01/sample.toml", "part1 = '1'");
    let run = project.xtask("bench --rounds 3 --json").exits(0);
    assert_eq!(statuses(&run), ["ok"]);
    assert_eq!(run.json()["results"][0]["round_nanos"], json!([1500, 1500, 1500]));

    project.write("inputs/day01/sample.toml", "part1 = '5'");
    project.xtask("bench").exits(1).prints("expected 5, got 1").lacks("µs");
}

#[test]
fn bench_reports_the_median_round() {
    let project = Project::with_input("1 2");
    project.write("times", "900 100 200");
    let report = project.xtask("bench --rounds 3 --json").exits(0).json();
    assert_eq!(report["results"][0]["nanos"], 200);
    assert_eq!(report["results"][0]["round_nanos"], json!([100, 200, 900]));
}

#[test]
fn wrong_usage_exits_2() {
    let project = Project::with_day_1();
    for arguments in [
        "",
        "submit 1 3",
        "download --name ../escape",
        "verify --timeout NaN",
        "bench --rounds 0",
        "new 2025 13",
        "new 20 1",
    ] {
        project.exchange(arguments, []).exits(2);
    }
}

#[test]
fn bad_metadata_is_reported_with_its_manifest() {
    let project = Project::with_days(&[26]);
    project.xtask("run-all").exits(1).warns("Cargo.toml").warns("2020 has days 1 to 25");
}

#[test]
fn a_closed_pipe_ends_quietly_with_the_true_status() {
    let project = Project::with_day_1();
    project.write("inputs/day01/input.txt", "1 2");
    for (answers, code) in [("part1 = '1'", 0), ("part1 = '5'", 1)] {
        project.write("inputs/day01/input.toml", answers);
        let (_, writer) = std::io::pipe().unwrap();
        let run = Run::of(project.command("verify").stdout(writer));
        assert_eq!(run.exits(code).stderr, "");
    }
}
