//! Counting the active cells over all words of a length.
//!
//! Let `M` be the matrix that counts the ways from state to state, with letter 0 standing for one
//! place and every other for two. The count for `k` axes is a fixed weighted sum of the entries of
//! `M^k`. For few axes that is `k` steps. For many there is a short cut: the automaton has no
//! cycles except states that loop on themselves, so `M` is triangular, and its eigenvalues are
//! those loops' weights. `M^k` is then a short polynomial in `M`, by Newton's interpolation of
//! `x^k` at the eigenvalues, and the first few counts give any later one.

use num_bigint::{BigInt, BigUint};
use puzzle_kit::Progress;

use super::Machine;

/// The active cells with `axes` extra axes, given the active cells of each board.
pub(super) fn active(
    machine: &Machine,
    populations: &[u64],
    axes: usize,
    progress: Progress<'_>,
) -> BigUint {
    let mut counts = counts_by_axes(machine, populations);
    match eigenvalues(machine).filter(|roots| roots.len() < axes) {
        Some(roots) => extrapolate(
            counts.take(roots.len()).map(BigInt::from).collect(),
            &roots,
            axes,
            progress,
        ),
        None => {
            for done in 0..axes {
                progress.report("counting", done, axes);
                counts.next();
            }
            counts.next().unwrap_or_default()
        }
    }
}

/// The counts for 0, 1, 2, … extra axes.
fn counts_by_axes(machine: &Machine, populations: &[u64]) -> impl Iterator<Item = BigUint> {
    let mut from_state: Vec<BigUint> =
        machine.output.iter().map(|&board| populations[board as usize].into()).collect();
    let mut longer = from_state.clone();
    (0..).map(move |axes| {
        if axes > 0 {
            for (state, total) in longer.iter_mut().enumerate() {
                let row = machine.row(state);
                total.assign_from_slice(&[]);
                row[1..].iter().for_each(|&next| *total += &from_state[next as usize]);
                *total <<= 1_u8;
                *total += &from_state[row[0] as usize];
            }
            std::mem::swap(&mut from_state, &mut longer);
        }
        from_state[machine.start as usize].clone()
    })
}

/// The roots, in order and with repeats, of a polynomial that the counts obey as a recurrence: each
/// loop weight as often as one path can meet it. `None` if there is a longer cycle after all.
fn eigenvalues(machine: &Machine) -> Option<Vec<u32>> {
    // Every path ends in the sink, which counts nothing, so the sink is left out.
    let onward = |state: usize| {
        machine
            .row(state)
            .iter()
            .map(|&next| next as usize)
            .filter(move |&next| next != state && next != 0)
    };
    let mut unvisited_sources = vec![0_u32; machine.states()];
    (1..machine.states()).flat_map(onward).for_each(|next| unvisited_sources[next] += 1);

    let weights = 2 * machine.letters;
    let mut met = vec![0_u32; machine.states() * weights];
    let mut most_met = vec![0; weights];
    let mut ready: Vec<usize> =
        (1..machine.states()).filter(|&state| unvisited_sources[state] == 0).collect();
    while let Some(state) = ready.pop() {
        let loops =
            machine.row(state).iter().enumerate().filter(|&(_, &next)| next as usize == state);
        let weight: usize = loops.map(|(letter, _)| if letter == 0 { 1 } else { 2 }).sum();
        met[state * weights + weight] += 1;
        most_met[weight] = most_met[weight].max(met[state * weights + weight]);
        for next in onward(state) {
            for weight in 0..weights {
                met[next * weights + weight] =
                    met[next * weights + weight].max(met[state * weights + weight]);
            }
            unvisited_sources[next] -= 1;
            ready.extend((unvisited_sources[next] == 0).then_some(next));
        }
    }
    let roots =
        (0..).zip(most_met).flat_map(|(weight, times)| std::iter::repeat_n(weight, times as usize));
    unvisited_sources.iter().all(|&sources| sources == 0).then(|| roots.collect())
}

/// Term number `index` of the sequence that starts with `terms` and has these `roots`.
fn extrapolate(
    mut terms: Vec<BigInt>,
    roots: &[u32],
    index: usize,
    progress: Progress<'_>,
) -> BigUint {
    // After round `order`, entry `i` is the divided difference of x^index at roots `i..=i + order`.
    let mut differences: Vec<BigInt> = Vec::with_capacity(roots.len());
    for run in roots.chunk_by(|a, b| a == b) {
        progress.report("counting", 0, roots.len());
        differences.extend(std::iter::repeat_n(BigInt::from(run[0]).pow(index as u32), run.len()));
    }
    let mut total = BigInt::ZERO;
    for (order, &root) in roots.iter().enumerate() {
        progress.report("counting", order, roots.len());
        total += &differences[0] * &terms[0];
        terms = terms.windows(2).map(|pair| &pair[1] - &pair[0] * root).collect();
        for first in 0..terms.len() {
            let (low, high) = (roots[first], roots[first + order + 1]);
            // Every division is exact. At a repeated root, the difference is the next Taylor term.
            differences[first] = match (high - low, low) {
                (0, 0) => BigInt::ZERO,
                (0, _) => {
                    &differences[first] * (index - order) / (u64::from(low) * (order as u64 + 1))
                }
                (gap, _) => (&differences[first + 1] - &differences[first]) / gap,
            };
        }
    }
    total.into_parts().1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_cut_gives_what_stepping_gives() {
        let mut rng = fastrand::Rng::with_seed(3);
        for case in 0..200 {
            let (states, letters) = (rng.u32(2..12), rng.usize(1..5));
            // Most machines lead only towards the sink; every fourth may have longer cycles.
            let highest = |state: u32| if case % 4 == 0 && state > 0 { states - 1 } else { state };
            let next = (0..states)
                .flat_map(|state| vec![state; letters])
                .map(|state| rng.u32(..=highest(state)))
                .collect();
            let machine =
                Machine { start: states - 1, letters, next, output: (0..states).collect() };
            let populations: Vec<u64> =
                (0..states).map(|state| if state == 0 { 0 } else { rng.u64(..500) }).collect();
            assert!(case % 4 == 0 || eigenvalues(&machine).is_some());
            for (axes, stepped) in counts_by_axes(&machine, &populations).take(40).enumerate() {
                assert_eq!(
                    active(&machine, &populations, axes, Progress::default()),
                    stepped,
                    "case {case}, {axes} axes"
                );
            }
        }
    }
}
