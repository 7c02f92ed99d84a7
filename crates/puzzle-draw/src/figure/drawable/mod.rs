//! The things that can be drawn, and how each becomes a [`Layer`].

mod grids;
mod pieces;
mod points;

use std::collections::{BTreeSet, HashSet, VecDeque};

use grid_geometry::{Bounds, Point, Scalar};

use super::layer::Layer;

/// Something in the plane or in space: a grid or a view of [`Cell`](super::Cell)s, a bit grid, a
/// polygon, a packing's solution, an [`Element`], or a list or a set of elements.
#[diagnostic::on_unimplemented(
    note = "draw a grid of characters, booleans or numbers, a `BitGrid`, a `Polygon`, a `Solution`, \
            or points, boxes, shapes or regions, alone or in a `Vec` or a set; `grid.map(..)` turns \
            other cells into characters"
)]
pub trait Drawable {
    /// Copies what is needed to draw it into a layer.
    fn layer(&self) -> Layer;
}

/// An item of a list or a set that can be drawn: a point, a box, a shape, a region, or a `Vec` of
/// points.
pub trait Element: Sized {
    #[doc(hidden)]
    fn layer_of<'a>(items: impl ExactSizeIterator<Item = &'a Self>) -> Layer
    where
        Self: 'a;
}

/// Implements [`Drawable`] for collections of `E`. The brackets before each hold its other generic
/// parameters.
macro_rules! collections {
    ($([$($extra:tt)*] $collection:ty),*) => {$(
        impl<E: Element, $($extra)*> Drawable for $collection {
            fn layer(&self) -> Layer {
                E::layer_of(self.iter())
            }
        }
    )*};
}

collections!(
    [] [E],
    [const LENGTH: usize] [E; LENGTH],
    [] Vec<E>,
    [] VecDeque<E>,
    [] BTreeSet<E>,
    [S] HashSet<E, S>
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

/// Any integer type. A value that does not fit in an `i64` is clamped to that range.
pub trait Coordinate: Scalar + TryInto<i64> {}

impl<T: Scalar + TryInto<i64>> Coordinate for T {}

/// Converts a point to `i64`, which all layers use.
fn widen<T: Coordinate, const N: usize>(point: Point<T, N>) -> Point<i64, N> {
    point.map(|value| value.try_into().unwrap_or(if value < T::ZERO { i64::MIN } else { i64::MAX }))
}

fn widen_box<T: Coordinate, const N: usize>(bounds: Bounds<T, N>) -> Bounds<i64, N> {
    Bounds::new(widen(bounds.min()), widen(bounds.max()))
}
