//! Shapes to and from grids and patterns.

use crate::{BitGrid, Grid, Pattern, Shape, Shape2};

impl<const N: usize> Shape<i32, N> {
    /// The smallest grid that holds the shape, with `true` at its points.
    ///
    /// # Panics
    /// If that has more cells than a `usize` can count.
    pub fn to_grid(&self) -> Grid<bool, N> {
        let mut grid = Grid::from_size(self.size, false);
        for point in self {
            grid[point] = true;
        }
        grid
    }
}

impl Shape2 {
    /// The smallest bit grid that holds the shape, set at its points.
    #[inline]
    pub fn to_bit_grid(&self) -> BitGrid {
        let mut grid = BitGrid::new(self.size.x() as usize, self.size.y() as usize);
        for point in self {
            grid.set(point, true);
        }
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
    /// The shape of the cells that are not wildcards.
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
