//! Summing a cell over its neighbouring places on the extra axes.
//!
//! A coordinate of size a has neighbours of sizes |a − 1|, a and a + 1. So a letter of the new word,
//! whose total is wanted, stands for any of three letters of an old word. To *take* a is to sum over
//! those three:
//!
//! ```text
//! take(T, a)(word) = T(word and |a − 1|) + T(word and a) + T(word and a + 1)
//! ```
//!
//! Take every letter of the new word, in any order, and what is left gives its total for the empty
//! word. The question "how many new a?" is thus a list whose child n has a taken n times. Sums stop
//! at a largest number, so sooner or later taking a once more changes nothing, and the list ends.
//!
//! For example, a seed cell gives 1 for any number of 0s, and 0 for any other word. Taking a 0 sums
//! "one more 0" and twice "one more 1", which is 1 + 0 + 0. Taking a 1 sums one more 0, 1 or 2, which
//! is 1 again. Taking a 2 gives 0. So the total is 1 for every word of 0s and 1s: the places that
//! border the seed's slice.
//!
//! Those lists are put in one letter at a time, from the highest down, in one diagram that asks
//! about old and new letters both. Each new letter is asked about just before its three old ones:
//!
//! ```text
//! new 0, new 1, old 0, new 2, old 1, new 3, old 2, …
//! ```
//!
//! Once new a is in, nothing further stands for old a + 1, so words with that letter are dropped.

use super::builder::Builder;
use super::diagram::{Diagram, Id};
use super::memory::Budget;
use super::operation::{Memoized, Operation};
use super::tables::{Cache, Table};
use crate::engines::job::OverBudget;

/// For each word, the sum of `cell` over the neighbouring places and its own, up to `most`.
pub(super) fn spread(cell: &Diagram, most: u32, budget: &Budget) -> Result<Diagram, OverBudget> {
    let both = Builder::with(cell, old, budget)?;
    let (mut add, mut root) = (Memoized::new(Add { both, most }, Cache::new(budget)), cell.root);
    for size in (0..=cell.highest_letter() + 1).rev() {
        let take = Memoized::new(Take { add: &mut add, size }, Table::new(budget));
        root = Memoized::new(PutIn { take, size }, Table::new(budget)).apply(Task::PutIn(root))?;
    }
    add.operation.both.extract(root, |letter| letter / 2)
}

/// The place of a new letter in the order of questions.
fn new(size: u32) -> u32 {
    2 * size
}

/// The place of an old one: just after new `size + 1`, the last letter that stands for it.
fn old(size: u32) -> u32 {
    2 * size + 3
}

fn is_old(letter: u32) -> bool {
    letter % 2 == 1
}

/// Puts in the question about one new letter.
struct PutIn<'a, 'b> {
    take: Memoized<Take<'a, 'b>, Table<'b, Id>>,
    size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    PutIn(Id),
    /// Below the new question: drop the old letters that are done with.
    Drop(Id),
}

impl Operation for PutIn<'_, '_> {
    type Task = Task;

    #[inline]
    fn at_once(&mut self, task: Task) -> Result<Option<Id>, OverBudget> {
        let (Task::PutIn(id) | Task::Drop(id)) = task;
        Ok((self.take.operation.both().nodes.letter(id) > old(self.size + 1)).then_some(id))
    }

    #[inline]
    fn split(&mut self, task: Task) -> Result<(u32, [Task; 2]), OverBudget> {
        let (Task::PutIn(id) | Task::Drop(id)) = task;
        let (nodes, size) = (&self.take.operation.both().nodes, self.size);
        let letter = nodes.letter(id);
        let [first, rest] = nodes.split(id, letter);
        let is_done_with = letter == old(size + 1) || (size == 0 && is_old(letter));
        Ok(match task {
            Task::PutIn(_) if letter < new(size) => (letter, [first, rest].map(Task::PutIn)),
            Task::PutIn(_) => (new(size), [Task::Drop(id), Task::PutIn(self.take.apply(id)?)]),
            Task::Drop(_) if is_done_with => (letter, [first, Id::ZERO].map(Task::Drop)),
            Task::Drop(_) => (letter, [first, rest].map(Task::Drop)),
        })
    }

    #[inline]
    fn join(&mut self, _: Task, letter: u32, [first, rest]: [Id; 2]) -> Result<Id, OverBudget> {
        self.take.operation.both().node(letter, first, rest)
    }
}

/// Takes a letter, from a diagram whose only old letters are the three that it stands for.
struct Take<'a, 'b> {
    add: &'a mut Memoized<Add<'b>, Cache<'b, (Id, Id)>>,
    size: u32,
}

impl<'b> Take<'_, 'b> {
    fn both(&mut self) -> &mut Builder<'b> {
        &mut self.add.operation.both
    }
}

impl Operation for Take<'_, '_> {
    type Task = Id;

    #[inline]
    fn at_once(&mut self, id: Id) -> Result<Option<Id>, OverBudget> {
        let last = old(self.size + 1);
        let nodes = &self.both().nodes;
        if nodes.letter(id) < last {
            return Ok(None);
        }
        let [_, one_more] = nodes.split(id, last);
        // Both neighbours of 0 have size 1.
        let other_side = if self.size == 0 { one_more } else { Id::ZERO };
        self.add.apply(pair(one_more, other_side)).map(Some)
    }

    #[inline]
    fn split(&mut self, id: Id) -> Result<(u32, [Id; 2]), OverBudget> {
        let nodes = &self.both().nodes;
        Ok((nodes.letter(id), nodes.split(id, nodes.letter(id))))
    }

    /// The one more letter is either the one that this node asks about, which moves its list on to
    /// the next child, or one that is asked about `later`.
    #[inline]
    fn join(&mut self, id: Id, letter: u32, [later, rest]: [Id; 2]) -> Result<Id, OverBudget> {
        let nodes = &self.both().nodes;
        let [_, one_more] = nodes.split(id, letter);
        let next_child = if is_old(letter) { nodes.split(one_more, letter)[0] } else { Id::ZERO };
        let first = self.add.apply(pair(next_child, later))?;
        self.both().node(letter, first, rest)
    }
}

/// Adds two diagrams, word by word.
struct Add<'a> {
    /// The nodes for old and new letters.
    both: Builder<'a>,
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
        let nodes = &self.both.nodes;
        let letter = nodes.letter(a).min(nodes.letter(b));
        let (a, b) = (nodes.split(a, letter), nodes.split(b, letter));
        Ok((letter, [pair(a[0], b[0]), pair(a[1], b[1])]))
    }

    #[inline]
    fn join(&mut self, (a, b): (Id, Id), letter: u32, halves: [Id; 2]) -> Result<Id, OverBudget> {
        // Where sums have stopped growing, a + b is often a or b, which saves a look-up.
        let nodes = &self.both.nodes;
        let is_sum = |&id: &Id| nodes.letter(id) == letter && nodes.split(id, letter) == halves;
        [b, a]
            .into_iter()
            .find(is_sum)
            .map_or_else(|| self.both.node(letter, halves[0], halves[1]), Ok)
    }
}
