//! Polygons against a flood fill, and the sides of regions against their corners.

use fastrand::Rng;
use grid_geometry::{
    Bounds2, Connectivity::Orthogonal, Grid, Orientation2, Point2, Polygon, PolygonError, Region,
};

const SIDE: i32 = 8;
/// The flood runs on a lattice this much finer, where it finds its way into every narrow bay.
const FINER: i32 = 2 * SIDE * SIDE;

fn cross(a: Point2, b: Point2) -> i32 {
    a.x() * b.y() - a.y() * b.x()
}

fn edges(corners: &[Point2]) -> impl Iterator<Item = (Point2, Point2)> + Clone {
    (0..corners.len()).map(|index| (corners[index], corners[(index + 1) % corners.len()]))
}

fn is_on_outline(corners: &[Point2], point: Point2) -> bool {
    edges(corners).any(|(a, b)| cross(b - a, point - a) == 0 && (a - point).dot(b - point) <= 0)
}

/// The lattice points that a flood from outside does not reach, when each edge is drawn as a wall.
fn unflooded(corners: &[Point2], finer: i32) -> Grid<bool> {
    let mut walls = Grid::from_size(Point2::splat((SIDE + 1) * finer + 1), false);
    for (a, b) in edges(corners) {
        let steps = a.chebyshev_distance(b) as i32 * finer;
        (0..=steps).for_each(|step| walls[(a + 1) * finer + (b - a) * finer * step / steps] = true);
    }
    let mut dry = walls.map(|_| true);
    walls
        .flood(Point2::ZERO, Orthogonal, |wall| !wall)
        .into_iter()
        .for_each(|wet| dry[wet] = false);
    Grid::from_size_fn(Point2::splat(SIDE), |point| dry[(point + 1) * finer])
}

fn check(corners: &[Point2], polygon: &Polygon, finer: i32, rng: &mut Rng) {
    let held = unflooded(corners, finer);
    assert_eq!(
        Grid::from_size_fn(held.size(), |point| polygon.contains(point)),
        held,
        "{corners:?}"
    );
    let boundary = held.bounds().points().filter(|&point| is_on_outline(corners, point)).count();
    let interior = held.positions(&true).count() - boundary;
    let counts = (polygon.boundary_points(), polygon.interior_points());
    assert_eq!(counts, (boundary as u128, interior as u128), "{corners:?}");

    let inside = Vec::from_iter(held.positions(&true));
    for _ in 0..200 {
        let bounds = Bounds2::from_points([0; 2].map(|_| *rng.choice(&inside).unwrap()));
        let expected = bounds.points().all(|point| held[point]);
        assert_eq!(polygon.contains_bounds(bounds), expected, "{bounds:?} in {corners:?}");
    }
}

/// Grows a polygon by putting a random detour, of one corner or of right angles, into its edges.
fn grown(rng: &mut Rng, is_slanted: bool) -> (Vec<Point2>, Polygon) {
    let mut corners = [(3, 3), (4, 3), (4, 4), (3, 4)].map(Point2::from).to_vec();
    for _ in 0..rng.usize(..60) {
        let (at, point) =
            (rng.usize(..corners.len()), Point2::new(rng.i32(0..SIDE), rng.i32(0..SIDE)));
        let (a, b) = edges(&corners).nth(at).unwrap();
        let detour = match is_slanted {
            true => vec![point],
            false => vec![Point2::new(a.x(), point.y()), point, Point2::new(point.x(), b.y())],
        };
        let longer = [&corners[..=at], &detour, &corners[at + 1..]].concat();
        if let Ok(polygon) = Polygon::new(longer) {
            corners = polygon.vertices().to_vec();
        }
    }
    if rng.bool() {
        corners.reverse();
    }
    (corners.clone(), Polygon::new(corners).unwrap())
}

#[test]
fn polygons_hold_what_a_flood_does_not_reach() {
    let mut rng = Rng::with_seed(1);
    for (is_slanted, finer, rounds) in [(false, 2, 300), (true, FINER, 12)] {
        for _ in 0..rounds {
            let (corners, polygon) = grown(&mut rng, is_slanted);
            check(&corners, &polygon, finer, &mut rng);
        }
    }
}

#[test]
fn a_box_is_held_if_each_of_its_points_is() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (corners, polygon) = grown(&mut rng, true);
        for _ in 0..60 {
            let corner = |_| Point2::new(rng.i32(0..SIDE), rng.i32(0..SIDE));
            let bounds = Bounds2::from_points([0; 2].map(corner));
            let expected = bounds.points().all(|point| polygon.contains(point));
            assert_eq!(polygon.contains_bounds(bounds), expected, "{bounds:?} in {corners:?}");
        }
    }
}

#[test]
fn the_largest_polygons_are_exact() {
    let (far, corner) = (i64::MAX, |x, y| Point2::<i64>::new(x, y));
    let square =
        Polygon::new([corner(0, 0), corner(far, 0), corner(far, far), corner(0, far)]).unwrap();
    assert_eq!(square.boundary_points() + square.interior_points(), 1 << 126);
    let half = Polygon::new([corner(0, 0), corner(far, 0), corner(0, far)]).unwrap();
    assert_eq!(half.twice_area(), (far as u128).pow(2));
    assert!(square.contains_bounds(Bounds2::new(Point2::ZERO, corner(far, far))));
    let holds = |x, y| half.contains_bounds(Bounds2::new(Point2::ZERO, corner(x, y)));
    assert!(holds(1 << 62, far - (1 << 62)) && !holds(1 << 62, 1 << 62));
    let too_large = Polygon::new([corner(-1, 0), corner(far, 0), corner(0, 1)]);
    assert_eq!(too_large.unwrap_err(), PolygonError::TooLarge);
}

#[test]
fn an_outline_that_meets_itself_is_refused() {
    let error =
        |corners: &[(i32, i32)]| Polygon::new(corners.iter().map(|&it| it.into())).unwrap_err();
    let crossed = error(&[(0, 0), (2, 2), (2, 0), (0, 2)]);
    assert_eq!(crossed, PolygonError::EdgesMeet(Point2::ZERO, Point2::new(2, 0)));
    let pinched = [(0, 0), (4, 0), (4, 2), (2, 0), (0, 2)];
    for corners in [&pinched[..], &[(0, 0), (1, 0), (2, 0)], &[(0, 0), (3, 0), (2, 0), (2, 2)]] {
        assert!(matches!(error(corners), PolygonError::EdgesMeet(..)), "{corners:?}");
    }
    for corners in [&[][..], &[(1, 1)], &[(0, 0), (1, 1), (0, 0)]] {
        assert_eq!(error(corners), PolygonError::TooFewVertices);
    }
}

/// Whether two edges have more in common than the corner where one follows the other.
fn clash(corners: &[Point2], first: usize, second: usize) -> bool {
    let ends = |edge: usize| (corners[edge], corners[(edge + 1) % corners.len()]);
    let ((a, b), (c, d)) = (ends(first), ends(second));
    let is_on = |from, to, point| is_on_outline(&[from, to], point);
    if (first + 1) % corners.len() == second {
        return is_on(a, b, d) || is_on(c, d, a);
    } else if (second + 1) % corners.len() == first {
        return is_on(c, d, b) || is_on(a, b, c);
    }
    let separates = |from: Point2, to: Point2, p: Point2, q: Point2| {
        cross(to - from, p - from).signum() * cross(to - from, q - from).signum() < 0
    };
    let touch = is_on(a, b, c) || is_on(a, b, d) || is_on(c, d, a) || is_on(c, d, b);
    touch || separates(a, b, c, d) && separates(c, d, a, b)
}

/// Holds `Polygon::new` against comparing all pairs of edges. Says whether there is a polygon.
fn check_outline(mut corners: Vec<Point2>) -> bool {
    corners.dedup();
    if corners.first() == corners.last() {
        corners.pop();
    }
    let mut clashes = Vec::new();
    for second in 0..corners.len() {
        for first in (0..second).filter(|&first| clash(&corners, first, second)) {
            let [a, b] = [first, second].map(|edge| corners[edge].map(i64::from));
            clashes.push(PolygonError::EdgesMeet(a, b));
        }
    }
    let result = Polygon::new(corners.iter().copied());
    match &result {
        Ok(_) => assert_eq!(clashes, [], "{corners:?}"),
        Err(PolygonError::TooFewVertices) => assert!(corners.len() < 3),
        Err(error) => assert!(clashes.contains(error), "{error:?} in {corners:?}"),
    }
    result.is_ok()
}

#[test]
fn an_outline_is_refused_just_when_some_pair_of_its_edges_meets() {
    let mut rng = Rng::with_seed(5);
    let mut tally = [0; 2];
    for round in 0..400 {
        let (corners, _) = grown(&mut rng, round % 2 == 0);
        for _ in 0..25 {
            let mut changed = corners.clone();
            for _ in 0..rng.usize(1..3) {
                changed[rng.usize(..corners.len())] += Point2::from_fn(|_| rng.i32(-2..3));
            }
            tally[usize::from(check_outline(changed))] += 1;
        }
        let scribble = (0..rng.usize(3..8)).map(|_| Point2::from_fn(|_| rng.i32(0..4)));
        check_outline(scribble.collect());
    }
    assert!(tally.iter().all(|&count| count > 1000), "{tally:?}");
}

#[test]
fn one_bent_tooth_is_found_in_a_comb_of_hundreds() {
    const TEETH: i32 = 200;
    let mut rng = Rng::with_seed(6);
    let mut tally = [0; 2];
    for round in 0..32 {
        let mut corners = vec![Point2::new(-1, 4 * TEETH), Point2::new(-1, 0)];
        for y in (0..4 * TEETH).step_by(4) {
            corners.push(Point2::new(rng.i32(20..40), y));
            corners.push(Point2::new(rng.i32(0..10), y + 2));
        }
        let bent = rng.usize(2..corners.len());
        corners[bent] += Point2::Y * rng.i32(-6..7);
        let turn = Orientation2::ALL[round % 8];
        let turned = corners.into_iter().map(|corner| turn.apply(corner));
        tally[usize::from(check_outline(turned.collect()))] += 1;
    }
    assert!(tally.iter().all(|&count| count > 5), "{tally:?}");
}

#[test]
fn a_long_slanted_slit_counts_against_a_box_only_where_it_has_a_point() {
    // The slit runs down the diagonal from its tip, and is one row high where it opens.
    let far = 1_i64 << 62;
    let slit_from = |tip: (i64, i64)| {
        let corners = [(-9, -9), (far, -9), (far, far), tip, (far, far + 1), (-9, far + 1)];
        Polygon::new(corners.map(Point2::from)).unwrap()
    };
    let square = |side| Bounds2::new(Point2::ZERO, Point2::splat(side));
    assert!(slit_from((0, 0)).contains_bounds(square(far)));
    // From a tip that is two rows lower, the slit passes over the points (x, x + 1) of the second half.
    assert!(slit_from((0, 2)).contains_bounds(square(far / 2 + 1)));
    assert!(!slit_from((0, 2)).contains_bounds(square(far / 2 + 2)));
}

#[test]
fn a_region_has_as_many_sides_as_corners() {
    let mut rng = Rng::with_seed(3);
    let corners = |region: &Region<i32, 2>| {
        let turns_at = |corner: &Point2| {
            let [a, b, c, d] = [(0, 0), (1, 0), (0, 1), (1, 1)]
                .map(|step| region.points().contains(&(*corner + Point2::from(step))));
            if a == d && b == c && a != b { 2 } else { usize::from(a ^ b ^ c ^ d) }
        };
        region.bounds().grow(1).points().map(|corner| turns_at(&corner)).sum::<usize>()
    };
    for _ in 0..100 {
        for region in Grid::from_fn(7, 6, |_| rng.u8(..3) == 0).regions(Orthogonal) {
            assert_eq!(region.sides(), corners(&region));
        }
    }
}

#[test]
fn a_box_is_as_far_as_its_nearest_point() {
    let mut rng = Rng::with_seed(4);
    for _ in 0..300 {
        let [min, max, point] = [0; 3].map(|_| Point2::new(rng.i32(-5..5), rng.i32(-5..5)));
        let bounds = Bounds2::new(min, max);
        let nearest = bounds.points().min_by_key(|other| other.manhattan_distance(point));
        assert_eq!(bounds.nearest_point(point), nearest);
        assert_eq!(
            bounds.manhattan_distance(point),
            nearest.map(|it| it.manhattan_distance(point))
        );
    }
}
