//! What the tests share.

pub(crate) mod accounts;
mod mock;
pub(crate) mod pages;
pub(crate) mod prebuilt;
mod project;
mod run;

pub(crate) use mock::{Mock, Reply};
pub(crate) use project::{ANSWERS, INPUT, Project, TOKEN, copy};
pub(crate) use run::Run;

/// Checks that `new` has all the lines of `old`, in the same order.
#[track_caller]
pub(crate) fn assert_keeps_lines(old: &str, new: &str) {
    let mut remaining = new.lines();
    for old_line in old.lines() {
        let is_kept = remaining.any(|line| line == old_line);
        assert!(is_kept, "{old_line:?} is missing from:\n{new}");
    }
}
