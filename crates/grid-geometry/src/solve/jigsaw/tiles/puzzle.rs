//! A jigsaw as the searches see it: its edges as numbers, and its rules.

use alloc::vec::Vec;

use super::numbering::{Edge, Numbered};
use super::pose::Pose;
use crate::{Direction, Group, Orientation2, Point2};

#[derive(Clone, Debug)]
pub(crate) struct Puzzle {
    /// Each tile's edges, clockwise from the top.
    pub(crate) edges: Vec<[Edge; 4]>,
    /// Every edge's class is less than this.
    pub(crate) classes: usize,
    /// A row of cells reads backwards in a mirror, but a head does not become a tail.
    pub(crate) mirror_reverses_edges: bool,
    /// What every edge on the rim must be, if anything.
    pub(crate) rim: Option<Edge>,
    pub(crate) group: Group,
    pub(crate) size: Option<Point2>,
    /// The tiles whose places are given, sorted.
    pub(crate) pins: Vec<(Point2, Pose)>,
    pub(crate) tuning: Tuning,
}

/// How a board with a rim or a pin is searched. Only tests and benchmarks change this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    pub(crate) steps_per_scout: Option<u64>,
    pub(crate) fixed_order: Option<usize>,
}

impl Puzzle {
    pub(crate) fn new(Numbered { edges, classes }: Numbered) -> Self {
        Self {
            edges,
            classes,
            mirror_reverses_edges: true,
            rim: None,
            group: Group::Full,
            size: None,
            pins: Vec::new(),
            tuning: Tuning { steps_per_scout: Some(1 << 14), fixed_order: None },
        }
    }

    /// The number of tiles.
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.edges.len()
    }

    /// Whether the rules say of some tiles where on the board they go.
    pub(crate) fn has_rim_or_pins(&self) -> bool {
        self.rim.is_some() || !self.pins.is_empty()
    }

    /// The tile that is pinned to `place`, or one of them.
    pub(crate) fn pin_at(&self, place: Point2) -> Option<Pose> {
        let index = self.pins.binary_search_by_key(&place, |&(place, _)| place).ok()?;
        Some(self.pins[index].1)
    }

    /// Whether `edge` becomes another edge in a mirror.
    #[inline]
    pub(crate) fn mirror_changes(&self, edge: Edge) -> bool {
        self.mirror_reverses_edges & !edge.is_symmetric()
    }

    /// What `side` of a turned tile reads, clockwise.
    #[inline]
    pub(crate) fn edge(&self, pose: Pose, side: Direction) -> Edge {
        let edge = self.edges.as_flattened()[pose.edge_on(side)];
        edge.reversed_if(pose.is_mirrored() & self.mirror_reverses_edges)
    }

    /// The edges of a turned tile, clockwise from the top.
    pub(crate) fn edges_of(&self, pose: Pose) -> [Edge; 4] {
        Direction::ALL.map(|side| self.edge(pose, side))
    }

    /// Whether `neighbor` may lie on that `side` of `pose`.
    #[inline]
    pub(crate) fn touches(&self, pose: Pose, side: Direction, neighbor: Pose) -> bool {
        self.edge(pose, side).partner() == self.edge(neighbor, side.opposite())
    }

    /// How many edges are in each class.
    pub(crate) fn class_counts(&self) -> Vec<u32> {
        let mut counts = alloc::vec![0; self.classes];
        self.edges.as_flattened().iter().for_each(|edge| counts[edge.class()] += 1);
        counts
    }

    /// How many edges are marked for the rim.
    pub(crate) fn rim_edges(&self) -> usize {
        self.edges.as_flattened().iter().filter(|&&edge| Some(edge) == self.rim).count()
    }

    /// The rectangles that could have a fit, squarest first, each no taller than it is wide.
    pub(crate) fn rectangles(&self) -> Vec<Point2> {
        // Edges touch in pairs, so a class with an odd number of them needs a place on the rim.
        let odd_classes = self.class_counts().iter().filter(|&count| count % 2 == 1).count();
        let rim_edges = self.rim_edges();
        let suits_the_rim = |size: Point2| match self.rim {
            Some(_) => odd_classes == 0 && rim_edges >= perimeter(size),
            None => odd_classes <= perimeter(size),
        };
        let count = self.len();
        let heights = (1..=count.isqrt()).rev().filter(|&rows| count.is_multiple_of(rows));
        let all = heights.map(|rows| Point2::new((count / rows) as i32, rows as i32));
        let is_asked_for = |size| self.size.is_none_or(|wanted| landscape(wanted) == size);
        all.filter(|&size| is_asked_for(size) && suits_the_rim(size)).collect()
    }

    /// An orientation of the group that gives a fit of this size the size that was asked for. If none
    /// was, the fit is laid on its long side where the group allows.
    pub(crate) fn turn_to_size(&self, size: Point2) -> Option<Orientation2> {
        let wanted = self.size.unwrap_or(landscape(size));
        let turn = self.group.orientations().find(|turn| turn.apply_to_size(size) == wanted);
        turn.or(self.size.is_none().then_some(Orientation2::IDENTITY))
    }
}

/// The number of edges on the rim.
pub(crate) fn perimeter(size: Point2) -> usize {
    2 * size.element_sum() as usize
}

/// The same rectangle, no taller than it is wide.
fn landscape(size: Point2) -> Point2 {
    Point2::new(size.x().max(size.y()), size.x().min(size.y()))
}
