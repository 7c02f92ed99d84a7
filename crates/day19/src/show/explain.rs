//! Where each scanner is, and what put it there.

use std::collections::BTreeMap;

use grid_geometry::{Orientation3, Point3, Transform3, farthest_manhattan_pair};
use rustc_hash::FxHashSet;

use crate::{Error, Solver, parse, part2};

/// The map, as far as it could be built. `Display` prints it for a person.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Explanation {
    /// Every scanner, in the order of the file.
    pub scanners: Vec<PlacedScanner>,
    /// Every pair of scanners that overlap, whether or not that placed one.
    pub overlaps: Vec<SharedBeacons>,
    /// The distinct beacons of the first scanner's group in its frame, sorted.
    pub beacons: Vec<Point3<i64>>,
    /// The two scanners that are farthest apart, if the map is sound.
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
    /// How it is turned as that scanner sees it: what takes its axes to that one's.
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
    /// How many beacons they share, in the way that shares the most.
    pub shared: usize,
    /// In how many ways they fit. More than one places nothing.
    pub ways: usize,
    /// Their places in the file.
    indices: [usize; 2],
    /// What takes the first one's beacons to the second one's, in that way.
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
        let mut map = self.assemble(&report)?;
        let error = crate::diagnose::check(&report, &map, self).err();
        let (numbers, placements) = (&report.numbers, map.assembly.placements());

        let scanners = numbers.iter().zip(placements).map(|(&number, placement)| PlacedScanner {
            number,
            group: numbers[placement.root],
            position: placement.transform.translation,
            rotation: placement.transform.orientation,
            against: placement.against.map(|index| numbers[index]),
            relative_rotation: placement.against.map(|index| {
                let against = placements[index].transform.orientation;
                placement.transform.orientation.then(against.inverse())
            }),
            shared: placement.shared,
        });
        let by_pair = map.assembly.overlaps().chunk_by(|a, b| (a.from, a.to) == (b.from, b.to));
        let overlaps = by_pair.filter_map(|ways| {
            let best = ways.iter().max_by_key(|way| way.shared)?;
            Some(SharedBeacons {
                scanners: [numbers[best.from], numbers[best.to]],
                shared: best.shared,
                ways: ways.len(),
                indices: [best.from, best.to],
                motion: best.transform,
            })
        });
        let farthest = farthest_manhattan_pair(&map.scanner_positions())
            .filter(|_| error.is_none())
            .map(|(a, b)| Farthest { scanners: [numbers[a], numbers[b]], distance: part2(&map) });
        map.beacons.sort_unstable();
        Ok(Explanation {
            scanners: scanners.collect(),
            overlaps: overlaps.collect(),
            beacons: map.beacons,
            farthest,
            error,
            blocks: report.iter().map(|(_, beacons)| beacons.to_vec()).collect(),
        })
    }
}

impl PlacedScanner {
    /// What takes the beacons that it lists into the frame of its group.
    fn onto_map(&self) -> Transform3<i64> {
        Transform3::new(self.rotation, self.position)
    }
}

impl Explanation {
    /// The scanners of each group that connects, the first scanner's group first.
    pub fn groups(&self) -> Vec<Vec<&PlacedScanner>> {
        let (mut groups, mut index_of) = (Vec::<Vec<_>>::new(), BTreeMap::new());
        for scanner in &self.scanners {
            let index = *index_of.entry(scanner.group).or_insert(groups.len());
            groups.resize(groups.len().max(index + 1), Vec::new());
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
        let index_of = |number| self.scanners.iter().position(|it| it.number == number);
        let [a, b] = [index_of(numbers[0])?, index_of(numbers[1])?];
        let (first, second) = (self.scanners[a], self.scanners[b]);
        let overlap = self.overlaps.iter().find(|it| it.indices == [a.min(b), a.max(b)]);
        let motion = match overlap {
            Some(overlap) if a < b => Some(overlap.motion),
            Some(overlap) => Some(overlap.motion.inverse()),
            None => (first.group == second.group)
                .then(|| first.onto_map().then(second.onto_map().inverse())),
        };
        Some(Pair {
            scanners: numbers,
            ways: overlap.map_or(0, |overlap| overlap.ways),
            second: motion.map(Transform3::inverse),
            beacons: motion.map_or(Vec::new(), |motion| self.coinciding([a, b], motion)),
        })
    }

    /// Each group's distinct beacons, in its frame and sorted, by its first scanner's number.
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

    /// The beacons of one block that `motion` takes to beacons of another, and those.
    fn coinciding(&self, [from, to]: [usize; 2], motion: Transform3<i64>) -> Vec<[Point3; 2]> {
        let listed = FxHashSet::from_iter(&self.blocks[to]);
        let with_twin = |&beacon: &Point3| {
            let moved = motion.apply(beacon.map(i64::from)).try_cast()?;
            listed.contains(&moved).then_some([beacon, moved])
        };
        self.blocks[from].iter().filter_map(with_twin).collect()
    }
}
