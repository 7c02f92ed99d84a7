//! The errors, and their messages.

use std::fmt;

use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, listed};

/// Two shared beacons are too few: a scanner could still turn around the line through them.
pub(crate) const LEAST_OVERLAP: usize = 3;

const MAX_AMBIGUITIES_NAMED: usize = 3;

const AS_IS_FAILS_TOO: &str = "--as-is has no answer either";

/// Why there is no answer. Scanners are named by the numbers in their headers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a list of scanners.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The scanners make a map, but the file looks like the puzzle's and breaks its promises. The
    /// error names the likeliest line. [`Solver::as_is`](crate::Solver::as_is) solves it anyway.
    #[error(transparent)]
    Damaged(InputError),
    /// The overlap asked for is below [`Solver::LEAST_OVERLAP`](crate::Solver::LEAST_OVERLAP).
    #[error("an overlap of {0} cannot determine a rotation; the least is {LEAST_OVERLAP}")]
    OverlapTooSmall(usize),
    /// Some scanners cannot be placed.
    #[error("{0}")]
    Unplaced(Box<Unplaced>),
    /// Two scanners overlap in a way that the map rules out.
    #[error(
        "the overlap of scanner {first} and scanner {second} ({shared} beacons) contradicts the \
         map: the other overlaps place them differently, so there is no single answer; {}",
        cause_of_contradiction(.damage.as_deref())
    )]
    #[non_exhaustive]
    Contradiction {
        /// The one that is earlier in the file.
        first: u32,
        /// The other.
        second: u32,
        /// How many beacons they share in that overlap.
        shared: usize,
        /// The likeliest line, if the file shows that it is damaged.
        damage: Option<Box<InputError>>,
    },
    /// The search reached [its limit](grid_geometry::Aligner::work_limit).
    #[error(
        "the search reached its limit at scanner {scanner}: there are too many possible matches to \
         try, because the scanners or beacons are very many or form a lattice; --search-limit raises the limit"
    )]
    #[non_exhaustive]
    SearchLimit {
        /// The scanner that it was working on.
        scanner: u32,
    },
}

impl DayError for Error {
    fn input_error(&self) -> Option<&InputError> {
        if let Self::Input(error) | Self::Damaged(error) = self { Some(error) } else { None }
    }
}

/// The scanners that cannot be placed in the first scanner's frame, and why.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unplaced {
    /// The scanners that are not placed.
    pub scanners: Vec<u32>,
    /// The scanners that overlap no other at all. This can include the first scanner, unless the
    /// report has only two.
    pub isolated: Vec<u32>,
    /// The pairs that would join two groups of scanners if they fitted in only one way.
    pub ambiguous: Vec<Ambiguity>,
    /// The likeliest line, if the file shows that it is damaged.
    pub damage: Option<InputError>,
    /// The scanners that list too few beacons to overlap anything.
    pub(super) sparse: Vec<u32>,
    /// The number of the file's first scanner.
    pub(super) first: u32,
    pub(super) min_overlap: usize,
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
        // Damage is the likely cause of everything else, so it comes first.
        if let Some(damage) = &self.damage {
            write!(f, "{}; ", describe_damage(damage))?;
        }

        // The reasons name the isolated scanners, so do not list the same ones here too.
        let are_all_isolated = self.isolated.ends_with(&self.scanners);
        if are_all_isolated {
            write!(f, "the map is not whole: ")?;
        } else {
            write!(f, "cannot place {}: ", listed("scanner", &self.scanners))?;
        }
        f.write_str(&self.reasons().join("; "))?;
        if let Some(advice) = self.advice() {
            write!(f, "; {advice}")?;
        }
        Ok(())
    }
}

impl Unplaced {
    /// Returns one or more clauses that say why the scanners are not placed.
    fn reasons(&self) -> Vec<String> {
        let min_overlap = self.min_overlap;
        let mut reasons = Vec::new();
        if !self.isolated.is_empty() {
            let isolated = listed("scanner", &self.isolated);
            let verb = if self.isolated.len() == 1 { "does" } else { "do" };
            reasons.push(format!(
                "{isolated} {verb} not share {min_overlap} beacons with any other scanner"
            ));
        }
        for Ambiguity { first, second, ways } in self.ambiguous.iter().take(MAX_AMBIGUITIES_NAMED) {
            let ways = if *ways == 2 { "two".to_owned() } else { ways.to_string() };
            reasons.push(format!(
                "scanner {second} fits scanner {first} in {ways} ways, so that overlap cannot be used"
            ));
        }
        if reasons.is_empty() {
            reasons.push(format!(
                "no chain of overlaps of {min_overlap} beacons joins them to scanner {}",
                self.first
            ));
        }
        reasons
    }

    /// Returns a clause that says what to check or to try, unless an ambiguity explains the error.
    fn advice(&self) -> Option<String> {
        if self.damage.is_some() {
            Some(AS_IS_FAILS_TOO.to_owned())
        } else if !self.sparse.is_empty() {
            let sparse = listed("scanner", &self.sparse);
            let verb = if self.sparse.len() == 1 { "lists" } else { "list" };
            Some(format!(
                "{sparse} {verb} fewer than {} beacons, so try a lower --min-overlap",
                self.min_overlap
            ))
        } else if !self.ambiguous.is_empty() {
            None
        } else if self.min_overlap > crate::MIN_OVERLAP {
            Some("try a lower --min-overlap".to_owned())
        } else {
            Some("a lost scanner, or a file that is cut off, can cause this".to_owned())
        }
    }
}

fn cause_of_contradiction(damage: Option<&InputError>) -> String {
    match damage {
        Some(damage) => format!("{}; {AS_IS_FAILS_TOO}", describe_damage(damage)),
        None => "a lost header, which merges two scanners, can cause this".to_owned(),
    }
}

fn describe_damage(damage: &InputError) -> String {
    let line = damage.location().map_or(0, |place| place.line());
    format!("the file is damaged, most likely at line {line}: {}", damage.message())
}
