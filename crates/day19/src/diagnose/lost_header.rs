//! Proves that a header was lost, by putting it back.
//!
//! A lost header runs two scanners' lines together into one long block. So the longest block is split
//! in two, at one line after another. If the report then makes a sound map, a header was lost there.

use grid_geometry::Aligner;
use puzzle_kit::input::lines;

use super::range;
use crate::parse::{Line, Scanners};

/// Each try maps the whole report, and only improves a message. So all tries together may map this
/// many beacons. That allows every line of a real input, and one line of a huge one.
const BEACONS_FOR_ALL_TRIES: usize = 1 << 17;

/// A sound report needs far fewer steps than this for each beacon.
const STEPS_FOR_A_BEACON: u64 = 512;

/// The line above which a header is missing, if that can be proved.
pub(super) fn find(scanners: &Scanners<'_>, min_overlap: usize) -> Option<Line> {
    let scanner = (0..scanners.numbers.len()).max_by_key(|&it| scanners.beacons(it).len())?;
    let length = scanners.beacons(scanner).len();

    // Each half needs enough beacons to overlap another scanner.
    let mut splits = Vec::from_iter(min_overlap..=length.checked_sub(min_overlap)?);
    let likeliest = blank_line_in(scanners, scanner).unwrap_or(length / 2);
    splits.sort_by_key(|split| split.abs_diff(likeliest));
    splits.truncate(1 + BEACONS_FOR_ALL_TRIES / scanners.all_beacons.len());

    let mut lines = splits.into_iter().map(|split| Line::beacon(scanner, split));
    lines.find(|&line| is_sound(&scanners.with_header_above(line), min_overlap))
}

/// How many of a scanner's beacons are above the one blank line in its block. The blank line above a
/// header often stays when the header is lost.
fn blank_line_in(scanners: &Scanners<'_>, scanner: usize) -> Option<usize> {
    let length = scanners.beacons(scanner).len();
    let first = scanners.line_number(Line::beacon(scanner, 0));
    let last = scanners.line_number(Line::beacon(scanner, length - 1));
    let mut block = lines(scanners.text).take(last).skip(first - 1);
    let has_one_blank_line = last - first == length;
    block.position(|line| line.trim().is_empty()).filter(|_| has_one_blank_line)
}

/// Whether the scanners make one map, on which each lists every beacon in its range.
fn is_sound(scanners: &Scanners<'_>, min_overlap: usize) -> bool {
    let steps = STEPS_FOR_A_BEACON * scanners.all_beacons.len() as u64;
    let blocks = scanners.iter().map(|(_, beacons)| beacons);
    let Ok(map) = Aligner::new(min_overlap).work_limit(steps).assemble(blocks) else {
        return false;
    };
    map.is_connected()
        && map.conflicts().next().is_none()
        && range::unlisted(scanners, &map, &map.merged_points(0)).is_empty()
}
