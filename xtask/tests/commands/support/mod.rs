//! What the tests share.

mod mock;
pub(crate) mod pages;
mod project;

pub(crate) use mock::{Mock, Reply};
pub(crate) use project::{ANSWERS, INPUT, Project, Run, TOKEN};
