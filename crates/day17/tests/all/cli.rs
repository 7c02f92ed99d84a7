//! Day 17 through its real binary.

use serde_json::json;
use test_support::Binary;

use crate::GLIDER;

pub(crate) const DAY: Binary = Binary("day17", env!("CARGO_BIN_EXE_day17"));

#[test]
fn what_every_day_must_do() {
    DAY.check_what_every_day_must_do("8");
}

#[test]
fn remarks_below_the_data_are_skipped_and_damage_is_not() {
    DAY.check_remarks_are_skipped();
    DAY.check_damage_is_not_skipped(&["#.#", "..", "..#.##.x", "oo#o##o#", "..#.##.# last row"]);
}

#[test]
fn dims_cycles_and_rule_change_the_count() {
    assert_eq!(DAY.pipe(GLIDER, &["--dims", "10"]).out, "Active: 20251648\n");
    assert_eq!(DAY.pipe(GLIDER, &["--dims", "2", "--json"]).out, "{\"active\":\"5\"}\n");
    assert_eq!(DAY.pipe("#", &["--cycles", "1", "--rule", "b1/s"]).out, "Part 1: 26\nPart 2: 80\n");
    let explained = DAY.pipe(GLIDER, &["--dims", "3", "--explain", "--json"]).json();
    assert_eq!(explained["explain"]["runs"][0]["cycles"][6]["active"], explained["active"]);
}

#[test]
fn impossible_requests_are_refused() {
    DAY.run(&["--dims", "1000000000000"]).assert_refused(2, &["2 to 1000000"]);
    DAY.run(&["--dims", "4", "--cycles", "1000000000"]).assert_refused(2, &["limit is 10000000"]);
    DAY.run(&["--rule", "B0/S"]).assert_refused(2, &["infinite grid"]);
    DAY.run(&["--generate", "3", "--cycles", "2"]).assert_refused(2, &["--generate"]);
    DAY.run(&["--memory", "5X"]).assert_refused(2, &["--memory"]);
    DAY.run(&["--rule", "Sand"]).assert_refused(2, &["it is a name"]);
    let cramped = DAY.pipe(GLIDER, &["--dims", "4", "--cycles", "9999", "--memory", "1M"]);
    cramped.assert_refused(1, &["stopped after cycle ", "1 MiB", "--memory"]);
}

#[test]
fn the_formula_is_printed_alone_or_with_its_terms() {
    let run = |flags: &[&str]| DAY.pipe(GLIDER, &[&["--formula", "--cycles", "1"], flags].concat());
    assert_eq!(run(&[]).out, "3 * 3**(d - 2) + 2\n");
    assert_eq!(run(&["--dims", "4"]).out, "3 * 3**(d - 2) + 2\nActive: 29\n");
    let term = |coefficient, base| json!({ "coefficient": coefficient, "chosen": 0, "base": base });
    let expected =
        json!({ "formula": "3 * 3**(d - 2) + 2", "terms": [term("3", 3), term("2", 1)] });
    assert_eq!(run(&["--json"]).json(), expected);
    run(&["--part", "1"]).assert_refused(2, &["--formula"]);
}

#[test]
fn a_negative_term_has_its_sign_in_json() {
    // The formula is 9 * 3**(d - 2) - 1.
    let ran = DAY.pipe("#", &["--formula", "--cycles", "1", "--rule", "B1/S", "--json"]);
    assert_eq!(ran.json()["terms"][1], json!({ "coefficient": "-1", "chosen": 0, "base": 1 }));
}

#[test]
fn a_life_files_rule_is_run_and_named() {
    let ran = DAY.pipe("x = 1, y = 1, rule = B1/S\no!", &["--cycles", "1", "--explain"]);
    assert!(ran.out.contains("rule B1/S ==") && ran.out.ends_with("Part 1: 26\nPart 2: 80\n"));
    assert!(ran.err.contains("note: the rule is the file's own, B1/S"), "{}", ran.err);
}

#[test]
fn a_rule_with_two_readings_is_refused_in_a_flag_and_in_a_file() {
    let spellings = ["13-26/1,4", "13-26/14-14"];
    DAY.pipe(GLIDER, &["--rule", "13-26/14"]).assert_refused(1, &spellings);
    DAY.pipe("x = 1, y = 1, rule = 13-26/14\no!", &[]).assert_refused(1, &spellings);
}

#[test]
fn the_explanation_in_json_has_its_keys_in_order() {
    let ran = DAY.pipe("##", &["--dims", "3", "--cycles", "1", "--explain", "--json"]);
    let expected = concat!(
        r#"{"active":"0","explain":{"rule":"B3/S23","runs":[{"dims":3,"cycles":["#,
        r#"{"cycle":0,"active":"2","x":[0,1],"y":[0,0],"#,
        r###""slices":[{"places":[[0]],"active":2,"rows":["##"]}]},"###,
        r#"{"cycle":1,"active":"0","x":null,"y":null,"slices":[]}],"stopped":null}]}}"#,
    );
    assert_eq!(ran.out.trim_end(), expected);
}

#[cfg(target_os = "linux")]
mod with_little_memory {
    use test_support::Scratch;

    use super::{DAY, GLIDER};

    #[test]
    fn a_long_explanation_stops_at_the_budget() {
        let scratch = Scratch::default();
        let flags = ["--dims", "2", "--cycles", "200000", "--explain", "--json", "--memory", "16M"];
        let ran = DAY.run_capped(64, &[&flags[..], &[&scratch.file("glider", GLIDER)]].concat());
        assert!(ran.status == Some(1) && ran.err.contains("budget of 16 MiB"), "{}", ran.err);
        assert!(
            ran.out.starts_with(r#"{"active":"5","explain":"#) && ran.out.ends_with("\"}]}}\n")
        );
    }

    #[test]
    fn a_tall_seed_is_refused_before_it_is_laid_out() {
        let scratch = Scratch::default();
        let seed = scratch.file("tall", "#\n".repeat(8 << 20));
        DAY.run_capped(80, &[&seed, "--memory", "32M"]).assert_refused(1, &["the seed needs"]);
    }

    #[test]
    fn a_budget_that_the_system_cannot_provide_is_an_error() {
        // One for each engine.
        for (dims, rule) in [("4", "B1/S"), ("3000", "B1,3/S2-1000")] {
            let flags = ["--dims", dims, "--cycles", "999", "--rule", rule, "--memory", "6G"];
            DAY.run_capped(24, &flags).assert_refused(1, &["stopped after cycle"]);
        }
    }

    #[test]
    fn a_large_seed_is_solved_when_no_thread_can_start() {
        DAY.check_without_threads("420");
    }
}
