//! From scanners to a checked map, and from the map to the answers.

use grid_geometry::{AlignError, Aligner, Assembly, Point3, farthest_manhattan_pair};
use puzzle_kit::{Note, Parts, Progress};

use crate::parse::repeated_beacon;
use crate::{Ambiguity, Error, Scanners, Unplaced, damage, parse};

/// Solves a report with other settings than the puzzle's.
///
/// ```
/// let report = "--- scanner 0 ---\n0,0,0\n1,2,3\n7,0,5\n\
///               --- scanner 1 ---\n0,0,9\n1,2,12\n7,0,14\n8,8,8\n";
/// let solution = day19::Solver::new().min_overlap(3).solve(report)?;
/// assert_eq!((solution.part1, solution.part2), (Some(4), Some(9)));
/// # Ok::<(), day19::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Solver<'a> {
    pub(crate) min_overlap: usize,
    parts: Parts,
    search_limit: Option<u64>,
    progress: Progress<'a>,
}

/// The parts that were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The number of distinct beacons.
    pub part1: Option<u64>,
    /// The largest Manhattan distance between two scanners.
    pub part2: Option<u64>,
    /// Remarks on the input.
    pub notes: Vec<Note>,
}

impl<'a> Solver<'a> {
    /// The fewest shared beacons that can fix a rotation.
    pub const LEAST_OVERLAP: usize = 3;

    /// The puzzle's settings: both parts, and overlaps of 12 beacons.
    pub fn new() -> Self {
        Self {
            min_overlap: 12,
            parts: Parts::Both,
            search_limit: None,
            progress: Progress::default(),
        }
    }

    /// Places two scanners against each other when at least this many beacons coincide.
    #[must_use]
    pub fn min_overlap(self, min_overlap: usize) -> Self {
        Self { min_overlap, ..self }
    }

    /// Computes only these parts.
    #[must_use]
    pub fn parts(self, parts: Parts) -> Self {
        Self { parts, ..self }
    }

    /// Gives up after this many [steps](Aligner::work_limit), in place of the default.
    #[must_use]
    pub fn search_limit(self, steps: u64) -> Self {
        Self { search_limit: Some(steps), ..self }
    }

    /// Reports to `progress` as it goes.
    #[must_use]
    pub fn progress(self, progress: Progress<'a>) -> Self {
        Self { progress, ..self }
    }

    /// Builds the map and measures it.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let mut report = parse(input)?;
        let map = self.assemble(input, &report.value)?;
        self.check(&report.value, &map)?;
        let mut beacons = map.merged_points(0);
        report.notes.extend(damage::check(input, &report.value, &map, &mut beacons));
        Ok(Solution {
            part1: self.parts.first().then_some(beacons.len() as u64),
            part2: self.parts.second().then(|| farthest(&positions(&map)).2),
            notes: report.notes,
        })
    }

    pub(crate) fn assemble(&self, input: &str, scanners: &Scanners) -> Result<Assembly<3>, Error> {
        if self.min_overlap < Self::LEAST_OVERLAP {
            return Err(Error::OverlapTooSmall(self.min_overlap));
        }
        let listener = |done, total| self.progress.report("matching scanners", done, total);
        let aligner = Aligner::new(self.min_overlap).on_progress(&listener);
        let aligner = self.search_limit.map_or(aligner, |steps| aligner.work_limit(steps));
        aligner.assemble(scanners.iter().map(|(_, beacons)| beacons)).map_err(|error| match error {
            AlignError::RepeatedPoint { set, first, second, .. } => {
                repeated_beacon(input, set, first, second).into()
            }
            AlignError::TooMuchWork { set, .. } => {
                Error::SearchLimit { scanner: scanners.numbers[set] }
            }
            other => {
                unreachable!("32-bit coordinates and a checked overlap rule this out: {other}")
            }
        })
    }

    /// Whether the map is whole, and the only one.
    pub(crate) fn check(&self, scanners: &Scanners, map: &Assembly<3>) -> Result<(), Error> {
        let numbers = &scanners.numbers;
        if let Some(conflict) = map.conflicts().next() {
            return Err(Error::Contradiction {
                first: numbers[conflict.from],
                second: numbers[conflict.to],
                shared: conflict.shared,
            });
        }
        if map.is_connected() {
            Ok(())
        } else {
            Err(Error::Unplaced(Box::new(self.unplaced(scanners, map))))
        }
    }

    fn unplaced(&self, scanners: &Scanners, map: &Assembly<3>) -> Unplaced {
        let numbers = &scanners.numbers;
        let root = |index: usize| map.placements()[index].root;
        let mut overlapping = vec![false; numbers.len()];
        map.overlaps()
            .iter()
            .flat_map(|overlap| [overlap.from, overlap.to])
            .for_each(|index| overlapping[index] = true);
        let those = |wanted: &dyn Fn(usize) -> bool| {
            (0..numbers.len()).filter(|&index| wanted(index)).map(|index| numbers[index]).collect()
        };
        let between_groups =
            map.ambiguities().filter(|ways| root(ways[0].from) != root(ways[0].to));
        Unplaced {
            scanners: those(&|index| root(index) != 0),
            // With two scanners, saying it of the second says it all.
            isolated: those(&|index| !overlapping[index] && (index > 0 || numbers.len() > 2)),
            ambiguous: between_groups
                .map(|ways| Ambiguity {
                    first: numbers[ways[0].from],
                    second: numbers[ways[0].to],
                    ways: ways.len(),
                })
                .collect(),
            sparse: scanners
                .iter()
                .filter(|(_, own)| own.len() < self.min_overlap)
                .map(|it| it.0)
                .collect(),
            first: numbers[0],
            min_overlap: self.min_overlap,
        }
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn positions(map: &Assembly<3>) -> Vec<Point3<i64>> {
    map.placements().iter().map(|placement| placement.transform.translation).collect()
}

/// The indices of the two scanners that are farthest apart, and their distance.
pub(crate) fn farthest(positions: &[Point3<i64>]) -> (usize, usize, u64) {
    farthest_manhattan_pair(positions)
        .map_or((0, 0, 0), |(a, b)| (a, b, positions[a].manhattan_distance(positions[b])))
}
