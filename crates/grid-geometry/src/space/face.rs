//! The faces of a cube of any dimension.

use core::fmt::{self, Debug, Display};
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

use crate::{Point, Signed};

/// The names of the first axes. Later ones are `x4`, `x5` and so on, by their index.
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// A face of the `N`-dimensional cube, which is to say an axis with a sign. It prints as `x`, `-z`.
///
/// ```
/// use grid_geometry::{Face, Point3};
///
/// let face = Face::<3>::positive(2).opposite();
/// assert_eq!(face.normal(), Point3::new(0, 0, -1));
/// assert_eq!(Point3::new(4, 4, 4) + face, Point3::new(4, 4, 3));
/// assert_eq!(face.to_string(), "-z");
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Face<const N: usize>(u8);

impl<const N: usize> Face<N> {
    /// The face towards larger coordinates on `axis`, counted from 0.
    ///
    /// # Panics
    /// If `axis` is `N` or more.
    #[inline]
    pub const fn positive(axis: usize) -> Self {
        const { assert!(0 < N && N <= 128, "dimensions run from 1 to 128") };
        assert!(axis < N, "there is no such axis");
        Self(2 * axis as u8)
    }

    /// The face towards smaller coordinates on `axis`, counted from 0.
    ///
    /// # Panics
    /// If `axis` is `N` or more.
    #[inline]
    pub const fn negative(axis: usize) -> Self {
        Self::positive(axis).opposite()
    }

    /// All `2N` faces in the order of their indices: x, -x, y, -y and so on.
    pub fn all() -> impl ExactSizeIterator<Item = Self> + Clone {
        (0..2 * N).map(|index| Self::positive(index / 2).opposite_if(index % 2 == 1))
    }

    /// The face whose [`normal`](Self::normal) is `step`, if there is one.
    pub fn from_step<T: Signed>(step: Point<T, N>) -> Option<Self> {
        Self::all().find(|face| face.normal() == step)
    }

    /// The place in [`all`](Self::all).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The axis that it faces along.
    #[inline]
    pub const fn axis(self) -> usize {
        self.index() / 2
    }

    /// Whether it faces smaller coordinates.
    #[inline]
    pub const fn is_negative(self) -> bool {
        self.0 & 1 == 1
    }

    /// The face on the other side.
    #[inline]
    pub const fn opposite(self) -> Self {
        self.opposite_if(true)
    }

    /// One step out through the face.
    #[inline]
    pub const fn normal<T: Signed>(self) -> Point<T, N> {
        if self.is_negative() {
            Point::negative_unit(self.axis())
        } else {
            Point::unit(self.axis())
        }
    }

    #[inline]
    pub(crate) const fn opposite_if(self, condition: bool) -> Self {
        Self(self.0 ^ condition as u8)
    }
}

macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<T: Signed, const N: usize> $op<Face<N>> for Point<T, N> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn $method(self, face: Face<N>) -> Self {
                self.$method(face.normal())
            }
        }

        impl<T: Signed, const N: usize> $assign<Face<N>> for Point<T, N> {
            #[inline]
            #[track_caller]
            fn $assign_method(&mut self, face: Face<N>) {
                self.$assign_method(face.normal());
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign);
operator!(Sub::sub, SubAssign::sub_assign);

impl<const N: usize> Display for Face<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let sign = if self.is_negative() { "-" } else { "" };
        match AXES.get(self.axis()) {
            Some(name) => f.pad(&alloc::format!("{sign}{name}")),
            None => f.pad(&alloc::format!("{sign}x{}", self.axis())),
        }
    }
}

impl<const N: usize> Debug for Face<N> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Display::fmt(self, f)
    }
}

/// Reads what `Display` prints.
impl<const N: usize> FromStr for Face<N> {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, ParseDirectionError> {
        parse_face(text).ok_or(ParseDirectionError { expected: "an axis such as `x` or `-x`" })
    }
}

fn parse_face<const N: usize>(text: &str) -> Option<Face<N>> {
    const MINUS: [char; 2] = ['-', '\u{2212}'];
    let text = text.trim();
    let name = text.strip_prefix(MINUS).or(text.strip_prefix('+')).unwrap_or(text).trim_start();
    let numbered = || {
        let digits = name.strip_prefix(['x', 'X']).filter(|rest| !rest.starts_with('+'))?;
        digits.parse().ok().filter(|&axis| axis >= AXES.len())
    };
    let axis = AXES.iter().position(|axis| axis.eq_ignore_ascii_case(name)).or_else(numbered)?;
    (axis < N).then(|| Face::positive(axis).opposite_if(text.starts_with(MINUS)))
}

/// A text or a character that names no [`Direction`](crate::Direction), or no [`Face`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseDirectionError {
    pub(super) expected: &'static str,
}

impl Display for ParseDirectionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseDirectionError {}
