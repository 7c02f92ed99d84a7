//! One edge of a polygon, with exact tests of where points and other edges lie.

use crate::{Bounds2, Point2};

/// Differences of coordinates fit in 63 bits, so sums of two of their products fit in this.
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

    /// Positive to the right of its line, as it looks on the page, and 0 on it. The size is twice
    /// the area of the triangle that `point` makes with it.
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

    pub(super) fn holds(self, point: Wide) -> bool {
        self.bounds().contains(point) && self.side_of(point) == 0
    }

    pub(super) fn meets(self, other: Self) -> bool {
        let straddles =
            |a: Self, b: Self| a.side_of(b.from).signum() * a.side_of(b.to).signum() <= 0;
        self.bounds().overlaps(other.bounds()) && straddles(self, other) && straddles(other, self)
    }

    /// Into how many equal steps the lattice points on it divide it.
    pub(super) fn steps(self) -> u128 {
        let [across, down] = (self.to - self.from).0.map(i128::unsigned_abs);
        greatest_common_divisor(across, down)
    }
}

fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}
