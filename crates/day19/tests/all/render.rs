//! `--render`: the files are parsed, and compared with the explanation.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use day19::{Error, Solver, generate};
use grid_geometry::{Bounds2, Point2};
use puzzle_draw::Color;
use roxmltree::{Document, Node};
use test_support::{Scratch, sample};

use crate::{DAY, clouds, report};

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
    dashes: Vec<Point2>,
}

fn number(node: Node<'_, '_>, name: &str) -> f64 {
    node.attribute(name).map_or(0.0, |value| value.parse().unwrap())
}

/// The centre of a circle or a rectangle. Each lacks the attributes of the other, which count as 0.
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
        Self::of_file(&render(report, "map.svg"))
    }

    fn of_file(file: &str) -> Self {
        let document = Document::parse(file).unwrap();
        let mut view = Self::default();
        let root = document.root_element();
        for node in root.children() {
            let is_blue = node.attribute("fill") == Some(&Color::Blue.to_string());
            match (node.tag_name().name(), node.attribute("class").unwrap_or_default()) {
                ("title", _) => view.description = node.text().unwrap().to_owned(),
                ("circle", _) if is_blue => view.beacons.push(center(node)),
                ("circle", _) => view.dots += 1,
                ("polyline", _) => view.overlaps.push(points(node)),
                (_, "farthest" | "contradiction") => {
                    view.dashes = points(node.last_element_child().unwrap())
                }
                (_, class) if class.starts_with("scanner") => {
                    let label = node.last_element_child().unwrap().text().unwrap().parse().unwrap();
                    view.numbered.insert(label, center(node.first_element_child().unwrap()));
                    if class != "scanner" {
                        view.ringed.insert(label);
                    }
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
        let view = View::of(&report);
        let map = Solver::new().explain(&report).unwrap();
        assert_eq!((view.numbered.len(), view.dots), (map.scanners.len(), 0));
        assert_eq!(view.beacons.len(), map.beacons.len());
        assert_eq!(view.overlaps.len(), map.scanners.len() - 1);
        for scanner in &map.scanners[1..] {
            let ends = [scanner.number, scanner.against.unwrap()].map(|end| view.numbered[&end]);
            assert!(view.overlaps.contains(&ends.to_vec()), "scanner {}", scanner.number);
        }
        let farthest = map.farthest.unwrap();
        assert_eq!(view.ringed, farthest.scanners.into());
        let ends = [view.dashes[0], view.dashes[3]];
        assert_eq!(ends, farthest.scanners.map(|end| view.numbered[&end]));
        assert!(view.description.contains(&format!("apart: {}.", farthest.distance)));
    }
}

#[test]
fn a_step_along_each_axis_goes_the_way_that_the_room_is_labelled() {
    let report = sample("day19").text();
    let view = View::of(&report);
    let map = Solver::new().explain(&report).unwrap();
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
    assert!(view.overlaps.is_empty() && view.ringed.is_empty() && view.dashes.is_empty());
}

#[test]
fn a_large_map_is_thinned_out_and_says_so() {
    let report = generate(2600, 1).unwrap().text;
    let view = View::of(&report);
    let map = Solver::new().explain(&report).unwrap();
    assert_eq!((view.numbered.len() + view.dots, view.beacons.len()), (2500, 6000));
    assert!(view.description.contains("Thinned out to 2500 scanners and 6000 beacons"));
    assert_eq!(view.ringed, map.farthest.unwrap().scanners.into());
    assert!(view.numbered.contains_key(&0) && view.numbered.len() <= 3);
}

#[test]
fn the_cloud_has_every_beacon_exactly() {
    for report in [sample("day19").text(), far_apart()] {
        let file = render(&report, "map.ply");
        let map = Solver::new().explain(&report).unwrap();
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
fn groups_that_do_not_connect_are_drawn_apart() {
    let parts = [(2, 1), (9, 2), (1, 3)].map(|(scanners, seed)| generate(scanners, seed).unwrap());
    let text = report(&Vec::from_iter(parts.iter().flat_map(|made| clouds(&made.text))));
    let scratch = Scratch::default();
    DAY.pipe(&text, &["--render", &scratch.path("map.svg")]).assert_refused(1, &["cannot place"]);
    let file = fs::read_to_string(scratch.path("map.svg")).unwrap();
    let view = View::of_file(&file);
    assert!(view.description.contains("12 scanners, in 3 groups that do not connect."));
    assert!(view.description.contains(&day19::solve(&text).unwrap_err().to_string()));
    assert!(file.contains(&format!("Group 2 of 3: 9 scanners and {} beacons", parts[1].part1)));
    let beacons = parts.iter().map(|made| made.part1 as usize).sum();
    assert_eq!((view.numbered.len(), view.overlaps.len(), view.beacons.len()), (12, 9, beacons));
    let [a, b, c] = [0..2, 2..11, 11..12]
        .map(|numbers| Bounds2::from_points(numbers.map(|number| view.numbered[&number])).grow(50));
    assert!(!a.overlaps(b) && !b.overlaps(c) && !a.overlaps(c));

    let cloud = day19::render::ply(&Solver::new(), &text).unwrap();
    let (_, body) = cloud.split_once("property uint group\nend_header\n").unwrap();
    let in_group =
        |group| body.lines().filter(|line| line.split(' ').nth(3) == Some(group)).count();
    assert_eq!(["0", "2", "11"].map(in_group), parts.map(|made| made.part1 as usize));
}

#[test]
fn only_the_largest_of_many_groups_are_drawn() {
    let mut scanners = vec![Vec::new(); 20];
    scanners.extend(clouds(&generate(3, 1).unwrap().text));
    let view = View::of_file(&day19::render::svg(&Solver::new(), &report(&scanners)).unwrap());
    assert!(view.description.contains("Only the 8 largest groups"));
    assert!(view.numbered.keys().copied().eq((0..7).chain(20..23)));
}

#[test]
fn an_overlap_that_contradicts_the_map_is_marked() {
    let text = report(&crate::ring_that_does_not_close());
    let Err(Error::Contradiction { first, second, .. }) = day19::solve(&text) else {
        panic!("the ring closes")
    };
    let view = View::of_file(&day19::render::svg(&Solver::new(), &text).unwrap());
    assert_eq!(view.ringed, [first, second].into());
    assert_eq!(view.dashes, [first, second].map(|end| view.numbered[&end]));
}

#[test]
fn a_bad_destination_is_refused() {
    let scratch = Scratch::default();
    let report = far_apart();
    let input = scratch.file("report.ply", &report);
    let to = |name| DAY.run(&[&input, "--render", &scratch.path(name)]);
    to("map.png").assert_refused(2, &[".svg and .ply"]);
    to("missing/map.svg").assert_refused(1, &["cannot write"]);
    to("report.ply").assert_refused(2, &["is the input"]);
    assert_eq!(fs::read_to_string(&input).unwrap(), report);
}
