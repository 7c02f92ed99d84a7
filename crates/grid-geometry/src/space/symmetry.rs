//! Canonical forms and symmetries, for anything that can be turned.

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

use crate::{Direction, Face, Group, Orientation, Orientation2};

/// Something in `N` dimensions that can be turned, and has no position of its own.
///
/// Grids, bit grids, patterns, shapes, directions, faces and orientations implement it. So do
/// tuples, arrays, vectors, sets and options of such things, which turn each of their parts. To get
/// the same methods for your own type, implement [`to_oriented`](Self::to_oriented).
///
/// The *images* of a thing under a [`Group`] are the results of turning it by each orientation of
/// the group.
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

    /// Returns the canonical form: the least of its images under `group`.
    ///
    /// Two things have the same canonical form exactly when an orientation of the group turns one
    /// into the other. The canonical forms of this crate's types never change, so you can store
    /// them.
    #[must_use]
    #[doc(alias = "normal_form")]
    fn canonical(&self, group: Group) -> Self {
        self.canonical_with_orientation(group).1
    }

    /// Returns `(orientation, form)`: the canonical form, and the first orientation that produces
    /// it.
    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        group.least(|orientation| self.to_oriented(orientation))
    }

    /// Returns `(orientation, image)` for each different image under `group`. The orientation is
    /// the first one that produces that image.
    #[doc(alias = "orbit")]
    fn distinct_orientations(&self, group: Group) -> Vec<(Orientation<N>, Self)> {
        let firsts = group.first_of_each_image(&self.symmetries(group));
        firsts.into_iter().map(|orientation| (orientation, self.to_oriented(orientation))).collect()
    }

    /// The orientations of `group` that leave it unchanged. The identity comes first.
    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        group.orientations().filter(|&orientation| self.to_oriented(orientation) == *self).collect()
    }

    /// The [`symmetries`](Self::symmetries) as a group, in up to 4 dimensions. Grids, views and
    /// patterns have their own method of this name, which also works if their cells are not `Ord`.
    #[doc(alias = "stabilizer")]
    fn symmetry_group(&self, group: Group) -> Group {
        Group::generated_by(self.symmetries(group))
    }
}

impl Group {
    /// Counts the different `things`. Two things count as one if an orientation of the group turns
    /// one into the other.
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

/// An orientation describes how a thing lies. Turning the thing composes the two orientations.
impl<const N: usize> Symmetry<N> for Orientation<N> {
    #[inline]
    fn to_oriented(&self, orientation: Self) -> Self {
        self.then(orientation)
    }
}

// `char` is left out on purpose. A `Turning` grid of `>` and `^` would compile, but would not turn
// its arrows.
macro_rules! unchanged {
    ($($value:ty),*) => {$(
        /// Turning leaves it unchanged. So in a pair such as `(kind, direction)`, only the
        /// direction turns.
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
        /// The parts are turned together. An example is the two sides of a rewrite rule.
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

/// The items are turned together. For example, a set of directions can describe a pipe's openings.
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
