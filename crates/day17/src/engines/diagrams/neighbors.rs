//! Summing a cell over its neighbouring places on the extra axes.
//!
//! The input gives a number for each *old* word, and the output gives a total for each *new* word.
//! The neighbours of a coordinate ±a have the letters |a − 1|, a and a + 1. So each letter of a new
//! word stands for any of three old letters. To *take* a from a diagram T is to sum over them:
//!
//! ```text
//! take(T, a)(word) = T(word and |a − 1|) + T(word and a) + T(word and a + 1)
//! ```
//!
//! To find the total for a new word, take each of its letters in turn, and then look up the empty
//! word. For example, a seed cell gives 1 for any number of 0s, and 0 for any other word:
//!
//! | Take | Adds the old letter | Which gives | So the result is |
//! | --- | --- | --- | --- |
//! | 0 | 1, 0 or 1 | 0 + 1 + 0 | The seed cell again |
//! | 1 | 0, 1 or 2 | 1 + 0 + 0 | The seed cell again |
//! | 2 | 1, 2 or 3 | 0 + 0 + 0 | Blank |
//!
//! So the total is 1 for every word of 0s and 1s: the seed's place and those next to it.
//!
//! This shows how to build the node that asks about a new letter a. Its `without` is T, and its
//! `with` asks the same question of take(T, a). Sums saturate at a ceiling, so sooner or later
//! taking a once more changes nothing, and the chain of questions ends in a loop.
//!
//! The questions are inserted from the highest letter down, into one diagram that has both old and
//! new letters. That diagram stays small if each new letter comes just before its three old ones:
//!
//! ```text
//! letter      new 0   new 1   old 0   new 2   old 1   new 3   old 2   …
//! stored as     0       2       3       4       5       6       7
//! ```
//!
//! Once new a is inserted, no remaining new letter stands for old a + 1, so the words with that
//! letter are pruned. In the end only new letters are left.

use super::budget::MemoryBudget;
use super::builder::Builder;
use super::diagram::{Diagram, Id};
use super::memo::{FullMemo, RecentMemo};
use super::operation::{Memoized, Operation};
use crate::engines::job::OverBudget;

/// Returns the diagram that gives, for each place, the sum of `cell` over that place and all its
/// neighbours. The sums saturate at `ceiling`.
pub(super) fn sum_over_neighbors(
    cell: &Diagram,
    ceiling: u32,
    budget: &MemoryBudget,
) -> Result<Diagram, OverBudget> {
    let builder = Builder::copy_of(cell, old_letter, budget)?;
    let mut add = Memoized::new(Add { builder, ceiling }, RecentMemo::new(budget));

    let mut root = cell.root;
    for size in (0..=cell.highest_letter() + 1).rev() {
        let take = Memoized::new(Take { add: &mut add, size }, FullMemo::new(budget));
        let mut insert = Memoized::new(Insert { take, size }, FullMemo::new(budget));
        root = insert.apply(InsertTask::Ask(root))?;
    }
    add.operation.builder.extract(root, size_of_new_letter)
}

/// How the new letter for coordinates ±`size` is stored. This is its position among the questions.
fn new_letter(size: u32) -> u32 {
    2 * size
}

fn size_of_new_letter(letter: u32) -> u32 {
    letter / 2
}

/// How an old letter is stored: just after new `size + 1`, the last letter that stands for it.
fn old_letter(size: u32) -> u32 {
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
enum InsertTask {
    /// Copy the nodes above the new question's position, and ask it there.
    Ask(Id),
    /// Copy the nodes below it, without the old letters that are no longer needed.
    Prune(Id),
}

impl Operation for Insert<'_, '_> {
    type Task = InsertTask;

    #[inline]
    fn base_case(&mut self, task: InsertTask) -> Result<Option<Id>, OverBudget> {
        let (InsertTask::Ask(id) | InsertTask::Prune(id)) = task;
        let letter = self.take.operation.builder().nodes.letter(id);
        // Below the last old letter, nothing changes.
        Ok((letter > old_letter(self.size + 1)).then_some(id))
    }

    #[inline]
    fn split(&mut self, task: InsertTask) -> Result<(u32, [InsertTask; 2]), OverBudget> {
        let (InsertTask::Ask(id) | InsertTask::Prune(id)) = task;
        let size = self.size;
        let nodes = &self.take.operation.builder().nodes;
        let letter = nodes.letter(id);
        let [without, with] = nodes.split(id, letter);
        // New 0 is inserted last, so after it no old letter is needed.
        let is_obsolete = letter == old_letter(size + 1) || (size == 0 && is_old(letter));
        Ok(match task {
            InsertTask::Ask(_) if letter < new_letter(size) => {
                (letter, [without, with].map(InsertTask::Ask))
            }
            InsertTask::Ask(_) => {
                let taken = self.take.apply(id)?;
                (new_letter(size), [InsertTask::Prune(id), InsertTask::Ask(taken)])
            }
            InsertTask::Prune(_) if is_obsolete => {
                (letter, [without, Id::ZERO].map(InsertTask::Prune))
            }
            InsertTask::Prune(_) => (letter, [without, with].map(InsertTask::Prune)),
        })
    }

    #[inline]
    fn join(
        &mut self,
        _: InsertTask,
        letter: u32,
        [without, with]: [Id; 2],
    ) -> Result<Id, OverBudget> {
        self.take.operation.builder().node(letter, without, with)
    }
}

/// Computes take(T, `size`). The only old letters of T must be the three that `size` stands for.
struct Take<'a, 'b> {
    add: &'a mut Memoized<Add<'b>, RecentMemo<'b, (Id, Id)>>,
    size: u32,
}

impl<'b> Take<'_, 'b> {
    fn builder(&mut self) -> &mut Builder<'b> {
        &mut self.add.operation.builder
    }
}

impl Operation for Take<'_, '_> {
    type Task = Id;

    #[inline]
    fn base_case(&mut self, id: Id) -> Result<Option<Id>, OverBudget> {
        let last = old_letter(self.size + 1);
        let nodes = &self.builder().nodes;
        if nodes.letter(id) < last {
            return Ok(None);
        }
        // The path is past the first two old letters, so only the last can be added to the word.
        let [_, one_more] = nodes.split(id, last);
        // Both neighbours of 0 have size 1.
        let other_side = if self.size == 0 { one_more } else { Id::ZERO };
        self.add.apply(pair(one_more, other_side)).map(Some)
    }

    #[inline]
    fn split(&mut self, id: Id) -> Result<(u32, [Id; 2]), OverBudget> {
        let nodes = &self.builder().nodes;
        Ok((nodes.letter(id), nodes.split(id, nodes.letter(id))))
    }

    /// Taking adds one old letter to the word. For a word without this node's letter, there are two
    /// cases. If the added letter is further down, the sum is already in `later`. If it is this
    /// node's letter, the path follows `with` once and then `without`.
    #[inline]
    fn join(&mut self, id: Id, letter: u32, [later, with]: [Id; 2]) -> Result<Id, OverBudget> {
        let nodes = &self.builder().nodes;
        let [_, one_more] = nodes.split(id, letter);
        let exactly_one = if is_old(letter) { nodes.split(one_more, letter)[0] } else { Id::ZERO };
        let without = self.add.apply(pair(exactly_one, later))?;
        self.builder().node(letter, without, with)
    }
}

/// Adds two diagrams, word by word.
struct Add<'a> {
    /// The nodes for old and new letters.
    builder: Builder<'a>,
    ceiling: u32,
}

/// Puts the smaller id first, so that a + b and b + a are one task.
#[inline]
fn pair(a: Id, b: Id) -> (Id, Id) {
    (a.min(b), a.max(b))
}

impl Operation for Add<'_> {
    type Task = (Id, Id);

    #[inline]
    fn base_case(&mut self, (a, b): (Id, Id)) -> Result<Option<Id>, OverBudget> {
        Ok(match a.value().zip(b.value()) {
            Some((a, b)) => Some(Id::leaf(self.ceiling.min(a + b))),
            None => (a == Id::ZERO).then_some(b),
        })
    }

    #[inline]
    fn split(&mut self, (a, b): (Id, Id)) -> Result<(u32, [(Id, Id); 2]), OverBudget> {
        let nodes = &self.builder.nodes;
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
        self.builder.node(letter, without, with)
    }
}
