//! From the map to the page.

use grid_geometry::{Bounds2, Bounds3, Point2, Point3};

/// The camera's distance from the middle of the room, in half diagonals. Nearer distorts more.
const DISTANCE: f64 = 5.0;
/// The most pixels that a room takes, across and down, at full scale.
const FRAME: [f64; 2] = [900.0, 940.0];
/// Two scanners that are this many pixels apart are clear of each other.
const CLEARANCE: u64 = 30;
/// How much worse a hidden number is than a hidden overlap.
const NUMBER_WEIGHT: u64 = 5;

/// A view in perspective, from high x, y and z, with z upwards.
#[derive(Clone, Copy)]
pub(super) struct Camera {
    room: Bounds3<i64>,
    /// The directions in the map of the page's right, its bottom, and the viewer.
    axes: [[f64; 3]; 3],
    zoom: f64,
    offset: Point2,
}

impl Camera {
    /// The view, of several, in which `scanners` least hide each other and the middles of the
    /// `overlaps`. Scanners tend to stand on a lattice, so any fixed angle would line some up.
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

    /// Stands so many degrees `around` the z axis and `up` from the level.
    fn new(room: Bounds3<i64>, around: f64, up: f64, scale: f64) -> Self {
        let ((sin, cos), (rise, run)) = (around.to_radians().sin_cos(), up.to_radians().sin_cos());
        let axes = [[-sin, cos, 0.0], [cos * rise, sin * rise, -run], [cos * run, sin * run, rise]];
        let trial = Self { room, axes, zoom: 1e6, offset: Point2::ZERO };
        let [width, height] = trial.outline().size().0.map(f64::from);
        Self { zoom: scale * trial.zoom * (FRAME[0] / width).min(FRAME[1] / height), ..trial }
    }

    /// The same view, with the top left of the room's outline at `corner`.
    pub(super) fn moved_to(self, corner: Point2) -> Self {
        Self { offset: self.offset + corner - self.outline().min(), ..self }
    }

    /// The rectangle that the room takes on the page.
    pub(super) fn outline(&self) -> Bounds2 {
        let ends = [self.room.min(), self.room.max()];
        let corner = |bits: usize| Point3::from_fn(|axis| ends[bits >> axis & 1][axis]);
        Bounds2::from_points((0..8).map(|bits| self.project(corner(bits))))
    }

    pub(super) fn project(&self, point: Point3<i64>) -> Point2 {
        let [right, down, toward] = self.seen(point);
        let scale = self.zoom / (DISTANCE - toward);
        self.offset + Point2::from([right, down].map(|length| (length * scale).round() as i32))
    }

    /// From 0 at the back of the room to 1 at the front. Its corners are mostly empty, so the
    /// range is spent on the part between them.
    pub(super) fn nearness(&self, point: Point3<i64>) -> f64 {
        (0.5 + 0.8 * self.seen(point)[2] / self.seen(self.room.max())[2]).clamp(0.0, 1.0)
    }

    /// Along the camera's axes from the middle of the room, in half diagonals.
    fn seen(&self, point: Point3<i64>) -> [f64; 3] {
        let to_floats = |point: Point3<i64>| point.0.map(|value| value as f64);
        let dot = |a: [f64; 3], b: [f64; 3]| a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
        let diagonal = to_floats(self.room.max() - self.room.min());
        let doubled = to_floats((point - self.room.min()) - (self.room.max() - point));
        self.axes.map(|axis| dot(axis, doubled) / dot(diagonal, diagonal).sqrt())
    }

    /// How much `these` and `those` cover each other on the page.
    fn crowding(&self, these: &[Point3<i64>], those: &[Point3<i64>]) -> u64 {
        let spots: Vec<_> = those.iter().map(|&point| self.project(point)).collect();
        let cover = |spot: Point2| {
            let squares = spots.iter().map(move |&other| u64::from(spot.distance_squared(other)));
            squares.map(|square| CLEARANCE.pow(2).saturating_sub(square).pow(2))
        };
        these.iter().flat_map(|&point| cover(self.project(point))).sum()
    }
}
