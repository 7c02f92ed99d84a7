//! The search when there is a rim or a pin: it fills the places of the board in a fixed order.
//!
//! As the order is fixed, so is what a place knows when its turn comes: which of its sides are on the
//! rim, and which have a neighbour already. Places that know the same share a hash table, from the
//! neighbours' edges to the tiles that suit them and the rim.

use alloc::vec::Vec;
use core::ops::Range;

use super::edges::Edge;
use super::lists::Lists;
use super::order::{Rim, Sides, outer_sides, quickest_order};
use super::pose::Pose;
use super::search::{Laid, Pause, Search, Start};
use super::stock::Stock;
use crate::{Direction, Grid, Orientation2, Point2};

/// What a side with no neighbour yet is taken to ask for.
const UNKNOWN: Edge = Edge(0);

pub(super) struct Planned {
    /// The boards to fill, each with the kinds that are pinned on it.
    boards: Vec<(Point2, Laid)>,
    /// How many of those have been begun, and the last of them.
    begun: usize,
    filling: Filling,
}

impl Planned {
    /// `rectangle` is no taller than it is wide.
    pub(super) fn new(stock: &Stock<'_>, rectangle: Point2) -> Self {
        let (puzzle, upright) = (stock.puzzle, Orientation2::TRANSPOSE.apply_to_size(rectangle));
        let mut sizes = alloc::vec![puzzle.size.unwrap_or(rectangle)];
        let is_same_turned =
            puzzle.pins.is_empty() && puzzle.turn_to_size(upright) != Some(Orientation2::IDENTITY);
        if puzzle.size.is_none() && upright != rectangle && !is_same_turned {
            sizes.push(upright);
        }
        let boards = |size| pins_to_try(stock, size).into_iter().map(move |pins| (size, pins));
        let boards = sizes.into_iter().flat_map(boards).collect();
        Self { boards, begun: 0, filling: Filling::default() }
    }
}

/// The sets of pins to search with, on a board of this size.
fn pins_to_try(stock: &Stock<'_>, size: Point2) -> Vec<Laid> {
    let (puzzle, kinds) = (stock.puzzle, &stock.kinds);
    if puzzle.pins.is_empty() {
        let rim = Rim::new(puzzle, size);
        return if rim.takes_all { corner_pins(stock, rim, size) } else { alloc::vec![Vec::new()] };
    }
    let (mut pins, mut is_pinned) = (Laid::new(), alloc::vec![false; puzzle.len()]);
    for &(place, pose) in &puzzle.pins {
        let is_on_board = (0..2).all(|axis| (0..size[axis]).contains(&place[axis]));
        let is_repeated = core::mem::replace(&mut is_pinned[pose.tile()], true)
            || pins.last().is_some_and(|&(last, _)| last == place);
        if !is_on_board || is_repeated || !puzzle.group.contains(pose.orientation()) {
            return Vec::new();
        }
        pins.push((place, kinds.first_alike(pose)));
    }
    alloc::vec![pins]
}

/// If the rim takes all the edges that are marked for it, a tile that suits a corner can lie nowhere
/// else. These are the ways to pin one such tile, less those that a turn of the whole board gives.
fn corner_pins(stock: &Stock<'_>, rim: Rim, size: Point2) -> Vec<Laid> {
    let (puzzle, kinds) = (stock.puzzle, &stock.kinds);
    let [right, bottom] = (size - 1).0;
    let corners = [[0, 0], [right, 0], [0, bottom], [right, bottom]].map(Point2::from);
    let ways = |kind: usize| {
        let poses = Pose::all_of(kind).filter(|&pose| kinds.is_laid(pose));
        let ways = poses.flat_map(|pose| corners.map(|corner| (corner, pose)));
        ways.filter(|&(corner, pose)| rim.allows(puzzle.edges_of(pose), outer_sides(corner, size)))
    };
    let corner_kinds = kinds.all().filter(|&kind| ways(kind).next().is_some());
    let Some(kind) = corner_kinds.min_by_key(|&kind| kinds.counts[kind]) else { return Vec::new() };

    let (mut pins, mut covered) = (Vec::new(), Vec::new());
    for (corner, pose) in ways(kind) {
        if !covered.contains(&(corner, pose)) {
            pins.push(alloc::vec![(corner, pose)]);
            let turns = puzzle.group.orientations().filter(|turn| turn.apply_to_size(size) == size);
            covered.extend(turns.map(|turn| {
                (turn.apply_to_cell(corner, size), kinds.first_alike(pose.then(turn.index())))
            }));
        }
    }
    pins
}

impl Search for Planned {
    fn run(&mut self, stock: &Stock<'_>, steps: &mut u64, limit: u64) -> Pause {
        loop {
            match self.filling.run(steps, limit) {
                Pause::End => {
                    let Some((size, pins)) = self.boards.get(self.begun) else { return Pause::End };
                    self.filling = Filling::new(stock, *size, pins);
                    self.begun += 1;
                }
                pause => return pause,
            }
        }
    }

    fn found(&self) -> (Grid<Pose>, Start) {
        let mut board = Grid::from_size(self.boards[self.begun - 1].0, Pose::default());
        self.filling.places.iter().for_each(|place| board[place.point] = place.pose);
        (board, (self.begun - 1, Point2::ZERO))
    }

    fn first_start_for(&self, board: &Grid<Pose>) -> Option<Start> {
        let leads_there = |(size, pins): &(Point2, Laid)| {
            *size == board.size() && pins.iter().all(|&(place, pose)| board[place] == pose)
        };
        Some((self.boards.iter().position(leads_there)?, Point2::ZERO))
    }
}

/// One board as it is being filled.
#[derive(Default)]
struct Filling {
    /// In the order in which they are filled.
    places: Vec<Place>,
    filled: usize,
    /// The edges of the tile in each place, and then four unknown ones.
    edges: Vec<[Edge; 4]>,
    /// The buckets of all the hash tables.
    buckets: Lists<Candidate>,
    /// For each kind, how many tiles are not on the board.
    unused: Vec<u32>,
}

struct Place {
    point: Point2,
    /// For each side, where among all edges that of the neighbour is.
    facing: [u32; 4],
    table: Table,
    /// The neighbours' edges, the candidates for them that are still to be tried, and the one that is
    /// laid.
    beside: [Edge; 4],
    untried: Range<u32>,
    pose: Pose,
}

#[derive(Clone, Copy)]
struct Candidate {
    /// What the neighbours' edges must be.
    beside: [Edge; 4],
    edges: [Edge; 4],
    pose: Pose,
}

#[derive(Clone, Copy)]
struct Table {
    first_bucket: usize,
    hash_bits: u32,
}

impl Table {
    #[inline]
    fn bucket(self, beside: [Edge; 4]) -> usize {
        /// The first bits after the point in the square roots of 2, 3, 5 and 7.
        const WEIGHTS: [u32; 4] = [0x6a09_e667, 0xbb67_ae85, 0x3c6e_f372, 0xa54f_f53a];
        let terms = beside.iter().zip(WEIGHTS).map(|(edge, weight)| edge.0.wrapping_mul(weight));
        self.first_bucket + (terms.fold(0, u32::wrapping_add) >> (32 - self.hash_bits)) as usize
    }
}

impl Filling {
    fn new(stock: &Stock<'_>, size: Point2, pins: &[(Point2, Pose)]) -> Self {
        let (puzzle, kinds, rim) = (stock.puzzle, &stock.kinds, Rim::new(stock.puzzle, size));
        let poses = kinds.all().flat_map(Pose::all_of).filter(|&pose| kinds.is_laid(pose));
        let poses = Vec::from_iter(poses.map(|pose| (pose, puzzle.edges_of(pose))));

        let (mut listed, mut buckets) = (Vec::new(), 0);
        let mut new_table = |poses: &[(Pose, [Edge; 4])], outer: Sides, known: Sides| {
            let allowed = poses.iter().filter(|&&(_, edges)| rim.allows(edges, outer));
            let hash_bits = (2 * allowed.clone().count() + 2).next_power_of_two().ilog2();
            let table = Table { first_bucket: buckets, hash_bits };
            buckets += 1 << hash_bits;
            for &(pose, edges) in allowed {
                let wanted =
                    |side: usize| if known[side] { edges[side].partner() } else { UNKNOWN };
                let beside = [0, 1, 2, 3].map(wanted);
                listed.push((table.bucket(beside) as u32, Candidate { beside, edges, pose }));
            }
            table
        };

        let count = puzzle.len();
        let mut turn_of = Grid::from_size(size, count);
        let (mut places, mut shared) = (Vec::new(), Vec::<((Sides, Sides), Table)>::new());
        let pinned = Vec::from_iter(pins.iter().map(|&(place, _)| place));
        for point in quickest_order(puzzle, &poses, size, &pinned) {
            let neighbors = Direction::ALL.map(|side| *turn_of.get(point + side).unwrap_or(&count));
            let sides = (outer_sides(point, size), neighbors.map(|turn| turn < count));
            let table = if let Some(&(_, pose)) = pins.get(places.len()) {
                new_table(&[(pose, puzzle.edges_of(pose))], sides.0, sides.1)
            } else if let Some(&(_, table)) = shared.iter().find(|(other, _)| *other == sides) {
                table
            } else {
                let table = new_table(&poses, sides.0, sides.1);
                shared.push((sides, table));
                table
            };
            let facing = Direction::ALL
                .map(|side| (4 * neighbors[side.index()] + side.opposite().index()) as u32);
            turn_of[point] = places.len();
            let (beside, untried, pose) = ([UNKNOWN; 4], 0..0, Pose::default());
            places.push(Place { point, facing, table, beside, untried, pose });
        }

        let buckets = Lists::new(buckets, &listed);
        places[0].untried = buckets.range(places[0].table.bucket([UNKNOWN; 4]));
        let edges = alloc::vec![[UNKNOWN; 4]; count + 1];
        Self { places, filled: 0, edges, buckets, unused: kinds.counts.clone() }
    }

    fn run(&mut self, steps: &mut u64, limit: u64) -> Pause {
        let Self { places, edges, buckets, unused, .. } = self;
        let (places, edges, unused) = (&mut places[..], &mut edges[..], &mut unused[..]);
        let (mut filled, mut taken) = (self.filled, *steps);
        let pause = loop {
            let suited = places.get_mut(filled).and_then(|place| {
                let mut untried = place.untried.by_ref().map(|at| &buckets.items[at as usize]);
                untried.find(|it| unused[it.pose.tile()] > 0 && it.beside == place.beside)
            });
            let Some(candidate) = suited else {
                if filled == 0 {
                    break Pause::End;
                }
                filled -= 1;
                unused[places[filled].pose.tile()] += 1;
                continue;
            };

            (places[filled].pose, edges[filled]) = (candidate.pose, candidate.edges);
            unused[candidate.pose.tile()] -= 1;
            filled += 1;
            let Some(next) = places.get_mut(filled) else { break Pause::Fit };
            next.beside = next.facing.map(|at| edges.as_flattened()[at as usize]);
            next.untried = buckets.range(next.table.bucket(next.beside));
            taken += 1 + u64::from(next.untried.end - next.untried.start);
            if taken >= limit {
                break Pause::Limit;
            }
        };
        (self.filled, *steps) = (filled, taken);
        pause
    }
}
