//! # Beacon Scanner
//!
//! Each scanner lists the beacons near it, measured from itself. Nobody knows where it stands, or
//! in which of 24 ways it is turned. Two scanners that share 12 beacons determine each other's
//! position and rotation, and all of them together make one map. In 2D, with 3 beacons shared:
//!
//! ```text
//!   scanner 0 sees     scanner 1 sees       the map
//!     0 . . . .          1 . . . .         0 . . . .
//!     . A . . .          . C . A .         . A . . .
//!     . . . . B          . . . . .         . . . . B
//!     . C . . .          D . . . .         . C . . .
//!     . . . . .          . . B . .         1 . . D .
//! ```
//!
//! The plain method tries every two scanners in every rotation, with every beacon of one laid on
//! every beacon of the other.
//!
//! **The insight.** From A to B, scanner 0 measures (3, 1) and scanner 1 measures (-1, 3). Turning
//! a scanner changes the order and the signs of those numbers, but never their sizes, 1 and 3. So:
//!
//! 1. Put the pairs of beacons of all scanners in one index, with those sizes as the key. Scanners
//!    whose pairs have the same keys probably overlap. No others are ever compared.
//! 2. Read the rotation off one such pair: (-1, 3) became (3, 1), so (x, y) becomes (y, -x). The
//!    shift is whatever then puts A on A.
//! 3. Sizes can agree by chance, so prove it: count the beacons that now coincide.
//! 4. Walk from the first scanner along the proved overlaps, and put each scanner on the map.
//!
//! None of that is special to beacons, so [`Aligner`], in the geometry crate, does the four steps.
//!
//! **What is checked.** Every scanner must be on the map, and every overlap must agree with it. A
//! file that looks like the puzzle's must also keep the puzzle's promises, such as that a scanner
//! lists every beacon in its range. Otherwise there is an [`Error`] and no answer.
//!
//! ```
//! let made = day19::generate(5, 1)?;
//! let answers = day19::solve(&made.text)?;
//! assert_eq!((answers.part1, answers.part2), (made.part1, made.part2));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod answers;
mod diagnose;
mod generate;
mod options;
mod parse;
mod show;

use grid_geometry::{Aligner, Assembly, Point3, farthest_manhattan_pair};
use puzzle_kit::input::InputError;

pub use answers::{Answers, Solution};
pub use diagnose::{Ambiguity, Error, Unplaced};
pub use generate::{GenerateError, Generated, generate};
pub use options::Solver;
pub use parse::Scanners;
pub use puzzle_kit::{Note, Parts, Progress};
#[cfg(feature = "render")]
pub use show::render;
pub use show::{Explanation, Farthest, Pair, PlacedScanner, SharedBeacons};

/// How many beacons two scanners must share.
const MIN_OVERLAP: usize = 12;

/// Solves the puzzle as it is stated. [`Solver`] has the options.
pub fn solve(input: &str) -> Result<Answers, Error> {
    Solver::new().solve(input).map(Answers::of)
}

impl Solver<'_> {
    /// Builds the map and measures it. This is what the binary runs.
    pub fn solve(&self, input: &str) -> Result<Solution, Error> {
        let scanners = parse(input)?;
        let map = self.map(&scanners)?;
        Ok(Solution {
            part1: self.parts.first().then(|| part1(&map)),
            part2: self.parts.second().then(|| part2(&map)),
            notes: scanners.notes,
        })
    }

    /// Builds the map for [`part1`] and [`part2`]. It fails if a scanner cannot be placed, if the
    /// overlaps contradict each other, or if the file is damaged.
    ///
    /// ```
    /// let made = day19::generate(5, 1)?;
    /// let map = day19::Solver::new().map(&day19::parse(&made.text)?)?;
    /// assert_eq!((day19::part1(&map), day19::part2(&map)), (made.part1, made.part2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn map(&self, scanners: &Scanners<'_>) -> Result<Map, Error> {
        let map = self.assemble(scanners)?;
        diagnose::check(scanners, &map, self)?;
        Ok(map)
    }

    /// Places as many scanners against each other as it can. The map is not checked here.
    fn assemble(&self, scanners: &Scanners<'_>) -> Result<Map, Error> {
        if self.min_overlap < Self::LEAST_OVERLAP {
            return Err(Error::OverlapTooSmall(self.min_overlap));
        }
        if scanners.iter().len() >= Aligner::SETS_FOR_THREADS {
            puzzle_kit::threads::start();
        }
        let listener = self.progress.listener("matching scanners");
        let mut aligner = Aligner::new(self.min_overlap).on_progress(&listener);
        if let Some(steps) = self.search_limit {
            aligner = aligner.work_limit(steps);
        }

        let assembly = aligner
            .assemble(scanners.iter().map(|(_number, beacons)| beacons))
            .map_err(|error| diagnose::failed_search(scanners, error))?;
        let first_scanner = 0;
        let beacons = assembly.merged_points(first_scanner);
        Ok(Map { assembly, beacons })
    }
}

/// Reads blocks of `x,y,z` lines, each under a header such as `--- scanner 0 ---`.
pub fn parse(input: &str) -> Result<Scanners<'_>, InputError> {
    Scanners::read(input)
}

/// The scanners and the beacons, as the first scanner would measure them. [`Solver::map`] makes
/// one.
#[derive(Clone, Debug)]
pub struct Map {
    /// Which scanners overlap, and where each of them stands.
    assembly: Assembly<3>,
    /// Each beacon once, however many scanners list it.
    beacons: Vec<Point3<i64>>,
}

impl Map {
    /// A scanner stands at its own (0, 0, 0), so its position is the shift that puts it on the map.
    fn scanner_positions(&self) -> Vec<Point3<i64>> {
        self.assembly.placements().iter().map(|scanner| scanner.transform.translation).collect()
    }
}

/// How many beacons there are.
pub fn part1(map: &Map) -> u64 {
    map.beacons.len() as u64
}

/// The largest Manhattan distance between two scanners.
///
/// That distance is the difference of two sums such as x - y + z, for the best choice of signs. So
/// the farthest two scanners have the smallest and the largest value of one of four such sums.
pub fn part2(map: &Map) -> u64 {
    let positions = map.scanner_positions();
    farthest_manhattan_pair(&positions)
        .map_or(0, |(a, b)| positions[a].manhattan_distance(positions[b]))
}
