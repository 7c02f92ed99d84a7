//! Merging the states that no word can tell apart, by Moore's method.

use rustc_hash::FxHashMap;

use super::{Machine, SINK};

/// Groups states by their boards, then splits groups by their successors' until nothing splits.
pub(super) fn minimize(machine: &Machine) -> Machine {
    let width = machine.letters + 1;
    let mut group = machine.output.clone();
    let mut signatures = vec![0; machine.states() * width];
    // The first state of each group. The sink comes first, so its group is the new sink.
    let mut leaders = Vec::new();
    loop {
        for (state, signature) in signatures.chunks_exact_mut(width).enumerate() {
            signature[0] = group[state];
            signature[1..]
                .iter_mut()
                .zip(machine.row(state))
                .for_each(|(slot, &next)| *slot = group[next as usize]);
        }
        let groups_before = leaders.len();
        let mut numbers = FxHashMap::with_capacity_and_hasher(groups_before, Default::default());
        leaders.clear();
        for (state, signature) in signatures.chunks_exact(width).enumerate() {
            group[state] = *numbers.entry(signature).or_insert_with(|| {
                leaders.push(state);
                leaders.len() as u32 - 1
            });
        }
        if leaders.len() == groups_before {
            break;
        }
    }

    let leads_on = |letter: usize| {
        leaders.iter().any(|&state| group[machine.row(state)[letter] as usize] != SINK)
    };
    let letters = (0..machine.letters).rfind(|&letter| leads_on(letter)).map_or(1, |last| last + 1);
    Machine {
        start: group[machine.start as usize],
        letters,
        next: leaders
            .iter()
            .flat_map(|&state| &machine.row(state)[..letters])
            .map(|&next| group[next as usize])
            .collect(),
        output: leaders.iter().map(|&state| machine.output[state]).collect(),
    }
}
