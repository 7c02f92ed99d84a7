//! Finds damage in a file, and the line where it most likely is.
//!
//! Every real input has the properties below, which we call the puzzle's *promises*. A file that
//! looks like a real input but breaks one of them is damaged.
//!
//! | The promise | What breaks it |
//! | --- | --- |
//! | No coordinate is beyond 1000 | A doubled digit |
//! | The scanners are numbered from 0, with no gap, if there are 20 or more | A lost scanner or header |
//! | A scanner lists every beacon of the map that is in its range | A changed digit, a lost line or sign, a cut |

use grid_geometry::{Aligner, Assembly, Point3};
use puzzle_kit::counted;
use rustc_hash::FxHashSet;

use super::error::LEAST_OVERLAP;
use super::range::{self, RANGE, Unlisted, are_in_range};
use super::{lost_header, wrong_line};
use crate::parse::{Line, Scanners};

/// A second search only improves a message, so it gets about a second.
const STEPS_FOR_A_SECOND_SEARCH: u64 = 1 << 26;

/// A file with fewer scanners may have gaps in their numbers: people cut small tests out of the
/// example, and keep each scanner's number.
const MIN_NUMBERED_SCANNERS: usize = 20;

/// The likeliest line, and what seems to have happened there.
pub(super) struct Damage {
    pub(super) line: Line,
    pub(super) description: String,
}

/// Looks for damage in a file whose scanners make one map, with these `beacons`.
pub(super) fn in_whole_map(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    beacons: &[Point3<i64>],
    min_overlap: usize,
) -> Option<Damage> {
    let check_map = || {
        let unlisted = range::unlisted(scanners, map, beacons);
        // A single block may be two scanners with a lost header, but no other block can show that.
        if unlisted.is_empty() && scanners.numbers.len() > 1 {
            return None;
        }
        lost_header::find(scanners, min_overlap)
            .or_else(|| explain_unlisted(scanners, map, &unlisted))
    };
    broken_promise(scanners, min_overlap, check_map)
}

/// Looks for damage in a file whose scanners make no map, or more than one.
///
/// Most overlaps have no beacon to spare, so one changed digit breaks one. The map that a smaller
/// overlap gives then shows which digit it was.
pub(super) fn behind_failure(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let check_map = || {
        lost_header::find(scanners, min_overlap)
            .or_else(|| with_smaller_overlap(scanners, min_overlap - 1))
            .or_else(|| with_smaller_overlap(scanners, min_overlap / 2))
            .or_else(|| cut_short(scanners))
    };
    broken_promise(scanners, min_overlap, check_map)
}

/// Builds the map again with a smaller `overlap`, and looks for the damage on that map.
fn with_smaller_overlap(scanners: &Scanners<'_>, overlap: usize) -> Option<Damage> {
    let aligner = Aligner::new(overlap.max(LEAST_OVERLAP)).work_limit(STEPS_FOR_A_SECOND_SEARCH);
    let map = aligner.assemble(scanners.iter().map(|(_, beacons)| beacons)).ok()?;
    if map.conflicts().next().is_some() {
        return None;
    }
    let unlisted = range::unlisted(scanners, &map, &map.merged_points(0));
    explain_unlisted(scanners, &map, &unlisted)
}

/// Checks the two promises that need no map, and then calls `check_map` for the third.
fn broken_promise(
    scanners: &Scanners<'_>,
    min_overlap: usize,
    check_map: impl FnOnce() -> Option<Damage>,
) -> Option<Damage> {
    let all_in_range = are_in_range(&scanners.all_beacons);
    if !looks_like_a_real_input(scanners, all_in_range) {
        return None;
    }
    if !all_in_range {
        return beyond_range(scanners);
    }
    missing_scanner(scanners, min_overlap).or_else(check_map)
}

/// Whether most scanners have their farthest coordinate between 500 and 1000. Any other file was
/// made up, and promises nothing. `all_in_range` saves checking the range of each scanner again.
fn looks_like_a_real_input(scanners: &Scanners<'_>, all_in_range: bool) -> bool {
    let is_far = |beacon: &Point3| beacon.chebyshev_distance(Point3::ZERO) >= RANGE / 2;
    let mut usual_scanners = 0;
    for (_, beacons) in scanners.iter() {
        if beacons.iter().any(is_far) && (all_in_range || are_in_range(beacons)) {
            usual_scanners += 1;
        }
    }
    2 * usual_scanners > scanners.numbers.len()
}

/// Finds the first beacon that is too far away for its scanner to see.
fn beyond_range(scanners: &Scanners<'_>) -> Option<Damage> {
    let scanner = scanners.iter().position(|(_, beacons)| !are_in_range(beacons))?;
    let beacon = scanners.beacons(scanner).iter().position(|&beacon| !are_in_range(&[beacon]))?;
    let description =
        format!("this beacon is beyond a scanner's range, which is {RANGE} on each axis");
    Some(Damage { line: Line::beacon(scanner, beacon), description })
}

/// Finds the first gap in the scanners' numbers.
fn missing_scanner(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let numbers = &scanners.numbers;
    if numbers.len() < MIN_NUMBERED_SCANNERS {
        return None;
    }
    // The numbers all differ. So if each is below their count, there is no gap.
    if numbers.iter().all(|&number| (number as usize) < numbers.len()) {
        return None;
    }

    let present = FxHashSet::from_iter(numbers.iter().copied());
    let missing = (0..).find(|number| !present.contains(number))?;
    if let Some(Damage { line, description }) = lost_header::find(scanners, min_overlap) {
        let description = format!("scanner {missing} is missing, and {description}");
        return Some(Damage { line, description });
    }

    // If the file is in order up to the gap, name the header that follows: its number may have
    // changed. Otherwise name the header with the next higher number.
    let is_in_order = numbers[..missing as usize].iter().copied().eq(0..missing);
    let next = if is_in_order {
        missing as usize
    } else {
        let higher = (0..numbers.len()).filter(|&scanner| numbers[scanner] > missing);
        higher.min_by_key(|&scanner| numbers[scanner])?
    };
    let description = format!("scanner {missing} is missing: the next number is {}", numbers[next]);
    Some(Damage { line: Line::header(next), description })
}

/// Finds the line that best explains why scanners do not list these beacons.
fn explain_unlisted(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    unlisted: &[Unlisted],
) -> Option<Damage> {
    if unlisted.is_empty() {
        return None;
    }
    // One wrong line affects at most two beacons: the one that it lists and the one that it should.
    let affected = FxHashSet::from_iter(unlisted.iter().map(|entry| entry.beacon));
    if affected.len() > 2
        && let Some(damage) = cut_short(scanners)
    {
        return Some(damage);
    }
    wrong_line::find(scanners, map, unlisted)
}

/// Reports a cut if the last block has at most 75% of the median number of beacons.
fn cut_short(scanners: &Scanners<'_>) -> Option<Damage> {
    let last = scanners.numbers.len() - 1;
    let length = scanners.beacons(last).len();
    if 4 * length > 3 * median_length(scanners) {
        return None;
    }
    let description = format!(
        "it seems to be cut off here, as scanner {} has only {}",
        scanners.numbers[last],
        counted(length, "beacon")
    );
    Some(Damage { line: scanners.last_line(last), description })
}

fn median_length(scanners: &Scanners<'_>) -> usize {
    let mut lengths = Vec::from_iter(scanners.iter().map(|(_, beacons)| beacons.len()));
    let middle = (lengths.len() - 1) / 2;
    let (_, &mut median, _) = lengths.select_nth_unstable(middle);
    median
}
