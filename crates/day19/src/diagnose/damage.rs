//! Holds a file that looks like the puzzle's to the puzzle's promises, and finds the likeliest line.
//!
//! | The promise | What breaks it |
//! | --- | --- |
//! | No coordinate is beyond 1000 | A doubled digit |
//! | The scanners are numbered from 0, with no gap, if there are 20 or more | A lost scanner or header |
//! | A scanner lists every beacon of the map that is in its range | A changed digit, a lost line or sign, a cut |

use std::cmp::Reverse;

use grid_geometry::{Aligner, Assembly, Point3};
use puzzle_kit::counted;
use rustc_hash::{FxHashMap, FxHashSet};

use super::error::LEAST_OVERLAP;
use super::lost_header;
use super::range::{self, RANGE, Unlisted, are_in_range};
use crate::parse::{Line, Scanners};

/// A second search only improves a message, so it gets about a second.
const STEPS_FOR_A_SECOND_SEARCH: u64 = 1 << 26;

/// People cut smaller tests out of the example, and keep each scanner's number.
const FEWEST_NUMBERED_SCANNERS: usize = 20;

/// The likeliest line, and what seems to have happened there.
pub(super) struct Damage {
    pub(super) line: Line,
    pub(super) story: String,
}

/// The damage in a file whose scanners make one map, with these `beacons`.
pub(super) fn in_whole_map(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    beacons: &[Point3<i64>],
    min_overlap: usize,
) -> Option<Damage> {
    broken_promise(scanners, min_overlap, || {
        let unlisted = range::unlisted(scanners, map, beacons);
        // A lone block has no other scanner to contradict it, even if it is two scanners.
        if unlisted.is_empty() && scanners.numbers.len() > 1 {
            return None;
        }
        lost_header(scanners, min_overlap).or_else(|| explain_unlisted(scanners, map, unlisted))
    })
}

/// The damage in a file whose scanners make no map, or more than one.
///
/// Most overlaps have no beacon to spare, so one changed digit breaks one. The map that a smaller
/// overlap gives then shows which digit it was.
pub(super) fn behind_failure(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let with_overlap = |overlap: usize| {
        let aligner = Aligner::new(overlap.max(LEAST_OVERLAP));
        let blocks = scanners.iter().map(|(_, beacons)| beacons);
        let map = aligner.work_limit(STEPS_FOR_A_SECOND_SEARCH).assemble(blocks).ok()?;
        if map.conflicts().next().is_some() {
            return None;
        }
        let unlisted = range::unlisted(scanners, &map, &map.merged_points(0));
        explain_unlisted(scanners, &map, unlisted)
    };
    broken_promise(scanners, min_overlap, || {
        let smaller_overlaps = [min_overlap - 1, min_overlap / 2];
        lost_header(scanners, min_overlap)
            .or_else(|| smaller_overlaps.into_iter().find_map(with_overlap))
            .or_else(|| cut_short(scanners))
    })
}

/// Checks the two promises that need no map, and then the one that does.
fn broken_promise(
    scanners: &Scanners<'_>,
    min_overlap: usize,
    on_the_map: impl FnOnce() -> Option<Damage>,
) -> Option<Damage> {
    let all_in_range = are_in_range(&scanners.all_beacons);
    // A file is the puzzle's if most scanners have their farthest coordinate from 500 to 1000.
    // Any other was made up, and promises nothing.
    let is_far = |beacon: &Point3| beacon.chebyshev_distance(Point3::ZERO) >= RANGE / 2;
    let is_usual = |own: &[Point3]| own.iter().any(is_far) && (all_in_range || are_in_range(own));
    if 2 * scanners.iter().filter(|(_, own)| is_usual(own)).count() <= scanners.numbers.len() {
        None
    } else if all_in_range {
        missing_scanner(scanners, min_overlap).or_else(on_the_map)
    } else {
        beyond_range(scanners)
    }
}

fn beyond_range(scanners: &Scanners<'_>) -> Option<Damage> {
    let scanner = scanners.iter().position(|(_, own)| !are_in_range(own))?;
    let beacon = scanners.beacons(scanner).iter().position(|&it| !are_in_range(&[it]))?;
    let story = format!("this beacon is beyond a scanner's range, which is {RANGE} on each axis");
    Some(Damage { line: Line::beacon(scanner, beacon), story })
}

fn missing_scanner(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let numbers = &scanners.numbers;
    if numbers.len() < FEWEST_NUMBERED_SCANNERS {
        return None;
    }
    // No number is there twice, so without a gap the highest is one less than their count.
    if numbers.iter().all(|&number| (number as usize) < numbers.len()) {
        return None;
    }
    let present = FxHashSet::from_iter(numbers.iter().copied());
    let missing = (0..).find(|number| !present.contains(number))?;
    if let Some(Damage { line, story }) = lost_header(scanners, min_overlap) {
        return Some(Damage { line, story: format!("scanner {missing} is missing, and {story}") });
    }
    // A header whose number has changed is still in its old place.
    let later = (0..numbers.len()).filter(|&scanner| numbers[scanner] > missing);
    let next = if numbers[..missing as usize].iter().copied().eq(0..missing) {
        missing as usize
    } else {
        later.min_by_key(|&scanner| numbers[scanner])?
    };
    let story = format!("scanner {missing} is missing: the next number is {}", numbers[next]);
    Some(Damage { line: Line::header(next), story })
}

/// The line that best explains why scanners do not list these beacons.
fn explain_unlisted(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    unlisted: Vec<Unlisted>,
) -> Option<Damage> {
    if unlisted.is_empty() {
        return None;
    }
    // One wrong line puts only two beacons in doubt: the one that it has and the one that it had.
    let in_doubt = FxHashSet::from_iter(unlisted.iter().map(|it| it.beacon)).len();
    if in_doubt > 2
        && let Some(damage) = cut_short(scanners)
    {
        return Some(damage);
    }
    let clues = Clues::new(scanners, map, unlisted);
    clues.changed_line().or_else(|| clues.lost_line())
}

fn usual_length(scanners: &Scanners<'_>) -> usize {
    let mut lengths = Vec::from_iter(scanners.iter().map(|(_, beacons)| beacons.len()));
    let middle = (lengths.len() - 1) / 2;
    *lengths.select_nth_unstable(middle).1
}

fn lost_header(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let line = lost_header::find(scanners, min_overlap)?;
    let story = format!(
        "a header is lost about here: the lines of scanner {} fit the map as two scanners",
        scanners.numbers[line.scanner]
    );
    Some(Damage { line, story })
}

/// A last block that lacks a quarter of the usual length was cut.
fn cut_short(scanners: &Scanners<'_>) -> Option<Damage> {
    let scanner = scanners.numbers.len() - 1;
    let length = scanners.beacons(scanner).len();
    let line = last_line(scanners, scanner);
    let (number, beacons) = (scanners.numbers[scanner], counted(length, "beacon"));
    let story = format!("it seems to be cut off here, as scanner {number} has only {beacons}");
    (4 * length <= 3 * usual_length(scanners)).then_some(Damage { line, story })
}

/// What the map tells of a single wrong or lost line.
struct Clues<'a> {
    scanners: &'a Scanners<'a>,
    map: &'a Assembly<3>,
    unlisted: Vec<Unlisted>,
    /// For each beacon of the map, the first line that lists it and how many do.
    listings: FxHashMap<Point3<i64>, (Line, usize)>,
}

/// A line that is one coordinate, or a swap of two, away from a beacon that its scanner lacks.
struct Typo {
    line: Line,
    /// What it should read, and another scanner's line that says so.
    expected: Point3<i64>,
    witness: Line,
    /// More witnesses make it likelier, and then fewer changed characters.
    likelihood: (usize, Reverse<usize>),
}

impl<'a> Clues<'a> {
    #[cold]
    fn new(scanners: &'a Scanners<'a>, map: &'a Assembly<3>, unlisted: Vec<Unlisted>) -> Self {
        let mut listings = FxHashMap::default();
        for (scanner, placement) in map.placements().iter().enumerate() {
            let own = if placement.root == 0 { scanners.beacons(scanner) } else { &[] };
            for (index, beacon) in own.iter().enumerate() {
                let beacon = placement.transform.apply(beacon.map(i64::from));
                listings.entry(beacon).or_insert((Line::beacon(scanner, index), 0)).1 += 1;
            }
        }
        Self { scanners, map, unlisted, listings }
    }

    fn typos(&self, Unlisted { scanner, beacon }: Unlisted) -> impl Iterator<Item = Typo> {
        let onto_map = self.map.placements()[scanner].transform;
        let (expected, (witness, witnesses)) =
            (onto_map.inverse().apply(beacon), self.listings[&beacon]);
        self.scanners.beacons(scanner).iter().enumerate().filter_map(move |(index, found)| {
            let found = found.map(i64::from);
            let differing = (0..3).filter(|&axis| found[axis] != expected[axis]);
            let is_swapped = expected.0.iter().all(|at| found.0.contains(at));
            let is_near = differing.clone().count() == 1 || is_swapped;
            let changes = differing.map(|axis| changed_characters(found[axis], expected[axis]));
            let (_, listed_by) = self.listings[&onto_map.apply(found)];
            (is_near && listed_by == 1).then(|| Typo {
                line: Line::beacon(scanner, index),
                expected,
                witness,
                likelihood: (witnesses, Reverse(changes.sum())),
            })
        })
    }

    fn changed_line(&self) -> Option<Damage> {
        let typos = Vec::from_iter(self.unlisted.iter().flat_map(|&it| self.typos(it)));
        let best = typos.iter().max_by_key(|typo| typo.likelihood)?;
        let (other, [x, y, z]) = (self.scanners.line_number(best.witness), best.expected.0);
        let is_a_tie = typos
            .iter()
            .any(|typo| (typo.line, typo.likelihood) == (best.witness, best.likelihood));
        let story = if is_a_tie {
            format!("either this line or line {other} has changed: they are nearly the same beacon")
        } else {
            format!("by line {other}, which has the same beacon, this line should read {x},{y},{z}")
        };
        Some(Damage { line: best.line, story })
    }

    fn lost_line(&self) -> Option<Damage> {
        let &Unlisted { scanner, beacon } =
            self.unlisted.iter().max_by_key(|it| self.listings[&it.beacon].1)?;
        let (witness, witnesses) = self.listings[&beacon];
        let [x, y, z] = self.map.placements()[scanner].transform.inverse().apply(beacon).0;
        let lost =
            format!("scanner {} has lost the line {x},{y},{z}", self.scanners.numbers[scanner]);
        if witnesses == 1 {
            let story =
                format!("either this line has changed, or {lost}, which is the same beacon");
            return Some(Damage { line: witness, story });
        }
        let other = self.scanners.line_number(witness);
        let mut story = format!("{lost}, the beacon of line {other}, which is in its range");
        if scanner == self.scanners.numbers.len() - 1 {
            story += ", so the file may be cut off here";
        }
        Some(Damage { line: last_line(self.scanners, scanner), story })
    }
}

fn last_line(scanners: &Scanners<'_>, scanner: usize) -> Line {
    let last = scanners.beacons(scanner).len().checked_sub(1);
    last.map_or(Line::header(scanner), |beacon| Line::beacon(scanner, beacon))
}

/// How long the stretch is in which two numbers, as written, differ: 1 for -618 and 618, or -68.
fn changed_characters(a: i64, b: i64) -> usize {
    let (a, b) = (a.to_string(), b.to_string());
    let same_start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same_start..], &b[same_start..]);
    let same_end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    a.len().max(b.len()) - same_end
}
