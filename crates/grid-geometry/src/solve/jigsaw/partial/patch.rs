//! A patch of connected tiles that grows by the surest tile first, and never backtracks.
//!
//! A tile is *sure* if it matches three neighbours, or if it is the only tile that matches two. But
//! along a straight side of the patch, no place has two neighbours, and many tiles match one. There
//! the patch looks for a *chain*: a line of tiles that match the patch and each other. A long chain
//! is no accident, so its middle tile is laid. The places on either side of that then have two
//! neighbours.
//!
//! ```text
//!     # # # # # # #      #  the patch
//!     # # # # # # #      c  a chain of five tiles
//!     . c c C c c .      C  the tile that is laid
//! ```

use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::solve::jigsaw::tiles::index::{Candidates, TileIndex};
use crate::solve::jigsaw::tiles::pose::{Placements, Pose};
use crate::{Bounds2, Direction, Point2};

/// A chain of this many tiles does not match by chance.
const SURE_CHAIN: usize = 12;

/// A place with more candidates than this says too little to be worth trying.
const MAX_CANDIDATES: usize = 256;

/// With more left-over tiles or more gaps than this, trying each tile in each gap takes too long.
const MAX_GAPS_TO_FILL: usize = 256;

/// A patch gives up after looking at this many candidates, plus some for each tile of the puzzle.
/// Only puzzles with very few different edges need more.
const BASE_EFFORT: usize = 500_000;
const EFFORT_PER_TILE: usize = 400;

/// A board without bounds: the pose at each filled place.
pub(super) type PoseMap = HashMap<Point2, Pose, FxBuildHasher>;

/// The poses next to `place`, each with the side of `place` that it is on.
pub(super) fn neighbors(board: &PoseMap, place: Point2) -> impl Iterator<Item = (Direction, Pose)> {
    Direction::ALL.into_iter().filter_map(move |side| {
        let pose = board.get(&(place + side))?;
        Some((side, *pose))
    })
}

pub(super) struct Patch<'a> {
    tiles: &'a TileIndex<'a>,
    board: PoseMap,
    is_used: Vec<bool>,
    /// How many more candidates the patch may look at.
    effort_left: usize,
}

/// The places around a patch that wait for a tile. Each place moves down through these three
/// queues, and a queue is served only while those above it are empty.
#[derive(Default)]
struct Frontier {
    /// Places that may have a sure tile.
    unchecked: VecDeque<Point2>,
    /// Places that had no sure tile, but may start a chain of [`SURE_CHAIN`] tiles.
    without_sure_tile: VecDeque<Point2>,
    /// Places that started only a shorter chain, with its length. The longest comes first.
    by_chain_length: BinaryHeap<(usize, Point2)>,
}

impl<'a> Patch<'a> {
    pub(super) fn new(tiles: &'a TileIndex<'a>, placements: Placements) -> Self {
        let tile_count = tiles.puzzle.len();
        let mut patch = Self {
            tiles,
            board: HashMap::default(),
            is_used: alloc::vec![false; tile_count],
            effort_left: BASE_EFFORT + EFFORT_PER_TILE * tile_count,
        };
        for (place, pose) in placements {
            patch.lay(place, pose);
        }
        patch
    }

    /// Returns the patch's tiles. They are sorted by place, because the order of a hash map differs
    /// between machines.
    pub(super) fn placements(&self) -> Placements {
        let mut placements = Vec::from_iter(self.board.iter().map(|(&place, &pose)| (place, pose)));
        placements.sort_unstable_by_key(|&(place, _)| place);
        placements
    }

    pub(super) fn contains(&self, tile: usize) -> bool {
        self.is_used[tile]
    }

    /// Whether the tiles match in so many ways that the patch has used up its effort.
    pub(super) fn has_given_up(&self) -> bool {
        self.effort_left == 0
    }

    pub(super) fn grow(&mut self) {
        self.add_matching_tiles();
        self.trim_sparse_lines();
        self.fill_gaps_despite_clashes();
        self.turn_clashing_tiles();
    }

    /// Removes the tiles that are next to a gap or in a clash, since they may have been laid
    /// wrongly.
    pub(super) fn remove_tiles_around_faults(&mut self) {
        let bounds = self.bounds();
        let mut doubtful_places = Vec::new();
        for (place, pose) in self.placements() {
            let has_fault_on = |side: Direction| match self.board.get(&(place + side)) {
                Some(&neighbor) => !self.tiles.puzzle.matches(pose, side, neighbor),
                None => bounds.contains(place + side),
            };
            if Direction::ALL.into_iter().any(has_fault_on) {
                doubtful_places.push(place);
            }
        }
        for place in doubtful_places {
            self.remove(place);
        }
    }

    /// Adds tiles that match all their neighbours, for as long as it finds any.
    pub(super) fn add_matching_tiles(&mut self) {
        let mut frontier = Frontier::default();
        for (place, _) in self.placements() {
            frontier.unchecked.extend(place.orthogonal_neighbors());
        }

        while let Some((place, pose)) = self.surest_placement(&mut frontier) {
            self.lay(place, pose);
            for next in place.orthogonal_neighbors() {
                if self.is_filled(next) {
                    continue;
                }
                // A place with three neighbours is the least likely to get a wrong tile.
                if self.neighbor_count(next) >= 3 {
                    frontier.unchecked.push_front(next);
                } else {
                    frontier.unchecked.push_back(next);
                }
            }
        }
    }

    /// Returns a sure tile if there is one, and otherwise the middle tile of the longest chain.
    fn surest_placement(&mut self, frontier: &mut Frontier) -> Option<(Point2, Pose)> {
        while !self.has_given_up() {
            if let Some(place) = frontier.unchecked.pop_front() {
                if let Some(pose) = self.sure_tile(place) {
                    return Some((place, pose));
                }
                frontier.without_sure_tile.push_back(place);
                continue;
            }

            // A chain from the heap is measured again, because the patch may have grown since.
            let (needed_length, place) = match frontier.without_sure_tile.pop_front() {
                Some(place) => (SURE_CHAIN, place),
                None => frontier.by_chain_length.pop()?,
            };
            let chain = self.longest_chain(place);
            if chain.len() >= needed_length {
                // The ends of a chain have fewer neighbours, and are more likely to be wrong.
                return Some(chain[(chain.len() - 1) / 2]);
            }
            if !chain.is_empty() {
                frontier.by_chain_length.push((chain.len(), place));
            }
        }
        None
    }

    /// Returns a tile that matches three neighbours of `place`, or the only one that matches two.
    fn sure_tile(&mut self, place: Point2) -> Option<Pose> {
        let neighbor_count = self.neighbor_count(place);
        if neighbor_count < 2 {
            return None;
        }
        let candidates = self.candidates(place);
        let is_sure = neighbor_count >= 3 || candidates.len() == 1;
        if is_sure { candidates.first().copied() } else { None }
    }

    /// Returns the longest chain that starts at `place`. A single tile counts as a chain only if no
    /// other tile matches there.
    fn longest_chain(&mut self, place: Point2) -> Placements {
        let candidates = self.candidates(place);
        let mut longest = Placements::new();
        for direction in Direction::ALL {
            self.extend_chain(place, direction, &candidates, &mut Vec::new(), &mut longest);
        }
        if longest.len() == 1 && candidates.len() > 1 { Vec::new() } else { longest }
    }

    /// Tries each of the `candidates` at `place` as the next tile of `chain`, and recurses in
    /// `direction`. It updates `longest` whenever the chain is longer than that.
    fn extend_chain(
        &mut self,
        place: Point2,
        direction: Direction,
        candidates: &[Pose],
        chain: &mut Placements,
        longest: &mut Placements,
    ) {
        let next_place = place + direction;
        let next_touches_patch = self.neighbors(next_place).next().is_some();
        for &pose in candidates {
            chain.push((place, pose));
            if chain.len() > longest.len() {
                longest.clone_from(chain);
            }
            if next_touches_patch && longest.len() < SURE_CHAIN {
                self.lay(place, pose);
                let next_candidates = self.candidates(next_place);
                self.extend_chain(next_place, direction, &next_candidates, chain, longest);
                self.remove(place);
            }
            chain.pop();
        }
    }

    /// Returns the unused poses that match all neighbours of `place`. It returns none if the place
    /// is filled, if there are too many to check, or if the effort is used up.
    fn candidates(&mut self, place: Point2) -> Vec<Pose> {
        if self.is_filled(place) {
            return Vec::new();
        }
        let Some(mut lookup) = self.look_up(place) else { return Vec::new() };

        let listed = lookup.remaining.len();
        self.effort_left = self.effort_left.saturating_sub(1 + listed.min(MAX_CANDIDATES));
        if listed > MAX_CANDIDATES || self.has_given_up() {
            return Vec::new();
        }

        let mut candidates = Vec::new();
        while let Some(pose) = self.tiles.next_candidate(&mut lookup) {
            if self.is_usable(pose) && self.matches_all_neighbors(place, pose) {
                candidates.push(pose);
            }
        }
        candidates
    }

    /// Starts a lookup in the index, by two neighbours of `place` on adjacent sides if it has
    /// those, and otherwise by one. Returns `None` if it has no neighbour.
    fn look_up(&self, place: Point2) -> Option<Candidates> {
        let next_clockwise = |side: Direction| self.board.get(&(place + side.rotate_cw())).copied();
        let (side, neighbor, next_neighbor) = self
            .neighbors(place)
            .map(|(side, neighbor)| (side, neighbor, next_clockwise(side)))
            .max_by_key(|(.., next_neighbor)| next_neighbor.is_some())?;
        Some(self.tiles.candidates(side, neighbor, next_neighbor))
    }

    /// Removes the outermost rows and columns while they are more than half empty. Such a line can
    /// come from a spare tile that matches the rim by chance.
    fn trim_sparse_lines(&mut self) {
        let mut bounds = self.bounds();
        let mut previous_bounds = Bounds2::EMPTY;
        while bounds != previous_bounds {
            previous_bounds = bounds;
            for side in Direction::ALL {
                let without_line = bounds.intersection(bounds.shifted(-side.step::<i32>()));
                let line = Vec::from_iter(bounds.subtract(without_line).flatten());
                let filled = line.iter().filter(|&&place| self.is_filled(place)).count();
                let is_sparse = 2 * filled < line.len();
                if is_sparse && !without_line.is_empty() && self.effort_left > line.len() {
                    self.effort_left -= line.len();
                    for place in line {
                        self.remove(place);
                    }
                    bounds = without_line;
                }
            }
        }
    }

    /// Puts the left-over tiles into the gaps where they match best. A tile with a damaged edge
    /// still matches on its other sides.
    fn fill_gaps_despite_clashes(&mut self) {
        let left_over = Vec::from_iter((0..self.is_used.len()).filter(|&tile| !self.is_used[tile]));

        // This lists a gap once for each tile next to it, so up to four times.
        let bounds = self.bounds();
        let mut gaps = Vec::new();
        for (place, _) in self.placements() {
            for next in place.orthogonal_neighbors() {
                if bounds.contains(next) && !self.is_filled(next) {
                    gaps.push(next);
                }
            }
        }
        if left_over.len() > MAX_GAPS_TO_FILL || gaps.len() / 4 > MAX_GAPS_TO_FILL {
            return;
        }

        // Tiles that match two neighbours get their gaps first.
        for min_matches in [2, 1] {
            for &gap in &gaps {
                if self.is_filled(gap) {
                    continue;
                }
                let best = left_over
                    .iter()
                    .flat_map(|&tile| Pose::all_of(tile))
                    .filter(|&pose| self.is_usable(pose))
                    .max_by_key(|&pose| self.match_count(gap, pose));
                if let Some(pose) = best
                    && self.match_count(gap, pose) >= min_matches
                {
                    self.lay(gap, pose);
                }
            }
        }
    }

    /// Turns each tile that clashes to the orientation in which it matches best. A tile that was
    /// laid by a symmetric edge may be mirrored the wrong way.
    fn turn_clashing_tiles(&mut self) {
        for (place, pose) in self.placements() {
            if self.matches_all_neighbors(place, pose) {
                continue;
            }
            self.remove(place);
            // `max_by_key` takes the last of equals, so in a tie the tile stays as it was.
            let best = Pose::all_of(pose.tile())
                .filter(|&turned| self.is_usable(turned))
                .chain([pose])
                .max_by_key(|&turned| self.match_count(place, turned));
            self.lay(place, best.unwrap_or(pose));
        }
    }

    /// Whether the tile is not in the patch yet, and the group allows this pose of it.
    fn is_usable(&self, pose: Pose) -> bool {
        !self.is_used[pose.tile()] && self.tiles.kinds.is_representative(pose)
    }

    fn is_filled(&self, place: Point2) -> bool {
        self.board.contains_key(&place)
    }

    fn matches_all_neighbors(&self, place: Point2, pose: Pose) -> bool {
        self.match_count(place, pose) == self.neighbor_count(place)
    }

    /// How many neighbours `pose` would match if it lay at `place`.
    fn match_count(&self, place: Point2, pose: Pose) -> usize {
        self.neighbors(place)
            .filter(|&(side, neighbor)| self.tiles.puzzle.matches(pose, side, neighbor))
            .count()
    }

    fn neighbor_count(&self, place: Point2) -> usize {
        self.neighbors(place).count()
    }

    fn neighbors(&self, place: Point2) -> impl Iterator<Item = (Direction, Pose)> {
        neighbors(&self.board, place)
    }

    fn bounds(&self) -> Bounds2 {
        self.board.keys().copied().collect()
    }

    fn lay(&mut self, place: Point2, pose: Pose) {
        self.board.insert(place, pose);
        self.is_used[pose.tile()] = true;
    }

    fn remove(&mut self, place: Point2) {
        if let Some(pose) = self.board.remove(&place) {
            self.is_used[pose.tile()] = false;
        }
    }
}
