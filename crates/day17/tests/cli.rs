//! Day 17 through its real binary.

#![cfg(feature = "cli")]

use test_support::Binary;

const DAY: Binary = Binary("day17", env!("CARGO_BIN_EXE_day17"));

#[test]
fn what_every_day_must_do() {
    DAY.check_sample_is_generated("8");
    DAY.check_shared_flags();
    DAY.check_saved_forms();
    DAY.check_recorded_answers();
}

#[test]
fn bad_reference_inputs_are_refused() {
    DAY.check_bad_inputs(&[
        ("short-row", "7 cells where the rows above have 8"),
        ("stray-letter", ":3:3: found `x`"),
    ]);
}

#[test]
fn dims_cycles_and_rule_change_the_count() {
    let glider = ".#.\n..#\n###\n";
    assert_eq!(DAY.pipe(glider, &["--dims", "10"]).out, "Active: 20251648\n");
    assert_eq!(DAY.pipe(glider, &["--dims", "2", "--json"]).out, "{\"active\":\"5\"}\n");
    assert_eq!(DAY.pipe("#", &["--cycles", "1", "--rule", "b1/s"]).out, "Part 1: 26\nPart 2: 80\n");
    let explained = DAY.pipe(glider, &["--dims", "3", "--explain", "--json"]).json();
    assert_eq!(explained["explain"]["runs"][0]["cycles"][6]["active"], explained["active"]);
}

#[test]
fn requests_that_cannot_be_met_are_refused() {
    DAY.run(&["--dims", "1000000000000"]).assert_refused(2, &["2 to 1000000"]);
    DAY.run(&["--dims", "4", "--cycles", "1000000000"]).assert_refused(2, &["limit is 10000000"]);
    DAY.run(&["--rule", "B0/S"]).assert_refused(2, &["infinite grid"]);
    DAY.run(&["--generate", "3", "--cycles", "2"]).assert_refused(2, &["--generate"]);
    DAY.run(&["--memory", "5"]).assert_refused(2, &["with a unit"]);
    let cramped =
        DAY.pipe(".#.\n..#\n###\n", &["--dims", "4", "--cycles", "9999", "--memory", "1MiB"]);
    cramped.assert_refused(1, &["stopped after cycle ", "1 MiB", "--memory"]);
}
