//! `new`: how it names a day, what it leaves alone, and that the crate it makes works.

use std::fs;
use std::path::Path;

use crate::support::{Project, Reply, Run, pages};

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
    project.write("Cargo.toml", manifest.to_string());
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

#[test]
fn a_new_day_passes_the_lints_and_goes_from_unsolved_to_verified() {
    let project = copy_of_the_workspace();
    let title = r#"A "quoted" \ {{crate}} */ title"#;
    Run::of(project.command("new 2021 5 --title").arg(title)).exits(0).prints("crates/day05");
    project
        .xtask("run-all")
        .exits(0)
        .prints(&format!("day05 {title} sample.txt unsolved unsolved"));

    project.xtask("new 2020 day05").exits(0).prints("crates/day05-2020");
    project.xtask("run-all day05-2020").exits(0).prints("day05-2020 Untitled sample.txt unsolved");

    // In release mode, these share the dependencies that `run-all` has built.
    for check in [
        "fmt -p day05 -p day05-2020 --check",
        "clippy --release -p day05-2020 --all-targets --no-deps -- -D warnings",
        "doc --release -p day05-2020 --no-deps",
        "test --release -p day05-2020",
    ] {
        let mut cargo = project.isolated(env!("CARGO"));
        Run::of(cargo.args(check.split(' ')).env("RUSTDOCFLAGS", "-D warnings")).exits(0);
    }

    project
        .exchange("download 5", [Reply::ok("1,2 -> 3,4\n\n56\n"), pages::puzzle(0, &[])])
        .exits(0);
    project.exchange("submit 5 1", []).exits(1).warns("is unsolved");
    let solved = project.read("crates/day05/src/lib.rs").replacen(
        "Answer::Unsolved",
        r#"Answer::new(format!("{}x{}", _grid.width(), _grid.height()))"#,
        1,
    );
    project.write("crates/day05/src/lib.rs", solved);
    project.exchange("submit 5 1", [pages::right()]).exits(0);
    project.xtask("verify 5").exits(0).prints("day05 input.txt 10x3 - ok");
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
