//! Random orientations and groups.

use fastrand::Rng;
use grid_geometry::{Group, Orientation};

pub(crate) fn any_turn<const N: usize>(rng: &mut Rng) -> Orientation<N> {
    Orientation::from_index(rng.usize(..Orientation::<N>::COUNT)).unwrap()
}

pub(crate) fn any_group<const N: usize>(rng: &mut Rng) -> Group {
    match rng.usize(..6) {
        0 => Group::Identity,
        1 => Group::Flips,
        2 => Group::Rotations,
        3 => Group::Full,
        _ => Group::generated_by((0..rng.usize(1..3)).map(|_| any_turn::<N>(rng))),
    }
}
