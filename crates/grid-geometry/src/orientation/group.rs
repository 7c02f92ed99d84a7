//! Which orientations count as the same.

use super::Orientation;

/// The orientations that a search may use, or that count as giving the same shape.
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
}

impl Group {
    /// Its orientations in `N` dimensions, in the order of their indices.
    pub fn orientations<const N: usize>(
        self,
    ) -> impl ExactSizeIterator<Item = Orientation<N>> + Clone {
        Orientation::all().take(match self {
            Self::Identity => 1,
            Self::Rotations => Orientation::<N>::COUNT / 2,
            Self::Full => Orientation::<N>::COUNT,
        })
    }

    /// Whether `orientation` is one of them.
    #[inline]
    pub fn contains<const N: usize>(self, orientation: Orientation<N>) -> bool {
        match self {
            Self::Identity => orientation == Orientation::IDENTITY,
            Self::Rotations => orientation.is_rotation(),
            Self::Full => true,
        }
    }
}
