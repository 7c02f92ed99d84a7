//! The integer types that a coordinate can have.

use core::fmt::{Debug, Display};
use core::hash::Hash;
use core::ops::{Add, Div, Mul, Neg, Rem, Sub};

/// A primitive integer type, as the coordinate of a [`Point`](crate::Point). It is implemented for
/// all of them, and cannot be implemented elsewhere.
pub trait Scalar:
    Copy
    + Ord
    + Hash
    + Debug
    + Display
    + Default
    + Send
    + Sync
    + 'static
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + Rem<Output = Self>
    + TryInto<i32>
    + TryInto<usize>
    + TryFrom<usize>
    + sealed::Sealed
{
    /// The unsigned type of the same size, which holds the distance between any two values.
    type Unsigned: Scalar;

    /// 0.
    const ZERO: Self;
    /// 1.
    const ONE: Self;

    /// As [`i32::abs_diff`].
    fn abs_diff(self, other: Self) -> Self::Unsigned;
    /// As [`i32::checked_add`].
    fn checked_add(self, other: Self) -> Option<Self>;
    /// As [`i32::checked_sub`].
    fn checked_sub(self, other: Self) -> Option<Self>;
    /// As [`i32::checked_mul`].
    fn checked_mul(self, other: Self) -> Option<Self>;
    /// As [`i32::saturating_add`].
    fn saturating_add(self, other: Self) -> Self;
    /// As [`i32::saturating_sub`].
    fn saturating_sub(self, other: Self) -> Self;
    /// As [`i32::div_euclid`].
    fn div_euclid(self, other: Self) -> Self;
    /// As [`i32::rem_euclid`].
    fn rem_euclid(self, other: Self) -> Self;
}

/// A signed [`Scalar`]. Turning a point about the origin needs one, because it negates coordinates.
pub trait Signed: Scalar + Neg<Output = Self> {
    /// -1.
    const NEG_ONE: Self;
}

mod sealed {
    pub trait Sealed {}
}

/// Implements each method by calling the integer type's own method of the same name.
macro_rules! forward {
    ($($method:ident -> $result:ty),*) => {$(
        #[inline]
        #[track_caller]
        fn $method(self, other: Self) -> $result {
            Self::$method(self, other)
        }
    )*};
}

macro_rules! scalar {
    ($type:ty, $unsigned:ty) => {
        impl sealed::Sealed for $type {}

        impl Scalar for $type {
            type Unsigned = $unsigned;
            const ZERO: Self = 0;
            const ONE: Self = 1;

            forward!(
                abs_diff -> $unsigned,
                checked_add -> Option<Self>,
                checked_sub -> Option<Self>,
                checked_mul -> Option<Self>,
                saturating_add -> Self,
                saturating_sub -> Self,
                div_euclid -> Self,
                rem_euclid -> Self
            );
        }
    };
}

macro_rules! scalar_pairs {
    ($($signed:ty, $unsigned:ty);*) => {$(
        scalar!($signed, $unsigned);
        scalar!($unsigned, $unsigned);

        impl Signed for $signed {
            const NEG_ONE: Self = -1;
        }
    )*};
}

scalar_pairs!(i8, u8; i16, u16; i32, u32; i64, u64; i128, u128; isize, usize);
