//! Where each scanner is, and what put it there.

use std::collections::BTreeMap;

use grid_geometry::{Assembly, Orientation3, Point3, Transform3, farthest_manhattan_pair};
use rustc_hash::FxHashSet;

use crate::{Error, Map, Solver, diagnose, parse, part2};

/// The map, as far as it could be built. `Display` prints it for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every scanner, in the order of the file.
    pub scanners: Vec<PlacedScanner>,
    /// Every pair of scanners that overlap, whether or not the overlap was used to place one.
    pub overlaps: Vec<SharedBeacons>,
    /// The distinct beacons of the first scanner's group in its frame, sorted.
    pub beacons: Vec<Point3<i64>>,
    /// The two scanners that are farthest apart, if there is an answer.
    pub farthest: Option<Farthest>,
    /// Why there is no answer, if there is none.
    pub error: Option<Error>,
    /// What each scanner lists.
    blocks: Vec<Vec<Point3>>,
}

/// One scanner. A beacon that it lists as `p` is at `rotation.apply(p) + position`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlacedScanner {
    /// The number in its header.
    pub number: u32,
    /// The first scanner of its group, whose frame the position is in. A whole map is one group.
    pub group: u32,
    /// Where it is.
    pub position: Point3<i64>,
    /// How it is turned.
    pub rotation: Orientation3,
    /// The scanner that it was placed against, unless it is the first of its group.
    pub against: Option<u32>,
    /// How it is turned as that scanner sees it: the rotation from its own axes to that scanner's.
    pub relative_rotation: Option<Orientation3>,
    /// How many beacons it shares with that scanner.
    pub shared: usize,
}

/// Two scanners that overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SharedBeacons {
    /// Their numbers, in the order of the file.
    pub scanners: [u32; 2],
    /// How many beacons they share, in the fit that shares the most.
    pub shared: usize,
    /// In how many ways they fit. If there are several, the overlap cannot place either scanner.
    pub ways: usize,
    /// Their indices in the file.
    indices: [usize; 2],
    /// The transform from the first scanner's frame to the second's, in the fit that shares the
    /// most.
    motion: Transform3<i64>,
}

/// Any two scanners, side by side. `Display` prints them for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pair {
    /// Their numbers.
    pub scanners: [u32; 2],
    /// In how many ways they overlap. With none, they may still share a few beacons on the map.
    pub ways: usize,
    /// The second one's rotation and position as the first sees them, if that is known.
    pub second: Option<Transform3<i64>>,
    /// The beacons that they share, each as the first lists it and as the second does.
    pub beacons: Vec<[Point3; 2]>,
}

/// The pair of scanners that part 2 measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Farthest {
    /// Their numbers.
    pub scanners: [u32; 2],
    /// Their Manhattan distance.
    pub distance: u64,
}

impl Solver<'_> {
    /// The map behind [`solve`](Self::solve). A map that is not whole, or contradicts itself, is
    /// still explained, with the reason in [`Explanation::error`].
    pub fn explain(&self, input: &str) -> Result<Explanation, Error> {
        let report = parse(input)?;
        let map = self.assemble(&report)?;
        let error = diagnose::check(&report, &map, self).err();
        let farthest = if error.is_none() { farthest_pair(&map, &report.numbers) } else { None };

        let Map { assembly, mut beacons } = map;
        beacons.sort_unstable();
        Ok(Explanation {
            scanners: placed_scanners(&assembly, &report.numbers),
            overlaps: overlaps(&assembly, &report.numbers),
            beacons,
            farthest,
            error,
            blocks: report.iter().map(|(_, beacons)| beacons.to_vec()).collect(),
        })
    }
}

fn farthest_pair(map: &Map, numbers: &[u32]) -> Option<Farthest> {
    let (a, b) = farthest_manhattan_pair(&map.scanner_positions())?;
    Some(Farthest { scanners: [numbers[a], numbers[b]], distance: part2(map) })
}

fn placed_scanners(assembly: &Assembly<3>, numbers: &[u32]) -> Vec<PlacedScanner> {
    let placements = assembly.placements();
    let mut scanners = Vec::with_capacity(numbers.len());
    for (&number, placement) in numbers.iter().zip(placements) {
        let rotation = placement.transform.orientation;
        let relative_to =
            |other: usize| rotation.then(placements[other].transform.orientation.inverse());
        scanners.push(PlacedScanner {
            number,
            group: numbers[placement.root],
            position: placement.transform.translation,
            rotation,
            against: placement.against.map(|other| numbers[other]),
            relative_rotation: placement.against.map(relative_to),
            shared: placement.shared,
        });
    }
    scanners
}

/// Returns one entry for each pair of scanners that overlap. The assembly has one for each way in
/// which a pair fits.
fn overlaps(assembly: &Assembly<3>, numbers: &[u32]) -> Vec<SharedBeacons> {
    let mut overlaps = Vec::new();
    for ways in assembly.overlaps().chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)) {
        let best = ways.iter().max_by_key(|way| way.shared).expect("a chunk is not empty");
        overlaps.push(SharedBeacons {
            scanners: [numbers[best.from], numbers[best.to]],
            shared: best.shared,
            ways: ways.len(),
            indices: [best.from, best.to],
            motion: best.transform,
        });
    }
    overlaps
}

impl PlacedScanner {
    /// The transform from its own frame to the frame of its group.
    fn onto_map(&self) -> Transform3<i64> {
        Transform3::new(self.rotation, self.position)
    }
}

impl Explanation {
    /// The scanners of each group that connects, the first scanner's group first.
    pub fn groups(&self) -> Vec<Vec<&PlacedScanner>> {
        let mut groups = Vec::new();
        let mut index_of_group = BTreeMap::new();
        for scanner in &self.scanners {
            let index = *index_of_group.entry(scanner.group).or_insert(groups.len());
            if index == groups.len() {
                groups.push(Vec::new());
            }
            groups[index].push(scanner);
        }
        groups
    }

    /// The beacons of one of the [`overlaps`](Self::overlaps), each as its first scanner lists it
    /// and as its second does.
    pub fn beacons_of(&self, overlap: &SharedBeacons) -> Vec<[Point3; 2]> {
        self.coinciding(overlap.indices, overlap.motion)
    }

    /// The scanners with these numbers side by side, if the report has both.
    pub fn pair(&self, numbers: [u32; 2]) -> Option<Pair> {
        let index_of = |number| self.scanners.iter().position(|scanner| scanner.number == number);
        let [a, b] = [index_of(numbers[0])?, index_of(numbers[1])?];
        let (first, second) = (self.scanners[a], self.scanners[b]);
        let overlap = self.overlaps.iter().find(|overlap| overlap.indices == [a.min(b), a.max(b)]);

        // This is the transform from the first scanner's frame to the second's.
        let motion = match overlap {
            Some(overlap) if a < b => Some(overlap.motion),
            Some(overlap) => Some(overlap.motion.inverse()),
            None if first.group == second.group => {
                Some(first.onto_map().then(second.onto_map().inverse()))
            }
            None => None,
        };
        Some(Pair {
            scanners: numbers,
            ways: overlap.map_or(0, |overlap| overlap.ways),
            second: motion.map(Transform3::inverse),
            beacons: motion.map_or(Vec::new(), |motion| self.coinciding([a, b], motion)),
        })
    }

    /// Each group's distinct beacons, sorted and in its own frame. The key is the number of the
    /// group's first scanner.
    #[cfg(feature = "render")]
    pub(super) fn beacons_by_group(&self) -> BTreeMap<u32, Vec<Point3<i64>>> {
        let mut groups = BTreeMap::<_, Vec<_>>::new();
        for (scanner, block) in self.scanners.iter().zip(&self.blocks) {
            let on_map = block.iter().map(|beacon| scanner.onto_map().apply(beacon.map(i64::from)));
            groups.entry(scanner.group).or_default().extend(on_map);
        }
        for beacons in groups.values_mut() {
            beacons.sort_unstable();
            beacons.dedup();
        }
        groups
    }

    /// Returns each beacon of block `from` that `motion` moves onto a beacon of block `to`,
    /// together with that beacon.
    fn coinciding(&self, [from, to]: [usize; 2], motion: Transform3<i64>) -> Vec<[Point3; 2]> {
        let targets = FxHashSet::from_iter(&self.blocks[to]);
        let mut shared = Vec::new();
        for &beacon in &self.blocks[from] {
            if let Some(moved) = motion.apply(beacon.map(i64::from)).try_cast()
                && targets.contains(&moved)
            {
                shared.push([beacon, moved]);
            }
        }
        shared
    }
}
