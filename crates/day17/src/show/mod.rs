//! Showing how an answer came about: `--explain` and `--render`.

pub(crate) mod explain;
#[cfg(feature = "render")]
pub mod render;
