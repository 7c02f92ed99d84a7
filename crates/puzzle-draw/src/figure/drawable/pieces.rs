//! Lists of boxes or shapes, and the solutions of packings, as layers. Each thing in one is a
//! *piece*.

use std::cmp::Reverse;

use grid_geometry::{Bounds, Bounds2, Point, Region, Shape, Signed, Solution};

use super::{Coordinate, Drawable, Element, widen, widen_box};
use crate::figure::layer::{Content, Layer, Panel, Patch, Subject};
use crate::figure::viewpoint::Viewpoint;

/// This limits the memory. Each box takes 40 bytes in each panel.
const MAX_BOXES: usize = 1 << 22;

/// The index of a piece, and one of the boxes that it is made of.
type PieceBox<const N: usize> = (usize, Bounds<i64, N>);

/// Returns the layer for `count` pieces, which the legend calls `name`.
fn pieces_of_boxes<const N: usize>(
    name: &'static str,
    count: usize,
    mut boxes: impl Iterator<Item = PieceBox<N>>,
) -> Layer {
    let mut kept = Vec::from_iter(boxes.by_ref().take(MAX_BOXES));
    let total = kept.len() + boxes.count();
    if let Some(placeholder) = Layer::if_too_large(total, MAX_BOXES, "boxes or cells") {
        return placeholder;
    }
    kept.retain(|(_, bounds)| !bounds.is_empty());

    let panel = |&viewpoint: &Viewpoint| {
        // Later boxes are painted over earlier ones, so the nearest come last. Among equally near
        // boxes the smallest come last, so that a large one does not hide them.
        kept.sort_by_cached_key(|&(piece, bounds)| {
            let nearness = viewpoint.nearness(bounds.min()).max(viewpoint.nearness(bounds.max()));
            (nearness, Reverse(area(viewpoint.project_box(bounds))), piece)
        });
        let patch = |&(piece, bounds): &PieceBox<N>| Patch {
            bounds: viewpoint.project_box(bounds),
            piece: piece as u32,
        };
        let patches = Vec::from_iter(kept.iter().map(patch));
        let bounds = patches.iter().map(|patch| patch.bounds).fold(Bounds2::EMPTY, Bounds2::union);
        Panel { viewpoint, bounds, content: Content::Pieces(patches) }
    };
    let panels = Viewpoint::all_for::<N>().iter().map(panel).collect();
    Layer { subject: Subject::Pieces { name, count }, panels }
}

#[inline]
fn area(bounds: Bounds2<i64>) -> u128 {
    let length = |axis: usize| u128::from(bounds.max()[axis].abs_diff(bounds.min()[axis])) + 1;
    length(0).saturating_mul(length(1))
}

/// Returns the layer for pieces that are given as their cells.
fn pieces_of_cells<T: Coordinate, const N: usize>(
    name: &'static str,
    pieces: impl ExactSizeIterator<Item: Iterator<Item = Point<T, N>>>,
) -> Layer {
    let count = pieces.len();
    let boxes = pieces.enumerate().flat_map(|(piece, cells)| {
        cells.map(widen).map(move |cell| (piece, Bounds::new(cell, cell)))
    });
    pieces_of_boxes(name, count, boxes)
}

impl<T: Coordinate, const N: usize> Element for Bounds<T, N> {
    fn layer_of<'a>(boxes: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        pieces_of_boxes("boxes", boxes.len(), boxes.copied().map(widen_box).enumerate())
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

/// A shape has no place of its own, so shapes are laid out in rows. In space a row runs along both
/// x and y, so that no shape hides another from either side.
impl<T: Coordinate + Signed, const N: usize> Element for Shape<T, N> {
    fn layer_of<'a>(shapes: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a,
    {
        const MIN_PER_ROW: usize = 8;
        let shapes = Vec::from_iter(shapes);
        let longest = shapes.iter().flat_map(|shape| widen(shape.size()).0).max().unwrap_or(0);
        let per_row = shapes.len().isqrt().max(MIN_PER_ROW);
        let pitch = longest.saturating_add(1);
        let placed = shapes.iter().enumerate().map(|(index, shape)| {
            let (column, row) = (index % per_row, index / per_row);
            let corner: Point<i64, N> = Point::from_fn(|axis| {
                let slot = if axis == N - 1 { row } else { column };
                (slot as i64).saturating_mul(pitch)
            });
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
        // Show the cells that the solution leaves empty, too.
        let gaps = Bounds::from_points(self.gaps().iter().copied().map(widen));
        for panel in &mut layer.panels {
            panel.bounds = panel.bounds.union(panel.viewpoint.project_box(gaps));
        }
        layer
    }
}
