//! The user's files: inputs, their answers files, and saved statements.

mod answers;
pub(crate) mod document;
pub(crate) mod files;
mod hash;
pub(crate) mod inputs;
pub(crate) mod lock;
pub(crate) mod saved_statement;

pub(crate) use answers::{AnswersFile, Editor, Hint};
pub(crate) use hash::{hash, hash_of_input};
pub(crate) use inputs::{Input, Inputs};
