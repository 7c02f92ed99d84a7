//! Grids as layers.

use grid_geometry::{BitGrid, Grid, GridView, Point2};
use rustc_hash::FxHashMap;

use super::{Drawable, points, widen, widen_box};
use crate::figure::cell::{Cell, Key, Kind};
use crate::figure::layer::{Content, Layer, Panel, Subject};
use crate::figure::viewpoint::Viewpoint;

// These limit the memory. A cell takes 4 bytes, and each different value about 100 while the layer
// is being built.
const MAX_CELLS: usize = 1 << 26;
const MAX_VALUES: usize = 1 << 23;
const MAX_BITS: usize = 1 << 30;

impl<T: Cell, const N: usize> Drawable for Grid<T, N> {
    fn layer(&self) -> Layer {
        self.view().layer()
    }
}

impl<T: Cell, const N: usize> Drawable for GridView<'_, T, N> {
    fn layer(&self) -> Layer {
        let cells = self.bounds().volume().unwrap_or(usize::MAX);
        if let Some(placeholder) = Layer::if_too_large(cells, MAX_CELLS, "cells") {
            return placeholder;
        }
        if T::KIND == Kind::Boolean { booleans_layer(*self) } else { values_layer(*self) }
    }
}

impl Drawable for BitGrid {
    fn layer(&self) -> Layer {
        let cells = self.width().saturating_mul(self.height());
        Layer::if_too_large(cells, MAX_BITS, "cells").unwrap_or_else(|| bits_layer(self.clone()))
    }
}

fn bits_layer(grid: BitGrid) -> Layer {
    let subject = Subject::Dots { name: "true", count: grid.count_ones() };
    let bounds = widen_box(grid.bounds());
    let panel = Panel { viewpoint: Viewpoint::Flat, bounds, content: Content::Bits(grid) };
    Layer { subject, panels: vec![panel] }
}

fn booleans_layer<T: Cell, const N: usize>(grid: GridView<'_, T, N>) -> Layer {
    let ones = grid.cells().filter(|(_, cell)| cell.key() == Some(1)).map(|(point, _)| point);
    if N == 2 {
        let mut flat = BitGrid::new(grid.size()[0] as usize, grid.size()[1] as usize);
        for point in ones {
            flat.set(Point2::new(point[0], point[1]), true);
        }
        return bits_layer(flat);
    }
    let mut layer = points::dots_layer("true", ones.map(widen));
    // Show the whole grid, and not only the box around its true cells.
    for panel in &mut layer.panels {
        panel.bounds = panel.viewpoint.project_box(widen_box(grid.bounds()));
    }
    layer
}

/// Replaces each cell with the index of its value among the grid's sorted values.
///
/// It takes two passes. The first gives each value an ID, in the order in which they appear. When
/// all values are known and sorted, the second replaces each ID with its index.
fn values_layer<T: Cell, const N: usize>(grid: GridView<'_, T, N>) -> Layer {
    const NO_ID: u32 = u32::MAX;
    let shown_key = |cell: &T| cell.key().filter(|&key| N == 2 || !T::KIND.is_clear(key));
    let mut id_of_key: FxHashMap<Key, u32> = FxHashMap::default();
    let mut cells = grid.map(|cell| match shown_key(cell) {
        Some(key) if id_of_key.len() <= MAX_VALUES => {
            let next_id = id_of_key.len() as u32;
            *id_of_key.entry(key).or_insert(next_id)
        }
        _ => NO_ID,
    });
    if let Some(placeholder) = Layer::if_too_large(id_of_key.len(), MAX_VALUES, "different values")
    {
        return placeholder;
    }

    let mut sorted = Vec::from_iter(id_of_key);
    sorted.sort_unstable();
    let mut index_of_id = vec![0; sorted.len()];
    for (index, &(_, id)) in (0..).zip(&sorted) {
        index_of_id[id as usize] = index;
    }

    // Empty cells get the index after the last value's, and their count is dropped.
    let empty = sorted.len() as u32;
    let mut counts = vec![0; sorted.len() + 1];
    for cell in cells.as_mut_slice() {
        *cell = index_of_id.get(*cell as usize).copied().unwrap_or(empty);
        counts[*cell as usize] += 1;
    }
    counts.pop();

    let keys = sorted.into_iter().map(|(key, _)| key).collect();
    Layer { subject: Subject::Values { kind: T::KIND, keys, counts }, panels: panels(cells, empty) }
}

/// Returns the panels for a grid of indices. In space, each shows the nearest cells that are not
/// `empty`.
fn panels<const N: usize>(indices: Grid<u32, N>, empty: u32) -> Vec<Panel> {
    let whole = widen_box(indices.bounds());
    if N == 2 {
        let size = Point2::new(indices.size()[0], indices.size()[1]);
        let flat = Grid::from_size_vec(size, indices.into_vec()).expect("it has the same size");
        let bounds = Viewpoint::Flat.project_box(whole);
        return vec![Panel { viewpoint: Viewpoint::Flat, bounds, content: Content::Values(flat) }];
    }
    let panel = |&viewpoint: &Viewpoint| {
        let bounds = viewpoint.project_box(whole);
        let mut nearest = Grid::from_size(bounds.size().map(|length| length as i32), empty);
        for (point, &index) in indices.cells().filter(|&(_, &index)| index != empty) {
            let place = viewpoint.project(widen(point)) - bounds.min();
            let seen = &mut nearest[place.map(|coordinate| coordinate as i32)];
            // Cells come in order of rising coordinates. So from +x and +z the last cell is the
            // nearest, and from -y the first is.
            if viewpoint != Viewpoint::AlongY || *seen == empty {
                *seen = index;
            }
        }
        Panel { viewpoint, bounds, content: Content::Values(nearest) }
    };
    Viewpoint::all_for::<N>().iter().map(panel).collect()
}
