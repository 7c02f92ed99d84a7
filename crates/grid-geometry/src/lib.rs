//! Exact orientations in 2-D, 3-D and beyond, and the grids and point sets that they act on.
//!
//! | To | Use |
//! | --- | --- |
//! | Describe positions, boxes and directions | [`Point`], [`Bounds`], [`Direction`], [`Face`] |
//! | Measure the area within a loop | [`Polygon`] |
//! | Turn, mirror and shift | [`Orientation`], [`Transform`], [`Group`] |
//! | Read orientations from EXIF and Tiled | [`Orientation2::from_exif`], [`Orientation2::split_tiled_gid`] |
//! | Read orientations from MagicaVoxel and Godot | [`Orientation3::from_magica_voxel`], [`Orientation3::from_godot`] |
//! | Store cells, in any dimension | [`Grid`], [`GridView`], [`GridViewMut`] |
//! | Store cells as bits, in the plane | [`BitGrid`], [`TileSet`] |
//! | Fit tiles together by their edges | [`Jigsaw`], [`Marking`], [`EdgeCode`], [`Orientation2::taking_side`] |
//! | Find a picture in another, and rewrite it | [`Pattern`], [`Matches`], [`Grid::stamp`] |
//! | Flood-fill and measure regions | [`Region`] |
//! | Check whether one thing is a turned copy of another | [`Symmetry`], [`Shape`] |
//! | Make arrows, pipes or pistons turn with their grid | [`Turning`] |
//! | Count up to symmetry | [`Group::count_distinct`], [`Group::count_colorings`] |
//! | Place voxel models in a scene | [`Transform::apply_to_cell`] |
//! | Fill a board with pieces | [`Packing`] |
//! | Find how point sets overlap | [`Aligner`], [`Assembly`] |
//! | Limit a search, and follow its progress | [`Work`] |
//!
//! # Conventions
//!
//! **Axes.** In the plane, x runs right and y runs **down**, as in text and pictures, and
//! "clockwise" means as it looks on the page. The sides of a grid are numbered clockwise from the
//! top, and each edge is read clockwise. In space, no axis is "up": a turn is described by which
//! axis goes to which.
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
//! **Notation.** An orientation is written as the point that (x, y, …) moves to. For example,
//! `(y,-x)` takes (1, 2) to (2, -1). An orientation moves the thing, not the observer.
//!
//! **Numbering.** The rotations come first, and then the same rotations followed by a left-to-right
//! mirror. [`Orientation::index`] gives the rule for any dimension. These are the eight of the
//! plane:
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
//! **Cells are values.** Turning a grid, a view or a pattern moves its cells and does not change
//! them: a `>` is still a `>`, and a [`Direction`] still points the same way. For cells that turn
//! too, wrap the grid in a [`Turning`].
//!
//! **Overflow.** Arithmetic on points, boxes and transforms overflows as your own crate's integers
//! do. With `overflow-checks` on it panics, and the message points to your code. A distance or a
//! size that overflows panics in every build.
//!
//! # Shared method names
//!
//! The four types that store cells use the same name for the same operation.
//!
//! | | [`Grid`] | [`BitGrid`] | [`Pattern`] | [`Shape`] |
//! | --- | --- | --- | --- | --- |
//! | `size`, `bounds`, `map`, `oriented`, [`Symmetry`] | ✓ | ✓ | ✓ | ✓ |
//! | A `for` loop gives | point and cell | point and cell | point and cell, except wildcards | point |
//! | `get`, `cells`, `positions`, `position` | ✓ | ✓ | ✓ | `contains`, `points` |
//! | `rows`, `neighbors`, `get_wrapping`, `cropped`, `paste` | ✓ | ✓ | | |
//! | To change cells | `cells_mut`, `rows_mut`, `fill`, `swap` | `set`, `\|`, `&`, `^`, `-` | `cells_mut` | `with` |
//! | `find`, `find_distinct`, `matches_at`, `stamp`, `flood` | ✓ | ✓ | | |
//! | `regions` | ✓ | ✓ | | ✓ |
//! | From text | `parse`, `parse_ragged` | `parse`, `parse_ragged` | `parse` | [`str::parse`], in the plane and in space |
//! | To the others | `BitGrid::from`, `Pattern::from` | `to_grid`, `to_shape` | `to_grid`, `to_shape` | `to_grid`, `to_bit_grid`, `Pattern::from` |
//!
//! A [`GridView`] has the same methods for reading as a `Grid`. It only borrows its cells, so it
//! does not implement [`Symmetry`], but has `canonical` and `symmetries` as its own methods.
//!
//! A [`GridViewMut`] has `size`, `bounds`, `get`, `oriented`, `cropped`, `cells_mut`, `fill`,
//! `swap`, `paste` and `stamp`. It has `for_each_row` instead of `rows_mut`. To read it in any
//! other way, call its [`view`](GridViewMut::view).
//!
//! A [`Point`] has the arithmetic operators, and `point + direction` or `point + face` takes one
//! step. For boards that repeat, it has [`div_euclid`](Point::div_euclid) and
//! [`rem_euclid`](Point::rem_euclid).
//!
//! # What never changes
//!
//! These are the same in every later version, so you can store them:
//!
//! * the index of an orientation;
//! * the order of points, grids, bit grids, patterns and shapes;
//! * canonical forms;
//! * the `serde` forms.
//!
//! Hash values may change.
//!
//! # Features
//!
//! * `std`, on by default, chooses [vector instructions](VectorPath) at run time. Without it the
//!   crate is `no_std` and needs only `alloc`.
//! * `serde` serialises points, bounds, directions, faces, orientations, groups, transforms, grids,
//!   bit grids, patterns and shapes. A [`Turning`] has the form of what it wraps. Deserialising
//!   makes the same checks as the constructors.
//! * `rayon` lets a [`Packing`] count on several threads. An [`Aligner`] uses several threads for
//!   2,000 sets or more.
//! * `mint` converts points to and from `mint` vectors, and orientations to `mint` matrices. The
//!   crates glam, nalgebra and cgmath all accept those types.

#![no_std]

extern crate alloc;

mod cells;
mod interop;
mod simd;
mod solve;
mod space;
mod word;

pub use cells::bits::{BitGrid, EdgeCode, TileSet};
pub use cells::grid::{Grid, Grid3, GridError, GridView, GridViewMut};
pub use cells::pattern::{Match, Matches, Pattern};
pub use cells::region::{Connectivity, Region};
pub use cells::shape::{Shape, Shape2, Shape3};
pub use cells::turning::Turning;
pub use simd::VectorPath;
pub use solve::align::{AlignError, Aligner, Assembly, Overlap, Placement};
pub use solve::jigsaw::fits::Fits;
pub use solve::jigsaw::{Jigsaw, JigsawError, Marking, PartialFit, PlacedTile, Undecided};
pub use solve::packing::{Packing, PackingError, PlacedPiece, Solution, Solutions};
pub use solve::work::{Listener, Work};
pub use space::arrows::ParseArrowsError;
pub use space::bounds::{Bounds, Bounds2, Bounds3};
pub use space::direction::Direction;
pub use space::face::{Face, ParseDirectionError};
pub use space::group::{Group, Subgroup};
pub use space::orientation::{
    FormatError, Orientation, Orientation2, Orientation3, ParseOrientationError,
};
pub use space::point::{ParsePointError, Point, Point2, Point3, farthest_manhattan_pair};
pub use space::polygon::{Polygon, PolygonError};
pub use space::scalar::{Scalar, Signed};
pub use space::symmetry::Symmetry;
pub use space::transform::{Transform, Transform2, Transform3};

/// The iterator types behind `for` loops. You rarely need to name them.
pub mod iterators {
    pub use crate::cells::bits::iter::Bits;
    pub use crate::cells::grid::iter::{Cells, CellsMut, IntoCells};
    pub use crate::cells::pattern::matches::MatchIter;
    pub use crate::space::bounds::points::Points;
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
