//! The whole SVG: the captions, and a view of each group of scanners.

use std::cmp::Reverse;

use grid_geometry::Point2;
use puzzle_draw::{Captions, Color, Mark, Svg, in_rows};
use puzzle_kit::counted;

use super::scene::{Marked, Scene};
use super::view::View;
use crate::show::explain::Explanation;

const MOST_GROUPS: usize = 8;
/// In pixels. The views are laid out in rows, like words.
const ROW_WIDTH: i32 = 1450;
const GAP: i32 = 24;
/// In characters.
const CAPTION_WIDTH: usize = 100;

pub(super) fn draw(map: &Explanation) -> String {
    let (groups, beacons) = (map.groups(), map.beacons_by_group());
    let mut largest = Vec::from_iter((1..).zip(&groups));
    largest.sort_by_key(|(_, group)| Reverse(group.len()));
    largest.truncate(MOST_GROUPS);
    let scenes = Vec::from_iter(largest.iter().map(|&(place, group)| {
        let (first, count) = (group[0].number, groups.len());
        let mut scene = Scene::new(map, group, &beacons[&first]);
        if count > 1 {
            let contents = contents(group.len(), beacons[&first].len());
            scene.heading = vec![
                format!("Group {place} of {count}: {contents}"),
                format!("In scanner {first}'s frame, on a grid of {}", scene.room.step),
            ];
        }
        scene
    }));

    // A group's width grows about as the cube root of its scanners.
    let scale = |scanners: usize| match groups.len() {
        1 => 1.0,
        _ => (0.23 * (scanners as f64).cbrt()).min(0.8),
    };
    let views = scenes.iter().zip(&largest);
    let views = Vec::from_iter(views.map(|(scene, (_, it))| View::new(scene, scale(it.len()))));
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

fn contents(scanners: usize, beacons: usize) -> String {
    format!("{} and {}", counted(scanners, "scanner"), counted(beacons, "beacon"))
}

fn captions(map: &Explanation, groups: usize, scenes: &[Scene]) -> Captions {
    let marked = scenes.iter().find_map(|scene| scene.marked);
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
    if let Some(pair) = map.farthest.filter(|_| marked.is_some()) {
        let ([a, b], distance) = (pair.scanners, pair.distance);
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
    let captions = lines
        .into_iter()
        .fold(Captions::new("Beacon Scanner"), Captions::line)
        .key(Mark::Disc(7), Color::Orange, "scanner")
        .key(Mark::Disc(3), Color::Blue, "beacon")
        .key(Mark::Line, Color::Orange, "overlap that placed a scanner");
    let dashes = match marked {
        Some(Marked::Farthest(_)) => "farthest pair, along x, y, z",
        Some(Marked::Contradiction(_)) => "overlap that disagrees",
        None => return captions,
    };
    captions.key(Mark::Dashes, Color::White, dashes)
}

/// `text` in lines that fit a caption.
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
