//! The points next to a point.

use core::ops::Range;

use crate::{Point, Scalar};

impl<T: Scalar, const N: usize> Point<T, N> {
    /// The `2N` points one orthogonal step away, except any that do not fit in the type.
    ///
    /// ```
    /// # use grid_geometry::{Point2, Point3};
    /// assert_eq!(Point3::new(0, 0, 0).orthogonal_neighbors().count(), 6);
    /// assert_eq!(Point2::new(0_u8, 0).orthogonal_neighbors().count(), 2);
    /// ```
    #[doc(alias = "orthogonal_neighbours", alias = "von_neumann")]
    #[inline]
    pub fn orthogonal_neighbors(self) -> impl Iterator<Item = Self> + Clone {
        self.around(Steps::<false>)
    }

    /// The 3<sup>N</sup> - 1 points one king's move away, except any that do not fit in the type.
    ///
    /// ```
    /// # use grid_geometry::Point;
    /// assert_eq!(Point([0, 0, 0, 0]).neighbors().count(), 80);
    /// ```
    #[doc(alias = "neighbours", alias = "moore")]
    #[inline]
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        self.around(Steps::<true>)
    }

    #[inline(always)]
    fn around<const DIAGONAL: bool>(
        self,
        steps: Steps<DIAGONAL>,
    ) -> impl Iterator<Item = Self> + Clone {
        let has_all = self.checked_sub(Self::ONE).and(self.checked_add(Self::ONE)).is_some();
        // An unsigned type has no -1, so a step is split into a part to add and a part to subtract.
        // For example, (1, -1) is (1, 0) minus (0, 1).
        let part = |step: Point<i32, N>, sign| {
            step.map(|coordinate| if coordinate == sign { T::ONE } else { T::ZERO })
        };
        steps.visit(
            has_all,
            move |step| self + part(step, 1) - part(step, -1),
            move |step| self.checked_add(part(step, 1))?.checked_sub(part(step, -1)),
        )
    }
}

/// The steps are kept in a table for up to this many dimensions.
const MAX_TABLE_DIMENSIONS: usize = 4;
const TABLE_LENGTH: usize = Steps::<true>::count(MAX_TABLE_DIMENSIONS);

/// The steps from a point to its neighbours.
///
/// Without `DIAGONAL`, their order is -x, x, -y, y and so on. With it, they come in reading order.
#[derive(Clone, Copy)]
pub(crate) struct Steps<const DIAGONAL: bool>;

impl<const DIAGONAL: bool> Steps<DIAGONAL> {
    /// Returns an iterator over the neighbours of one point.
    ///
    /// `checked` turns a step into a neighbour, or into `None` if there is none. But nearly every
    /// point has all its neighbours. If `has_all` says so, the iterator calls `unchecked` instead,
    /// because the compiler can unroll a loop that skips nothing.
    #[inline(always)]
    pub(crate) fn visit<Neighbor, const N: usize>(
        self,
        has_all: bool,
        unchecked: impl Fn(Point<i32, N>) -> Neighbor + Clone,
        checked: impl Fn(Point<i32, N>) -> Option<Neighbor> + Clone,
    ) -> impl Iterator<Item = Neighbor> + Clone {
        let indices = 0..const { Self::count(N) };
        Neighbors::<_, _, DIAGONAL, N> { indices, has_all, unchecked, checked }
    }

    const fn count(dimensions: usize) -> usize {
        if DIAGONAL { 3_usize.saturating_pow(dimensions as u32) - 1 } else { 2 * dimensions }
    }

    const fn nth<const N: usize>(index: usize) -> Point<i32, N> {
        let mut step = [0; N];
        if DIAGONAL {
            // Count in base 3 with the digits -1, 0 and 1. Skip the middle number, which is all
            // zeros.
            let mut number = if index < Self::count(N) / 2 { index } else { index + 1 };
            let mut axis = 0;
            while axis < N {
                step[axis] = (number % 3) as i32 - 1;
                number /= 3;
                axis += 1;
            }
        } else {
            step[index / 2] = if index.is_multiple_of(2) { -1 } else { 1 };
        }
        Point(step)
    }

    /// Returns the same as [`nth`](Self::nth), but from a table if there are few dimensions.
    #[inline(always)]
    fn look_up<const N: usize>(index: usize) -> Point<i32, N> {
        let table: &[Point<i32, N>; TABLE_LENGTH] = const {
            &{
                let mut table = [Point::ZERO; TABLE_LENGTH];
                let mut index = 0;
                while index < table.len() && index < Self::count(N) {
                    table[index] = Self::nth(index);
                    index += 1;
                }
                table
            }
        };
        if N <= MAX_TABLE_DIMENSIONS { table[index] } else { Self::nth(index) }
    }
}

/// The iterator of [`Steps::visit`].
#[derive(Clone)]
struct Neighbors<Unchecked, Checked, const DIAGONAL: bool, const N: usize> {
    /// The steps that are still to come.
    indices: Range<usize>,
    has_all: bool,
    unchecked: Unchecked,
    checked: Checked,
}

/// The methods that stop early all go through `find_map`. It tests `has_all` once, where the
/// standard ones would test it at each step, and both of its loops are simple enough to unroll.
impl<Neighbor, Unchecked, Checked, const DIAGONAL: bool, const N: usize> Iterator
    for Neighbors<Unchecked, Checked, DIAGONAL, N>
where
    Unchecked: Fn(Point<i32, N>) -> Neighbor,
    Checked: Fn(Point<i32, N>) -> Option<Neighbor>,
{
    type Item = Neighbor;

    #[inline(always)]
    fn next(&mut self) -> Option<Neighbor> {
        let step = Steps::<DIAGONAL>::look_up;
        if self.has_all {
            return Some((self.unchecked)(step(self.indices.next()?)));
        }
        loop {
            if let Some(neighbor) = (self.checked)(step(self.indices.next()?)) {
                return Some(neighbor);
            }
        }
    }

    #[inline(always)]
    fn find_map<B, F: FnMut(Neighbor) -> Option<B>>(&mut self, mut f: F) -> Option<B> {
        let step = Steps::<DIAGONAL>::look_up;
        if self.has_all {
            for index in &mut self.indices {
                if let Some(found) = f((self.unchecked)(step(index))) {
                    return Some(found);
                }
            }
        } else {
            for index in &mut self.indices {
                if let Some(neighbor) = (self.checked)(step(index))
                    && let Some(found) = f(neighbor)
                {
                    return Some(found);
                }
            }
        }
        None
    }

    #[inline(always)]
    fn find<P: FnMut(&Neighbor) -> bool>(&mut self, mut is_wanted: P) -> Option<Neighbor> {
        self.find_map(|neighbor| is_wanted(&neighbor).then_some(neighbor))
    }

    #[inline(always)]
    fn any<F: FnMut(Neighbor) -> bool>(&mut self, mut holds: F) -> bool {
        self.find_map(|neighbor| holds(neighbor).then_some(())).is_some()
    }

    #[inline(always)]
    fn all<F: FnMut(Neighbor) -> bool>(&mut self, mut holds: F) -> bool {
        !self.any(|neighbor| !holds(neighbor))
    }
}
