//! Polygons, compared with a flood fill and with a test of all pairs of edges. Also the sides of
//! regions.

use fastrand::Rng;
use grid_geometry::{
    Bounds2, Connectivity::Orthogonal, Grid, Orientation2, Point2, Polygon, PolygonError, Region,
};

/// The random polygons have coordinates in `0..SIDE`.
const SIDE: i32 = 8;

/// The flood fill runs on an enlarged polygon, so that it can get into every narrow bay. A polygon
/// with slanted edges needs this scale. For the others, 2 is enough.
const SLANTED_SCALE: i32 = 2 * SIDE * SIDE;

fn random_point(rng: &mut Rng) -> Point2 {
    Point2::new(rng.i32(0..SIDE), rng.i32(0..SIDE))
}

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
fn unflooded(corners: &[Point2], scale: i32) -> Grid<bool> {
    // The margin lets the flood go all around the polygon.
    let enlarged = |point: Point2| (point + 1) * scale;
    let mut walls = Grid::from_size(enlarged(Point2::splat(SIDE)) + 1, false);
    for (a, b) in edges(corners) {
        let steps = a.chebyshev_distance(b) as i32 * scale;
        for step in 0..=steps {
            walls[enlarged(a) + (b - a) * scale * step / steps] = true;
        }
    }

    let mut dry = walls.map(|_| true);
    for wet in walls.flood(Point2::ZERO, Orthogonal, |wall| !wall) {
        dry[wet] = false;
    }
    Grid::from_size_fn(Point2::splat(SIDE), |point| dry[enlarged(point)])
}

fn compare_with_flood(corners: &[Point2], polygon: &Polygon, scale: i32, rng: &mut Rng) {
    let dry = unflooded(corners, scale);
    let contained = Grid::from_size_fn(dry.size(), |point| polygon.contains(point));
    assert_eq!(contained, dry, "{corners:?}");

    let dry_points = Vec::from_iter(dry.positions(&true));
    let boundary = dry.bounds().points().filter(|&point| is_on_outline(corners, point)).count();
    assert_eq!(polygon.boundary_points(), boundary as u128, "{corners:?}");
    assert_eq!(polygon.interior_points(), (dry_points.len() - boundary) as u128, "{corners:?}");

    let mut dry_point = || *rng.choice(&dry_points).unwrap();
    for _ in 0..200 {
        let bounds = Bounds2::from_points([dry_point(), dry_point()]);
        let expected = bounds.points().all(|point| dry[point]);
        assert_eq!(polygon.contains_bounds(bounds), expected, "{bounds:?} in {corners:?}");
    }
}

/// Grows a square by putting random detours into its edges. A detour is one corner if `is_slanted`,
/// and otherwise three right angles.
fn random_polygon(rng: &mut Rng, is_slanted: bool) -> (Vec<Point2>, Polygon) {
    let mut corners = [(3, 3), (4, 3), (4, 4), (3, 4)].map(Point2::from).to_vec();
    for _ in 0..rng.usize(..60) {
        let edge = rng.usize(..corners.len());
        let (a, b) = edges(&corners).nth(edge).unwrap();
        let point = random_point(rng);
        let detour = if is_slanted {
            vec![point]
        } else {
            vec![Point2::new(a.x(), point.y()), point, Point2::new(point.x(), b.y())]
        };
        let longer = [&corners[..=edge], &detour, &corners[edge + 1..]].concat();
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
fn polygons_contain_what_a_flood_does_not_reach() {
    let mut rng = Rng::with_seed(1);
    for (is_slanted, scale, rounds) in [(false, 2, 300), (true, SLANTED_SCALE, 12)] {
        for _ in 0..rounds {
            let (corners, polygon) = random_polygon(&mut rng, is_slanted);
            compare_with_flood(&corners, &polygon, scale, &mut rng);
        }
    }
}

#[test]
fn a_box_is_contained_if_each_of_its_points_is() {
    let mut rng = Rng::with_seed(2);
    for _ in 0..500 {
        let (corners, polygon) = random_polygon(&mut rng, true);
        for _ in 0..60 {
            let bounds = Bounds2::from_points([random_point(&mut rng), random_point(&mut rng)]);
            let expected = bounds.points().all(|point| polygon.contains(point));
            assert_eq!(polygon.contains_bounds(bounds), expected, "{bounds:?} in {corners:?}");
        }
    }
}

#[test]
fn the_largest_polygons_are_exact() {
    let far = i64::MAX;
    let corner = Point2::<i64>::new;
    let box_to = |x, y| Bounds2::new(Point2::ZERO, corner(x, y));

    let square =
        Polygon::new([corner(0, 0), corner(far, 0), corner(far, far), corner(0, far)]).unwrap();
    assert_eq!(square.boundary_points() + square.interior_points(), 1 << 126);
    assert!(square.contains_bounds(box_to(far, far)));

    let triangle = Polygon::new([corner(0, 0), corner(far, 0), corner(0, far)]).unwrap();
    let x = 1 << 62;
    assert_eq!(triangle.twice_area(), (far as u128).pow(2));
    assert!(triangle.contains_bounds(box_to(x, far - x)));
    assert!(!triangle.contains_bounds(box_to(x, far - x + 1)));

    let too_large = Polygon::new([corner(-1, 0), corner(far, 0), corner(0, 1)]);
    assert_eq!(too_large.unwrap_err(), PolygonError::TooLarge);
}

#[test]
fn an_outline_that_meets_itself_is_refused() {
    let error = |corners: &[(i32, i32)]| {
        Polygon::new(corners.iter().copied().map(Point2::from)).unwrap_err()
    };
    let crossed = error(&[(0, 0), (2, 2), (2, 0), (0, 2)]);
    assert_eq!(crossed, PolygonError::EdgesMeet(Point2::ZERO, Point2::new(2, 0)));
    assert_eq!(
        crossed.to_string(),
        "two edges of the polygon cross or touch: one starts at (0, 0), and the other starts at (2, 0)"
    );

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
    let (a, b) = ends(first);
    let (c, d) = ends(second);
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
    touch || (separates(a, b, c, d) && separates(c, d, a, b))
}

/// Compares `Polygon::new` with a test of all pairs of edges. Returns whether it accepted the
/// outline.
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
fn an_outline_is_refused_exactly_when_some_pair_of_its_edges_meets() {
    let mut rng = Rng::with_seed(5);
    let (mut accepted, mut refused) = (0, 0);
    for round in 0..400 {
        let (corners, _) = random_polygon(&mut rng, round % 2 == 0);
        for _ in 0..25 {
            let mut changed = corners.clone();
            for _ in 0..rng.usize(1..3) {
                changed[rng.usize(..corners.len())] += Point2::from_fn(|_| rng.i32(-2..3));
            }
            if check_outline(changed) {
                accepted += 1;
            } else {
                refused += 1;
            }
        }
        let scribble = (0..rng.usize(3..8)).map(|_| Point2::from_fn(|_| rng.i32(0..4)));
        check_outline(scribble.collect());
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}

#[test]
fn one_bent_tooth_is_found_in_a_comb_of_hundreds() {
    const TEETH: i32 = 200;
    let mut rng = Rng::with_seed(6);
    let (mut accepted, mut refused) = (0, 0);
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
        if check_outline(turned.collect()) {
            accepted += 1;
        } else {
            refused += 1;
        }
    }
    assert!(accepted > 5 && refused > 5, "{accepted} accepted, {refused} refused");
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
    // From a tip that is two rows lower, the slit passes over the points (x, x + 1) of the second
    // half.
    assert!(slit_from((0, 2)).contains_bounds(square(far / 2 + 1)));
    assert!(!slit_from((0, 2)).contains_bounds(square(far / 2 + 2)));
}

/// Counts the corners of a region's outline, by looking at each block of 2 x 2 cells.
fn count_corners(region: &Region<i32, 2>) -> usize {
    let mut corners = 0;
    for top_left in region.bounds().grow(1).points() {
        let has = |x, y| region.points().contains(&(top_left + Point2::new(x, y)));
        corners += match [has(0, 0), has(1, 0), has(0, 1), has(1, 1)] {
            // Two cells that touch diagonally have a corner each.
            [true, false, false, true] | [false, true, true, false] => 2,
            // Otherwise, one cell or three make a corner.
            block => block.into_iter().filter(|&is_in_region| is_in_region).count() % 2,
        };
    }
    corners
}

#[test]
fn a_region_has_as_many_sides_as_corners() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        for region in Grid::from_fn(7, 6, |_| rng.u8(..3) == 0).regions(Orthogonal) {
            assert_eq!(region.sides(), count_corners(&region));
        }
    }
}
