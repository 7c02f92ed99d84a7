//! Finds the tiles that are at fault when there is no fit.
//!
//! This is done as a person would: put a small square together, add the tiles whose place is sure,
//! and look at what is left over. The result is a likely story, not a proof.

mod patch;

use alloc::vec::Vec;
use core::cmp::Reverse;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use self::patch::Piece;
use super::growing::growth::Growth;
use super::search::{Laid, Pause};
use super::tiles::index::Stock;
use super::tiles::pose::{PlacedTile, Pose};
use super::tiles::puzzle::Puzzle;
use crate::{Bounds2, Direction, Point2};

/// Tiles that hang together, and what keeps them from being a fit. Tiles are named by their indices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialFit {
    /// The size of the smallest rectangle round them.
    pub size: Point2,
    /// The tiles with their places in that rectangle, in reading order.
    pub placed: Vec<(Point2, PlacedTile)>,
    /// The tiles that are left over, or that clash with two or more of their neighbours.
    pub misfits: Vec<usize>,
    /// Other neighbours whose touching edges differ.
    pub clashes: Vec<[usize; 2]>,
    /// How many places of the rectangle are empty.
    pub gaps: usize,
    /// The tiles next to those places.
    pub beside_gaps: Vec<usize>,
    tiles: usize,
}

impl PartialFit {
    pub(super) fn new(puzzle: &Puzzle, mut laid: Laid) -> Self {
        let tiles = puzzle.len();
        let bounds = Bounds2::from_points(laid.iter().map(|&(place, _)| place));
        laid.sort_unstable_by_key(|(place, _)| (place.y(), place.x()));
        let at: HashMap<Point2, Pose, FxBuildHasher> = laid.iter().copied().collect();
        let clashing = |place: Point2, pose: Pose| {
            let neighbors = Direction::ALL.map(|side| Some((side, *at.get(&(place + side))?)));
            neighbors
                .into_iter()
                .flatten()
                .filter(move |&(side, other)| !puzzle.touches(pose, side, other))
        };

        let mut is_sound = alloc::vec![false; tiles];
        laid.iter()
            .for_each(|&(place, pose)| is_sound[pose.tile()] = clashing(place, pose).count() < 2);
        let (mut clashes, mut beside_gaps) = (Vec::new(), Vec::new());
        for &(place, pose) in laid.iter().filter(|(_, pose)| is_sound[pose.tile()]) {
            let others = clashing(place, pose).map(|(_, other)| other.tile());
            clashes.extend(
                others
                    .filter(|&other| other < pose.tile() && is_sound[other])
                    .map(|other| [other, pose.tile()]),
            );
            let is_gap = |place: Point2| bounds.contains(place) && !at.contains_key(&place);
            beside_gaps.extend(place.orthogonal_neighbors().any(is_gap).then_some(pose.tile()));
        }
        Self {
            size: bounds.size(),
            placed: laid
                .iter()
                .map(|&(place, pose)| (place - bounds.min(), pose.placed()))
                .collect(),
            misfits: (0..tiles).filter(|&tile| !is_sound[tile]).collect(),
            clashes,
            gaps: bounds.volume().unwrap_or(usize::MAX) - laid.len(),
            beside_gaps,
            tiles,
        }
    }

    /// The placed tiles without the misfits and one of each clash, so that all that touch agree.
    pub fn sound_tiles(&self) -> impl Iterator<Item = (Point2, PlacedTile)> {
        let mut is_sound = alloc::vec![true; self.tiles];
        let clashing = self.clashes.iter().map(|[_, later]| later);
        self.misfits.iter().chain(clashing).for_each(|&tile| is_sound[tile] = false);
        self.placed.iter().copied().filter(move |(_, placed)| is_sound[placed.tile])
    }

    /// How many tiles seem to be missing: the gaps that no left-over tile could fill.
    pub fn missing(&self) -> usize {
        self.gaps.saturating_sub(self.tiles - self.placed.len())
    }

    /// Whether it has most of the tiles, and blames few. Otherwise it is more likely wrong itself.
    pub fn is_convincing(&self) -> bool {
        2 * self.placed.len() > self.tiles && (1..=4 + self.tiles / 20).contains(&self.faults())
    }

    /// How many things are wrong, if this is the truth: the misfits, clashes and missing tiles.
    pub fn faults(&self) -> usize {
        (self.misfits.len() + self.clashes.len()).saturating_add(self.missing())
    }
}

/// Grows pieces from a few anchors, and keeps the one with the fewest faults.
pub(super) fn diagnose(puzzle: &Puzzle) -> PartialFit {
    /// Where edges repeat, a piece can go astray, and another start may do better.
    const STARTS: usize = 6;
    /// How often a piece grows, and is stripped round its faults to grow again.
    const ROUNDS: usize = 3;
    let stock = Stock::new(puzzle, None);
    let mut best = PartialFit::new(puzzle, Vec::new());
    for anchor in stock.rarest_first().into_iter().take(STARTS) {
        let mut piece = Piece::new(&stock, first_square(&stock, anchor));
        for _ in 0..ROUNDS {
            piece.grow();
            let found = PartialFit::new(puzzle, piece.tiles());
            let rank = |fit: &PartialFit| (fit.faults(), Reverse(fit.placed.len()));
            if rank(&found) < rank(&best) {
                best = found;
            }
            if (best.faults() <= 1 && !best.placed.is_empty()) || piece.is_exhausted() {
                return best;
            }
            piece.strip_round_faults();
        }
    }
    if best.is_convincing() {
        return best;
    }
    // With many tiles lost, what is left has more holes than any small patch, and tells more.
    let ragged = largest_ragged_piece(&stock, STARTS);
    if ragged.len() > best.placed.len() { PartialFit::new(puzzle, ragged) } else { best }
}

/// The most tiles that hang together in any shape, from so many `starts` that are in no piece yet.
fn largest_ragged_piece(stock: &Stock<'_>, starts: usize) -> Laid {
    // The rarest tiles are those without neighbours, so they are tried last.
    let (mut anchors, mut largest) = (stock.rarest_first(), Laid::new());
    for _ in 0..starts {
        let Some(anchor) = anchors.pop() else { break };
        let mut piece = Piece::new(stock, alloc::vec![(Point2::ZERO, Pose::new(anchor, 0))]);
        piece.add_matching_tiles();
        anchors.retain(|&tile| !piece.has(tile));
        largest = core::cmp::max_by_key(piece.tiles(), largest, Vec::len);
    }
    largest
}

/// A patch of tiles that surely belong together, from a square that has `anchor` in a corner.
fn first_square(stock: &Stock<'_>, anchor: usize) -> Laid {
    const STEPS: u64 = 1 << 21;
    // The anchor has room for a square of half the picture's side. If none is found, try smaller ones.
    let longest = (stock.puzzle.len().isqrt() as i32 / 2).min(9);
    for side in (3..=longest).rev().step_by(3).chain([2]) {
        let (mut growth, mut steps) = (Growth::new(stock, Point2::splat(side), true), 0);
        for turn in 0..4 {
            growth.start(Pose::new(anchor, turn));
            if let Pause::Fit = growth.run(stock, &mut steps, STEPS) {
                // A tile on the outside has so few neighbours that it may match them by chance.
                let mut square = growth.tiles();
                let bounds = Bounds2::from_points(square.iter().map(|&(place, _)| place));
                let inner = if side > 4 { bounds.grow(-1) } else { bounds };
                square.retain(|&(place, _)| inner.contains(place));
                return square;
            }
        }
    }
    alloc::vec![(Point2::ZERO, Pose::new(anchor, 0))]
}
