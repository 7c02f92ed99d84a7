//! Runs the real `xtask` binary in temporary workspaces, against a mock of the site on loopback.

mod answers_file;
mod at_once;
mod download;
#[cfg(unix)]
mod links;
mod new;
mod replacing;
mod running;
mod someone_else;
mod statement;
mod submit;
mod support;
mod token;
mod verdicts;
mod years;
