//! Canonical forms and symmetries, for anything that can be turned.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::{Group, Orientation};

/// Something in `N` dimensions that can be turned, and has no position of its own.
///
/// Grids, bit grids, patterns and shapes are, and so are pairs, triples, arrays and vectors of
/// them, which are turned together. To get the same methods for your own type,
/// implement [`to_oriented`](Self::to_oriented).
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
    /// an orientation of the group turns one into the other. People store these, so those of this
    /// crate's types never change.
    #[must_use]
    #[doc(alias = "normal_form")]
    fn canonical(&self, group: Group) -> Self {
        self.canonical_with_orientation(group).1
    }

    /// The canonical form, after the first orientation that gives it.
    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        group.least(|orientation| self.to_oriented(orientation))
    }

    /// Each different image under `group` once, after the first orientation that gives it.
    #[doc(alias = "orbit")]
    fn distinct_orientations(&self, group: Group) -> Vec<(Orientation<N>, Self)> {
        let firsts = group.first_of_each_image(&self.symmetries(group));
        firsts.into_iter().map(|orientation| (orientation, self.to_oriented(orientation))).collect()
    }

    /// The orientations of `group` that leave it as it is, the identity first.
    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.orientations().filter(|&orientation| self.to_oriented(orientation) == *self).collect()
    }

    /// The [`symmetries`](Self::symmetries) as a group, in up to 4 dimensions. Grids, views and
    /// patterns have a method of this name also for cells that have no order.
    #[doc(alias = "stabilizer")]
    fn symmetry_group(&self, group: Group) -> Group {
        Group::generated_by(self.symmetries(group))
    }
}

impl Group {
    /// How many of `things` are left if those count as one that the group turns into each other.
    pub fn count_distinct<'a, S: Symmetry<N> + 'a, const N: usize>(
        self,
        things: impl IntoIterator<Item = &'a S>,
    ) -> usize {
        things.into_iter().map(|thing| thing.canonical(self)).collect::<BTreeSet<_>>().len()
    }
}

macro_rules! together {
    ($($part:ident $index:tt),*) => {
        /// The parts are turned together, as the two sides of a rewrite rule are.
        impl<$($part: Symmetry<N>,)* const N: usize> Symmetry<N> for ($($part,)*) {
            fn to_oriented(&self, orientation: Orientation<N>) -> Self {
                ($(self.$index.to_oriented(orientation),)*)
            }
        }
    };
}

together!(A 0, B 1);
together!(A 0, B 1, C 2);

/// The items are turned together, and keep their order.
impl<S: Symmetry<N>, const N: usize> Symmetry<N> for Vec<S> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.iter().map(|item| item.to_oriented(orientation)).collect()
    }
}

/// The items are turned together, and keep their order.
impl<S: Symmetry<N>, const N: usize, const COUNT: usize> Symmetry<N> for [S; COUNT] {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.each_ref().map(|item| item.to_oriented(orientation))
    }
}
