//! The file beside an input: its answers, and what the site has said. `docs/xtask.md` lists its
//! keys.
//!
//! An answer can be stored in two ways:
//!
//! - A *recorded* answer is the top-level `part1` or `part2`. It may be no more than what the day
//!   once printed, or a guess from the statement.
//! - An *accepted* answer is one that the site has called right. It is stored under `[site]`, with
//!   everything else that the site has said.

mod account;
mod editor;
mod file;
mod origin;
mod wrong_answers;

pub(crate) use editor::Editor;
pub(crate) use file::AnswersFile;
pub(crate) use wrong_answers::Hint;
