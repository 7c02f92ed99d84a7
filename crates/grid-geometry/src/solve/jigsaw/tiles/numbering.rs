//! Turns edges of any kind into small numbers.
//!
//! Each edge is read clockwise round its own tile, so two that touch run against each other:
//!
//! ```text
//!     . . # | # . .      The left tile's edge, read downwards, is ##.
//!     . . # | # . .      The right tile's, read upwards, is .##
//!     . . . | . . .
//! ```
//!
//! An edge and its reverse are *partners*, and make one *class*. So do a head and its tail.

use alloc::vec::Vec;
use core::fmt;
use core::hash::Hash;

use fearless_simd::dispatch;
use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::VectorPath;
use crate::solve::link::{MIX, link_equal};

/// With no more tiles, an edge's class and a tile's index leave room for their flags in 32 bits.
const MOST_TILES: usize = 1 << 27;

/// Edges of up to so many cells are few enough to index a table as they are.
const SHORT: usize = 10;

/// What is printed on one side of a card, for [`Jigsaw::from_markings`](crate::Jigsaw::from_markings).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Marking<L> {
    /// The border's colour. If any side has it, all sides on the rim must. Those that the rim does not
    /// need meet each other inside.
    Rim,
    /// Meets the same label.
    Plain(L),
    /// Meets the tail with the same label.
    Head(L),
    /// Meets the head with the same label.
    Tail(L),
}

impl<L: Clone> Marking<L> {
    /// The marking that meets this one.
    #[must_use]
    pub fn partner(&self) -> Self {
        match self.clone() {
            Self::Head(label) => Self::Tail(label),
            Self::Tail(label) => Self::Head(label),
            same => same,
        }
    }
}

/// Why tiles make no [`Jigsaw`](crate::Jigsaw).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum JigsawError {
    /// A tile is not square, or its edges are not as long as those of the others.
    #[non_exhaustive]
    WrongSize {
        /// Its index.
        tile: usize,
    },
    /// There are more than 2<sup>27</sup> tiles.
    TooManyTiles,
}

impl fmt::Display for JigsawError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::WrongSize { tile } => {
                write!(f, "tile {tile} is not a square with edges of the right length")
            }
            Self::TooManyTiles => write!(f, "a jigsaw may have {MOST_TILES} tiles"),
        }
    }
}

impl core::error::Error for JigsawError {}

/// Four times an edge's class, plus 2 if it is its own partner, plus 1 if it is the second of two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Edge(pub(crate) u32);

impl Edge {
    const SYMMETRIC: u32 = 2;

    #[inline(always)]
    fn new(class: u32, is_symmetric: bool, is_reversed: bool) -> Self {
        Self(class << 2 | u32::from(is_symmetric) << 1 | u32::from(is_reversed))
    }

    #[inline]
    pub(crate) fn class(self) -> usize {
        self.0 as usize >> 2
    }

    /// A number below twice the number of classes, which no other edge has.
    #[inline]
    pub(crate) fn index(self) -> usize {
        2 * self.class() + self.0 as usize % 2
    }

    #[inline]
    pub(crate) fn is_symmetric(self) -> bool {
        self.0 & Self::SYMMETRIC != 0
    }

    #[inline]
    pub(crate) fn reversed_if(self, condition: bool) -> Self {
        Self(self.0 ^ u32::from(condition & !self.is_symmetric()))
    }

    /// The edge that can touch this one.
    #[inline]
    pub(crate) fn partner(self) -> Self {
        self.reversed_if(true)
    }
}

/// Each tile's edges, clockwise from the top, and a number that all their classes are less than.
pub(crate) struct Numbered {
    pub(crate) edges: Vec<[Edge; 4]>,
    pub(crate) classes: usize,
}

/// Numbers the classes of any edges as they appear.
pub(crate) struct Numbering<K> {
    known: HashMap<K, Edge, FxBuildHasher>,
    classes: u32,
    length: Option<usize>,
    edges: Vec<[Edge; 4]>,
}

impl<K: Eq + Hash> Numbering<K> {
    pub(crate) fn new() -> Self {
        Self { known: HashMap::default(), classes: 0, length: None, edges: Vec::new() }
    }

    /// Each edge comes as its length, its partner, and itself.
    pub(crate) fn push_tile(&mut self, edges: [(usize, K, K); 4]) -> Result<(), JigsawError> {
        let (tile, length) = (self.edges.len(), *self.length.get_or_insert(edges[0].0));
        if edges.iter().any(|edge| edge.0 != length) {
            return Err(JigsawError::WrongSize { tile });
        } else if tile == MOST_TILES {
            return Err(JigsawError::TooManyTiles);
        }
        let edges = edges.map(|(_, partner, own)| {
            self.get(&own).unwrap_or_else(|| {
                let edge = Edge::new(self.classes, partner == own, false);
                self.known.extend([(own, edge), (partner, edge.partner())]);
                self.classes += 1;
                edge
            })
        });
        self.edges.push(edges);
        Ok(())
    }

    pub(crate) fn get(&self, edge: &K) -> Option<Edge> {
        self.known.get(edge).copied()
    }

    pub(crate) fn finish(self) -> Numbered {
        Numbered { edges: self.edges, classes: self.classes as usize }
    }
}

/// Numbers edges of so many cells, which are given as binary numbers.
pub(crate) fn from_numbers(length: usize, tiles: &[[u32; 4]]) -> Result<Numbered, JigsawError> {
    if tiles.len() > MOST_TILES {
        return Err(JigsawError::TooManyTiles);
    }
    let numbers = tiles.as_flattened();
    let mut edges = alloc::vec![[Edge(0); 4]; tiles.len()];
    let unused_bits = 32_usize.saturating_sub(length) as u32;
    let all_bits = dispatch!(VectorPath::current_level(), _ => {
        classify(numbers, unused_bits.min(31), edges.as_flattened_mut())
    });
    let is_too_long = |number: u32| length > 32 || number.leading_zeros() < unused_bits;
    if is_too_long(all_bits) {
        let tile = numbers.iter().position(|&number| is_too_long(number)).unwrap_or(0) / 4;
        return Err(JigsawError::WrongSize { tile });
    } else if length <= SHORT {
        return Ok(Numbered { edges, classes: 1 << length });
    }

    // Longer edges would make the tables too large, so their classes are counted from 0 instead.
    let classes = renumber(numbers, unused_bits, edges.as_flattened_mut());
    Ok(Numbered { edges, classes })
}

/// Gives the `edges` with these `numbers` classes that count from 0, and returns how many there are.
fn renumber(numbers: &[u32], unused_bits: u32, edges: &mut [Edge]) -> usize {
    let backwards = |number: u32| number.reverse_bits() >> unused_bits;
    let class_key = |&number: &u32| mixed(number.min(backwards(number)));
    let mut links = Vec::from_iter(numbers.iter().map(class_key));
    link_equal(&mut links, |key| key);

    let mut classes = 0;
    for (index, (&number, link)) in numbers.iter().zip(links).enumerate() {
        let class = match link.checked_sub(1) {
            Some(earlier) => edges[earlier as usize].class() as u32,
            None => classes,
        };
        classes += u32::from(link == 0);
        edges[index] = Edge::new(class, number == backwards(number), backwards(number) < number);
    }
    classes as usize
}

/// Mixes the bits of a number. Each step can be undone, so different numbers stay different.
fn mixed(number: u32) -> u32 {
    const ODD: u32 = (MIX >> 32) as u32;
    (number ^ number >> 15).wrapping_mul(ODD).rotate_left(13)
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
