//! The box round the map, whose floor and far walls give the eye its bearings.

use grid_geometry::{Bounds3, Point2, Point3};
use puzzle_draw::{Color, Font, Style, Surface, Svg};

use super::camera::Camera;

const MOST_STEPS: i64 = 12;

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) bounds: Bounds3<i64>,
    /// Between two lines of the grid.
    pub(super) step: i64,
}

impl Room {
    /// The smallest room of whole, round steps. It is at least a step long on every axis.
    pub(super) fn around(map: Bounds3<i64>) -> Self {
        let longest = map.size().0.into_iter().fold(1, i64::max);
        let mut round = (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = round.find(|step| longest / step < MOST_STEPS).unwrap_or(longest);
        let min = map.min().map(|low| low.div_euclid(step) * step);
        let max = map.max().map(|high| (high.div_euclid(step) + 1) * step);
        Self { bounds: Bounds3::new(min, max), step }
    }

    /// The point on the floor under `point`.
    pub(super) fn floor_under(self, point: Point3<i64>) -> Point3<i64> {
        with(point, 2, self.bounds.min().z())
    }

    pub(super) fn draw(self, svg: &mut Svg, camera: &Camera) {
        // The camera looks at the lowest corner, so the three faces that meet there are behind.
        let (min, max) = (self.bounds.min(), self.bounds.max());
        for (u, v, opacity) in [(0, 1, 1.0), (1, 2, 0.65), (2, 0, 0.4)] {
            let along_u = with(min, u, max[u]);
            let corners = [min, along_u, with(along_u, v, max[v]), with(min, v, max[v])];
            let face = Style::fill(Color::Panel).opacity(opacity);
            svg.polyline(corners.map(|corner| camera.project(corner)), face);
            for (across, along) in [(u, v), (v, u)] {
                for steps in 0..=(max[across] - min[across]) / self.step {
                    let start = with(min, across, min[across] + steps * self.step);
                    let ends = [start, with(start, along, max[along])];
                    let line = Style::stroke(Color::Line, 1.0).opacity(0.4);
                    svg.polyline(ends.map(|end| camera.project(end)), line);
                }
            }
        }
        self.label_axes(svg, camera);
    }

    /// The room that the labels need round the outline.
    pub(super) fn label_margin(self) -> Point2 {
        let widest = (0..3).map(|axis| self.label(axis).1.x()).fold(0, i32::max);
        Point2::new(widest + 8, 16)
    }

    /// The two lines that name an axis, and the size of the longer.
    fn label(self, axis: usize) -> ([String; 2], Point2) {
        let (name, min, max) = (["x", "y", "z"][axis], self.bounds.min(), self.bounds.max());
        let lines = [format!("{name} from {}", min[axis]), format!("to {}", max[axis])];
        let size = Font::Label.measure(&lines[0]).max(Font::Label.measure(&lines[1]));
        (lines, size)
    }

    /// Names the two near edges of the floor and the left edge of the wall, outside the room.
    fn label_axes(self, svg: &mut Svg, camera: &Camera) {
        let (min, max) = (self.bounds.min(), self.bounds.max());
        let middle = min + (max - min) / 2;
        let edges = [
            (Point3::new(middle.x(), max.y(), min.z()), Point2::new(1, 1)),
            (Point3::new(max.x(), middle.y(), min.z()), Point2::new(-1, 1)),
            (Point3::new(max.x(), min.y(), middle.z()), Point2::new(-1, 0)),
        ];
        for (axis, (edge, outwards)) in edges.into_iter().enumerate() {
            let (lines, size) = self.label(axis);
            let center = camera.project(edge) + outwards * (size / 2 + Point2::new(14, 14));
            for (line, down) in lines.iter().zip([-8, 8]) {
                svg.centered_text(center + Point2::new(0, down), line, Font::Label, Color::Grey);
            }
        }
    }
}

/// `point`, moved along one axis to `value`.
pub(super) fn with(mut point: Point3<i64>, axis: usize, value: i64) -> Point3<i64> {
    point[axis] = value;
    point
}
