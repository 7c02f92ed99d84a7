//! What is shown of one group of scanners. A whole map is one group.

use grid_geometry::{Bounds3, Point3};
use rustc_hash::FxHashMap;

use super::room::Room;
use crate::diagnose::Error;
use crate::show::explain::{Explanation, PlacedScanner};

/// More numbers than this would hide each other.
const MAX_NUMBERED: usize = 100;
const MAX_SCANNERS: usize = 2500;
const MAX_BEACONS: usize = 6000;

pub(super) struct GroupScene {
    /// The lines of text above the scene. There are none if it is the only one.
    pub(super) heading: Vec<String>,
    pub(super) room: Room,
    /// The number of scanners in the group, including any that are left out.
    pub(super) group_size: usize,
    pub(super) scanners: Vec<ShownScanner>,
    pub(super) beacons: Vec<Point3<i64>>,
    pub(super) marked: Option<Marked>,
    /// Whether there are too many scanners to number them all.
    pub(super) is_crowded: bool,
    /// Whether some scanners or beacons are left out.
    pub(super) is_thinned: bool,
}

/// The positions of two scanners that get a ring each and a dashed line between them.
#[derive(Clone, Copy)]
pub(super) enum Marked {
    /// Part 2 measures their distance.
    Farthest([Point3<i64>; 2]),
    /// Their overlap disagrees with the map.
    Contradiction([Point3<i64>; 2]),
}

pub(super) struct ShownScanner {
    /// `None` if the scanner is drawn without its number.
    pub(super) number: Option<u32>,
    pub(super) position: Point3<i64>,
    /// The position of the scanner that placed it.
    pub(super) against: Option<Point3<i64>>,
    pub(super) is_ringed: bool,
}

impl GroupScene {
    pub(super) fn new(
        map: &Explanation,
        group: &[&PlacedScanner],
        beacons: &[Point3<i64>],
    ) -> Self {
        let position_of: FxHashMap<_, _> =
            group.iter().map(|scanner| (scanner.number, scanner.position)).collect();
        let ringed = pair_to_mark(map).filter(|[a, b]| a != b && position_of.contains_key(a));
        let marked = ringed.map(|pair| {
            let positions = pair.map(|number| position_of[&number]);
            match map.error {
                Some(_) => Marked::Contradiction(positions),
                None => Marked::Farthest(positions),
            }
        });

        // The group's first scanner and the ringed ones are always shown, and always numbered.
        let is_ringed =
            |scanner: &PlacedScanner| ringed.is_some_and(|pair| pair.contains(&scanner.number));
        let is_landmark = |scanner: &PlacedScanner| scanner.against.is_none() || is_ringed(scanner);
        let (mut shown, others): (Vec<_>, Vec<_>) =
            group.iter().copied().partition(|scanner| is_landmark(scanner));
        shown.extend(thinned(others, MAX_SCANNERS - shown.len()));

        let is_crowded = group.len() > MAX_NUMBERED;
        let scanners = shown.into_iter().map(|scanner| ShownScanner {
            number: (!is_crowded || is_landmark(scanner)).then_some(scanner.number),
            position: scanner.position,
            against: scanner.against.map(|number| position_of[&number]),
            is_ringed: is_ringed(scanner),
        });
        Self {
            heading: Vec::new(),
            room: Room::around(Bounds3::from_points(position_of.values().chain(beacons).copied())),
            group_size: group.len(),
            scanners: scanners.collect(),
            beacons: thinned(beacons.to_vec(), MAX_BEACONS),
            marked,
            is_crowded,
            is_thinned: group.len() > MAX_SCANNERS || beacons.len() > MAX_BEACONS,
        }
    }

    pub(super) fn numbered(&self) -> impl Iterator<Item = &ShownScanner> {
        self.scanners.iter().filter(|scanner| scanner.number.is_some())
    }
}

/// Returns the two scanners that contradict the map, or else the two that are farthest apart.
fn pair_to_mark(map: &Explanation) -> Option<[u32; 2]> {
    match map.error {
        Some(Error::Contradiction { first, second, .. }) => Some([first, second]),
        _ => map.farthest.map(|pair| pair.scanners),
    }
}

/// Returns a random choice of at most `most` items, the same on every run. Taking every n-th item
/// of a sorted list would draw stripes.
fn thinned<T>(mut items: Vec<T>, most: usize) -> Vec<T> {
    fastrand::Rng::with_seed(19).shuffle(&mut items);
    items.truncate(most);
    items
}
