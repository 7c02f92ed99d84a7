//! Positions and motions: points, boxes, polygons, directions, orientations and their groups.

pub(crate) mod arrows;
pub(crate) mod bounds;
pub(crate) mod direction;
pub(crate) mod face;
pub(crate) mod group;
pub(crate) mod orientation;
pub(crate) mod point;
pub(crate) mod polygon;
pub(crate) mod scalar;
pub(crate) mod symmetry;
pub(crate) mod transform;
