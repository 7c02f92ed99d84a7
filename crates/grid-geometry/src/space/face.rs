//! The faces of a cube of any dimension.

use core::fmt::{self, Debug, Display};
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

use crate::{Point, Signed};

/// The names of the first axes. Later ones are `x4`, `x5` and so on, by their index.
const AXES: [&str; 4] = ["x", "y", "z", "w"];

/// A face of the `N`-dimensional cube: an axis with a sign. It prints as `x` or `-z`, for example.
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
pub struct Face<const N: usize>(
    /// Twice the axis, plus 1 if the face is negative.
    u8,
);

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

    /// Its index in [`all`](Self::all).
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

    /// The vector of one step out through the face.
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

/// Implements an operator between a point and a face, which stands for its normal.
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
    // The second is the typographic minus sign, which text that was pasted often has.
    const MINUS: [char; 2] = ['-', '\u{2212}'];

    let text = text.trim();
    let is_negative = text.starts_with(MINUS);
    let name = text.strip_prefix(MINUS).or(text.strip_prefix('+')).unwrap_or(text);
    let axis = parse_axis(name.trim_start())?;
    if axis < N { Some(Face::positive(axis).opposite_if(is_negative)) } else { None }
}

/// Parses `x`, `y`, `z`, `w`, `x4`, `x5` and so on, in either letter case.
fn parse_axis(name: &str) -> Option<usize> {
    if let Some(axis) = AXES.iter().position(|letter| letter.eq_ignore_ascii_case(name)) {
        return Some(axis);
    }

    let digits = name.strip_prefix(['x', 'X'])?;
    if digits.starts_with('+') {
        // `parse` would accept this sign.
        return None;
    }
    // An axis has only one name, so `x1` is not another name for `y`.
    digits.parse().ok().filter(|&axis| axis >= AXES.len())
}

/// The error for a text or a character that is not the name of a [`Direction`](crate::Direction) or
/// of a [`Face`].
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
