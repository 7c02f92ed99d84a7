//! What the tests share.

pub(crate) mod accounts;
mod mock;
pub(crate) mod pages;
mod prebuilt;
mod project;
mod run;

pub(crate) use mock::{Mock, Reply};
pub(crate) use project::{ANSWERS, INPUT, Project, TOKEN, copy};
pub(crate) use run::Run;
