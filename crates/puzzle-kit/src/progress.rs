//! How a solver that prints nothing tells its caller that it is still at work.

use std::fmt;

type Listener<'a> = &'a (dyn Fn(&str, u64, u64) + Sync);

/// Where a solver reports how far it is. The default listens to nothing.
#[derive(Clone, Copy, Default)]
pub struct Progress<'a>(Option<Listener<'a>>);

impl<'a> Progress<'a> {
    /// Reports to `listener`, which gets the name of a stage, the work done in it and its total.
    pub fn new(listener: &'a (dyn Fn(&str, u64, u64) + Sync)) -> Self {
        Self(Some(listener))
    }

    /// Says that `done` of the `total` steps of `stage` are finished.
    #[inline]
    pub fn report(self, stage: &str, done: usize, total: usize) {
        if let Some(listener) = self.0 {
            listener(stage, done as u64, total as u64);
        }
    }
}

impl fmt::Debug for Progress<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Progress").field("listening", &self.0.is_some()).finish()
    }
}
