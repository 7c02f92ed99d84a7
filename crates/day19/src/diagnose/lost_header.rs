//! Proves that a header was lost, by putting it back.
//!
//! A lost header merges two scanners' lines into one long block. So we split the longest block in
//! two, at one line after another. If the report then makes a valid map, a header was lost there.

use grid_geometry::Aligner;
use puzzle_kit::input::lines;

use super::damage::Damage;
use super::range;
use crate::parse::{Line, Scanners};

/// Each try maps the whole report, and only improves a message. So all tries together may map only
/// this many beacons. That is enough to try every line of a real input, but only one of a huge one.
const BEACONS_FOR_ALL_TRIES: usize = 1 << 17;

/// An undamaged report needs far fewer steps than this for each beacon.
const STEPS_FOR_A_BEACON: u64 = 512;

/// Finds the line above which a header is missing, if that can be proved.
pub(super) fn find(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Damage> {
    let scanner = (0..scanners.numbers.len()).max_by_key(|&index| scanners.beacons(index).len())?;
    let length = scanners.beacons(scanner).len();

    // Each half needs enough beacons to overlap another scanner.
    let mut splits = Vec::from_iter(min_overlap..=length.checked_sub(min_overlap)?);
    let likeliest = blank_line_in(scanners, scanner).unwrap_or(length / 2);
    splits.sort_by_key(|split| split.abs_diff(likeliest));
    splits.truncate(1 + BEACONS_FOR_ALL_TRIES / scanners.all_beacons.len());

    for split in splits {
        let line = Line::beacon(scanner, split);
        if makes_a_valid_map(&scanners.with_header_above(line), min_overlap) {
            let description = format!(
                "a header is lost near this line: the lines of scanner {} fit the map as two scanners",
                scanners.numbers[scanner]
            );
            return Some(Damage { line, description });
        }
    }
    None
}

/// If a scanner's block has exactly one blank line, returns the number of beacons above it. The
/// blank line above a header often stays when the header is lost.
fn blank_line_in(scanners: &Scanners<'_>, scanner: usize) -> Option<usize> {
    let length = scanners.beacons(scanner).len();
    let first = scanners.line_number(Line::beacon(scanner, 0));
    let last = scanners.line_number(Line::beacon(scanner, length - 1));
    let lines_in_block = last - first + 1;
    if lines_in_block != length + 1 {
        return None;
    }
    let mut block = lines(scanners.text).take(last).skip(first - 1);
    block.position(|line| line.trim().is_empty())
}

/// Whether the scanners make one map, on which each lists every beacon in its range.
fn makes_a_valid_map(scanners: &Scanners<'_>, min_overlap: usize) -> bool {
    let steps = STEPS_FOR_A_BEACON * scanners.all_beacons.len() as u64;
    let blocks = scanners.iter().map(|(_, beacons)| beacons);
    let Ok(map) = Aligner::new(min_overlap).work_limit(steps).assemble(blocks) else {
        return false;
    };
    map.is_connected()
        && map.conflicts().next().is_none()
        && range::unlisted(scanners, &map, &map.merged_points(0)).is_empty()
}
