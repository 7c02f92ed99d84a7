//! Why there is no answer, in types and in words.

use std::fmt;

use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, listed};

/// Two beacons leave a scanner free to turn about the line through them.
pub(crate) const LEAST_OVERLAP: usize = 3;

/// Why there is no answer. Scanners are named by the numbers in their headers.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a list of scanners.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The scanners make a map, but the file looks like the puzzle's and breaks its promises. This
    /// has the likeliest line. [`Solver::as_is`](crate::Solver::as_is) answers all the same.
    #[error(transparent)]
    Damaged(InputError),
    /// The overlap asked for is below [`Solver::LEAST_OVERLAP`](crate::Solver::LEAST_OVERLAP).
    #[error("an overlap of {0} cannot fix a rotation; the least is {LEAST_OVERLAP}")]
    OverlapTooSmall(usize),
    /// Some scanners cannot be placed.
    #[error("{0}")]
    Unplaced(Box<Unplaced>),
    /// Two scanners overlap in a way that the map rules out.
    #[error(
        "the overlap of scanner {first} and scanner {second} ({shared} beacons) contradicts the \
         map: the other overlaps place them differently, so there is no single answer; {}",
        cause(.damage.as_deref(), "a lost header, which runs two scanners together,")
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
        if let Self::Input(error) | Self::Damaged(error) = self { Some(error) } else { None }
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
    /// The likeliest line, if the file shows that it is damaged.
    pub damage: Option<InputError>,
    /// The scanners that list too few beacons to overlap anything.
    pub(super) sparse: Vec<u32>,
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
        if self.damage.is_none() && !self.sparse.is_empty() {
            let verb = if self.sparse.len() == 1 { "lists" } else { "list" };
            let sparse = listed("scanner", &self.sparse);
            reasons.push(format!(
                "{sparse} {verb} fewer than {min_overlap} beacons, so try a lower --min-overlap"
            ));
        } else if self.damage.is_some() || self.ambiguous.is_empty() {
            reasons.push(cause(self.damage.as_ref(), "a lost scanner, or a file that is cut off,"));
        }
        f.write_str(&reasons.join("; "))
    }
}

/// Why there is no map: the damage that the file shows, or else the `usual` cause.
fn cause(damage: Option<&InputError>, usual: &str) -> String {
    let Some(damage) = damage else { return format!("{usual} can cause this") };
    let line = damage.location().map_or(0, |place| place.line());
    let story = damage.message();
    format!(
        "the file is damaged, most likely at line {line}: {story}; --as-is has no answer either"
    )
}
