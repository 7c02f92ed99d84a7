//! Flood fill and connected regions, on grids, bit grids and sets of points.

mod flood;

use alloc::vec::Vec;

use flood::{Flood, UNSEEN};
use hashbrown::{HashMap, HashSet};
use rustc_hash::FxBuildHasher;

use crate::{BitGrid, Bounds, Face, Grid, GridView, Point, Point2, Scalar, Shape, Signed};

/// Which cells are next to each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Connectivity {
    /// Those that share a side: 4 in the plane, 6 in space.
    Orthogonal,
    /// Those that share a side, an edge or a corner: 8 in the plane, 26 in space.
    Diagonal,
}

/// A set of connected cells, with their positions.
///
/// ```
/// use grid_geometry::{Connectivity::Orthogonal, Grid, Point2};
///
/// let garden: Grid<char> = "AAB\nABB\nCCA".parse()?;
/// let plots = garden.regions(Orthogonal);
/// let measures: Vec<_> = plots.iter().map(|plot| (plot.area(), plot.boundary())).collect();
/// assert_eq!(measures, [(3, 8), (3, 8), (2, 6), (1, 4)]);
/// assert_eq!(garden[plots[1].points()[0]], 'B');
/// assert_eq!(garden.flood(Point2::ZERO, Orthogonal, |&cell| cell != 'B').area(), 6);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Debug)]
#[doc(alias = "Component", alias = "flood_fill")]
pub struct Region<T, const N: usize> {
    points: Vec<Point<T, N>>,
    boundary: usize,
}

impl<T: Signed, const N: usize> Region<T, N> {
    /// The points that can be reached from `start` through points that are `open`. The region is
    /// empty if `start` is not open. The open points must be bounded, or this never returns.
    pub fn flood(
        start: Point<T, N>,
        connectivity: Connectivity,
        mut open: impl FnMut(Point<T, N>) -> bool,
    ) -> Self {
        let mut labels = HashMap::with_hasher(FxBuildHasher);
        let start = open(start).then_some(start);
        let mut joins = |_, to| open(to);
        Flood::new(connectivity, &mut labels).grow(start, &mut joins)
    }

    /// The connected parts of a set of points, in the order of their first points.
    pub fn split(
        points: impl IntoIterator<Item = Point<T, N>>,
        connectivity: Connectivity,
    ) -> Vec<Self> {
        let points: Vec<_> = points.into_iter().collect();
        let members: HashSet<_, FxBuildHasher> = points.iter().copied().collect();
        let mut labels = HashMap::with_capacity_and_hasher(members.len(), FxBuildHasher);
        Flood::new(connectivity, &mut labels).grow_all(points, |_, to| members.contains(&to))
    }

    /// Its points, in the order in which a breadth-first search from the first one reaches them.
    pub fn points(&self) -> &[Point<T, N>] {
        &self.points
    }

    /// The number of its cells.
    #[doc(alias = "volume", alias = "len")]
    pub fn area(&self) -> usize {
        self.points.len()
    }

    /// How many sides of its cells face something else, holes included: the perimeter in the plane,
    /// and the surface area in space.
    #[doc(alias = "perimeter", alias = "surface")]
    pub fn boundary(&self) -> usize {
        self.boundary
    }

    /// The sides that [`boundary`](Self::boundary) counts, each as its cell and the way that it
    /// faces.
    pub fn boundary_faces(&self) -> Vec<(Point<T, N>, Face<N>)> {
        let members: HashSet<_, FxBuildHasher> = self.points.iter().copied().collect();
        let mut faces = Vec::new();
        for &point in &self.points {
            for face in Face::all() {
                let neighbor = point.checked_add(face.normal());
                if neighbor.is_none_or(|neighbor| !members.contains(&neighbor)) {
                    faces.push((point, face));
                }
            }
        }
        faces
    }

    /// The smallest box around it.
    pub fn bounds(&self) -> Bounds<T, N> {
        Bounds::from_points(self.points.iter().copied())
    }

    /// Its shape, which forgets where it lies.
    ///
    /// # Panics
    /// In the same cases as [`Shape::new`].
    pub fn to_shape(&self) -> Shape<T, N> {
        Shape::new(self.points.iter().copied())
    }
}

impl<T: Signed> Region<T, 2> {
    /// How many straight stretches its boundary has, holes included. A rectangle has 4.
    #[doc(alias = "corners")]
    pub fn sides(&self) -> usize {
        let faces: HashSet<_, FxBuildHasher> = self.boundary_faces().into_iter().collect();
        // Each side is counted at one end: where the next cell along it has no such face.
        let ends_a_side = |&&(point, face): &&(Point2<T>, Face<2>)| {
            let [x, y] = face.normal::<T>().0;
            let along_side = Point2::new(y, x);
            point.checked_add(along_side).is_none_or(|next| !faces.contains(&(next, face)))
        };
        faces.iter().filter(ends_a_side).count()
    }
}

/// Regions are equal if they have the same points, in whatever order those were reached.
impl<T: Scalar, const N: usize> PartialEq for Region<T, N> {
    fn eq(&self, other: &Self) -> bool {
        if self.points.len() != other.points.len() || self.boundary != other.boundary {
            return false;
        }
        let members: HashSet<_, FxBuildHasher> = self.into_iter().collect();
        other.points.iter().all(|point| members.contains(point))
    }
}

impl<T: Scalar, const N: usize> Eq for Region<T, N> {}

impl<T: Scalar, const N: usize> IntoIterator for Region<T, N> {
    type Item = Point<T, N>;
    type IntoIter = alloc::vec::IntoIter<Point<T, N>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.into_iter()
    }
}

impl<'a, T, const N: usize> IntoIterator for &'a Region<T, N>
where
    T: Scalar,
{
    type Item = Point<T, N>;
    type IntoIter = core::iter::Copied<core::slice::Iter<'a, Point<T, N>>>;

    fn into_iter(self) -> Self::IntoIter {
        self.points.iter().copied()
    }
}

impl<T, const N: usize> GridView<'_, T, N> {
    /// The cells that can be reached from `start` through cells that are `open`. It is empty if
    /// `start` is outside or not open.
    pub fn flood(
        self,
        start: Point<i32, N>,
        connectivity: Connectivity,
        mut open: impl FnMut(&T) -> bool,
    ) -> Region<i32, N> {
        flood_box(self.size(), start, connectivity, |point| self.get(point).is_some_and(&mut open))
    }

    /// All regions of equal cells, in the reading order of their first cells.
    pub fn regions(self, connectivity: Connectivity) -> Vec<Region<i32, N>>
    where
        T: PartialEq,
    {
        self.regions_by(connectivity, T::eq)
    }

    /// All regions, where neighbours belong together if `joins` returns `true` for them. The
    /// result of `joins` should not depend on the order of its arguments.
    pub fn regions_by(
        self,
        connectivity: Connectivity,
        mut joins: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Region<i32, N>> {
        let mut labels = Grid::from_size(self.size(), UNSEEN);
        Flood::new(connectivity, &mut labels)
            .grow_all(self.bounds(), |from, to| joins(&self[from], &self[to]))
    }
}

impl<T, const N: usize> Grid<T, N> {
    /// The same as [`GridView::flood`].
    pub fn flood(
        &self,
        start: Point<i32, N>,
        connectivity: Connectivity,
        open: impl FnMut(&T) -> bool,
    ) -> Region<i32, N> {
        self.view().flood(start, connectivity, open)
    }

    /// The same as [`GridView::regions`].
    pub fn regions(&self, connectivity: Connectivity) -> Vec<Region<i32, N>>
    where
        T: PartialEq,
    {
        self.view().regions(connectivity)
    }

    /// The same as [`GridView::regions_by`].
    pub fn regions_by(
        &self,
        connectivity: Connectivity,
        joins: impl FnMut(&T, &T) -> bool,
    ) -> Vec<Region<i32, N>> {
        self.view().regions_by(connectivity, joins)
    }
}

impl BitGrid {
    /// The same as [`GridView::flood`].
    pub fn flood(
        &self,
        start: Point2,
        connectivity: Connectivity,
        mut open: impl FnMut(bool) -> bool,
    ) -> Region<i32, 2> {
        flood_box(self.size(), start, connectivity, |point| self.get(point).is_some_and(&mut open))
    }

    /// The regions of the cells that are **set**, in the reading order of their first cells.
    #[inline]
    pub fn regions(&self, connectivity: Connectivity) -> Vec<Region<i32, 2>> {
        let mut labels = Grid::from_size(self.size(), UNSEEN);
        Flood::new(connectivity, &mut labels).grow_all(self.ones(), |_, to| self[to])
    }
}

impl<T: Signed, const N: usize> Shape<T, N> {
    /// Its connected parts.
    pub fn regions(&self, connectivity: Connectivity) -> Vec<Region<T, N>> {
        Region::split(self, connectivity)
    }
}

/// Floods a box of this size. `open` must return `false` for a `start` outside the box.
fn flood_box<const N: usize>(
    size: Point<i32, N>,
    start: Point<i32, N>,
    connectivity: Connectivity,
    mut open: impl FnMut(Point<i32, N>) -> bool,
) -> Region<i32, N> {
    let start = open(start).then_some(start);
    let mut labels = Grid::from_size(size, UNSEEN);
    Flood::new(connectivity, &mut labels).grow(start, &mut |_, to| open(to))
}
