//! How `verify` and `record` use what is recorded, and what the site has said.

use serde_json::json;

use crate::support::{ANSWERS, Project};

/// Each verdict that rules out 10 for part 1: as the answers file stores it, and as xtask reports
/// it.
const AGAINST_10: [(&str, &str); 4] = [
    ("[site.part1]\naccepted = 11\n", "the site accepted 11"),
    ("[site.part1]\nrefused = [10]\n", "the site has already refused it"),
    ("[site.part1]\ntoo_low = 12\n", "the site has said that 12 is too low"),
    ("[site.part1]\ntoo_high = 8\n", "the site has said that 8 is too high"),
];

#[test]
fn verify_fails_a_part_that_has_become_unsolved_unless_its_answer_is_a_guess() {
    let project = Project::with_input("10 -");
    for part2 in ["part2 = 20", "site.part2.accepted = 20", "part2 = 20\nguessed.part2 = 19"] {
        project.write(ANSWERS, format!("part1 = 10\n{part2}"));
        let report = project.xtask("verify --json").exits(1).json();
        let row = &report["results"][0];
        assert_eq!(
            json!([report["ok"], row["status"], row["error"]]),
            json!([false, "unsolved", "part 2 is unsolved, but 20 is expected"])
        );
    }
    project.write(ANSWERS, "part1 = 10\npart2 = 20\nguessed.part2 = 20");
    project.xtask("verify").exits(0).prints("10 unsolved unsolved");
}

#[test]
fn verify_and_bench_fail_a_recorded_answer_that_the_site_has_ruled_out() {
    let project = Project::with_input("10 20");
    for (said, objection) in AGAINST_10 {
        project.write(ANSWERS, format!("part1 = 10\n{said}"));
        for command in ["verify", "bench"] {
            let complaint = format!("part 1 is 10 as recorded, but {objection}");
            project.xtask(command).exits(1).prints("mismatch").prints(&complaint);
        }
    }
}

#[test]
fn verify_expects_an_accepted_answer_that_is_not_recorded() {
    let project = Project::with_input("10 20");
    project.write(ANSWERS, "part1 = 10\nsite.part2.accepted = 21");
    project.xtask("verify").exits(1).prints("part 2: expected 21, got 20");
    project.write(ANSWERS, "site.part2.accepted = 20");
    project.xtask("verify").exits(0).prints("- 20 ok");
}

#[test]
fn verify_names_an_answers_file_whose_input_is_gone() {
    let project = Project::with_input("10 20");
    project.write(ANSWERS, "part1 = 10");
    project.write("inputs/day01/work.toml", "part1 = 5");
    project
        .xtask("verify")
        .exits(0)
        .prints("work.txt - - no input")
        .prints("day01: 1 ok, 1 no input")
        .warns("work.toml was not checked");
    project.xtask("verify --name work").exits(1).warns("work.toml was not checked");
    project.xtask("verify --name input").exits(0).lacks("work");
}

#[test]
fn record_stores_nothing_that_the_site_has_ruled_out_even_by_force() {
    let project = Project::with_input("10 20");
    for (said, objection) in AGAINST_10 {
        for command in ["record", "record --force"] {
            project.write(ANSWERS, said);
            project.xtask(command).exits(1).prints(&format!("10 (not recorded: {objection})"));
            // With another answer accepted, the input may be the wrong one.
            let other = if said.contains("accepted") { "" } else { "part2 = \"20\"\n" };
            assert_eq!(project.read(ANSWERS), format!("{other}{said}"));
        }
    }
}

#[test]
fn verify_points_out_a_recorded_answer_that_differs_from_the_accepted_one() {
    let project = Project::with_input("10 20");
    project.write(ANSWERS, "part1 = 9\nsite.part1.accepted = 10");
    project.xtask("verify").exits(1).warns("records 9 for part 1, but the site accepted 10");
}
