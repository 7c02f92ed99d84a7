//! Each operation on views against a plain version, in 1 to 4 dimensions.
//!
//! The plain version of a grid is a list of its points and cells in reading order. The views under
//! test look at scattered buffers: with gaps, with negative strides and with the axes in any order.

use std::hash::{BuildHasher, RandomState};

use fastrand::Rng;
use grid_geometry::{
    BitGrid, Bounds, Connectivity, Face, Grid, GridError, GridView, GridViewMut, Group, Match,
    Orientation, Pattern, Point, Point2, Point3, Region, Shape, Symmetry, Transform,
};
use test_support::on_each_vector_path;

use crate::random::{any_group, any_turn};
use crate::sets::{set, sorted};

/// The plain version of a grid.
type CellList<const N: usize> = Vec<(Point<i32, N>, u8)>;

/// A grid whose cells are scattered over a buffer.
#[derive(Clone, Debug)]
struct Scattered<const N: usize> {
    size: Point<i32, N>,
    origin: usize,
    strides: [isize; N],
    buffer: Vec<u8>,
}

impl<const N: usize> Scattered<N> {
    /// A grid of random size, whose cells are below `values`.
    fn random(rng: &mut Rng, values: u8) -> Self {
        // Most lengths are short, and about one in 12 is 0.
        let mut size = Point::from_fn(|_| rng.i32(0..12).min(rng.i32(1..6 - N as i32 / 2)));

        // Some grids are long enough for the vector paths, on one axis or two.
        let long_axes = [0, 0, 0, 0, 0, 0, 1, 2][rng.usize(..8)];
        let long_lengths = &[9, 33, 70, 131][..6 - N.max(2)];
        for _ in 0..long_axes {
            size[rng.usize(..N)] = long_lengths[rng.usize(..long_lengths.len())];
        }
        Self::of_size(rng, size, values)
    }

    fn of_size(rng: &mut Rng, size: Point<i32, N>, values: u8) -> Self {
        let mut axes: Vec<_> = (0..N).collect();
        if rng.bool() {
            rng.shuffle(&mut axes);
        }

        let unused_at_start = rng.usize(..3);
        let mut origin = unused_at_start;
        let mut strides = [0; N];
        // The distance from the first cell to the last, along the axes so far.
        let mut span = 0;
        for axis in axes {
            let gap = [0, 0, 0, 0, 1, 2][rng.usize(..6)];
            let stride = span + 1 + gap;
            let axis_span = stride * (size[axis] as usize).saturating_sub(1);
            span += axis_span;

            let is_reversed = rng.u8(..3) == 0;
            if is_reversed {
                strides[axis] = -(stride as isize);
                origin += axis_span;
            } else {
                strides[axis] = stride as isize;
            }
        }

        let buffer = (0..=unused_at_start + span).map(|_| rng.u8(..values)).collect();
        Self { size, origin, strides, buffer }
    }

    fn index(&self, point: Point<i32, N>) -> usize {
        let offset: isize = (0..N).map(|axis| point[axis] as isize * self.strides[axis]).sum();
        (self.origin as isize + offset) as usize
    }

    fn bounds(&self) -> Bounds<i32, N> {
        Bounds::from_min_size(Point::ZERO, self.size)
    }

    fn get(&self, point: Point<i32, N>) -> Option<u8> {
        self.bounds().contains(point).then(|| self.buffer[self.index(point)])
    }

    fn plain(&self) -> CellList<N> {
        self.bounds().points().map(|point| (point, self.buffer[self.index(point)])).collect()
    }

    fn view(&self) -> GridView<'_, u8, N> {
        GridView::from_strides(self.size, self.origin, self.strides, &self.buffer).unwrap()
    }

    fn view_mut(&mut self) -> GridViewMut<'_, u8, N> {
        GridViewMut::from_strides(self.size, self.origin, self.strides, &mut self.buffer).unwrap()
    }

    /// A copy of the buffer with these cells written to it. Cells outside the grid are ignored.
    fn buffer_with(&self, cells: impl IntoIterator<Item = (Point<i32, N>, u8)>) -> Vec<u8> {
        let mut buffer = self.buffer.clone();
        for (point, cell) in cells {
            if self.bounds().contains(point) {
                buffer[self.index(point)] = cell;
            }
        }
        buffer
    }
}

fn plain<const N: usize>(view: GridView<'_, u8, N>) -> CellList<N> {
    assert_eq!(Some(view.cells().len()), view.bounds().volume());
    view.cells().map(|(point, &cell)| (point, cell)).collect()
}

fn near_origin<const N: usize>(rng: &mut Rng) -> Point<i32, N> {
    Point::from_fn(|_| rng.i32(-2..4))
}

/// Defines tests. `name: check x 100` runs `check` 100 times in each dimension, on each vector
/// path.
macro_rules! in_each_dimension {
    ($($name:ident: $check:ident x $cases:expr,)*) => {$(
        #[test]
        fn $name() {
            let rng = &mut Rng::with_seed(11);
            on_each_vector_path(|| {
                for _ in 0..$cases {
                    $check::<1>(rng);
                    $check::<2>(rng);
                    $check::<3>(rng);
                    $check::<4>(rng);
                }
            });
        }
    )*};
}

in_each_dimension! {
    views_read_the_cells_at_their_points: reading x 100,
    views_turn_crop_and_copy_as_their_points_do: copying x 100,
    windows_and_tiles_are_crops: parts x 30,
    mutable_views_change_their_own_cells_and_no_others: writing x 100,
    any_strides_give_an_error_or_distinct_cells_of_the_buffer: strides x 300,
    a_search_finds_what_a_test_at_each_place_finds: searching x 30,
    canonical_forms_and_symmetries_are_those_of_the_copies: symmetry x 25,
    regions_are_the_classes_of_cells_that_touch: regions x 20,
    boxes_subtract_and_move_as_their_points_and_cells_do: boxes x 50,
}

fn reading<const N: usize>(rng: &mut Rng) {
    let data = Scattered::<N>::random(rng, 200);
    let (view, cells) = (data.view(), data.plain());
    assert_eq!(plain(view), cells);
    assert!(view.rows().flatten().eq(cells.iter().map(|(_, cell)| cell)));

    let point = near_origin(rng);
    assert_eq!(view.get(point).copied(), data.get(point));
    let wrapped = if cells.is_empty() { None } else { data.get(point.rem_euclid(data.size)) };
    assert_eq!(view.get_wrapping(point).copied(), wrapped);

    let value = view.get(data.size / 2).copied().unwrap_or(0);
    let positions = cells.iter().filter(|&&(_, cell)| cell == value).map(|&(point, _)| point);
    assert!(view.positions(&value).eq(positions));

    let with_cell = |point| Some((point, view.get(point)?));
    let [lowest, highest] = [i32::MIN, i32::MAX].map(Point::splat);
    for point in [point, data.size / 2, data.size - 1, lowest, highest] {
        assert!(view.neighbors(point).eq(point.neighbors().filter_map(with_cell)));
        let orthogonal = point.orthogonal_neighbors().filter_map(with_cell);
        assert!(view.orthogonal_neighbors(point).eq(orthogonal));
    }
}

fn copying<const N: usize>(rng: &mut Rng) {
    let data = Scattered::<N>::random(rng, 200);
    let (view, cells) = (data.view(), data.plain());

    let turn = any_turn(rng);
    let turned_size = turn.apply_to_size(data.size);
    let turned_bounds = Bounds::from_min_size(Point::ZERO, turned_size);
    let mut turned_cells = cells.clone();
    for &(point, cell) in &cells {
        let point = turn.apply_to_cell(point, data.size);
        turned_cells[turned_bounds.index_of(point).unwrap()] = (point, cell);
    }

    let turned = view.oriented(turn);
    let copy = turned.to_grid();
    assert_eq!(plain(copy.view()), turned_cells);
    assert_eq!(copy.size(), turned_size);
    assert!(copy == turned);
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&copy), hasher.hash_one(turned));
    assert_eq!(turned.map(u8::to_string), copy.map(u8::to_string));

    let point = near_origin(rng);
    assert_eq!(copy.get(point), copy.view().get(point));
    assert_eq!(view.cmp(&copy.view()), view.to_grid().cmp(&copy));
    assert_eq!(view == copy, view.to_grid() == copy);
    assert_eq!(Vec::from_iter(copy), turned_cells);

    let crop = Bounds::from_min_size(point, data.size);
    let corner = crop.intersection(data.bounds()).min();
    let kept = cells.iter().filter(|&&(point, _)| crop.contains(point));
    let expected = Vec::from_iter(kept.map(|&(point, cell)| (point - corner, cell)));
    assert_eq!(plain(view.cropped(crop).to_grid().view()), expected);
}

fn parts<const N: usize>(rng: &mut Rng) {
    let data = Scattered::<N>::random(rng, 200);
    let view = data.view();

    // A length is usually 1 or 2, and sometimes 0 or -1.
    let size = Point::from_fn(|_| rng.i32(-1..20).min(rng.i32(1..3)));
    let mut windows = Vec::new();
    for corner in data.bounds() {
        let window = Bounds::from_min_size(corner, size);
        if !window.is_empty() && data.bounds().contains_bounds(window) {
            windows.push((corner, view.cropped(window)));
        }
    }
    assert_eq!(view.windows(size).len(), windows.len());
    assert_eq!(Vec::from_iter(view.windows(size)), windows);
    let tiles = windows.iter().copied().filter(|&(corner, _)| corner % size == Point::ZERO);
    assert!(view.tiles(size).eq(tiles));

    if !windows.is_empty() {
        let counts = data.size / size;
        let tiles = view.tiles(size).map(|(_, tile)| tile).collect();
        let joined = Grid::from_tiles(&Grid::from_size_vec(counts, tiles).unwrap()).unwrap();
        assert_eq!(joined, view.cropped(Bounds::from_min_size(Point::ZERO, counts * size)));
    }

    let padded = view.padded(1, 255);
    assert_eq!(padded.size(), data.size + 2);
    assert!(padded.cells().all(|(point, &cell)| cell == data.get(point - 1).unwrap_or(255)));

    let wrapped = view.cropped_wrapping(data.bounds().grow(1));
    assert_eq!(wrapped.is_none(), data.bounds().is_empty());
    if let Some(wrapped) = wrapped {
        assert_eq!(wrapped.size(), data.size + 2);
        assert!(wrapped.cells().all(|(point, cell)| view.get_wrapping(point - 1) == Some(cell)));
    }
}

fn writing<const N: usize>(rng: &mut Rng) {
    let data = Scattered::<N>::random(rng, 200);
    let buffer_after = |change: &dyn Fn(GridViewMut<'_, u8, N>)| {
        let mut data = data.clone();
        change(data.view_mut());
        data.buffer
    };

    let corner = near_origin(rng) - 1;
    let source = if rng.bool() {
        Scattered::random(rng, 200)
    } else {
        Scattered::of_size(rng, data.size, 200)
    };
    for corner in [corner, Point::ZERO] {
        let pasted = source.plain().into_iter().map(|(point, cell)| (point + corner, cell));
        let expected = data.buffer_with(pasted);
        assert_eq!(buffer_after(&|mut view| view.paste(corner, source.view())), expected);
    }

    let crop = Bounds::from_min_size(corner, data.size);
    let expected = data.buffer_with(crop.points().map(|point| (point, 255)));
    assert_eq!(buffer_after(&|view| view.cropped(crop).fill(255)), expected);

    // Each cell of a turned view gets a mark that depends on its point in that view.
    let turn = any_turn(rng);
    let mark = |point: Point<i32, N>| {
        point.0.iter().fold(0_u8, |mark, &value| mark.wrapping_mul(7).wrapping_add(value as u8))
    };
    let mark_turned_view = |view: GridViewMut<'_, u8, N>| {
        for (point, cell) in view.oriented(turn) {
            *cell = mark(point);
        }
    };
    let marked = |point| (point, mark(turn.apply_to_cell(point, data.size)));
    let expected = data.buffer_with(data.bounds().points().map(marked));
    assert_eq!(buffer_after(&mark_turned_view), expected);

    let write_x = |row: GridViewMut<'_, u8, 1>| {
        for (point, cell) in row {
            *cell = point[0] as u8;
        }
    };
    let expected = data.buffer_with(data.bounds().points().map(|point| (point, point[0] as u8)));
    assert_eq!(buffer_after(&|mut view| view.for_each_row(write_x)), expected);

    let mut grid = data.view().to_grid();
    let mut row_count = 0;
    for row in grid.rows_mut().rev() {
        row.reverse();
        row_count += 1;
    }
    assert_eq!(grid.rows().len(), row_count);
    assert_eq!(grid, data.view().oriented(Orientation::mirror(0)));
}

/// The rule that `GridView::from_strides` documents: each stride must be longer than the distance
/// that the strides up to its own length span together on the other axes.
fn strides_overlap<const N: usize>(size: Point<i32, N>, strides: [isize; N]) -> bool {
    let stride = |axis: usize| (strides[axis] as i128).abs();
    let span = |axis: usize| stride(axis) * i128::from(size[axis] - 1);
    (0..N).filter(|&axis| size[axis] > 1).any(|axis| {
        let shorter = (0..N).filter(|&other| other != axis && stride(other) <= stride(axis));
        stride(axis) <= shorter.map(span).sum()
    })
}

fn strides<const N: usize>(rng: &mut Rng) {
    // Each cell holds its own index.
    let buffer = Vec::from_iter(0..rng.usize(..60));
    let origin = rng.usize(..60);
    // A length is usually 1 to 3, and sometimes 0 or -1.
    let size = Point::from_fn(|_| rng.i32(-1..12).min(rng.i32(1..4)));
    let strides: [isize; N] = std::array::from_fn(|_| match rng.usize(..40) {
        0 => isize::MIN,
        1 => isize::MAX,
        _ => rng.isize(-20..20),
    });

    let index = |point: Point<i32, N>| {
        let offsets = (0..N).map(|axis| i128::from(point[axis]) * strides[axis] as i128);
        origin as i128 + offsets.sum::<i128>()
    };
    let indices = Vec::from_iter(Bounds::from_min_size(Point::ZERO, size).points().map(index));
    let expected_error = if size.0.contains(&-1) {
        Some(GridError::NegativeSize)
    } else if indices.iter().any(|index| !(0..buffer.len() as i128).contains(index)) {
        Some(GridError::OutsideBuffer)
    } else if !indices.is_empty() && strides_overlap(size, strides) {
        Some(GridError::Overlapping)
    } else {
        None
    };

    let view = GridView::from_strides(size, origin, strides, &buffer);
    assert_eq!(view.err(), expected_error, "size {size}, strides {strides:?}");
    if let Ok(view) = view {
        let cells = view.to_grid().into_vec();
        assert!(cells.iter().map(|&cell| cell as i128).eq(indices.iter().copied()));
        assert_eq!(set(&indices).len(), indices.len());
    }
}

fn searching<const N: usize>(rng: &mut Rng) {
    let mut data = Scattered::<N>::random(rng, 2);
    let group = any_group::<N>(rng);
    let turns = Vec::from_iter(group.orientations::<N>().take(12));

    // Patterns are longer along x. They have more wildcards in more dimensions, so that they match.
    let mut size = Point::from_fn(|_| rng.i32(1..3));
    size[0] += rng.i32(0..3);
    let cell = |_| (rng.usize(..N) == 0).then(|| rng.u8(..2));
    let pattern = Pattern::from(Grid::from_size_fn(size, cell));

    let mut expected = Vec::new();
    for &turn in &turns {
        let turned = pattern.oriented(turn);
        for corner in data.bounds().grow(1) {
            let is_match = data.bounds().contains_bounds(turned.bounds().shifted(corner))
                && turned.cells().all(|(point, &cell)| data.get(corner + point) == Some(cell));
            assert_eq!(data.view().matches_at(&pattern, Match::new(corner, turn)), is_match);
            if is_match {
                expected.push(Match::new(corner, turn));
            }
        }
    }

    // An orientation that is given twice is searched once.
    let find = |view: GridView<'_, u8, N>, turns: &[_]| view.find(&pattern, turns.to_vec());
    let matches = find(data.view(), &turns.repeat(2));
    assert_eq!(Vec::from_iter(&matches), expected);
    assert_eq!(matches.iter().len(), expected.len());
    let dense = data.view().to_grid();
    assert!(find(dense.view(), &turns).iter().eq(expected));

    // `find_distinct` reports each turned copy at each position exactly once.
    let small = dense.cropped(Bounds::from_min_size(Point::ZERO, Point::splat(4)));
    let placed_copy = |place: Match<N>| (place.position, pattern.oriented(place.orientation));
    let distinct = small.find_distinct(&pattern, group);
    let with_repeats = find(small, &Vec::from_iter(group.orientations()));
    assert_eq!(sorted(distinct.iter().map(placed_copy)), set(with_repeats.iter().map(placed_copy)));

    let place = Match::new(near_origin(rng), any_turn(rng));
    let turned = pattern.oriented(place.orientation);
    let stamped =
        data.buffer_with(turned.cells().map(|(point, &cell)| (point + place.position, cell)));
    data.view_mut().stamp(&pattern, place);
    assert_eq!(data.buffer, stamped);
}

/// Checks every method of `Symmetry` on `thing` against its turned copies.
pub(crate) fn check_symmetry<S: Symmetry<N> + Clone + std::fmt::Debug, const N: usize>(
    thing: &S,
    group: Group,
) {
    let images = Vec::from_iter(group.orientations().map(|turn| (thing.to_oriented(turn), turn)));
    let (least, turn) = images.iter().min().unwrap().clone();
    assert_eq!(thing.canonical_with_orientation(group), (turn, least));

    let unchanged = images.iter().filter(|(image, _)| image == thing);
    let symmetries = Vec::from_iter(unchanged.map(|&(_, turn)| turn));
    assert_eq!(thing.symmetries(group), symmetries);
    assert!(thing.symmetry_group(group).orientations().eq(symmetries));

    let mut orbit: Vec<(_, S)> = Vec::new();
    for (image, turn) in images {
        if orbit.iter().all(|(_, earlier)| *earlier != image) {
            orbit.push((turn, image));
        }
    }
    assert_eq!(thing.distinct_orientations(group), orbit);
    let orbit_turns = group.orbit::<N>(thing.symmetry_group(Group::Full));
    assert!(orbit_turns.into_iter().eq(orbit.iter().map(|&(turn, _)| turn)));
}

/// A grid of zeros and ones that often has symmetries.
fn symmetric_grid<const N: usize>(rng: &mut Rng) -> Grid<u8, N> {
    let limit = [200, 16, 7, 4][N - 1];
    let size = if rng.bool() {
        Point::splat(rng.i32(0..limit))
    } else {
        Point::from_fn(|_| rng.i32(0..limit))
    };
    let noise = Grid::from_size_fn(size, |_| rng.u8(..));
    let threshold = rng.u8(..);

    // Cells that a random group moves onto each other all take the noise of the first of them.
    let keeps_size = |turn: &Orientation<N>| turn.apply_to_size(size) == size;
    let turns = Vec::from_iter(any_group::<N>(rng).orientations().filter(keeps_size));
    Grid::from_size_fn(size, |point| {
        let first = turns.iter().map(|turn| turn.apply_to_cell(point, size)).min().unwrap();
        u8::from(noise[first] < threshold)
    })
}

fn symmetry<const N: usize>(rng: &mut Rng) {
    let grid = symmetric_grid::<N>(rng);
    let shape: Shape<i32, N> = grid.positions(&1).collect();
    // In more than one dimension, this shape is too large for the method that ranks orientations.
    let huge_shape = shape.map(|point| point.map(|value| i64::from(value) << 20));

    let group = any_group::<N>(rng);
    check_symmetry(&grid, group);
    check_symmetry(&shape, group);
    check_symmetry(&huge_shape, group);
    check_symmetry(&Pattern::from(grid.map(|&cell| (cell == 1).then_some(cell))), group);
    check_symmetry(&(grid.clone(), [shape.clone(), shape.with(near_origin(rng))]), group);
    if N == 2 {
        let (width, height) = (grid.size()[0] as usize, grid.size()[N - 1] as usize);
        let is_set = |point: Point2| grid[Point::from_fn(|axis| point[axis])] == 1;
        check_symmetry(&BitGrid::from_fn(width, height, is_set), group);
    }
    let unordered_cells = grid.map(|&cell| f32::from(cell));
    assert_eq!(unordered_cells.symmetry_group(group), Symmetry::symmetry_group(&grid, group));

    let turn = any_turn(rng);
    assert_eq!(shape.oriented(turn), shape.map(|point| turn.apply(point)));
    let extra = near_origin(rng);
    assert_eq!(shape.with(extra), shape.iter().chain([extra]).collect());
    assert_eq!(shape.to_grid().positions(&true).collect::<Shape<_, N>>(), shape);
    assert_eq!(Pattern::from(&shape).to_shape(), shape);
}

/// Checks the region's measures against its points, and returns those in order.
fn checked_points<const N: usize>(region: &Region<i32, N>) -> Vec<Point<i32, N>> {
    let points = set(region);
    let faces = points.iter().flat_map(|&point| Face::all().map(move |face| (point, face)));
    let outer = set(faces.filter(|&(point, face)| points.binary_search(&(point + face)).is_err()));
    assert_eq!(region.area(), points.len());
    assert_eq!(region.boundary(), outer.len());
    assert_eq!(sorted(region.boundary_faces()), outer);
    assert_eq!(region.bounds(), points.iter().copied().collect());
    points
}

fn regions<const N: usize>(rng: &mut Rng) {
    let size = Point::from_fn(|_| rng.i32(0..[30, 9, 5, 4][N - 1]));
    let data = Scattered::<N>::of_size(rng, size, 3);
    let connectivity = if rng.bool() { Connectivity::Orthogonal } else { Connectivity::Diagonal };
    let touch = |a: Point<i32, N>, b: Point<i32, N>| match connectivity {
        Connectivity::Orthogonal => a.manhattan_distance(b) == 1,
        _ => a.chebyshev_distance(b) == 1,
    };

    // Each cell in turn merges all the classes of equal cells that it touches.
    let mut classes: Vec<Vec<Point<i32, N>>> = Vec::new();
    for (point, cell) in data.plain() {
        let joins = |class: &mut Vec<_>| {
            class.iter().any(|&other| touch(point, other) && data.get(other) == Some(cell))
        };
        let merged = set(classes.extract_if(.., joins).flatten().chain([point]));
        classes.push(merged);
    }
    let as_classes = |regions: Vec<Region<i32, N>>| sorted(regions.iter().map(checked_points));
    assert_eq!(as_classes(data.view().regions(connectivity)), sorted(classes.clone()));

    // The rest looks only at the cells that are 0.
    classes.retain(|class| data.get(class[0]) == Some(0));
    let split = Region::split(data.view().positions(&0), connectivity);
    assert_eq!(as_classes(split), sorted(classes.clone()));

    let start = near_origin(rng);
    let reached = classes.into_iter().find(|class| class.contains(&start)).unwrap_or_default();
    let in_view = data.view().flood(start, connectivity, |&cell| cell == 0);
    assert_eq!(checked_points(&in_view), reached);
    let in_open_space = Region::flood(start, connectivity, |point| data.get(point) == Some(0));
    assert_eq!(checked_points(&in_open_space), reached);
}

fn boxes<const N: usize>(rng: &mut Rng) {
    let [a, b] =
        [(); 2].map(|()| Bounds::<i32, N>::new(near_origin(rng) - 1, near_origin(rng) + 2));
    let expected = sorted(a.points().filter(|&point| !b.contains(point)));
    assert_eq!(sorted(a.subtract(b).flatten()), expected);
    assert!(a.subtract(b).all(|part| !part.is_empty()));
    assert_eq!(a.overlaps(b), Some(expected.len()) != a.volume());

    let remaining = a.points().skip(3).count();
    assert_eq!(a.points().skip(3).size_hint(), (remaining, Some(remaining)));

    let [first, next] = [(); 2].map(|()| Transform::new(any_turn(rng), near_origin(rng)));
    assert_eq!(first.apply_to_bounds(a), a.points().map(|point| first.apply(point)).collect());
    assert_eq!(first.apply_to_bounds(a), a.oriented(first.orientation).shifted(first.translation));
    assert_eq!(first.apply_to_cells(a), a.points().map(|cell| first.apply_to_cell(cell)).collect());

    let cell = near_origin(rng);
    assert_eq!(first.apply_to_cell(cell), first.apply(cell).min(first.apply(cell + 1)));
    assert_eq!(first.then(next).apply_to_cell(cell), next.apply_to_cell(first.apply_to_cell(cell)));
    assert_eq!(cell.to_string().parse(), Ok(cell));
}

#[test]
fn slices_drop_the_axis_that_is_named() {
    let rng = &mut Rng::with_seed(12);
    for _ in 0..200 {
        let mut data = Scattered::<3>::random(rng, 200);
        let axis = rng.usize(..4);
        let at = rng.i32(-1..4);
        let exists = axis < 3 && (0..data.size[axis]).contains(&at);
        assert_eq!(data.view().slice(axis, at).is_some(), exists);
        let Some(slice) = data.view().slice(axis, at) else { continue };

        let mut layer = data.plain();
        layer.retain(|(point, _)| point[axis] == at);
        let kept_axes = [[1, 2], [0, 2], [0, 1]][axis];
        let flatten = |point: Point3| Point2::from_fn(|index| point[kept_axes[index]]);
        let expected = Vec::from_iter(layer.iter().map(|&(point, cell)| (flatten(point), cell)));
        assert_eq!(plain(slice), expected);

        let filled = data.buffer_with(layer.iter().map(|&(point, _)| (point, 255)));
        data.view_mut().slice(axis, at).unwrap().fill(255);
        assert_eq!(data.buffer, filled);
    }

    let volume = Grid::from_size_vec(Point3::new(2, 2, 2), (1..=8).collect()).unwrap();
    assert_eq!(volume.to_string(), "12\n34\n\n56\n78");
    assert_eq!(volume.slice(0, 1).unwrap().slice(1, 1).unwrap().to_string(), "68");
}
