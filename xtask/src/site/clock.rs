//! The time, which decides when a puzzle opens and a lockout ends.

use std::env;
use std::time::SystemTime;

use anyhow::{Context, Result};

use super::address::Address;

pub(super) enum Clock {
    System,
    Fixed(SystemTime),
}

impl Clock {
    /// `AOC_NOW` sets the time, but only for a mock, so it cannot be used to pester the real site.
    pub(super) fn for_site(address: &Address) -> Result<Self> {
        match env::var("AOC_NOW") {
            Ok(now) if address.is_loopback() => {
                let now = now.parse().ok().and_then(crate::store::document::system_time);
                Ok(Self::Fixed(now.context("AOC_NOW must be a time, as in 2020-12-01T05:00:00Z")?))
            }
            _ => Ok(Self::System),
        }
    }

    pub(super) fn now(&self) -> SystemTime {
        match self {
            Self::System => SystemTime::now(),
            Self::Fixed(now) => *now,
        }
    }
}

/// As in `2020-12-17 05:00:00 UTC`.
pub(crate) fn moment(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string().replace('T', " ").replace('Z', " UTC")
}

/// As in `3m 30s`: the two largest units.
pub(crate) fn time_until(then: SystemTime, now: SystemTime) -> String {
    let seconds = then.duration_since(now).unwrap_or_default().as_secs_f64().ceil() as u64;
    let (minutes, hours, days) = (seconds / 60, seconds / 3600, seconds / 86_400);
    match (days, hours, minutes) {
        (1.., ..) => format!("{days}d {}h", hours % 24),
        (_, 1.., _) => format!("{hours}h {}m", minutes % 60),
        (.., 1..) => format!("{minutes}m {}s", seconds % 60),
        _ => format!("{seconds}s"),
    }
}
