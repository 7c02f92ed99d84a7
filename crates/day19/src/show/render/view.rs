//! The scene as an SVG.
//!
//! Depth shows in four ways: perspective, near things in front of far ones, near things larger and
//! brighter, and a plumb line from each numbered scanner to the floor.

use grid_geometry::Point3;
use puzzle_draw::{Color, Font, Style, Surface, Svg};

use super::camera::Camera;
use super::room::with;
use super::scene::{Scanner, Scene};

/// Something that can hide what is behind it.
enum Item<'a> {
    Beacon(Point3<i64>),
    Overlap([Point3<i64>; 2]),
    Scanner(&'a Scanner),
}

pub(super) fn draw(scene: &Scene) -> String {
    let numbered = || scene.scanners.iter().filter(|scanner| scanner.number.is_some());
    let positions: Vec<_> = numbered().map(|scanner| scanner.position).collect();
    let middles: Vec<_> =
        numbered().filter_map(|scanner| Some((scanner.position + scanner.against?) / 2)).collect();
    let camera = Camera::showing(scene.room.bounds, &positions, &middles);
    let margin = scene.room.label_margin();
    let page = scene.captions.page(camera.outline().size() + margin * 2);
    let view = View { scene, camera: camera.moved_to(page.origin + margin) };

    let mut svg = Svg::new(page.size, &scene.captions.description());
    svg.group("captions", |svg| scene.captions.draw(svg, page));
    svg.group("room", |svg| {
        scene.room.draw(svg, &view.camera);
        numbered().for_each(|scanner| view.plumb_line(svg, scanner.position));
    });
    for item in view.far_to_near() {
        match item {
            Item::Beacon(position) => view.beacon(&mut svg, position),
            Item::Overlap(ends) => view.overlap(&mut svg, ends),
            Item::Scanner(scanner) => view.dot(&mut svg, scanner),
        }
    }
    if let Some(pair) = scene.farthest {
        svg.group("farthest", |svg| view.manhattan_path(svg, pair));
    }
    // Numbers go over everything else, so that they can be read.
    let mut badges: Vec<_> = numbered().collect();
    badges.sort_by(|a, b| view.nearness(a.position).total_cmp(&view.nearness(b.position)));
    badges.sort_by_key(|scanner| scanner.is_farthest);
    for scanner in badges {
        let class = if scanner.is_farthest { "scanner farthest" } else { "scanner" };
        svg.group(class, |svg| view.badge(svg, scanner));
    }
    svg.finish()
}

struct View<'a> {
    scene: &'a Scene,
    camera: Camera,
}

impl View<'_> {
    fn far_to_near(&self) -> Vec<Item<'_>> {
        let Scene { scanners, beacons, .. } = self.scene;
        let mut items: Vec<_> = beacons.iter().copied().map(Item::Beacon).collect();
        for scanner in scanners {
            items.extend(scanner.against.map(|other| Item::Overlap([scanner.position, other])));
            items.extend(scanner.number.is_none().then_some(Item::Scanner(scanner)));
        }
        let nearness = |item: &Item<'_>| match *item {
            Item::Beacon(position) | Item::Scanner(&Scanner { position, .. }) => {
                self.nearness(position)
            }
            Item::Overlap(ends) => self.nearness_of_line(ends),
        };
        items.sort_by(|a, b| nearness(a).total_cmp(&nearness(b)));
        items
    }

    fn beacon(&self, svg: &mut Svg, position: Point3<i64>) {
        let near = self.nearness(position);
        let radius = if self.scene.is_crowded { 0.5 + 1.3 * near } else { 1.4 + 2.2 * near };
        let style = Style::fill(Color::Blue).opacity(0.35 + 0.75 * near);
        svg.circle(self.camera.project(position), radius, style);
    }

    fn overlap(&self, svg: &mut Svg, ends: [Point3<i64>; 2]) {
        let near = self.nearness_of_line(ends);
        let width = if self.scene.is_crowded { 0.3 + 0.8 * near } else { 0.6 + 2.8 * near };
        let style = Style::stroke(Color::Orange, width).opacity(0.25 + 0.8 * near);
        svg.polyline(ends.map(|end| self.camera.project(end)), style);
    }

    /// A scanner without its number.
    fn dot(&self, svg: &mut Svg, scanner: &Scanner) {
        let near = self.nearness(scanner.position);
        let style = Style::fill(Color::Orange).opacity(0.15 + near);
        svg.circle(self.camera.project(scanner.position), 0.8 + 2.2 * near, style);
    }

    /// A scanner with its number, and a ring if it is one of the farthest pair.
    fn badge(&self, svg: &mut Svg, scanner: &Scanner) {
        let number = scanner.number.unwrap_or_default().to_string();
        let center = self.camera.project(scanner.position);
        let radius = 8.5 + 6.0 * self.nearness(scanner.position);
        let stretch =
            (Font::Label.measure(&number).x() - Font::Label.measure("00").x()).max(0) as u16;
        if scanner.is_farthest {
            let ring = Style::fill(Color::Background).outlined(Color::White, 2.0);
            svg.capsule(center, stretch, radius + 5.0, ring);
        }
        let style = Style::fill(Color::Orange).outlined(Color::Background, 1.5);
        svg.capsule(center, stretch, radius, style);
        svg.centered_text(center, &number, Font::Label, Color::Background);
    }

    fn plumb_line(&self, svg: &mut Svg, position: Point3<i64>) {
        let ends =
            [position, self.scene.room.floor_under(position)].map(|end| self.camera.project(end));
        svg.polyline(ends, Style::stroke(Color::Grey, 1.0).opacity(0.18));
        svg.capsule(ends[1], 6, 2.0, Style::fill(Color::Ember));
    }

    /// The way that part 2 measures: along x, then y, then z.
    fn manhattan_path(&self, svg: &mut Svg, [from, to]: [Point3<i64>; 2]) {
        let corners = [from, with(from, 0, to.x()), with(to, 2, from.z()), to];
        let path = corners.map(|corner| self.camera.project(corner));
        svg.polyline(path, Style::stroke(Color::Background, 6.0).opacity(0.6));
        svg.polyline(path, Style::stroke(Color::White, 2.0).dashed());
    }

    fn nearness(&self, point: Point3<i64>) -> f64 {
        self.camera.nearness(point)
    }

    fn nearness_of_line(&self, [a, b]: [Point3<i64>; 2]) -> f64 {
        self.nearness(a).midpoint(self.nearness(b))
    }
}
