//! The shuffle that this workspace's generators use. It is not a stable interface.

/// A Fisher-Yates shuffle that gives the same order on every target. `up_to(n)` must return a random
/// number in `0..=n`.
///
/// It matches fastrand's shuffle on a 64-bit target. That one draws a `usize`, so it gives a different
/// order on a 32-bit target.
pub fn shuffle<T>(items: &mut [T], mut up_to: impl FnMut(u64) -> u64) {
    for last in 1..items.len() {
        let other = up_to(last as u64) as usize;
        items.swap(last, other);
    }
}
