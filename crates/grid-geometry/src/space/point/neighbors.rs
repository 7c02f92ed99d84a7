//! The points next to a point.

use core::iter;

use crate::{Point, Scalar};

impl<T: Scalar, const N: usize> Point<T, N> {
    /// The `2N` points one orthogonal step away, less any that the type cannot hold.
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

    /// The 3<sup>N</sup> - 1 points one king's move away, less any that the type cannot hold.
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
        // An unsigned type has no -1, so a step is split into its parts forwards and backwards.
        let part =
            |step: Point<i32, N>, sign| step.map(|at| if at == sign { T::ONE } else { T::ZERO });
        steps.visit(
            has_all,
            move |step| self + part(step, 1) - part(step, -1),
            move |step| self.checked_add(part(step, 1))?.checked_sub(part(step, -1)),
        )
    }
}

/// The steps from a point to its neighbours. Those along the axes come as -x, x, -y, y and so on.
/// With the `DIAGONAL` ones, they all come in reading order.
#[derive(Clone, Copy)]
pub(crate) struct Steps<const DIAGONAL: bool>;

impl<const DIAGONAL: bool> Steps<DIAGONAL> {
    /// The neighbour at each step. Nearly every point `has_all` of them, and then gets them from
    /// `unchecked`: a loop that skips nothing is one that the compiler can unroll.
    #[inline(always)]
    pub(crate) fn visit<Neighbor, const N: usize>(
        self,
        has_all: bool,
        unchecked: impl Fn(Point<i32, N>) -> Neighbor + Clone,
        checked: impl Fn(Point<i32, N>) -> Option<Neighbor> + Clone,
    ) -> impl Iterator<Item = Neighbor> + Clone {
        let mut indices = 0..const { Self::count(N) };
        iter::from_fn(
            #[inline(always)]
            move || {
                if has_all {
                    return Some(unchecked(Self::look_up(indices.next()?)));
                }
                loop {
                    if let Some(neighbor) = checked(Self::look_up(indices.next()?)) {
                        return Some(neighbor);
                    }
                }
            },
        )
    }

    const fn count(dimensions: usize) -> usize {
        if DIAGONAL { 3_usize.saturating_pow(dimensions as u32) - 1 } else { 2 * dimensions }
    }

    const fn nth<const N: usize>(index: usize) -> Point<i32, N> {
        let mut step = [0; N];
        if DIAGONAL {
            // Count in base 3 with the digits -1, 0 and 1. The middle number is no step.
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

    /// As [`nth`](Self::nth), from a table that has all steps of up to 4 dimensions.
    #[inline(always)]
    fn look_up<const N: usize>(index: usize) -> Point<i32, N> {
        let table: &[Point<i32, N>; 80] = const {
            &{
                let mut table = [Point::ZERO; 80];
                let mut index = 0;
                while index < table.len() && index < Self::count(N) {
                    table[index] = Self::nth(index);
                    index += 1;
                }
                table
            }
        };
        if N <= 4 { table[index] } else { Self::nth(index) }
    }
}
