//! The four directions of the plane, and the faces of a cube of any dimension.

use core::fmt;
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

use crate::space::orientation::parse_face;
use crate::{Point, Point2, Signed};

/// A direction of the plane as it is drawn, with y running down. It also names the side of a grid
/// that faces that way: `Up` is the top.
///
/// ```
/// use grid_geometry::{Direction, Point2};
///
/// assert_eq!(Direction::Up.rotate_cw(), Direction::Right);
/// assert_eq!(Point2::new(4, 4) + Direction::Up, Point2::new(4, 3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[doc(alias = "Side")]
pub enum Direction {
    /// Towards smaller y; side 0, the top.
    Up,
    /// Towards larger x; side 1.
    Right,
    /// Towards larger y; side 2, the bottom.
    Down,
    /// Towards smaller x; side 3.
    Left,
}

impl Direction {
    /// The four in the order of their indices: clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// The place in [`ALL`](Self::ALL).
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// A quarter turn clockwise.
    #[doc(alias = "turn_right")]
    #[inline]
    pub const fn rotate_cw(self) -> Self {
        Self::ALL[(self.index() + 1) % 4]
    }

    /// A half turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 2) % 4]
    }

    /// A quarter turn counter-clockwise.
    #[doc(alias = "turn_left")]
    #[inline]
    pub const fn rotate_ccw(self) -> Self {
        Self::ALL[(self.index() + 3) % 4]
    }

    /// One step this way.
    #[inline]
    pub const fn step<T: Signed>(self) -> Point2<T> {
        self.face().normal()
    }

    /// The direction of `step`, if that is one step along an axis. For a longer one, take its
    /// [`signum`](Point::signum) first.
    pub fn from_step<T: Signed>(step: Point2<T>) -> Option<Self> {
        Face::from_step(step).map(Self::from_face)
    }

    pub(crate) const fn face(self) -> Face<2> {
        match self {
            Self::Up => Face::negative(1),
            Self::Right => Face::positive(0),
            Self::Down => Face::positive(1),
            Self::Left => Face::negative(0),
        }
    }

    pub(crate) const fn from_face(face: Face<2>) -> Self {
        match (face.axis(), face.is_negative()) {
            (0, false) => Self::Right,
            (0, true) => Self::Left,
            (_, false) => Self::Down,
            (_, true) => Self::Up,
        }
    }
}

impl<T: Signed> Add<Direction> for Point2<T> {
    type Output = Self;

    #[inline]
    fn add(self, direction: Direction) -> Self {
        self + direction.step()
    }
}

impl<T: Signed> Sub<Direction> for Point2<T> {
    type Output = Self;

    #[inline]
    fn sub(self, direction: Direction) -> Self {
        self - direction.step()
    }
}

impl<T: Signed> AddAssign<Direction> for Point2<T> {
    #[inline]
    fn add_assign(&mut self, direction: Direction) {
        *self = *self + direction;
    }
}

impl<T: Signed> SubAssign<Direction> for Point2<T> {
    #[inline]
    fn sub_assign(&mut self, direction: Direction) {
        *self = *self - direction;
    }
}

/// A text or a character that names no [`Direction`], or no [`Face`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ParseDirectionError {
    expected: &'static str,
}

impl fmt::Display for ParseDirectionError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "expected {}", self.expected)
    }
}

impl core::error::Error for ParseDirectionError {}

/// Reads `^>v<`, `URDL` or `NESW`, or a whole word such as `up` or `north`, in any letter case.
///
/// ```
/// # use grid_geometry::Direction;
/// assert_eq!("west".parse(), Ok(Direction::Left));
/// assert_eq!(Direction::try_from('v'), Ok(Direction::Down));
/// ```
impl FromStr for Direction {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, ParseDirectionError> {
        const NAMES: [[&str; 5]; 4] = [
            ["^", "u", "n", "up", "north"],
            [">", "r", "e", "right", "east"],
            ["v", "d", "s", "down", "south"],
            ["<", "l", "w", "left", "west"],
        ];
        let is_named = |direction: &Self| {
            NAMES[direction.index()].iter().any(|name| name.eq_ignore_ascii_case(text.trim()))
        };
        let expected = "a direction: one of ^>v<, URDL or NESW";
        Self::ALL.into_iter().find(is_named).ok_or(ParseDirectionError { expected })
    }
}

/// Reads one character, as [`str::parse`] does.
impl TryFrom<char> for Direction {
    type Error = ParseDirectionError;

    fn try_from(symbol: char) -> Result<Self, ParseDirectionError> {
        symbol.encode_utf8(&mut [0; 4]).parse()
    }
}

/// Prints `^`, `>`, `v` or `<`.
impl fmt::Display for Direction {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["^", ">", "v", "<"][self.index()])
    }
}

/// A face of the `N`-dimensional cube, which is to say an axis with a sign. It prints as `x`, `-z`.
///
/// ```
/// use grid_geometry::{Face, Point3};
///
/// let face = Face::<3>::positive(2).opposite();
/// assert_eq!(face.normal(), Point3::new(0, 0, -1));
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

/// Reads what `Display` prints.
impl<const N: usize> FromStr for Face<N> {
    type Err = ParseDirectionError;

    fn from_str(text: &str) -> Result<Self, ParseDirectionError> {
        parse_face(text).ok_or(ParseDirectionError { expected: "an axis such as `x` or `-x`" })
    }
}

impl From<Direction> for Face<2> {
    fn from(direction: Direction) -> Self {
        direction.face()
    }
}

impl From<Face<2>> for Direction {
    fn from(face: Face<2>) -> Self {
        Self::from_face(face)
    }
}
