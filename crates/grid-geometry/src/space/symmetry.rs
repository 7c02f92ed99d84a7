//! Canonical forms and symmetries, for anything that can be turned.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::{Direction, Face, Group, Orientation, Orientation2};

/// Something in `N` dimensions that can be turned, and has no position of its own.
///
/// Grids, bit grids, patterns and shapes are, and so are directions, faces and orientations. Tuples,
/// arrays, vectors, sets and options of such things are turned part by part. To get the same methods
/// for your own type, implement [`to_oriented`](Self::to_oriented).
///
/// A grid or a pattern moves its cells and leaves their values alone. In a
/// [`Turning`](crate::Turning), each cell is also turned by this trait.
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
    /// A copy that is turned or mirrored. Turning by `a` and then by `b` must give the same as
    /// turning by `a.then(b)`.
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
        let mut forms = BTreeSet::new();
        forms.extend(things.into_iter().map(|thing| thing.canonical(self)));
        forms.len()
    }
}

impl Symmetry<2> for Direction {
    #[inline]
    fn to_oriented(&self, orientation: Orientation2) -> Self {
        orientation.apply_to_side(*self)
    }
}

impl<const N: usize> Symmetry<N> for Face<N> {
    #[inline]
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        orientation.apply_to_face(*self)
    }
}

/// How a thing lies after it has been turned once more.
impl<const N: usize> Symmetry<N> for Orientation<N> {
    #[inline]
    fn to_oriented(&self, orientation: Self) -> Self {
        self.then(orientation)
    }
}

// A `char` is left out, so that a map of `>` and `^` is not taken to turn its arrows.
macro_rules! unchanged {
    ($($value:ty),*) => {$(
        /// It stays as it is, as the kind of a block does in a pair with the way that it faces.
        impl<const N: usize> Symmetry<N> for $value {
            #[inline]
            fn to_oriented(&self, _: Orientation<N>) -> Self {
                *self
            }
        }
    )*};
}

unchanged!(bool, u8, u16, u32, u64, usize, i8, i16, i32, i64, isize);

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

/// The items are turned together. A set of directions is a pipe with those openings.
impl<S: Symmetry<N>, const N: usize> Symmetry<N> for BTreeSet<S> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.iter().map(|item| item.to_oriented(orientation)).collect()
    }
}

/// `None` stays as it is.
impl<S: Symmetry<N>, const N: usize> Symmetry<N> for Option<S> {
    #[inline]
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        self.as_ref().map(|item| item.to_oriented(orientation))
    }
}
