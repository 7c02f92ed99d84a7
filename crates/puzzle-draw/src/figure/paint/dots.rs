//! Points, and the set cells of a bit grid.

use grid_geometry::{BitGrid, Bounds2, Point2};
use rustc_hash::FxHashSet;

use super::cells::fill_by_sampling;
use super::scrambled;
use crate::figure::scale::CELL_WITH_BORDER;
use crate::figure::view::View;
use crate::{Color, Surface};

/// Up to this many points are drawn larger than a pixel, because they would be easy to miss.
const FEW_POINTS: usize = 10_000;
/// Points are a *scatter*, and not a filled area, if they fill less than one in this many cells.
const SCATTER: u64 = 16;
/// From this cell size on, a mark is a disc within its cell.
const CELL_WITH_DISC: i32 = 6;

/// Paints the set cells of a bit grid: as points if they are few or large, and otherwise as a grid.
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
    if view.cell_size() >= CELL_WITH_BORDER || is_scatter || count <= FEW_POINTS {
        let ones =
            Vec::from_iter(bits.ones().map(|cell| Point2::new(cell.x().into(), cell.y().into())));
        points(surface, view, bounds, &[(color, &ones)], is_base);
        return;
    }
    fill_by_sampling(surface, &view.bands(bounds), |cell| {
        let is_set = bits[Point2::new((cell % width) as i32, (cell / width) as i32)];
        if is_set { color } else { Color::Panel }
    });
}

/// Some points and their colour.
type ColoredPoints<'a> = (Color, &'a [Point2<i64>]);

/// Paints points, which must all be different and within `bounds`. A later group hides an earlier
/// one.
pub(super) fn points(
    surface: &mut impl Surface,
    view: View,
    bounds: Bounds2<i64>,
    groups: &[ColoredPoints<'_>],
    is_base: bool,
) {
    let count: usize = groups.iter().map(|(_, points)| points.len()).sum();
    let is_crowd = match view.cell_size() {
        0..2 => count > FEW_POINTS,
        2..CELL_WITH_BORDER => true,
        _ => false,
    };
    if is_crowd {
        crowd(surface, view, bounds, groups);
        return;
    }
    for &(color, points) in groups {
        one_by_one(surface, view, points, color, is_base);
    }
}

/// Paints each point as a disc or a square. The points of the base fill their cells. Marks are
/// smaller, so that what they mark still shows, and their discs have a dark edge.
fn one_by_one(
    surface: &mut impl Surface,
    view: View,
    points: &[Point2<i64>],
    color: Color,
    is_base: bool,
) {
    match view.cell_size() {
        0..2 if is_base => discs(surface, view, points, 2, color),
        0..2 => {
            discs(surface, view, points, 4, Color::Background);
            discs(surface, view, points, 3, color);
        }
        cell @ CELL_WITH_DISC.. if !is_base => {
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

/// Paints a disc at each point. Points that share a pixel get only one disc.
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
        if view.shares_pixels() {
            let is_new = drawn.insert(center);
            if !is_new {
                continue;
            }
        }
        surface.disc(center, radius, color);
    }
}

/// Paints many small points, pixel by pixel.
///
/// A pixel that has points in a third of its cells is lit with a chance of one in three. That would
/// leave almost nothing of a scatter, so there every pixel with a point is lit.
fn crowd(
    surface: &mut impl Surface,
    view: View,
    bounds: Bounds2<i64>,
    groups: &[ColoredPoints<'_>],
) {
    let [columns, rows] = view.bands(bounds);
    let least = bounds.min().0;
    let cells_in = |column: usize, row: usize| {
        let width = columns.cells[column + 1] - columns.cells[column];
        width.saturating_mul(rows.cells[row + 1] - rows.cells[row]).max(1)
    };

    // For each pair of a row and a column: how many points it has, and the colour of the last one.
    let mut counts = vec![0_u32; columns.len() * rows.len()];
    let mut top_colors = vec![Color::Panel; counts.len()];
    let mut total = 0;
    let mut cells_near_points = 0_u64;
    for &(color, points) in groups {
        total += points.len() as u64;
        for point in points {
            let column = columns.band_of(point.0[0].abs_diff(least[0]));
            let row = rows.band_of(point.0[1].abs_diff(least[1]));
            let index = row * columns.len() + column;
            if counts[index] == 0 {
                cells_near_points = cells_near_points.saturating_add(cells_in(column, row));
            }
            counts[index] += 1;
            top_colors[index] = color;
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
