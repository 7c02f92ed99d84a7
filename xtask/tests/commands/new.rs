//! `new`: how it names a day, what it leaves alone, and that the crate it makes works.

use std::fs;
use std::path::Path;

use crate::support::{Project, Reply, Run, pages};

const MAIN: &str = "crates/day05/src/main.rs";
const INPUT: &str = "inputs/day05/input.txt";

/// The real workspace, trimmed to the crates that a new day uses.
fn copy_of_the_workspace() -> Project {
    let project = Project::empty();
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    for path in [
        "Cargo.toml",
        "Cargo.lock",
        "rustfmt.toml",
        "crates/grid-geometry",
        "crates/puzzle-kit",
        "crates/test-support",
    ] {
        copy(&root.join(path), &project.path(path));
    }
    let mut manifest: toml_edit::DocumentMut = project.read("Cargo.toml").parse().unwrap();
    manifest["workspace"]["members"] = toml_edit::Array::from_iter(["crates/*"]).into();
    // Unoptimised builds are the quickest.
    manifest.remove("profile");
    project.write("Cargo.toml", format!("{manifest}\n[profile.dev]\ndebug = false\n"));
    project
}

fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap() {
            let name = entry.unwrap().file_name();
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

fn cargo(project: &Project, arguments: &str) -> Run {
    let mut cargo = project.isolated(env!("CARGO"));
    Run::of(cargo.args(arguments.split(' ')).env("RUSTDOCFLAGS", "-D warnings"))
}

/// The steps share a workspace, since building its dependencies is most of the time.
#[test]
fn days_of_both_templates_work_from_new_to_verified() {
    let project = copy_of_the_workspace();
    a_new_day_is_one_short_file_that_passes_the_lints(&project);
    it_goes_from_unsolved_through_its_example_to_verified(&project);
    its_errors_name_their_place(&project);
    a_day_of_the_first_template_still_builds_and_gets_plain_lines(&project);
}

fn a_new_day_is_one_short_file_that_passes_the_lints(project: &Project) {
    let title = r#"A "quoted" \ {{puzzle}} */ title"#;
    Run::of(project.command("new 2021 5 --title").arg(title)).exits(0).prints("crates/day05");
    project.exchange("new 2020/5", []).exits(0).prints("crates/day05-2020");
    assert_eq!(project.list("crates/day05/src"), ["main.rs"]);
    assert!(project.read(MAIN).lines().count() <= 30);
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
    cargo(project, "fmt -p day05 -p day05-2020 --check").exits(0);
    cargo(project, "clippy -p day05-2020 --all-targets --no-deps -- -D warnings").exits(0);
    cargo(project, "doc -p day05-2020 --no-deps").exits(0);
    fs::remove_file(project.path(INPUT)).unwrap();
}

fn it_goes_from_unsolved_through_its_example_to_verified(project: &Project) {
    let input = "\u{feff} 10 20\r\n\r\n30 \r";
    project.exchange("download day05", [Reply::ok(input), pages::story(&[])]).exits(0);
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
        ("extra = 'x'", 1, "example.toml:3:9: `extra` is no usize: invalid digit"),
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
    project.write(INPUT, "overflow\n\n200");
    project.exchange("submit day05 2", []).exits(1).warns("with overflow");
}

fn a_day_of_the_first_template_still_builds_and_gets_plain_lines(project: &Project) {
    let manifest = include_str!("support/released_day/manifest.toml")
        .replace("name = \"\"", "name = \"day06\"")
        .replace("year = 0\nday = 0", "year = 2020\nday = 6");
    project.write("crates/day06/Cargo.toml", manifest);
    for (name, template) in [
        ("lib", include_str!("support/released_day/lib.rs.in")),
        ("cli", include_str!("support/released_day/cli.rs.in")),
        ("main", include_str!("support/released_day/main.rs.in")),
    ] {
        let source = template
            .replace("{{crate}}", "day06")
            .replace("input.lines()", r"input.split('\n')")
            .replacen("Answer::Unsolved", "Answer::new(_grid.size())", 1);
        project.write(&format!("crates/day06/src/{name}.rs"), source);
    }
    project.write("inputs/day06/sample.txt", "\u{feff} a\r\nb\rc");
    project.xtask("run-all 6").exits(0).prints("sample.txt (2, 3) unsolved");
}

#[test]
fn nothing_is_overwritten() {
    let project = Project::with_days(&[1]);
    project.xtask("new 2020 1").exits(1).warns("already exists, as day01");

    project.write("crates/day02/Cargo.toml", "[package]\nname = 'mine'\nedition = '2024'");
    project.write("crates/day02/src/lib.rs", "// mine");
    project.xtask("new 2020 2").exits(1).warns("day02 already exists");
    assert_eq!(project.read("crates/day02/src/lib.rs"), "// mine");

    project.write("inputs/day03/sample.txt", "mine");
    project.xtask("new 2020 3").exits(0);
    assert_eq!(project.read("inputs/day03/sample.txt"), "mine");
    assert_eq!(project.list("."), ["Cargo.toml", "crates", "inputs"]);
}
