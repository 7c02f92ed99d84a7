//! Sets of poses, from which a few ANDs give the candidates for a place.
//!
//! There is a set for each edge on each side, and a set for what the rim or a pin allows in each
//! place. A [`Board`] has the set of the poses that are still free. Here each tile has four
//! [`bits`](super::bits), and the place has a red edge above it and a blue edge to its left:
//!
//! ```text
//!     red on top        1 0 0 0   0 1 0 1   0 0 1 0   …
//!     blue on the left  1 0 1 0   0 1 0 0   0 0 1 0   …
//!     allowed here      1 1 1 1   1 1 1 1   1 1 1 1   …
//!     free              1 1 1 1   0 0 0 0   1 1 1 1   …
//!     candidates        1 0 0 0   0 0 0 0   0 0 1 0   …
//! ```
//!
//! The sets lie one after another in one vector of words. A set is named by the index of its first
//! word, so word `w` of set `s` is `words[s + w]`.

use alloc::vec::Vec;
use core::ops::Range;

use super::bits::{PoseBit, WORD_BITS, Word, assign_bits, bits_in, word_and_mask};
use super::rim::{OuterSides, Rim, outer_sides};
use crate::solve::jigsaw::tiles::edge::Edge;
use crate::solve::jigsaw::tiles::index::TileIndex;
use crate::solve::jigsaw::tiles::pose::Pose;
use crate::solve::jigsaw::tiles::puzzle::Puzzle;
use crate::{Direction, Grid, Point2};

/// If a set for each edge would take more words than this in all, several edges share a set.
const MAX_WORDS: usize = 1 << 20;

/// The first set, which has every pose.
const ALL_POSES: u32 = 0;

pub(super) struct PoseSets {
    bits: Vec<PoseBit>,
    words: Vec<Word>,
    /// If so, the ANDs let some wrong poses through, and each candidate needs a second check.
    edges_share_sets: bool,
    allowed: Grid<AllowedSet>,
    pub(super) empty_board: Board,
}

/// The set of the poses that the rim or a pin allows in a place.
#[derive(Clone)]
struct AllowedSet {
    set: usize,
    /// Outside this range, the words of the set are empty and must not be read.
    words: Range<usize>,
}

/// One place in an order of filling the board. Its index in that order is its *depth*.
pub(super) struct Place {
    pub(super) point: Point2,
    /// For each neighbour that is filled earlier, `4 * depth + side`: its depth, and its side that
    /// faces this place. That is an index into the flattened [`Board::neighbor_sets`]. These
    /// neighbours come first, and the other entries point to the extra element at its end.
    neighbors: [u32; 4],
    /// Whether more than two neighbours are filled earlier.
    has_third_neighbor: bool,
    allowed_set: usize,
    /// The words that can hold a candidate for this place.
    pub(super) words: Range<usize>,
}

/// A partly filled board.
#[derive(Clone)]
pub(super) struct Board {
    /// The bit of the pose at each depth.
    pub(super) laid: Vec<u32>,
    /// The [`PoseBit::neighbor_sets`] of the pose at each depth. An extra element at the end has
    /// [`ALL_POSES`] on each side, so that a missing neighbour needs no branch.
    neighbor_sets: Vec<[u32; 4]>,
    /// The set of the poses that can be laid next.
    free: Vec<Word>,
}

impl PoseSets {
    pub(super) fn new(tiles: &TileIndex<'_>, size: Point2, pins: &[(Point2, Pose)]) -> Self {
        let puzzle = tiles.puzzle;
        let rim = Rim::new(puzzle, size);
        let (mut bits, free) = assign_bits(tiles, rim);

        let words_per_set = free.len();
        let distinct_edges = 2 * puzzle.classes;
        let sets_per_side = distinct_edges.min((MAX_WORDS / words_per_set / 4).max(1));
        let mut words = make_edge_sets(puzzle, &mut bits, words_per_set, sets_per_side);
        let allowed = add_rim_sets(&mut words, puzzle, &bits, rim, size);

        let empty_board = Board {
            laid: alloc::vec![0; puzzle.len()],
            neighbor_sets: alloc::vec![[ALL_POSES; 4]; puzzle.len() + 1],
            free,
        };
        let edges_share_sets = sets_per_side < distinct_edges;
        let mut sets = Self { bits, words, edges_share_sets, allowed, empty_board };
        sets.add_pin_sets(puzzle, pins);
        sets
    }

    /// Allows only the pinned pose in each pinned place.
    fn add_pin_sets(&mut self, puzzle: &Puzzle, pins: &[(Point2, Pose)]) {
        // The pins are laid first and in this order, so each takes the next tile of its kind.
        let mut pinned_of_kind = alloc::vec![0; puzzle.len()];
        for &(place, pose) in pins {
            let kind = pose.tile();
            let mut copies = (0..self.bits.len()).filter(|&bit| self.bits[bit].pose == Some(pose));
            let bit = copies.nth(pinned_of_kind[kind]).expect("no tile is pinned twice");
            pinned_of_kind[kind] += 1;

            // Only one word of the new set is ever read, so only that word is stored. The set is
            // named by the index at which it would start.
            let (word, mask) = word_and_mask(bit);
            let allowed_by_rim = self.words[self.allowed[place].set + word];
            let set = self.words.len() - word;
            self.words.push(allowed_by_rim & mask);
            self.allowed[place] = AllowedSet { set, words: word..word + 1 };
        }
    }

    /// Describes the place at `point`, given the `depths` of the places that are filled before it.
    pub(super) fn place(&self, point: Point2, depths: &Grid<Option<u32>>) -> Place {
        let extra_depth = self.empty_board.laid.len() as u32;
        let mut neighbors = Direction::ALL.map(|side| {
            let depth = depths.get(point + side).copied().flatten().unwrap_or(extra_depth);
            4 * depth + side.opposite().index() as u32
        });
        neighbors.sort_unstable();
        let has_third_neighbor = neighbors[2] < 4 * extra_depth;

        let AllowedSet { set, words } = self.allowed[point].clone();
        Place { point, neighbors, has_third_neighbor, allowed_set: set, words }
    }

    pub(super) fn pose(&self, bit: u32) -> Pose {
        self.bits[bit as usize].pose.expect("no set has a bit that is only padding")
    }

    /// Returns one word of the set of candidates for `place`, which is the next place to fill.
    #[inline(always)]
    pub(super) fn candidates(
        &self,
        tiles: &TileIndex<'_>,
        board: &Board,
        place: &Place,
        word: usize,
    ) -> Word {
        // Indexing this by a set gives the wanted word of that set.
        let word_of = &self.words[word..];
        let neighbor_sets = board.neighbor_sets.as_flattened();
        let matching =
            |neighbor: usize| word_of[neighbor_sets[place.neighbors[neighbor] as usize] as usize];

        let mut candidates =
            board.free[word] & word_of[place.allowed_set] & matching(0) & matching(1);
        if place.has_third_neighbor {
            candidates &= matching(2) & matching(3);
        }
        if self.edges_share_sets {
            self.without_mismatches(tiles, board, place, word, candidates)
        } else {
            candidates
        }
    }

    /// Keeps only those `candidates` whose edges really match the neighbours of `place`.
    #[cold]
    fn without_mismatches(
        &self,
        tiles: &TileIndex<'_>,
        board: &Board,
        place: &Place,
        word: usize,
        mut candidates: Word,
    ) -> Word {
        for bit in bits_in(word, candidates) {
            for neighbor in place.neighbors {
                let depth = neighbor as usize / 4;
                let side = Direction::ALL[neighbor as usize % 4];
                if let Some(&neighbor_bit) = board.laid.get(depth)
                    && !tiles.puzzle.matches(self.pose(neighbor_bit), side, self.pose(bit as u32))
                {
                    let (_, mask) = word_and_mask(bit);
                    candidates &= !mask;
                    break;
                }
            }
        }
        candidates
    }

    /// Lays the pose with this `bit` in the place at this `depth`.
    #[inline(always)]
    pub(super) fn lay(&self, board: &mut Board, depth: usize, bit: usize) {
        let neighbor_sets = self.bits[bit].neighbor_sets;
        board.laid[depth] = bit as u32;
        board.neighbor_sets[depth] = neighbor_sets;
        self.toggle_free(board, bit);
    }

    /// Takes the pose at this `depth` off the board, and returns its bit.
    #[inline(always)]
    pub(super) fn remove(&self, board: &mut Board, depth: usize) -> usize {
        let bit = board.laid[depth] as usize;
        self.toggle_free(board, bit);
        bit
    }

    #[inline(always)]
    fn toggle_free(&self, board: &mut Board, bit: usize) {
        let word = bit / WORD_BITS;
        let pose_bit = &self.bits[bit];
        board.free[word] ^= pose_bit.toggle;
        if pose_bit.toggle_in_next_word != 0 {
            board.free[word + 1] ^= Word::from(pose_bit.toggle_in_next_word);
        }
    }
}

/// Returns the words of the set [`ALL_POSES`], followed by those of a set for each edge on each
/// side. It also fills in the `neighbor_sets` of the bits.
fn make_edge_sets(
    puzzle: &Puzzle,
    bits: &mut [PoseBit],
    words_per_set: usize,
    sets_per_side: usize,
) -> Vec<Word> {
    let set_with = |edge: Edge, side: Direction| {
        let number = 1 + 4 * (edge.index() % sets_per_side) + side.index();
        number * words_per_set
    };
    let mut words = alloc::vec![0; (1 + 4 * sets_per_side) * words_per_set];
    for (bit, pose_bit) in bits.iter_mut().enumerate() {
        let Some(pose) = pose_bit.pose else { continue };
        let (word, mask) = word_and_mask(bit);
        words[ALL_POSES as usize + word] |= mask;
        for side in Direction::ALL {
            let edge = puzzle.edge(pose, side);
            words[set_with(edge, side) + word] |= mask;
            pose_bit.neighbor_sets[side.index()] = set_with(edge.partner(), side.opposite()) as u32;
        }
    }
    words
}

/// Appends the sets that the rim allows to `words`, and returns the set for each place. Places with
/// the same outer sides share a set.
fn add_rim_sets(
    words: &mut Vec<Word>,
    puzzle: &Puzzle,
    bits: &[PoseBit],
    rim: Rim,
    size: Point2,
) -> Grid<AllowedSet> {
    let mut known: Vec<(OuterSides, AllowedSet)> = Vec::new();
    Grid::from_size_fn(size, |place| {
        let outer = outer_sides(place, size);
        if let Some((_, allowed)) = known.iter().find(|(sides, _)| *sides == outer) {
            return allowed.clone();
        }
        let allowed = add_set(words, bits, |pose| rim.allows(puzzle.edges_of(pose), outer));
        known.push((outer, allowed.clone()));
        allowed
    })
}

/// Appends the set of the poses that are allowed to `words`.
fn add_set(words: &mut Vec<Word>, bits: &[PoseBit], allows: impl Fn(Pose) -> bool) -> AllowedSet {
    let set = words.len();
    for bits_of_word in bits.chunks(WORD_BITS) {
        let mut word = 0;
        for pose_bit in bits_of_word.iter().rev() {
            word = word << 1 | Word::from(pose_bit.pose.is_some_and(&allows));
        }
        words.push(word);
    }
    let first = words[set..].iter().position(|&word| word != 0).unwrap_or(0);
    let last = words[set..].iter().rposition(|&word| word != 0).unwrap_or(0);
    AllowedSet { set, words: first..last + 1 }
}
