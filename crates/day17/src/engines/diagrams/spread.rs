//! Summing a cell over its neighbouring places on the extra axes.
//!
//! A coordinate of size a has neighbours of sizes |a − 1|, a and a + 1. So each letter of a *new*
//! word, whose total is wanted, stands for any of three letters of an *old* word. To *take* a from a
//! diagram T is to sum over those three:
//!
//! ```text
//! take(T, a)(word) = T(word and |a − 1|) + T(word and a) + T(word and a + 1)
//! ```
//!
//! Take every letter of the new word in turn, and what is left gives its total for the empty word.
//! For example, a seed cell gives 1 for any number of 0s, and 0 for any other word:
//!
//! | Take | Sums over one more | Which gives | So what is left is |
//! | --- | --- | --- | --- |
//! | 0 | 1, 0 or 1 | 0 + 1 + 0 | The seed cell again |
//! | 1 | 0, 1 or 2 | 1 + 0 + 0 | The seed cell again |
//! | 2 | 1, 2 or 3 | 0 + 0 + 0 | Blank |
//!
//! So the total is 1 for every word of 0s and 1s: the places that border the seed's slice.
//!
//! That gives the question about a new letter a. Its `without` is T, and its `with` is the same
//! question put to take(T, a). Sums stop at a ceiling, so sooner or later taking a once more changes
//! nothing, and the chain of questions ends in a loop.
//!
//! The questions are inserted from the highest letter down, in one diagram that asks about old and
//! new letters both. It stays small if each new letter comes just before its three old ones:
//!
//! ```text
//! new 0, new 1, old 0, new 2, old 1, new 3, old 2, …
//! ```
//!
//! Once new a is in, no letter that is still to come stands for old a + 1, so the words with it are
//! pruned. In the end only new letters are left.

use super::budget::Budget;
use super::builder::Builder;
use super::diagram::{Diagram, Id};
use super::memo::{FullMemo, RecentMemo};
use super::operation::{Memoized, Operation};
use crate::engines::job::OverBudget;

/// For each word, the sum of `cell` over the neighbouring places and its own, up to `ceiling`.
pub(super) fn spread(cell: &Diagram, ceiling: u32, budget: &Budget) -> Result<Diagram, OverBudget> {
    let both = Builder::copy_of(cell, old, budget)?;
    let (mut add, mut root) =
        (Memoized::new(Add { both, ceiling }, RecentMemo::new(budget)), cell.root);
    for size in (0..=cell.highest_letter() + 1).rev() {
        let take = Memoized::new(Take { add: &mut add, size }, FullMemo::new(budget));
        root = Memoized::new(Insert { take, size }, FullMemo::new(budget))
            .apply(Task::Insert(root))?;
    }
    add.operation.both.extract(root, |letter| letter / 2)
}

/// The position of a new letter in the order of questions.
fn new(size: u32) -> u32 {
    2 * size
}

/// The position of an old one: just after new `size + 1`, the last letter that stands for it.
fn old(size: u32) -> u32 {
    2 * size + 3
}

fn is_old(letter: u32) -> bool {
    letter % 2 == 1
}

/// Inserts the question about one new letter.
struct Insert<'a, 'b> {
    take: Memoized<Take<'a, 'b>, FullMemo<'b, Id>>,
    size: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Task {
    /// Copy the nodes above the new question's position, and ask it there.
    Insert(Id),
    /// Copy the nodes below it, without the old letters that are done with.
    Prune(Id),
}

impl Operation for Insert<'_, '_> {
    type Task = Task;

    #[inline]
    fn at_once(&mut self, task: Task) -> Result<Option<Id>, OverBudget> {
        let (Task::Insert(id) | Task::Prune(id)) = task;
        // From here down there is no old letter left, so nothing changes.
        Ok((self.take.operation.both().nodes.letter(id) > old(self.size + 1)).then_some(id))
    }

    #[inline]
    fn split(&mut self, task: Task) -> Result<(u32, [Task; 2]), OverBudget> {
        let (Task::Insert(id) | Task::Prune(id)) = task;
        let (nodes, size) = (&self.take.operation.both().nodes, self.size);
        let letter = nodes.letter(id);
        let [without, with] = nodes.split(id, letter);
        let is_done_with = letter == old(size + 1) || (size == 0 && is_old(letter));
        Ok(match task {
            Task::Insert(_) if letter < new(size) => (letter, [without, with].map(Task::Insert)),
            Task::Insert(_) => (new(size), [Task::Prune(id), Task::Insert(self.take.apply(id)?)]),
            Task::Prune(_) if is_done_with => (letter, [without, Id::ZERO].map(Task::Prune)),
            Task::Prune(_) => (letter, [without, with].map(Task::Prune)),
        })
    }

    #[inline]
    fn join(&mut self, _: Task, letter: u32, [without, with]: [Id; 2]) -> Result<Id, OverBudget> {
        self.take.operation.both().node(letter, without, with)
    }
}

/// Takes a letter, from a diagram whose only old letters are the three that it stands for.
struct Take<'a, 'b> {
    add: &'a mut Memoized<Add<'b>, RecentMemo<'b, (Id, Id)>>,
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
        // The first two old letters are passed, so only the last can be added to the word.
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

    /// Taking adds one old letter to the word, and there are two ways to do so for a word that lacks
    /// this node's letter. Adding a letter from further down has been summed in `later`. Adding this
    /// very letter leads through `with` once, and then through `without`.
    #[inline]
    fn join(&mut self, id: Id, letter: u32, [later, with]: [Id; 2]) -> Result<Id, OverBudget> {
        let nodes = &self.both().nodes;
        let [_, one_more] = nodes.split(id, letter);
        let exactly_one = if is_old(letter) { nodes.split(one_more, letter)[0] } else { Id::ZERO };
        let without = self.add.apply(pair(exactly_one, later))?;
        self.both().node(letter, without, with)
    }
}

/// Adds two diagrams, word by word.
struct Add<'a> {
    /// The nodes for old and new letters.
    both: Builder<'a>,
    ceiling: u32,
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
            Some((a, b)) => Some(Id::leaf(self.ceiling.min(a + b))),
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
    fn join(
        &mut self,
        _: (Id, Id),
        letter: u32,
        [without, with]: [Id; 2],
    ) -> Result<Id, OverBudget> {
        self.both.node(letter, without, with)
    }
}
