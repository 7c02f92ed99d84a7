//! Lists what is wrong with a partly filled board.

use alloc::vec::Vec;

use super::patch::{PoseMap, neighbors};
use crate::solve::jigsaw::tiles::pose::{PlacedTile, Placements, Pose};
use crate::solve::jigsaw::tiles::puzzle::Puzzle;
use crate::{Bounds2, Point2};

/// Tiles that have been put together, and what keeps them from being a fit.
///
/// Two neighbours *clash* if their touching edges do not match. Tiles are named by their indices.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PartialFit {
    /// The size of the smallest rectangle around the placed tiles.
    pub size: Point2,
    /// The tiles with their places in that rectangle, in reading order.
    pub placed: Vec<(Point2, PlacedTile)>,
    /// The tiles that are left over, or that clash with two or more of their neighbours.
    pub misfits: Vec<usize>,
    /// The pairs of neighbours that clash, where neither is a misfit. The lower index comes first.
    pub clashes: Vec<[usize; 2]>,
    /// The number of empty places in the rectangle.
    pub gaps: usize,
    /// The tiles next to those places, except misfits.
    pub beside_gaps: Vec<usize>,
    /// The number of tiles in the puzzle.
    tiles: usize,
}

impl PartialFit {
    pub(crate) fn new(puzzle: &Puzzle, mut placements: Placements) -> Self {
        placements.sort_unstable_by_key(|(place, _)| (place.y(), place.x()));
        let bounds = Bounds2::from_points(placements.iter().map(|&(place, _)| place));
        let board: PoseMap = placements.iter().copied().collect();
        let is_gap = |place: Point2| bounds.contains(place) && !board.contains_key(&place);
        let clashing_neighbors = |place: Point2, pose: Pose| {
            neighbors(&board, place)
                .filter(move |&(side, other)| !puzzle.matches(pose, side, other))
        };

        // A tile that is not placed stays a misfit.
        let mut is_misfit = alloc::vec![true; puzzle.len()];
        for &(place, pose) in &placements {
            is_misfit[pose.tile()] = clashing_neighbors(place, pose).count() >= 2;
        }

        let mut placed = Vec::new();
        let mut clashes = Vec::new();
        let mut beside_gaps = Vec::new();
        for &(place, pose) in &placements {
            placed.push((place - bounds.min(), pose.placed()));
            let tile = pose.tile();
            if is_misfit[tile] {
                continue;
            }
            for (_, other) in clashing_neighbors(place, pose) {
                // Both tiles see the clash, and the one with the higher index records it.
                if other.tile() < tile && !is_misfit[other.tile()] {
                    clashes.push([other.tile(), tile]);
                }
            }
            if place.orthogonal_neighbors().any(is_gap) {
                beside_gaps.push(tile);
            }
        }

        Self {
            size: bounds.size(),
            placed,
            misfits: (0..puzzle.len()).filter(|&tile| is_misfit[tile]).collect(),
            clashes,
            gaps: bounds.volume().unwrap_or(usize::MAX) - placements.len(),
            beside_gaps,
            tiles: puzzle.len(),
        }
    }

    /// Returns the placed tiles without the misfits, and without one tile of each clash. Among the
    /// tiles that remain, all touching edges match.
    pub fn sound_tiles(&self) -> impl Iterator<Item = (Point2, PlacedTile)> {
        let mut is_kept = alloc::vec![true; self.tiles];
        for &tile in &self.misfits {
            is_kept[tile] = false;
        }
        for &[_, tile] in &self.clashes {
            is_kept[tile] = false;
        }
        self.placed.iter().copied().filter(move |(_, placed)| is_kept[placed.tile])
    }

    /// How many tiles seem to be missing: the number of gaps, minus the tiles that are left over.
    pub fn missing(&self) -> usize {
        let left_over = self.tiles - self.placed.len();
        self.gaps.saturating_sub(left_over)
    }

    /// Whether this is likely to be the real reason why there is no fit. For that, it must place
    /// more than half of the tiles, and find at least one fault, but at most 4 plus 5% of the
    /// tiles.
    pub fn is_convincing(&self) -> bool {
        let has_most_tiles = 2 * self.placed.len() > self.tiles;
        let max_faults = 4 + self.tiles / 20;
        has_most_tiles && (1..=max_faults).contains(&self.faults())
    }

    /// The total number of misfits, clashes and missing tiles.
    pub fn faults(&self) -> usize {
        (self.misfits.len() + self.clashes.len()).saturating_add(self.missing())
    }
}
