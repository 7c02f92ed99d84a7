//! What of the map is shown.

use grid_geometry::{Bounds3, Point3};
use puzzle_draw::{Captions, Color, Mark};
use puzzle_kit::counted;
use rustc_hash::FxHashMap;

use super::room::Room;
use crate::{Explanation, PlacedScanner};

/// More numbers than this would hide each other.
const MOST_NUMBERED: usize = 100;
const MOST_SCANNERS: usize = 2500;
const MOST_BEACONS: usize = 6000;

pub(super) struct Scene {
    pub(super) room: Room,
    pub(super) scanners: Vec<Scanner>,
    pub(super) beacons: Vec<Point3<i64>>,
    /// Where the farthest two scanners are, if there are two.
    pub(super) farthest: Option<[Point3<i64>; 2]>,
    /// Whether there are too many scanners to number them all.
    pub(super) is_crowded: bool,
    pub(super) captions: Captions,
}

pub(super) struct Scanner {
    /// `None` if it is not to be written.
    pub(super) number: Option<u32>,
    pub(super) position: Point3<i64>,
    /// The position of the scanner that placed it.
    pub(super) against: Option<Point3<i64>>,
    pub(super) is_farthest: bool,
}

impl Scene {
    pub(super) fn new(map: &Explanation) -> Self {
        let position_of: FxHashMap<_, _> =
            map.scanners.iter().map(|scanner| (scanner.number, scanner.position)).collect();
        let farthest = map.farthest.filter(|pair| pair.scanners[0] != pair.scanners[1]);
        let is_farthest = |scanner: &PlacedScanner| {
            farthest.is_some_and(|pair| pair.scanners.contains(&scanner.number))
        };
        let is_landmark =
            |scanner: &PlacedScanner| scanner.against.is_none() || is_farthest(scanner);
        let is_crowded = map.scanners.len() > MOST_NUMBERED;

        let (mut shown, others): (Vec<_>, Vec<_>) =
            map.scanners.iter().partition(|scanner| is_landmark(scanner));
        shown.extend(thinned(others, MOST_SCANNERS - shown.len()));
        let scanners: Vec<_> = shown
            .into_iter()
            .map(|scanner| Scanner {
                number: (!is_crowded || is_landmark(scanner)).then_some(scanner.number),
                position: scanner.position,
                against: scanner.against.map(|number| position_of[&number]),
                is_farthest: is_farthest(scanner),
            })
            .collect();
        let beacons = thinned(map.beacons.clone(), MOST_BEACONS);

        let everything = position_of.values().chain(&map.beacons).copied();
        let room = Room::around(Bounds3::from_points(everything));
        let mut captions = Captions::new("Beacon Scanner").line(format!(
            "{} and {}, on a grid of {} that counts up from the far corner.",
            counted(map.scanners.len(), "scanner"),
            counted(map.beacons.len(), "beacon"),
            room.step
        ));
        if let Some(pair) = farthest {
            let ([a, b], distance) = (pair.scanners, pair.distance);
            captions =
                captions.line(format!("Scanners {a} and {b} are the farthest apart: {distance}."));
        }
        if is_crowded {
            captions = captions.line("Only the first scanner and the farthest pair are numbered.");
        }
        if scanners.len() < map.scanners.len() || beacons.len() < map.beacons.len() {
            captions = captions.line(format!(
                "Thinned out to {} and {}.",
                counted(scanners.len(), "scanner"),
                counted(beacons.len(), "beacon")
            ));
        }
        let captions = captions
            .key(Mark::Disc(7), Color::Orange, "scanner")
            .key(Mark::Disc(3), Color::Blue, "beacon")
            .key(Mark::Line, Color::Orange, "overlap that placed a scanner")
            .key(Mark::Dashes, Color::White, "farthest pair, along x, y, z");
        let farthest = farthest.map(|pair| pair.scanners.map(|number| position_of[&number]));
        Self { room, scanners, beacons, farthest, is_crowded, captions }
    }
}

/// At most so many of `items`, the same ones each time. Every n-th of a sorted list would show as
/// stripes.
fn thinned<T>(mut items: Vec<T>, most: usize) -> Vec<T> {
    fastrand::Rng::with_seed(19).shuffle(&mut items);
    items.truncate(most);
    items
}
