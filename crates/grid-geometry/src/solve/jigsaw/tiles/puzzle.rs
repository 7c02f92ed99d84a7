//! The edges of all tiles as numbers, and the rules that a fit must follow.

use alloc::vec::Vec;

use super::edge::Edge;
use super::numbering::NumberedEdges;
use super::pose::{Placements, Pose};
use crate::{Direction, Group, Orientation2, Point2};

const DEFAULT_STEPS_PER_SCOUT: u64 = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    /// Each tile's edges, clockwise from the top.
    pub(crate) edges: Vec<[Edge; 4]>,
    /// Every edge's class is less than this.
    pub(crate) classes: usize,
    /// True for cells, because a row of cells reads backwards in a mirror. False for markings,
    /// because a head does not become a tail.
    pub(crate) mirror_reverses_edges: bool,
    /// The edge that every side on the rim must have, if the rim is marked.
    pub(crate) rim: Option<Edge>,
    pub(crate) group: Group,
    /// The size that the caller asked for.
    pub(crate) size: Option<Point2>,
    /// The tiles whose places the caller gave, sorted by place.
    pub(crate) pins: Placements,
    pub(crate) tuning: Tuning,
}

/// Settings of the ordered search. Only tests and benchmarks change them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// `None` turns the scouts off.
    pub(crate) steps_per_scout: Option<u64>,
    /// The index of a fixed order of filling, to use instead of the cheapest order.
    pub(crate) fixed_order: Option<usize>,
}

impl Puzzle {
    pub(crate) fn new(NumberedEdges { edges, classes }: NumberedEdges) -> Self {
        Self {
            edges,
            classes,
            mirror_reverses_edges: true,
            rim: None,
            group: Group::Full,
            size: None,
            pins: Vec::new(),
            tuning: Tuning { steps_per_scout: Some(DEFAULT_STEPS_PER_SCOUT), fixed_order: None },
        }
    }

    /// The number of tiles.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.edges.len()
    }

    /// Whether the rules limit where on the board some tiles can go.
    pub(crate) fn has_rim_or_pins(&self) -> bool {
        self.rim.is_some() || !self.pins.is_empty()
    }

    /// The pose that is pinned to `place`. If there are several, it returns any of them.
    pub(crate) fn pin_at(&self, place: Point2) -> Option<Pose> {
        let index = self.pins.binary_search_by_key(&place, |&(place, _)| place).ok()?;
        Some(self.pins[index].1)
    }

    /// Whether `edge` becomes another edge in a mirror.
    #[inline]
    pub(crate) fn mirror_changes(&self, edge: Edge) -> bool {
        self.mirror_reverses_edges & !edge.is_symmetric()
    }

    /// The edge on that `side` of a turned tile, read clockwise.
    #[inline]
    pub(crate) fn edge(&self, pose: Pose, side: Direction) -> Edge {
        let edge = self.edges.as_flattened()[pose.edge_index_on(side)];
        edge.reversed_if(pose.is_mirrored() & self.mirror_reverses_edges)
    }

    /// The edges of a turned tile, clockwise from the top.
    pub(crate) fn edges_of(&self, pose: Pose) -> [Edge; 4] {
        Direction::ALL.map(|side| self.edge(pose, side))
    }

    /// Whether the touching edges match if `neighbor` lies on that `side` of `pose`.
    #[inline]
    pub(crate) fn matches(&self, pose: Pose, side: Direction, neighbor: Pose) -> bool {
        self.edge(pose, side).partner() == self.edge(neighbor, side.opposite())
    }

    /// The number of edges in each class.
    pub(crate) fn class_counts(&self) -> Vec<u32> {
        let mut counts = alloc::vec![0; self.classes];
        for edge in self.edges.as_flattened() {
            counts[edge.class()] += 1;
        }
        counts
    }

    /// The number of edges that are marked for the rim.
    pub(crate) fn rim_edges(&self) -> usize {
        self.edges.as_flattened().iter().filter(|&&edge| Some(edge) == self.rim).count()
    }

    /// The rectangles that could have a fit, squarest first, each no taller than it is wide.
    pub(crate) fn rectangles(&self) -> Vec<Point2> {
        // Edges touch in pairs, so a class with an odd number of edges must have one on the rim.
        let odd_classes = self.class_counts().iter().filter(|&count| count % 2 == 1).count();
        let rim_edges = self.rim_edges();
        let tile_count = self.len();

        let mut rectangles = Vec::new();
        for rows in (1..=tile_count.isqrt()).rev() {
            if !tile_count.is_multiple_of(rows) {
                continue;
            }
            let size = Point2::new((tile_count / rows) as i32, rows as i32);
            let is_wanted = self.size.is_none_or(|wanted| landscape(wanted) == size);
            let rim_is_possible = match self.rim {
                Some(_) => odd_classes == 0 && rim_edges >= perimeter(size),
                None => odd_classes <= perimeter(size),
            };
            if is_wanted && rim_is_possible {
                rectangles.push(size);
            }
        }
        rectangles
    }

    /// Returns an orientation of the group that turns a board of this `size` to the size that the
    /// caller asked for, or `None` if there is none.
    ///
    /// If the caller asked for no size, every board is acceptable. The orientation then makes the
    /// board no taller than it is wide if the group can do that, and is the identity otherwise.
    pub(crate) fn orientation_for_wanted_size(&self, size: Point2) -> Option<Orientation2> {
        let wanted = self.size.unwrap_or(landscape(size));
        for orientation in self.group.orientations() {
            if orientation.apply_to_size(size) == wanted {
                return Some(orientation);
            }
        }
        if self.size.is_none() { Some(Orientation2::IDENTITY) } else { None }
    }
}

/// The number of edges on the rim of a board of this size.
pub(crate) fn perimeter(size: Point2) -> usize {
    2 * size.element_sum() as usize
}

/// The same rectangle, no taller than it is wide.
fn landscape(size: Point2) -> Point2 {
    Point2::new(size.x().max(size.y()), size.x().min(size.y()))
}
