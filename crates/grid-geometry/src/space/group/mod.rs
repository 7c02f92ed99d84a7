//! Which orientations count as the same.

mod counting;
mod subgroup;

use alloc::collections::BTreeSet;
use alloc::vec::Vec;

pub use subgroup::Subgroup;

use crate::{Face, Orientation, Orientation3};

/// The orientations that a search may use, or that count as giving the same shape. Any two of them,
/// one after the other, make a third that is also among them.
///
/// The named groups serve in every dimension. All others are made for one dimension, of at most 4,
/// by [`generated_by`](Self::generated_by) and its neighbours, or as the
/// [symmetries of a thing](crate::Symmetry::symmetry_group). Those give a named group whenever they
/// can, so within a dimension `==` tells whether two groups have the same members.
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
    /// The smallest group that has all of `generators`. More than 4 dimensions do not compile.
    ///
    /// The result is for the dimension of the generators. If it is a named group there, it means
    /// that name's orientations in any other, which may be more than the generators make.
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
        let mut closure = Closure::new();
        generators.into_iter().for_each(|generator| closure.add(generator));
        Self::of_members(&closure.into_members())
    }

    /// The 4 turns of space about one axis: what a model that must stay upright can do.
    ///
    /// # Panics
    /// If `axis` is 3 or more.
    #[track_caller]
    #[inline]
    pub fn turns_about(axis: usize) -> Self {
        assert!(axis < 3, "space has no axis {axis}");
        Self::generated_by([Orientation3::quarter_turn((axis + 1) % 3, (axis + 2) % 3)])
    }

    /// Those of its orientations that leave `face` where it is.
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

    /// The orientations in `N` dimensions that are in both.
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
            // The numbering runs through all orders of the axes before it changes a sign.
            Self::Flips => Orientation::look_up(nth * (Orientation::<N>::COUNT >> N)),
            Self::Other(subgroup) => subgroup.nth(nth),
            _ => Orientation::look_up(nth),
        })
    }

    /// Whether `orientation` is one of them.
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

    /// The group of exactly these orientations, which must make one.
    pub(crate) fn of_members<const N: usize>(members: &[Orientation<N>]) -> Self {
        let is_it = |named: &Self| {
            named.order::<N>() == members.len() && members.iter().all(|&turn| named.contains(turn))
        };
        let named =
            [Self::Identity, Self::Full, Self::Rotations, Self::Flips].into_iter().find(is_it);
        named.unwrap_or_else(|| Self::Other(Subgroup::new(members)))
    }

    /// The least `image` of an orientation, after the first orientation that gives it.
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

    /// Its orientations for which `is_symmetry` holds. `cells` tells how much one such test costs.
    pub(crate) fn symmetries_by<const N: usize>(
        self,
        cells: usize,
        mut is_symmetry: impl FnMut(Orientation<N>) -> bool,
    ) -> Vec<Orientation<N>> {
        const FEW_CELLS: usize = 128;
        let others = self.orientations().skip(1);
        if cells <= FEW_CELLS {
            return [Orientation::IDENTITY]
                .into_iter()
                .chain(others.filter(|&turn| is_symmetry(turn)))
                .collect();
        }
        // A test that passes reads every cell. One symmetry followed by another is a third, and
        // needs no test.
        let mut closure = Closure::new();
        for turn in others {
            if !closure.members.contains(&turn) && is_symmetry(turn) {
                closure.add(turn);
            }
        }
        closure.into_members()
    }
}

/// All that some orientations make when they are composed again and again.
struct Closure<const N: usize> {
    generators: Vec<Orientation<N>>,
    members: BTreeSet<Orientation<N>>,
}

impl<const N: usize> Closure<N> {
    fn new() -> Self {
        let mut members = BTreeSet::new();
        members.insert(Orientation::IDENTITY);
        Self { generators: Vec::new(), members }
    }

    fn add(&mut self, generator: Orientation<N>) {
        if self.members.contains(&generator) {
            return;
        }
        self.generators.push(generator);
        let mut unexplored = Vec::from_iter(self.members.iter().copied());
        while let Some(member) = unexplored.pop() {
            let products = self.generators.iter().map(|&generator| member.then(generator));
            unexplored.extend(products.filter(|&product| self.members.insert(product)));
        }
    }

    /// In the order of their indices.
    fn into_members(self) -> Vec<Orientation<N>> {
        self.members.into_iter().collect()
    }
}
