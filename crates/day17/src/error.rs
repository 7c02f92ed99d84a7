//! The limits of a run, and its errors.

use puzzle_kit::DayError;
use puzzle_kit::input::InputError;

pub(crate) const MAX_DIMS: u64 = 1_000_000;
pub(crate) const MAX_CYCLES: u64 = 10_000_000;

/// Why a run failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a seed.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The number of dimensions is below 2 or above [`Solver::MAX_DIMS`](crate::Solver::MAX_DIMS).
    #[error("the number of dimensions must be from 2 to {MAX_DIMS}, not {0}")]
    Dims(u64),
    /// The number of cycles is above [`Solver::MAX_CYCLES`](crate::Solver::MAX_CYCLES).
    #[error("cannot run {0} cycles: the limit is {MAX_CYCLES}")]
    Cycles(u64),
    /// The seed itself would not fit in the memory budget.
    #[error(
        "the seed needs more than the memory budget of {}; use a smaller \
         seed, or raise the budget with --memory",
        in_units(*budget)
    )]
    #[non_exhaustive]
    SeedOutOfMemory {
        /// The budget in bytes.
        budget: u64,
    },
    /// The next cycle would not fit in the memory budget.
    #[error(
        "stopped after cycle {reached} in {dims} dimensions: the next cycle needs more than the \
         memory budget of {}, or more than the system can provide; {}, or raise the budget \
         with --memory",
        in_units(*budget),
        advice(*reached)
    )]
    #[non_exhaustive]
    OutOfMemory {
        /// The number of dimensions.
        dims: u64,
        /// The last cycle that was finished.
        reached: u64,
        /// The budget in bytes.
        budget: u64,
    },
    /// The formula for the next cycle would not fit in the memory budget.
    #[error(
        "the formula stopped after cycle {reached}: the next cycle needs more than the memory \
         budget of {}, or more than the system can provide; {}, or raise the budget \
         with --memory",
        in_units(*budget),
        advice(*reached)
    )]
    #[non_exhaustive]
    FormulaOutOfMemory {
        /// The last cycle that was finished.
        reached: u64,
        /// The budget in bytes.
        budget: u64,
    },
}

/// The number of axes beyond the seed's two, if `dims` is within the limit.
pub(crate) fn extra_axes(dims: u64) -> Result<usize, Error> {
    if (2..=MAX_DIMS).contains(&dims) { Ok(dims as usize - 2) } else { Err(Error::Dims(dims)) }
}

impl DayError for Error {
    fn input_error(&self) -> Option<&InputError> {
        if let Self::Input(error) = self { Some(error) } else { None }
    }
}

fn advice(reached: u64) -> &'static str {
    if reached == 0 { "use a smaller seed" } else { "ask for fewer cycles" }
}

/// Formats `bytes` in the largest unit that divides it exactly, such as `2 GiB` or `1536 KiB`.
fn in_units(bytes: u64) -> String {
    for (size, unit) in [(1 << 30, "GiB"), (1 << 20, "MiB"), (1 << 10, "KiB")] {
        if bytes > 0 && bytes.is_multiple_of(size) {
            return format!("{} {unit}", bytes / size);
        }
    }
    format!("{bytes} bytes")
}
