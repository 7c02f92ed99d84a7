//! Where each scanner is, and what put it there.

use std::collections::BTreeMap;
use std::fmt;

use grid_geometry::{Orientation3, Point3};
use puzzle_kit::{counted, listed};

use crate::solver::{farthest, positions};
use crate::{Error, Solver, parse};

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
}

/// The pair of scanners that part 2 measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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
        let report = parse(input)?.value;
        let map = self.assemble(input, &report)?;
        let error = self.check(&report, &map).err();
        let numbers = &report.numbers;

        let scanners =
            numbers.iter().zip(map.placements()).map(|(&number, placement)| PlacedScanner {
                number,
                group: numbers[placement.root],
                position: placement.transform.translation,
                rotation: placement.transform.orientation,
                against: placement.against.map(|index| numbers[index]),
                relative_rotation: placement.against.map(|index| {
                    let against = map.placements()[index].transform.orientation;
                    placement.transform.orientation.then(against.inverse())
                }),
                shared: placement.shared,
            });
        let overlaps =
            map.overlaps().chunk_by(|a, b| (a.from, a.to) == (b.from, b.to)).map(|ways| {
                SharedBeacons {
                    scanners: [numbers[ways[0].from], numbers[ways[0].to]],
                    shared: ways.iter().fold(0, |most, way| way.shared.max(most)),
                    ways: ways.len(),
                }
            });
        let mut beacons = map.merged_points(0);
        beacons.sort_unstable();
        let (a, b, distance) = farthest(&positions(&map));
        let farthest =
            error.is_none().then(|| Farthest { scanners: [numbers[a], numbers[b]], distance });
        Ok(Explanation {
            scanners: scanners.collect(),
            overlaps: overlaps.collect(),
            beacons,
            farthest,
            error,
        })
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
}

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "A beacon that a scanner lists as x,y,z is at its rotation, as written, plus its position."
        )?;
        let groups = self.groups();
        for (index, group) in groups.iter().enumerate() {
            let numbers: Vec<_> = group.iter().map(|scanner| scanner.number).collect();
            match groups.len() {
                1 => writeln!(
                    f,
                    "\n{}, in the frame of scanner {}:",
                    counted(group.len(), "scanner"),
                    numbers[0]
                )?,
                count => writeln!(
                    f,
                    "\nGroup {} of {count} is {}, in the frame of scanner {}:",
                    index + 1,
                    listed("scanner", &numbers),
                    numbers[0]
                )?,
            }
            write_table(f, group)?;
        }

        writeln!(f, "\nPairs of scanners that overlap: {}", self.overlaps.len())?;
        for SharedBeacons { scanners: [a, b], ways, .. } in
            self.overlaps.iter().filter(|pair| pair.ways > 1)
        {
            writeln!(f, "Scanners {a} and {b} fit in {ways} ways, which places nothing.")?;
        }
        let whose = if groups.len() > 1 { " in the first group" } else { "" };
        writeln!(f, "Distinct beacons{whose}: {} (--json lists them)", self.beacons.len())?;
        if let Some(Farthest { scanners: [a, b], distance }) = self.farthest {
            writeln!(f, "Farthest pair: scanners {a} and {b}, {distance} apart")?;
        }
        self.error.iter().try_for_each(|error| writeln!(f, "There is no answer: {error}."))
    }
}

fn write_table(f: &mut fmt::Formatter<'_>, group: &[&PlacedScanner]) -> fmt::Result {
    let position =
        |scanner: &PlacedScanner| scanner.position.0.map(|value| value.to_string()).join(",");
    let width =
        group.iter().fold("Position".len(), |width, scanner| position(scanner).len().max(width));
    writeln!(
        f,
        "\n   Scanner  {:width$}  Rotation     Against  Shared  Relative rotation",
        "Position"
    )?;
    for scanner in group {
        let (against, shared) = match scanner.against {
            Some(other) => (other.to_string(), scanner.shared.to_string()),
            None => ("-".to_owned(), "-".to_owned()),
        };
        writeln!(
            f,
            "{:>10}  {:width$}  {:10}{against:>10}  {shared:>6}  {}",
            scanner.number,
            position(scanner),
            scanner.rotation,
            scanner.relative_rotation.map_or("-".to_owned(), |turn| turn.to_string())
        )?;
    }
    Ok(())
}
