//! The `serde` forms of the types. Deserialising calls each type's constructor, so it makes the
//! same checks.

use alloc::string::{String, ToString};
use alloc::vec::Vec;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cells::grid::Size;
use crate::{
    BitGrid, Bounds, Face, Grid, GridError, Orientation, Pattern, Point, Scalar, Shape, Signed,
    Subgroup,
};

/// A sequence of `N` numbers.
impl<T: Serialize, const N: usize> Serialize for Point<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.as_slice().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Point<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let coordinates = Vec::<T>::deserialize(deserializer)?;
        let found = coordinates.len();
        match coordinates.try_into() {
            Ok(array) => Ok(Self(array)),
            Err(_) => {
                Err(D::Error::custom(format_args!("expected {N} coordinates, found {found}")))
            }
        }
    }
}

/// Its text, such as `"-z"`.
impl<const N: usize> Serialize for Face<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Face<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// Its text, such as `"(y,-x,z)"`.
impl<const N: usize> Serialize for Orientation<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, const N: usize> Deserialize<'de> for Orientation<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(D::Error::custom)
    }
}

/// A sequence of all its members. Deserialising fails if one is missing.
impl Serialize for Subgroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.texts().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Subgroup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let members = Vec::deserialize(deserializer)?;
        Self::from_texts(&members).ok_or_else(|| {
            D::Error::custom("expected all orientations of a group that has no name")
        })
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Bounds")]
struct Corners<P> {
    min: P,
    max: P,
}

/// The fields `min` and `max`. For the empty box, `min` is all ones and `max` is all zeros.
impl<T: Scalar + Serialize, const N: usize> Serialize for Bounds<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Corners { min: self.min(), max: self.max() }.serialize(serializer)
    }
}

impl<'de, T: Scalar + Deserialize<'de>, const N: usize> Deserialize<'de> for Bounds<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Corners { min, max } = Corners::deserialize(deserializer)?;
        let bounds = Self::new(min, max);
        // `new` turns corners in the wrong order into the empty box. Accept only that box's own
        // corners.
        if (bounds.min(), bounds.max()) != (min, max) {
            return Err(D::Error::custom(format_args!(
                "the corner {min} is past the corner {max}"
            )));
        }
        Ok(bounds)
    }
}

/// The form of a grid in the plane.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Rectangle<C> {
    width: usize,
    height: usize,
    cells: C,
}

/// The form of a grid in any other dimension.
#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Block<P, C> {
    size: P,
    cells: C,
}

/// In the plane, the fields `width`, `height` and `cells`. In any other dimension, `size` and
/// `cells`. The cells are in reading order.
impl<T: Serialize, const N: usize> Serialize for Grid<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.as_slice();
        match self.view().layout.size.0[..] {
            [width, height] => Rectangle { width, height, cells }.serialize(serializer),
            _ => Block { size: self.size(), cells }.serialize(serializer),
        }
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Grid<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Block { size, cells } = if N == 2 {
            let Rectangle { width, height, cells } = Rectangle::deserialize(deserializer)?;
            // This is `[width, height]`, but it has to compile for every `N`.
            let lengths = core::array::from_fn(|axis| if axis == 0 { width } else { height });
            let size = Size::new(lengths).map_err(D::Error::custom)?;
            Block { size: size.to_point(), cells }
        } else {
            Block::deserialize(deserializer)?
        };
        Self::from_size_vec(size, cells).map_err(D::Error::custom)
    }
}

/// The fields `width`, `height` and `cells`. The cells are one string of `#` and `.`, in reading
/// order.
impl Serialize for BitGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.to_string().replace('\n', "");
        Rectangle { width: self.width(), height: self.height(), cells }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BitGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Rectangle::<String> { width, height, cells } = Rectangle::deserialize(deserializer)?;
        let mut bits = Vec::new();
        for (index, symbol) in cells.chars().enumerate() {
            if symbol != '#' && symbol != '.' {
                let error = GridError::UnknownCell { line: 1, column: index + 1, found: symbol };
                return Err(D::Error::custom(error));
            }
            bits.push(symbol == '#');
        }
        let grid = Grid::from_vec(width, height, bits).map_err(D::Error::custom)?;
        Ok(Self::from(&grid))
    }
}

/// The form of a grid of options, where `None` is a wildcard.
impl<T: Serialize, const N: usize> Serialize for Pattern<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // A pattern of references, so that `T` need not be `Clone`.
        let borrowed = self.map(|value| value);
        borrowed.to_grid().serialize(serializer)
    }
}

impl<'de, T: Deserialize<'de>, const N: usize> Deserialize<'de> for Pattern<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Grid::<Option<T>, N>::deserialize(deserializer).map(Self::from)
    }
}

/// A sequence of points. Reading moves and sorts them as [`Shape::new`] does.
impl<T: Signed + Serialize, const N: usize> Serialize for Shape<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.points().serialize(serializer)
    }
}

impl<'de, T: Signed + Deserialize<'de>, const N: usize> Deserialize<'de> for Shape<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::checked_new(Vec::deserialize(deserializer)?)
            .ok_or_else(|| D::Error::custom("the size of the shape overflows"))
    }
}
