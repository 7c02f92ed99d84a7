//! How each kind of layer looks.

mod cells;
mod dots;
mod pieces;

use grid_geometry::{Bounds2, Point2};

use super::layer::{Content, Layer, Panel, Subject};
use super::legend::{Legend, color_of_depth, color_of_layer};
use super::view::{LEGIBLE_CELL, View};
use crate::{Color, Surface};

/// Paints the layer that has this `index` in its figure. The first is the *base*, and the rest are marks.
pub(super) fn layer(
    surface: &mut impl Surface,
    views: &[View],
    layer: &Layer,
    index: usize,
    legend: &Legend,
) {
    let color = color_of_layer(index);
    let is_base = index == 0;
    let view_of = |panel: &Panel| views.iter().find(|view| view.viewpoint == panel.viewpoint);
    let filled = layer.panels.iter().filter(|panel| !panel.bounds.is_empty());
    let panels = Vec::from_iter(filled.filter_map(|panel| Some((*view_of(panel)?, panel))));
    if is_base && let Subject::Pieces(_, count) = layer.subject {
        return pieces::paint(surface, &panels, count);
    }
    for (view, Panel { bounds, content, .. }) in panels {
        match (content, &layer.subject) {
            (Content::Values(grid), Subject::Values { kind, keys, counts }) => {
                let values = cells::Values { grid, bounds: *bounds, kind: *kind, keys, counts };
                values.paint(surface, view, legend, is_base);
            }
            (Content::Bits(bits), _) => dots::bits(surface, view, bits, color, is_base),
            (Content::Points(groups), _) => {
                let is_shaded = is_base && groups.len() > 1;
                let color_of = |depth| if is_shaded { color_of_depth(depth) } else { color };
                let groups = groups.iter().enumerate().map(|(at, it)| (color_of(at), &it[..]));
                dots::points(surface, view, *bounds, &Vec::from_iter(groups), is_base);
            }
            (Content::Path(points), _) => path(surface, view, points, color),
            (Content::Polygon(corners), _) => {
                let outline = pixels(view, corners.iter().chain(corners.first()));
                if is_base {
                    surface.fill(inside(&outline), Color::DeepBlue);
                }
                surface.line(&outline, 2, color);
            }
            (Content::Box, _) => frames(surface, &[view.area(*bounds)], color),
            (Content::Pieces(patches), _) => {
                let areas = Vec::from_iter(patches.iter().map(|patch| view.area(patch.bounds)));
                frames(surface, &areas, color);
            }
            (Content::Values(_), _) => unreachable!("a grid's subject has its values"),
        }
    }
}

/// Outlines with a dark edge, which keeps them apart from the colours round them.
fn frames(surface: &mut impl Surface, areas: &[Bounds2], color: Color) {
    for area in areas {
        outline(surface, area.grow(4), Color::Background);
    }
    for area in areas {
        outline(surface, area.grow(2), color);
        outline(surface, *area, color);
    }
}

/// A line of two pixels along the edge of `area`.
fn outline(surface: &mut impl Surface, area: Bounds2, color: Color) {
    surface.fill(area.grow(1).subtract(area.grow(-1)), color);
}

/// A number that looks random, but is the same for this band's place in every picture.
fn scrambled(column: usize, row: usize) -> u64 {
    /// 2^64 over the golden ratio, which mixes bits well.
    const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = ((row as u64) << 32 | column as u64).wrapping_mul(MIX);
    let mixed = (mixed ^ mixed >> 32).wrapping_mul(MIX);
    mixed ^ mixed >> 32
}

fn path(surface: &mut impl Surface, view: View, points: &[Point2<i64>], color: Color) {
    let Some(&start) = points.first() else { return };
    // A walk from cell to cell may jump, as at the rim of a map that wraps. Its jumps are thin.
    let is_step = |a: &Point2<i64>, b: &Point2<i64>| {
        a.0[0].abs_diff(b.0[0]) <= 1 && a.0[1].abs_diff(b.0[1]) <= 1
    };
    let mut stretches = Vec::from_iter(points.chunk_by(is_step));
    let is_walk = 2 * stretches.len() < points.len();
    if !is_walk {
        stretches = vec![points];
    }
    for pair in stretches.windows(2) {
        let jump = pixels(view, pair[0].last().into_iter().chain(pair[1].first()));
        surface.line(&jump, 1, color);
    }
    let width = (view.cell() / 4).clamp(2, 5) as u16;
    let lines = Vec::from_iter(stretches.iter().map(|&stretch| pixels(view, stretch)));
    if view.cell() >= LEGIBLE_CELL || view.cell() <= 1 {
        // A dark edge keeps it apart from the characters or the fine grain under it.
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

/// The ends and the bends of a line through `points`.
fn pixels<'a>(view: View, points: impl IntoIterator<Item = &'a Point2<i64>>) -> Vec<Point2> {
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

/// The pixels within a closed outline: on each row, those between its crossings, taken in pairs.
fn inside(outline: &[Point2]) -> Vec<Bounds2> {
    let mut crossings = Vec::new();
    for edge in outline.windows(2) {
        let (from, along) = (edge[0], edge[1] - edge[0]);
        let rows = from.y().min(edge[1].y())..from.y().max(edge[1].y());
        crossings.extend(rows.map(|y| (y, from.x() + along.x() * (y - from.y()) / along.y())));
    }
    crossings.sort_unstable();
    let pixel = |(y, x)| Point2::new(x, y);
    crossings.chunks_exact(2).map(|pair| Bounds2::new(pixel(pair[0]), pixel(pair[1]))).collect()
}
