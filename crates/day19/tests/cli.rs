//! Day 19 through its real binary.

#![cfg(feature = "cli")]

use test_support::Binary;

const DAY: Binary = Binary("day19", env!("CARGO_BIN_EXE_day19"));

#[test]
fn what_every_day_must_do() {
    DAY.check_sample_is_generated("32");
    DAY.check_shared_flags();
    DAY.check_saved_forms();
    DAY.check_impostors_are_named();
    DAY.check_recorded_answers();
}

#[test]
fn remarks_below_the_data_are_skipped_and_damage_is_not() {
    DAY.check_remarks_are_skipped();
    DAY.check_damage_is_not_skipped(&[
        "34",
        "-34",
        "34,5",
        "34, 56",
        ",5,6",
        "1 2 3",
        "1;2;3",
        "1,2,x",
        "x1,2,3",
        "=1,2",
        "1,2,3 // last",
        "// 1,2,3",
        "(1,2,3)",
        "NaN,NaN,NaN",
        "12.5",
        "34x",
        "-34 oops",
        "\u{2212}34",
        "1\n2\n3",
        "--- s",
        "--- scanner",
        "--- scanner 32",
        "--- scaner 32 ---",
        "\\--- scanner 32 ---",
        "--- scanner 32 --- the last",
    ]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_input_is_solved_when_no_thread_can_start() {
    DAY.check_without_threads("2500");
}

#[test]
fn min_overlap_decides_what_connects_and_explain_shows_the_groups() {
    let report = "--- scanner 0 ---\n0,0,0\n1,2,3\n7,0,5\n\n--- scanner 1 ---\n0,0,9\n1,2,12\n7,0,14\n8,8,8\n";
    assert_eq!(DAY.pipe(report, &["--min-overlap", "3"]).out, "Part 1: 4\nPart 2: 9\n");
    DAY.pipe(report, &["--min-overlap", "4"])
        .assert_refused(1, &["scanner 1 overlaps no other in 4"]);
    DAY.pipe(report, &["--min-overlap", "2"]).assert_refused(2, &["the least is 3"]);

    let explained = DAY.pipe(report, &["--explain"]);
    assert!(
        explained.status == Some(1)
            && explained.out.contains("Group 2 of 2")
            && !explained.out.contains("Part 1")
    );
    let json = DAY.pipe(report, &["--explain", "--json", "--min-overlap", "3"]).json();
    assert_eq!(json["explain"]["scanners"][1]["position"], serde_json::json!([0, 0, -9]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_million_overlaps_are_explained_in_little_memory() {
    let sample = test_support::sample("day19").text();
    let beacons = Vec::from_iter(sample.lines().skip(1).take(12)).join("\n");
    let report = String::from_iter((0..1500).map(|n| format!("--- scanner {n} ---\n{beacons}\n")));
    let scratch = test_support::Scratch::default();
    let ran = DAY.run_capped(400, &[&scratch.file("crowd.txt", report), "--explain", "--json"]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert!(ran.out.starts_with(r#"{"part1":"12","part2":"0","explain":{"#));
    assert!(ran.out.ends_with("\"error\":null}}\n"));
    assert_eq!(ran.out.matches(r#""shared":12,"ways":1}"#).count(), 1500 * 1499 / 2);
}
