//! Finding the tiles that are at fault when no rectangle fits.
//!
//! This is done as a person would: start anywhere, add the tiles whose place is sure, and look at
//! what is left over. Unlike the search, it lets a tile lie against an edge that it does not match.

use std::collections::VecDeque;

use grid_geometry::{Bounds2, Direction, Point2};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::laid::Laid;
use crate::search::Seams;
use crate::{Misfit, Tiles};

/// An edge with more partners than this says too little to be worth following.
const MOST_PARTNERS: usize = 32;

/// What is wrong, and the largest piece of the picture: the search's `partial`, or a better one.
pub(crate) fn diagnose(
    tiles: &Tiles,
    seams: &Seams,
    partial: Vec<(Point2, Laid)>,
) -> (Misfit, Vec<(Point2, Laid)>) {
    let count = tiles.ids.len();
    let mut best = Piece::new(tiles, seams, partial).grown().report();
    let (mut seen, mut effort) = (vec![false; count], 0);
    for tile in 0..count {
        if best.0.faults() <= 1 || effort > 4 * count + 20_000 {
            break;
        }
        // Where edges repeat, a piece can go astray, and another start may do better.
        if !seen[tile] || seams.has_repeats {
            let piece = Piece::new(tiles, seams, vec![(Point2::ZERO, Laid::all(tile)[0])]).grown();
            piece.laid.iter().for_each(|(_, laid)| seen[laid.tile()] = true);
            effort += piece.laid.len();
            if 2 * piece.laid.len() > best.1.len() {
                effort += count;
                best = std::cmp::min_by_key(best, piece.report(), |(misfit, _)| misfit.faults());
            }
        }
    }
    best
}

/// Tiles that hang together.
struct Piece<'a> {
    tiles: &'a Tiles,
    seams: &'a Seams,
    laid: Vec<(Point2, Laid)>,
    at: FxHashMap<Point2, Laid>,
    used: FxHashSet<usize>,
}

impl<'a> Piece<'a> {
    fn new(tiles: &'a Tiles, seams: &'a Seams, laid: Vec<(Point2, Laid)>) -> Self {
        let (at, used) =
            (laid.iter().copied().collect(), laid.iter().map(|(_, laid)| laid.tile()).collect());
        Self { tiles, seams, laid, at, used }
    }

    /// Adds tiles that match two neighbours while there are any, and only then one that is the best
    /// guess beside a single neighbour.
    fn grown(mut self) -> Self {
        let mut fresh: VecDeque<_> =
            self.laid.iter().flat_map(|(point, _)| point.orthogonal_neighbors()).collect();
        let mut doubtful = VecDeque::new();
        loop {
            let (point, is_sure) = match fresh.pop_front() {
                Some(point) => (point, true),
                None => match doubtful.pop_front() {
                    Some(point) => (point, false),
                    None => return self,
                },
            };
            if self.at.contains_key(&point) {
                continue;
            }
            if let Some(laid) = self
                .sure_tile(point)
                .or_else(|| (!is_sure).then(|| self.likely_tile(point)).flatten())
            {
                self.laid.push((point, laid));
                self.at.insert(point, laid);
                self.used.insert(laid.tile());
                fresh.extend(point.orthogonal_neighbors());
            } else if is_sure {
                doubtful.push_back(point);
            }
        }
    }

    /// The tile that matches the most neighbours of `point`, if that is two or more.
    fn sure_tile(&self, point: Point2) -> Option<Laid> {
        let matching =
            |laid: &Laid| self.contacts(point, *laid).filter(|&(_, matches)| matches).count();
        self.candidates(point).into_iter().max_by_key(matching).filter(|laid| matching(laid) >= 2)
    }

    /// The only candidate, or else the only one beside which another tile is then sure.
    fn likely_tile(&mut self, point: Point2) -> Option<Laid> {
        let mut candidates = self.candidates(point);
        if self.laid.len() > 1 && (self.seams.has_repeats || candidates.len() > 1) {
            candidates.retain(|&laid| {
                self.at.insert(point, laid);
                let leads_on = point
                    .orthogonal_neighbors()
                    .any(|next| !self.at.contains_key(&next) && self.sure_tile(next).is_some());
                self.at.remove(&point);
                leads_on
            });
        }
        if let [only] = candidates[..] { Some(only) } else { None }
    }

    /// The unused tiles that match some neighbour of `point`.
    fn candidates(&self, point: Point2) -> Vec<Laid> {
        let mut found = Vec::new();
        for side in Direction::ALL {
            let Some(&neighbor) = self.at.get(&(point + side)) else { continue };
            let equals = self.seams.equals(neighbor.demand(side.opposite())).take(MOST_PARTNERS);
            found.extend(
                equals
                    .map(|reading| Laid::with(reading, side))
                    .filter(|laid| !self.used.contains(&laid.tile())),
            );
        }
        found
    }

    /// The neighbours of a tile at `point`, and whether it matches each.
    fn contacts(&self, point: Point2, laid: Laid) -> impl Iterator<Item = (Laid, bool)> {
        Direction::ALL.into_iter().filter_map(move |side| {
            let neighbor = *self.at.get(&(point + side))?;
            Some((
                neighbor,
                self.tiles.spell(laid.reading(side))
                    == self.tiles.spell(neighbor.demand(side.opposite())),
            ))
        })
    }

    /// The faults, and the piece without the tiles that clash.
    fn report(self) -> (Misfit, Vec<(Point2, Laid)>) {
        let id = |tile: usize| self.tiles.ids[tile];
        let clashing = |&(point, laid): &(Point2, Laid)| {
            self.contacts(point, laid)
                .filter(|&(_, matches)| !matches)
                .map(|(other, _)| other.tile())
        };
        let damaged: FxHashSet<usize> = self
            .laid
            .iter()
            .filter(|entry| clashing(entry).count() >= 2)
            .map(|(_, laid)| laid.tile())
            .collect();
        let bounds = Bounds2::from_points(self.laid.iter().map(|&(point, _)| point));
        let is_gap = |point: Point2| bounds.contains(point) && !self.at.contains_key(&point);

        let mut misfit =
            Misfit { tiles: self.tiles.ids.len(), placed: self.laid.len(), ..Misfit::default() };
        misfit.misfits = (0..misfit.tiles)
            .filter(|tile| !self.used.contains(tile) || damaged.contains(tile))
            .map(id)
            .collect();
        misfit.gaps = bounds.volume().unwrap_or(usize::MAX) - misfit.placed;
        let mut sound = Vec::new();
        for entry @ &(point, laid) in
            self.laid.iter().filter(|(_, laid)| !damaged.contains(&laid.tile()))
        {
            let tile = laid.tile();
            misfit.beside_gaps.extend(point.orthogonal_neighbors().any(is_gap).then(|| id(tile)));
            match clashing(entry).find(|&other| other < tile && !damaged.contains(&other)) {
                Some(other) => misfit.clashes.push([id(other), id(tile)]),
                None => sound.push(*entry),
            }
        }
        (misfit, sound)
    }
}
