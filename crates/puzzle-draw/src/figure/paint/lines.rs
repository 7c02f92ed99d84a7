//! Paths and polygons.

use grid_geometry::{Bounds2, Point2};

use crate::figure::scale::LEGIBLE_CELL;
use crate::figure::view::View;
use crate::{Color, Surface};

/// Paints a line through `points`, with a ring at its start.
pub(super) fn path(surface: &mut impl Surface, view: View, points: &[Point2<i64>], color: Color) {
    let Some(&start) = points.first() else { return };
    let stretches = split_at_jumps(points);
    for pair in stretches.windows(2) {
        let jump = line_pixels(view, pair[0].last().into_iter().chain(pair[1].first()));
        surface.line(&jump, 1, color);
    }

    let width = (view.cell_size() / 4).clamp(2, 5) as u16;
    let lines = Vec::from_iter(stretches.iter().map(|&stretch| line_pixels(view, stretch)));
    if view.cell_size() >= LEGIBLE_CELL || view.cell_size() <= 1 {
        // A dark edge sets the line apart from the characters or the tiny cells under it.
        for line in &lines {
            surface.line(line, width + 4, Color::Background);
        }
    }
    for line in &lines {
        surface.line(line, width, color);
    }

    surface.disc(view.center(start), 2 * width + 2, color);
    surface.disc(view.center(start), width + 1, Color::Background);
}

/// Splits a walk from cell to cell where it jumps, as at the edge of a map that wraps around. The
/// jumps are then drawn thin. A path that mostly jumps is not a walk, and stays in one piece.
fn split_at_jumps(points: &[Point2<i64>]) -> Vec<&[Point2<i64>]> {
    let is_step = |a: &Point2<i64>, b: &Point2<i64>| {
        a.0[0].abs_diff(b.0[0]) <= 1 && a.0[1].abs_diff(b.0[1]) <= 1
    };
    let stretches = Vec::from_iter(points.chunk_by(is_step));
    let is_walk = 2 * stretches.len() < points.len();
    if is_walk { stretches } else { vec![points] }
}

/// Paints the outline of a polygon, and fills it if it is the base.
pub(super) fn polygon(
    surface: &mut impl Surface,
    view: View,
    corners: &[Point2<i64>],
    color: Color,
    is_base: bool,
) {
    let outline = line_pixels(view, corners.iter().chain(corners.first()));
    if is_base {
        surface.fill(rows_inside(&outline), Color::DeepBlue);
    }
    surface.line(&outline, 2, color);
}

/// Returns the pixels for a line through `points`. It leaves out a pixel that repeats the one
/// before, and those in the middle of a run of equal steps.
fn line_pixels<'a>(view: View, points: impl IntoIterator<Item = &'a Point2<i64>>) -> Vec<Point2> {
    let mut pixels: Vec<Point2> = Vec::new();
    let mut last_step = [0, 0];
    for &point in points {
        let pixel = view.center(point);
        if let Some(last) = pixels.last() {
            let step = [pixel.0[0] - last.0[0], pixel.0[1] - last.0[1]];
            if step[0] == 0 && step[1] == 0 {
                continue;
            }
            if step[0] == last_step[0] && step[1] == last_step[1] {
                pixels.pop();
            }
            last_step = step;
        }
        pixels.push(pixel);
    }
    pixels
}

/// Returns the pixels within a closed outline, as runs that are one pixel high.
///
/// The outline crosses each row an even number of times. The inside is between the first and the
/// second crossing, between the third and the fourth, and so on.
fn rows_inside(outline: &[Point2]) -> Vec<Bounds2> {
    let mut crossings = Vec::new();
    for edge in outline.windows(2) {
        let (from, to) = (edge[0], edge[1]);
        let along = to - from;
        let rows = from.y().min(to.y())..from.y().max(to.y());
        crossings.extend(rows.map(|y| (y, from.x() + along.x() * (y - from.y()) / along.y())));
    }
    crossings.sort_unstable();
    let pixel = |(y, x)| Point2::new(x, y);
    crossings.chunks_exact(2).map(|pair| Bounds2::new(pixel(pair[0]), pixel(pair[1]))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_is_split_at_its_jumps_but_a_path_of_jumps_is_not() {
        let walk = [(0, 0), (1, 1), (1, 2), (9, 2), (8, 2)].map(Point2::from);
        assert_eq!(split_at_jumps(&walk), [&walk[..3], &walk[3..]]);

        let tour = [(0, 0), (5, 0), (5, 1), (9, 9)].map(Point2::from);
        assert_eq!(split_at_jumps(&tour), [&tour]);
    }
}
