//! Counts a polygon's lattice points within a box, in one pass over its edges.
//!
//! The edges run clockwise. So a walk down a column enters the polygon at an edge that runs right,
//! and leaves it at an edge that runs left. We therefore add the box's points below each edge that
//! runs right, and subtract those below each edge that runs left.
//!
//! A point on the outline is neither above nor below it. So each point is *nudged*: we pretend that
//! it lies a little lower, and a much smaller distance to the right. Some points of the outline are
//! nudged out of the polygon, and we count those separately.

use super::edge::{Edge, Wide};
use crate::Bounds2;

/// How many points of `bounds` are inside or on the outline. The box must not be empty, and must be
/// within the polygon's bounding box.
#[inline]
pub(super) fn points_within(edges: &[Edge], bounds: Bounds2<i128>) -> i128 {
    // The total fits, so it does not matter if a part of it wraps.
    let mut count = 0_i128;
    let column_of = |point: Wide| point.x().max(bounds.min().x()).min(bounds.max().x() + 1);
    let height = bounds.size().y();
    let mut previous = &edges[edges.len() - 1];
    for edge in edges {
        let (min, max) = (edge.from.min(edge.to), edge.from.max(edge.to));
        let is_beside = max.x() < bounds.min().x() || min.x() > bounds.max().x();
        if is_beside || min.y() > bounds.max().y() {
            // No point of the box is on this edge or below it.
        } else if max.y() < bounds.min().y() {
            // The edge is above the box, so whole columns are below it. If it runs left, their
            // number comes out negative.
            let columns = column_of(edge.to) - column_of(edge.from);
            count = count.wrapping_add(columns * height);
        } else {
            if edge.from.x() < edge.to.x() {
                count = count.wrapping_add(nudged_points_below(*edge, bounds));
            } else if edge.from.x() > edge.to.x() {
                count = count.wrapping_sub(nudged_points_below(edge.reversed(), bounds));
            }
            count = count.wrapping_add(points_nudged_out(*previous, *edge, bounds));
        }
        previous = edge;
    }
    count
}

/// How many nudged points of the box are below an edge that runs right.
fn nudged_points_below(edge: Edge, bounds: Bounds2<i128>) -> i128 {
    let left = edge.from.x().max(bounds.min().x());
    let columns = edge.to.x().min(bounds.max().x() + 1) - left;
    let (top, bottom) = (bounds.min().y(), bounds.max().y());
    let along = edge.to - edge.from;
    if along.y() == 0 || edge.from.y().max(edge.to.y()) <= top {
        // Every column has the same number of points below the edge.
        return columns * (bottom + 1 - edge.from.y().max(top));
    }

    // Counts the points that are below the edge and above `row`. In one column, their number is the
    // distance from the edge down to the row, rounded down. That distance is `side_of / along.x()`,
    // and `side_of` changes by `-along.y()` from each column to the next.
    let points_down_to = |row: i128| {
        let first = edge.side_of(Wide::new(left, row));
        sum_of_positive_quotients(columns, first, -along.y(), along.x())
    };
    points_down_to(bottom + 1) - points_down_to(top)
}

/// How many points of the box are on `edge`, not counting its end, and are nudged out of the
/// polygon.
fn points_nudged_out(previous: Edge, edge: Edge, bounds: Bounds2<i128>) -> i128 {
    let mut count = 0;
    if bounds.contains(edge.from) {
        // Near a convex corner, a point is inside if it is on the inner side of both edges. Near
        // any other corner, one edge is enough.
        let is_convex = previous.side_of(edge.to) > 0;
        let stays_inside = if is_convex {
            nudges_inwards(previous) && nudges_inwards(edge)
        } else {
            nudges_inwards(previous) || nudges_inwards(edge)
        };
        count += i128::from(!stays_inside);
    }
    if !nudges_inwards(edge) {
        count += points_between_ends(edge, bounds);
    }
    count
}

/// Whether a nudge moves the points of this edge to its inner side: it runs right, or straight up.
fn nudges_inwards(edge: Edge) -> bool {
    let along = edge.to - edge.from;
    along.x() > 0 || (along.x() == 0 && along.y() < 0)
}

/// How many points of the box are on the edge, not counting its two ends.
fn points_between_ends(edge: Edge, bounds: Bounds2<i128>) -> i128 {
    let common = edge.bounds().intersection(bounds);
    if common.is_empty() {
        return 0;
    }
    let along = edge.to - edge.from;
    if along.x() == 0 || along.y() == 0 {
        let ends = i128::from(common.contains(edge.from)) + i128::from(common.contains(edge.to));
        return (common.max() - common.min()).element_sum() + 1 - ends;
    }

    // Number the edge's lattice points from 0 at its start to `steps` at its end. On each axis, the
    // box limits those numbers to a range.
    let steps = edge.steps() as i128;
    let (mut first, mut last) = (1, steps - 1);
    for axis in 0..2 {
        let step = along[axis].abs() / steps;
        let to_min = (common.min()[axis] - edge.from[axis]).abs();
        let to_max = (common.max()[axis] - edge.from[axis]).abs();
        let (near, far) = (to_min.min(to_max), to_min.max(to_max));
        first = first.max(divide_rounding_up(near, step));
        last = last.min(far / step);
    }
    (last + 1 - first).max(0)
}

/// The sum of `(first + step * i) / divisor` for `i` in `0..terms`, where each quotient is rounded
/// down and the negative ones are left out. `step` must not be 0.
fn sum_of_positive_quotients(terms: i128, first: i128, step: i128, divisor: i128) -> i128 {
    // The order of the terms does not matter, so start from the least one and step upwards.
    let least = first.min(first + step * (terms - 1));
    let step = step.abs();
    let negative_terms = if least < 0 { divide_rounding_up(-least, step) } else { 0 };
    if negative_terms >= terms {
        return 0;
    }
    sum_of_quotients(terms - negative_terms, least + step * negative_terms, step, divisor)
}

/// The same sum when nothing is negative. It is known as the floor sum, and takes as many rounds as
/// Euclid's algorithm does on `step` and `divisor`.
fn sum_of_quotients(terms: i128, first: i128, step: i128, divisor: i128) -> i128 {
    if terms == 0 {
        return 0;
    }
    let whole_parts = terms * (first / divisor) + terms * (terms - 1) / 2 * (step / divisor);
    let (first, step) = (first % divisor, step % divisor);
    // The rest is the number of lattice points under a line. Counting them by rows and not by
    // columns is a sum of the same form, in which the step and the divisor have changed places.
    let end = first + step * terms;
    whole_parts + sum_of_quotients(end / divisor, end % divisor, divisor, step)
}

/// The dividend must not be negative, and the divisor must be positive.
fn divide_rounding_up(dividend: i128, divisor: i128) -> i128 {
    (dividend + divisor - 1) / divisor
}
