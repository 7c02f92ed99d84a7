//! Building the next cycle's states.
//!
//! After a prefix of a word, a pair holds the old state of that prefix, and the multiset of the old
//! states of the prefixes next to it. That is all that any later letter, and the rule, can need.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::{Allowance, Machine, SINK};
use crate::engine::{Job, OverBudget};

/// An old state, and how many neighbours are in it, up to the rule's cap.
#[derive(Clone, Copy)]
pub(super) struct Member {
    pub(super) state: u32,
    pub(super) times: u32,
}

struct Pair {
    own: u32,
    /// Where its members end. They start where those of the pair before end.
    end: usize,
    hash: u64,
    /// The pair and the letter that first led here, and the length of that word.
    parent: u32,
    letter: u32,
    depth: u32,
}

/// Every pair that a word can reach. Pair 0 is the sink and pair 1 the start.
pub(super) struct Pairs {
    letters: usize,
    pairs: Vec<Pair>,
    members: Vec<Member>,
    next: Vec<u32>,
}

impl Pairs {
    /// Searches breadth first, as deep as the job has axes.
    pub(super) fn explore(
        old: &Machine,
        job: Job<'_>,
        allowance: &mut Allowance,
    ) -> Result<Self, OverBudget> {
        let letters = old.letters + 1;
        let mut this = Self { letters, pairs: Vec::new(), members: Vec::new(), next: Vec::new() };
        let mut known = HashTable::new();
        let mut draft = Draft {
            own: SINK,
            times: vec![0; old.states()],
            states: Vec::new(),
            cap: job.law.cap(),
        };
        for own in [SINK, old.start] {
            draft.own = own;
            let hash = draft.hash();
            this.add(
                &draft,
                &mut known,
                Pair { own, end: 0, hash, parent: 0, letter: 0, depth: 0 },
            );
        }

        let mut index = 0;
        while let Some(&Pair { parent, letter: last, depth, .. }) = this.pairs.get(index) {
            if index % 1024 == 1023 {
                job.progress.report("building the automaton", index, this.len());
            }
            if depth as usize == job.extra_axes {
                break;
            }
            for letter in 0..letters {
                // The axes are interchangeable, so letters commute: the transition is known if the
                // word with its last two letters swapped has been followed already.
                let sibling = if depth > 0 {
                    this.next[parent as usize * letters + letter] as usize
                } else {
                    index
                };
                let target = if sibling < index {
                    this.next[sibling * letters + last as usize]
                } else {
                    draft.follow(old, this.get(index), letter);
                    let hash = draft.hash();
                    match known.find(hash, |&pair| draft.equals(this.get(pair as usize))) {
                        Some(&pair) => pair,
                        None => {
                            // Its row is held up to three times over while the states are merged.
                            allowance.take((8 * draft.states.len() + 12 * letters + 96) as u64)?;
                            let (parent, letter) = (index as u32, letter as u32);
                            this.add(
                                &draft,
                                &mut known,
                                Pair {
                                    own: draft.own,
                                    end: 0,
                                    hash,
                                    parent,
                                    letter,
                                    depth: depth + 1,
                                },
                            )
                        }
                    }
                };
                this.next.push(target);
            }
            index += 1;
        }
        // No word is long enough to leave the pairs that were not expanded.
        this.next.resize(this.len() * letters, SINK);
        Ok(this)
    }

    fn add(&mut self, draft: &Draft, known: &mut HashTable<u32>, pair: Pair) -> u32 {
        let (index, hash) = (self.len() as u32, pair.hash);
        self.members.extend(
            draft.states.iter().map(|&state| Member { state, times: draft.times[state as usize] }),
        );
        self.pairs.push(Pair { end: self.members.len(), ..pair });
        known.insert_unique(hash, index, |&pair| self.pairs[pair as usize].hash);
        index
    }

    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// A pair's own old state, and those of its neighbours.
    #[inline]
    pub(super) fn get(&self, index: usize) -> (u32, &[Member]) {
        let start = index.checked_sub(1).map_or(0, |before| self.pairs[before].end);
        (self.pairs[index].own, &self.members[start..self.pairs[index].end])
    }

    pub(super) fn into_machine(self, output: Vec<u32>) -> Machine {
        Machine { start: 1, letters: self.letters, next: self.next, output }
    }
}

/// A pair that is being put together. Its multiset is indexed by state, so it needs no sorting.
struct Draft {
    own: u32,
    times: Vec<u32>,
    states: Vec<u32>,
    cap: u32,
}

impl Draft {
    /// Becomes the pair that follows the given one on `letter`.
    fn follow(&mut self, old: &Machine, (own, members): (u32, &[Member]), letter: usize) {
        self.states.drain(..).for_each(|state| self.times[state as usize] = 0);
        self.own = old.follow(own, letter);
        let (lower, upper) = (letter.abs_diff(1), letter + 1);
        for step in [lower, letter, upper].into_iter().filter(|&step| step < old.letters) {
            members
                .iter()
                .for_each(|member| self.add(old.follow(member.state, step), member.times));
        }
        self.add(old.follow(own, lower), 1);
        self.add(old.follow(own, upper), 1);
    }

    #[inline]
    fn add(&mut self, state: u32, times: u32) {
        if state != SINK {
            let total = &mut self.times[state as usize];
            if *total == 0 {
                self.states.push(state);
            }
            *total = (*total + times).min(self.cap);
        }
    }

    /// A sum over the members, so that their order does not matter.
    fn hash(&self) -> u64 {
        let member = |&state: &u32| {
            let hash = FxBuildHasher
                .hash_one(u64::from(state) << 32 | u64::from(self.times[state as usize]));
            hash.wrapping_mul(hash >> 32 | 1)
        };
        FxBuildHasher
            .hash_one((self.own, self.states.iter().map(member).fold(0, u64::wrapping_add)))
    }

    fn equals(&self, (own, members): (u32, &[Member])) -> bool {
        own == self.own
            && members.len() == self.states.len()
            && members.iter().all(|member| self.times[member.state as usize] == member.times)
    }
}
