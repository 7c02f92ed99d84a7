//! The *room*: a box around the map. The grid on its floor and far walls shows where things are.

use grid_geometry::{Bounds3, Point2, Point3};
use puzzle_draw::{Color, Font, Style, Surface, Svg};

use super::camera::Camera;

/// About how many cells the grid may have along the longest axis.
const MAX_STEPS: i64 = 12;

#[derive(Clone, Copy)]
pub(super) struct Room {
    pub(super) bounds: Bounds3<i64>,
    /// The distance between two lines of the grid.
    pub(super) step: i64,
}

impl Room {
    /// Returns the smallest room around `map` whose walls lie on the grid. The step is a round
    /// number, such as 200, 500 or 1000, and the room is at least one step long on every axis.
    pub(super) fn around(map: Bounds3<i64>) -> Self {
        let longest = map.size().0.into_iter().fold(1, i64::max);
        let mut round_numbers =
            (0..18).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_i64.pow(power)));
        let step = round_numbers.find(|step| longest / step < MAX_STEPS).unwrap_or(longest);
        let min = map.min().map(|low| low.div_euclid(step) * step);
        let max = map.max().map(|high| (high.div_euclid(step) + 1) * step);
        Self { bounds: Bounds3::new(min, max), step }
    }

    /// The point on the floor under `point`.
    pub(super) fn floor_under(self, point: Point3<i64>) -> Point3<i64> {
        with_axis(point, 2, self.bounds.min().z())
    }

    pub(super) fn draw(self, svg: &mut Svg, camera: &Camera) {
        // The camera looks at the lowest corner, so the three faces that meet there are behind.
        let (min, max) = (self.bounds.min(), self.bounds.max());
        // Each face spans two axes, `u` and `v`.
        for (u, v, opacity) in [(0, 1, 1.0), (1, 2, 0.65), (2, 0, 0.4)] {
            let along_u = with_axis(min, u, max[u]);
            let corners = [min, along_u, with_axis(along_u, v, max[v]), with_axis(min, v, max[v])];
            let face = Style::fill(Color::Panel).opacity(opacity);
            svg.polyline(corners.map(|corner| camera.project(corner)), face);
            for (across, along) in [(u, v), (v, u)] {
                for steps in 0..=(max[across] - min[across]) / self.step {
                    let start = with_axis(min, across, min[across] + steps * self.step);
                    let ends = [start, with_axis(start, along, max[along])];
                    let line = Style::stroke(Color::Line, 1.0).opacity(0.4);
                    svg.polyline(ends.map(|end| camera.project(end)), line);
                }
            }
        }
        self.label_axes(svg, camera);
    }

    /// The space in pixels that the labels need around the room's outline.
    pub(super) fn label_margin(self) -> Point2 {
        let widest = (0..3).map(|axis| label_size(&self.label(axis)).x()).fold(0, i32::max);
        Point2::new(widest + 8, 16)
    }

    /// The two lines that name an axis and its range.
    fn label(self, axis: usize) -> [String; 2] {
        let name = ["x", "y", "z"][axis];
        let (min, max) = (self.bounds.min(), self.bounds.max());
        [format!("{name} from {}", min[axis]), format!("to {}", max[axis])]
    }

    /// Names the two near edges of the floor and the left edge of the wall, outside the room.
    fn label_axes(self, svg: &mut Svg, camera: &Camera) {
        let (min, max) = (self.bounds.min(), self.bounds.max());
        let middle = min + (max - min) / 2;
        // For each axis: the middle of its edge, and the direction on the page that leads outside.
        let edges = [
            (Point3::new(middle.x(), max.y(), min.z()), Point2::new(1, 1)),
            (Point3::new(max.x(), middle.y(), min.z()), Point2::new(-1, 1)),
            (Point3::new(max.x(), min.y(), middle.z()), Point2::new(-1, 0)),
        ];
        for (axis, (edge, outwards)) in edges.into_iter().enumerate() {
            let lines = self.label(axis);
            let size = label_size(&lines);
            let center = camera.project(edge) + outwards * (size / 2 + Point2::new(14, 14));
            for (line, down) in lines.iter().zip([-8, 8]) {
                svg.centered_text(center + Point2::new(0, down), line, Font::Label, Color::Grey);
            }
        }
    }
}

/// The size in pixels of the longer of a label's lines.
fn label_size([first, second]: &[String; 2]) -> Point2 {
    Font::Label.measure(first).max(Font::Label.measure(second))
}

/// Returns `point`, moved along one axis to `value`.
pub(super) fn with_axis(mut point: Point3<i64>, axis: usize, value: i64) -> Point3<i64> {
    point[axis] = value;
    point
}
