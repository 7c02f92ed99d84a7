//! The form in which a figure stores everything that it draws.

use std::fmt;

use grid_geometry::{BitGrid, Bounds2, Grid, Point2};

use super::cell::{Key, Kind};
use super::viewpoint::Viewpoint;

/// One thing in a [`Figure`](super::Figure).
#[derive(Clone, Debug)]
pub struct Layer {
    pub(super) subject: Subject,
    /// One for a thing in the plane, and three for one in space.
    pub(super) panels: Vec<Panel>,
}

/// What the legend says about a layer.
#[derive(Clone, Debug)]
pub(super) enum Subject {
    /// A grid with these values, which are sorted, and how many cells have each.
    Values {
        kind: Kind,
        keys: Vec<Key>,
        counts: Vec<u32>,
    },
    /// Points or set cells. The `name` is a word such as "points".
    Dots {
        name: &'static str,
        count: usize,
    },
    Path {
        points: usize,
    },
    Polygon {
        vertices: usize,
    },
    /// One box, with its corners as text.
    Box(String),
    /// Things that each get their own colour. The `name` is a word such as "boxes".
    Pieces {
        name: &'static str,
        count: usize,
    },
    TooLarge(TooLarge),
}

/// A layer as it is seen from one side.
#[derive(Clone, Debug)]
pub(super) struct Panel {
    pub(super) viewpoint: Viewpoint,
    pub(super) bounds: Bounds2<i64>,
    pub(super) content: Content,
}

/// What a panel shows.
#[derive(Clone, Debug)]
pub(super) enum Content {
    /// For each cell within the bounds, the index of its value in the subject's `keys`. An empty
    /// cell has the index `keys.len()`.
    Values(Grid<u32>),
    Bits(BitGrid),
    /// The points in groups, from the farthest to the nearest. In the plane there is one group.
    Points(Vec<Vec<Point2<i64>>>),
    Path(Vec<Point2<i64>>),
    Polygon(Vec<Point2<i64>>),
    /// The outline of the bounds.
    Box,
    /// Each patch hides those before it.
    Pieces(Vec<Patch>),
}

/// A rectangle that belongs to one of the things in a list.
#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub(super) bounds: Bounds2<i64>,
    pub(super) piece: u32,
}

/// Something had too many cells, points or values to be drawn, and was not kept.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TooLarge {
    pub(super) limit: usize,
    pub(super) unit: &'static str,
}

impl fmt::Display for TooLarge {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { limit, unit } = self;
        write!(f, "more than {limit} {unit} are too many to draw; draw a part of them")
    }
}

impl std::error::Error for TooLarge {}

impl Layer {
    /// If `count` exceeds the `limit`, returns a placeholder layer that only says so.
    pub(super) fn if_too_large(count: usize, limit: usize, unit: &'static str) -> Option<Self> {
        if count <= limit {
            return None;
        }
        Some(Self { subject: Subject::TooLarge(TooLarge { limit, unit }), panels: Vec::new() })
    }

    /// Returns roughly how much memory the layer takes.
    pub(super) fn bytes(&self) -> usize {
        let values = match &self.subject {
            Subject::Values { keys, counts, .. } => {
                size_of_val(&keys[..]) + size_of_val(&counts[..])
            }
            _ => 0,
        };
        values + self.panels.iter().map(|panel| panel.content.bytes()).sum::<usize>()
    }
}

impl Content {
    fn bytes(&self) -> usize {
        match self {
            Self::Values(grid) => size_of_val(grid.as_slice()),
            Self::Bits(bits) => bits.width().div_ceil(64) * size_of::<u64>() * bits.height(),
            Self::Points(groups) => groups.iter().map(|points| size_of_val(&points[..])).sum(),
            Self::Path(points) | Self::Polygon(points) => size_of_val(&points[..]),
            Self::Box => 0,
            Self::Pieces(patches) => size_of_val(&patches[..]),
        }
    }
}
