//! What is left if xtask is killed, or the disk is full, at each of its writes. A limit on the size
//! of files simulates both.

use std::process::Command;

use crate::support::accounts::{self, FIRST_INPUT, SECOND_TOKEN};
use crate::support::{ANSWERS, INPUT, Project, Reply, Run, pages};

/// The unit of `ulimit -f`.
const BLOCK: usize = 512;

/// Runs `xtask` with files limited to `blocks`. A larger write kills it if `is_killed` is true, and
/// otherwise fails.
fn limited(xtask: &Command, blocks: usize, is_killed: bool) -> Run {
    let trap = if is_killed { "" } else { "trap '' XFSZ;" };
    let script = format!("{trap} ulimit -c 0; ulimit -f {blocks}; exec \"$@\"");
    let mut shell = Command::new("sh");
    shell.args(["-c", &script, "sh"]).arg(xtask.get_program()).args(xtask.get_args());
    for (name, value) in xtask.get_envs() {
        match value {
            Some(value) => shell.env(name, value),
            None => shell.env_remove(name),
        };
    }
    Run::of(shell.current_dir(xtask.get_current_dir().unwrap()))
}

fn comment(length: usize) -> String {
    format!("#{}\n", "x".repeat(length))
}

#[test]
fn no_answers_are_ever_trusted_with_another_input() {
    // Each write is larger than the one before: the old input's copy, that of its answers, the new
    // answers, the new input, and the statement.
    let new_input = format!("50 60 {}", "x".repeat(3 * BLOCK));
    let page = format!(
        "<article>{}</article><p>Your puzzle answer was <code>50</code>.</p>",
        "x".repeat(4 * BLOCK)
    );
    let replies = || [Reply::ok(&new_input), pages::logged_in(&page), Reply::ok(&new_input)];
    // For each run: whether the input was replaced, and whether `verify` saw a wrong hash.
    let mut states = Vec::new();
    for (blocks, is_killed) in (0..=5).flat_map(|blocks| [(blocks, false), (blocks, true)]) {
        let project = Project::with_input(FIRST_INPUT);
        let answers = comment(2 * BLOCK - 40) + "steps = 2\nsite.part1.accepted = 10\n";
        project.write(ANSWERS, &answers);
        let mut download = project.command("download --force");
        project.site.queue(replies());
        limited(download.env("AOC_SESSION", SECOND_TOKEN), blocks, is_killed);

        // Either the input and its answers agree, or the hash shows that they do not.
        let verified = project.xtask("verify");
        let has_wrong_hash = (verified.stdout.clone() + &verified.stderr).contains("no longer");
        assert!(has_wrong_hash || verified.stdout.contains(" ok"), "{verified:#?}");
        states.push((project.read(INPUT) == new_input, has_wrong_hash));

        project.site.queue(replies());
        Run::of(&mut download).exits(0);
        project.xtask("verify").exits(0).prints("50 - ok");
        let names = project.list("inputs/day01");
        let kept =
            Vec::from_iter(names.iter().map(|name| project.read(&format!("inputs/day01/{name}"))));
        assert!(kept.contains(&answers) && kept.contains(&FIRST_INPUT.into()), "{names:?}");
    }
    states.dedup();
    assert_eq!(states, [(false, false), (false, true), (true, false)]);
}

#[test]
fn no_answer_is_sent_twice_unasked() {
    // `submit` writes the file three times, and it grows each time. `room` is the number of bytes
    // by which it may grow, and so decides which write fails.
    for (room, is_killed, expected_posts, is_held_back) in [
        // Storing the input's origin fails.
        (20, true, 0, false),
        // Marking the answer as sent fails.
        (120, false, 0, false),
        // Storing the verdict fails.
        (160, false, 1, true),
        (160, true, 1, true),
        // Nothing fails.
        (400, true, 1, false),
    ] {
        let project = accounts::project();
        project.write(INPUT, FIRST_INPUT);
        project.write(ANSWERS, comment(BLOCK - room));
        limited(&project.command("submit 1 2"), 1, is_killed);
        assert_eq!(project.site.count("POST"), expected_posts, "room {room}");

        let again = project.xtask("submit 1 2");
        assert_eq!(project.site.count("POST"), 1, "{again:#?}");
        assert_eq!(again.stderr.contains("it was sent before"), is_held_back, "room {room}");

        project.xtask("submit 1 2 --again").exits(0);
        assert_eq!(project.site.count("POST"), 1 + usize::from(is_held_back));
    }
}
