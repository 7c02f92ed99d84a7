//! The error that exits with status 2.

use std::fmt;

/// A mistake in the arguments that only the workspace could reveal. It exits 2, as clap's do.
#[derive(Debug)]
pub(crate) struct WrongUsage(pub(crate) String);

impl fmt::Display for WrongUsage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongUsage {}
