//! What `for` loops over grids and views give: each cell with its point.

use alloc::vec;
use core::iter::FusedIterator;
use core::slice;

use super::{Grid, GridView, GridViewMut, Layout, Size};
use crate::{Orientation, Point};

/// Counts through the points of a grid in reading order.
#[derive(Clone, Debug)]
pub(crate) struct Walk<const N: usize> {
    at: [usize; N],
    size: Size<N>,
    left: usize,
}

impl<const N: usize> Walk<N> {
    #[inline]
    pub(crate) fn new(size: Size<N>) -> Self {
        Self { at: [0; N], size, left: size.volume() }
    }
}

impl<const N: usize> Iterator for Walk<N> {
    type Item = [usize; N];

    #[inline]
    fn next(&mut self) -> Option<[usize; N]> {
        self.left = self.left.checked_sub(1)?;
        let current = self.at;
        for axis in 0..N {
            self.at[axis] += 1;
            if self.at[axis] < self.size.0[axis] {
                break;
            }
            self.at[axis] = 0;
        }
        Some(current)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<const N: usize> ExactSizeIterator for Walk<N> {}

#[inline]
pub(crate) fn point<const N: usize>(at: [usize; N]) -> Point<i32, N> {
    Size(at).to_point()
}

/// The cells of a grid or a view with their points, from [`Grid::cells`].
#[derive(Debug)]
pub struct Cells<'a, T, const N: usize> {
    view: GridView<'a, T, N>,
    walk: Walk<N>,
}

/// The cells of a grid or a view with their points, from [`Grid::cells_mut`].
#[derive(Debug)]
pub struct CellsMut<'a, T, const N: usize> {
    /// The buffer from index `passed` on. Safe code can lend cells only by moving forwards in it.
    rest: slice::IterMut<'a, T>,
    passed: usize,
    /// The view, turned so that its reading order is that of the buffer, and the way back.
    stored: Layout<N>,
    back: Orientation<N>,
    walk: Walk<N>,
}

/// The cells that a grid gives up, with their points.
#[derive(Clone, Debug)]
pub struct IntoCells<T, const N: usize> {
    cells: vec::IntoIter<T>,
    walk: Walk<N>,
}

macro_rules! iterator {
    ($name:ident $(<$life:lifetime>)?, $cell:ty, |$this:ident, $at:ident| $item:expr) => {
        impl<$($life,)? T, const N: usize> Iterator for $name<$($life,)? T, N> {
            type Item = (Point<i32, N>, $cell);

            #[inline]
            fn next(&mut self) -> Option<Self::Item> {
                let ($at, $this) = (self.walk.next()?, self);
                Some($item)
            }

            #[inline]
            fn size_hint(&self) -> (usize, Option<usize>) {
                self.walk.size_hint()
            }
        }

        impl<$($life,)? T, const N: usize> ExactSizeIterator for $name<$($life,)? T, N> {}
        impl<$($life,)? T, const N: usize> FusedIterator for $name<$($life,)? T, N> {}
    };
}

iterator!(Cells<'a>, &'a T, |this, at| (
    point(at),
    &this.view.buffer[this.view.layout.index_at(at)]
));
iterator!(IntoCells, T, |this, at| (point(at), this.cells.next()?));
iterator!(CellsMut<'a>, &'a mut T, |this, at| {
    let index = this.stored.index_at(at);
    let cell = this.rest.nth(index - this.passed)?;
    this.passed = index + 1;
    (this.back.apply_to_cell(point(at), this.stored.size.to_point()), cell)
});

impl<T, const N: usize> Clone for Cells<'_, T, N> {
    fn clone(&self) -> Self {
        Self { view: self.view, walk: self.walk.clone() }
    }
}

impl<'a, T, const N: usize> IntoIterator for GridView<'a, T, N> {
    type Item = (Point<i32, N>, &'a T);
    type IntoIter = Cells<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        Cells { view: self, walk: Walk::new(self.layout.size) }
    }
}

/// In the order of storage; see [`GridViewMut::cells_mut`].
impl<'a, T, const N: usize> IntoIterator for GridViewMut<'a, T, N> {
    type Item = (Point<i32, N>, &'a mut T);
    type IntoIter = CellsMut<'a, T, N>;

    fn into_iter(self) -> Self::IntoIter {
        let turn = self.layout.to_storage_order();
        let stored = self.layout.oriented(turn);
        let (rest, walk) = (self.buffer.iter_mut(), Walk::new(stored.size));
        CellsMut { rest, passed: 0, stored, back: turn.inverse(), walk }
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
        IntoCells { cells: self.cells.into_iter(), walk: Walk::new(self.size) }
    }
}

/// So many items of an iterator, with the default for those that it lacks.
pub(super) struct Padded<I> {
    items: I,
    left: usize,
}

impl<I> Padded<I> {
    pub(super) fn new(items: I, count: usize) -> Self {
        Self { items, left: count }
    }
}

impl<I: Iterator<Item: Default>> Iterator for Padded<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        self.left = self.left.checked_sub(1)?;
        Some(self.items.next().unwrap_or_default())
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.left, Some(self.left))
    }
}

impl<I: DoubleEndedIterator<Item: Default>> DoubleEndedIterator for Padded<I> {
    fn next_back(&mut self) -> Option<I::Item> {
        self.left = self.left.checked_sub(1)?;
        Some(self.items.next_back().unwrap_or_default())
    }
}

impl<I: Iterator<Item: Default>> ExactSizeIterator for Padded<I> {}
