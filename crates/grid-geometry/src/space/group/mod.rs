//! Groups of orientations, which say how a thing may be turned.

mod counting;
mod generated;
mod subgroup;

use alloc::vec::Vec;

use generated::GeneratedGroup;
pub use subgroup::Subgroup;

use crate::{Face, Orientation, Orientation3};

/// A set of orientations that a search may use, or under which two shapes count as the same.
/// Composing any two of its members gives a member again.
///
/// The four named groups work in every dimension. Any other group is made for one dimension, which
/// is at most 4. You get one from [`generated_by`](Self::generated_by),
/// [`turns_about`](Self::turns_about), [`fixing`](Self::fixing) or
/// [`intersection`](Self::intersection), or as the [symmetries of a
/// thing](crate::Symmetry::symmetry_group). These functions return a named group whenever they can.
/// So two groups that they made for the same dimension are equal exactly when they have the same
/// members.
///
/// ```
/// use grid_geometry::{Grid, Group, Orientation2, Symmetry};
///
/// let mirror = Group::generated_by([Orientation2::FLIP_HORIZONTAL]);
/// let arrow: Grid<char> = ".#.\n###".parse()?;
/// assert_eq!(arrow.symmetry_group(Group::Full), mirror);
/// assert_eq!(arrow.distinct_orientations(Group::Flips).len(), 2);
/// assert_eq!(Group::generated_by([Orientation2::ROTATE_CW]), Group::Rotations);
/// assert_eq!(Group::turns_about(2).order::<3>(), 4);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum Group {
    /// No turning at all: things may only be shifted.
    Identity,
    /// Turning without mirroring: 4 orientations in the plane, 24 in space.
    Rotations,
    /// Turning and mirroring: 8 orientations in the plane, 48 in space.
    Full,
    /// Flipping any of the axes, and never exchanging two: 4 orientations in the plane, 8 in space.
    Flips,
    /// Any other group.
    Other(Subgroup),
}

impl Group {
    /// The smallest group that contains all of `generators`. With more than 4 dimensions, a call
    /// does not compile.
    ///
    /// Use the result in the dimension of the generators. For example, a quarter turn of the plane
    /// generates [`Rotations`](Self::Rotations), and in space that name means all 24 rotations:
    ///
    /// ```
    /// use grid_geometry::{Group, Orientation2, Orientation3};
    ///
    /// assert_eq!(Group::generated_by([Orientation2::ROTATE_CW]).order::<3>(), 24);
    /// assert_eq!(Group::generated_by([Orientation3::ROTATE_Z]).order::<3>(), 4);
    /// ```
    pub fn generated_by<const N: usize>(
        generators: impl IntoIterator<Item = Orientation<N>>,
    ) -> Self {
        let mut group = GeneratedGroup::new();
        for generator in generators {
            group.add(generator);
        }
        Self::of_members(&group.into_members())
    }

    /// The 4 turns of space about one axis. Use it for a model that must stay upright.
    ///
    /// # Panics
    /// If `axis` is 3 or more.
    #[track_caller]
    #[inline]
    pub fn turns_about(axis: usize) -> Self {
        assert!(axis < 3, "space has no axis {axis}");
        Self::generated_by([Orientation3::quarter_turn((axis + 1) % 3, (axis + 2) % 3)])
    }

    /// The group of its orientations that leave `face` where it is.
    ///
    /// ```
    /// # use grid_geometry::{Face, Group};
    /// let top = Face::<3>::positive(2);
    /// assert_eq!(Group::Full.fixing(top).order::<3>(), 8);
    /// assert_eq!(Group::Rotations.fixing(top), Group::turns_about(2));
    /// ```
    #[must_use]
    #[doc(alias = "stabilizer")]
    pub fn fixing<const N: usize>(self, face: Face<N>) -> Self {
        Self::generated_by(self.orientations().filter(|turn| turn.apply_to_face(face) == face))
    }

    /// The group of the orientations in `N` dimensions that are in both groups.
    #[must_use]
    pub fn intersection<const N: usize>(self, other: Self) -> Self {
        Self::generated_by(self.orientations::<N>().filter(|&turn| other.contains(turn)))
    }

    /// How many orientations it has in `N` dimensions.
    #[doc(alias = "len")]
    #[inline]
    pub fn order<const N: usize>(self) -> usize {
        match self {
            Self::Identity => 1,
            Self::Rotations => Orientation::<N>::COUNT / 2,
            Self::Full => Orientation::<N>::COUNT,
            Self::Flips => 1 << N,
            Self::Other(subgroup) => subgroup.order::<N>(),
        }
    }

    /// Its orientations in `N` dimensions, in the order of their indices.
    #[inline]
    pub fn orientations<const N: usize>(
        self,
    ) -> impl ExactSizeIterator<Item = Orientation<N>> + Clone {
        (0..self.order::<N>()).map(move |nth| match &self {
            // The numbering runs through all N! orders of the axes before it changes a sign. The
            // flips keep the axes in order, so their indices are the multiples of N!, which is
            // `COUNT >> N`.
            Self::Flips => Orientation::look_up(nth * (Orientation::<N>::COUNT >> N)),
            Self::Other(subgroup) => subgroup.nth(nth),
            _ => Orientation::look_up(nth),
        })
    }

    /// Whether `orientation` is a member of the group.
    #[inline]
    pub fn contains<const N: usize>(self, orientation: Orientation<N>) -> bool {
        match self {
            Self::Identity => orientation == Orientation::IDENTITY,
            Self::Rotations => orientation.is_rotation(),
            Self::Full => true,
            Self::Flips => (0..N).all(|axis| orientation.rows()[axis].axis() == axis),
            Self::Other(subgroup) => subgroup.contains(orientation),
        }
    }

    /// The group that has exactly these members. They must form a group.
    pub(crate) fn of_members<const N: usize>(members: &[Orientation<N>]) -> Self {
        for named in [Self::Identity, Self::Full, Self::Rotations, Self::Flips] {
            if named.order::<N>() == members.len()
                && members.iter().all(|&turn| named.contains(turn))
            {
                return named;
            }
        }
        Self::Other(Subgroup::new(members))
    }

    /// Calls `image` for each orientation of the group. Returns `(orientation, image)`: the least
    /// image, and the first orientation that produces it.
    #[inline]
    pub(crate) fn least<I: Ord, const N: usize>(
        self,
        mut image: impl FnMut(Orientation<N>) -> I,
    ) -> (Orientation<N>, I) {
        let mut least = (Orientation::IDENTITY, image(Orientation::IDENTITY));
        for orientation in self.orientations().skip(1) {
            let next = image(orientation);
            if next < least.1 {
                least = (orientation, next);
            }
        }
        least
    }

    /// Returns its orientations for which `is_symmetry` is true, in the order of their indices.
    /// `cells` is the number of cells that one such test may have to read.
    pub(crate) fn symmetries_by<const N: usize>(
        self,
        cells: usize,
        mut is_symmetry: impl FnMut(Orientation<N>) -> bool,
    ) -> Vec<Orientation<N>> {
        /// With this many cells or fewer, it is fastest to test every orientation.
        const FEW_CELLS: usize = 128;

        let others = self.orientations().skip(1);
        if cells <= FEW_CELLS {
            return [Orientation::IDENTITY]
                .into_iter()
                .chain(others.filter(|&turn| is_symmetry(turn)))
                .collect();
        }

        // A test that passes reads every cell. But one symmetry followed by another is also a
        // symmetry, and needs no test.
        let mut symmetries = GeneratedGroup::new();
        for turn in others {
            if !symmetries.contains(turn) && is_symmetry(turn) {
                symmetries.add(turn);
            }
        }
        symmetries.into_members()
    }
}
