//! The shuffle that this workspace's generators use. It is not a stable interface.

/// A Fisher-Yates shuffle that gives the same order on every target. `up_to(n)` must return a
/// random number in `0..=n`.
///
/// It matches fastrand's shuffle on a 64-bit target. That one draws a `usize`, so it gives a
/// different order on a 32-bit target.
pub fn shuffle<T>(items: &mut [T], mut up_to: impl FnMut(u64) -> u64) {
    for last in 1..items.len() {
        let other = up_to(last as u64) as usize;
        items.swap(last, other);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[cfg(target_pointer_width = "64")]
    fn the_order_is_that_of_fastrand() {
        let mut expected = Vec::from_iter(0..50);
        let mut items = expected.clone();
        fastrand::Rng::with_seed(1).shuffle(&mut expected);

        let mut rng = fastrand::Rng::with_seed(1);
        shuffle(&mut items, |last| rng.u64(..=last));
        assert_eq!(items, expected);
    }
}
