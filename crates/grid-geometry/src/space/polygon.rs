//! Polygons whose corners are lattice points.

use alloc::vec::Vec;
use core::{fmt, iter};

use crate::{Bounds2, Point2, Scalar};

/// Differences of coordinates fit in 63 bits, so sums of two of their products fit in this.
type Wide = Point2<i128>;

/// A polygon whose corners are lattice points, and whose outline does not cross or touch itself.
/// The outline belongs to it. All its measures are exact, and none can overflow.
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
    /// Clockwise on the page, so that the inside is on the right of each.
    edges: Vec<Edge>,
    twice_area: u128,
}

/// Why some points are no [`Polygon`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PolygonError {
    /// There are fewer than three different vertices.
    TooFewVertices,
    /// Two vertices are 2<sup>63</sup> or more apart on an axis.
    TooLarge,
    /// The edges that start at these two vertices cross, touch or run back along each other.
    EdgesMeet(Point2<i64>, Point2<i64>),
}

impl<T: Scalar + Into<i64>> Polygon<T> {
    /// The polygon through `vertices`, in either direction, and back to the first. They may be
    /// every point of a closed walk, and the first may come again at the end.
    ///
    /// Edges that overlap along x are checked against each other, which for a spiral is all pairs.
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

    /// Its vertices as they were given, less repeats.
    pub fn vertices(&self) -> &[Point2<T>] {
        &self.vertices
    }

    /// Twice the area within the outline, which is always whole. To count cells, add
    /// [`boundary_points`](Self::boundary_points) and [`interior_points`](Self::interior_points).
    #[doc(alias = "area", alias = "shoelace")]
    pub fn twice_area(&self) -> u128 {
        self.twice_area
    }

    /// How many lattice points are on the outline.
    #[doc(alias = "perimeter")]
    pub fn boundary_points(&self) -> u128 {
        let steps = |edge: &Edge| {
            let [across, down] = (edge.to - edge.from).0.map(i128::unsigned_abs);
            greatest_common_divisor(across, down)
        };
        self.edges.iter().map(steps).sum()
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

    /// Whether it [`contains`](Self::contains) every lattice point of `bounds`. So a slit with no
    /// point in it, between two edges that are one apart, does not count against a box.
    ///
    /// Only a slanted slit that has no point in it takes time in step with its length.
    pub fn contains_bounds(&self, bounds: Bounds2<T>) -> bool {
        let bounds = Bounds2::new(widen(bounds.min()), widen(bounds.max()));
        bounds.is_empty()
            || self.bounds.contains_bounds(bounds) && encloses_all(&self.edges, bounds)
    }
}

fn widen<T: Scalar + Into<i64>>(point: Point2<T>) -> Wide {
    point.map(|at| i128::from(at.into()))
}

/// The checked edges through `corners`, and twice the area that they enclose.
fn clockwise_edges(corners: &[Wide]) -> Result<(Vec<Edge>, u128), PolygonError> {
    if corners.len() < 3 {
        return Err(PolygonError::TooFewVertices);
    }
    let ends = corners.iter().zip(corners.iter().cycle().skip(1));
    let mut edges = Vec::from_iter(ends.map(|(&from, &to)| Edge { from, to }));
    check_apart(&edges)?;
    // The shoelace formula. The total fits, so it does not matter if a part of it wraps.
    let signed = edges.iter().fold(0_i128, |sum, edge| sum.wrapping_add(edge.side_of(corners[0])));
    if signed < 0 {
        edges.iter_mut().for_each(|edge| *edge = Edge { from: edge.to, to: edge.from });
    }
    Ok((edges, signed.unsigned_abs()))
}

/// Refuses edges that have a point in common, other than the corner between two neighbours.
fn check_apart(edges: &[Edge]) -> Result<(), PolygonError> {
    let clash = |first: usize, second: usize| {
        let (a, b) = (edges[first], edges[second]);
        let doubles_back = |a: Edge, b: Edge| a.holds(b.to) || b.holds(a.from);
        match (second + edges.len() - first) % edges.len() {
            1 => doubles_back(a, b),
            gap if gap == edges.len() - 1 => doubles_back(b, a),
            _ => a.meets(b),
        }
    };
    let mut by_left_end = Vec::from_iter(edges.iter().map(|edge| edge.bounds()).zip(0..));
    by_left_end.sort_unstable_by_key(|&(bounds, index)| (bounds.min().x(), index));
    for (place, &(bounds, first)) in by_left_end.iter().enumerate() {
        let later = by_left_end[place + 1..].iter();
        let mut near = later.take_while(|(other, _)| other.min().x() <= bounds.max().x());
        if let Some(&(_, second)) = near.find(|it| bounds.overlaps(it.0) && clash(first, it.1)) {
            let start = |index: usize| edges[index].from.map(|at| at as i64);
            return Err(PolygonError::EdgesMeet(
                start(first.min(second)),
                start(first.max(second)),
            ));
        }
    }
    Ok(())
}

/// A point is inside if a ray from it to the right crosses the outline an odd number of times.
fn encloses(edges: &[Edge], point: Wide) -> bool {
    let mut is_inside = false;
    for edge in edges {
        if edge.holds(point) {
            return true;
        }
        let runs_down = edge.to.y() > point.y();
        if runs_down != (edge.from.y() > point.y()) {
            is_inside ^= runs_down == (edge.side_of(point) > 0);
        }
    }
    is_inside
}

/// Of the box's points that are outside, take the top one of the leftmost. It is in the box's first
/// column or just right of an edge, and in its first row or just below one. Only those are tried.
fn encloses_all(edges: &[Edge], bounds: Bounds2<i128>) -> bool {
    let exits = Vec::from_iter(edges.iter().filter(|edge| edge.leads_out_of(bounds)));
    let after = |edge: &Edge, axis: usize, within: Bounds2<i128>| {
        let (first, last) = edge.span(axis, within);
        (first + 1).max(bounds.min()[axis])..=(last + 1).min(bounds.max()[axis])
    };
    let is_column_enclosed = |x| {
        let column = Bounds2::new(Wide::new(x, bounds.min().y()), Wide::new(x, bounds.max().y()));
        let crossing = exits.iter().filter(|edge| edge.bounds().overlaps(column));
        let rows = crossing.filter_map(|edge| after(edge, 1, column).next_back());
        iter::once(bounds.min().y()).chain(rows).all(|y| encloses(edges, Wide::new(x, y)))
    };
    let upright = exits.iter().filter(|edge| edge.from.y() != edge.to.y());
    let columns = upright.flat_map(|edge| after(edge, 0, bounds));
    iter::once(bounds.min().x()).chain(columns).all(is_column_enclosed)
}

#[derive(Clone, Copy, Debug)]
struct Edge {
    from: Wide,
    to: Wide,
}

impl Edge {
    fn bounds(self) -> Bounds2<i128> {
        Bounds2::new(self.from.min(self.to), self.from.max(self.to))
    }

    /// Positive to the right of its line, as it looks on the page, and 0 on it. The size is twice
    /// the area of the triangle that `point` makes with it.
    fn side_of(self, point: Wide) -> i128 {
        let (along, offset) = (self.to - self.from, point - self.from);
        along.x() * offset.y() - along.y() * offset.x()
    }

    fn holds(self, point: Wide) -> bool {
        self.bounds().contains(point) && self.side_of(point) == 0
    }

    fn meets(self, other: Self) -> bool {
        let straddles =
            |a: Self, b: Self| a.side_of(b.from).signum() * a.side_of(b.to).signum() <= 0;
        self.bounds().overlaps(other.bounds()) && straddles(self, other) && straddles(other, self)
    }

    /// Whether it touches the box, and some of the box is on its outer side.
    fn leads_out_of(self, bounds: Bounds2<i128>) -> bool {
        let ([left, top], [right, bottom]) = (bounds.min().0, bounds.max().0);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let outer = corners.into_iter().filter(|&corner| self.side_of(corner.into()) < 0);
        self.bounds().overlaps(bounds) && (1..4).contains(&outer.count())
    }

    /// Its least and greatest coordinate on `axis`, rounded down, while it is within `bounds` on
    /// the other axis.
    fn span(self, axis: usize, bounds: Bounds2<i128>) -> (i128, i128) {
        let (own, along, other) = (self.bounds(), self.to - self.from, 1 - axis);
        if along[other] == 0 {
            return (own.min()[axis], own.max()[axis]);
        }
        let [a, b] = [bounds.min(), bounds.max()].map(|end| {
            let gone = end[other].clamp(own.min()[other], own.max()[other]) - self.from[other];
            self.from[axis] + (gone.abs() * along[axis]).div_euclid(along[other].abs())
        });
        (a.min(b), a.max(b))
    }
}

fn greatest_common_divisor(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { greatest_common_divisor(b, a % b) }
}

impl fmt::Display for PolygonError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooFewVertices => f.write_str("a polygon needs three different vertices"),
            Self::TooLarge => f.write_str("a polygon must be less than 2^63 wide and high"),
            Self::EdgesMeet(first, second) => {
                write!(f, "the polygon's edges from {first} and from {second} cross or touch")
            }
        }
    }
}

impl core::error::Error for PolygonError {}
