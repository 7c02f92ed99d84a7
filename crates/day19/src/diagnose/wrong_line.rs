//! Finds the one changed or lost line that explains why a scanner does not list a beacon.
//!
//! A *witness* is a line of another scanner that does list that beacon. The map turns it into the
//! line that the first scanner should have. If that scanner has a similar line, which no other
//! scanner confirms, the similar line is a typo. Otherwise the line was lost.

use std::cmp::Reverse;

use grid_geometry::{Assembly, Point3};
use rustc_hash::FxHashMap;

use super::damage::Damage;
use super::range::Unlisted;
use crate::parse::{Line, Scanners};

/// Returns the likeliest changed line, or else the likeliest lost one.
#[cold]
pub(super) fn find(
    scanners: &Scanners<'_>,
    map: &Assembly<3>,
    unlisted: &[Unlisted],
) -> Option<Damage> {
    let clues = Clues { scanners, map, unlisted, listings: listings(scanners, map) };
    clues.changed_line().or_else(|| clues.lost_line())
}

struct Clues<'a> {
    scanners: &'a Scanners<'a>,
    map: &'a Assembly<3>,
    unlisted: &'a [Unlisted],
    listings: FxHashMap<Point3<i64>, Listings>,
}

/// The lines that list one beacon of the map.
#[derive(Clone, Copy)]
struct Listings {
    first: Line,
    count: usize,
}

/// A line that may be a mistyped form of a beacon that its scanner lacks.
struct Typo {
    line: Line,
    /// What the line should read.
    expected: Point3<i64>,
    witnesses: Listings,
    changed_characters: usize,
}

impl Typo {
    /// A typo is likelier if it has more witnesses, and then if it changes fewer characters.
    fn likelihood(&self) -> (usize, Reverse<usize>) {
        (self.witnesses.count, Reverse(self.changed_characters))
    }
}

/// Returns the lines that list each beacon of the first scanner's group.
fn listings(scanners: &Scanners<'_>, map: &Assembly<3>) -> FxHashMap<Point3<i64>, Listings> {
    let mut listings = FxHashMap::default();
    for (scanner, placement) in map.placements().iter().enumerate() {
        if placement.root != 0 {
            continue;
        }
        for (index, beacon) in scanners.beacons(scanner).iter().enumerate() {
            let on_map = placement.transform.apply(beacon.map(i64::from));
            let line = Line::beacon(scanner, index);
            listings.entry(on_map).or_insert(Listings { first: line, count: 0 }).count += 1;
        }
    }
    listings
}

impl Clues<'_> {
    fn changed_line(&self) -> Option<Damage> {
        let typos = self.possible_typos();
        let best = typos.iter().max_by_key(|typo| typo.likelihood())?;

        let witness = best.witnesses.first;
        let witness_is_as_likely =
            typos.iter().any(|typo| typo.line == witness && typo.likelihood() == best.likelihood());
        let other = self.scanners.line_number(witness);
        let description = if witness_is_as_likely {
            format!("either this line or line {other} has changed: they are nearly the same beacon")
        } else {
            let [x, y, z] = best.expected.0;
            format!("this line should read {x},{y},{z}, to match the same beacon on line {other}")
        };
        Some(Damage { line: best.line, description })
    }

    fn possible_typos(&self) -> Vec<Typo> {
        let mut typos = Vec::new();
        for &Unlisted { scanner, beacon } in self.unlisted {
            let onto_map = self.map.placements()[scanner].transform;
            let expected = onto_map.inverse().apply(beacon);
            for (index, written) in self.scanners.beacons(scanner).iter().enumerate() {
                let written = written.map(i64::from);
                let is_confirmed = self.listings[&onto_map.apply(written)].count > 1;
                if !is_confirmed && are_similar(written, expected) {
                    typos.push(Typo {
                        line: Line::beacon(scanner, index),
                        expected,
                        witnesses: self.listings[&beacon],
                        changed_characters: (0..3)
                            .map(|axis| changed_characters(written[axis], expected[axis]))
                            .sum(),
                    });
                }
            }
        }
        typos
    }

    /// Blames the unlisted beacon that has the most witnesses.
    fn lost_line(&self) -> Option<Damage> {
        let &Unlisted { scanner, beacon } =
            self.unlisted.iter().max_by_key(|entry| self.listings[&entry.beacon].count)?;
        let witnesses = self.listings[&beacon];
        let number = self.scanners.numbers[scanner];
        let [x, y, z] = self.map.placements()[scanner].transform.inverse().apply(beacon).0;
        let loss = format!("scanner {number} has lost the line {x},{y},{z}");

        // A single witness may be wrong itself.
        if witnesses.count == 1 {
            let description =
                format!("either this line has changed, or {loss}, which is the same beacon");
            return Some(Damage { line: witnesses.first, description });
        }

        let other = self.scanners.line_number(witnesses.first);
        let mut description = format!("{loss}, the beacon of line {other}, which is in its range");
        if scanner == self.scanners.numbers.len() - 1 {
            description += ", so the file may be cut off here";
        }
        Some(Damage { line: self.scanners.last_line(scanner), description })
    }
}

/// Whether only one coordinate differs, or the coordinates are in another order.
fn are_similar(written: Point3<i64>, expected: Point3<i64>) -> bool {
    let differing_axes = (0..3).filter(|&axis| written[axis] != expected[axis]).count();
    let is_reordered = expected.0.iter().all(|coordinate| written.0.contains(coordinate));
    differing_axes == 1 || is_reordered
}

/// Counts the characters of two numbers that lie between their common start and their common end.
/// For example, -618 differs from 618 by 1 character, and from -68 by 1 too.
fn changed_characters(a: i64, b: i64) -> usize {
    let (a, b) = (a.to_string(), b.to_string());
    let same_start = a.bytes().zip(b.bytes()).take_while(|(a, b)| a == b).count();
    let (a, b) = (&a[same_start..], &b[same_start..]);
    let same_end = a.bytes().rev().zip(b.bytes().rev()).take_while(|(a, b)| a == b).count();
    a.len().max(b.len()) - same_end
}
