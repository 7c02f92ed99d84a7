//! Two commands at once: the second waits for the first, and then sees what the first has stored.

use std::fs::File;
use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};
use std::sync::{Arc, Barrier};

use crate::support::{ANSWERS, Project, Reply, Run, pages};

fn start(project: &Project, arguments: &str) -> Child {
    let mut command = project.command(arguments);
    command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap()
}

/// Reads the command's notes until it says that it waits, or ends.
fn waits(command: &mut Child) -> bool {
    let mut notes = BufReader::new(command.stderr.as_mut().unwrap()).lines();
    notes.any(|note| note.unwrap().contains("waiting for another xtask"))
}

/// Starts `submit 1 1`, and returns once its request has reached the site. The site replies only
/// when the caller waits at the barrier.
fn start_submitting(project: &Project, verdict: Reply) -> (Child, Arc<Barrier>) {
    let barrier = Arc::new(Barrier::new(2));
    project.site.queue([Reply::Held(Arc::clone(&barrier), verdict.into())]);
    let submit = start(project, "submit 1 1");
    barrier.wait();
    (submit, barrier)
}

/// Runs a command while `submit 1 1` awaits its verdict.
fn during_submit(
    project: &Project,
    verdict: Reply,
    arguments: &str,
    replies: impl IntoIterator<Item = Reply>,
) -> Run {
    let (first, barrier) = start_submitting(project, verdict);
    project.site.queue(replies);
    let mut second = start(project, arguments);
    let waited = waits(&mut second);
    barrier.wait();
    Run::wait_for(first);
    let second = Run::wait_for(second);
    assert!(waited, "{second:#?}");
    second
}

#[test]
fn one_answer_is_sent_once() {
    let project = Project::with_own_input("10 20");
    during_submit(&project, pages::wrong("."), "submit 1 1", []).exits(1).warns("already refused");
    assert_eq!(project.site.requests().len(), 1);
}

#[test]
fn both_verdicts_are_kept() {
    let project = Project::with_own_input("10 20");
    during_submit(&project, pages::wrong("."), "submit 1 1 11", [pages::wrong(".")]).exits(1);
    assert_eq!(project.answers(), "[site.part1]\nrefused = [\"10\", \"11\"]\n");
}

#[test]
fn record_waits_too() {
    let project = Project::with_own_input("10 20");
    during_submit(&project, pages::right(), "record", []).exits(0).prints("10 (already recorded)");
}

#[test]
fn download_and_example_wait_too() {
    let project = Project::with_own_input("10 20");
    project.site.queue([pages::with_example(&["10"])]);
    for (arguments, name, news) in
        [("download", "input", "accepted 10 (recorded)"), ("example 1 2", "example", "guessed 3")]
    {
        let lock = File::create(project.path(&format!("inputs/day01/.{name}.toml.lock"))).unwrap();
        lock.lock().unwrap();
        let mut command = start(&project, arguments);
        assert!(waits(&mut command));
        drop(lock);
        Run::wait_for(command).exits(0).prints(news);
    }
}

#[test]
fn a_killed_submit_leaves_nothing_locked() {
    let project = Project::with_own_input("10 20");
    let (mut submit, barrier) = start_submitting(&project, Reply::Drop);
    submit.kill().unwrap();
    submit.wait().unwrap();
    barrier.wait();
    project.xtask("record").exits(0).lacks("waiting");
    project.exchange("submit 1 1", []).exits(1).warns("it was sent before");
    assert_eq!(project.list("inputs/day01"), ["input.toml", "input.txt"]);
}

#[test]
fn an_edit_by_hand_during_the_request_is_kept() {
    let project = Project::with_own_input("10 20");
    let (submit, barrier) = start_submitting(&project, pages::right());
    project.write(ANSWERS, "mine = 5\n");
    barrier.wait();
    Run::wait_for(submit).exits(0);
    assert!(project.answers().starts_with("mine = 5\npart1 = \"10\"\n"));
}
