//! The statement and its example: what `download` saves, what `read` shows and `example` picks.

use toml_edit::DocumentMut;

use crate::support::{Project, Reply, pages};

const MANIFEST: &str = "crates/day01/Cargo.toml";
const STATEMENT: &str = "inputs/day01/puzzle.md";
const EXAMPLE: &str = "inputs/day01/example.txt";
const GUESSES: &str = "inputs/day01/example.toml";

/// The fake day answers with an input's first two words.
fn downloaded(answers: &[&str]) -> Project {
    let project = Project::with_day_1();
    project
        .exchange("download", [Reply::ok("11 22\n33 44\n"), pages::with_example(answers)])
        .exits(0);
    project
}

#[test]
fn two_requests_bring_the_input_the_statement_the_title_and_the_example() {
    let project = Project::with_day_1();
    let manifest = project.read(MANIFEST).replace("Fake 1\"", "Untitled\" # mine");
    project.write(MANIFEST, &manifest);
    project
        .exchange("download", [Reply::ok("11 22\n33 44\n"), pages::with_example(&[])])
        .exits(0)
        .prints("day01 is 2020 day 1")
        .prints("example.txt (a guess: block 2)")
        .prints("guessed 3 for the example's part 1");

    let statement = project.read(STATEMENT);
    assert!(statement.contains("Count the lanterns") && !statement.contains("Log Out"));
    assert_eq!(project.read(EXAMPLE), "3 8\n1 2\n");
    assert_eq!(
        project.read(GUESSES),
        "part1 = \"3\"\nguessed.part1 = \"3\"  # xtask guessed part1 from the statement. \
         Once you change part1, it is no longer a guess\n"
    );
    let titled = manifest.replace("\"Untitled\"", "'Lanterns & \"Lamps\"'");
    assert_eq!(project.read(MANIFEST), titled);
    project.xtask("verify").exits(0).prints("example.txt 3 - ok");
}

#[test]
fn part_2_is_added_once_it_is_open_and_then_the_page_is_left_alone() {
    let project = downloaded(&[]);
    let annotated = project.read(STATEMENT) + "\nMy own note.\n";
    project.write(STATEMENT, &annotated);
    project
        .exchange("submit 1 1", [pages::right()])
        .exits(0)
        .prints("download day01` fetches part 2");
    project.exchange("read 1", []).exits(0).warns("part 2 is open");

    project.exchange("download", [pages::with_example(&["11"])]).exits(0).prints("added part 2");
    let statement = project.read(STATEMENT);
    assert!(statement.starts_with(&annotated) && statement.contains("Part Two"));
    project.xtask("verify").exits(0).prints("example.txt 3 8 ok");
    assert!(project.read(MANIFEST).contains("Fake 1"));

    project.exchange("submit 1 2", [pages::right()]).exits(0);
    project.exchange("download", []).exits(0);
    // Another account, which has not got as far, takes nothing away.
    project.exchange("download --name work", [Reply::ok("1 2"), pages::with_example(&[])]).exits(0);
    assert_eq!(project.read(STATEMENT), statement);
}

#[test]
fn a_solved_day_without_its_statement_costs_one_request() {
    let project = downloaded(&["11", "22"]);
    std::fs::remove_file(project.path(STATEMENT)).unwrap();
    project.exchange("read 1", []).exits(1).warns("`cargo xtask download day01` saves it");
    project.exchange("download", [pages::with_example(&["11", "22"])]).exits(0);
    project.exchange("download", []).exits(0);
}

#[test]
fn nothing_of_the_users_is_overwritten() {
    let project = Project::with_day_1();
    project.write(EXAMPLE, "mine 0\n");
    project.exchange("download --force", [Reply::ok("1 2"), pages::with_example(&["1"])]).exits(0);
    assert_eq!(project.read(EXAMPLE), "mine 0\n");
    assert!(!project.path(GUESSES).exists(), "the guesses are for another text");

    let project = downloaded(&[]);
    let corrected = project.read(GUESSES).replacen('3', "4", 1) + "steps = 2\n";
    project.write(GUESSES, &corrected);
    project.exchange("download", [pages::with_example(&["11"])]).exits(0);
    let now = project.read(GUESSES);
    assert!(corrected.lines().all(|line| now.contains(line)) && now.contains("part2 = \"8\""));
    project.xtask("verify").exits(1).prints("expected 4, got 3").lacks("guess");
}

#[test]
fn read_numbers_the_blocks_and_example_picks_one() {
    let project = downloaded(&[]);
    project.exchange("read 2020/1", []).exits(0).prints("[block 1]").prints("[block 3]\n 6 7");

    project.exchange("example 1 1", []).exits(0).prints("example.txt (block 1)");
    assert_eq!(project.read(EXAMPLE), "  <*>\n  | |\n");
    assert_eq!(project.read(GUESSES), "", "the guesses went with their block");
    project.exchange("example 1 2", []).exits(0).prints("guessed 3");

    project.write(EXAMPLE, "edited\n");
    project.exchange("example 1 3", []).exits(1).warns("was kept");
    project.exchange("example 1 3 --name example2", []).exits(0);
    assert_eq!(project.read(EXAMPLE), "edited\n");
    assert_eq!(project.read("inputs/day01/example2.txt"), "6 7\n");
    project.exchange("example 1 3 --force", []).exits(0);
    assert_eq!(project.read(EXAMPLE), "6 7\n");

    project.exchange("example 1 4", []).exits(2).warns("has 3 code blocks");
    project.exchange("example 1 1 --name input --force", []).exits(2);
}

#[test]
fn a_mismatch_with_a_guess_says_that_it_is_one() {
    let project = downloaded(&[]);
    project.write(EXAMPLE, "5 5");
    project.xtask("verify").exits(1).prints("expected 3 (a guess), got 5").prints("xtask example");
    assert_eq!(project.xtask("verify --json").json()["results"][0]["guessed"][0], "part1");
    project.xtask("record --name example").exits(1).prints("differs from the guessed 3");
    project.write(EXAMPLE, "refuse");
    project.xtask("verify").exits(1).prints("answers were guessed");
}

#[test]
fn an_examples_answer_is_not_sent_by_accident() {
    let project = downloaded(&[]);
    project.write("inputs/day01/example2.toml", "part2 = 22");
    project.exchange("submit 1 1 3", []).exits(1).warns("equals the example's answer");
    project.exchange("submit 1 2", []).exits(1).warns("example2.toml");
    project.exchange("submit 1 1 --name example2", []).exits(1).warns("names a sample");
    project.write("inputs/day01/input.txt", project.read(EXAMPLE));
    project.exchange("submit 1 1 --allow-same", []).exits(1).warns("copy of the example");
    project.exchange("submit 1 1 3 --allow-same", [pages::right()]).exits(0);
}

#[test]
fn a_guess_that_the_user_has_deleted_does_not_come_back() {
    let project = downloaded(&[]);
    project.write(GUESSES, "guessed.part1 = \"3\"\n");
    project.exchange("download", [pages::with_example(&["11"])]).exits(0).prints("guessed 8");
    project.xtask("verify").exits(0).prints("example.txt - 8 ok");
}

#[test]
fn a_panic_is_not_blamed_on_a_guess() {
    let project = downloaded(&[]);
    project.write(EXAMPLE, "panic");
    project.xtask("verify").exits(1).prints("the day gave up").lacks("answers were guessed");
}

#[test]
fn the_title_goes_into_the_description_unless_the_user_has_changed_that() {
    for (before, after) in [
        ("Advent of Code 2020 day 1: Untitled", "Advent of Code 2020 day 1: Lanterns & \"Lamps\""),
        ("Mine", "Mine"),
    ] {
        let project = Project::with_own_input("1 2");
        let manifest = project
            .read(MANIFEST)
            .replace("Fake 1", "Untitled")
            .replace("edition", &format!("description = '{before}'\nedition"));
        project.write(MANIFEST, manifest);
        project.exchange("download", [pages::with_example(&[])]).exits(0);

        let manifest: DocumentMut = project.read(MANIFEST).parse().unwrap();
        assert_eq!(manifest["package"]["description"].as_str(), Some(after));
    }
}
