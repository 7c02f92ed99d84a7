//! Skipping ahead in a process that repeats.
//!
//! These functions use Brent's method: keep one checkpoint, compare every later state with it, and
//! replace it with the current state after 1, 2, 4, 8, ... steps. Sooner or later the checkpoint is
//! inside the cycle, and is kept long enough for the process to return to it.

/// Returns the state after `steps` calls of `step`, skipping the calls that only repeat a cycle.
///
/// `step` must always give the same result for the same state. It is called at most `steps` times,
/// and at most four times as often as there are different states on the way. Only one earlier
/// state is kept. If no state ever comes back, every step is taken.
///
/// ```
/// // The last two digits of 2 to the power of a trillion.
/// let digits = puzzle_kit::state_after(1, 1_000_000_000_000, |digits| digits * 2 % 100);
/// assert_eq!(digits, 76);
/// ```
pub fn state_after<S: Clone + PartialEq>(start: S, steps: u64, mut step: impl FnMut(&S) -> S) -> S {
    let mut checkpoint = start.clone();
    let mut done_at_checkpoint = 0;
    let mut state = start;
    for done in 1..=steps {
        state = step(&state);
        if state == checkpoint {
            let period = done - done_at_checkpoint;
            let left_over = (steps - done) % period;
            return (0..left_over).fold(state, |state, _| step(&state));
        }
        if done.is_power_of_two() {
            checkpoint = state.clone();
            done_at_checkpoint = done;
        }
    }
    state
}

/// Adds up the results of `steps` calls of `step`, skipping the calls that only repeat a cycle.
///
/// This is for a state that never repeats as a whole, such as a growing tower. `step` changes the
/// state and returns what it gained, such as height. `key` picks the part that does repeat, such as
/// the shape of the top and the next piece. It must hold everything that decides the next gain and
/// the next key: **a key that leaves something out can give a wrong total**.
///
/// `step` is called at most `steps` times, and at most four times as often as there are different
/// keys on the way. Only one earlier key is kept.
///
/// # Errors
///
/// If the total does not fit in an `i64`. The sums on the way there need not fit.
///
/// ```
/// // A pile gains 3 when its height is even and 5 when it is odd.
/// let grow = |height: &mut i64| {
///     let gain = if *height % 2 == 0 { 3 } else { 5 };
///     *height += gain;
///     gain
/// };
/// let total = puzzle_kit::total_after(0, 1_000_000_000_001, |height| height % 2, grow);
/// assert_eq!(total, Ok(4_000_000_000_003));
/// ```
pub fn total_after<S, K: PartialEq>(
    start: S,
    steps: u64,
    mut key: impl FnMut(&S) -> K,
    mut step: impl FnMut(&mut S) -> i64,
) -> Result<i64, OverflowError> {
    let mut checkpoint = key(&start);
    let mut done_at_checkpoint = 0;
    let mut total_at_checkpoint = 0;
    let mut state = start;
    // Even `u64::MAX` gains of the largest size fit in an i128.
    let mut total = 0_i128;
    for done in 1..=steps {
        total += i128::from(step(&mut state));
        let current = key(&state);
        if current == checkpoint {
            let period = done - done_at_checkpoint;
            let gain_per_period = total - total_at_checkpoint;
            let steps_left = steps - done;
            total += i128::from(steps_left / period) * gain_per_period;
            for _ in 0..steps_left % period {
                total += i128::from(step(&mut state));
            }
            break;
        }
        if done.is_power_of_two() {
            checkpoint = current;
            done_at_checkpoint = done;
            total_at_checkpoint = total;
        }
    }
    i64::try_from(total).map_err(|_| OverflowError { total })
}

/// The result of [`total_after`] does not fit in an `i64`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the total, {total}, does not fit in an i64")]
pub struct OverflowError {
    total: i128,
}

/// Where a process starts to repeat.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cycle {
    /// The number of steps to the first state that comes back.
    pub start: u64,
    /// The number of steps after which that state comes back.
    pub length: u64,
}

/// Finds the cycle that repeated calls of `step` lead into. It runs forever if no state comes back.
///
/// ```
/// // 1, 2, 4, 8, 6, 2, ...
/// let cycle = puzzle_kit::find_cycle(1, |digit| digit * 2 % 10);
/// assert_eq!((cycle.start, cycle.length), (1, 4));
/// ```
pub fn find_cycle<S: Clone + PartialEq>(start: S, mut step: impl FnMut(&S) -> S) -> Cycle {
    let mut checkpoint = start.clone();
    let mut done_at_checkpoint = 0;
    let mut state = step(&start);
    let mut done = 1_u64;
    while state != checkpoint {
        if done.is_power_of_two() {
            checkpoint = state.clone();
            done_at_checkpoint = done;
        }
        state = step(&state);
        done += 1;
    }

    // Two states that are one length apart first meet where the cycle starts.
    let mut cycle = Cycle { start: 0, length: done - done_at_checkpoint };
    let mut ahead = (0..cycle.length).fold(start.clone(), |state, _| step(&state));
    let mut behind = start;
    while behind != ahead {
        behind = step(&behind);
        ahead = step(&ahead);
        cycle.start += 1;
    }
    cycle
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    /// A process that visits 0, 1, 2, ... and jumps back to `lead_in` after the last state.
    struct Process {
        lead_in: u64,
        states: u64,
    }

    impl Process {
        fn random(rng: &mut Rng) -> Self {
            let states = rng.u64(1..70);
            Self { lead_in: rng.u64(..states), states }
        }

        fn next(&self, state: u64) -> u64 {
            if state + 1 == self.states { self.lead_in } else { state + 1 }
        }
    }

    #[test]
    fn the_state_and_the_cycle_are_those_of_taking_every_step() {
        let mut rng = Rng::with_seed(1);
        for _ in 0..5000 {
            let process = Process::random(&mut rng);
            let steps = rng.u64(..400);
            let mut calls = 0;
            let found = state_after(0, steps, |&state| {
                calls += 1;
                process.next(state)
            });
            assert_eq!(found, (0..steps).fold(0, |state, _| process.next(state)));
            let cycle = Cycle { start: process.lead_in, length: process.states - process.lead_in };
            assert_eq!(find_cycle(0, |&state| process.next(state)), cycle);
            assert!(calls <= steps.min(4 * process.states));
        }
    }

    #[test]
    fn the_total_is_that_of_taking_every_step() {
        let mut rng = Rng::with_seed(2);
        for _ in 0..5000 {
            let process = Process::random(&mut rng);
            let steps = rng.u64(..400);
            let size = i64::MAX >> rng.u32(..20);
            let gains: Vec<i64> = (0..process.states).map(|_| rng.i64(-size..=size)).collect();
            let step = |state: &mut u64| {
                *state = process.next(*state);
                gains[*state as usize]
            };
            let mut calls = 0;
            let counted_step = |state: &mut u64| {
                calls += 1;
                step(state)
            };
            let found = total_after(0, steps, |&state| state, counted_step);
            let mut state = 0;
            let total: i128 = (0..steps).map(|_| i128::from(step(&mut state))).sum();
            assert_eq!(found, i64::try_from(total).map_err(|_| OverflowError { total }));
            assert!(calls <= steps.min(4 * process.states));
        }
    }

    #[test]
    fn the_largest_counts_and_gains_do_not_panic() {
        assert_eq!(state_after(0, u64::MAX, |state| (state + 1) % 7), u64::MAX % 7);
        let constant = |steps, gain| total_after((), steps, |_| (), |_| gain);
        assert_eq!(constant(u64::MAX, 0), Ok(0));
        assert_eq!(constant(1 << 63, -1), Ok(i64::MIN));
        for gain in [i64::MIN, i64::MAX] {
            let total = i128::from(u64::MAX) * i128::from(gain);
            assert_eq!(constant(u64::MAX, gain), Err(OverflowError { total }));
        }
        assert_eq!(
            constant(1 << 63, 1).unwrap_err().to_string(),
            "the total, 9223372036854775808, does not fit in an i64"
        );
    }
}
