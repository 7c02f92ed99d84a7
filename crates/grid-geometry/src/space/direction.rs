//! The four directions of the plane.

use core::fmt;
use core::ops::{Add, AddAssign, Sub, SubAssign};
use core::str::FromStr;

use crate::{Face, ParseDirectionError, Point2, Signed};

/// The arrow for each direction, in the order of their indices.
const ARROWS: [char; 4] = ['^', '>', 'v', '<'];

/// The other names of each direction, in the same order.
const NAMES: [[&str; 4]; 4] = [
    ["u", "n", "up", "north"],
    ["r", "e", "right", "east"],
    ["d", "s", "down", "south"],
    ["l", "w", "left", "west"],
];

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
    /// The four directions in the order of their indices: clockwise from `Up`.
    pub const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// Its index in [`ALL`](Self::ALL).
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }

    /// The direction after a quarter turn clockwise.
    #[doc(alias = "turn_right")]
    #[inline]
    pub const fn rotate_cw(self) -> Self {
        Self::ALL[(self.index() + 1) % 4]
    }

    /// The direction after a half turn.
    #[inline]
    pub const fn opposite(self) -> Self {
        Self::ALL[(self.index() + 2) % 4]
    }

    /// The direction after a quarter turn counter-clockwise.
    #[doc(alias = "turn_left")]
    #[inline]
    pub const fn rotate_ccw(self) -> Self {
        Self::ALL[(self.index() + 3) % 4]
    }

    /// The vector of one step in this direction. For `Up` it is (0, -1).
    #[inline]
    pub const fn step<T: Signed>(self) -> Point2<T> {
        self.face().normal()
    }

    /// The direction of `step`, or `None` unless it is one step along an axis. For a longer vector,
    /// take its [`signum`](Point2::signum) first.
    pub fn from_step<T: Signed>(step: Point2<T>) -> Option<Self> {
        Face::from_step(step).map(Self::from_face)
    }

    /// The direction of `^`, `>`, `v` or `<`.
    pub(super) fn from_arrow(symbol: char) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| ARROWS[direction.index()] == symbol)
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

/// Implements an operator between a point and a direction, which stands for one step.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident) => {
        impl<T: Signed> $op<Direction> for Point2<T> {
            type Output = Self;

            #[inline]
            #[track_caller]
            fn $method(self, direction: Direction) -> Self {
                self.$method(direction.step())
            }
        }

        impl<T: Signed> $assign<Direction> for Point2<T> {
            #[inline]
            #[track_caller]
            fn $assign_method(&mut self, direction: Direction) {
                self.$assign_method(direction.step());
            }
        }
    };
}

operator!(Add::add, AddAssign::add_assign);
operator!(Sub::sub, SubAssign::sub_assign);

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
        let text = text.trim();
        if let Ok(symbol) = text.parse::<char>()
            && let Some(direction) = Self::from_arrow(symbol.to_ascii_lowercase())
        {
            return Ok(direction);
        }

        for direction in Self::ALL {
            if NAMES[direction.index()].iter().any(|name| name.eq_ignore_ascii_case(text)) {
                return Ok(direction);
            }
        }
        Err(ParseDirectionError { expected: "a direction: one of ^>v<, URDL or NESW" })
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
        fmt::Display::fmt(&ARROWS[self.index()], f)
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
