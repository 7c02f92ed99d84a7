//! Grids as layers.

use grid_geometry::{BitGrid, Bounds2, Grid, GridView, Point2};
use rustc_hash::FxHashMap;

use super::{Drawable, points, widen, widen_box};
use crate::figure::cell::{Cell, Key, Kind};
use crate::figure::layer::{Content, Layer, Panel, Subject};
use crate::figure::viewpoint::Viewpoint;

/// Each cell is kept in 4 bytes, and each different value takes about 100 on the way.
const MOST_CELLS: usize = 1 << 26;
const MOST_VALUES: usize = 1 << 23;
const MOST_BITS: usize = 1 << 30;

impl<T: Cell, const N: usize> Drawable for Grid<T, N> {
    fn layer(&self) -> Layer {
        self.view().layer()
    }
}

impl<T: Cell, const N: usize> Drawable for GridView<'_, T, N> {
    fn layer(&self) -> Layer {
        let cells = self.bounds().volume().unwrap_or(usize::MAX);
        if let Some(refusal) = Layer::refusal(cells, MOST_CELLS, "cells") {
            return refusal;
        }
        if T::KIND == Kind::Boolean { booleans(*self) } else { values(*self) }
    }
}

impl Drawable for BitGrid {
    fn layer(&self) -> Layer {
        let cells = self.width().saturating_mul(self.height());
        Layer::refusal(cells, MOST_BITS, "cells").unwrap_or_else(|| bits(self.clone()))
    }
}

fn bits(grid: BitGrid) -> Layer {
    let subject = Subject::Dots("true", grid.count_ones());
    let bounds = widen_box(grid.bounds());
    let panel = Panel { viewpoint: Viewpoint::Flat, bounds, content: Content::Bits(grid) };
    Layer { subject, panels: vec![panel] }
}

fn booleans<T: Cell, const N: usize>(grid: GridView<'_, T, N>) -> Layer {
    let ones = grid.cells().filter(|(_, cell)| cell.key() == Some(1)).map(|(point, _)| point);
    if N == 2 {
        let mut flat = BitGrid::new(grid.size()[0] as usize, grid.size()[1] as usize);
        for point in ones {
            flat.set(Point2::new(point[0], point[1]), true);
        }
        return bits(flat);
    }
    let mut layer = points::dots("true", ones.map(widen));
    for panel in &mut layer.panels {
        panel.bounds = panel.viewpoint.project_box(widen_box(grid.bounds()));
    }
    layer
}

fn values<T: Cell, const N: usize>(grid: GridView<'_, T, N>) -> Layer {
    let shown_key = |cell: &T| cell.key().filter(|&key| N == 2 || !T::KIND.is_clear(key));
    // The values are first numbered as they come, and then again in their order.
    let mut numbers: FxHashMap<Key, u32> = FxHashMap::default();
    let mut indices = grid.map(|cell| match shown_key(cell) {
        Some(key) if numbers.len() <= MOST_VALUES => {
            let next = numbers.len() as u32;
            *numbers.entry(key).or_insert(next)
        }
        _ => u32::MAX,
    });
    if let Some(refusal) = Layer::refusal(numbers.len(), MOST_VALUES, "different values") {
        return refusal;
    }
    let mut sorted = Vec::from_iter(numbers);
    sorted.sort_unstable();
    let mut index_of_number = vec![0; sorted.len()];
    for (index, &(_, number)) in (0..).zip(&sorted) {
        index_of_number[number as usize] = index;
    }

    let empty = sorted.len() as u32;
    let mut counts = vec![0; sorted.len() + 1];
    for cell in indices.as_mut_slice() {
        *cell = index_of_number.get(*cell as usize).copied().unwrap_or(empty);
        counts[*cell as usize] += 1;
    }
    counts.pop();
    let keys = sorted.into_iter().map(|(key, _)| key).collect();
    Layer {
        subject: Subject::Values { kind: T::KIND, keys, counts },
        panels: panels(indices, empty),
    }
}

fn panels<const N: usize>(indices: Grid<u32, N>, empty: u32) -> Vec<Panel> {
    let whole = widen_box(indices.bounds());
    if N == 2 {
        let size = Point2::new(indices.size()[0], indices.size()[1]);
        let flat = Grid::from_size_vec(size, indices.into_vec()).expect("it has the same size");
        let bounds = Viewpoint::Flat.project_box(whole);
        return vec![Panel { viewpoint: Viewpoint::Flat, bounds, content: Content::Values(flat) }];
    }
    let panel = |&viewpoint: &Viewpoint| {
        let bounds: Bounds2<i64> = viewpoint.project_box(whole);
        let mut nearest = Grid::from_size(bounds.size().map(|length| length as i32), empty);
        for (point, &index) in indices.cells().filter(|&(_, &index)| index != empty) {
            let place = viewpoint.project(widen(point)) - bounds.min();
            let seen = &mut nearest[place.map(|at| at as i32)];
            // Cells come with each coordinate rising, so only from -y is the first the nearest.
            if viewpoint != Viewpoint::AlongY || *seen == empty {
                *seen = index;
            }
        }
        Panel { viewpoint, bounds, content: Content::Values(nearest) }
    };
    Viewpoint::all_for::<N>().iter().map(panel).collect()
}
