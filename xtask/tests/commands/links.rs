//! Symbolic links, with which people keep their inputs in a private place.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};

use crate::support::{ANSWERS, INPUT, Project, Reply, Run, TOKEN, pages};

fn link(project: &Project, path: &str, target: &str) {
    fs::create_dir_all(project.path(path).parent().unwrap()).unwrap();
    symlink(project.path(target), project.path(path)).unwrap();
}

/// The error message for a link at `path` that points to `private/absent`.
fn complaint(project: &Project, path: &str) -> String {
    let target = project.path("private/absent");
    format!("{path} is a link to {}, which does not exist", target.display())
}

#[test]
fn a_link_and_its_targets_permissions_survive() {
    let project = Project::with_input("1 2");
    let target = project.path("private.toml");
    project.write("private.toml", "");
    fs::set_permissions(&target, PermissionsExt::from_mode(0o600)).unwrap();
    link(&project, ANSWERS, "private.toml");

    project.xtask("record").exits(0);
    assert_eq!(project.read("private.toml"), "part1 = \"1\"\npart2 = \"2\"\n");
    assert_eq!(target.metadata().unwrap().permissions().mode() & 0o777, 0o600);
}

#[test]
fn a_dangling_input_is_named_and_not_skipped_for_the_sample() {
    let project = Project::with_day_1();
    project.write("inputs/day01/sample.txt", "1 2");
    project.write("inputs/day01/sample.toml", "part1 = 1");
    link(&project, INPUT, "private/absent");
    let complaint = complaint(&project, INPUT);
    for command in ["run-all", "bench", "verify", "verify --name input"] {
        project.xtask(command).exits(1).prints(&complaint);
    }
    for command in ["record", "submit 1 1"] {
        project.exchange(command, []).exits(1).warns(&complaint);
    }
    project.exchange("download", []).exits(1).warns("whose folder does not exist");
}

#[test]
fn a_dangling_folder_is_named() {
    for folder in ["inputs/day01", "inputs"] {
        let project = Project::with_day_1();
        link(&project, folder, "private/absent");
        for command in ["run-all", "verify", "record", "download", "read 1", "submit 1 1 5"] {
            let run = project.exchange(command, []).exits(1);
            let output = run.stdout + &run.stderr;
            assert!(output.contains(&complaint(&project, folder)), "{command}: {output}");
        }
    }
}

#[test]
fn a_dangling_link_is_written_through() {
    let project = Project::with_day_1();
    project.write("private/notes", "");
    link(&project, INPUT, "private/1.txt");
    link(&project, ANSWERS, "private/1.toml");
    project.exchange("download", [Reply::ok("1 2"), pages::puzzle(1, &["1"])]).exits(0);
    assert_eq!(project.list("private"), ["1.toml", "1.txt", "notes"]);
    assert!(project.path(INPUT).is_symlink() && project.path(ANSWERS).is_symlink());
}

#[test]
fn the_backup_of_a_linked_input_is_beside_the_links_target() {
    let project = Project::with_day_1();
    project.write("private/1.txt", "1 2");
    link(&project, INPUT, "private/1.txt");
    let replies = [Reply::ok("3 4"), pages::puzzle(0, &[]), Reply::ok("3 4")];
    project.exchange("download --force", replies).exits(0);
    assert_eq!(project.read("private/1.txt"), "3 4");
    assert_eq!(project.read("private/1.txt.old1"), "1 2");
    assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt", "puzzle.md"]);
}

#[test]
fn a_dangling_answers_file_or_token_is_an_error() {
    let project = Project::with_input("1 2");
    link(&project, ANSWERS, "private/absent");
    project.xtask("verify").exits(1).prints(&complaint(&project, ANSWERS));
    project.exchange("submit 1 1", []).exits(1).warns("whose folder does not exist");

    fs::remove_file(project.path(ANSWERS)).unwrap();
    link(&project, "home/.config/aocd/token", "private/absent");
    project.write("home/.adventofcode.session", TOKEN);
    let run = Run::of(project.command("download").env_remove("AOC_SESSION"));
    run.exits(1).warns(&complaint(&project, "aocd/token"));
}
