//! Conversions to and from the types that glam, nalgebra and cgmath all accept.

use crate::{Orientation, Point};

macro_rules! vectors {
    ($n:literal: $($mint:ident),*) => {$(
        impl<T> From<mint::$mint<T>> for Point<T, $n> {
            fn from(vector: mint::$mint<T>) -> Self {
                Self(vector.into())
            }
        }

        impl<T> From<Point<T, $n>> for mint::$mint<T> {
            fn from(point: Point<T, $n>) -> Self {
                point.0.into()
            }
        }
    )*};
}

vectors!(2: Vector2, Point2);
vectors!(3: Vector3, Point3);
vectors!(4: Vector4);

macro_rules! matrices {
    ($n:literal: $rows:ident, $columns:ident) => {
        impl<T: From<i8>> From<Orientation<$n>> for mint::$rows<T> {
            fn from(orientation: Orientation<$n>) -> Self {
                matrix_rows(orientation).into()
            }
        }

        impl<T: From<i8>> From<Orientation<$n>> for mint::$columns<T> {
            fn from(orientation: Orientation<$n>) -> Self {
                // The columns of an orthogonal matrix are the rows of its inverse.
                matrix_rows(orientation.inverse()).into()
            }
        }
    };
}

matrices!(2: RowMatrix2, ColumnMatrix2);
matrices!(3: RowMatrix3, ColumnMatrix3);

fn matrix_rows<T: From<i8>, const N: usize>(orientation: Orientation<N>) -> [[T; N]; N] {
    orientation.to_matrix::<i8>().map(|row| row.map(T::from))
}
