//! Which edges can touch which.

use std::cell::Cell;

use fearless_simd::dispatch;
use grid_geometry::VectorPath;
use rayon::prelude::*;

use crate::Tiles;
use crate::laid::Reading;

/// Edges up to this long are indexed by a plain table.
const LONGEST_TABLED: usize = 10;

/// More edges than this are sorted on several threads.
const EDGES_FOR_THREADS: usize = 1 << 15;

/// Equal readings, linked in rings.
///
/// One link an edge serves both its readings, as the ring of the reversed readings is the mirror
/// image of the other. A palindrome's ring has a twist in it, and so passes each edge both ways.
pub(crate) struct Seams {
    /// For each edge, the next reading that equals it read clockwise.
    next: Vec<u32>,
    /// For each edge, a reading of the last edge of its class.
    last: Vec<u32>,
    /// For the last edge of each class, whether the class has an odd number of edges.
    pub(super) odd: Vec<bool>,
    /// How many classes do. Each needs a place on the rim.
    pub(super) odd_classes: usize,
    /// Whether some class has more than two edges.
    pub(crate) has_repeats: bool,
}

impl Seams {
    pub(crate) fn new(tiles: &Tiles) -> Self {
        dispatch!(VectorPath::current_level(), _ => Self::link(tiles))
    }

    /// Whether an edge's class is new is a coin toss, so nothing here branches on it. The work is in
    /// passes, of which all but two vectorise.
    #[inline(always)]
    fn link(tiles: &Tiles) -> Self {
        let spellings = &tiles.spellings;
        let count = spellings.len();
        // A reading of the edge after the last stands for none, and has a slot that takes any write.
        let none = Reading::of_edge(count).0;
        let (mut next, mut last) = (vec![0; count], vec![none; count + 1]);
        let edges = (0..count as u32).zip(&mut next).zip(&mut last).zip(spellings);
        for (((edge, class), own), &[clockwise, backwards]) in edges {
            *class = clockwise.min(backwards);
            *own = Reading(2 * edge).reversed_if(backwards < clockwise).0;
        }

        // Each edge's class becomes the reading before it that spells the same class.
        if tiles.side() <= LONGEST_TABLED {
            let mut latest = [none; 1 << LONGEST_TABLED];
            for (class, &own) in next.iter_mut().zip(&last) {
                *class =
                    std::mem::replace(&mut latest[*class as usize % (1 << LONGEST_TABLED)], own);
            }
        } else {
            link_by_sorting(&mut next, &last, none);
        }
        let slots = Cell::from_mut(&mut last[..]).as_slice_of_cells();
        for (&before, slot) in next.iter().zip(slots).rev() {
            slots[Reading(before).edge()].set(slot.get());
        }

        let (mut odd, mut in_between) = (vec![false; count], false);
        let edges = (0..count as u32).zip(&mut next).zip(&last).zip(&mut odd).zip(spellings);
        for ((((edge, next), &last), odd), &[clockwise, backwards]) in edges {
            let (is_first, is_last) = (*next == none, last / 2 == edge);

            let target = Reading(if is_first { last } else { *next });
            *next = target
                .reversed_if((backwards < clockwise) | (is_first & (backwards == clockwise)))
                .0;
            *odd = is_first & is_last;
            in_between |= !is_first & !is_last;
        }
        if in_between {
            odd.fill(false);
            last[..count].iter().for_each(|&last| odd[Reading(last).edge()] ^= true);
        }
        let odd_classes = odd.iter().map(|&odd| u32::from(odd)).sum::<u32>() as usize;
        Self { next, last, odd, odd_classes, has_repeats: in_between }
    }

    /// The next reading that is equal, which in the end is `reading` again.
    #[inline]
    pub(super) fn next(&self, reading: Reading) -> Reading {
        Reading(self.next[reading.edge()]).reversed_if(reading.is_backwards())
    }

    #[inline]
    pub(super) fn class(&self, reading: Reading) -> usize {
        Reading(self.last[reading.edge()]).edge()
    }

    /// Whether no other edge is like this one.
    #[inline]
    pub(crate) fn is_unique(&self, edge: usize) -> bool {
        Reading(self.next[edge]).edge() == edge
    }

    /// Whether two or more other edges are like this one.
    pub(super) fn is_crowded(&self, edge: usize) -> bool {
        self.next(Reading(self.next[edge])).edge() != edge
    }

    /// The other readings that are equal.
    pub(crate) fn equals(&self, reading: Reading) -> impl Iterator<Item = Reading> {
        std::iter::successors(Some(self.next(reading)), |&other| Some(self.next(other)))
            .take_while(move |&other| other != reading)
    }
}

/// Does the table's work for long edges. A hash map would miss the cache on every edge of a large
/// puzzle, and sorting does not.
fn link_by_sorting(classes: &mut [u32], readings: &[u32], none: u32) {
    let mut sorted: Vec<u64> = classes
        .iter()
        .zip(readings)
        .map(|(&class, &reading)| u64::from(class) << 32 | u64::from(reading))
        .collect();
    if sorted.len() > EDGES_FOR_THREADS {
        sorted.par_sort_unstable()
    } else {
        sorted.sort_unstable()
    }
    let mut before = u64::from(none);
    for entry in sorted {
        classes[Reading(entry as u32).edge()] =
            if entry >> 32 == before >> 32 { before as u32 } else { none };
        before = entry;
    }
}
