//! One scene, drawn on an SVG.
//!
//! Depth shows in four ways: perspective, near things in front of far ones, near things larger and
//! brighter, and a plumb line from each numbered scanner to the floor.

use grid_geometry::{Point2, Point3};
use puzzle_draw::{Color, Font, Style, Surface, Svg};

use super::camera::Camera;
use super::room::with_axis;
use super::scene::{GroupScene, Marked, ShownScanner};

/// The height of a line of the heading, in pixels.
const HEADING_LINE: i32 = 20;

/// Something that can hide what is behind it.
enum Item<'a> {
    Beacon(Point3<i64>),
    Overlap([Point3<i64>; 2]),
    Scanner(&'a ShownScanner),
}

pub(super) struct View<'a> {
    scene: &'a GroupScene,
    camera: Camera,
    /// The top left corner of all that it draws.
    corner: Point2,
}

impl<'a> View<'a> {
    pub(super) fn new(scene: &'a GroupScene, scale: f64) -> Self {
        let positions: Vec<_> = scene.numbered().map(|scanner| scanner.position).collect();
        let middle = |scanner: &ShownScanner| Some((scanner.position + scanner.against?) / 2);
        let middles: Vec<_> = scene.numbered().filter_map(middle).collect();
        let camera = Camera::showing(scene.room.bounds, &positions, &middles, scale);
        Self { scene, camera, corner: Point2::ZERO }
    }

    /// The size of the view, with its heading and the labels of its axes.
    pub(super) fn size(&self) -> Point2 {
        let room = self.camera.outline().size() + self.scene.room.label_margin() * 2;
        let widths = self.scene.heading.iter().map(|line| Font::Body.measure(line).x());
        Point2::new(widths.fold(room.x(), i32::max), room.y()) + self.below_heading()
    }

    pub(super) fn moved_to(self, corner: Point2) -> Self {
        let outline = corner + self.below_heading() + self.scene.room.label_margin();
        Self { camera: self.camera.moved_to(outline), corner, ..self }
    }

    fn below_heading(&self) -> Point2 {
        Point2::new(0, HEADING_LINE * self.scene.heading.len() as i32)
    }

    pub(super) fn draw(&self, svg: &mut Svg) {
        svg.group("room", |svg| {
            self.heading(svg);
            self.scene.room.draw(svg, &self.camera);
            for scanner in self.scene.numbered() {
                self.plumb_line(svg, scanner.position);
            }
        });
        for item in self.far_to_near() {
            match item {
                Item::Beacon(position) => self.beacon(svg, position),
                Item::Overlap(ends) => self.overlap(svg, ends),
                Item::Scanner(scanner) => self.dot(svg, scanner),
            }
        }
        self.marked_pair(svg);
        // Numbers go over everything else, so that they can be read.
        self.badges(svg);
    }

    fn heading(&self, svg: &mut Svg) {
        for (row, line) in (0..).zip(&self.scene.heading) {
            let center = Point2::new(self.size().x() / 2, HEADING_LINE * row + HEADING_LINE / 2);
            let color = if row == 0 { Color::White } else { Color::Grey };
            svg.centered_text(self.corner + center, line, Font::Body, color);
        }
    }

    fn marked_pair(&self, svg: &mut Svg) {
        match self.scene.marked {
            Some(Marked::Farthest([from, to])) => {
                // This is the path that part 2 measures: along x, then y, then z.
                let corners = [from, with_axis(from, 0, to.x()), with_axis(to, 2, from.z()), to];
                svg.group("farthest", |svg| self.dashes(svg, &corners));
            }
            Some(Marked::Contradiction(ends)) => {
                svg.group("contradiction", |svg| self.dashes(svg, &ends));
            }
            None => {}
        }
    }

    /// Draws the numbered scanners from far to near, but the ringed ones last.
    fn badges(&self, svg: &mut Svg) {
        let mut scanners: Vec<_> = self.scene.numbered().collect();
        scanners.sort_by(|a, b| self.nearness(a.position).total_cmp(&self.nearness(b.position)));
        scanners.sort_by_key(|scanner| scanner.is_ringed);
        for scanner in scanners {
            let class = match self.scene.marked {
                Some(Marked::Farthest(_)) if scanner.is_ringed => "scanner farthest",
                Some(Marked::Contradiction(_)) if scanner.is_ringed => "scanner contradicted",
                _ => "scanner",
            };
            svg.group(class, |svg| self.badge(svg, scanner));
        }
    }

    fn far_to_near(&self) -> Vec<Item<'_>> {
        let GroupScene { scanners, beacons, .. } = self.scene;
        let mut items: Vec<_> = beacons.iter().copied().map(Item::Beacon).collect();
        for scanner in scanners {
            if let Some(other) = scanner.against {
                items.push(Item::Overlap([scanner.position, other]));
            }
            if scanner.number.is_none() {
                items.push(Item::Scanner(scanner));
            }
        }

        let nearness = |item: &Item<'_>| match *item {
            Item::Beacon(position) | Item::Scanner(&ShownScanner { position, .. }) => {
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

    /// Draws a scanner without its number.
    fn dot(&self, svg: &mut Svg, scanner: &ShownScanner) {
        let near = self.nearness(scanner.position);
        let style = Style::fill(Color::Orange).opacity(0.15 + near);
        svg.circle(self.camera.project(scanner.position), 0.8 + 2.2 * near, style);
    }

    /// Draws a scanner with its number, and a ring if it is one of the marked pair.
    fn badge(&self, svg: &mut Svg, scanner: &ShownScanner) {
        let number = scanner.number.unwrap_or_default().to_string();
        let center = self.camera.project(scanner.position);
        let radius = 8.5 + 6.0 * self.nearness(scanner.position);
        // A circle has room for two digits. A longer number stretches it into a capsule.
        let stretch =
            (Font::Label.measure(&number).x() - Font::Label.measure("00").x()).max(0) as u16;
        if scanner.is_ringed {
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

    fn dashes(&self, svg: &mut Svg, corners: &[Point3<i64>]) {
        let path = corners.iter().map(|&corner| self.camera.project(corner));
        svg.polyline(path.clone(), Style::stroke(Color::Background, 6.0).opacity(0.6));
        svg.polyline(path, Style::stroke(Color::White, 2.0).dashed());
    }

    fn nearness(&self, point: Point3<i64>) -> f64 {
        self.camera.nearness(point)
    }

    fn nearness_of_line(&self, [a, b]: [Point3<i64>; 2]) -> f64 {
        self.nearness(a).midpoint(self.nearness(b))
    }
}
