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
    let count = bits.count_ones();
    let is_scatter = count as u64 * SCATTER < (width * bits.height()) as u64;
    if view.cell() >= 4 || is_scatter || count <= FEW_POINTS {
        let ones =
            Vec::from_iter(bits.ones().map(|one| Point2::new(one.x().into(), one.y().into())));
        return points(surface, view, bounds, &[(color, &ones)], is_base);
    }
    fill_by_sampling(surface, &view.bands(bounds), |cell| {
        let is_set = bits[Point2::new((cell % width) as i32, (cell / width) as i32)];
        if is_set { color } else { Color::Panel }
    });
}

/// Some points and their colour.
type Group<'a> = (Color, &'a [Point2<i64>]);

/// The points differ, and are within the `bounds`. A later group hides an earlier one.
pub(super) fn points(
    surface: &mut impl Surface,
    view: View,
    bounds: Bounds2<i64>,
    groups: &[Group<'_>],
    is_base: bool,
) {
    let count: usize = groups.iter().map(|(_, points)| points.len()).sum();
    if view.cell() < 4 && (view.cell() >= 2 || count > FEW_POINTS) {
        return crowd(surface, view, bounds, groups);
    }
    for &group in groups {
        one_by_one(surface, view, group, is_base);
    }
}

/// The points of the base fill their cells. Marks are smaller, so that what they mark still shows.
fn one_by_one(surface: &mut impl Surface, view: View, (color, points): Group<'_>, is_base: bool) {
    match view.cell() {
        0..2 if is_base => discs(surface, view, points, 2, color),
        0..2 => {
            discs(surface, view, points, 4, Color::Background);
            discs(surface, view, points, 3, color);
        }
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
fn crowd(surface: &mut impl Surface, view: View, bounds: Bounds2<i64>, groups: &[Group<'_>]) {
    let [columns, rows] = view.bands(bounds);
    let least = bounds.min().0;
    let cells_in = |column: usize, row: usize| {
        let width = columns.cells[column + 1] - columns.cells[column];
        width.saturating_mul(rows.cells[row + 1] - rows.cells[row]).max(1)
    };
    let mut counts = vec![0_u32; columns.len() * rows.len()];
    let mut top_colors = vec![Color::Panel; counts.len()];
    let mut total = 0;
    let mut cells_near_points = 0_u64;
    for &(color, points) in groups {
        total += points.len() as u64;
        for point in points {
            let column = columns.of(point.0[0].abs_diff(least[0]));
            let row = rows.of(point.0[1].abs_diff(least[1]));
            let at = row * columns.len() + column;
            if counts[at] == 0 {
                cells_near_points = cells_near_points.saturating_add(cells_in(column, row));
            }
            counts[at] += 1;
            top_colors[at] = color;
        }
    }
    let is_scatter = total * SCATTER < cells_near_points;
    surface.fill_table(&columns.pixels, &rows.pixels, |row, colors| {
        let counts = &counts[row * colors.len()..];
        let top_colors = &top_colors[row * colors.len()..];
        let mut column = 0;
        while column < colors.len() {
            let count = u64::from(counts[column]);
            let is_lit =
                count > 0 && (is_scatter || scrambled(column, row) % cells_in(column, row) < count);
            colors[column] = if is_lit { top_colors[column] } else { Color::Panel };
            column += 1;
        }
    });
}
