//! Operators and conversions of points.
//!
//! The arithmetic is generic over `T`, so it is compiled with the overflow checks of the calling
//! crate, and not with those of this one. It uses plain loops, because a panic inside a closure
//! would report the closure's line and not the caller's.

use core::iter::Sum;
use core::ops::{
    Add, AddAssign, Div, DivAssign, Index, IndexMut, Mul, MulAssign, Neg, Rem, RemAssign, Sub,
    SubAssign,
};

use crate::{Point, Point2, Point3, Scalar, Signed};

/// Implements an operator and its assigning form. The short rule calls the long one twice: for a
/// point on the right of the operator, and for a number.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $right:ty, $to_point:expr) => {
        impl<T: Scalar, const N: usize> $op<$right> for Point<T, N> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn $method(mut self, other: $right) -> Self {
                let other: Self = $to_point(other);
                for axis in 0..N {
                    self.0[axis] = self.0[axis].$method(other.0[axis]);
                }
                self
            }
        }

        impl<T: Scalar, const N: usize> $assign<$right> for Point<T, N> {
            #[inline]
            #[track_caller]
            fn $assign_method(&mut self, other: $right) {
                *self = $op::$method(*self, other);
            }
        }
    };
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        operator!($op::$method, $assign::$assign_method, Self, core::convert::identity);
        operator!($op::$method, $assign::$assign_method, T, Self::splat);
    };
}

operator!(Add::add, AddAssign::add_assign);
operator!(Sub::sub, SubAssign::sub_assign);
operator!(Mul::mul, MulAssign::mul_assign);
operator!(Div::div, DivAssign::div_assign);
operator!(Rem::rem, RemAssign::rem_assign);

impl<T: Signed, const N: usize> Neg for Point<T, N> {
    type Output = Self;

    #[inline]
    #[track_caller]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl<T: Scalar, const N: usize> Sum for Point<T, N> {
    #[inline]
    fn sum<I: Iterator<Item = Self>>(points: I) -> Self {
        points.fold(Self::ZERO, |sum, point| sum + point)
    }
}

impl<T, const N: usize> Index<usize> for Point<T, N> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, axis: usize) -> &T {
        &self.0[axis]
    }
}

impl<T, const N: usize> IndexMut<usize> for Point<T, N> {
    #[inline]
    #[track_caller]
    fn index_mut(&mut self, axis: usize) -> &mut T {
        &mut self.0[axis]
    }
}

impl<T, const N: usize> From<[T; N]> for Point<T, N> {
    #[inline]
    fn from(coordinates: [T; N]) -> Self {
        Self(coordinates)
    }
}

impl<T, const N: usize> From<Point<T, N>> for [T; N] {
    #[inline]
    fn from(point: Point<T, N>) -> Self {
        point.0
    }
}

impl<T> From<(T, T)> for Point2<T> {
    #[inline]
    fn from(coordinates: (T, T)) -> Self {
        Self(coordinates.into())
    }
}

impl<T> From<(T, T, T)> for Point3<T> {
    #[inline]
    fn from(coordinates: (T, T, T)) -> Self {
        Self(coordinates.into())
    }
}
