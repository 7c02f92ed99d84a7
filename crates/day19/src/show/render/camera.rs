//! Projects points of the map onto the page. The *room* is the box around the map.

use grid_geometry::{Bounds2, Bounds3, Point2, Point3};

/// The camera's distance from the middle of the room, in half diagonals of the room. A nearer
/// camera distorts more.
const DISTANCE: f64 = 5.0;
/// The most pixels that a room takes, across and down, at full scale.
const FRAME: [f64; 2] = [900.0, 940.0];
/// Two scanners that are this many pixels apart do not hide each other.
const CLEARANCE: u64 = 30;
/// How much worse it is to hide a scanner's number than to hide an overlap.
const NUMBER_WEIGHT: u64 = 5;

/// A view in perspective, from high x, y and z, with z upwards.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    room: Bounds3<i64>,
    /// Three directions in the map: to the page's right, to its bottom, and towards the viewer.
    axes: [[f64; 3]; 3],
    zoom: f64,
    offset: Point2,
}

impl Camera {
    /// Tries many angles, and returns the view in which the `scanners` hide the least of each other
    /// and of the `overlaps`, which are given by their midpoints. Scanners tend to stand on a
    /// lattice, so any fixed angle would line some up.
    pub(super) fn showing(
        room: Bounds3<i64>,
        scanners: &[Point3<i64>],
        overlaps: &[Point3<i64>],
        scale: f64,
    ) -> Self {
        let angles = (20..=70)
            .step_by(2)
            .flat_map(|around| (16..=32).step_by(2).map(move |up| (around, up)));
        let cameras = angles.map(|(around, up)| Self::new(room, around.into(), up.into(), scale));
        let best = cameras.min_by_key(|camera| {
            NUMBER_WEIGHT * camera.crowding(scanners, scanners)
                + camera.crowding(scanners, overlaps)
        });
        best.expect("there are angles to choose from")
    }

    /// Returns a camera that stands this many degrees `around` the z axis and `up` from horizontal.
    fn new(room: Bounds3<i64>, around: f64, up: f64, scale: f64) -> Self {
        let (sin, cos) = around.to_radians().sin_cos();
        let (rise, run) = up.to_radians().sin_cos();
        let right = [-sin, cos, 0.0];
        let down = [cos * rise, sin * rise, -run];
        let towards_viewer = [cos * run, sin * run, rise];

        // Measure the room at a zoom so large that rounding to pixels does not matter. Then zoom
        // out until it fits the frame.
        let trial =
            Self { room, axes: [right, down, towards_viewer], zoom: 1e6, offset: Point2::ZERO };
        let [width, height] = trial.outline().size().0.map(f64::from);
        let shrink = (FRAME[0] / width).min(FRAME[1] / height);
        Self { zoom: scale * trial.zoom * shrink, ..trial }
    }

    /// The same view, with the top left of the room's outline at `corner`.
    pub(super) fn moved_to(self, corner: Point2) -> Self {
        Self { offset: self.offset + corner - self.outline().min(), ..self }
    }

    /// The rectangle that the room takes on the page.
    pub(super) fn outline(&self) -> Bounds2 {
        let ends = [self.room.min(), self.room.max()];
        // Each of three bits chooses the low or the high end of one axis.
        let corner = |bits: usize| Point3::from_fn(|axis| ends[bits >> axis & 1][axis]);
        Bounds2::from_points((0..8).map(|bits| self.project(corner(bits))))
    }

    pub(super) fn project(&self, point: Point3<i64>) -> Point2 {
        let [right, down, toward] = self.in_camera_axes(point);
        let scale = self.zoom / (DISTANCE - toward);
        self.offset + Point2::from([right, down].map(|length| (length * scale).round() as i32))
    }

    /// Returns a number from 0 at the back of the room to 1 at the front. The corners of the room
    /// are mostly empty, so 0 and 1 are reached some way before them.
    pub(super) fn nearness(&self, point: Point3<i64>) -> f64 {
        const STRETCH: f64 = 0.8;
        let [_, _, toward] = self.in_camera_axes(point);
        let [_, _, front_corner] = self.in_camera_axes(self.room.max());
        (0.5 + STRETCH * toward / front_corner).clamp(0.0, 1.0)
    }

    /// Measures `point` from the middle of the room along the camera's axes, in half diagonals.
    fn in_camera_axes(&self, point: Point3<i64>) -> [f64; 3] {
        let to_floats = |point: Point3<i64>| point.0.map(|value| value as f64);
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let diagonal = to_floats(self.room.max() - self.room.min());
        // This is twice the offset from the middle, which may not be a whole point.
        let doubled = to_floats((point - self.room.min()) - (self.room.max() - point));
        self.axes.map(|axis| dot(axis, doubled) / dot(diagonal, diagonal).sqrt())
    }

    /// Measures how much the `points` and the `others` cover each other on the page.
    fn crowding(&self, points: &[Point3<i64>], others: &[Point3<i64>]) -> u64 {
        let other_pixels: Vec<_> = others.iter().map(|&other| self.project(other)).collect();
        let mut crowding = 0;
        for &point in points {
            let pixel = self.project(point);
            for &other in &other_pixels {
                let distance_squared = u64::from(pixel.distance_squared(other));
                crowding += CLEARANCE.pow(2).saturating_sub(distance_squared).pow(2);
            }
        }
        crowding
    }
}
