//! A set that can tell quickly whether it contains a point.

use alloc::vec::Vec;

use hashbrown::HashSet;
use rustc_hash::FxBuildHasher;

use super::MAX_CELLS;
use super::cost::Outline;
use crate::solve::align::error::AlignError;
use crate::solve::align::sets::Sets;
use crate::{Bounds, Point};

/// A set is dense if its bounding box has no more than about this many cells for each point.
const CELLS_PER_POINT_IF_DENSE: usize = 1024;

/// A dense set has a bit for each cell of its bounding box. A sparse set has a hash set, and no
/// bits.
pub(super) struct SceneSet<'a, const N: usize> {
    pub(super) points: &'a [Point<i32, N>],
    pub(super) outline: Outline<N>,
    /// The [`strides`] of `bits`.
    strides: Point<i64, N>,
    bits: Vec<u64>,
    hashed: HashSet<Point<i64, N>, FxBuildHasher>,
}

impl<'a, const N: usize> SceneSet<'a, N> {
    /// Fails if the set has the same point twice.
    pub(super) fn new(sets: &'a Sets<N>, set: usize) -> Result<Self, AlignError> {
        let points = sets.set(set);
        let mut scene = Self {
            points,
            outline: Outline::of(points),
            strides: Point::ZERO,
            bits: Vec::new(),
            hashed: HashSet::with_hasher(FxBuildHasher),
        };
        let is_dense =
            |cells| cells <= MAX_CELLS && cells / CELLS_PER_POINT_IF_DENSE <= points.len();
        match scene.outline.bounds.volume() {
            Some(cells) if is_dense(cells) => {
                scene.strides = strides(scene.outline.bounds);
                scene.bits = alloc::vec![0; cells.div_ceil(64)];
            }
            _ => scene.hashed.reserve(points.len()),
        }

        for (index, point) in points.iter().enumerate() {
            let widened = point.map(i64::from);
            if scene.contains(widened) {
                let first = points.iter().position(|earlier| earlier == point).unwrap_or(index);
                return Err(AlignError::RepeatedPoint { set, first, second: index });
            }
            scene.insert(widened);
        }
        Ok(scene)
    }

    #[inline]
    fn insert(&mut self, point: Point<i64, N>) {
        let bit = self.bit_index(point);
        if let Some(word) = self.bits.get_mut(bit / 64) {
            *word |= 1 << (bit % 64);
        } else {
            self.hashed.insert(point);
        }
    }

    #[inline]
    pub(super) fn contains(&self, point: Point<i64, N>) -> bool {
        if !self.outline.bounds.contains(point) {
            return false;
        }
        // The bounds check of `get` also tells a dense set from a sparse one.
        let bit = self.bit_index(point);
        match self.bits.get(bit / 64) {
            Some(word) => (word >> (bit % 64)) & 1 == 1,
            None => self.hashed.contains(&point),
        }
    }

    #[inline]
    fn bit_index(&self, point: Point<i64, N>) -> usize {
        (point - self.outline.bounds.min()).dot(self.strides) as usize
    }
}

/// Returns how far the index in reading order moves for one step along each axis of a box. For a
/// box of 4 x 3 x 2 cells, that is (1, 4, 12).
pub(super) fn strides<const N: usize>(bounds: Bounds<i64, N>) -> Point<i64, N> {
    let size = bounds.size();
    Point::from_fn(|axis| size.0[..axis].iter().product())
}
