//! The iterators over grids and views. They yield each cell with its point.

use alloc::vec;
use core::iter::FusedIterator;
use core::slice;

use super::{Grid, GridView, GridViewMut, Layout, Size};
use crate::{Orientation, Point};

/// An iterator over the coordinates of a grid's cells, in reading order.
#[derive(Clone, Debug)]
pub(crate) struct CoordinateIter<const N: usize> {
    next: [usize; N],
    size: Size<N>,
    remaining: usize,
}

impl<const N: usize> CoordinateIter<N> {
    #[inline]
    pub(crate) fn new(size: Size<N>) -> Self {
        Self { next: [0; N], size, remaining: size.volume() }
    }
}

impl<const N: usize> Iterator for CoordinateIter<N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        self.remaining = self.remaining.checked_sub(1)?;
        let current = self.next;
        // Count like an odometer: an axis that reaches its end goes back to 0 and carries.
        for axis in 0..N {
            self.next[axis] += 1;
            if self.next[axis] < self.size.0[axis] {
                break;
            }
            self.next[axis] = 0;
        }
        Some(current)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<const N: usize> ExactSizeIterator for CoordinateIter<N> {}

/// Converts the coordinates of a cell to a point. They fit, because a grid's lengths do.
#[inline]
pub(crate) fn to_point<const N: usize>(coordinates: [usize; N]) -> Point<i32, N> {
    Size(coordinates).to_point()
}

/// The cells of a grid or a view with their points, from [`Grid::cells`].
#[derive(Debug)]
pub struct Cells<'a, T, const N: usize> {
    view: GridView<'a, T, N>,
    coordinates: CoordinateIter<N>,
}

/// The cells of a grid or a view with their points, from [`Grid::cells_mut`].
#[derive(Debug)]
pub struct CellsMut<'a, T, const N: usize> {
    /// The buffer from index `passed` on. Safe code can lend cells only by moving forwards in it.
    rest: slice::IterMut<'a, T>,
    passed: usize,
    /// The view's layout, turned so that reading order runs forwards through the buffer.
    stored: Layout<N>,
    /// Turns a point of `stored` back into a point of the view.
    back: Orientation<N>,
    coordinates: CoordinateIter<N>,
}

/// The cells of a grid by value, with their points, from [`Grid::into_iter`].
#[derive(Clone, Debug)]
pub struct IntoCells<T, const N: usize> {
    cells: vec::IntoIter<T>,
    coordinates: CoordinateIter<N>,
}

impl<'a, T, const N: usize> Iterator for Cells<'a, T, N> {
    type Item = (Point<i32, N>, &'a T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let coordinates = self.coordinates.next()?;
        let index = self.view.layout.index_at(coordinates);
        Some((to_point(coordinates), &self.view.buffer[index]))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.coordinates.size_hint()
    }
}

impl<'a, T, const N: usize> Iterator for CellsMut<'a, T, N> {
    type Item = (Point<i32, N>, &'a mut T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let coordinates = self.coordinates.next()?;
        let index = self.stored.index_at(coordinates);
        let cell = self.rest.nth(index - self.passed)?;
        self.passed = index + 1;

        let point = self.back.apply_to_cell(to_point(coordinates), self.stored.size.to_point());
        Some((point, cell))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.coordinates.size_hint()
    }
}

impl<T, const N: usize> Iterator for IntoCells<T, N> {
    type Item = (Point<i32, N>, T);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let coordinates = self.coordinates.next()?;
        Some((to_point(coordinates), self.cells.next()?))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        self.coordinates.size_hint()
    }
}

impl<T, const N: usize> ExactSizeIterator for Cells<'_, T, N> {}
impl<T, const N: usize> ExactSizeIterator for CellsMut<'_, T, N> {}
impl<T, const N: usize> ExactSizeIterator for IntoCells<T, N> {}

impl<T, const N: usize> FusedIterator for Cells<'_, T, N> {}
impl<T, const N: usize> FusedIterator for CellsMut<'_, T, N> {}
impl<T, const N: usize> FusedIterator for IntoCells<T, N> {}

impl<T, const N: usize> Clone for Cells<'_, T, N> {
    fn clone(&self) -> Self {
        Self { view: self.view, coordinates: self.coordinates.clone() }
    }
}

impl<'a, T, const N: usize> IntoIterator for GridView<'a, T, N> {
    type Item = (Point<i32, N>, &'a T);
    type IntoIter = Cells<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        Cells { view: self, coordinates: CoordinateIter::new(self.layout.size) }
    }
}

/// The cells come in the order in which they are stored. See [`GridViewMut::cells_mut`].
impl<'a, T, const N: usize> IntoIterator for GridViewMut<'a, T, N> {
    type Item = (Point<i32, N>, &'a mut T);
    type IntoIter = CellsMut<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        let turn = self.layout.to_storage_order();
        let stored = self.layout.oriented(turn);
        CellsMut {
            rest: self.buffer.iter_mut(),
            passed: 0,
            stored,
            back: turn.inverse(),
            coordinates: CoordinateIter::new(stored.size),
        }
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Grid<T, N> {
    type Item = (Point<i32, N>, &'a T);
    type IntoIter = Cells<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a mut Grid<T, N> {
    type Item = (Point<i32, N>, &'a mut T);
    type IntoIter = CellsMut<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        self.cells_mut()
    }
}

impl<T, const N: usize> IntoIterator for Grid<T, N> {
    type Item = (Point<i32, N>, T);
    type IntoIter = IntoCells<T, N>;

    fn into_iter(self) -> Self::IntoIter {
        IntoCells { cells: self.cells.into_iter(), coordinates: CoordinateIter::new(self.size) }
    }
}

/// An iterator over a fixed number of items. If `items` ends early, the rest are default values.
pub(super) struct Padded<I> {
    items: I,
    remaining: usize,
}

impl<I> Padded<I> {
    pub(super) fn new(items: I, count: usize) -> Self {
        Self { items, remaining: count }
    }
}

impl<I: Iterator<Item: Default>> Iterator for Padded<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        Some(self.items.next().unwrap_or_default())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.remaining, Some(self.remaining))
    }
}

impl<I: DoubleEndedIterator<Item: Default>> DoubleEndedIterator for Padded<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.remaining = self.remaining.checked_sub(1)?;
        Some(self.items.next_back().unwrap_or_default())
    }
}

impl<I: Iterator<Item: Default>> ExactSizeIterator for Padded<I> {}
