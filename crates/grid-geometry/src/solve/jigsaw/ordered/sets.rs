//! Sets of poses as bits, from which a few ANDs give the tiles that suit a place.
//!
//! Each tile has a *slot* for each way to lay it, which is a bit in each set. There is a set for each
//! edge on each side, and one for what the rim or a pin allows in each sort of place:
//!
//! ```text
//!     red on top        1 0 0 0   0 1 0 1   0 0 1 0   …
//!     blue on the left  1 0 1 0   0 1 0 0   0 0 1 0   …
//!     allowed here      1 1 1 1   1 1 1 1   1 1 1 1   …
//!     free              1 1 1 1   0 0 0 0   1 1 1 1   …
//!     suits the place   1 0 0 0   0 0 0 0   0 0 1 0   …
//! ```
//!
//! Of the tiles of one kind, only the first that is not on the board is *free*, so they are never
//! tried in another order.

use alloc::vec::Vec;
use core::ops::Range;

use super::rim::{Rim, Sides, outer_sides};
use crate::solve::jigsaw::tiles::index::Stock;
use crate::solve::jigsaw::tiles::numbering::Edge;
use crate::solve::jigsaw::tiles::pose::Pose;
use crate::{Direction, Grid, Point2};

/// Part of a set. One word holds the inner tiles of a board of 7 x 7, in four turns each.
pub(super) type Word = u128;
pub(super) const SLOTS_PER_WORD: usize = Word::BITS as usize;

/// If a set for each edge would take more words than this, several edges share one.
const MOST_WORDS: usize = 1 << 20;

pub(super) struct Sets {
    slots: Vec<Slot>,
    /// All the sets, one after another. A set is known by where it starts.
    words: Vec<Word>,
    edges_share_sets: bool,
    allowed: Grid<Allowed>,
    pub(super) empty_board: Board,
}

#[derive(Clone, Copy, Default)]
struct Slot {
    /// The tile's kind as it is laid, or `None` if the slot only fills up a word.
    pose: Option<Pose>,
    /// For each side, the set of the slots that may lie there.
    asks: [u32; 4],
    /// What laying it changes in the set of free slots, in its own word and in the next: the tile's
    /// own slots go, and those of the next tile of its kind come.
    toggles: Word,
    toggles_in_next_word: u8,
}

/// The set that the rim or a pin allows in a place, and those of its words that are not 0.
#[derive(Clone)]
struct Allowed {
    set: usize,
    words: Range<usize>,
}

/// One place in an order of filling the board. Its index in that order is its *depth*.
pub(super) struct Place {
    pub(super) point: Point2,
    /// Where on a [`Board`] the sides of its neighbours are: four times their depth, plus the side.
    /// Those that are laid before it come first, and the rest are sides that ask for nothing.
    neighbors: [u32; 4],
    has_third_neighbor: bool,
    allowed: usize,
    /// The words in which a pose that suits it can be.
    pub(super) words: Range<usize>,
}

/// The tiles that are laid.
#[derive(Clone)]
pub(super) struct Board {
    /// The slot at each depth.
    pub(super) laid: Vec<u32>,
    /// What each of those asks for on each side, and then four sides that ask for nothing.
    asks: Vec<[u32; 4]>,
    free: Vec<Word>,
}

impl Sets {
    pub(super) fn new(stock: &Stock<'_>, size: Point2, pins: &[(Point2, Pose)]) -> Self {
        let (puzzle, rim) = (stock.puzzle, Rim::new(stock.puzzle, size));
        let (mut slots, free) = deal_slots(stock, rim);
        let length = free.len();
        let sets_per_side = (2 * puzzle.classes).min((MOST_WORDS / length / 4).max(1));
        // The first set has every slot.
        let set = |side: Direction, edge: Edge| {
            length * (1 + 4 * (edge.index() % sets_per_side) + side.index())
        };
        let mut words = alloc::vec![0; length * (1 + 4 * sets_per_side)];
        for (index, slot) in slots.iter_mut().enumerate() {
            let (Some(pose), (word, bit)) = (slot.pose, word_and_bit(index)) else { continue };
            words[word] |= bit;
            for side in Direction::ALL {
                let edge = puzzle.edge(pose, side);
                words[set(side, edge) + word] |= bit;
                slot.asks[side.index()] = set(side.opposite(), edge.partner()) as u32;
            }
        }

        let allows =
            |slot: &Slot, outer| slot.pose.is_some_and(|it| rim.allows(puzzle.edges_of(it), outer));
        let mut by_outer_sides: Vec<(Sides, Allowed)> = Vec::new();
        let mut allowed = Grid::from_size_fn(size, |place| {
            let outer = outer_sides(place, size);
            if let Some((_, allowed)) = by_outer_sides.iter().find(|(other, _)| *other == outer) {
                return allowed.clone();
            }
            let word = |slots: &[Slot]| {
                slots.iter().rfold(0, |word, slot| word << 1 | Word::from(allows(slot, outer)))
            };
            let set = words.len();
            words.extend(slots.chunks(SLOTS_PER_WORD).map(word));
            let first = words[set..].iter().position(|&word| word != 0).unwrap_or(0);
            let last = words[set..].iter().rposition(|&word| word != 0).unwrap_or(0);
            let allowed = Allowed { set, words: first..last + 1 };
            by_outer_sides.push((outer, allowed.clone()));
            allowed
        });
        // Pins are laid first, so each takes the next tile of its kind.
        let mut pinned = alloc::vec![0; puzzle.len()];
        for &(place, pose) in pins {
            let mut ways = (0..slots.len()).filter(|&slot| slots[slot].pose == Some(pose));
            let slot = ways.nth(pinned[pose.tile()]).expect("no tile is pinned twice");
            pinned[pose.tile()] += 1;
            // Only one word of this set is ever read, so only that one is stored.
            let (word, bit) = word_and_bit(slot);
            words.push(words[allowed[place].set + word] & bit);
            allowed[place] = Allowed { set: words.len() - 1 - word, words: word..word + 1 };
        }

        let (laid, asks) = (alloc::vec![0; puzzle.len()], alloc::vec![[0; 4]; puzzle.len() + 1]);
        let empty_board = Board { laid, asks, free };
        let edges_share_sets = sets_per_side < 2 * puzzle.classes;
        Self { slots, words, edges_share_sets, allowed, empty_board }
    }

    /// The place at `point`, when the filled places have these `depths`.
    pub(super) fn place(&self, point: Point2, depths: &Grid<Option<u32>>) -> Place {
        let none = self.empty_board.laid.len() as u32;
        let mut neighbors = Direction::ALL.map(|side| {
            let depth = depths.get(point + side).copied().flatten().unwrap_or(none);
            4 * depth + side.opposite().index() as u32
        });
        neighbors.sort_unstable();
        let Allowed { set, words } = self.allowed[point].clone();
        Place { point, neighbors, has_third_neighbor: neighbors[2] < 4 * none, allowed: set, words }
    }

    pub(super) fn pose(&self, slot: u32) -> Pose {
        self.slots[slot as usize].pose.expect("no set has a slot that fills up a word")
    }

    /// One word of the set of the poses that suit the next `place` to fill.
    #[inline(always)]
    pub(super) fn suiting(
        &self,
        stock: &Stock<'_>,
        board: &Board,
        place: &Place,
        word: usize,
    ) -> Word {
        let (words, asks) = (&self.words[word..], board.asks.as_flattened());
        let asked_by = |neighbor: usize| words[asks[place.neighbors[neighbor] as usize] as usize];
        let mut suiting = board.free[word] & words[place.allowed] & asked_by(0) & asked_by(1);
        if place.has_third_neighbor {
            suiting &= asked_by(2) & asked_by(3);
        }
        if self.edges_share_sets {
            self.matching(stock, board, place, word, suiting)
        } else {
            suiting
        }
    }

    /// Those of the `poses` in this word that really match the neighbours of `place`.
    #[cold]
    fn matching(
        &self,
        stock: &Stock<'_>,
        board: &Board,
        place: &Place,
        word: usize,
        poses: Word,
    ) -> Word {
        let matches = |&slot: &usize| {
            place.neighbors.iter().all(|&at| {
                let (laid, side) =
                    (board.laid.get(at as usize / 4), Direction::ALL[at as usize % 4]);
                laid.is_none_or(|&it| {
                    stock.puzzle.touches(self.pose(it), side, self.pose(slot as u32))
                })
            })
        };
        slots_in(word, poses).filter(matches).map(|slot| word_and_bit(slot).1).sum()
    }

    #[inline(always)]
    pub(super) fn lay(&self, board: &mut Board, depth: usize, slot: usize) {
        (board.laid[depth], board.asks[depth]) = (slot as u32, self.slots[slot].asks);
        self.toggle(board, slot);
    }

    /// Takes the tile at this depth off the board, and returns its slot.
    #[inline(always)]
    pub(super) fn take(&self, board: &mut Board, depth: usize) -> usize {
        let slot = board.laid[depth] as usize;
        self.toggle(board, slot);
        slot
    }

    #[inline(always)]
    fn toggle(&self, board: &mut Board, slot: usize) {
        let (word, slot) = (slot / SLOTS_PER_WORD, &self.slots[slot]);
        board.free[word] ^= slot.toggles;
        if slot.toggles_in_next_word != 0 {
            board.free[word + 1] ^= Word::from(slot.toggles_in_next_word);
        }
    }
}

/// The slots, with those of a tile in one word, and the set of those that are free at first.
///
/// If corner tiles, other tiles of the rim and inner tiles cannot change places, each of those sorts
/// starts a new word, so that a place needs to read few.
fn deal_slots(stock: &Stock<'_>, rim: Rim) -> (Vec<Slot>, Vec<Word>) {
    let (puzzle, mut slots, mut free) = (stock.puzzle, Vec::new(), Vec::new());
    let sort = |kind: usize| {
        puzzle.edges[kind].iter().filter(|&&edge| rim.takes_all && Some(edge) == puzzle.rim).count()
    };
    for rim_edges in 0..=4 {
        let mut room = 0;
        for kind in stock.kinds.all().filter(|&kind| sort(kind) == rim_edges) {
            let poses = Vec::from_iter(Pose::all_of(kind).filter(|&it| stock.kinds.is_laid(it)));
            let (count, bits) = (poses.len(), u8::MAX >> (8 - poses.len()));
            for copy in 0..stock.kinds.counts[kind] {
                if room < count {
                    slots.resize(free.len() * SLOTS_PER_WORD, Slot::default());
                    free.push(0);
                    room = SLOTS_PER_WORD;
                }
                let own = Word::from(bits) << (SLOTS_PER_WORD - room);
                room -= count;
                if copy == 0 {
                    free[slots.len() / SLOTS_PER_WORD] |= own;
                }
                let (toggles, toggles_in_next_word) = match copy + 1 < stock.kinds.counts[kind] {
                    false => (own, 0),
                    true if room < count => (own, bits),
                    true => (own | own << count, 0),
                };
                let slot =
                    |&pose| Slot { pose: Some(pose), asks: [0; 4], toggles, toggles_in_next_word };
                slots.extend(poses.iter().map(slot));
            }
        }
    }
    (slots, free)
}

fn word_and_bit(slot: usize) -> (usize, Word) {
    (slot / SLOTS_PER_WORD, 1 << (slot % SLOTS_PER_WORD))
}

/// The slots that are set in the `bits` of this `word`.
pub(super) fn slots_in(word: usize, mut bits: Word) -> impl Iterator<Item = usize> {
    core::iter::from_fn(move || {
        let lowest = bits.trailing_zeros() as usize;
        bits &= bits.checked_sub(1)?;
        Some(word * SLOTS_PER_WORD + lowest)
    })
}
