//! Points and bounds, above all at the ends of their types.

use grid_geometry::{
    Bounds, Bounds2, Direction, Point, Point2, Point3, Shape, farthest_manhattan_pair,
};

use crate::sets::sorted;

#[test]
fn distances_span_the_whole_type_and_never_wrap() {
    let (low, high) = (Point2::splat(i8::MIN), Point2::splat(i8::MAX));
    assert_eq!(low.chebyshev_distance(high), 255);
    assert_eq!(
        (low.checked_manhattan_distance(high), low.checked_distance_squared(high)),
        (None, None)
    );
    assert_eq!(low.manhattan_distance(Point2::new(i8::MAX, i8::MIN)), 255);
    assert_eq!(Point3::new(1_usize, 5, 2).distance_squared(Point3::new(4, 1, 2)), 25);
}

#[test]
#[should_panic(expected = "the Manhattan distance overflows")]
fn a_distance_that_does_not_fit_panics() {
    Point2::splat(i8::MIN).manhattan_distance(Point2::splat(i8::MAX));
}

#[test]
fn neighbourhoods_are_the_points_at_distance_one() {
    for centre in [Point3::new(0_u8, 7, 255), Point3::splat(9)] {
        let near = || Bounds::new(centre, centre).grow(3).points();
        assert!(
            centre.neighbors().eq(near().filter(|point| point.chebyshev_distance(centre) == 1))
        );
        assert_eq!(
            sorted(centre.orthogonal_neighbors()),
            sorted(near().filter(|point| point.manhattan_distance(centre) == 1))
        );
    }
    let order = [Point2::<i32>::NEG_X, Point2::X, Point2::NEG_Y, Point2::Y];
    assert!(Point2::ZERO.orthogonal_neighbors().eq(order));
    // Past 4 dimensions the steps come from no table.
    let (centre, cube) = (Point([0; 5]), Bounds::new(Point([-1; 5]), Point([1; 5])));
    assert!(centre.neighbors().eq(cube.points().filter(|&point| point != centre)));
}

#[test]
fn bounds_behave_as_the_sets_of_their_points() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut point = || Point3::from_fn(|_| rng.i8(-3..4));
    for _ in 0..500 {
        let (a, b) = (Bounds::new(point(), point() + 2), Bounds::new(point(), point() + 2));
        assert!(a.intersection(b).points().eq(a.points().filter(|&point| b.contains(point))));
        assert_eq!(a.union(b), Bounds::from_points(a.points().chain(b.points())));
        assert_eq!(a.contains_bounds(b), b.points().all(|point| a.contains(point)));
        assert_eq!(a.volume(), Some(a.points().count()));
        assert!(a.points().enumerate().all(|(index, point)| a.index_of(point) == Some(index)));
        assert_eq!((a.grow(2).grow(-2), Bounds::from_min_size(a.min(), a.size())), (a, a));
    }
}

#[test]
fn sizes_that_do_not_fit_are_told_and_not_wrapped() {
    let everything = Bounds2::new(Point2::splat(i64::MIN), Point2::splat(i64::MAX));
    assert_eq!((everything.volume(), everything.grow(5)), (None, everything));
    assert_eq!(Bounds::new(Point([i8::MIN]), Point([i8::MAX])).points().count(), 256);
    assert_eq!(Shape::checked_new([Point([-100_i8]), Point([100])]), None);
    assert_eq!(
        (Point2::new(1, 300).try_cast::<u8>(), Point2::new(1, 3).try_cast()),
        (None, Some(Point2::new(1_u8, 3)))
    );
}

#[test]
fn the_farthest_pair_is_as_far_as_any() {
    let mut rng = fastrand::Rng::with_seed(3);
    assert_eq!(farthest_manhattan_pair::<i32, 2>(&[]), None);
    for count in 1..60 {
        let points: Vec<_> =
            (0..count).map(|_| Point::<i64, 4>::from_fn(|_| rng.i32(..).into())).collect();
        let (a, b) = farthest_manhattan_pair(&points).unwrap();
        let farthest =
            points.iter().flat_map(|a| points.iter().map(|b| a.manhattan_distance(*b))).max();
        assert_eq!(Some(points[a].manhattan_distance(points[b])), farthest);
    }
}

#[test]
fn a_box_gains_and_loses_an_axis_as_its_points_do() {
    let mut rng = fastrand::Rng::with_seed(4);
    for _ in 0..300 {
        let [min, max] = [0, 2].map(|offset| Point3::from_fn(|_| rng.i8(-2..3) + offset));
        let cuboid = Bounds::new(min, max);
        let range = rng.i8(-2..3)..=rng.i8(-2..3);

        let rectangle = cuboid.truncate();
        assert_eq!(rectangle, cuboid.points().map(|point| point.truncate()).collect());
        let raised = range.clone().flat_map(|z| rectangle.points().map(move |it| it.extend(z)));
        assert_eq!(rectangle.extend(range.clone()), raised.collect());

        let larger = cuboid.extend(range.clone());
        let raised = range.flat_map(|w| cuboid.points().map(move |point| point.extend(w)));
        assert_eq!(larger, raised.collect());
        assert_eq!(larger.truncate(), larger.points().map(|point| point.truncate()).collect());
    }
}

#[test]
fn arrows_are_read_across_lines_and_another_character_is_refused_with_its_place() {
    let one_by_one = "^>v<<^".chars().map(|arrow| Direction::try_from(arrow).unwrap());
    assert_eq!(Direction::parse_arrows("^>\r\nv <\n\n<^\n"), Ok(one_by_one.collect()));
    assert_eq!(Direction::parse_arrows(""), Ok(Vec::new()));

    // The wide space is one column, but three bytes.
    let error = Direction::parse_arrows("^>\r\n\n\u{3000}<N?").unwrap_err();
    assert_eq!(error.to_string(), "line 3, column 3: 'N' is not one of the arrows ^>v<");
}

#[test]
fn searching_the_neighbours_stops_where_stepping_through_them_does() {
    for centre in [Point3::new(0_u8, 7, 255), Point3::splat(9)] {
        let listed = Vec::from_iter(centre.neighbors());
        for (index, &wanted) in listed.iter().enumerate() {
            let [mut finding, mut any, mut all] = [(); 3].map(|()| centre.neighbors());
            assert_eq!(finding.find(|&point| point == wanted), Some(wanted));
            assert!(any.any(|point| point == wanted));
            assert!(!all.all(|point| point != wanted));
            for rest in [finding, any, all] {
                assert_eq!(Vec::from_iter(rest), listed[index + 1..]);
            }
        }
        assert!(!centre.orthogonal_neighbors().any(|point| point == centre));
        assert!(centre.orthogonal_neighbors().all(|point| listed.contains(&point)));
    }
}
