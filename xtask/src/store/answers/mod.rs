//! The file beside an input: its answers, and what the site has said. `docs/xtask.md` lists its keys.
//!
//! The site's word is kept apart, under `[site]`, because a recorded answer may be only what the
//! day once printed.

mod account;
mod editor;
mod file;
mod history;
mod origin;

pub(crate) use editor::Editor;
pub(crate) use file::AnswersFile;
pub(crate) use history::Hint;
