//! Runs the real `xtask` binary in temporary workspaces, against a mock of the site on loopback.

mod answers_file;
mod at_once;
mod bad_replies;
mod children;
mod connection;
mod download;
mod ignored;
#[cfg(unix)]
mod interrupted;
#[cfg(unix)]
mod links;
mod markdown;
mod new;
mod old_files;
mod origin;
mod replacing;
mod running;
mod shared_input;
mod statement;
mod submit;
mod support;
mod token;
mod unsent;
mod verdicts;
mod years;
