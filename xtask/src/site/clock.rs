//! The time, which decides when a puzzle opens and a lockout ends.

use std::env;

use anyhow::{Context, Result};
use jiff::Timestamp;

use super::address::Address;

pub(super) enum Clock {
    System,
    Fixed(Timestamp),
}

impl Clock {
    /// `AOC_NOW` sets the time, but only for a mock, so it cannot be used to pester the real site.
    pub(super) fn for_site(address: &Address) -> Result<Self> {
        match env::var("AOC_NOW") {
            Ok(now) if address.is_loopback() => Ok(Self::Fixed(now.parse().context("AOC_NOW")?)),
            _ => Ok(Self::System),
        }
    }

    pub(super) fn now(&self) -> Timestamp {
        match self {
            Self::System => Timestamp::now(),
            Self::Fixed(now) => *now,
        }
    }
}

/// As in `2020-12-17 05:00:00 UTC`.
pub(crate) fn moment(time: Timestamp) -> String {
    time.strftime("%Y-%m-%d %H:%M:%S UTC").to_string()
}

/// As in `3m 30s`: the two largest units.
pub(crate) fn time_until(then: Timestamp, now: Timestamp) -> String {
    let seconds = then.as_second() - now.as_second();
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    match (days, hours, minutes) {
        (1.., ..) => format!("{days}d {}h", hours % 24),
        (_, 1.., _) => format!("{hours}h {}m", minutes % 60),
        (.., 1..) => format!("{minutes}m {}s", seconds % 60),
        _ => format!("{seconds}s"),
    }
}
