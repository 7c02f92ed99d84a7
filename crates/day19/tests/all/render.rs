//! `--render`: the files are parsed, and compared with the explanation.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use day19::Solver;
use grid_geometry::{Bounds2, Point2};
use puzzle_draw::Color;
use roxmltree::{Document, Node};
use test_support::{Scratch, sample};

use crate::DAY;

fn render(report: &str, name: &str) -> String {
    let scratch = Scratch::default();
    let ran = DAY.pipe(report, &["--render", &scratch.path(name)]);
    assert_eq!(ran.status, Some(0), "{}", ran.err);
    fs::read_to_string(scratch.path(name)).unwrap()
}

/// What an SVG shows, in pixels.
#[derive(Default)]
struct View {
    description: String,
    numbered: BTreeMap<u32, Point2>,
    ringed: BTreeSet<u32>,
    dots: usize,
    beacons: Vec<Point2>,
    overlaps: Vec<Vec<Point2>>,
    farthest_path: Vec<Point2>,
}

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).map_or(0.0, |value| value.parse().unwrap())
}

/// Of a circle or a rectangle.
fn center(node: Node<'_, '_>) -> Point2 {
    let along = |[middle, start, length]: [&str; 3]| {
        (number(node, middle) + number(node, start) + number(node, length) / 2.0).round() as i32
    };
    Point2::from([["cx", "x", "width"], ["cy", "y", "height"]].map(along))
}

fn points(line: Node<'_, '_>) -> Vec<Point2> {
    let numbers = line.attribute("points").unwrap().split([' ', ',']);
    let numbers: Vec<i32> = numbers.map(|number| number.parse().unwrap()).collect();
    numbers.as_chunks().0.iter().copied().map(Point2::from).collect()
}

impl View {
    fn of(report: &str) -> Self {
        let (file, mut view) = (render(report, "map.svg"), Self::default());
        let document = Document::parse(&file).unwrap();
        let root = document.root_element();
        for node in root.children() {
            let is_blue = node.attribute("fill") == Some(&Color::Blue.to_string());
            match (node.tag_name().name(), node.attribute("class").unwrap_or_default()) {
                ("title", _) => view.description = node.text().unwrap().to_owned(),
                ("circle", _) if is_blue => view.beacons.push(center(node)),
                ("circle", _) => view.dots += 1,
                ("polyline", _) => view.overlaps.push(points(node)),
                (_, "farthest") => view.farthest_path = points(node.last_element_child().unwrap()),
                (_, class) if class.starts_with("scanner") => {
                    let label = node.last_element_child().unwrap().text().unwrap().parse().unwrap();
                    view.numbered.insert(label, center(node.first_element_child().unwrap()));
                    view.ringed.extend(class.ends_with("farthest").then_some(label));
                }
                _ => {}
            }
        }
        let size = ["width", "height"].map(|side| number(root, side) as i32);
        let page = Bounds2::from_min_size(Point2::ZERO, size.into());
        assert!(view.beacons.iter().chain(view.numbered.values()).all(|&at| page.contains(at)));
        view
    }
}

/// Four scanners in a row, each 4,000,000,000 further along x than the last.
fn far_apart() -> String {
    let shared = |link: i64, x: i64| {
        let beacon =
            move |n: i64| format!("{},{},{}\n", x + n, n * n * (link + 2), n * n * n + link);
        (1..=12).map(beacon)
    };
    let scanner = |index: i64| {
        let beacons = shared(index, -2_000_000_000).chain(shared(index + 1, 2_000_000_000));
        format!("--- scanner {} ---\n{}", 4_000_000_000 + index, beacons.collect::<String>())
    };
    (0..4).map(scanner).collect()
}

#[test]
fn the_view_shows_the_explanation() {
    for report in [sample("day19").text(), far_apart()] {
        let (view, map) = (View::of(&report), Solver::new().explain(&report).unwrap());
        assert_eq!((view.numbered.len(), view.dots), (map.scanners.len(), 0));
        assert_eq!(view.beacons.len(), map.beacons.len());
        assert_eq!(view.overlaps.len(), map.scanners.len() - 1);
        for scanner in &map.scanners[1..] {
            let ends = [scanner.number, scanner.against.unwrap()].map(|end| view.numbered[&end]);
            assert!(view.overlaps.contains(&ends.to_vec()), "scanner {}", scanner.number);
        }
        let farthest = map.farthest.unwrap();
        assert_eq!(view.ringed, farthest.scanners.into());
        let ends = [view.farthest_path[0], view.farthest_path[3]];
        assert_eq!(ends, farthest.scanners.map(|end| view.numbered[&end]));
        assert!(view.description.contains(&format!("apart: {}.", farthest.distance)));
    }
}

#[test]
fn a_step_along_each_axis_goes_the_way_that_the_room_is_labelled() {
    let report = sample("day19").text();
    let (view, map) = (View::of(&report), Solver::new().explain(&report).unwrap());
    for scanner in &map.scanners[1..] {
        let other = map.scanners[scanner.against.unwrap() as usize];
        let step = scanner.position - other.position;
        let axis = (0..3).max_by_key(|&axis| step[axis].abs()).unwrap();
        let seen = view.numbered[&scanner.number] - view.numbered[&other.number];
        let leftwards_rightwards_upwards = [-seen.x(), seen.x(), -seen.y()];
        assert_eq!(i64::from(leftwards_rightwards_upwards[axis].signum()), step[axis].signum());
    }
}

#[test]
fn one_scanner_has_no_overlap_and_no_farthest_pair() {
    let view = View::of("--- scanner 7 ---\n0,0,0\n");
    assert_eq!(view.beacons, [view.numbered[&7]]);
    assert!(view.overlaps.is_empty() && view.ringed.is_empty() && view.farthest_path.is_empty());
}

#[test]
fn a_large_map_is_thinned_out_and_says_so() {
    let report = day19::generate(2600, 1).unwrap().text;
    let (view, map) = (View::of(&report), Solver::new().explain(&report).unwrap());
    assert_eq!((view.numbered.len() + view.dots, view.beacons.len()), (2500, 6000));
    assert!(view.description.contains("Thinned out to 2500 scanners and 6000 beacons"));
    assert_eq!(view.ringed, map.farthest.unwrap().scanners.into());
    assert!(view.numbered.contains_key(&0) && view.numbered.len() <= 3);
}

#[test]
fn the_cloud_has_every_beacon_exactly() {
    for report in [sample("day19").text(), far_apart()] {
        let (file, map) = (render(&report, "map.ply"), Solver::new().explain(&report).unwrap());
        let (header, body) = file.split_once("end_header\n").unwrap();
        assert!(header.starts_with("ply\nformat ascii 1.0\n"));
        assert!(
            header.contains(&format!("element vertex {}\nproperty double x\n", map.beacons.len()))
        );
        let vertex = |line: &str| line.split(' ').map(|value| value.parse().unwrap()).collect();
        let vertices: Vec<Vec<i64>> = body.lines().map(vertex).collect();
        assert_eq!(vertices, map.beacons.iter().map(|beacon| beacon.0).collect::<Vec<_>>());
    }
    assert!(render(&far_apart(), "map.ply").contains("\n14000000012 "));
}

#[test]
fn a_map_that_is_not_whole_is_not_drawn() {
    let report = "--- scanner 0 ---\n1,2,3\n--- scanner 1 ---\n4,5,6\n";
    for draw in [day19::render::svg, day19::render::ply] {
        assert_eq!(draw(&Solver::new(), report), Err(day19::solve(report).unwrap_err()));
    }
}

#[test]
fn a_bad_destination_is_refused() {
    let (scratch, report) = (Scratch::default(), far_apart());
    let input = scratch.file("report.ply", &report);
    let to = |name| DAY.run(&[&input, "--render", &scratch.path(name)]);
    to("map.png").assert_refused(2, &[".svg and .ply"]);
    to("missing/map.svg").assert_refused(1, &["cannot write"]);
    to("report.ply").assert_refused(2, &["is the input"]);
    assert_eq!(fs::read_to_string(&input).unwrap(), report);
}
