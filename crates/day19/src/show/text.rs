//! The explanation as text.

use std::fmt;

use grid_geometry::Point3;
use puzzle_kit::{counted, listed};

use super::explain::{Explanation, Farthest, Pair, PlacedScanner, SharedBeacons};

const MAX_PAIRS_LISTED: usize = 1000;
const PAIRS_IN_A_LINE: usize = 10;

impl fmt::Display for Explanation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(
            f,
            "To put a beacon x,y,z on the map, apply its scanner's rotation and add its position."
        )?;
        let groups = self.groups();
        for (index, group) in groups.iter().enumerate() {
            let title = group_title(group, index, groups.len());
            writeln!(f, "\n{title}, in the frame of scanner {}:", group[0].number)?;
            write_table(f, group)?;
        }

        write_overlaps(f, &self.overlaps)?;
        let whose = if groups.len() > 1 { " in the first group" } else { "" };
        writeln!(f, "Distinct beacons{whose}: {} (--json lists them)", self.beacons.len())?;
        if let Some(Farthest { scanners: [a, b], distance }) = self.farthest {
            writeln!(f, "Farthest pair: scanners {a} and {b}, {distance} apart")?;
        }
        if let Some(error) = &self.error {
            writeln!(f, "There is no answer: {error}.")?;
        }
        Ok(())
    }
}

fn group_title(group: &[&PlacedScanner], index: usize, groups: usize) -> String {
    if groups == 1 {
        return counted(group.len(), "scanner");
    }
    let numbers = Vec::from_iter(group.iter().map(|scanner| scanner.number));
    format!("Group {} of {groups} is {}", index + 1, listed("scanner", &numbers))
}

fn write_table(f: &mut fmt::Formatter<'_>, group: &[&PlacedScanner]) -> fmt::Result {
    let position = |scanner: &PlacedScanner| as_listed(scanner.position);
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

fn write_overlaps(f: &mut fmt::Formatter<'_>, overlaps: &[SharedBeacons]) -> fmt::Result {
    let mut pairs = Vec::from_iter(overlaps.iter().map(|pair| (pair.scanners, pair.ways)));
    pairs.sort_unstable();
    write!(f, "\nPairs of scanners that overlap: {}", pairs.len())?;
    match pairs.first() {
        Some(([a, b], _)) => writeln!(f, " (--pair {a},{b} lists the beacons that those share)")?,
        None => writeln!(f)?,
    }

    let (shown, others) = pairs.split_at(pairs.len().min(MAX_PAIRS_LISTED));
    let names = Vec::from_iter(shown.iter().map(|([a, b], _)| format!("{a},{b}")));
    let width = names.iter().map(String::len).max().unwrap_or(0);
    for line in names.chunks(PAIRS_IN_A_LINE) {
        for name in line {
            write!(f, "   {name:>width$}")?;
        }
        writeln!(f)?;
    }
    if !others.is_empty() {
        writeln!(f, "   and {} more (--json lists them)", others.len())?;
    }

    for ([a, b], ways) in pairs.iter().filter(|&&(_, ways)| ways > 1) {
        writeln!(f, "Scanners {a} and {b} fit in {ways} ways, so that overlap cannot be used.")?;
    }
    writeln!(f)
}

impl fmt::Display for Pair {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b] = self.scanners;
        let Some(second) = self.second else {
            return writeln!(
                f,
                "Scanners {a} and {b} do not overlap, and are in different groups."
            );
        };

        let shared = counted(self.beacons.len(), "beacon");
        write!(f, "Scanners {a} and {b} ")?;
        match self.ways {
            0 => writeln!(f, "share {shared} on the map, too few for an overlap.")?,
            1 => writeln!(f, "share {shared}.")?,
            ways => writeln!(f, "fit in {ways} ways. In this one, they share {shared}.")?,
        }
        let position = as_listed(second.translation);
        let rotation = second.orientation;
        writeln!(
            f,
            "From scanner {a}, scanner {b} is at {position} with the rotation {rotation}."
        )?;
        if self.beacons.is_empty() {
            return Ok(());
        }

        let mut rows = vec![self.scanners.map(|number| format!("Scanner {number} lists"))];
        rows.extend(self.beacons.iter().map(|twins| twins.map(as_listed)));
        let width = rows.iter().map(|[first, _]| first.len()).max().unwrap_or(0);
        writeln!(f)?;
        for [first, second] in &rows {
            writeln!(f, "   {first:width$}   {second}")?;
        }
        Ok(())
    }
}

/// Formats a point as a report does, so that a search of the file finds it.
fn as_listed<T: fmt::Display>(point: Point3<T>) -> String {
    let [x, y, z] = point.0;
    format!("{x},{y},{z}")
}
