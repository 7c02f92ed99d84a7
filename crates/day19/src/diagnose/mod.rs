//! Checks whether a map can be trusted, and explains why if it cannot.

mod damage;
mod error;
mod lost_header;
mod range;
mod wrong_line;

use grid_geometry::{AlignError, Assembly};
use puzzle_kit::input::InputError;

pub(crate) use error::LEAST_OVERLAP;
pub use error::{Ambiguity, Error, Unplaced};

use crate::parse::{Line, Scanners};
use crate::{Map, Solver};

/// Refuses a map that contradicts itself, leaves a scanner out, or comes from a damaged file.
pub(crate) fn check(scanners: &Scanners<'_>, map: &Map, solver: &Solver<'_>) -> Result<(), Error> {
    let Solver { min_overlap, as_is, .. } = *solver;
    let Map { assembly, beacons } = map;
    let damage_behind_failure = || {
        if as_is {
            return None;
        }
        let damage = damage::behind_failure(scanners, min_overlap)?;
        Some(scanners.error_at(damage.line, damage.description))
    };

    if let Some(conflict) = assembly.conflicts().next() {
        return Err(Error::Contradiction {
            first: scanners.numbers[conflict.from],
            second: scanners.numbers[conflict.to],
            shared: conflict.shared,
            damage: damage_behind_failure().map(Box::new),
        });
    }
    if !assembly.is_connected() {
        let unplaced = unplaced(scanners, assembly, min_overlap, damage_behind_failure());
        return Err(Error::Unplaced(Box::new(unplaced)));
    }
    if !as_is && let Some(damage) = damage::in_whole_map(scanners, assembly, beacons, min_overlap) {
        let message = format!(
            "the file is damaged: {}; save it again, or use --as-is to solve it as it is",
            damage.description
        );
        return Err(Error::Damaged(scanners.error_at(damage.line, message)));
    }
    Ok(())
}

/// Translates the aligner's error into the puzzle's terms.
pub(crate) fn failed_search(scanners: &Scanners<'_>, error: AlignError) -> Error {
    match error {
        AlignError::RepeatedPoint { set, first, second, .. } => {
            scanners.repeat_error(Line::beacon(set, first), Line::beacon(set, second)).into()
        }
        AlignError::TooMuchWork { set, .. } => {
            Error::SearchLimit { scanner: scanners.numbers[set] }
        }
        other => unreachable!("32-bit coordinates and a checked overlap rule this out: {other}"),
    }
}

/// Lists the scanners that are not in the first scanner's group, with the possible reasons.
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

    let mut unplaced = Unplaced {
        scanners: Vec::new(),
        isolated: Vec::new(),
        ambiguous: Vec::new(),
        damage,
        sparse: Vec::new(),
        first: numbers[0],
        min_overlap,
    };
    for (scanner, &number) in numbers.iter().enumerate() {
        if group(scanner) != 0 {
            unplaced.scanners.push(number);
        }
        // If there are only two scanners, it is enough to say that the second is isolated.
        if !overlaps_any[scanner] && (scanner > 0 || numbers.len() > 2) {
            unplaced.isolated.push(number);
        }
        if scanners.beacons(scanner).len() < min_overlap {
            unplaced.sparse.push(number);
        }
    }
    for ways in map.ambiguities() {
        let (from, to) = (ways[0].from, ways[0].to);
        if group(from) != group(to) {
            let (first, second) = (numbers[from], numbers[to]);
            unplaced.ambiguous.push(Ambiguity { first, second, ways: ways.len() });
        }
    }
    unplaced
}
