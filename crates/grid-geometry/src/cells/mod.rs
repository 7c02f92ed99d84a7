//! What fills space: grids, bit grids, patterns, shapes and regions.
//!
//! Each of these may use the ones before it in that list, and all of them use `space`.

pub(crate) mod bits;
pub(crate) mod grid;
pub(crate) mod pattern;
pub(crate) mod region;
pub(crate) mod shape;
pub(crate) mod turning;
