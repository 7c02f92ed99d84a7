//! How each kind of layer looks.

mod cells;
mod dots;
mod lines;
mod pieces;

use grid_geometry::Bounds2;

use super::layer::{Content, Layer, Panel, Subject};
use super::legend::{Legend, color_of_depth, color_of_layer};
use super::view::View;
use crate::{Color, Surface};

/// Paints the layer that has this `index` in its figure. The first is the *base*, and the rest are
/// marks.
pub(super) fn layer(
    surface: &mut impl Surface,
    views: &[View],
    layer: &Layer,
    index: usize,
    legend: &Legend,
) {
    let color = color_of_layer(index);
    let is_base = index == 0;
    let mut panels = Vec::new();
    for panel in &layer.panels {
        if !panel.bounds.is_empty()
            && let Some(&view) = views.iter().find(|view| view.viewpoint == panel.viewpoint)
        {
            panels.push((view, panel));
        }
    }

    // A piece has the same colour in all panels, so they are painted together.
    if is_base && let Subject::Pieces { count, .. } = layer.subject {
        pieces::paint(surface, &panels, count);
        return;
    }
    for (view, Panel { bounds, content, .. }) in panels {
        match (content, &layer.subject) {
            (Content::Values(grid), Subject::Values { kind, keys, counts }) => {
                let panel = cells::GridPanel { grid, bounds: *bounds, kind: *kind, keys, counts };
                panel.paint(surface, view, legend, is_base);
            }
            (Content::Bits(bits), _) => dots::bits(surface, view, bits, color, is_base),
            (Content::Points(groups), _) => {
                let is_shaded = is_base && groups.len() > 1;
                let color_of = |depth| if is_shaded { color_of_depth(depth) } else { color };
                let groups =
                    groups.iter().enumerate().map(|(depth, points)| (color_of(depth), &points[..]));
                dots::points(surface, view, *bounds, &Vec::from_iter(groups), is_base);
            }
            (Content::Path(points), _) => lines::path(surface, view, points, color),
            (Content::Polygon(corners), _) => {
                lines::polygon(surface, view, corners, color, is_base)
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

/// Paints thick outlines with a dark edge, which sets them apart from the colours around them.
fn frames(surface: &mut impl Surface, areas: &[Bounds2], color: Color) {
    for area in areas {
        outline(surface, area.grow(4), Color::Background);
    }
    for area in areas {
        outline(surface, area.grow(2), color);
        outline(surface, *area, color);
    }
}

/// Paints a line that is two pixels wide along the edge of `area`.
fn outline(surface: &mut impl Surface, area: Bounds2, color: Color) {
    surface.fill(area.grow(1).subtract(area.grow(-1)), color);
}

/// Hashes a position. The result looks random, but is the same in every picture and on every run.
fn scrambled(column: usize, row: usize) -> u64 {
    /// 2^64 over the golden ratio, which mixes bits well.
    const MIX: u64 = 0x9e37_79b9_7f4a_7c15;
    let mixed = (((row as u64) << 32) | column as u64).wrapping_mul(MIX);
    let mixed = (mixed ^ (mixed >> 32)).wrapping_mul(MIX);
    mixed ^ (mixed >> 32)
}
