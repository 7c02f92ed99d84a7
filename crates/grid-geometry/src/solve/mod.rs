//! The searches: aligning point sets, matching edges and packing pieces.

pub(crate) mod align;
pub(crate) mod jigsaw;
mod link;
pub(crate) mod packing;
mod scouts;
pub(crate) mod work;
