//! Keeps requests a fixed time apart. A file holds the time of the last request, so this works
//! across runs too.

use std::fs;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use anyhow::Result;

use super::address::Address;
use crate::store::files;
use crate::store::lock::Lock;

const GAP: Duration = Duration::from_secs(3);

pub(super) struct Throttle {
    stamp: PathBuf,
}

impl Throttle {
    /// Returns `None` for a mock, which needs no throttle.
    pub(super) fn for_site(address: &Address, stamp: PathBuf) -> Option<Self> {
        if address.is_loopback() { None } else { Some(Self { stamp }) }
    }

    /// Sleeps for what is left of the gap, then stores the time as that of the last request.
    pub(super) fn wait(
        &self,
        now: impl Fn() -> SystemTime,
        sleep: impl Fn(Duration),
    ) -> Result<()> {
        // Held through the sleep, or two processes would wake together.
        let _lock = Lock::on(&self.stamp)?;
        if let Ok(text) = fs::read_to_string(&self.stamp)
            && let Ok(last) = humantime::parse_rfc3339(&text)
        {
            // If the clock was set back, no time has passed.
            let passed = now().duration_since(last).unwrap_or_default();
            sleep(GAP.saturating_sub(passed));
        }
        files::write(&self.stamp, &humantime::format_rfc3339(now()).to_string())
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;

    #[test]
    fn requests_stay_a_fixed_gap_apart_across_runs() {
        let folder = tempfile::tempdir().unwrap();
        let address = Address::parse("https://site.invalid").unwrap();
        let clock = Cell::new(SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30));
        // The seconds slept for a request that is made `idle` seconds after the one before.
        let slept_after = |idle: i64| {
            let span = Duration::from_secs(idle.unsigned_abs());
            let start = if idle < 0 { clock.get() - span } else { clock.get() + span };
            clock.set(start);
            let throttle = Throttle::for_site(&address, folder.path().join("stamp")).unwrap();
            let sleep = |time| clock.set(clock.get() + time);
            throttle.wait(|| clock.get(), sleep).unwrap();
            clock.get().duration_since(start).unwrap().as_secs()
        };
        assert_eq!([0, 0, 0, 1, 60, -3600].map(slept_after), [0, 3, 3, 2, 0, 3]);
    }

    #[test]
    fn another_run_is_kept_out_during_the_sleep() {
        let folder = tempfile::tempdir().unwrap();
        let throttle = Throttle { stamp: folder.path().join("stamp") };
        let kept_out = Cell::new(false);
        let try_to_enter = |_| {
            let lock = fs::File::open(folder.path().join(".stamp.lock")).unwrap();
            kept_out.set(lock.try_lock().is_err());
        };
        for _ in 0..2 {
            throttle.wait(|| SystemTime::UNIX_EPOCH, try_to_enter).unwrap();
        }
        assert!(kept_out.get());
    }

    #[test]
    fn a_mock_is_not_throttled() {
        let address = Address::parse("http://127.0.0.1:8080").unwrap();
        assert!(Throttle::for_site(&address, PathBuf::new()).is_none());
    }
}
