//! Converts the caller's edges to [`Edge`]s.
//!
//! [`Numbering`] takes edges of any type, and uses a hash map. [`from_numbers`] is the fast path
//! for edges that are already binary numbers.

use alloc::vec::Vec;
use core::hash::Hash;

use fearless_simd::dispatch;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use super::edge::Edge;
use crate::solve::link::{MIX, link_equal};
use crate::{JigsawError, VectorPath};

/// Up to this many tiles, an [`Edge`] and a [`Pose`](super::pose::Pose) each fit in 32 bits.
pub(crate) const MAX_TILES: usize = 1 << 27;

/// An edge of up to this many cells has so few values that the value itself can serve as the class.
const MAX_SHORT_EDGE: usize = 10;

pub(crate) struct NumberedEdges {
    /// Each tile's edges, clockwise from the top.
    pub(crate) edges: Vec<[Edge; 4]>,
    /// Every edge's class is less than this. Some classes may have no edge.
    pub(crate) classes: usize,
}

/// An edge as the caller gave it.
pub(crate) struct RawEdge<K> {
    pub(crate) length: usize,
    pub(crate) value: K,
    /// The value of an edge that can touch this one.
    pub(crate) partner: K,
}

/// Numbers the classes of edges in the order in which they first appear.
pub(crate) struct Numbering<K> {
    known: HashMap<K, Edge, FxBuildHasher>,
    classes: u32,
    /// The length of the first edge, which all others must have too.
    length: Option<usize>,
    edges: Vec<[Edge; 4]>,
}

impl<K: Eq + Hash> Numbering<K> {
    pub(crate) fn new() -> Self {
        Self { known: HashMap::default(), classes: 0, length: None, edges: Vec::new() }
    }

    /// Adds a tile with these edges, clockwise from the top.
    pub(crate) fn push_tile(&mut self, raw_edges: [RawEdge<K>; 4]) -> Result<(), JigsawError> {
        let tile = self.edges.len();
        let length = *self.length.get_or_insert(raw_edges[0].length);
        if raw_edges.iter().any(|edge| edge.length != length) {
            return Err(JigsawError::WrongSize { tile });
        }
        if tile == MAX_TILES {
            return Err(JigsawError::TooManyTiles);
        }

        let edges = raw_edges.map(|edge| self.get_or_insert(edge));
        self.edges.push(edges);
        Ok(())
    }

    fn get_or_insert(&mut self, RawEdge { value, partner, .. }: RawEdge<K>) -> Edge {
        if let Some(edge) = self.get(&value) {
            return edge;
        }
        let edge = Edge::new(self.classes, partner == value, false);
        self.classes += 1;
        self.known.insert(value, edge);
        self.known.insert(partner, edge.partner());
        edge
    }

    /// Returns the edge for this value, if a tile has had that value or its partner.
    pub(crate) fn get(&self, value: &K) -> Option<Edge> {
        self.known.get(value).copied()
    }

    pub(crate) fn finish(self) -> NumberedEdges {
        NumberedEdges { edges: self.edges, classes: self.classes as usize }
    }
}

/// Converts edges of `length` cells that are given as binary numbers, with a bit for each cell.
pub(crate) fn from_numbers(
    length: usize,
    tiles: &[[u32; 4]],
) -> Result<NumberedEdges, JigsawError> {
    if tiles.len() > MAX_TILES {
        return Err(JigsawError::TooManyTiles);
    }
    let numbers = tiles.as_flattened();
    let mut edges = alloc::vec![[Edge(0); 4]; tiles.len()];
    let unused_bits = 32_usize.saturating_sub(length) as u32;
    let all_bits = dispatch!(VectorPath::current_level(), _ => {
        classify_by_value(numbers, unused_bits.min(31), edges.as_flattened_mut())
    });

    let is_too_long = |number: u32| length > 32 || number.leading_zeros() < unused_bits;
    if is_too_long(all_bits) {
        let tile = numbers.iter().position(|&number| is_too_long(number)).unwrap_or(0) / 4;
        return Err(JigsawError::WrongSize { tile });
    }
    if length <= MAX_SHORT_EDGE {
        return Ok(NumberedEdges { edges, classes: 1 << length });
    }

    // With longer edges, a table with an entry for each possible value would be too large.
    let classes = classify_in_order(numbers, unused_bits, edges.as_flattened_mut());
    Ok(NumberedEdges { edges, classes })
}

/// Fills `edges`, taking the smaller of each number and its reverse as the class. For example,
/// `110` and `011` both get class 3. Returns the OR of all numbers, for the check of their length.
#[inline(always)]
fn classify_by_value(numbers: &[u32], unused_bits: u32, edges: &mut [Edge]) -> u32 {
    let mut all_bits = 0;
    for (edge, &number) in edges.iter_mut().zip(numbers) {
        let reversed = number.reverse_bits() >> unused_bits;
        *edge = Edge::new(number.min(reversed), number == reversed, reversed < number);
        all_bits |= number;
    }
    all_bits
}

/// Fills `edges`, numbering the classes from 0 in the order in which they first appear. Returns the
/// number of classes.
fn classify_in_order(numbers: &[u32], unused_bits: u32, edges: &mut [Edge]) -> usize {
    let reversed = |number: u32| number.reverse_bits() >> unused_bits;
    let class_key = |&number: &u32| mix_bits(number.min(reversed(number)));
    let mut links = Vec::from_iter(numbers.iter().map(class_key));
    // Each key becomes 1 plus the index of an earlier edge of the same class, or 0 if there is
    // none.
    link_equal(&mut links, |key| key);

    let mut classes = 0;
    for (index, (&number, link)) in numbers.iter().zip(links).enumerate() {
        let class = match link.checked_sub(1) {
            Some(earlier) => edges[earlier as usize].class() as u32,
            None => classes,
        };
        classes += u32::from(link == 0);
        edges[index] = Edge::new(class, number == reversed(number), reversed(number) < number);
    }
    classes as usize
}

/// Mixes the bits of a number. Each step can be undone, so different numbers stay different.
fn mix_bits(number: u32) -> u32 {
    const ODD: u32 = (MIX >> 32) as u32;
    (number ^ number >> 15).wrapping_mul(ODD).rotate_left(13)
}
