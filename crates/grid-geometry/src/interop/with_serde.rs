//! Stored forms. Each is read back through the constructor that checks it.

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
        let wrong = |found: Vec<T>| {
            D::Error::custom(format_args!("expected {N} coordinates, found {}", found.len()))
        };
        Vec::deserialize(deserializer)?.try_into().map(Self).map_err(wrong)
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

/// A sequence of its members, which must be all of them.
impl Serialize for Subgroup {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.texts().serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Subgroup {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_texts(&Vec::deserialize(deserializer)?).ok_or_else(|| {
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

/// `min` and `max`. Those of the empty box are all ones and all zeros.
impl<T: Scalar + Serialize, const N: usize> Serialize for Bounds<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Corners { min: self.min(), max: self.max() }.serialize(serializer)
    }
}

impl<'de, T: Scalar + Deserialize<'de>, const N: usize> Deserialize<'de> for Bounds<T, N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Corners { min, max } = Corners::deserialize(deserializer)?;
        let bounds = Self::new(min, max);
        if (bounds.min(), bounds.max()) != (min, max) {
            return Err(D::Error::custom(format_args!(
                "the corner {min} is past the corner {max}"
            )));
        }
        Ok(bounds)
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Rectangle<C> {
    width: usize,
    height: usize,
    cells: C,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Grid")]
struct Block<P, C> {
    size: P,
    cells: C,
}

/// `width`, `height`, and `cells` in reading order. Outside the plane, `size` and `cells`.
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
            let size =
                Size::new(core::array::from_fn(|axis| if axis == 0 { width } else { height }));
            Block { size: size.map_err(D::Error::custom)?.to_point(), cells }
        } else {
            Block::deserialize(deserializer)?
        };
        Self::from_size_vec(size, cells).map_err(D::Error::custom)
    }
}

/// `width`, `height`, and `cells` as one string of `#` and `.` in reading order.
impl Serialize for BitGrid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let cells = self.to_string().replace('\n', "");
        Rectangle { width: self.width(), height: self.height(), cells }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for BitGrid {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Rectangle::<String> { width, height, cells } = Rectangle::deserialize(deserializer)?;
        let cell = |(index, found)| match found {
            '#' | '.' => Ok(found == '#'),
            _ => Err(GridError::UnknownCell { line: 1, column: index + 1, found }),
        };
        let cells = cells.chars().enumerate().map(cell).collect::<Result<_, _>>();
        let grid = cells.and_then(|cells| Grid::from_vec(width, height, cells));
        grid.map(|grid| Self::from(&grid)).map_err(D::Error::custom)
    }
}

/// As a grid of options, with nothing for a wildcard.
impl<T: Serialize, const N: usize> Serialize for Pattern<T, N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map(|value| value).to_grid().serialize(serializer)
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
