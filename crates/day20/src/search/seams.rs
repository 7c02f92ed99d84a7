//! Which edges can touch which.

use rustc_hash::FxHashMap;

use crate::Tiles;

/// Edges up to this long are indexed by a plain table.
const LONGEST_TABLED: usize = 12;

/// The edges of each class, linked in a ring. Edges are numbered four to a tile.
pub(crate) struct Seams {
    edges: Vec<Edge>,
    /// How many classes have an odd number of edges. Each needs a place on the rim.
    pub(super) odd_classes: usize,
    /// Whether some class has more than two edges.
    pub(super) has_repeats: bool,
}

#[derive(Clone, Copy, Default)]
struct Edge {
    next: u32,
    /// The first edge of its class.
    class: u32,
}

impl Seams {
    /// The index, and for the first edge of each class whether the class is odd.
    pub(crate) fn new(tiles: &Tiles) -> (Self, Vec<bool>) {
        if tiles.side() <= LONGEST_TABLED {
            let mut table = vec![u32::MAX; 1 << tiles.side()];
            Self::link(tiles, |class, edge| {
                let first = &mut table[class as usize];
                *first = edge.min(*first);
                *first
            })
        } else {
            let mut map =
                FxHashMap::with_capacity_and_hasher(2 * tiles.ids.len(), Default::default());
            Self::link(tiles, |class, edge| *map.entry(class).or_insert(edge))
        }
    }

    /// `first_of` gets a class and an edge of it, and returns the first such edge that it got.
    #[inline]
    fn link(tiles: &Tiles, mut first_of: impl FnMut(u32, u32) -> u32) -> (Self, Vec<bool>) {
        let mut edges = vec![Edge::default(); 4 * tiles.ids.len()];
        let mut odd = vec![false; edges.len()];
        let mut classes = 0;
        for (tile, readings) in tiles.readings.iter().enumerate() {
            for side in 0..4 {
                // No branch on whether the class is new: a new one is a ring of this edge alone.
                let edge = (4 * tile + side) as u32;
                let class = first_of(readings[side].min(readings[side + 4]), edge);
                let after_first = std::mem::replace(&mut edges[class as usize].next, edge);
                let next = if class == edge { edge } else { after_first };
                edges[edge as usize] = Edge { next, class };
                odd[class as usize] ^= true;
                classes += usize::from(class == edge);
            }
        }
        let odd_classes = odd.iter().map(|&odd| u32::from(odd)).sum::<u32>() as usize;
        (Self { has_repeats: 2 * classes - odd_classes != edges.len(), edges, odd_classes }, odd)
    }

    /// The next edge of the same class, which in the end is `edge` again.
    #[inline]
    pub(crate) fn next(&self, edge: usize) -> usize {
        self.edges[edge].next as usize
    }

    #[inline]
    pub(super) fn class(&self, edge: usize) -> usize {
        self.edges[edge].class as usize
    }

    /// Whether no other edge is like this one.
    #[inline]
    pub(crate) fn is_unique(&self, edge: usize) -> bool {
        self.next(edge) == edge
    }

    /// The other edges of the class.
    pub(crate) fn partners(&self, edge: usize) -> impl Iterator<Item = usize> {
        std::iter::successors(Some(self.next(edge)), |&other| Some(self.next(other)))
            .take_while(move |&other| other != edge)
    }
}
