//! Day 17 through its library and its binary. The engines' own tests are in `src/engines`.

#[cfg(feature = "cli")]
mod cli;
mod formula;
mod library;
mod life;
mod published;
#[cfg(feature = "cli")]
mod render;
mod rules;

const GLIDER: &str = ".#.\n..#\n###\n";
