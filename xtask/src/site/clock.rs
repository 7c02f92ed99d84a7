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
    /// `AOC_NOW` sets the time, but only for a mock, so that it cannot cause early requests to the
    /// real site.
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

/// Formats a time, as in `2020-12-17 05:00:00 UTC`.
pub(crate) fn format_time(time: SystemTime) -> String {
    humantime::format_rfc3339_seconds(time).to_string().replace('T', " ").replace('Z', " UTC")
}

/// Formats the time from `now` until `then` in its two largest units, as in `3m 30s`.
pub(crate) fn time_until(then: SystemTime, now: SystemTime) -> String {
    let seconds = then.duration_since(now).unwrap_or_default().as_secs_f64().ceil() as u64;
    let minutes = seconds / 60;
    let hours = minutes / 60;
    let days = hours / 24;
    if days > 0 {
        format!("{days}d {}h", hours % 24)
    } else if hours > 0 {
        format!("{hours}h {}m", minutes % 60)
    } else if minutes > 0 {
        format!("{minutes}m {}s", seconds % 60)
    } else {
        format!("{seconds}s")
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;

    #[test]
    fn a_wait_is_shown_in_its_two_largest_units() {
        let now = SystemTime::UNIX_EPOCH;
        for (seconds, shown) in [(59, "59s"), (60, "1m 0s"), (3725, "1h 2m"), (180_000, "2d 2h")] {
            assert_eq!(time_until(now + Duration::from_secs(seconds), now), shown);
        }
    }
}
