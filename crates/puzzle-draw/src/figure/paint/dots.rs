//! Points, and the set cells of a bit grid.

use grid_geometry::{BitGrid, Bounds2, Point2};
use rustc_hash::FxHashSet;

use super::cells::fill_by_sampling;
use super::scrambled;
use crate::figure::view::View;
use crate::{Color, Surface};

/// So few points would be missed as single pixels, and are drawn larger.
const FEW_POINTS: usize = 10_000;
/// Points are a scatter, and no filled area, if they have less than one in so many of the cells
/// in their pixels.
const SCATTER: u64 = 16;

pub(super) fn bits(
    surface: &mut impl Surface,
    view: View,
    bits: &BitGrid,
    color: Color,
    is_base: bool,
) {
    let bounds = Bounds2::from_min_size(Point2::ZERO, bits.size().map(i64::from));
    let width = bits.width();
    let is_scatter = bits.count_ones() as u64 * SCATTER < (width * bits.height()) as u64;
    if view.cell() >= 4 || is_scatter || bits.count_ones() <= FEW_POINTS {
        let ones =
            Vec::from_iter(bits.ones().map(|one| Point2::new(one.x().into(), one.y().into())));
        return points(surface, view, bounds, &ones, color, is_base);
    }
    fill_by_sampling(surface, &view.bands(bounds), |cell| {
        let is_set = bits[Point2::new((cell % width) as i32, (cell / width) as i32)];
        if is_set { color } else { Color::Panel }
    });
}

/// The `points` differ, and are within the `bounds`. Those of the base fill their cells. Marks are
/// smaller, so that what they mark still shows.
pub(super) fn points(
    surface: &mut impl Surface,
    view: View,
    bounds: Bounds2<i64>,
    points: &[Point2<i64>],
    color: Color,
    is_base: bool,
) {
    let are_few = points.len() <= FEW_POINTS;
    match view.cell() {
        0..2 if are_few && is_base => discs(surface, view, points, 2, color),
        0..2 if are_few => {
            discs(surface, view, points, 4, Color::Background);
            discs(surface, view, points, 3, color);
        }
        0..4 => crowd(surface, view, bounds, points, color),
        cell @ 6.. if !is_base => {
            let radius = (cell * 3 / 10) as u16;
            discs(surface, view, points, radius + 1, Color::Background);
            discs(surface, view, points, radius, color);
        }
        cell => {
            // A gap above and to the left lets the squares be counted.
            let square = |&point: &Point2<i64>| {
                let [x, y] = view.center(point).0;
                let (left, top) = (x - cell / 2, y - cell / 2);
                Bounds2::new(
                    Point2::new(left + 1, top + 1),
                    Point2::new(left + cell - 1, top + cell - 1),
                )
            };
            surface.fill(points.iter().map(square), color);
        }
    }
}

fn discs(
    surface: &mut impl Surface,
    view: View,
    points: &[Point2<i64>],
    radius: u16,
    color: Color,
) {
    let mut drawn = FxHashSet::default();
    for &point in points {
        let center = view.center(point);
        if !view.shares_pixels() || drawn.insert(center) {
            surface.disc(center, radius, color);
        }
    }
}

/// Many small points. A pixel that has points in a third of its cells is lit one time in three, unless
/// the points are a scatter, of which that would leave nothing.
fn crowd(
    surface: &mut impl Surface,
    view: View,
    bounds: Bounds2<i64>,
    points: &[Point2<i64>],
    color: Color,
) {
    let [columns, rows] = view.bands(bounds);
    let least = bounds.min().0;
    let cells_in = |column: usize, row: usize| {
        let width = columns.cells[column + 1] - columns.cells[column];
        width.saturating_mul(rows.cells[row + 1] - rows.cells[row]).max(1)
    };
    let mut counts = vec![0_u32; columns.len() * rows.len()];
    let mut cells_near_points = 0_u64;
    for point in points {
        let column = columns.of(point.0[0].abs_diff(least[0]));
        let row = rows.of(point.0[1].abs_diff(least[1]));
        let count = &mut counts[row * columns.len() + column];
        if *count == 0 {
            cells_near_points = cells_near_points.saturating_add(cells_in(column, row));
        }
        *count += 1;
    }
    let is_scatter = points.len() as u64 * SCATTER < cells_near_points;
    surface.fill_table(&columns.pixels, &rows.pixels, |row, colors| {
        let counts = &counts[row * colors.len()..];
        let mut column = 0;
        while column < colors.len() {
            let count = u64::from(counts[column]);
            let is_lit =
                count > 0 && (is_scatter || scrambled(column, row) % cells_in(column, row) < count);
            colors[column] = if is_lit { color } else { Color::Panel };
            column += 1;
        }
    });
}
