//! Notices a damaged file that still makes a map, and names the likeliest line.
//!
//! A scanner lists every beacon within 1000 of it on each axis. So if the map has a beacon in the
//! range of a scanner that does not list it, one of the two is wrong: a digit has changed, a line is
//! lost, or a lost header has run two scanners' beacons together.

use std::cmp::Reverse;

use grid_geometry::{Assembly, Point3};
use puzzle_kit::Note;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Scanners;
use crate::parse::line_of_beacon;

const RANGE: u32 = 1000;

/// So many unseen beacons are looked for, and the first few are traced back to a line.
const MOST_UNSEEN: usize = 10_000;
const MOST_CLUES: usize = 200;

/// A line of the file, as a scanner's index and the index of a beacon in its block.
type Listing = (usize, usize);

/// `beacons` are those of the `map`, in any order.
pub(crate) fn check(
    input: &str,
    scanners: &Scanners,
    map: &Assembly<3>,
    beacons: &mut [Point3<i64>],
) -> Option<Note> {
    let unseen = map.unseen_points(0, beacons, RANGE, MOST_UNSEEN);
    // A file with larger coordinates is not from the puzzle, and its scanners may have no one range.
    let mut coordinates = scanners.iter().flat_map(|(_, own)| own).flat_map(|beacon| beacon.0);
    if unseen.is_empty() || coordinates.any(|at| at.unsigned_abs() > RANGE) {
        return None;
    }
    let clues = Clues::new(scanners, map, unseen);
    let story = clues
        .divided_block(input)
        .or_else(|| clues.changed_line(input))
        .or_else(|| clues.long_block(input))
        .or_else(|| clues.lost_line(input))?;
    Some(Note::new(format!(
        "the file is probably damaged, since a scanner does not list a beacon that is in its range: {story}"
    )))
}

struct Clues<'a> {
    numbers: &'a [u32],
    blocks: Vec<&'a [Point3]>,
    map: &'a Assembly<3>,
    /// Scanners, each with a beacon of the map that it should list.
    unseen: Vec<(usize, Point3<i64>)>,
    /// Those beacons.
    disputed: FxHashSet<Point3<i64>>,
    /// For each beacon of the map, its first listing and how many it has.
    listings: FxHashMap<Point3<i64>, (Listing, usize)>,
}

impl<'a> Clues<'a> {
    #[cold]
    fn new(
        scanners: &'a Scanners,
        map: &'a Assembly<3>,
        mut unseen: Vec<(usize, Point3<i64>)>,
    ) -> Self {
        let disputed = unseen.iter().map(|&(_, beacon)| beacon).collect();
        unseen.truncate(MOST_CLUES);
        let blocks = scanners.iter().map(|(_, beacons)| beacons).collect();
        let mut this = Self {
            numbers: &scanners.numbers,
            blocks,
            map,
            unseen,
            disputed,
            listings: FxHashMap::default(),
        };
        for scanner in 0..this.blocks.len() {
            for index in 0..this.blocks[scanner].len() {
                let beacon = this.on_map((scanner, index));
                this.listings.entry(beacon).or_insert(((scanner, index), 0)).1 += 1;
            }
        }
        this
    }

    fn on_map(&self, (scanner, index): Listing) -> Point3<i64> {
        self.map.placements()[scanner].transform.apply(self.blocks[scanner][index].map(i64::from))
    }

    /// How many scanners list the same beacon, this one included.
    fn witnesses(&self, listing: Listing) -> usize {
        self.listings[&self.on_map(listing)].1
    }

    fn is_doubtful(&self, listing: Listing) -> bool {
        self.witnesses(listing) == 1 && self.disputed.contains(&self.on_map(listing))
    }

    /// A block whose doubtful beacons are several, and all before or all after those that other
    /// scanners confirm, is two blocks.
    fn divided_block(&self, input: &str) -> Option<String> {
        let seam_in = |scanner: usize| {
            let those = |wanted: &dyn Fn(Listing) -> bool| {
                Vec::from_iter(
                    (0..self.blocks[scanner].len()).filter(|&index| wanted((scanner, index))),
                )
            };
            let (doubtful, confirmed) =
                (those(&|it| self.is_doubtful(it)), those(&|it| self.witnesses(it) > 1));
            let gaps =
                [(confirmed.last()?, doubtful.first()?), (doubtful.last()?, confirmed.first()?)];
            let (&before, &after) = gaps.into_iter().find(|(before, after)| before < after)?;
            (doubtful.len() >= 3).then_some((doubtful.len(), scanner, before, after))
        };
        let (_, scanner, before, after) = (0..self.blocks.len()).filter_map(seam_in).max()?;
        Some(self.lost_header(input, scanner, before, after))
    }

    /// So is a block that is half as long again as the average.
    fn long_block(&self, input: &str) -> Option<String> {
        let lengths = self.blocks.iter().map(|block| block.len());
        let (longest, scanner) = lengths.clone().zip(0..).max()?;
        let is_long = 2 * longest * self.blocks.len() > 3 * lengths.sum::<usize>() && longest > 1;
        is_long.then(|| self.lost_header(input, scanner, 0, longest - 1))
    }

    /// The header belongs somewhere between the beacons with the indices `before` and `after`.
    fn lost_header(&self, input: &str, scanner: usize, before: usize, after: usize) -> String {
        // The blank line above it may still be there. Otherwise the halves are about equal.
        let middle = (self.blocks[scanner].len() / 2).clamp(before + 1, after);
        let [first, middle, last] =
            [before, middle, after].map(|index| line_of_beacon(input, scanner, index));
        let blank = input.lines().take(last).skip(first).position(|line| line.trim().is_empty());
        format!(
            "a header seems to be lost at about line {}, among the beacons of scanner {}",
            blank.map_or(middle, |blank| first + blank + 2),
            self.numbers[scanner]
        )
    }

    /// A scanner that lacks a beacon, but alone lists one that differs in a single coordinate.
    fn changed_line(&self, input: &str) -> Option<String> {
        let suspects = self.unseen.iter().flat_map(|&(scanner, beacon)| {
            let expected = self.map.placements()[scanner].transform.inverse().apply(beacon);
            let alone = (0..self.blocks[scanner].len())
                .filter(move |&index| self.witnesses((scanner, index)) == 1);
            alone.filter_map(move |index| {
                let found = self.blocks[scanner][index].map(i64::from);
                let mut differing = (0..3).filter(|&axis| found[axis] != expected[axis]);
                let axis = differing.next().filter(|_| differing.next().is_none())?;
                // Where two scanners only contradict each other, the smaller slip is the likelier.
                let likelihood = (
                    self.listings[&beacon].1,
                    Reverse(changed_characters(found[axis], expected[axis])),
                );
                Some((likelihood, (scanner, index), expected, beacon))
            })
        });
        let suspects = Vec::from_iter(suspects);
        let &(likelihood, (scanner, index), expected, beacon) =
            suspects.iter().max_by_key(|suspect| suspect.0)?;
        let ((other, other_index), _) = self.listings[&beacon];
        let (line, other_line) =
            (line_of_beacon(input, scanner, index), line_of_beacon(input, other, other_index));
        let is_a_tie = suspects
            .iter()
            .any(|suspect| (suspect.0, suspect.1) == (likelihood, (other, other_index)));
        let [x, y, z] = expected.0;
        Some(match is_a_tie {
            true => format!(
                "line {line} or line {other_line} seems to be mistyped, as they are nearly the same beacon"
            ),
            false => format!(
                "line {line} is the likeliest, and by line {other_line} it would read {x},{y},{z}"
            ),
        })
    }

    fn lost_line(&self, input: &str) -> Option<String> {
        let &(scanner, beacon) =
            self.unseen.iter().max_by_key(|(_, beacon)| self.listings[beacon].1)?;
        let ((other, index), _) = self.listings[&beacon];
        let (line, [x, y, z]) = (
            line_of_beacon(input, other, index),
            self.map.placements()[scanner].transform.inverse().apply(beacon).0,
        );
        Some(format!(
            "either line {line} is wrong, or scanner {} has lost the line {x},{y},{z}",
            self.numbers[scanner]
        ))
    }
}

/// How many characters differ between two numbers that are written with their ends aligned.
fn changed_characters(a: i64, b: i64) -> usize {
    let digits = |number: i64| format!("{:4}", number.abs()).into_bytes();
    usize::from((a < 0) != (b < 0))
        + digits(a).iter().zip(digits(b)).filter(|(a, b)| **a != *b).count()
}
