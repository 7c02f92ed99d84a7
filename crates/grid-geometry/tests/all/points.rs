//! Points, bounds and directions, especially at the limits of their integer types.

use grid_geometry::Direction::{Down, Left, Right, Up};
use grid_geometry::{
    Bounds, Bounds2, Direction, Point, Point2, Point3, Shape, farthest_manhattan_pair,
};

use crate::sets::sorted;

#[test]
fn distances_span_the_whole_type_and_never_wrap() {
    let (low, high) = (Point2::splat(i8::MIN), Point2::splat(i8::MAX));
    assert_eq!(low.chebyshev_distance(high), 255);
    assert_eq!(low.checked_manhattan_distance(high), None);
    assert_eq!(low.checked_distance_squared(high), None);
    assert_eq!(low.manhattan_distance(Point2::new(i8::MAX, i8::MIN)), 255);
    assert_eq!(Point3::new(1_usize, 5, 2).distance_squared(Point3::new(4, 1, 2)), 25);
}

#[test]
#[should_panic(expected = "the Manhattan distance overflows")]
fn a_distance_that_does_not_fit_panics() {
    Point2::splat(i8::MIN).manhattan_distance(Point2::splat(i8::MAX));
}

#[test]
fn sums_and_signs_are_taken_on_each_axis() {
    let points = [Point3::new(1, -2, 3), Point3::new(-9, 2, 4)];
    let sum: Point3 = points.into_iter().sum();
    assert_eq!(sum, Point3::new(-8, 0, 7));
    assert_eq!(sum.signum(), Point3::new(-1, 0, 1));
    assert_eq!(sum.abs(), Point3::new(8, 0, 7));
}

#[test]
fn the_error_for_a_text_that_is_not_a_point_says_what_is_wrong() {
    let error = |text: &str| text.parse::<Point2<i8>>().unwrap_err().to_string();
    assert_eq!(error("1 2 3"), "expected 2 coordinates, found 3");
    assert_eq!(error("(1, 300)"), "coordinate 2 is not a whole number that fits the type");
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

    // In more than 4 dimensions the steps are computed, and not read from a table.
    let centre = Point([0; 5]);
    let cube = Bounds::new(centre - 1, centre + 1);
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
        assert_eq!(a.grow(2).grow(-2), a);
        assert_eq!(Bounds::from_min_size(a.min(), a.size()), a);
    }
}

#[test]
fn the_size_hint_counts_the_points_that_are_left() {
    let mut points = Bounds2::new(Point2::new(-1, 5), Point2::new(1, 6)).points();
    for left in (0..=6).rev() {
        assert_eq!(points.size_hint(), (left, Some(left)));
        assert_eq!(points.next().is_some(), left > 0);
    }
}

#[test]
fn a_box_is_as_far_as_its_nearest_point() {
    let mut rng = fastrand::Rng::with_seed(4);
    let mut random_point = || Point2::new(rng.i32(-5..5), rng.i32(-5..5));
    for _ in 0..300 {
        let bounds = Bounds2::new(random_point(), random_point());
        let point = random_point();
        let nearest = bounds.points().min_by_key(|other| other.manhattan_distance(point));
        let distance = nearest.map(|nearest| nearest.manhattan_distance(point));
        assert_eq!(bounds.nearest_point(point), nearest);
        assert_eq!(bounds.manhattan_distance(point), distance);
    }
}

#[test]
fn sizes_that_do_not_fit_are_reported_and_do_not_wrap() {
    let everything = Bounds2::new(Point2::splat(i64::MIN), Point2::splat(i64::MAX));
    assert_eq!(everything.volume(), None);
    assert_eq!(everything.grow(5), everything);
    // A row is too long for a `usize`, so only the points of the first row have an index.
    assert_eq!(everything.index_of(everything.min() + Point2::X), Some(1));
    assert_eq!(everything.index_of(everything.min() + Point2::Y), None);

    assert_eq!(Bounds::new(Point([i8::MIN]), Point([i8::MAX])).points().count(), 256);
    assert_eq!(Shape::checked_new([Point([-100_i8]), Point([100])]), None);
    assert_eq!(Point2::new(1, 300).try_cast::<u8>(), None);
    assert_eq!(Point2::new(1, 3).try_cast(), Some(Point2::new(1_u8, 3)));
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
        assert!(a <= b, "the lower index comes first");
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
        let raised =
            range.clone().flat_map(|z| rectangle.points().map(move |point| point.extend(z)));
        assert_eq!(rectangle.extend(range.clone()), raised.collect());

        let larger = cuboid.extend(range.clone());
        let raised = range.flat_map(|w| cuboid.points().map(move |point| point.extend(w)));
        assert_eq!(larger, raised.collect());
        assert_eq!(larger.truncate(), larger.points().map(|point| point.truncate()).collect());
    }
}

#[test]
fn a_direction_is_read_in_any_letter_case_and_printed_as_an_arrow() {
    for names in ["Up RIGHT down left", "north East SOUTH west", "^ > V <"] {
        assert!(names.split(' ').map(str::parse).eq(Direction::ALL.map(Ok)), "{names}");
    }
    assert_eq!(format!("{Up}{Right:>2}{Down:2}{Left}"), "^ >v <");
}

#[test]
fn arrows_are_read_across_lines_and_another_character_is_refused_with_its_place() {
    let arrows = Direction::parse_arrows("^>\r\nv <\n\n<^\n");
    assert_eq!(arrows, Ok(vec![Up, Right, Down, Left, Left, Up]));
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
            let mut after_find = centre.neighbors();
            assert_eq!(after_find.find(|&point| point == wanted), Some(wanted));
            let mut after_any = centre.neighbors();
            assert!(after_any.any(|point| point == wanted));
            let mut after_all = centre.neighbors();
            assert!(!after_all.all(|point| point != wanted));

            for rest in [after_find, after_any, after_all] {
                assert_eq!(Vec::from_iter(rest), listed[index + 1..]);
            }
        }
        assert!(!centre.orthogonal_neighbors().any(|point| point == centre));
        assert!(centre.orthogonal_neighbors().all(|point| listed.contains(&point)));
    }
}

#[test]
fn points_and_directions_are_read_from_text_and_steps() {
    for text in ["3,-4", " (3, -4) ", "[3 -4]", "<+3 , -4>"] {
        assert_eq!(text.parse(), Ok(Point2::new(3_i8, -4)), "{text}");
    }
    for text in ["", "3", "3,,4", "3,4,", "3 4,5", "(3,4", "3,400", "3.5,4"] {
        assert!(text.parse::<Point2<i8>>().is_err(), "{text}");
    }
    for symbols in ["^>v<", "URDL", "nesw"] {
        assert!(symbols.chars().map(Direction::try_from).eq(Direction::ALL.map(Ok)));
    }
    for direction in Direction::ALL {
        assert_eq!(direction.to_string().parse(), Ok(direction));
        assert_eq!(Direction::from_step(direction.step::<i8>()), Some(direction));
    }
    assert!("x".parse::<Direction>().is_err());
    assert_eq!(Direction::from_step(Point2::<i32>::ONE), None);
}
