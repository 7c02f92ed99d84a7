//! What fills space: grids, bit grids, patterns, shapes and regions.

pub(crate) mod bits;
pub(crate) mod grid;
pub(crate) mod pattern;
pub(crate) mod region;
pub(crate) mod shape;
