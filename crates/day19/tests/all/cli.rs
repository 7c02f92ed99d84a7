//! Day 19 through its real binary.

use serde_json::json;

use crate::DAY;

const SMALL: &str =
    "--- scanner 0 ---\n0,0,0\n1,2,3\n7,0,5\n\n--- scanner 1 ---\n0,0,9\n1,2,12\n7,0,14\n8,8,8\n";

#[test]
fn what_every_day_must_do() {
    DAY.check_what_every_day_must_do("32");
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
        "\\--- scanner 32 ---",
    ]);
}

#[test]
#[cfg(target_os = "linux")]
fn a_large_input_is_solved_when_no_thread_can_start() {
    DAY.check_without_threads("2500");
}

#[test]
fn min_overlap_decides_what_connects_and_explain_shows_the_groups() {
    assert_eq!(DAY.pipe(SMALL, &["--min-overlap", "3"]).out, "Part 1: 4\nPart 2: 9\n");
    DAY.pipe(SMALL, &["--min-overlap", "4"])
        .assert_refused(1, &["scanner 1 does not share 4 beacons with any other scanner"]);
    DAY.pipe(SMALL, &["--min-overlap", "2"]).assert_refused(2, &["the least is 3"]);

    let explained = DAY.pipe(SMALL, &["--explain"]);
    assert_eq!(explained.status, Some(1));
    assert!(explained.out.contains("Group 2 of 2 is scanner 1"), "{explained:?}");
    assert!(!explained.out.contains("Part 1"), "{explained:?}");

    let json = DAY.pipe(SMALL, &["--explain", "--json", "--min-overlap", "3"]).json();
    assert_eq!(json["explain"]["scanners"][1]["position"], json!([0, 0, -9]));
}

#[test]
fn a_pair_is_shown_in_both_frames() {
    let explain =
        |more: &[&str]| DAY.pipe(SMALL, &[&["--explain", "--min-overlap=3"], more].concat());
    let expected = "\
Scanners 1 and 0 share 3 beacons.
From scanner 1, scanner 0 is at 0,0,9 with the rotation (x,y,z).

   Scanner 1 lists   Scanner 0 lists
   0,0,9             0,0,0
   1,2,12            1,2,3
   7,0,14            7,0,5
";
    assert!(explain(&["--pair", "1,0"]).out.contains(expected));
    assert_eq!(
        explain(&["--json"]).json()["explain"]["overlaps"],
        json!([{
            "scanners": [0, 1],
            "shared": 3,
            "ways": 1,
            "beacons": [[[0, 0, 0], [0, 0, 9]], [[1, 2, 3], [1, 2, 12]], [[7, 0, 5], [7, 0, 14]]],
        }])
    );
    assert!(DAY.pipe(SMALL, &["--explain", "--pair=0,1"]).out.contains("0 and 1 do not overlap"));
    let absent = explain(&["--pair", "0,9"]);
    assert!(absent.status == Some(1) && absent.err.contains("scanner 9, which is not there"));
    for pair in ["0", "1,1", "0,1,2", "a,b"] {
        explain(&["--pair", pair]).assert_refused(2, &["two different scanners"]);
    }
    DAY.pipe(SMALL, &["--pair", "0,1"]).assert_refused(2, &["--explain"]);
}

#[test]
fn a_damaged_file_is_answered_only_as_it_is() {
    let sample = test_support::sample("day19");
    let renumbered = sample.text().replace("scanner 0 ", "scanner 90 ");
    DAY.pipe(&renumbered, &[])
        .assert_refused(1, &["<stdin>:1:", "scanner 0 is missing", "--as-is"]);
    DAY.pipe(&renumbered, &["--as-is"]).assert_answers(&sample.answers, "--as-is");
}

#[test]
#[cfg(target_os = "linux")]
fn json_is_written_in_less_memory_than_it_has_bytes() {
    const MEBIBYTES: usize = 40;
    let sample = test_support::sample("day19").text();
    let beacons = Vec::from_iter(sample.lines().skip(1).take(24)).join("\n");
    let report = String::from_iter((0..350).map(|n| format!("--- scanner {n} ---\n{beacons}\n")));
    let scratch = test_support::Scratch::default();
    let file = scratch.file("crowd.txt", report);
    let ran = DAY.run_capped(MEBIBYTES as u64, &[&file, "--explain", "--json"]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    assert!(ran.out.starts_with(r#"{"part1":"24","part2":"0","explain":{"#));
    assert!(ran.out.ends_with("\"error\":null}}\n") && ran.out.len() > MEBIBYTES << 20);
    assert_eq!(ran.out.matches(r#""shared":24,"ways":1,"#).count(), 350 * 349 / 2);
}
