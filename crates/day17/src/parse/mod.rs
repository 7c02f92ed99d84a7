//! From a file's text to a [`Seed`](seed::Seed).

pub(crate) mod life;
pub(crate) mod rectangle;
pub(crate) mod seed;
