//! Lists of boxes or shapes, and the solutions of packings, as layers. Each thing in one is a *piece*.

use std::cmp::Reverse;

use grid_geometry::{Bounds, Bounds2, Point, Region, Shape, Signed, Solution};

use super::{Coordinate, Drawable, Element, widen, widen_box};
use crate::figure::layer::{Content, Layer, Panel, Patch, Subject};
use crate::figure::viewpoint::Viewpoint;

/// A part is kept once for each panel, in 40 bytes.
const MOST_PARTS: usize = 1 << 22;

/// A box that belongs to the piece with this index.
type Part<const N: usize> = (usize, Bounds<i64, N>);

fn pieces<const N: usize>(
    name: &'static str,
    count: usize,
    mut parts: impl Iterator<Item = Part<N>>,
) -> Layer {
    let mut kept = Vec::from_iter(parts.by_ref().take(MOST_PARTS));
    if let Some(refusal) = Layer::refusal(kept.len() + parts.count(), MOST_PARTS, "boxes or cells")
    {
        return refusal;
    }
    kept.retain(|(_, part)| !part.is_empty());

    let panel = |&viewpoint: &Viewpoint| {
        // The nearest come last. Of those that are equally near, a large one must not hide a small one.
        kept.sort_by_cached_key(|&(piece, part)| {
            let nearness = viewpoint.nearness(part.min()).max(viewpoint.nearness(part.max()));
            (nearness, Reverse(area(viewpoint.project_box(part))), piece)
        });
        let patch = |&(piece, part): &Part<N>| Patch {
            bounds: viewpoint.project_box(part),
            piece: piece as u32,
        };
        let patches = Vec::from_iter(kept.iter().map(patch));
        let bounds = patches.iter().map(|it| it.bounds).fold(Bounds2::EMPTY, Bounds2::union);
        Panel { viewpoint, bounds, content: Content::Pieces(patches) }
    };
    let panels = Viewpoint::all_for::<N>().iter().map(panel).collect();
    Layer { subject: Subject::Pieces(name, count), panels }
}

#[inline]
fn area(bounds: Bounds2<i64>) -> u128 {
    let length = |axis: usize| u128::from(bounds.max()[axis].abs_diff(bounds.min()[axis])) + 1;
    length(0).saturating_mul(length(1))
}

/// Pieces that are given as their cells.
fn pieces_of_cells<T: Coordinate, const N: usize>(
    name: &'static str,
    all: impl ExactSizeIterator<Item: Iterator<Item = Point<T, N>>>,
) -> Layer {
    let count = all.len();
    let parts = all.enumerate().flat_map(|(piece, cells)| {
        cells.map(widen).map(move |cell| (piece, Bounds::new(cell, cell)))
    });
    pieces(name, count, parts)
}

impl<T: Coordinate, const N: usize> Element for Bounds<T, N> {
    fn layer_of<'a>(boxes: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        pieces("boxes", boxes.len(), boxes.copied().map(widen_box).enumerate())
    }
}

impl<T: Coordinate + Signed, const N: usize> Element for Region<T, N> {
    fn layer_of<'a>(regions: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        pieces_of_cells("regions", regions.map(|region| region.points().iter().copied()))
    }
}

impl<T: Coordinate, const N: usize> Element for Vec<Point<T, N>> {
    fn layer_of<'a>(lists: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        pieces_of_cells("lists of points", lists.map(|points| points.iter().copied()))
    }
}

/// A shape has no place of its own, so shapes are laid out in rows. In space a row runs along both x
/// and y, so that no shape hides another from either side.
impl<T: Coordinate + Signed, const N: usize> Element for Shape<T, N> {
    fn layer_of<'a>(shapes: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        const LEAST_PER_ROW: usize = 8;
        let shapes = Vec::from_iter(shapes);
        let longest = shapes.iter().flat_map(|shape| widen(shape.size()).0).max().unwrap_or(0);
        let per_row = shapes.len().isqrt().max(LEAST_PER_ROW);
        let placed = shapes.iter().enumerate().map(|(index, shape)| {
            let slot = |axis| if axis + 1 < N { index % per_row } else { index / per_row };
            let corner = move |axis| (slot(axis) as i64).saturating_mul(longest.saturating_add(1));
            let corner: Point<i64, N> = Point::from_fn(corner);
            shape.iter().map(widen).map(move |cell| {
                Point::<i64, N>::from_fn(|axis| cell[axis].saturating_add(corner[axis]))
            })
        });
        pieces_of_cells("shapes, side by side", placed)
    }
}

impl<T: Coordinate + Signed, const N: usize> Drawable for Solution<T, N> {
    fn layer(&self) -> Layer {
        let cells = self.pieces().iter().map(|piece| piece.cells.iter().copied());
        let mut layer = pieces_of_cells("pieces", cells);
        let gaps = Bounds::from_points(self.gaps().iter().copied().map(widen));
        for panel in &mut layer.panels {
            panel.bounds = panel.bounds.union(panel.viewpoint.project_box(gaps));
        }
        layer
    }
}
