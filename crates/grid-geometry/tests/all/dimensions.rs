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

use crate::sets::{set, sorted};

type At<const N: usize> = Point<i32, N>;
type Plain<const N: usize> = Vec<(At<N>, u8)>;

/// Cells in a buffer of their own.
#[derive(Clone, Debug)]
struct Scattered<const N: usize> {
    size: At<N>,
    origin: usize,
    strides: [isize; N],
    buffer: Vec<u8>,
}

impl<const N: usize> Scattered<N> {
    fn random(rng: &mut Rng, values: u8) -> Self {
        // Some are long enough for the vector paths, on one axis or two.
        let mut size = Point::from_fn(|_| rng.i32(0..12).min(rng.i32(1..6 - N as i32 / 2)));
        for _ in 0..rng.usize(..8).saturating_sub(5) {
            size[rng.usize(..N)] = [9, 33, 70, 131][rng.usize(..6 - N.max(2))];
        }
        Self::of_size(rng, size, values)
    }

    fn of_size(rng: &mut Rng, size: At<N>, values: u8) -> Self {
        let (mut axes, mut strides): (Vec<_>, _) = ((0..N).collect(), [0; N]);
        if rng.bool() {
            rng.shuffle(&mut axes);
        }
        let (mut origin, mut span) = (rng.usize(..3), 0);
        let skipped = origin;
        for axis in axes {
            let (stride, last) =
                (span + 1 + rng.usize(..6).saturating_sub(3), (size[axis] as usize).max(1) - 1);
            let is_reversed = rng.u8(..3) == 0;
            strides[axis] = if is_reversed { -(stride as isize) } else { stride as isize };
            origin += usize::from(is_reversed) * stride * last;
            span += stride * last;
        }
        Self {
            size,
            origin,
            strides,
            buffer: (0..=skipped + span).map(|_| rng.u8(..values)).collect(),
        }
    }

    fn index(&self, point: At<N>) -> usize {
        (self.origin as isize
            + (0..N).map(|axis| point[axis] as isize * self.strides[axis]).sum::<isize>())
            as usize
    }

    fn bounds(&self) -> Bounds<i32, N> {
        Bounds::from_min_size(Point::ZERO, self.size)
    }

    fn get(&self, point: At<N>) -> Option<u8> {
        self.bounds().contains(point).then(|| self.buffer[self.index(point)])
    }

    fn plain(&self) -> Plain<N> {
        self.bounds().points().map(|point| (point, self.buffer[self.index(point)])).collect()
    }

    fn view(&self) -> GridView<'_, u8, N> {
        GridView::from_strides(self.size, self.origin, self.strides, &self.buffer).unwrap()
    }

    fn view_mut(&mut self) -> GridViewMut<'_, u8, N> {
        GridViewMut::from_strides(self.size, self.origin, self.strides, &mut self.buffer).unwrap()
    }

    /// The buffer as it is after writing these cells, less those that are outside.
    fn with(&self, cells: impl IntoIterator<Item = (At<N>, u8)>) -> Vec<u8> {
        let mut buffer = self.buffer.clone();
        let inside = cells.into_iter().filter(|&(point, _)| self.bounds().contains(point));
        inside.for_each(|(point, cell)| buffer[self.index(point)] = cell);
        buffer
    }
}

fn plain<const N: usize>(view: GridView<'_, u8, N>) -> Plain<N> {
    assert_eq!(Some(view.cells().len()), view.bounds().volume());
    view.cells().map(|(point, &cell)| (point, cell)).collect()
}

pub(crate) fn any_turn<const N: usize>(rng: &mut Rng) -> Orientation<N> {
    Orientation::from_index(rng.usize(..Orientation::<N>::COUNT)).unwrap()
}

pub(crate) fn any_group<const N: usize>(rng: &mut Rng) -> Group {
    let named = [Group::Identity, Group::Flips, Group::Rotations, Group::Full];
    named
        .get(rng.usize(..6))
        .copied()
        .unwrap_or_else(|| Group::generated_by((0..rng.usize(1..3)).map(|_| any_turn::<N>(rng))))
}

fn near<const N: usize>(rng: &mut Rng) -> At<N> {
    Point::from_fn(|_| rng.i32(-2..4))
}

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
    views_read_turn_crop_and_copy_as_their_points_say: reading x 100,
    windows_and_tiles_are_crops: parts x 30,
    mutable_views_change_their_own_cells_and_no_others: writing x 100,
    any_strides_give_an_error_or_distinct_cells_of_the_buffer: strides x 300,
    a_search_finds_what_a_test_at_each_place_finds: searching x 30,
    canonical_forms_and_symmetries_are_those_of_the_copies: symmetry x 25,
    regions_are_the_classes_of_cells_that_touch: regions x 20,
    boxes_subtract_and_move_as_their_points_and_cells_do: boxes x 50,
}

fn reading<const N: usize>(rng: &mut Rng) {
    let (data, turn, hasher) =
        (Scattered::<N>::random(rng, 200), any_turn(rng), RandomState::new());
    let (view, cells) = (data.view(), data.plain());
    assert_eq!(plain(view), cells);
    assert!(view.rows().flatten().eq(cells.iter().map(|(_, cell)| cell)));
    let (point, value) = (near(rng), rng.u8(..200));
    assert_eq!(view.get(point).copied(), data.get(point));
    let wrapped = (!cells.is_empty()).then(|| data.get(point.rem_euclid(data.size)).unwrap());
    assert_eq!(view.get_wrapping(point).copied(), wrapped);
    assert!(view.positions(&value).eq(cells.iter().filter(|it| it.1 == value).map(|it| it.0)));
    for point in
        [point, data.size / 2, data.size - 1, Point::splat(i32::MIN), Point::splat(i32::MAX)]
    {
        let inside = |point| Some((point, view.get(point)?));
        assert!(view.neighbors(point).eq(point.neighbors().filter_map(inside)));
        assert!(
            view.orthogonal_neighbors(point).eq(point.orthogonal_neighbors().filter_map(inside))
        );
    }

    let bounds = Bounds::from_min_size(Point::ZERO, turn.apply_to_size(data.size));
    let mut turned = cells.clone();
    for &(point, cell) in &cells {
        let point = turn.apply_to_cell(point, data.size);
        turned[bounds.index_of(point).unwrap()] = (point, cell);
    }
    let copy = view.oriented(turn).to_grid();
    assert_eq!((plain(copy.view()), copy.size()), (turned.clone(), turn.apply_to_size(data.size)));
    assert!(
        copy == view.oriented(turn)
            && hasher.hash_one(&copy) == hasher.hash_one(view.oriented(turn))
    );
    assert_eq!(view.oriented(turn).map(u8::to_string), copy.map(u8::to_string));
    assert_eq!(copy.get(point), copy.view().get(point));
    assert_eq!(view.cmp(&copy.view()), view.to_grid().cmp(&copy));
    assert_eq!(view == copy, view.to_grid() == copy);
    assert_eq!(Vec::from_iter(copy), turned);

    let crop = Bounds::from_min_size(point, data.size);
    let corner = crop.intersection(data.bounds()).min();
    let kept =
        cells.iter().filter(|it| crop.contains(it.0)).map(|&(point, cell)| (point - corner, cell));
    assert_eq!(plain(view.cropped(crop).to_grid().view()), Vec::from_iter(kept));
}

fn parts<const N: usize>(rng: &mut Rng) {
    let (data, size) =
        (Scattered::<N>::random(rng, 200), Point::from_fn(|_| rng.i32(-1..20).min(rng.i32(1..3))));
    let (view, crop) = (data.view(), |corner| Bounds::from_min_size(corner, size));
    let fits =
        |&corner: &At<N>| !crop(corner).is_empty() && data.bounds().contains_bounds(crop(corner));
    let windows: Vec<_> =
        data.bounds().points().filter(fits).map(|at| (at, view.cropped(crop(at)))).collect();
    assert_eq!(
        (view.windows(size).len(), Vec::from_iter(view.windows(size))),
        (windows.len(), windows.clone())
    );
    assert!(
        view.tiles(size).eq(windows.iter().copied().filter(|(at, _)| *at % size == Point::ZERO))
    );
    if !windows.is_empty() {
        let tiles =
            Grid::from_size_vec(data.size / size, view.tiles(size).map(|it| it.1).collect())
                .unwrap();
        let joined = Grid::from_tiles(&tiles).unwrap();
        assert_eq!(
            joined,
            view.cropped(Bounds::from_min_size(Point::ZERO, data.size / size * size))
        );
    }
    assert!(
        view.padded(1, 255)
            .cells()
            .all(|(point, &cell)| cell == data.get(point - 1).unwrap_or(255))
    );
    match view.cropped_wrapping(data.bounds().grow(1)) {
        Some(copy) => {
            assert!(copy.cells().all(|(point, cell)| view.get_wrapping(point - 1) == Some(cell)))
        }
        None => assert!(data.bounds().is_empty()),
    }
}

fn writing<const N: usize>(rng: &mut Rng) {
    let (data, turn, at) = (Scattered::<N>::random(rng, 200), any_turn(rng), near(rng) - 1);
    let after = |change: &dyn Fn(GridViewMut<'_, u8, N>)| {
        let mut data = data.clone();
        change(data.view_mut());
        data.buffer
    };
    let source = if rng.bool() {
        Scattered::random(rng, 200)
    } else {
        Scattered::of_size(rng, data.size, 200)
    };
    for at in [at, Point::ZERO] {
        let pasted = source.plain().into_iter().map(|(point, cell)| (point + at, cell));
        assert_eq!(after(&|mut view| view.paste(at, source.view())), data.with(pasted));
    }
    let crop = Bounds::from_min_size(at, data.size);
    assert_eq!(
        after(&|view| view.cropped(crop).fill(255)),
        data.with(crop.points().map(|point| (point, 255)))
    );

    let mark = |point: At<N>| {
        point.0.iter().fold(0_u8, |mark, &at| mark.wrapping_mul(7).wrapping_add(at as u8))
    };
    let marked = data.with(
        data.bounds().points().map(|point| (point, mark(turn.apply_to_cell(point, data.size)))),
    );
    assert_eq!(
        after(&|view| view.oriented(turn).into_iter().for_each(|(at, cell)| *cell = mark(at))),
        marked
    );
    let by_column = data.with(data.bounds().points().map(|point| (point, point[0] as u8)));
    let number =
        |row: GridViewMut<'_, u8, 1>| row.into_iter().for_each(|(at, cell)| *cell = at[0] as u8);
    assert_eq!(after(&|mut view| view.for_each_row(number)), by_column);

    let mut grid = data.view().to_grid();
    let reversed = grid.rows_mut().rev().map(<[u8]>::reverse).count();
    assert_eq!(grid.rows().len(), reversed);
    assert_eq!(grid, data.view().oriented(Orientation::mirror(0)));
}

fn strides<const N: usize>(rng: &mut Rng) {
    let buffer = Vec::from_iter(0..rng.usize(..60));
    let mut stride =
        |_| [rng.isize(-20..20), isize::MAX, isize::MIN][rng.usize(..40).saturating_sub(37)];
    let strides: [isize; N] = std::array::from_fn(&mut stride);
    let (size, origin) = (Point::from_fn(|_| rng.i32(-1..12).min(rng.i32(1..4))), rng.usize(..60));
    let index = |at: At<N>| {
        origin as i128
            + (0..N).map(|axis| i128::from(at[axis]) * strides[axis] as i128).sum::<i128>()
    };
    let indices = Vec::from_iter(Bounds::from_min_size(Point::ZERO, size).points().map(index));
    let is_inside = indices.iter().all(|index| (0..buffer.len() as i128).contains(index));
    match GridView::from_strides(size, origin, strides, &buffer) {
        Ok(view) => {
            assert!(
                view.to_grid()
                    .as_slice()
                    .iter()
                    .map(|&cell| cell as i128)
                    .eq(indices.iter().copied())
            );
            assert_eq!(set(&indices).len(), indices.len());
        }
        Err(GridError::NegativeSize) => assert!(size.0.contains(&-1)),
        Err(GridError::OutsideBuffer) => assert!(!is_inside),
        Err(error) => assert!(error == GridError::Overlapping && is_inside),
    }
}

fn searching<const N: usize>(rng: &mut Rng) {
    let (mut data, group) = (Scattered::<N>::random(rng, 2), any_group::<N>(rng));
    let size = Point::from_fn(|axis| rng.i32(1..3) + i32::from(axis == 0) * rng.i32(0..3));
    let pattern =
        Pattern::from(Grid::from_size_fn(size, |_| (rng.usize(..N) == 0).then(|| rng.u8(..2))));
    let turns = Vec::from_iter(group.orientations::<N>().take(12));
    let mut expected = Vec::new();
    for &turn in &turns {
        let turned = pattern.oriented(turn);
        for at in data.bounds().grow(1) {
            let is_there = data.bounds().contains_bounds(turned.bounds().shifted(at))
                && turned.cells().all(|(point, &cell)| data.get(at + point) == Some(cell));
            assert_eq!(data.view().matches_at(&pattern, Match::new(at, turn)), is_there);
            if is_there {
                expected.push(Match::new(at, turn));
            }
        }
    }
    let find = |view: GridView<'_, u8, N>, turns: &[_]| view.find(&pattern, turns.to_vec());
    let found = find(data.view(), &turns.repeat(2));
    assert_eq!((Vec::from_iter(&found), found.iter().len()), (expected.clone(), expected.len()));
    let dense = data.view().to_grid();
    assert!(find(dense.view(), &turns).iter().eq(expected));

    let small = dense.cropped(Bounds::from_min_size(Point::ZERO, Point::splat(4)));
    let looks = |found: Match<N>| (found.position, pattern.oriented(found.orientation));
    assert_eq!(
        sorted(small.find_distinct(&pattern, group).iter().map(looks)),
        set(find(small, &Vec::from_iter(group.orientations())).iter().map(looks))
    );

    let place = Match::new(near(rng), any_turn(rng));
    let stamped = data.with(
        pattern.oriented(place.orientation).cells().map(|(at, &cell)| (at + place.position, cell)),
    );
    data.view_mut().stamp(&pattern, place);
    assert_eq!(data.buffer, stamped);
}

/// Checks every method of `thing` against its turned copies.
pub(crate) fn check_symmetry<S: Symmetry<N> + Clone + std::fmt::Debug, const N: usize>(
    thing: &S,
    group: Group,
) {
    let images = Vec::from_iter(group.orientations().map(|turn| (thing.to_oriented(turn), turn)));
    let (least, turn) = images.iter().min().unwrap().clone();
    assert_eq!(thing.canonical_with_orientation(group), (turn, least));
    let symmetries = Vec::from_iter(images.iter().filter(|it| it.0 == *thing).map(|it| it.1));
    assert_eq!(thing.symmetries(group), symmetries);
    assert!(thing.symmetry_group(group).orientations().eq(symmetries));

    let mut orbit: Vec<(_, S)> = Vec::new();
    for (image, turn) in images {
        if orbit.iter().all(|earlier| earlier.1 != image) {
            orbit.push((turn, image));
        }
    }
    assert_eq!(thing.distinct_orientations(group), orbit);
    assert!(
        group
            .orbit::<N>(thing.symmetry_group(Group::Full))
            .into_iter()
            .eq(orbit.iter().map(|it| it.0))
    );
}

fn symmetry<const N: usize>(rng: &mut Rng) {
    // Cells that a random group moves onto each other are equal, which gives the grid symmetries.
    let (own, group, longest) = (any_group::<N>(rng), any_group::<N>(rng), [200, 16, 7, 4][N - 1]);
    let side = rng.i32(0..longest);
    let size =
        if rng.bool() { Point::splat(side) } else { Point::from_fn(|_| rng.i32(0..longest)) };
    let (noise, threshold) = (Grid::from_size_fn(size, |_| rng.u8(..)), rng.u8(..));
    let turns =
        Vec::from_iter(own.orientations::<N>().filter(|turn| turn.apply_to_size(size) == size));
    let first_alike =
        |point| turns.iter().map(|turn| turn.apply_to_cell(point, size)).min().unwrap();
    let grid = Grid::from_size_fn(size, |point| u8::from(noise[first_alike(point)] < threshold));

    let shape: Shape<i32, N> = grid.positions(&1).collect();
    check_symmetry(&grid, group);
    check_symmetry(&shape, group);
    check_symmetry(&shape.map(|point| point.map(|at| i64::from(at) << 20)), group);
    check_symmetry(&Pattern::from(grid.map(|&set| (set == 1).then_some(set))), group);
    check_symmetry(&(grid.clone(), [shape.clone(), shape.with(near(rng))]), group);
    assert_eq!(
        grid.map(|&set| f32::from(set)).symmetry_group(group),
        Symmetry::symmetry_group(&grid, group)
    );
    if N == 2 {
        let bits = BitGrid::from_fn(size[0] as usize, size[N - 1] as usize, |at| {
            grid[Point::from_fn(|axis| at[axis])] == 1
        });
        check_symmetry(&bits, group);
    }

    let (turn, extra) = (any_turn(rng), near(rng));
    assert_eq!(shape.oriented(turn), shape.map(|point| turn.apply(point)));
    assert_eq!(shape.with(extra), shape.iter().chain([extra]).collect());
    assert_eq!(
        shape.to_grid().positions(&true).collect::<Shape<_, N>>(),
        Pattern::from(&shape).to_shape()
    );
}

fn regions<const N: usize>(rng: &mut Rng) {
    let size = Point::from_fn(|_| rng.i32(0..[30, 9, 5, 4][N - 1]));
    let data = Scattered::<N>::of_size(rng, size, 3);
    let connectivity = if rng.bool() { Connectivity::Orthogonal } else { Connectivity::Diagonal };
    let touch = |a: At<N>, b: At<N>| match connectivity {
        Connectivity::Orthogonal => a.manhattan_distance(b) == 1,
        _ => a.chebyshev_distance(b) == 1,
    };
    let mut classes: Vec<Vec<At<N>>> = Vec::new();
    for (point, cell) in data.plain() {
        let joins = |class: &mut Vec<_>| {
            class.iter().any(|&other| touch(point, other) && data.get(other) == Some(cell))
        };
        let merged = set(classes.extract_if(.., joins).flatten().chain([point]));
        classes.push(merged);
    }
    let points = |region: &Region<i32, N>| {
        let points = set(region);
        let faces = points.iter().flat_map(|&point| Face::all().map(move |face| (point, face)));
        let outer =
            set(faces.filter(|&(point, face)| points.binary_search(&(point + face)).is_err()));
        assert_eq!((region.area(), region.boundary()), (points.len(), outer.len()));
        assert_eq!(
            (sorted(region.boundary_faces()), region.bounds()),
            (outer, points.iter().copied().collect())
        );
        points
    };
    let all = |regions: Vec<Region<i32, N>>| sorted(regions.iter().map(points));
    assert_eq!(all(data.view().regions(connectivity)), sorted(classes.clone()));

    classes.retain(|class| data.get(*class.first().unwrap()) == Some(0));
    assert_eq!(
        all(Region::split(data.view().positions(&0), connectivity)),
        sorted(classes.clone())
    );
    let start = near(rng);
    let reached = classes.into_iter().find(|class| class.contains(&start)).unwrap_or_default();
    assert_eq!(points(&data.view().flood(start, connectivity, |&cell| cell == 0)), reached);
    assert_eq!(
        points(&Region::flood(start, connectivity, |point| data.get(point) == Some(0))),
        reached
    );
}

fn boxes<const N: usize>(rng: &mut Rng) {
    let [a, b] = [(); 2].map(|()| Bounds::<i32, N>::new(near(rng) - 1, near(rng) + 2));
    let rest = sorted(a.subtract(b).inspect(|part| assert!(!part.is_empty())).flatten());
    let expected = sorted(a.points().filter(|&point| !b.contains(point)));
    assert_eq!(a.overlaps(b), Some(expected.len()) != a.volume());
    assert_eq!(rest, expected);
    let left = a.points().skip(3).count();
    assert_eq!(a.points().skip(3).size_hint(), (left, Some(left)));

    let [first, next] = [(); 2].map(|()| Transform::new(any_turn(rng), near(rng)));
    assert_eq!(first.apply_to_bounds(a), a.points().map(|point| first.apply(point)).collect());
    assert_eq!(first.apply_to_bounds(a), a.oriented(first.orientation).shifted(first.translation));
    assert_eq!(first.apply_to_cells(a), a.points().map(|cell| first.apply_to_cell(cell)).collect());
    let cell = near(rng);
    assert_eq!(first.apply_to_cell(cell), first.apply(cell).min(first.apply(cell + 1)));
    assert_eq!(first.then(next).apply_to_cell(cell), next.apply_to_cell(first.apply_to_cell(cell)));
    assert_eq!(cell.to_string().parse(), Ok(cell));
}

#[test]
fn slices_drop_the_axis_that_is_named() {
    let rng = &mut Rng::with_seed(12);
    for _ in 0..200 {
        let (mut data, axis, at) =
            (Scattered::<3>::random(rng, 200), rng.usize(..4), rng.i32(-1..4));
        let exists = axis < 3 && (0..data.size[axis]).contains(&at);
        assert_eq!(data.view().slice(axis, at).is_some(), exists);
        if let Some(slice) = data.view().slice(axis, at) {
            let layer = Vec::from_iter(data.plain().into_iter().filter(|it| it.0[axis] == at));
            let flat =
                |point: Point3| Point2::from_fn(|kept| point[kept + usize::from(kept >= axis)]);
            assert_eq!(
                plain(slice),
                Vec::from_iter(layer.iter().map(|&(point, cell)| (flat(point), cell)))
            );
            let filled = data.with(layer.iter().map(|it| (it.0, 255)));
            data.view_mut().slice(axis, at).unwrap().fill(255);
            assert_eq!(data.buffer, filled);
        }
    }
    let volume = Grid::from_size_vec(Point3::new(2, 2, 2), (1..=8).collect()).unwrap();
    assert_eq!(volume.to_string(), "12\n34\n\n56\n78");
    assert_eq!(volume.slice(0, 1).unwrap().slice(1, 1).unwrap().to_string(), "68");
}
