//! Taking a grid apart into windows, tiles and slices, and making a larger one from parts.

use super::iter::{CoordinateIter, to_point};
use super::{Grid, GridError, GridView, GridViewMut, Size};
use crate::{Bounds, Point};

impl<'a, T, const N: usize> GridView<'a, T, N> {
    /// Every box of this size that fits, with its corner, in reading order. They overlap. There are
    /// none if a length is not positive.
    pub fn windows(
        self,
        size: Point<i32, N>,
    ) -> impl ExactSizeIterator<Item = (Point<i32, N>, Self)> + Clone {
        self.boxes(size, Point::ONE)
    }

    /// The boxes of this size that lie side by side from the origin, with their corners, in reading
    /// order. Cells that are left over at the far sides do not belong to any box.
    #[doc(alias = "chunks")]
    pub fn tiles(
        self,
        size: Point<i32, N>,
    ) -> impl ExactSizeIterator<Item = (Point<i32, N>, Self)> + Clone {
        self.boxes(size, size)
    }

    /// The boxes of this size that fit, with their corners `spacing` apart.
    fn boxes(
        self,
        size: Point<i32, N>,
        spacing: Point<i32, N>,
    ) -> impl ExactSizeIterator<Item = (Point<i32, N>, Self)> + Clone {
        let size = Size::from_point(size).unwrap_or_default();
        let counts = self.layout.size.room_for(size).map(|room| {
            Size(core::array::from_fn(|axis| room.0[axis].div_ceil(spacing[axis] as usize)))
        });
        CoordinateIter::new(counts.unwrap_or_default()).map(move |place| {
            let corner = to_point(place) * spacing;
            (corner, Self { layout: self.layout.part(corner, size), ..self })
        })
    }

    /// A copy of the cells within `bounds`. Coordinates wrap around the sides, so the box may reach
    /// outside the view. `None` if the view is empty.
    ///
    /// # Panics
    /// If a side of the box is longer than `i32::MAX`.
    pub fn cropped_wrapping(self, bounds: Bounds<i32, N>) -> Option<Grid<T, N>>
    where
        T: Clone,
    {
        if self.layout.size.volume() == 0 {
            return None;
        }
        let cells = bounds.points().map(|point| self.get_wrapping(point).cloned());
        Grid::from_size_vec(bounds.size(), cells.collect::<Option<_>>()?).ok()
    }

    /// A copy with `margin` cells of `value` added on every side.
    ///
    /// # Panics
    /// If a side would be longer than `i32::MAX`.
    #[track_caller]
    pub fn padded(self, margin: usize, value: T) -> Grid<T, N>
    where
        T: Clone,
    {
        let lengths =
            self.layout.size.0.map(|length| length.saturating_add(margin.saturating_mul(2)));
        let mut grid = Grid::from_size(Size::expect(lengths).to_point(), value);
        grid.paste(Point::splat(margin as i32), self);
        grid
    }
}

impl<T, const N: usize> Grid<T, N> {
    /// The same as [`GridView::windows`].
    pub fn windows(
        &self,
        size: Point<i32, N>,
    ) -> impl ExactSizeIterator<Item = (Point<i32, N>, GridView<'_, T, N>)> + Clone {
        self.view().windows(size)
    }

    /// The same as [`GridView::tiles`].
    pub fn tiles(
        &self,
        size: Point<i32, N>,
    ) -> impl ExactSizeIterator<Item = (Point<i32, N>, GridView<'_, T, N>)> + Clone {
        self.view().tiles(size)
    }

    /// The same as [`GridView::cropped_wrapping`].
    pub fn cropped_wrapping(&self, bounds: Bounds<i32, N>) -> Option<Self>
    where
        T: Clone,
    {
        self.view().cropped_wrapping(bounds)
    }

    /// The same as [`GridView::padded`].
    #[must_use]
    #[track_caller]
    pub fn padded(&self, margin: usize, value: T) -> Self
    where
        T: Clone,
    {
        self.view().padded(margin, value)
    }

    /// Joins a grid of tiles, which must all have the same size, into one grid.
    ///
    /// ```
    /// use grid_geometry::{Grid, Orientation2};
    ///
    /// let tile: Grid<char> = "#.\n..".parse()?;
    /// let tiles = Grid::from_vec(2, 1, vec![tile.view(), tile.oriented(Orientation2::ROTATE_180)])?;
    /// assert_eq!(Grid::from_tiles(&tiles)?.to_string(), "#...\n...#");
    /// # Ok::<(), grid_geometry::GridError>(())
    /// ```
    #[doc(alias = "mosaic", alias = "concatenate")]
    pub fn from_tiles(tiles: &Grid<GridView<'_, T, N>, N>) -> Result<Self, GridError>
    where
        T: Clone,
    {
        let Some(first) = tiles.cells.first() else { return Ok(Self::default()) };
        if tiles.cells.iter().any(|tile| tile.size() != first.size()) {
            return Err(GridError::UnequalTiles);
        }

        let lengths = Point(tiles.size.0).zip(Point(first.layout.size.0), usize::saturating_mul);
        let size = Size::new(lengths.0)?;
        let Some(filler) = first.get(Point::ZERO) else {
            return Self::from_size_vec(size.to_point(), alloc::vec![]);
        };
        let mut grid = Self::from_size(size.to_point(), filler.clone());
        for (place, &tile) in tiles {
            grid.paste(place * first.size(), tile);
        }
        Ok(grid)
    }
}

/// Defines `slice` for each dimension separately, because stable Rust cannot write `N - 1` in a
/// type.
macro_rules! slices {
    ($($n:literal to $m:literal),*) => {$(
        impl<'a, T> GridView<'a, T, $n> {
            /// The cells whose coordinate on `axis` is `at`, as a view without that axis: a layer
            /// of a volume, or a row or column of a rectangle. `None` if `axis` or `at` is out of
            /// range.
            #[doc(alias = "layer", alias = "row", alias = "column")]
            pub fn slice(self, axis: usize, at: i32) -> Option<GridView<'a, T, $m>> {
                Some(GridView { layout: self.layout.slice(axis, at)?, buffer: self.buffer })
            }
        }

        impl<'a, T> GridViewMut<'a, T, $n> {
            /// The same as [`GridView::slice`].
            pub fn slice(self, axis: usize, at: i32) -> Option<GridViewMut<'a, T, $m>> {
                Some(GridViewMut { layout: self.layout.slice(axis, at)?, buffer: self.buffer })
            }
        }

        impl<T> Grid<T, $n> {
            /// The same as [`GridView::slice`].
            pub fn slice(&self, axis: usize, at: i32) -> Option<GridView<'_, T, $m>> {
                self.view().slice(axis, at)
            }
        }
    )*};
}

slices!(2 to 1, 3 to 2, 4 to 3, 5 to 4, 6 to 5);
