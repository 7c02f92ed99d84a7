//! The things that can be drawn, and the one form in which a figure keeps them.

use std::collections::{BTreeSet, HashSet, VecDeque};

use grid_geometry::{
    BitGrid, Bounds2, Grid, GridView, Point2, Polygon, Region, Scalar, Shape2, Signed,
};

/// One thing in a [`Figure`](super::Figure).
#[derive(Clone, Debug)]
pub struct Layer(pub(super) Content);

#[derive(Clone, Debug)]
pub(super) enum Content {
    /// Characters as their code points. NaN is a cell with nothing in it.
    Characters(Grid<f64>),
    Numbers(Grid<f64>),
    Bits(BitGrid),
    Points(Vec<Point2<i64>>),
    Path(Vec<Point2<i64>>),
    Polygon(Vec<Point2<i64>>),
    Box(Bounds2<i64>),
}

impl Layer {
    /// A line through `points`, in their order.
    pub fn path<T: Coordinate>(points: impl IntoIterator<Item = Point2<T>>) -> Self {
        Self(Content::Path(points.into_iter().map(widen).collect()))
    }

    fn points<'a, T: Coordinate>(points: impl IntoIterator<Item = &'a Point2<T>>) -> Self {
        Self(Content::Points(points.into_iter().copied().map(widen).collect()))
    }

    pub(super) fn bounds(&self) -> Bounds2<i64> {
        let of_size = |size: Point2| Bounds2::from_min_size(Point2::ZERO, widen(size));
        match &self.0 {
            Content::Characters(grid) | Content::Numbers(grid) => of_size(grid.size()),
            Content::Bits(bits) => of_size(bits.size()),
            Content::Points(points) | Content::Path(points) | Content::Polygon(points) => {
                points.iter().copied().collect()
            }
            Content::Box(bounds) => *bounds,
        }
    }

    pub(super) fn bytes(&self) -> usize {
        match &self.0 {
            Content::Characters(grid) | Content::Numbers(grid) => size_of_val(grid.as_slice()),
            Content::Bits(bits) => bits.width().div_ceil(64) * 8 * bits.height(),
            Content::Points(points) | Content::Path(points) | Content::Polygon(points) => {
                size_of_val(points.as_slice())
            }
            Content::Box(_) => 0,
        }
    }
}

/// A grid or a view of [`Cell`]s, a bit grid, a polygon, a box, a point, or points in a slice, a
/// set, a shape or a region.
#[diagnostic::on_unimplemented(
    note = "draw a grid of characters, booleans or numbers, a `BitGrid`, a `Polygon`, a `Bounds2`, \
            or `Point2`s in a `Vec` or a set; `grid.map(..)` turns other cells into characters"
)]
pub trait Drawable {
    /// A copy of what there is to see.
    fn layer(&self) -> Layer;
}

/// A character, a boolean or a number, or an `Option` of one.
pub trait Cell: Sized {
    #[doc(hidden)]
    const KIND: Kind = Kind::Number;

    #[doc(hidden)]
    fn value(&self) -> f64;
}

#[doc(hidden)]
pub enum Kind {
    Character,
    Boolean,
    Number,
}

impl Cell for char {
    const KIND: Kind = Kind::Character;

    fn value(&self) -> f64 {
        u32::from(*self).into()
    }
}

impl Cell for bool {
    const KIND: Kind = Kind::Boolean;

    fn value(&self) -> f64 {
        u8::from(*self).into()
    }
}

impl<T: Cell> Cell for Option<T> {
    const KIND: Kind = T::KIND;

    fn value(&self) -> f64 {
        self.as_ref().map_or(f64::NAN, T::value)
    }
}

macro_rules! number_cells {
    ($($number:ty)*) => {$(
        impl Cell for $number {
            fn value(&self) -> f64 {
                *self as f64
            }
        }
    )*};
}

number_cells!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize f32 f64);

impl<T: Cell> Drawable for GridView<'_, T, 2> {
    fn layer(&self) -> Layer {
        Layer(match T::KIND {
            Kind::Character => Content::Characters(self.map(T::value)),
            Kind::Boolean => Content::Bits(BitGrid::from(&self.map(|cell| cell.value() == 1.0))),
            Kind::Number => Content::Numbers(self.map(T::value)),
        })
    }
}

impl<T: Cell> Drawable for Grid<T> {
    fn layer(&self) -> Layer {
        self.view().layer()
    }
}

impl Drawable for BitGrid {
    fn layer(&self) -> Layer {
        Layer(Content::Bits(self.clone()))
    }
}

impl<T: Coordinate + Into<i64>> Drawable for Polygon<T> {
    fn layer(&self) -> Layer {
        Layer(Content::Polygon(self.vertices().iter().copied().map(widen).collect()))
    }
}

impl<T: Coordinate> Drawable for Bounds2<T> {
    fn layer(&self) -> Layer {
        Layer(Content::Box(Bounds2::new(widen(self.min()), widen(self.max()))))
    }
}

impl<T: Coordinate> Drawable for Point2<T> {
    fn layer(&self) -> Layer {
        Layer::points([self])
    }
}

impl<T: Coordinate + Signed> Drawable for Shape2<T> {
    fn layer(&self) -> Layer {
        Layer::points(self.points())
    }
}

impl<T: Coordinate + Signed> Drawable for Region<T, 2> {
    fn layer(&self) -> Layer {
        Layer::points(self.points())
    }
}

macro_rules! point_collections {
    ($([$($extra:tt)*] $collection:ty),*) => {$(
        impl<T: Coordinate, $($extra)*> Drawable for $collection {
            fn layer(&self) -> Layer {
                Layer::points(self)
            }
        }
    )*};
}

point_collections!(
    [] [Point2<T>],
    [const N: usize] [Point2<T>; N],
    [] Vec<Point2<T>>,
    [] VecDeque<Point2<T>>,
    [] BTreeSet<Point2<T>>,
    [S] HashSet<Point2<T>, S>
);

impl<D: Drawable + ?Sized> Drawable for &D {
    fn layer(&self) -> Layer {
        D::layer(self)
    }
}

impl<D: Drawable + ?Sized> Drawable for &mut D {
    fn layer(&self) -> Layer {
        D::layer(self)
    }
}

/// Any integer type. A value past 64 bits is drawn at the end of that range.
pub trait Coordinate: Scalar + TryInto<i64> {}

impl<T: Scalar + TryInto<i64>> Coordinate for T {}

fn widen<T: Coordinate>(point: Point2<T>) -> Point2<i64> {
    point.map(|at| at.try_into().unwrap_or(if at < T::ZERO { i64::MIN } else { i64::MAX }))
}
