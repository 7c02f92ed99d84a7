//! A piece of the picture that grows by the surest tile first, and never backtracks.
//!
//! A tile is *sure* if it matches three neighbours, or is the only one that matches two. Along a
//! straight side of the piece no place has two neighbours, and many tiles match one. There the piece
//! looks for a *run*: a line of tiles that match it and each other. A long run is no accident, so its
//! middle tile is laid, which gives the places beside that two neighbours.
//!
//! ```text
//!     # # # # # # #      #  the piece
//!     # # # # # # #      r  a run of five
//!     . r r R r r .      R  the tile that is laid
//! ```

use alloc::collections::{BinaryHeap, VecDeque};
use alloc::vec::Vec;
use core::iter;

use hashbrown::HashMap;
use rustc_hash::FxBuildHasher;

use crate::solve::jigsaw::search::Laid;
use crate::solve::jigsaw::tiles::index::Stock;
use crate::solve::jigsaw::tiles::pose::Pose;
use crate::{Bounds2, Direction, Point2};

/// So many tiles in a line along the piece do not fit by chance.
const SURE_RUN: usize = 12;

/// A place with more candidates than this says too little to be worth following.
const MOST_CANDIDATES: usize = 256;

pub(super) struct Piece<'a> {
    stock: &'a Stock<'a>,
    at: HashMap<Point2, Pose, FxBuildHasher>,
    is_used: Vec<bool>,
    /// How many more candidates may be looked at. Tiles with very few kinds of edge would need more.
    effort_left: usize,
}

impl<'a> Piece<'a> {
    pub(super) fn new(stock: &'a Stock<'a>, laid: Laid) -> Self {
        let count = stock.puzzle.len();
        let effort_left = 500_000 + 400 * count;
        let mut this =
            Self { stock, at: HashMap::default(), is_used: alloc::vec![false; count], effort_left };
        laid.into_iter().for_each(|(place, pose)| this.lay(place, pose));
        this
    }

    /// Sorted, since the order of a hash map differs between machines.
    pub(super) fn tiles(&self) -> Laid {
        let mut tiles: Vec<_> = self.at.iter().map(|(&place, &pose)| (place, pose)).collect();
        tiles.sort_unstable_by_key(|&(place, _)| place);
        tiles
    }

    pub(super) fn has(&self, tile: usize) -> bool {
        self.is_used[tile]
    }

    /// Whether the tiles match in so many ways that it has given up.
    pub(super) fn is_exhausted(&self) -> bool {
        self.effort_left == 0
    }

    pub(super) fn grow(&mut self) {
        self.add_matching_tiles();
        self.trim_stray_lines();
        self.fill_gaps_despite_clashes();
        self.turn_clashing_tiles();
    }

    /// Takes away the tiles that may have led it astray: those at a gap or a clash.
    pub(super) fn strip_round_faults(&mut self) {
        let bounds = self.bounds();
        let is_at_fault = |&(place, pose): &(Point2, Pose)| {
            let is_bad = |side: Direction| match self.at.get(&(place + side)) {
                Some(&other) => !self.stock.puzzle.touches(pose, side, other),
                None => bounds.contains(place + side),
            };
            Direction::ALL.into_iter().any(is_bad)
        };
        let doubtful: Vec<_> = self.tiles().into_iter().filter(is_at_fault).collect();
        doubtful.into_iter().for_each(|(place, _)| self.take(place));
    }

    /// Lays sure tiles while there are any, and else a tile of the longest run.
    pub(super) fn add_matching_tiles(&mut self) {
        // A place is first asked for a sure tile. If it has none, it waits to be measured by the
        // longest run that starts there. If that is short, it waits for longer runs elsewhere.
        let mut unasked: VecDeque<_> =
            self.tiles().iter().flat_map(|(place, _)| place.orthogonal_neighbors()).collect();
        let (mut unmeasured, mut by_run_length) = (VecDeque::new(), BinaryHeap::new());
        while self.effort_left > 0 {
            let (place, pose) = if let Some(place) = unasked.pop_front() {
                let Some(pose) = self.sure_tile(place) else {
                    unmeasured.push_back(place);
                    continue;
                };
                (place, pose)
            } else {
                let unmeasured = unmeasured.pop_front().map(|place| (SURE_RUN, place));
                let Some((needed, place)) = unmeasured.or_else(|| by_run_length.pop()) else {
                    return;
                };
                let run = self.longest_run(place);
                if run.len() < needed {
                    by_run_length.extend((!run.is_empty()).then_some((run.len(), place)));
                    continue;
                }
                // The ends of a run have fewer neighbours, and are more likely to be wrong.
                run[(run.len() - 1) / 2]
            };
            self.lay(place, pose);
            for next in place.orthogonal_neighbors().filter(|next| !self.at.contains_key(next)) {
                if self.neighbors(next).count() > 2 {
                    unasked.push_front(next);
                } else {
                    unasked.push_back(next);
                }
            }
        }
    }

    /// A tile that matches three neighbours, or the only one that matches two.
    fn sure_tile(&mut self, place: Point2) -> Option<Pose> {
        let neighbors = self.neighbors(place).count();
        let candidates = if neighbors < 2 { Vec::new() } else { self.candidates(place) };
        candidates.first().copied().filter(|_| neighbors > 2 || candidates.len() == 1)
    }

    /// The longest run that starts at `place`. A single tile counts only if no other matches there.
    fn longest_run(&mut self, place: Point2) -> Laid {
        let (mut longest, candidates) = (Vec::new(), self.candidates(place));
        for along in Direction::ALL {
            self.extend_run(place, along, &candidates, &mut Vec::new(), &mut longest);
        }
        if longest.len() == 1 && candidates.len() > 1 { Vec::new() } else { longest }
    }

    /// Tries each of the `candidates` at `place` as the next tile of `run`, and keeps the `longest`.
    fn extend_run(
        &mut self,
        place: Point2,
        along: Direction,
        candidates: &[Pose],
        run: &mut Laid,
        longest: &mut Laid,
    ) {
        let goes_on = self.neighbors(place + along).next().is_some();
        for &pose in candidates {
            run.push((place, pose));
            if run.len() > longest.len() {
                longest.clone_from(run);
            }
            if goes_on && longest.len() < SURE_RUN {
                self.lay(place, pose);
                let next = self.candidates(place + along);
                self.extend_run(place + along, along, &next, run, longest);
                self.take(place);
            }
            run.pop();
        }
    }

    /// The unused tiles that match all neighbours of `place`, if that is empty.
    fn candidates(&mut self, place: Point2) -> Vec<Pose> {
        // The index takes one neighbour or, better, two that are side by side.
        let neighbor = |side: Direction| self.at.get(&(place + side)).copied();
        let pairs =
            self.neighbors(place).map(|(side, pose)| (side, pose, neighbor(side.rotate_cw())));
        let best =
            pairs.max_by_key(|(.., next)| next.is_some()).filter(|_| !self.at.contains_key(&place));
        let Some(mut found) = best.map(|(side, first, next)| self.stock.beside(side, first, next))
        else {
            return Vec::new();
        };
        let listed = found.remaining.len();
        self.effort_left = self.effort_left.saturating_sub(1 + listed.min(MOST_CANDIDATES));
        if listed > MOST_CANDIDATES || self.effort_left == 0 {
            return Vec::new();
        }
        let fits = |&pose: &Pose| {
            self.is_free(pose) && self.matches(place, pose) == self.neighbors(place).count()
        };
        iter::from_fn(|| self.stock.next(&mut found)).filter(fits).collect()
    }

    /// Drops the outermost rows and columns while they are mostly empty. A spare tile may match the
    /// rim by chance.
    fn trim_stray_lines(&mut self) {
        let (mut bounds, mut before) = (self.bounds(), Bounds2::EMPTY);
        while bounds != before {
            before = bounds;
            for side in Direction::ALL {
                let rest = bounds.intersection(bounds.shifted(-side.step::<i32>()));
                let line = Vec::from_iter(bounds.subtract(rest).flatten());
                let filled = line.iter().filter(|&place| self.at.contains_key(place)).count();
                if 2 * filled < line.len() && !rest.is_empty() && self.effort_left > line.len() {
                    self.effort_left -= line.len();
                    line.into_iter().for_each(|place| self.take(place));
                    bounds = rest;
                }
            }
        }
    }

    /// Puts the left-over tiles into the gaps where they match best. A tile with a damaged edge still
    /// matches on its other sides.
    fn fill_gaps_despite_clashes(&mut self) {
        let (bounds, tiles) = (self.bounds(), self.tiles());
        let spare: Vec<_> = (0..self.is_used.len()).filter(|&tile| !self.is_used[tile]).collect();
        let around = tiles.iter().flat_map(|(place, _)| place.orthogonal_neighbors());
        let gaps: Vec<_> = around
            .filter(|place| bounds.contains(*place) && !self.at.contains_key(place))
            .collect();
        if spare.len().max(gaps.len() / 4) > MOST_CANDIDATES {
            return;
        }
        // A tile that matches two neighbours has the first claim to a gap.
        for (gap, least) in [2, 1].into_iter().flat_map(|n| gaps.iter().map(move |&it| (it, n))) {
            let poses = spare.iter().flat_map(|&tile| Pose::all_of(tile));
            let best = poses
                .filter(|&pose| self.is_free(pose))
                .max_by_key(|&pose| self.matches(gap, pose));
            let is_likely = |&pose: &Pose| self.matches(gap, pose) >= least;
            if let Some(pose) = best.filter(is_likely).filter(|_| !self.at.contains_key(&gap)) {
                self.lay(gap, pose);
            }
        }
    }

    /// Turns each tile that clashes to where it matches best. One that was laid by an edge that reads
    /// the same both ways may lie mirrored.
    fn turn_clashing_tiles(&mut self) {
        for (place, pose) in self.tiles() {
            if self.matches(place, pose) < self.neighbors(place).count() {
                self.take(place);
                let turns = Pose::all_of(pose.tile());
                let allowed = turns.filter(|&turned| self.is_free(turned)).chain([pose]);
                let best = allowed.max_by_key(|&turned| self.matches(place, turned));
                self.lay(place, best.unwrap_or(pose));
            }
        }
    }

    fn is_free(&self, pose: Pose) -> bool {
        !self.is_used[pose.tile()] && self.stock.kinds.is_laid(pose)
    }

    /// How many neighbours of `place` a tile there would match.
    fn matches(&self, place: Point2, pose: Pose) -> usize {
        self.neighbors(place)
            .filter(|&(side, other)| self.stock.puzzle.touches(pose, side, other))
            .count()
    }

    fn neighbors(&self, place: Point2) -> impl Iterator<Item = (Direction, Pose)> {
        Direction::ALL
            .into_iter()
            .filter_map(move |side| Some((side, *self.at.get(&(place + side))?)))
    }

    fn bounds(&self) -> Bounds2 {
        self.at.keys().copied().collect()
    }

    fn lay(&mut self, place: Point2, pose: Pose) {
        self.at.insert(place, pose);
        self.is_used[pose.tile()] = true;
    }

    fn take(&mut self, place: Point2) {
        if let Some(pose) = self.at.remove(&place) {
            self.is_used[pose.tile()] = false;
        }
    }
}
