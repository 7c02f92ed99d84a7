//! The points next to a point.

use crate::{Bounds, Point, Scalar};

impl<T: Scalar, const N: usize> Point<T, N> {
    /// The `2N` points one orthogonal step away, less any that the type cannot hold.
    ///
    /// ```
    /// # use grid_geometry::{Point2, Point3};
    /// assert_eq!(Point3::new(0, 0, 0).orthogonal_neighbors().count(), 6);
    /// assert_eq!(Point2::new(0_u8, 0).orthogonal_neighbors().count(), 2);
    /// ```
    #[doc(alias = "orthogonal_neighbours", alias = "von_neumann")]
    pub fn orthogonal_neighbors(self) -> impl Iterator<Item = Self> + Clone {
        (0..N)
            .map(Self::unit)
            .flat_map(move |step| [self.checked_sub(step), self.checked_add(step)])
            .flatten()
    }

    /// The 3<sup>N</sup> - 1 points one king's move away, less any that the type cannot hold.
    ///
    /// ```
    /// # use grid_geometry::Point;
    /// assert_eq!(Point([0, 0, 0, 0]).neighbors().count(), 80);
    /// ```
    #[doc(alias = "neighbours", alias = "moore")]
    pub fn neighbors(self) -> impl Iterator<Item = Self> + Clone {
        Bounds::new(self, self).grow(T::ONE).points().filter(move |&point| point != self)
    }
}
