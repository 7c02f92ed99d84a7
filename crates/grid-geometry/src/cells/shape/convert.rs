//! Shapes to and from grids and patterns.

use crate::{BitGrid, Grid, Pattern, Shape, Shape2};

impl<const N: usize> Shape<i32, N> {
    /// The smallest box round it, `true` at its points.
    ///
    /// # Panics
    /// If that has more cells than a `usize` counts.
    pub fn to_grid(&self) -> Grid<bool, N> {
        let mut grid = Grid::from_size(self.size, false);
        self.iter().for_each(|point| grid[point] = true);
        grid
    }
}

impl Shape2 {
    /// The smallest rectangle round it, set at its points.
    #[inline]
    pub fn to_bit_grid(&self) -> BitGrid {
        let mut grid = BitGrid::new(self.size.x() as usize, self.size.y() as usize);
        self.iter().for_each(|point| grid.set(point, true));
        grid
    }
}

impl BitGrid {
    /// The shape of the cells that are set.
    #[inline]
    pub fn to_shape(&self) -> Shape2 {
        self.ones().collect()
    }
}

impl<T, const N: usize> Pattern<T, N> {
    /// The shape of the cells that are no wildcards.
    pub fn to_shape(&self) -> Shape<i32, N> {
        self.cells().map(|(point, _)| point).collect()
    }
}

/// The shape's cells must be `true`, and the rest of its box matches anything.
impl<const N: usize> From<&Shape<i32, N>> for Pattern<bool, N> {
    fn from(shape: &Shape<i32, N>) -> Self {
        Self::from_iter(shape.into_iter().map(|point| (point, true)))
    }
}
