//! Small methods and conversions that the types have in common.

use grid_geometry::Connectivity::Orthogonal;
use grid_geometry::{
    Grid, GridError, GridView, GridViewMut, Group, Orientation2, Pattern, Point2, Point3, Shape3,
};

#[test]
fn a_pattern_comes_from_a_borrowed_grid_or_from_cells_in_any_dimension() {
    let grid = Grid::from_size_fn(Point3::new(2, 1, 3), |point| point.element_sum());
    let moved = grid.cells().map(|(point, &cell)| (point + 7, cell));
    assert_eq!(moved.collect::<Pattern<_, 3>>(), Pattern::from(&grid));
    assert!(grid.matches_at(&Pattern::from(&grid), Point3::ZERO));
}

#[test]
fn a_mutable_view_of_a_slice_has_a_width_and_a_height() {
    let mut cells = [0; 6];
    assert!(GridViewMut::from_size_slice(Point2::new(2, 2), &mut cells).is_err());
    let view = GridViewMut::from_size_slice(Point2::new(3, 2), &mut cells).unwrap();
    let mut turned = view.oriented(Orientation2::ROTATE_CW);
    assert_eq!((turned.width(), turned.height()), (2, 3));
    turned[Point2::ZERO] = 1;
    assert_eq!(cells, [0, 0, 0, 1, 0, 0]);
}

#[test]
fn regions_are_equal_wherever_their_floods_began() {
    let grid: Grid<char> = "AAB\nCCB".parse().unwrap();
    let flood = |x, y| {
        let start = Point2::new(x, y);
        grid.flood(start, Orthogonal, |&cell| cell == grid[start])
    };
    assert_eq!(flood(0, 0), flood(1, 0));
    assert_ne!(flood(0, 0), flood(0, 1));
    assert_eq!(Vec::from_iter(flood(2, 1)), [Point2::new(2, 1), Point2::new(2, 0)]);
}

#[test]
fn a_view_is_debugged_as_a_list_for_each_axis() {
    let volume = Grid::from_size_vec(Point3::new(2, 1, 3), Vec::from_iter(1..=6)).unwrap();
    assert_eq!(format!("{:?}", volume.view()), "[[[1, 2]], [[3, 4]], [[5, 6]]]");
    let turned = volume.slice(1, 0).unwrap().oriented(Orientation2::ROTATE_CW);
    assert_eq!(format!("{turned:?}"), "[[5, 3, 1], [6, 4, 2]]");
    assert_eq!(format!("{:?}", Grid::filled(0, 2, 0).view()), "[[], []]");
}

#[test]
fn strides_that_repeat_or_interleave_are_refused() {
    let view = |size: [i32; 2], strides| GridView::from_strides(size.into(), 0, strides, &[0; 9]);
    for strides in [[0, 3], [1, 1], [2, 3]] {
        assert_eq!(view([3, 2], strides), Err(GridError::Overlapping));
    }
    // The stride of an axis of length 1 is never used.
    assert_eq!(view([3, 1], [1, 0]).unwrap().size(), Point2::new(3, 1));
}

#[test]
fn a_group_is_as_small_as_the_readme_says() {
    assert!(size_of::<Group>() <= 64);
}

#[test]
fn a_grid_is_filled_and_swapped_as_its_view_is() {
    let mut grid: Grid<char> = "AB\nCD".parse().unwrap();
    grid.swap(Point2::X, Point2::Y);
    assert_eq!(grid.to_string(), "AC\nBD");
    grid.fill('.');
    assert_eq!(grid.to_string(), "..\n..");
}

#[test]
fn a_shape_in_space_comes_back_from_its_text() {
    let mut rng = fastrand::Rng::with_seed(1);
    for count in 0..50 {
        let shape: Shape3 = (0..count / 4).map(|_| Point3::from_fn(|_| rng.i32(0..5))).collect();
        let text = shape.to_string();
        let untidy = format!("\n{}\n\n", text.replace("\n\n", "\n \n\n")).replace('\n', "\r\n");
        assert_eq!(text.parse(), Ok(shape.clone()));
        assert_eq!(untidy.parse(), Ok(shape));
    }
    let unknown = GridError::UnknownCell { line: 3, column: 2, found: 'x' };
    assert_eq!("#\n\n.x".parse::<Shape3>(), Err(unknown));
}
