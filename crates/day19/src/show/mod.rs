//! The map for people and for other programs: `--explain` as text and as JSON, and `--render`.

mod explain;
#[cfg(feature = "serde")]
mod json;
#[cfg(feature = "render")]
pub mod render;
mod text;

pub use explain::{Explanation, Farthest, Pair, PlacedScanner, SharedBeacons};
