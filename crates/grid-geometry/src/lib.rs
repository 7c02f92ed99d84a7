//! Exact orientations in 2-D, 3-D and beyond, and the grids and point sets that they act on.
//!
//! | To | Use |
//! | --- | --- |
//! | Name places and boxes | [`Point`], [`Bounds`], [`Direction`], [`Face`] |
//! | Turn, mirror and shift | [`Orientation`], [`Transform`], [`Group`] |
//! | Read EXIF, Tiled, MagicaVoxel and Godot | [`Orientation2::from_exif`] and its neighbours |
//! | Hold cells | [`Grid`], [`GridView`], [`BitGrid`], [`TileSet`] |
//! | Match tile edges | [`EdgeCode`], [`Orientation2::taking_side`] |
//! | Find a picture in another | [`Pattern`], [`Matches`] |
//! | Tell whether two things are the same but turned | [`Symmetry`], [`Shape`] |
//! | Fill a box with pieces | [`Packing`] |
//! | Find how point sets overlap | [`Aligner`], [`Assembly`] |
//!
//! # Conventions
//!
//! **Axes.** In the plane, x runs right and y runs **down**, as in text and pictures, and
//! "clockwise" means as it looks on the page. The sides of a grid are numbered clockwise from the
//! top, and each edge is read clockwise. Space has no "up" here: its turns are named by which axis
//! goes to which.
//!
//! ```text
//!    +----> x          0 ->
//!    |              +-------+
//!    |           ^  | A B C |  1
//!    v           |  | D E F |  |
//!    y           3  | G H J |  v
//!                   +-------+
//!                      <- 2
//! ```
//!
//! **Writing.** An orientation is written as the point that (x, y, …) moves to. It moves the
//! thing, not the observer.
//!
//! **Numbering.** The rotations come first, and then the same rotations followed by a left-to-right
//! mirror. [`Orientation::index`] gives the rule for any dimension. In the plane it comes to this:
//!
//! ```text
//!     0        1         2         3        4         5         6        7
//!   (x,y)    (y,-x)   (-x,-y)   (-y,x)   (-x,y)   (-y,-x)    (x,-y)    (y,x)
//!
//!    ABC      CFJ       JHG       GDA      CBA       JFC       GHJ      ADG
//!    DEF      BEH       FED       HEB      FED       HEB       DEF      BEH
//!    GHJ      ADG       CBA       JFC      JHG       GDA       ABC      CFJ
//! ```
//!
//! **Composition.** `a.then(b)` does `a` first. `b * a` is the same, as with matrices.
//!
//! ```
//! use grid_geometry::{Grid, Orientation2};
//!
//! let grid: Grid<char> = "ABC\nDEF\nGHJ".parse()?;
//! let (turn, flip) = (Orientation2::ROTATE_CCW, Orientation2::FLIP_HORIZONTAL);
//! assert_eq!(grid.oriented(turn).to_string(), "CFJ\nBEH\nADG");
//! assert_eq!(grid.oriented(turn).oriented(flip), grid.oriented(turn.then(flip)));
//! assert_eq!((flip * turn).index(), 5);
//! # Ok::<(), grid_geometry::GridError>(())
//! ```
//!
//! # Features
//!
//! * `std`, on by default, chooses [vector instructions](VectorPath) at run time. Without it the
//!   crate is `no_std` and needs only `alloc`.
//! * `serde` stores points, bounds, directions, faces, orientations, groups, transforms, grids, bit
//!   grids, patterns and shapes. Reading checks what the constructors check.
//! * `rayon` lets an [`Aligner`] use several threads for two thousand sets or more.
//! * `mint` converts points to and from `mint` vectors, and orientations to its matrices, which is
//!   the way to glam, nalgebra and cgmath.

#![no_std]

extern crate alloc;

mod align;
mod bits;
mod bounds;
mod direction;
mod grid;
mod interop;
mod orientation;
mod packing;
mod pattern;
mod point;
mod scalar;
mod shape;
mod simd;
mod symmetry;
mod transform;

pub use align::{AlignError, Aligner, Assembly, Overlap, Placement};
pub use bits::{BitGrid, EdgeCode, TileSet};
pub use bounds::{Bounds, Bounds2, Bounds3};
pub use direction::{Direction, Face};
pub use grid::{Grid, GridError, GridView};
pub use orientation::{
    FormatError, Group, Orientation, Orientation2, Orientation3, ParseOrientationError,
};
pub use packing::Packing;
pub use pattern::{Match, Matches, Pattern};
pub use point::{Point, Point2, Point3, farthest_manhattan_pair};
pub use scalar::{Scalar, Signed};
pub use shape::{Shape, Shape2, Shape3};
pub use simd::VectorPath;
pub use symmetry::Symmetry;
pub use transform::{Transform, Transform2, Transform3};

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
