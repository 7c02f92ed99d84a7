//! The errors of an alignment.

use core::fmt;

/// Why an [`Aligner`](super::Aligner) gave no result. Sets and points are named by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum AlignError {
    /// Fewer than 2 shared points were asked for. Any two sets can be made to share one point.
    MinSharedTooSmall,
    /// A set has the same point twice.
    #[non_exhaustive]
    RepeatedPoint {
        /// Which set.
        set: usize,
        /// The index of the point's first occurrence.
        first: usize,
        /// The index at which it is repeated.
        second: usize,
    },
    /// A coordinate does not fit in an `i32`.
    #[non_exhaustive]
    OutOfRange {
        /// Which set.
        set: usize,
        /// Which of its points.
        point: usize,
    },
    /// The search reached its [limit](super::Aligner::work_limit).
    #[non_exhaustive]
    TooMuchWork {
        /// The set that it was working on.
        set: usize,
    },
}

impl fmt::Display for AlignError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::MinSharedTooSmall => f.write_str("an overlap must have at least 2 points"),
            Self::RepeatedPoint { set, first, second } => {
                write!(f, "points {first} and {second} of set {set} are the same")
            }
            Self::OutOfRange { set, point } => {
                write!(f, "point {point} of set {set} has a coordinate that does not fit in an i32")
            }
            Self::TooMuchWork { set } => {
                write!(
                    f,
                    "the search reached its limit at set {set}: the points are too many or too \
                     regular; a higher `work_limit` may let it finish"
                )
            }
        }
    }
}

impl core::error::Error for AlignError {}
