//! What a day starts ends with the day, and with xtask, however that ends.

use std::fs::File;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::Duration;

use crate::support::Project;

/// Starts `run-all`, and returns once the day's child is running.
fn start(project: &Project, mut xtask: Command) -> Child {
    xtask.arg("run-all").stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut xtask = xtask.spawn().unwrap();
    while !project.path("started").exists() {
        assert_eq!(xtask.try_wait().unwrap(), None);
        thread::sleep(Duration::from_millis(10));
    }
    xtask
}

#[track_caller]
fn assert_child_was_killed(project: &Project) {
    // The child holds a lock on `alive`, so this waits until it has ended. It writes `survivor`
    // only if it was not killed.
    File::open(project.path("alive")).unwrap().lock().unwrap();
    assert!(!project.path("survivor").exists());
}

#[test]
fn a_child_ends_with_its_day_and_does_not_time_it_out() {
    for (input, timeout, status) in [("parent 2", 30, "ok"), ("parent wait", 3, "timed_out")] {
        let project = Project::with_input(input);
        let run = project.xtask(&format!("run-all --json --timeout {timeout}"));
        assert_eq!(run.warns("started a child").json()["results"][0]["status"], status);
        assert_child_was_killed(&project);
    }
}

#[test]
fn a_child_ends_when_xtask_is_killed() {
    let project = Project::with_input("parent wait");
    let mut xtask = start(&project, project.command(""));
    xtask.kill().unwrap();
    xtask.wait().unwrap();
    assert_child_was_killed(&project);
}

#[cfg(unix)]
mod signals {
    use std::os::unix::process::ExitStatusExt;

    use super::*;
    use crate::support::Run;

    fn send(signal: i32, xtask: &Child) {
        let script = format!("kill -{signal} {}", xtask.id());
        Run::of(Command::new("sh").args(["-c", &script])).exits(0);
    }

    /// Tests that run under `nohup` or in the background pass an ignored signal on to xtask.
    fn is_ignored(signal: i32) -> bool {
        let script = format!("kill -{signal} $$");
        Command::new("sh").args(["-c", &script]).status().unwrap().success()
    }

    #[test]
    fn a_child_ends_when_a_signal_ends_xtask() {
        for signal in [libc::SIGTERM, libc::SIGINT, libc::SIGHUP] {
            if is_ignored(signal) {
                continue;
            }
            let project = Project::with_input("parent wait");
            let mut xtask = start(&project, project.command(""));
            send(signal, &xtask);
            assert_eq!(xtask.wait().unwrap().signal(), Some(signal));
            assert_child_was_killed(&project);
        }
    }

    #[test]
    fn nohup_protects_a_run() {
        let project = Project::with_input("parent wait");
        let mut nohup = project.logged_in("nohup");
        nohup.arg(env!("CARGO_BIN_EXE_xtask"));
        let xtask = start(&project, nohup);
        send(libc::SIGHUP, &xtask);
        project.write("go", "");
        Run::wait_for(xtask).exits(0).prints("parent wait");
    }
}
