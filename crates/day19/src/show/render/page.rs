//! The whole SVG: the captions, and a view of each group of scanners.

use std::cmp::Reverse;

use grid_geometry::Point2;
use puzzle_draw::{Captions, Color, Mark, Svg, in_rows};
use puzzle_kit::counted;

use super::scene::{GroupScene, Marked};
use super::view::View;
use crate::show::explain::{Explanation, Farthest, PlacedScanner};

const MAX_GROUPS: usize = 8;
/// The views are laid out in rows, like words. These two lengths are in pixels.
const ROW_WIDTH: i32 = 1450;
const GAP: i32 = 24;
/// The most characters in a line of the caption.
const CAPTION_WIDTH: usize = 100;

pub(super) fn draw(map: &Explanation) -> String {
    let groups = map.groups();
    let scenes = scenes_of_largest(map, &groups);
    let mut views = Vec::new();
    for scene in &scenes {
        let scale = if groups.len() == 1 { 1.0 } else { scale_of_group(scene.group_size) };
        views.push(View::new(scene, scale));
    }
    let (corners, size) = in_rows(views.iter().map(View::size), ROW_WIDTH, Point2::splat(GAP));

    let captions = captions(map, groups.len(), &scenes);
    let page = captions.page(size);
    let mut svg = Svg::new(page.size, &captions.description());
    svg.group("captions", |svg| captions.draw(svg, page));
    for (view, corner) in views.into_iter().zip(corners) {
        view.moved_to(page.origin + corner).draw(&mut svg);
    }
    svg.finish()
}

/// Returns a scene for each of the largest groups, the largest first.
fn scenes_of_largest(map: &Explanation, groups: &[Vec<&PlacedScanner>]) -> Vec<GroupScene> {
    let mut largest = Vec::from_iter((1..).zip(groups));
    largest.sort_by_key(|(_, group)| Reverse(group.len()));
    largest.truncate(MAX_GROUPS);

    let beacons_by_group = map.beacons_by_group();
    let mut scenes = Vec::new();
    for (ordinal, group) in largest {
        let first = group[0].number;
        let beacons = &beacons_by_group[&first];
        let mut scene = GroupScene::new(map, group, beacons);
        if groups.len() > 1 {
            let contents = contents(group.len(), beacons.len());
            scene.heading = vec![
                format!("Group {ordinal} of {}: {contents}", groups.len()),
                format!("In scanner {first}'s frame, on a grid of {}", scene.room.step),
            ];
        }
        scenes.push(scene);
    }
    scenes
}

/// Returns how large to draw one of several groups, where a whole map has the scale 1. A group's
/// width grows about as the cube root of the number of its scanners.
fn scale_of_group(scanners: usize) -> f64 {
    const ONE_SCANNER: f64 = 0.23;
    const LARGEST: f64 = 0.8;
    (ONE_SCANNER * (scanners as f64).cbrt()).min(LARGEST)
}

fn contents(scanners: usize, beacons: usize) -> String {
    format!("{} and {}", counted(scanners, "scanner"), counted(beacons, "beacon"))
}

fn captions(map: &Explanation, groups: usize, scenes: &[GroupScene]) -> Captions {
    let mut captions = Captions::new("Beacon Scanner");
    for line in caption_lines(map, groups, scenes) {
        captions = captions.line(line);
    }
    captions = captions
        .key(Mark::Disc(7), Color::Orange, "scanner")
        .key(Mark::Disc(3), Color::Blue, "beacon")
        .key(Mark::Line, Color::Orange, "overlap that placed a scanner");

    let dashes = match scenes.iter().find_map(|scene| scene.marked) {
        Some(Marked::Farthest(_)) => "farthest pair, along x, y, z",
        Some(Marked::Contradiction(_)) => "overlap that disagrees",
        None => return captions,
    };
    captions.key(Mark::Dashes, Color::White, dashes)
}

fn caption_lines(map: &Explanation, groups: usize, scenes: &[GroupScene]) -> Vec<String> {
    let mut lines = vec![match groups {
        1 => format!(
            "{}, on a grid of {} that counts up from the far corner.",
            contents(map.scanners.len(), map.beacons.len()),
            scenes[0].room.step
        ),
        _ => format!("{} scanners, in {groups} groups that do not connect.", map.scanners.len()),
    }];
    if let Some(error) = &map.error {
        lines.extend(wrapped(&format!("There is no answer: {error}.")));
    }
    if let Some(Farthest { scanners: [a, b], distance }) = map.farthest
        && a != b
    {
        lines.push(format!("Scanners {a} and {b} are the farthest apart: {distance}."));
    }
    if groups > scenes.len() {
        lines.push(format!("Only the {} largest groups are drawn.", scenes.len()));
    }
    if scenes.iter().any(|scene| scene.is_crowded) {
        lines.push(match map.error {
            None => "Only the first scanner and the farthest pair are numbered.".into(),
            Some(_) => "In a large group, few of the scanners are numbered.".into(),
        });
    }
    if scenes.iter().any(|scene| scene.is_thinned) {
        let scanners = scenes.iter().map(|scene| scene.scanners.len()).sum();
        let beacons = scenes.iter().map(|scene| scene.beacons.len()).sum();
        lines.push(format!("Thinned out to {}.", contents(scanners, beacons)));
    }
    lines
}

/// Breaks `text` into lines that fit a caption.
fn wrapped(text: &str) -> Vec<String> {
    let mut lines = Vec::<String>::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < CAPTION_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
