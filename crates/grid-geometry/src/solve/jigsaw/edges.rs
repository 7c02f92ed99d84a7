//! Turns edges of any kind into small numbers.
//!
//! An edge and its reverse are in one *class*, since mirroring a tile turns one into the other.

use alloc::vec::Vec;
use core::hash::Hash;

use fearless_simd::dispatch;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::{Jigsaw, JigsawError};
use crate::VectorPath;
use crate::solve::link::link_equal;

/// With no more tiles, an edge's class and a tile's index leave room for their flags in 32 bits.
pub(super) const MOST_TILES: usize = 1 << 27;

/// An edge of up to so many cells is its own class number, or its reverse is.
const SHORT: usize = 10;

/// An edge as it reads clockwise: its class, above a bit for whether it reads the same both ways,
/// and a bit for which of the class's two ways it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Edge(pub(super) u32);

impl Edge {
    pub(super) const SYMMETRIC: u32 = 2;

    #[inline(always)]
    fn new(class: u32, is_symmetric: bool, is_reversed: bool) -> Self {
        Self(class << 2 | u32::from(is_symmetric) << 1 | u32::from(is_reversed))
    }

    #[inline]
    pub(super) fn class(self) -> usize {
        self.0 as usize >> 2
    }

    #[inline]
    pub(super) fn is_symmetric(self) -> bool {
        self.0 & Self::SYMMETRIC != 0
    }

    #[inline]
    pub(super) fn reversed_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition & !self.is_symmetric()))
    }

    /// The edge that can touch this one. Each is read clockwise round its own tile, so the two run
    /// against each other.
    #[inline]
    pub(super) fn partner(self) -> Self {
        self.reversed_if(true)
    }
}

/// Numbers the classes of any edges as they appear.
pub(super) struct Numbering<K> {
    known: HashMap<K, Edge, FxBuildHasher>,
    classes: u32,
    length: Option<usize>,
    edges: Vec<[Edge; 4]>,
}

impl<K: Eq + Hash> Numbering<K> {
    pub(super) fn new() -> Self {
        Self { known: HashMap::default(), classes: 0, length: None, edges: Vec::new() }
    }

    /// Each edge comes as its length, its cells backwards, and its cells clockwise.
    pub(super) fn push_tile(&mut self, edges: [(usize, K, K); 4]) -> Result<(), JigsawError> {
        let (tile, length) = (self.edges.len(), *self.length.get_or_insert(edges[0].0));
        if edges.iter().any(|edge| edge.0 != length) {
            return Err(JigsawError::WrongSize { tile });
        } else if tile == MOST_TILES {
            return Err(JigsawError::TooManyTiles);
        }
        let edges = edges.map(|(_, backwards, clockwise)| {
            self.known.get(&clockwise).copied().unwrap_or_else(|| {
                let edge = Edge::new(self.classes, backwards == clockwise, false);
                self.known.extend([(clockwise, edge), (backwards, edge.partner())]);
                self.classes += 1;
                edge
            })
        });
        self.edges.push(edges);
        Ok(())
    }

    pub(super) fn finish(self) -> Jigsaw {
        Jigsaw::new(self.edges, self.classes as usize)
    }
}

pub(super) fn from_numbers(length: usize, tiles: &[[u32; 4]]) -> Result<Jigsaw, JigsawError> {
    if tiles.len() > MOST_TILES {
        return Err(JigsawError::TooManyTiles);
    }
    let numbers = tiles.as_flattened();
    let mut edges = alloc::vec![[Edge(0); 4]; tiles.len()];
    let unused_bits = 32_usize.saturating_sub(length) as u32;
    let reversed = move |number: u32| number.reverse_bits().unbounded_shr(unused_bits);

    let all_bits = dispatch!(VectorPath::current_level(), _ => {
        classify(numbers, unused_bits.min(31), edges.as_flattened_mut())
    });
    let is_too_long = |number: u32| length > 32 || number.leading_zeros() < unused_bits;
    if is_too_long(all_bits) {
        let tile = numbers.iter().position(|&number| is_too_long(number)).unwrap_or(0) / 4;
        return Err(JigsawError::WrongSize { tile });
    } else if length <= SHORT {
        return Ok(Jigsaw::new(edges, 1 << length));
    }

    // Each step of this scrambling can be undone, so different classes keep different keys.
    let key = |class: u32| (class ^ class >> 15).wrapping_mul(0x9e37_79b9).rotate_left(13);
    let mut earlier: Vec<u32> =
        numbers.iter().map(|&number| key(number.min(reversed(number)))).collect();
    link_equal(&mut earlier, |key| key);
    let (flat, mut classes) = (edges.as_flattened_mut(), 0);
    for (index, earlier) in earlier.into_iter().enumerate() {
        let class = earlier.checked_sub(1).map_or(classes, |earlier| flat[earlier as usize].0 >> 2);
        flat[index] = Edge(class << 2 | flat[index].0 & 3);
        classes += u32::from(earlier == 0);
    }
    Ok(Jigsaw::new(edges, classes as usize))
}

/// Makes the smaller of each number and its reverse the class. Returns the OR of the numbers.
#[inline(always)]
fn classify(numbers: &[u32], unused_bits: u32, edges: &mut [Edge]) -> u32 {
    let mut all_bits = 0;
    for (edge, &number) in edges.iter_mut().zip(numbers) {
        let backwards = number.reverse_bits() >> unused_bits;
        *edge = Edge::new(number.min(backwards), number == backwards, backwards < number);
        all_bits |= number;
    }
    all_bits
}
