//! `--explain` and `--render`: the facts behind the answers, as text, as JSON and as a picture.

mod explain;
mod facts;
#[cfg(feature = "cli")]
mod json;
#[cfg(feature = "render")]
pub mod render;
mod text;

pub use facts::{Census, Explanation, Layout, PlacedTile, Sea, TileEdges};
