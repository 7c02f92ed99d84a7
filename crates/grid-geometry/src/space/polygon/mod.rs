//! Polygons whose corners are *lattice points*: points with integer coordinates.

mod chunked_list;
mod counting;
mod edge;
mod sweep;

use alloc::vec::Vec;
use core::fmt;

use edge::{Edge, Wide};

use crate::{Bounds2, Point2, Scalar};

/// A polygon whose corners are lattice points, which are points with integer coordinates.
///
/// Its outline does not cross or touch itself, and counts as part of the polygon. All its measures
/// are exact, and none can overflow.
///
/// ```text
///    o - o - o - o      twice the area: 10
///    |           |      8 points on the outline
///    o   x   x   o      2 inside
///      \       /
///        o - o
/// ```
///
/// ```
/// use grid_geometry::{Bounds2, Point2, Polygon};
///
/// let corners = [(0, 0), (3, 0), (3, 1), (2, 2), (1, 2), (0, 1)].map(Point2::from);
/// let cup = Polygon::new(corners)?;
/// assert_eq!((cup.twice_area(), cup.boundary_points(), cup.interior_points()), (10, 8, 2));
/// assert!(cup.contains(Point2::new(1, 2)) && !cup.contains(Point2::new(0, 2)));
/// assert!(cup.contains_bounds(Bounds2::new(Point2::ZERO, Point2::new(3, 1))));
/// # Ok::<(), grid_geometry::PolygonError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Polygon<T = i32> {
    vertices: Vec<Point2<T>>,
    bounds: Bounds2<i128>,
    /// The edges in clockwise order on the page, so that the inside is on the right of each.
    edges: Vec<Edge>,
    twice_area: u128,
}

/// Why a list of vertices does not make a [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolygonError {
    /// There are fewer than three different vertices.
    TooFewVertices,
    /// Two vertices are 2<sup>63</sup> or more apart on an axis.
    TooLarge,
    /// Two edges cross, touch or run back along each other. The points are where these edges start:
    /// each edge runs from its point to the next vertex that was given.
    EdgesMeet(Point2<i64>, Point2<i64>),
}

impl<T: Scalar + Into<i64>> Polygon<T> {
    /// The polygon whose outline goes through `vertices` and back to the first one.
    ///
    /// The vertices may run clockwise or counter-clockwise. They may be every point of a closed
    /// walk, and not only its corners. The first one may be repeated at the end.
    ///
    /// Checking the outline takes about as long as sorting the vertices a few times, whatever its
    /// shape.
    pub fn new(vertices: impl IntoIterator<Item = Point2<T>>) -> Result<Self, PolygonError> {
        let mut vertices = Vec::from_iter(vertices);
        vertices.dedup();
        if vertices.first() == vertices.last() {
            vertices.pop();
        }

        let corners = Vec::from_iter(vertices.iter().copied().map(widen));
        let bounds = Bounds2::from_points(corners.iter().copied());
        if bounds.size().0.iter().any(|&points| points > 1 << 63) {
            return Err(PolygonError::TooLarge);
        }
        let (edges, twice_area) = clockwise_edges(&corners)?;
        Ok(Self { vertices, bounds, edges, twice_area })
    }

    /// Its vertices in the order in which they were given, without repeats.
    pub fn vertices(&self) -> &[Point2<T>] {
        &self.vertices
    }

    /// Twice the area within the outline. This is always a whole number. To count cells, add
    /// [`boundary_points`](Self::boundary_points) and [`interior_points`](Self::interior_points).
    #[doc(alias = "area", alias = "shoelace")]
    pub fn twice_area(&self) -> u128 {
        self.twice_area
    }

    /// How many lattice points are on the outline.
    #[doc(alias = "perimeter")]
    pub fn boundary_points(&self) -> u128 {
        self.edges.iter().map(|edge| edge.steps()).sum()
    }

    /// How many lattice points are strictly inside, by Pick's theorem.
    #[doc(alias = "pick")]
    pub fn interior_points(&self) -> u128 {
        (self.twice_area + 2 - self.boundary_points()) / 2
    }

    /// Whether `point` is inside or on the outline.
    pub fn contains(&self, point: Point2<T>) -> bool {
        self.bounds.contains(widen(point)) && encloses(&self.edges, widen(point))
    }

    /// Whether it [`contains`](Self::contains) every lattice point of `bounds`.
    ///
    /// Only lattice points count. So the box may lie across a slit between two edges that are one
    /// apart, because there is no point in that slit. An empty box is in every polygon.
    ///
    /// Its time is linear in the number of edges, however large the box is.
    pub fn contains_bounds(&self, bounds: Bounds2<T>) -> bool {
        let bounds = Bounds2::new(widen(bounds.min()), widen(bounds.max()));
        if bounds.is_empty() {
            return true;
        }
        self.bounds.contains_bounds(bounds) && encloses_all(&self.edges, bounds)
    }
}

fn widen<T: Scalar + Into<i64>>(point: Point2<T>) -> Wide {
    point.map(|coordinate| i128::from(coordinate.into()))
}

/// Checks the outline through `corners`. Returns its edges in clockwise order, and twice its area.
#[inline]
fn clockwise_edges(corners: &[Wide]) -> Result<(Vec<Edge>, u128), PolygonError> {
    if corners.len() < 3 {
        return Err(PolygonError::TooFewVertices);
    }
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut edges = Vec::from_iter(ends.map(|(&from, &to)| Edge { from, to }));
    sweep::check_apart(&edges)?;

    // The shoelace formula. The total fits, so it does not matter if a part of it wraps.
    let mut twice_signed_area = 0_i128;
    for edge in &edges {
        twice_signed_area = twice_signed_area.wrapping_add(edge.side_of(corners[0]));
    }

    let is_counter_clockwise = twice_signed_area < 0;
    if is_counter_clockwise {
        edges.reverse();
        for edge in &mut edges {
            *edge = edge.reversed();
        }
    }
    Ok((edges, twice_signed_area.unsigned_abs()))
}

/// Whether `point` is inside or on the outline. It is inside if a ray from it to the right crosses
/// the outline an odd number of times.
fn encloses(edges: &[Edge], point: Wide) -> bool {
    let mut is_inside = false;
    for edge in edges {
        if edge.contains(point) {
            return true;
        }
        let starts_below = edge.from.y() > point.y();
        let ends_below = edge.to.y() > point.y();
        if starts_below != ends_below {
            // The edge passes the point's row. The right side of an edge that runs down is the left
            // of the page, so the ray hits it if the point is on that side. For one that runs up,
            // it is the other way around.
            let is_hit = ends_below == (edge.side_of(point) > 0);
            is_inside ^= is_hit;
        }
    }
    is_inside
}

/// Whether every lattice point of `bounds` is inside or on the outline.
#[inline]
fn encloses_all(edges: &[Edge], bounds: Bounds2<i128>) -> bool {
    // If a corner of the outline is in the box, a point beside it is usually outside the polygon.
    // Trying one such point is quicker than counting.
    let starting_inside = edges.iter().filter(|edge| bounds.contains(edge.from));
    let mut suspects = starting_inside.map(|edge| edge.point_on_left());
    let suspect = suspects.find(|&point| bounds.contains(point));
    if suspect.is_some_and(|point| !encloses(edges, point)) {
        return false;
    }
    counting::points_within(edges, bounds) == bounds.size().element_product()
}

impl fmt::Display for PolygonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewVertices => f.write_str("a polygon needs three different vertices"),
            Self::TooLarge => f.write_str("a polygon must be less than 2^63 wide and high"),
            Self::EdgesMeet(first, second) => write!(
                f,
                "two edges of the polygon cross or touch: one starts at {first}, and the other \
                 starts at {second}"
            ),
        }
    }
}

impl core::error::Error for PolygonError {}
