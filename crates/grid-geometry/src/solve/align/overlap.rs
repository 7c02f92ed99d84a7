//! What a search looks for, and what it finds.

use crate::{Group, Transform};

/// What counts as an overlap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Wanted {
    pub(super) min_shared: usize,
    pub(super) group: Group,
}

/// One way in which two sets overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Overlap<const N: usize> {
    /// The index of the earlier set.
    pub from: usize,
    /// The index of the later set.
    pub to: usize,
    /// The motion that takes the points of `from` into the frame of `to`.
    pub transform: Transform<i64, N>,
    /// How many points then coincide.
    pub shared: usize,
}
