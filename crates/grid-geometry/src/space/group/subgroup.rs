//! The groups that have no name.

use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::{array, fmt};

use crate::word::set_bits;
use crate::{Face, Orientation};

/// A subgroup has at most 4 dimensions, where there are 384 orientations.
const WORDS: usize = Orientation::<4>::COUNT.div_ceil(64);

/// The members of a [`Group::Other`](crate::Group::Other). Use it through the methods of the group.
///
/// It is meant for the dimension that it was made in. In a higher dimension, its members do not
/// move the extra axes. In a lower one, it keeps only the members that do not move the missing
/// axes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Subgroup {
    dimensions: u8,
    /// A bit set of the members' indices.
    members: [u64; WORDS],
}

/// Evaluates `$body` with the constant `$n` set to `$dimensions`. A subgroup knows its dimension
/// only at run time, but `Orientation<N>` needs it as a constant.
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
        let mut words = [0; WORDS];
        for member in members {
            let index = member.index();
            words[index / 64] |= 1 << (index % 64);
        }
        Self { dimensions: N as u8, members: words }
    }

    pub(super) fn order<const N: usize>(&self) -> usize {
        if self.is_made_for(N) { self.indices().count() } else { self.adapted::<N>().len() }
    }

    pub(super) fn nth<const N: usize>(&self, nth: usize) -> Orientation<N> {
        if self.is_made_for(N) {
            let index = self.indices().nth(nth).expect("`nth` is less than the order");
            Orientation::look_up(index)
        } else {
            self.adapted()[nth]
        }
    }

    pub(super) fn contains<const N: usize>(&self, orientation: Orientation<N>) -> bool {
        let index = in_dimension!(self.dimensions, OWN => {
            resized::<N, OWN>(orientation).map(Orientation::index)
        });
        index.is_some_and(|index| self.members[index / 64] >> (index % 64) & 1 == 1)
    }

    fn is_made_for(&self, dimensions: usize) -> bool {
        usize::from(self.dimensions) == dimensions
    }

    /// The indices of its members in its own dimension, lowest first.
    fn indices(&self) -> impl Iterator<Item = usize> {
        let words = self.members.into_iter().enumerate();
        words.flat_map(|(word_index, word)| set_bits(word).map(move |bit| 64 * word_index + bit))
    }

    /// Its members in a dimension that is not its own, in the order of their indices.
    #[cold]
    fn adapted<const N: usize>(&self) -> Vec<Orientation<N>> {
        let member = |index| {
            in_dimension!(self.dimensions, OWN => {
                resized::<OWN, N>(Orientation::look_up(index))
            })
        };
        // Adding or dropping last axes that do not move changes the indices, but not their order.
        self.indices().filter_map(member).collect()
    }

    /// Its members as text, in the order of their indices.
    pub(crate) fn texts(&self) -> Vec<String> {
        let text = |index| {
            in_dimension!(self.dimensions, OWN => {
                Orientation::<OWN>::look_up(index).to_string()
            })
        };
        self.indices().map(text).collect()
    }

    /// The inverse of [`texts`](Self::texts). Returns `None` unless the texts are all the members
    /// of a group that has no name.
    #[cfg(feature = "serde")]
    pub(crate) fn from_texts(texts: &[String]) -> Option<Self> {
        let dimensions = texts.first()?.split(',').count();
        let (subgroup, generated) = in_dimension!(dimensions, OWN => {
            let mut members = Vec::new();
            for text in texts {
                members.push(text.parse::<Orientation<OWN>>().ok()?);
            }
            (Self::new(&members), crate::Group::generated_by(members))
        });
        if generated == crate::Group::Other(subgroup) { Some(subgroup) } else { None }
    }
}

/// The same orientation with more or fewer axes. Returns `None` if it moves an axis that is
/// dropped.
fn resized<const FROM: usize, const TO: usize>(turn: Orientation<FROM>) -> Option<Orientation<TO>> {
    let rows = turn.rows();
    if (TO..FROM).any(|axis| rows[axis] != Face::positive(axis)) {
        return None;
    }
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
