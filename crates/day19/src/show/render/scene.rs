//! What is shown of one group of scanners. A whole map is one group.

use grid_geometry::{Bounds3, Point3};
use rustc_hash::FxHashMap;

use super::room::Room;
use crate::diagnose::Error;
use crate::show::explain::{Explanation, PlacedScanner};

/// More numbers than this would hide each other.
const MOST_NUMBERED: usize = 100;
const MOST_SCANNERS: usize = 2500;
const MOST_BEACONS: usize = 6000;

pub(super) struct Scene {
    /// The lines above it, where it is one of several.
    pub(super) heading: Vec<String>,
    pub(super) room: Room,
    pub(super) scanners: Vec<Scanner>,
    pub(super) beacons: Vec<Point3<i64>>,
    pub(super) marked: Option<Marked>,
    /// Whether there are too many scanners to number them all.
    pub(super) is_crowded: bool,
    /// Whether some scanners or beacons are left out.
    pub(super) is_thinned: bool,
}

/// Where two scanners are that are ringed and joined by dashes, and why they are.
#[derive(Clone, Copy)]
pub(super) enum Marked {
    Farthest([Point3<i64>; 2]),
    /// Their overlap disagrees with the map.
    Contradiction([Point3<i64>; 2]),
}

pub(super) struct Scanner {
    /// `None` if it is not to be written.
    pub(super) number: Option<u32>,
    pub(super) position: Point3<i64>,
    /// The position of the scanner that placed it.
    pub(super) against: Option<Point3<i64>>,
    pub(super) is_ringed: bool,
}

impl Scene {
    pub(super) fn new(
        map: &Explanation,
        group: &[&PlacedScanner],
        beacons: &[Point3<i64>],
    ) -> Self {
        let position_of: FxHashMap<_, _> =
            group.iter().map(|scanner| (scanner.number, scanner.position)).collect();
        let ringed = match map.error {
            Some(Error::Contradiction { first, second, .. }) => Some([first, second]),
            _ => map.farthest.map(|pair| pair.scanners),
        };
        let ringed = ringed.filter(|[a, b]| a != b && position_of.contains_key(a));
        let mark = if map.error.is_some() { Marked::Contradiction } else { Marked::Farthest };
        let is_ringed = |it: &PlacedScanner| ringed.is_some_and(|pair| pair.contains(&it.number));
        let is_landmark = |it: &PlacedScanner| it.against.is_none() || is_ringed(it);
        let is_crowded = group.len() > MOST_NUMBERED;

        let (mut shown, others): (Vec<_>, Vec<_>) =
            group.iter().copied().partition(|scanner| is_landmark(scanner));
        shown.extend(thinned(others, MOST_SCANNERS - shown.len()));
        let scanners = shown.into_iter().map(|scanner| Scanner {
            number: (!is_crowded || is_landmark(scanner)).then_some(scanner.number),
            position: scanner.position,
            against: scanner.against.map(|number| position_of[&number]),
            is_ringed: is_ringed(scanner),
        });
        Self {
            heading: Vec::new(),
            room: Room::around(Bounds3::from_points(position_of.values().chain(beacons).copied())),
            scanners: scanners.collect(),
            beacons: thinned(beacons.to_vec(), MOST_BEACONS),
            marked: ringed.map(|pair| mark(pair.map(|number| position_of[&number]))),
            is_crowded,
            is_thinned: group.len() > MOST_SCANNERS || beacons.len() > MOST_BEACONS,
        }
    }

    pub(super) fn numbered(&self) -> impl Iterator<Item = &Scanner> {
        self.scanners.iter().filter(|scanner| scanner.number.is_some())
    }
}

/// At most so many of `items`, the same ones each time. Every n-th of a sorted list would show as
/// stripes.
fn thinned<T>(mut items: Vec<T>, most: usize) -> Vec<T> {
    fastrand::Rng::with_seed(19).shuffle(&mut items);
    items.truncate(most);
    items
}
