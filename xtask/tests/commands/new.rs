//! `new`: how it names a day, what it leaves alone, and that the crate it makes works.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::Path;

use toml_edit::{Array, DocumentMut, value};

use crate::support::{Project, Reply, Run, copy, pages};

const MAIN: &str = "crates/day05/src/main.rs";
const INPUT: &str = "inputs/day05/input.txt";

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

/// The real workspace, trimmed to these days and the crates that a new day uses.
fn copy_of_the_workspace(days: &[&str]) -> Project {
    let project = Project::empty();
    for name in ["grid-geometry", "puzzle-draw", "puzzle-kit", "test-support"].iter().chain(days) {
        copy(&root().join("crates").join(name), &project.path("crates").join(name));
    }
    copy(&root().join("Cargo.lock"), &project.path("Cargo.lock"));
    let mut manifest = real_manifest();
    manifest["workspace"]["members"] = Array::from_iter(["crates/*"]).into();
    // Unoptimised builds are the quickest, and share crates with that of the HTTP client.
    manifest["profile"]["dev"]["opt-level"] = value(0);
    project.write("Cargo.toml", manifest.to_string());
    let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap().to_str().unwrap();
    project.write(".cargo/config.toml", format!("build.build-dir = {}", value(target)));
    project
}

fn real_manifest() -> DocumentMut {
    fs::read_to_string(root().join("Cargo.toml")).unwrap().parse().unwrap()
}

fn cargo(project: &Project, arguments: &str) -> Run {
    Run::of(project.isolated(env!("CARGO")).args(arguments.split(' ')))
}

/// If the features differed, going from one day to the next would build the shared crates again.
#[test]
fn all_days_and_a_new_one_ask_for_the_same_features_of_what_they_share() {
    let project = copy_of_the_workspace(&["day17", "day19", "day20"]);
    project.xtask("new 2021 5").exits(0);

    let mut first_asked = HashMap::new();
    for day in ["day05", "day17", "day19", "day20"] {
        let tree = format!("tree -p {day} -e normal,build --prefix none -f {{p}}|{{f}}");
        let tree = cargo(&project, &tree).exits(0).prints("grid-geometry").stdout;
        // A crate may be there twice, for a build script and for the day.
        let mut asked: HashMap<String, BTreeSet<String>> = HashMap::new();
        for line in tree.lines() {
            let (name, features) = line.trim_end_matches(" (*)").split_once('|').unwrap();
            asked.entry(name.to_owned()).or_default().insert(features.to_owned());
        }
        for (name, features) in asked {
            let (first_day, first) =
                first_asked.entry(name.clone()).or_insert((day, features.clone()));
            assert_eq!(
                *first, features,
                "{first_day} and {day} differ on {name}; add to `same-features` in puzzle-kit"
            );
        }
    }
}

/// The steps share a workspace, since building its dependencies is most of the time.
#[test]
fn a_day_works_from_new_to_verified() {
    let project = copy_of_the_workspace(&[]);
    a_new_day_is_one_short_file(&project);
    it_goes_from_unsolved_through_its_example_to_verified(&project);
    its_errors_name_their_place(&project);
}

fn a_new_day_is_one_short_file(project: &Project) {
    let title = r#"A "quoted" \ {{puzzle}} */ title"#;
    Run::of(project.command("new 2021 5 --title").arg(title)).exits(0).prints("crates/day05");
    project.exchange("new 2020/5", []).exits(0).prints("crates/day05-2020");
    assert_eq!(project.list("crates/day05/src"), ["main.rs"]);
    assert!(project.read(MAIN).lines().count() <= 30);
    assert_eq!(project.list("inputs"), ["day05", "day05-2020"]);
    assert!(project.list("inputs/day05").is_empty());

    project.write(INPUT, "text");
    project
        .xtask("run-all")
        .exits(0)
        .warns("Compiling day05")
        .prints(&format!("day05 2021 {title} input.txt unsolved unsolved"))
        .prints("day05-2020 2020 Untitled - - - no input");
    cargo(project, "run -q -p day05-2020").exits(2).warns("cargo xtask download day05-2020");
    cargo(project, "run -q -p day05 -- --example").exits(2).warns("no inputs/day05/example.txt");
    fs::remove_file(project.path(INPUT)).unwrap();
}

fn it_goes_from_unsolved_through_its_example_to_verified(project: &Project) {
    let input = "\u{feff} 10 20\r\n\r\n30 \r";
    project.exchange("download day05", [Reply::ok(input), pages::with_example(&[])]).exits(0);
    project.exchange("submit 2021/5 1", []).exits(1).warns("is unsolved");

    let first = r#"print!("debugging"); Ok(_input.len() + puzzle_kit::param("extra", 100)?)"#;
    let second = r#"Ok(format!("{_input:?}"))"#;
    let solved =
        project.read(MAIN).replacen("Ok(Unsolved)", first, 1).replace("Ok(Unsolved)", second);
    project.write(MAIN, solved.replace("text.lines()", r"text.split('\n')"));
    let example = || cargo(project, "run -q -p day05 -- --example --part 1");
    example().exits(0).prints("Part 1: 103").warns("part 1 differs from 3").warns("a guess");
    let guesses = project.read("inputs/day05/example.toml");
    for (line, status, said) in [
        ("extr = 0", 0, "has `extr`, which was not read, and no `extra`"),
        ("extra = 'x'", 1, "example.toml:3:9: `extra` is not a valid usize: invalid digit"),
        ("[mine]\nextra = 0", 1, "move `extra` above the first [table]"),
        ("extra = 0", 0, "part 1 matches 3"),
    ] {
        project.write("inputs/day05/example.toml", format!("{guesses}{line}\n"));
        example().exits(status).warns(said);
    }

    let run = project.xtask("run-all day05").exits(0);
    assert!(run.stdout.contains(r#"[" 10 20", "", "30 ", ""]"#), "{run:?}");
    assert_eq!(run.stderr.matches("printed:\ndebugging\n").count(), 1, "{run:?}");
    project.exchange("submit day05 1", [pages::right()]).exits(0);
    project
        .xtask("verify day05")
        .exits(0)
        .prints("example.txt 3 - ok")
        .prints("input.txt 104 - ok");
}

fn its_errors_name_their_place(project: &Project) {
    project.write(MAIN, include_str!("support/faulty_day.rs.in"));
    for (input, said) in [
        ("integers\n\n1 2\n3 999", "input.txt:4:3: 999 does not fit in u8\n 4 | 3 999\n   |   ^"),
        ("copy\n\n1\n3 999", "input.txt: 999 does not fit in u8, in `3 999`"),
        ("nom\n\n12,x", "input.txt:3:4: in a pair: found `x`"),
        ("bytes\n\nx", "input.txt:3:1: found `x`"),
        ("\n", "input.txt: the file is empty"),
        ("second\n\nx", "part 1 gives x (`--part 1` stops there), but part 2: it gave up"),
        ("std\n\nx", "input.txt: invalid digit"),
        ("located\n\nx", "input.txt:3:1: invalid digit"),
        ("whole\n\nx", "input.txt:2:1: a row of length 0"),
        ("block\n\n#.\n.x", "`.at(block)?` shows the file's line"),
        ("located block\n\n#.\n.x", "input.txt:4:2: 'x' stands for no cell"),
    ] {
        project.write(INPUT, input);
        cargo(project, "run -q -p day05").exits(1).warns(said);
    }
    let input = || Reply::ok("overflow\n\n200");
    project
        .exchange("download day05 --force", [input(), pages::with_example(&[]), input()])
        .exits(0);
    project.exchange("submit day05 2", []).exits(1).warns("with overflow");
}

#[test]
fn under_the_real_profiles_overflow_panics_in_a_day_and_in_a_crate_that_it_adds() {
    let project = Project::with_input("");
    let mut manifest: DocumentMut = project.read("Cargo.toml").parse().unwrap();
    manifest["workspace"]["exclude"] = Array::from_iter(["added"]).into();
    manifest["profile"] = real_manifest()["profile"].clone();
    project.write("Cargo.toml", manifest.to_string());
    project.write("added/Cargo.toml", "[package]\nname = 'added'\nedition = '2024'");
    project.write("added/src/lib.rs", "pub fn double(n: u8) -> u8 { n * 2 }");
    // Earlier releases wrote this key, which now means nothing.
    let more = "overflow-checks = false\n[dependencies]\nadded.path = '../../added'";
    project.write("crates/day01/Cargo.toml", project.read("crates/day01/Cargo.toml") + more);
    let main = r#"fn main() {
        let n = std::fs::read(std::env::args().nth(1).unwrap()).unwrap()[0];
        println!("{}", added::double(n) + 100);
    }"#;
    project.write("crates/day01/src/main.rs", main);
    for (byte, panic) in [(100, "add with overflow"), (200, "multiply with overflow")] {
        project.write("inputs/day01/input.txt", [byte]);
        for command in ["run-all", "bench"] {
            project.xtask(command).exits(1).prints(panic);
        }
    }
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::with_day_1();
    project.xtask("new 2020 1").exits(1).warns("already exists, as day01");

    project.write("crates/day02/Cargo.toml", "[package]\nname = 'mine'\nedition = '2024'");
    project.write("crates/day02/src/lib.rs", "// mine");
    project.xtask("new 2020 2").exits(1).warns("day02 already exists");
    assert_eq!(project.read("crates/day02/src/lib.rs"), "// mine");

    project.write("inputs/day03/sample.txt", "mine");
    project.xtask("new 2020 3").exits(0);
    assert_eq!(project.read("inputs/day03/sample.txt"), "mine");
    assert_eq!(project.list("."), ["Cargo.toml", "crates", "inputs", "target"]);
}
