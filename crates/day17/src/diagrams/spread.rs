//! Summing a cell over its neighbouring places on the extra axes.
//!
//! A coordinate of size a has neighbours of sizes |a − 1|, a and a + 1. So each letter of a new word
//! stands for any of three letters of an old one. To *take* letter a is to sum over those three:
//!
//! ```text
//! take(T, a)(word) = T(word and |a − 1|) + T(word and a) + T(word and a + 1)
//! ```
//!
//! Take every letter of a new word in turn, and what is left gives its total for the empty word.
//! The new diagram asks about the letters in rising order, so it can be built in that order too.
//! Once it is past letter a, no later letter stands for a − 1, and old words with that are dropped.
//!
//! Sums stop at a largest number. That is what makes the lists end: sooner or later, taking a letter
//! once more changes nothing.

use super::diagram::{Builder, Diagram, Id};
use super::memory::Budget;
use super::operation::{Memoized, Operation};
use crate::job::OverBudget;

/// For each word, the sum of `cell` over the neighbouring places and its own, up to `most`.
pub(super) fn spread(cell: &Diagram, most: u32, budget: &Budget) -> Result<Diagram, OverBudget> {
    let add = Memoized::new(Add { old: Builder::with(cell, budget)?, most }, budget);
    let take = Memoized::new(Take { add }, budget);
    let mut spread = Memoized::new(Spread { take, new: Builder::new(budget) }, budget);
    let root = spread.apply((cell.root, 0))?;
    spread.operation.new.finish(root)
}

struct Spread<'a> {
    take: Memoized<'a, Take<'a>>,
    new: Builder<'a>,
}

impl Operation for Spread<'_> {
    /// The old diagram with some letters taken, and the new letter to ask about.
    type Task = (Id, u32);

    #[inline]
    fn at_once(&mut self, (old, _): (Id, u32)) -> Result<Option<Id>, OverBudget> {
        Ok(old.value().map(Id::leaf))
    }

    #[inline]
    fn split(&mut self, (old, letter): (Id, u32)) -> Result<(u32, [(Id, u32); 2]), OverBudget> {
        let nodes = &self.take.operation.old().nodes;
        let without_lower = letter.checked_sub(1).map_or(old, |lower| nodes.split(old, lower)[0]);
        Ok((letter, [(without_lower, letter + 1), (self.take.apply((old, letter))?, letter)]))
    }

    #[inline]
    fn join(
        &mut self,
        _: (Id, u32),
        letter: u32,
        [first, rest]: [Id; 2],
    ) -> Result<Id, OverBudget> {
        self.new.node(letter, first, rest)
    }
}

/// Takes a letter. The diagram has no letter below the three that it stands for, so this is the sum
/// over one more of each letter that the diagram asks about, up to the highest of the three.
struct Take<'a> {
    add: Memoized<'a, Add<'a>>,
}

impl<'a> Take<'a> {
    fn old(&mut self) -> &mut Builder<'a> {
        &mut self.add.operation.old
    }
}

impl Operation for Take<'_> {
    /// The diagram, and the letter to take.
    type Task = (Id, u32);

    #[inline]
    fn at_once(&mut self, (id, taken): (Id, u32)) -> Result<Option<Id>, OverBudget> {
        let nodes = &self.old().nodes;
        if nodes.letter(id) <= taken {
            return Ok(None);
        }
        let [_, higher] = nodes.split(id, taken + 1);
        // Both neighbours of 0 have size 1.
        if taken == 0 { self.add.apply(pair(higher, higher)).map(Some) } else { Ok(Some(higher)) }
    }

    #[inline]
    fn split(&mut self, (id, taken): (Id, u32)) -> Result<(u32, [(Id, u32); 2]), OverBudget> {
        let nodes = &self.old().nodes;
        let letter = nodes.letter(id);
        Ok((letter, nodes.split(id, letter).map(|half| (half, taken))))
    }

    /// Child n is the old child n + 1, plus the old child n with one more of a later letter.
    #[inline]
    fn join(
        &mut self,
        (id, _): (Id, u32),
        letter: u32,
        [later, rest]: [Id; 2],
    ) -> Result<Id, OverBudget> {
        let nodes = &self.old().nodes;
        let [_, one_more] = nodes.split(id, letter);
        let [next_child, _] = nodes.split(one_more, letter);
        let first = self.add.apply(pair(next_child, later))?;
        self.old().node(letter, first, rest)
    }
}

/// Adds two diagrams of one builder, word by word.
struct Add<'a> {
    old: Builder<'a>,
    most: u32,
}

/// The smaller first, so that a + b and b + a are one task.
#[inline]
fn pair(a: Id, b: Id) -> (Id, Id) {
    (a.min(b), a.max(b))
}

impl Operation for Add<'_> {
    type Task = (Id, Id);

    #[inline]
    fn at_once(&mut self, (a, b): (Id, Id)) -> Result<Option<Id>, OverBudget> {
        Ok(match a.value().zip(b.value()) {
            Some((a, b)) => Some(Id::leaf(self.most.min(a + b))),
            None => (a == Id::ZERO).then_some(b),
        })
    }

    #[inline]
    fn split(&mut self, (a, b): (Id, Id)) -> Result<(u32, [(Id, Id); 2]), OverBudget> {
        let nodes = &self.old.nodes;
        let letter = nodes.letter(a).min(nodes.letter(b));
        let (a, b) = (nodes.split(a, letter), nodes.split(b, letter));
        Ok((letter, [pair(a[0], b[0]), pair(a[1], b[1])]))
    }

    #[inline]
    fn join(&mut self, _: (Id, Id), letter: u32, [first, rest]: [Id; 2]) -> Result<Id, OverBudget> {
        self.old.node(letter, first, rest)
    }
}
