//! Whether a map can be trusted and, if it cannot, why.

mod damage;
mod error;
mod lost_header;
mod range;

use grid_geometry::{AlignError, Assembly};
use puzzle_kit::input::InputError;

pub(crate) use error::LEAST_OVERLAP;
pub use error::{Ambiguity, Error, Unplaced};

use crate::parse::{Line, Scanners};
use crate::{Map, Solver};

/// Refuses a map that contradicts itself, leaves a scanner out, or comes from a damaged file.
pub(crate) fn check(scanners: &Scanners<'_>, map: &Map, solver: &Solver<'_>) -> Result<(), Error> {
    let Solver { min_overlap, as_is, .. } = *solver;
    let Map { assembly: map, beacons } = map;
    let cause = || if as_is { None } else { damage::behind_failure(scanners, min_overlap) };
    if let Some(conflict) = map.conflicts().next() {
        return Err(Error::Contradiction {
            first: scanners.numbers[conflict.from],
            second: scanners.numbers[conflict.to],
            shared: conflict.shared,
            damage: cause().map(|damage| Box::new(scanners.blame(damage.line, damage.story))),
        });
    }
    if !map.is_connected() {
        let damage = cause().map(|damage| scanners.blame(damage.line, damage.story));
        return Err(Error::Unplaced(Box::new(unplaced(scanners, map, min_overlap, damage))));
    }
    if !as_is && let Some(damage) = damage::in_whole_map(scanners, map, beacons, min_overlap) {
        let message = format!(
            "the file is damaged: {}; save it again, or --as-is answers for it as it stands",
            damage.story
        );
        return Err(Error::Damaged(scanners.blame(damage.line, message)));
    }
    Ok(())
}

/// The aligner's error, in the puzzle's terms.
pub(crate) fn failed_search(scanners: &Scanners<'_>, error: AlignError) -> Error {
    match error {
        AlignError::RepeatedPoint { set, first, second, .. } => {
            scanners.blame_repeat(Line::beacon(set, first), Line::beacon(set, second)).into()
        }
        AlignError::TooMuchWork { set, .. } => {
            Error::SearchLimit { scanner: scanners.numbers[set] }
        }
        other => unreachable!("32-bit coordinates and a checked overlap rule this out: {other}"),
    }
}

fn unplaced(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    min_overlap: usize,
    damage: Option<InputError>,
) -> Unplaced {
    let numbers = &scanners.numbers;
    let group = |scanner: usize| map.placements()[scanner].root;
    let mut overlaps_any = vec![false; numbers.len()];
    for overlap in map.overlaps() {
        overlaps_any[overlap.from] = true;
        overlaps_any[overlap.to] = true;
    }
    let those = |wanted: &dyn Fn(usize) -> bool| {
        (0..numbers.len()).filter(|&index| wanted(index)).map(|index| numbers[index]).collect()
    };
    let between_groups = map.ambiguities().filter(|ways| group(ways[0].from) != group(ways[0].to));
    Unplaced {
        scanners: those(&|scanner| group(scanner) != 0),
        // With two scanners, saying it of the second says it all.
        isolated: those(&|scanner| !overlaps_any[scanner] && (scanner > 0 || numbers.len() > 2)),
        ambiguous: between_groups
            .map(|ways| Ambiguity {
                first: numbers[ways[0].from],
                second: numbers[ways[0].to],
                ways: ways.len(),
            })
            .collect(),
        damage,
        sparse: those(&|scanner| scanners.beacons(scanner).len() < min_overlap),
        first: numbers[0],
        min_overlap,
    }
}
