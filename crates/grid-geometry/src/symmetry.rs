//! Canonical forms and symmetries, for anything that can be turned.

use alloc::collections::BTreeMap;
use alloc::vec::Vec;

use crate::{BitGrid, Grid, Group, Orientation, Orientation2, Pattern, Shape, Signed};

/// Something in `N` dimensions that can be turned, and has no position of its own.
///
/// Grids, bit grids, patterns and shapes are. To get the same methods for your own type, implement
/// [`to_oriented`](Self::to_oriented).
///
/// ```
/// use grid_geometry::{BitGrid, Group, Orientation2, Symmetry};
///
/// let s: BitGrid = ".##\n##.".parse()?;
/// let z: BitGrid = "##.\n.##".parse()?;
/// assert_eq!(s.canonical(Group::Full), z.canonical(Group::Full));
/// assert_ne!(s.canonical(Group::Rotations), z.canonical(Group::Rotations));
/// assert_eq!(s.symmetries(Group::Full), [Orientation2::IDENTITY, Orientation2::ROTATE_180]);
/// assert_eq!(s.distinct_orientations(Group::Full).len(), 4);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
pub trait Symmetry<const N: usize>: Ord + Sized {
    /// A copy that is turned or mirrored.
    #[must_use]
    fn to_oriented(&self, orientation: Orientation<N>) -> Self;

    /// The least of its images under `group`. Two things have the same canonical form exactly when
    /// an orientation of the group turns one into the other.
    #[must_use]
    #[doc(alias = "normal_form")]
    fn canonical(&self, group: Group) -> Self {
        self.canonical_with_orientation(group).1
    }

    /// The canonical form, after the first orientation that gives it.
    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        let image = |orientation| (orientation, self.to_oriented(orientation));
        let others = group.orientations().skip(1).map(image);
        others.fold(
            image(Orientation::IDENTITY),
            |least, next| if next.1 < least.1 { next } else { least },
        )
    }

    /// Each different image under `group` once, after the first orientation that gives it.
    fn distinct_orientations(&self, group: Group) -> Vec<(Orientation<N>, Self)> {
        let mut first = BTreeMap::new();
        for orientation in group.orientations() {
            first.entry(self.to_oriented(orientation)).or_insert(orientation);
        }
        let mut images: Vec<_> =
            first.into_iter().map(|(image, orientation)| (orientation, image)).collect();
        images.sort_by_key(|&(orientation, _)| orientation);
        images
    }

    /// The orientations of `group` that leave it as it is, the identity first.
    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.orientations().filter(|&orientation| self.to_oriented(orientation) == *self).collect()
    }
}

impl<T: Ord + Clone> Symmetry<2> for Grid<T> {
    fn to_oriented(&self, orientation: Orientation2) -> Self {
        self.oriented(orientation).to_grid()
    }
}

impl Symmetry<2> for BitGrid {
    fn to_oriented(&self, orientation: Orientation2) -> Self {
        self.oriented(orientation)
    }
}

impl<T: Ord + Clone> Symmetry<2> for Pattern<T> {
    fn to_oriented(&self, orientation: Orientation2) -> Self {
        self.oriented(orientation)
    }
}

impl<T: Signed, const N: usize> Symmetry<N> for Shape<T, N> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.oriented(orientation)
    }
}
