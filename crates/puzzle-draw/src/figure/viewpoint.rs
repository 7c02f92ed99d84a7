//! The side from which a panel shows its things.
//!
//! A *panel* is one flat drawing with its two axes. Things in the plane need one. Things in space
//! get three, as in a technical drawing, and none of those is a mirror image:
//!
//! ```text
//!     from +x       from -y       from +z
//!     z             z             y
//!     |             |             |
//!     +--- y        +--- x        +--- x
//! ```

use grid_geometry::{Bounds, Bounds2, Point, Point2};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Viewpoint {
    AlongX,
    AlongY,
    AlongZ,
    /// The plane, with y down as in text.
    Flat,
}

impl Viewpoint {
    pub(super) const ALL: [Self; 4] = [Self::AlongX, Self::AlongY, Self::AlongZ, Self::Flat];

    /// The viewpoints for things of `N` dimensions.
    pub(super) fn all_for<const N: usize>() -> &'static [Self] {
        const { assert!(N == 2 || N == 3, "only things in the plane or in space can be drawn") };
        if N == 2 { &[Self::Flat] } else { &[Self::AlongX, Self::AlongY, Self::AlongZ] }
    }

    /// Returns where a point is in the panel. A panel's second coordinate runs down the page, so an
    /// axis that points up is stored as `!value`. That equals `-1 - value`, and cannot overflow.
    pub(super) fn project<const N: usize>(self, point: Point<i64, N>) -> Point2<i64> {
        match self {
            Self::AlongX => Point2::new(point[1], !point[N - 1]),
            Self::AlongY => Point2::new(point[0], !point[N - 1]),
            Self::AlongZ => Point2::new(point[0], !point[1]),
            Self::Flat => Point2::new(point[0], point[1]),
        }
    }

    pub(super) fn project_box<const N: usize>(self, bounds: Bounds<i64, N>) -> Bounds2<i64> {
        if bounds.is_empty() {
            return Bounds2::EMPTY;
        }
        Bounds2::from_points([self.project(bounds.min()), self.project(bounds.max())])
    }

    /// A number that is greater for a point that is nearer to the viewer.
    pub(super) fn nearness<const N: usize>(self, point: Point<i64, N>) -> i64 {
        match self {
            Self::AlongX => point[0],
            Self::AlongY => !point[1],
            Self::AlongZ => point[N - 1],
            Self::Flat => 0,
        }
    }

    /// Converts between a real coordinate and what the panel stores on its `axis`, in either
    /// direction. They differ if that axis points up: see [`project`](Self::project).
    pub(super) fn flip_if_up(self, axis: usize, value: i64) -> i64 {
        if axis == 1 && self != Self::Flat { !value } else { value }
    }

    /// Returns the least and the greatest real coordinate of a panel's `bounds`, along one of its
    /// axes.
    pub(super) fn ends(self, bounds: Bounds2<i64>, axis: usize) -> [i64; 2] {
        let [first, last] =
            [bounds.min(), bounds.max()].map(|end| self.flip_if_up(axis, end[axis]));
        [first.min(last), first.max(last)]
    }

    /// The two lines above a panel that has others beside it.
    pub(super) fn heading(self) -> &'static [&'static str] {
        match self {
            Self::AlongX => &["Seen from +x", "y right, z up"],
            Self::AlongY => &["Seen from -y", "x right, z up"],
            Self::AlongZ => &["Seen from above", "x right, y up"],
            Self::Flat => &["The plane", "x right, y down"],
        }
    }
}
