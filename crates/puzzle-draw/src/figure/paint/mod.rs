//! How each kind of layer looks.

use std::collections::{BTreeMap, BTreeSet};

use grid_geometry::{Bounds2, Grid, Point2};

use super::layer::{Content, Layer};
use super::legend::{Legend, character, color_of_layer, numeral};
use super::view::{LEGIBLE_CELL, View};
use crate::{Color, Font, Surface};

/// Paints the layer that has this `index` in its figure.
pub(super) fn layer(
    surface: &mut impl Surface,
    view: View,
    layer: &Layer,
    index: usize,
    legend: &Legend,
) {
    let color = color_of_layer(index);
    let is_base = index == 0;
    match &layer.0 {
        Content::Characters(grid) => {
            let can_write = |c: &char| c.is_ascii_graphic() || view.has_all_glyphs && *c > '~';
            let label = |cell| character(cell).filter(can_write).map(String::from);
            cells(surface, view, grid, |cell| legend.color_of_character(cell), label);
        }
        Content::Numbers(grid) => {
            let label = |cell: f64| (!cell.is_nan()).then(|| numeral(cell));
            cells(surface, view, grid, |cell| legend.color_of_number(cell), label);
        }
        Content::Bits(bits) => {
            dots(surface, view, bits.ones().map(|one| one.map(i64::from)), color, is_base);
        }
        Content::Points(points) => {
            if is_base && view.cell() < 2 && points.len() <= 10_000 {
                // So few single pixels would be missed.
                points.iter().for_each(|&point| surface.disc(view.center(point), 2, color));
            } else {
                dots(surface, view, points.iter().copied(), color, is_base);
            }
        }
        Content::Path(points) => path(surface, view, points, color),
        Content::Polygon(corners) => {
            let outline = pixels(view, corners.iter().chain(corners.first()));
            if is_base {
                surface.fill(inside(&outline), Color::DeepBlue);
            }
            surface.line(&outline, 2, color);
        }
        Content::Box(bounds) if bounds.is_empty() => {}
        Content::Box(bounds) => {
            let area = view.area(*bounds);
            surface.fill(area.grow(1).subtract(area.grow(-1)), color);
        }
    }
}

/// Colours each cell, and writes its label in it if there is room.
fn cells(
    surface: &mut impl Surface,
    view: View,
    grid: &Grid<f64>,
    color_of: impl Fn(f64) -> Color,
    label_of: impl Fn(f64) -> Option<String>,
) {
    let mut areas: BTreeMap<Color, Vec<Bounds2>> = BTreeMap::new();
    for (y, row) in (0..).zip(grid.rows()) {
        let mut x = 0;
        for run in Vec::from_iter(row.iter().map(|&cell| color_of(cell))).chunk_by(Color::eq) {
            let first = Point2::new(x, y);
            x += run.len() as i64;
            if run[0] != Color::Panel {
                let area = view.area(Bounds2::new(first, Point2::new(x - 1, y)));
                areas.entry(run[0]).or_default().push(area);
            }
        }
    }
    areas.into_iter().for_each(|(color, areas)| surface.fill(areas, color));

    if view.cell() < LEGIBLE_CELL {
        return;
    }
    for (point, &cell) in grid.cells() {
        let Some(label) = label_of(cell) else { continue };
        let fits = |font: &Font| font.measure(&label).0.iter().all(|&side| side < view.cell());
        if let Some(font) = [Font::Body, Font::Label, Font::Small].into_iter().find(fits) {
            let center = view.center(point.map(i64::from));
            surface.centered_text(center, &label, font, color_of(cell).ink());
        }
    }
}

/// Fills the cells of the base layer. Marks over it are smaller, so that what they mark still shows.
fn dots(
    surface: &mut impl Surface,
    view: View,
    points: impl Iterator<Item = Point2<i64>>,
    color: Color,
    is_base: bool,
) {
    if is_base || (1..6).contains(&view.cell()) {
        let gap = Point2::splat(i32::from(view.cell() >= 4));
        let areas = points.map(|point| view.area(Bounds2::new(point, point)));
        return surface.fill(areas.map(|area| Bounds2::new(area.min() + gap, area.max())), color);
    }
    let centers = BTreeSet::from_iter(points.map(|point| view.center(point)));
    let radius = if view.cell() == 0 { 3 } else { (view.cell() * 3 / 10) as u16 };
    centers.iter().for_each(|&center| surface.disc(center, radius + 1, Color::Background));
    centers.iter().for_each(|&center| surface.disc(center, radius, color));
}

fn path(surface: &mut impl Surface, view: View, points: &[Point2<i64>], color: Color) {
    let Some(&start) = points.first() else { return };
    // A walk from cell to cell may jump, as at the rim of a map that wraps. Its jumps are thin.
    let is_step = |a: &Point2<i64>, b: &Point2<i64>| a.chebyshev_distance(*b) <= 1;
    let is_walk = 2 * points.chunk_by(is_step).count() < points.len();
    let stretches = Vec::from_iter(points.chunk_by(|a, b| !is_walk || is_step(a, b)));
    for pair in stretches.windows(2) {
        let jump = pixels(view, pair[0].last().into_iter().chain(pair[1].first()));
        surface.line(&jump, 1, color);
    }
    let width = (view.cell() / 4).clamp(2, 5) as u16;
    if view.cell() >= LEGIBLE_CELL {
        // A dark edge keeps it apart from the characters under it.
        stretches
            .iter()
            .for_each(|&it| surface.line(&pixels(view, it), width + 4, Color::Background));
    }
    stretches.iter().for_each(|&stretch| surface.line(&pixels(view, stretch), width, color));
    surface.disc(view.center(start), 2 * width + 2, color);
    surface.disc(view.center(start), width + 1, Color::Background);
}

fn pixels<'a>(view: View, points: impl IntoIterator<Item = &'a Point2<i64>>) -> Vec<Point2> {
    let mut pixels = Vec::from_iter(points.into_iter().map(|&point| view.center(point)));
    pixels.dedup();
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
