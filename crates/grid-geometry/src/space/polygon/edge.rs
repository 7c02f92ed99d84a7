//! One edge of a polygon, with exact tests of where points and other edges lie.

use crate::{Bounds2, Point2};

/// A point for exact arithmetic. A difference of two coordinates fits in 63 bits, so a sum of two
/// products of such differences fits in an `i128`.
pub(super) type Wide = Point2<i128>;

#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: Wide,
    pub(super) to: Wide,
}

impl Edge {
    pub(super) fn reversed(self) -> Self {
        Self { from: self.to, to: self.from }
    }

    pub(super) fn bounds(self) -> Bounds2<i128> {
        Bounds2::new(self.from.min(self.to), self.from.max(self.to))
    }

    /// Returns a positive number if `point` is on the right of someone who walks along the edge on
    /// the page, a negative one if it is on the left, and 0 if it is in line with the edge.
    ///
    /// The absolute value is twice the area of the triangle that `point` makes with the edge.
    pub(super) fn side_of(self, point: Wide) -> i128 {
        let along = self.to - self.from;
        let offset = point - self.from;
        along.x() * offset.y() - along.y() * offset.x()
    }

    /// A point next to its start, ahead and to its left as it looks on the page.
    pub(super) fn point_on_left(self) -> Wide {
        let ahead = self.to - self.from;
        let left = Wide::new(ahead.y(), -ahead.x());
        self.from + (ahead + left).signum()
    }

    pub(super) fn contains(self, point: Wide) -> bool {
        self.bounds().contains(point) && self.side_of(point) == 0
    }

    /// Whether the two edges have a point in common.
    pub(super) fn meets(self, other: Self) -> bool {
        self.bounds().overlaps(other.bounds()) && self.line_meets(other) && other.line_meets(self)
    }

    /// Whether the endless line through this edge crosses or touches `other`.
    fn line_meets(self, other: Self) -> bool {
        self.side_of(other.from).signum() * self.side_of(other.to).signum() <= 0
    }

    /// The number of equal steps from one lattice point of the edge to the next. For example, the
    /// edge from (0, 0) to (6, 4) has 2, because it passes through (3, 2).
    pub(super) fn steps(self) -> u128 {
        let [across, down] = (self.to - self.from).0.map(i128::unsigned_abs);
        greatest_common_divisor(across, down)
    }
}

fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
