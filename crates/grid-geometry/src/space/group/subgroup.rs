//! The groups that have no name.

use alloc::vec::Vec;
use core::{array, fmt};

use crate::word::set_bits;
use crate::{Face, Orientation};

/// The members of a [`Group::Other`](crate::Group::Other). Its methods are those of the group.
///
/// It is meant for the dimension that it was made in. In a higher one it leaves the further axes
/// alone, and in a lower one it has those of its members that leave the missing axes alone.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subgroup {
    dimensions: u8,
    /// A bit for the index of each orientation. There are 384 in 4 dimensions.
    members: [u64; 6],
}

/// Evaluates `$body` with the constant `$n` set to a subgroup's own dimension.
macro_rules! in_dimension {
    ($dimensions:expr, $n:ident => $body:expr) => {
        match $dimensions {
            1 => {
                const $n: usize = 1;
                $body
            }
            2 => {
                const $n: usize = 2;
                $body
            }
            3 => {
                const $n: usize = 3;
                $body
            }
            _ => {
                const $n: usize = 4;
                $body
            }
        }
    };
}

impl Subgroup {
    pub(super) fn new<const N: usize>(members: &[Orientation<N>]) -> Self {
        const { assert!(N <= 4, "only the named groups have more than 4 dimensions") };
        let mut this = Self { dimensions: N as u8, members: [0; 6] };
        members.iter().for_each(|turn| this.members[turn.index() / 64] |= 1 << (turn.index() % 64));
        this
    }

    pub(super) fn order<const N: usize>(&self) -> usize {
        if self.is_made_for(N) { self.indices().count() } else { self.adapted::<N>().len() }
    }

    pub(super) fn nth<const N: usize>(&self, nth: usize) -> Orientation<N> {
        let own = self.indices().nth(nth).filter(|_| self.is_made_for(N));
        own.map_or_else(|| self.adapted()[nth], Orientation::look_up)
    }

    pub(super) fn contains<const N: usize>(&self, orientation: Orientation<N>) -> bool {
        let index = in_dimension!(self.dimensions, OWN => resized::<N, OWN>(orientation).map(Orientation::index));
        index.is_some_and(|index| self.members[index / 64] >> (index % 64) & 1 == 1)
    }

    fn is_made_for(&self, dimensions: usize) -> bool {
        usize::from(self.dimensions) == dimensions
    }

    fn indices(&self) -> impl Iterator<Item = usize> {
        (0..)
            .step_by(64)
            .zip(self.members)
            .flat_map(|(first, word)| set_bits(word).map(move |bit| first + bit))
    }

    /// Its members in another dimension than its own, in the order of their indices.
    #[cold]
    fn adapted<const N: usize>(&self) -> Vec<Orientation<N>> {
        let member = |index| in_dimension!(self.dimensions, OWN => resized(Orientation::<OWN>::look_up(index)));
        let mut members: Vec<_> = self.indices().filter_map(member).collect();
        members.sort_unstable();
        members
    }

    /// Its members as text, in the order of their indices.
    pub(crate) fn texts(&self) -> Vec<alloc::string::String> {
        let text = |index| in_dimension!(self.dimensions, OWN => alloc::format!("{}", Orientation::<OWN>::look_up(index)));
        self.indices().map(text).collect()
    }

    /// The subgroup whose members these are, if they make one.
    #[cfg(feature = "serde")]
    pub(crate) fn from_texts(texts: &[alloc::string::String]) -> Option<Self> {
        in_dimension!(texts.first()?.split(',').count(), OWN => {
            let members = texts.iter().map(|text| text.parse::<Orientation<OWN>>().ok());
            let members: Vec<_> = members.collect::<Option<_>>()?;
            let subgroup = Self::new(&members);
            (crate::Group::generated_by(members) == crate::Group::Other(subgroup)).then_some(subgroup)
        })
    }
}

/// The same motion with more or fewer axes, unless it moves an axis that is dropped.
fn resized<const FROM: usize, const TO: usize>(turn: Orientation<FROM>) -> Option<Orientation<TO>> {
    let rows = turn.rows();
    (TO..FROM).all(|axis| rows[axis] == Face::positive(axis)).then_some(())?;
    Orientation::from_rows(array::from_fn(|axis| match rows.get(axis) {
        Some(face) => Face::positive(face.axis()).opposite_if(face.is_negative()),
        None => Face::positive(axis),
    }))
}

/// Lists the members, as `{(x,y), (-x,y)}`.
impl fmt::Debug for Subgroup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{{{}}}", self.texts().join(", "))
    }
}
