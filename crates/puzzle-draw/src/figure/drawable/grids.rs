//! Grids as layers.

use grid_geometry::{BitGrid, Bounds2, Grid, GridView, Point2};

use super::{Drawable, points, widen, widen_box};
use crate::figure::cell::{Cell, Key, Kind};
use crate::figure::layer::{Content, Layer, Panel, Subject};
use crate::figure::viewpoint::Viewpoint;

/// Each cell is kept in 4 bytes, and each different value in 20.
const MOST_CELLS: usize = 1 << 26;
const MOST_NUMBERS: usize = 1 << 25;
const MOST_BITS: usize = 1 << 30;

impl<T: Cell, const N: usize> Drawable for Grid<T, N> {
    fn layer(&self) -> Layer {
        self.view().layer()
    }
}

impl<T: Cell, const N: usize> Drawable for GridView<'_, T, N> {
    fn layer(&self) -> Layer {
        let limit = if Kind::NUMBERS.contains(&T::KIND) { MOST_NUMBERS } else { MOST_CELLS };
        let cells = self.bounds().volume().unwrap_or(usize::MAX);
        if let Some(refusal) = Layer::refusal(cells, limit, "cells") {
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
    let mut distinct = Distinct::new();
    for row in grid.rows() {
        for key in row.filter_map(shown_key) {
            distinct.add(key);
        }
    }
    let keys = distinct.into_sorted();

    let empty = keys.len() as u32;
    let mut counts = vec![0; keys.len()];
    let mut recent = Recent::new();
    let indices = grid.map(|cell| {
        let Some(key) = shown_key(cell) else { return empty };
        let index = recent.get_or(key, || keys.partition_point(|&other| other < key) as u32);
        counts[index as usize] += 1;
        index
    });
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

/// What was worked out for the latest key with each lowest byte. Most grids have so few different
/// values that this has them all.
struct Recent([Option<(Key, u32)>; 256]);

impl Recent {
    #[inline]
    fn new() -> Self {
        Self([None; 256])
    }

    #[inline]
    fn get_or(&mut self, key: Key, work_out: impl FnOnce() -> u32) -> u32 {
        match &mut self.0[usize::from(key as u8)] {
            Some((known, value)) if *known == key => *value,
            slot => slot.insert((key, work_out())).1,
        }
    }
}

/// Collects keys, and drops repeats on the way so that a few values take little memory.
struct Distinct {
    keys: Vec<Key>,
    /// At this length the repeats are next dropped.
    limit: usize,
    recent: Recent,
}

impl Distinct {
    const LEAST_LIMIT: usize = 1 << 16;

    #[inline]
    fn new() -> Self {
        Self { keys: Vec::new(), limit: Self::LEAST_LIMIT, recent: Recent::new() }
    }

    #[inline]
    fn add(&mut self, key: Key) {
        self.recent.get_or(key, || {
            self.keys.push(key);
            0
        });
        if self.keys.len() >= self.limit {
            self.drop_repeats();
        }
    }

    #[inline]
    fn drop_repeats(&mut self) {
        self.keys.sort_unstable();
        self.keys.dedup();
        self.limit = Self::LEAST_LIMIT.max(2 * self.keys.len());
    }

    #[inline]
    fn into_sorted(mut self) -> Vec<Key> {
        self.drop_repeats();
        self.keys.shrink_to_fit();
        self.keys
    }
}
