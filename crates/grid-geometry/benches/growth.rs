//! How much longer a job takes when it is ten times as large.

use std::hint::black_box;

use fastrand::Rng;
use grid_geometry::{
    Bounds2, Direction, Grid, Group, Jigsaw, Marking, Orientation2, Point2, Polygon,
};
use test_support::bench::{median, medians, section};

const CORNERS: [i32; 2] = [4_000, 40_000];
/// The columns and rows of 6,400 and 64,000 tiles.
const BOARDS: [[i32; 2]; 2] = [[80, 80], [256, 250]];
const ROWS: [[i32; 2]; 2] = [[6_400, 1], [64_000, 1]];

/// A function that makes an outline with about the given number of corners.
type Outline = fn(i32) -> Vec<Point2>;

fn main() {
    if section("new polygons, from 4,000 corners") {
        new_polygon("every point of a rectangle", rectangle);
        new_polygon("a comb with teeth along x", |corners| turned(comb(corners)));
        new_polygon("a comb with teeth along y", comb);
        new_polygon("a slanted comb", |corners| slanted(comb(corners)));
        new_polygon("a spiral", spiral);
        new_polygon("a staircase", staircase);
    }
    if section("boxes in polygons, from 4,000 corners") {
        box_across("vertical slits", comb);
        box_across("horizontal slits", |corners| turned(comb(corners)));
        box_across("slanted slits", |corners| slanted(comb(corners)));
        box_across("a spiral", spiral);
    }
    if section("boxes between the corners of a small polygon") {
        let polygon = Polygon::new(ragged_disc()).unwrap();
        let time = median(|| count_boxes_between_corners(&polygon));
        println!("all pairs of {} corners: {time:.2?}", polygon.vertices().len());
    }
    if section("jigsaws with a rim and unique edges, from 6,400 tiles") {
        let plain = |seam, _| Marking::Plain(seam);
        let head_or_tail = |seam, side| match side {
            Direction::Up | Direction::Left => Marking::Head(seam),
            _ => Marking::Tail(seam),
        };
        let mirrored = |size| jigsaw(size, plain).group(Group::Full);
        let pinned = |size| jigsaw(size, plain).pin(0, Point2::ZERO, Orientation2::IDENTITY);
        count_fits("plain labels", BOARDS.map(|size| jigsaw(size, plain)));
        count_fits("heads and tails", BOARDS.map(|size| jigsaw(size, head_or_tail)));
        count_fits("with mirrors", BOARDS.map(mirrored));
        count_fits("with a pin", BOARDS.map(pinned));
        count_fits("one row, with mirrors", ROWS.map(mirrored));
    }
}

/// Times `run` on a small input and on one that is ten times as large, and prints both times.
fn compare<T>(name: &str, [small, large]: [T; 2], run: impl Fn(&T)) {
    let [small, large] = medians([&mut || run(black_box(&small)), &mut || run(black_box(&large))]);
    let ratio = large.div_duration_f64(small);
    println!("{name:32} {small:>9.2?}, ten times the size {large:>9.2?}: {ratio:.1} times as long");
}

fn new_polygon(name: &str, outline: Outline) {
    compare(name, CORNERS.map(outline), |corners| {
        black_box(Polygon::new(corners.iter().copied()).unwrap());
    });
}

/// Times `contains_bounds` for a box around the middle of the outline. The box lies across many
/// slits, but they have no lattice point in them, so the polygon contains it.
fn box_across(name: &str, outline: Outline) {
    let polygon_and_box = |corners| {
        let polygon = Polygon::new(outline(corners)).unwrap();
        let whole = Bounds2::from_points(polygon.vertices().iter().copied());
        let middle = (whole.min() + whole.max()) / 2;
        (polygon, Bounds2::new(middle, middle).grow(corners / 10))
    };
    compare(name, CORNERS.map(polygon_and_box), |(polygon, bounds)| {
        assert!(polygon.contains_bounds(*bounds));
    });
}

/// Counts the pairs of corners for which the box between them is inside the polygon.
fn count_boxes_between_corners(polygon: &Polygon) -> usize {
    let corners = polygon.vertices();
    let mut count = 0;
    for (index, &corner) in corners.iter().enumerate() {
        for &earlier in &corners[..index] {
            count += usize::from(polygon.contains_bounds(Bounds2::from_points([earlier, corner])));
        }
    }
    count
}

fn count_fits(name: &str, jigsaws: [Jigsaw; 2]) {
    compare(name, jigsaws, |jigsaw| assert_eq!(jigsaw.count_distinct(2), Ok(1)));
}

/// Every point of a walk from the origin. Each move is a direction and a number of steps.
fn walk(moves: impl IntoIterator<Item = (Direction, i32)>) -> Vec<Point2> {
    let mut points = vec![Point2::ZERO];
    for (direction, steps) in moves {
        for _ in 0..steps {
            points.push(points[points.len() - 1] + direction);
        }
    }
    points
}

fn rectangle(corners: i32) -> Vec<Point2> {
    walk(Direction::ALL.map(|direction| (direction, corners / 4)))
}

fn staircase(corners: i32) -> Vec<Point2> {
    let stairs = (0..corners / 2).flat_map(|_| [(Direction::Right, 1), (Direction::Down, 1)]);
    let mut points = walk(stairs);
    points.push(Point2::new(0, corners / 2));
    points
}

/// A square comb. Its teeth run along y, and they and the slits between them are one wide.
fn comb(corners: i32) -> Vec<Point2> {
    let side = corners / 2;
    let mut points = Vec::new();
    for x in (0..side).step_by(2) {
        points.extend([(x, 0), (x, side), (x + 1, side), (x + 1, 0)].map(Point2::from));
    }
    points.extend([(side - 1, -1), (0, -1)].map(Point2::from));
    points
}

/// A corridor that winds outwards. It and the slit between its loops are one wide.
fn spiral(corners: i32) -> Vec<Point2> {
    let mut inner_wall = Vec::new();
    let mut outer_wall = Vec::new();
    let mut cell = Point2::ZERO;
    let mut direction = Direction::Right;
    for leg in 0..corners / 2 {
        // The corridor turns clockwise in `cell`. Two opposite corners of that cell are on its
        // walls.
        let outwards = direction.opposite().step::<i32>() + direction.rotate_ccw();
        outer_wall.push(cell + (outwards + 1) / 2);
        inner_wall.push(cell + (-outwards + 1) / 2);

        // The legs are 2, 2, 4, 4, 6, 6, … long.
        let length = (leg / 2 + 1) * 2;
        cell += direction.step() * length;
        direction = direction.rotate_cw();
    }
    // The corridor starts with a whole cell, so that no point in the middle is left out.
    inner_wall[0] = Point2::Y;
    outer_wall.into_iter().chain(inner_wall.into_iter().rev()).collect()
}

/// About 500 corners near a circle, joined by horizontal and vertical edges.
fn ragged_disc() -> Vec<Point2> {
    const RADIUS: i32 = 50_000;
    const STRIP: i32 = 800;
    let rng = &mut Rng::with_seed(1);
    let mut half = |sign: i32| {
        let mut points = Vec::new();
        for x in (STRIP - RADIUS..RADIUS - STRIP).step_by(STRIP as usize) {
            let height = (i64::from(RADIUS).pow(2) - i64::from(x).pow(2)).isqrt() as i32;
            let y = height + rng.i32(0..STRIP);
            points.extend([Point2::new(x, y) * sign, Point2::new(x + STRIP, y) * sign]);
        }
        points
    };
    [half(1), half(-1)].concat()
}

fn turned(corners: Vec<Point2>) -> Vec<Point2> {
    corners.into_iter().map(|corner| Orientation2::ROTATE_CW.apply(corner)).collect()
}

fn slanted(corners: Vec<Point2>) -> Vec<Point2> {
    corners.into_iter().map(|corner| corner + Point2::X * corner.y()).collect()
}

/// A jigsaw with a rim, in which each seam between two tiles has its own label. All tiles but the
/// first are turned and shuffled.
fn jigsaw(size: [i32; 2], marking: fn(Point2, Direction) -> Marking<Point2>) -> Jigsaw {
    let board = Bounds2::from_min_size(Point2::ZERO, size.into());
    let tile_at = |place: Point2| {
        Direction::ALL.map(|side| {
            let neighbor = place + side;
            // The sum of two neighbours' places is the same from both sides, and unique to their
            // seam.
            if board.contains(neighbor) { marking(place + neighbor, side) } else { Marking::Rim }
        })
    };
    let mut tiles = Grid::from_size_fn(size.into(), tile_at).into_vec();

    let rng = &mut Rng::with_seed(1);
    for tile in &mut tiles[1..] {
        tile.rotate_left(rng.usize(..4));
    }
    rng.shuffle(&mut tiles[1..]);
    Jigsaw::from_markings(tiles).unwrap()
}
