//! The options: another overlap, one part alone, a limit on the search, and progress.

use grid_geometry::Aligner;
use puzzle_kit::{Note, Parts, Progress};

use crate::diagnose::{self, Error};
use crate::{MIN_OVERLAP, Map, Scanners, parse, part1, part2};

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
    min_overlap: usize,
    as_is: bool,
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
    pub const LEAST_OVERLAP: usize = diagnose::LEAST_OVERLAP;

    /// The puzzle's settings: both parts, and overlaps of 12 beacons.
    pub fn new() -> Self {
        Self {
            min_overlap: MIN_OVERLAP,
            as_is: false,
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

    /// Answers for the file as it stands, where it would be refused as [`Error::Damaged`].
    #[must_use]
    pub fn as_is(self, as_is: bool) -> Self {
        Self { as_is, ..self }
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
        let scanners = parse(input)?;
        let map = self.map(&scanners)?;
        Ok(Solution {
            part1: self.parts.first().then(|| part1(&map)),
            part2: self.parts.second().then(|| part2(&map)),
            notes: scanners.notes,
        })
    }

    /// The map for [`part1`] and [`part2`], if it is whole, the only one, and from a sound file.
    ///
    /// ```
    /// let made = day19::generate(5, 1)?;
    /// let map = day19::Solver::new().map(&day19::parse(&made.text)?)?;
    /// assert_eq!((day19::part1(&map), day19::part2(&map)), (made.part1, made.part2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map(&self, scanners: &Scanners<'_>) -> Result<Map, Error> {
        let mut map = self.unchecked_map(scanners)?;
        self.check(scanners, &mut map)?;
        Ok(map)
    }

    /// The map as far as it goes.
    pub(crate) fn unchecked_map(&self, scanners: &Scanners<'_>) -> Result<Map, Error> {
        if self.min_overlap < Self::LEAST_OVERLAP {
            return Err(Error::OverlapTooSmall(self.min_overlap));
        }
        let listener = |done, total| self.progress.report("matching scanners", done, total);
        let aligner = Aligner::new(self.min_overlap).on_progress(&listener);
        let aligner = self.search_limit.map_or(aligner, |steps| aligner.work_limit(steps));
        Map::new(scanners, aligner)
    }

    /// It leaves the map's beacons in another order.
    pub(crate) fn check(&self, scanners: &Scanners<'_>, map: &mut Map) -> Result<(), Error> {
        let Self { min_overlap, as_is, .. } = *self;
        diagnose::check(scanners, &map.assembly, &mut map.beacons, min_overlap, as_is)
    }
}

impl Default for Solver<'_> {
    fn default() -> Self {
        Self::new()
    }
}
