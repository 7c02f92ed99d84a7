//! The tests of the public interface. They are one program, so that they share their compiled code.

mod align;
mod dimensions;
mod features;
mod grids;
mod groups;
mod jigsaw;
mod orientations;
mod overflow;
mod packing;
mod points;
mod polygons;
mod random;
mod sets;
mod turning;
mod vocabulary;
