//! Why there is no map.

use std::fmt;

use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, listed};

use crate::Solver;

/// Why there is no map. Scanners are named by the numbers in their headers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a list of scanners.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The overlap asked for is below [`Solver::LEAST_OVERLAP`].
    #[error("an overlap of {0} cannot fix a rotation; the least is {least}", least = Solver::LEAST_OVERLAP)]
    OverlapTooSmall(usize),
    /// Some scanners cannot be placed.
    #[error("{0}")]
    Unplaced(Box<Unplaced>),
    /// Two scanners overlap in a way that the map rules out.
    #[error(
        "the overlap of scanner {first} and scanner {second} ({shared} beacons) contradicts the \
         map: the other overlaps place them differently, so there is no single answer; a lost \
         header, which runs two scanners together, can cause this"
    )]
    #[non_exhaustive]
    Contradiction {
        /// The one that is earlier in the file.
        first: u32,
        /// The other.
        second: u32,
        /// How many beacons they share in that overlap.
        shared: usize,
    },
    /// The search reached [its limit](grid_geometry::Aligner::work_limit).
    #[error(
        "the search reached its limit at scanner {scanner}: the scanners or beacons are so many, or \
         so like a lattice, that they match in too many ways to try; --search-limit raises the limit"
    )]
    #[non_exhaustive]
    SearchLimit {
        /// The scanner that it was working on.
        scanner: u32,
    },
}

impl DayError for Error {
    fn input_error(&self) -> Option<&InputError> {
        if let Self::Input(error) = self { Some(error) } else { None }
    }
}

/// The scanners that nothing places in the first one's frame, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unplaced {
    /// The scanners that are not placed.
    pub scanners: Vec<u32>,
    /// The scanners that overlap no other at all. The first is listed too, if it is one of
    /// more than two.
    pub isolated: Vec<u32>,
    /// The pairs that would join two groups of scanners if they fitted in only one way.
    pub ambiguous: Vec<Ambiguity>,
    /// The scanners that list too few beacons to overlap anything.
    pub(crate) sparse: Vec<u32>,
    pub(crate) first: u32,
    pub(crate) min_overlap: usize,
}

/// Two scanners that fit each other in several ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Ambiguity {
    /// The one that is earlier in the file.
    pub first: u32,
    /// The other.
    pub second: u32,
    /// In how many ways.
    pub ways: usize,
}

impl fmt::Display for Unplaced {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { first, min_overlap, .. } = self;
        // Where they are just the isolated ones, naming them once is enough.
        if !self.isolated.ends_with(&self.scanners) {
            write!(f, "cannot place {}: ", listed("scanner", &self.scanners))?;
        } else {
            write!(f, "the map is not whole: ")?;
        }
        let mut reasons = Vec::new();
        if !self.isolated.is_empty() {
            let verb = if self.isolated.len() == 1 { "overlaps" } else { "overlap" };
            reasons.push(format!(
                "{} {verb} no other in {min_overlap} beacons",
                listed("scanner", &self.isolated)
            ));
        }
        reasons.extend(self.ambiguous.iter().take(3).map(|Ambiguity { first, second, ways }| {
            let ways = if *ways == 2 { "two".to_owned() } else { ways.to_string() };
            format!("scanner {second} fits scanner {first} in {ways} ways, which places nothing")
        }));
        if reasons.is_empty() {
            reasons.push(format!(
                "no chain of overlaps of {min_overlap} beacons joins them to scanner {first}"
            ));
        }
        if !self.sparse.is_empty() {
            let verb = if self.sparse.len() == 1 { "lists" } else { "list" };
            let sparse = listed("scanner", &self.sparse);
            reasons.push(format!(
                "{sparse} {verb} fewer than {min_overlap} beacons, so try a lower --min-overlap"
            ));
        } else if self.ambiguous.is_empty() {
            reasons.push("a changed digit or a lost line can cause this".to_owned());
        }
        f.write_str(&reasons.join("; "))
    }
}
