//! A depth-first search on plain lists, for a puzzle of any size.
//!
//! The caller drives it. At each position it may call [`Walk::branch`], to have the positions below
//! visited too. Then it calls [`Walk::advance`], which backtracks as far as needed and lays the
//! next placement.
//!
//! The walk measures its work in *reads*: roughly, how many entries of lists it has looked at. The
//! [parent module](super) defines the other terms, such as *item*, *live*, *open* and *ways*.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::Cover;
use super::ease::AwkwardFirst;

/// Every choice after the first looks at no more than this many cells, from the first open one.
/// This keeps it cheap on a large board.
const CELLS_IN_VIEW: usize = 1024;
/// Finding a placement and ruling it out takes about this many reads for each of its cells.
const READS_PER_CELL_RULED_OUT: u64 = 4;

/// A position in the search, and the way back from it.
#[derive(Clone)]
pub(super) struct Walk {
    /// For each item, how often it may still be used.
    pub(super) copies: Vec<u32>,
    /// For each item, how many live placements use it.
    ways: Vec<u32>,
    /// For each placement, whether it is live.
    is_live: Vec<bool>,
    /// The number of live placements.
    pub(super) live_count: usize,
    /// The number of open items.
    pub(super) open_count: usize,
    /// The placements of the pieces that are laid. Gaps are not listed.
    pub(super) laid: Vec<u32>,
    /// The reads since the caller last reset this count.
    pub(super) reads: usize,
    /// The order in which a scout, which is a short random search, tries placements. Other walks
    /// try them in ascending order.
    pub(super) scout_order: Option<AwkwardFirst>,
    /// The placements that were ruled out, oldest first, so that backtracking can restore them.
    ruled_out: Vec<u32>,
    /// The choices that lead to this position, oldest first.
    choices: Vec<Choice>,
}

/// An item whose placements are tried one after another.
#[derive(Clone, Copy)]
struct Choice {
    item: usize,
    /// How many live placements the item had when it was chosen.
    ways: usize,
    /// No cell before this one is open.
    first_open_cell: usize,
    /// An index into the item's users: that of the user that was tried last, plus 1.
    next_index: usize,
    /// The length of [`Walk::ruled_out`] before that user was laid. `None` until one is tried.
    undo_to: Option<usize>,
}

impl Walk {
    /// Starts at the empty board.
    pub(super) fn new(cover: &Cover) -> Self {
        Self {
            copies: cover.copies.clone(),
            ways: cover.users.iter().map(|users| users.len() as u32).collect(),
            is_live: vec![true; cover.placement_count()],
            live_count: cover.placement_count(),
            open_count: cover.copies.iter().filter(|&&copies| copies > 0).count(),
            laid: Vec::new(),
            reads: 0,
            scout_order: None,
            ruled_out: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// Returns a walk that starts at this position, and never backtracks past it.
    pub(super) fn fork(&self) -> Self {
        let reads_to_copy = self.is_live.len() + self.copies.len();
        Self { reads: reads_to_copy, ruled_out: Vec::new(), choices: Vec::new(), ..self.clone() }
    }

    /// Estimates the reads on the way from the empty board to a full one, with no backtracking.
    pub(super) fn reads_per_descent(cover: &Cover) -> u64 {
        let choices = cover.piece_count.min(cover.cell_count) as u64;
        let reads_to_choose = choices * Self::reads_per_choice(cover) as u64;
        let reads_to_rule_out = READS_PER_CELL_RULED_OUT * cover.total_area() as u64;
        reads_to_choose + reads_to_rule_out
    }

    /// A choice reads the copies and the ways of each item that it looks at.
    fn reads_per_choice(cover: &Cover) -> usize {
        let required_kinds = cover.required_count - cover.cell_count;
        2 * (cover.cell_count.min(CELLS_IN_VIEW) + required_kinds)
    }

    pub(super) fn live_placements(&self) -> Vec<u32> {
        // Every placement is written, and the next one overwrites it unless it is live. This avoids
        // a branch that the CPU could not predict.
        let mut placements = vec![0; self.live_count + 1];
        let mut kept = 0;
        for (placement, &is_live) in (0..).zip(&self.is_live) {
            placements[kept] = placement;
            kept += usize::from(is_live);
        }
        placements.truncate(kept);
        placements
    }

    /// Whether all pieces are laid, or all cells are used.
    ///
    /// Either is enough, because the areas of the board and of the pieces were compared at the
    /// start. Cells can be left over only if gaps are allowed, and pieces only if spare ones are.
    pub(super) fn is_solved(&self, cover: &Cover) -> bool {
        self.laid.len() == cover.piece_count || self.first_open_cell(cover) == cover.cell_count
    }

    /// Estimates how many positions are as deep as this one.
    ///
    /// A caller that splits the search into parts goes deeper until this is large enough. Each
    /// choice at least doubles it, so that a chain of forced moves does not lead all the way down.
    pub(super) fn breadth(&self) -> usize {
        self.choices.iter().map(|choice| choice.ways.max(2)).product()
    }

    /// Chooses an item, so that [`advance`](Self::advance) visits the positions below this one
    /// next.
    pub(super) fn branch(&mut self, cover: &Cover) {
        let Some(item) = self.scarcest_item(cover) else { return };
        self.choices.push(Choice {
            item,
            ways: self.ways[item] as usize,
            first_open_cell: self.first_open_cell(cover),
            next_index: 0,
            undo_to: None,
        });
        self.reads += Self::reads_per_choice(cover);
    }

    /// Returns the open, required item with the fewest ways. Only a walk's first choice looks at
    /// all the cells of a large board.
    fn scarcest_item(&self, cover: &Cover) -> Option<usize> {
        let in_view = if self.choices.is_empty() { cover.cell_count } else { CELLS_IN_VIEW };
        let cells = (self.first_open_cell(cover)..cover.cell_count).take(in_view);
        let required_kinds = cover.cell_count..cover.required_count;
        let open_items = cells.chain(required_kinds).filter(|&item| self.copies[item] > 0);
        open_items.min_by_key(|&item| self.ways[item])
    }

    /// Returns the number of cells if none is open.
    fn first_open_cell(&self, cover: &Cover) -> usize {
        let start = self.choices.last().map_or(0, |choice| choice.first_open_cell);
        (start..cover.cell_count).find(|&cell| self.copies[cell] > 0).unwrap_or(cover.cell_count)
    }

    /// Moves to the next position. Returns `false` if there is none.
    pub(super) fn advance(&mut self, cover: &Cover) -> bool {
        while let Some(choice) = self.choices.pop() {
            if let Some(undo_to) = choice.undo_to {
                let tried = cover.users[choice.item][choice.next_index - 1];
                self.take_back(cover, tried, undo_to);
                // Every solution with that placement has been seen. If the item is a kind with
                // several copies, a later copy must not take the same place and find them again.
                // The placement becomes live again when the choice before this one is taken back.
                self.rule_out(cover, tried);
            }
            if let Some(index) = self.next_to_try(cover, choice) {
                let undo_to = Some(self.ruled_out.len());
                self.choices.push(Choice { next_index: index + 1, undo_to, ..choice });
                self.lay(cover, cover.users[choice.item][index]);
                return true;
            }
        }
        false
    }

    /// Returns the index of the placement to try next, among the users of the choice's item.
    fn next_to_try(&mut self, cover: &Cover, choice: Choice) -> Option<usize> {
        let users = &cover.users[choice.item];
        if let Some(order) = &mut self.scout_order {
            // A scout needs no `next_index`, because the users that it has tried are ruled out.
            self.reads += users.len();
            return order.pick(cover, users, &self.is_live);
        }
        let untried = &users[choice.next_index..];
        let first_live = untried.iter().position(|&user| self.is_live[user as usize]);
        self.reads += first_live.unwrap_or(untried.len());
        Some(choice.next_index + first_live?)
    }

    /// Takes one copy of each item of `placement`, and rules out the users of those that run out.
    pub(super) fn lay(&mut self, cover: &Cover, placement: u32) {
        if cover.kind_item_of(placement) != cover.gap_item() {
            self.laid.push(placement);
        }
        for &item in cover.items_of(placement) {
            let item = item as usize;
            self.copies[item] -= 1;
            let is_used_up = self.copies[item] == 0;
            self.open_count -= usize::from(is_used_up);

            // After the last piece, it does not matter what else could be laid.
            if is_used_up && self.laid.len() < cover.piece_count {
                self.reads += cover.users[item].len();
                for &user in &cover.users[item] {
                    self.rule_out(cover, user);
                }
            }
        }
    }

    /// Does nothing if the placement is ruled out already.
    #[inline]
    pub(super) fn rule_out(&mut self, cover: &Cover, placement: u32) {
        if self.is_live[placement as usize] {
            self.is_live[placement as usize] = false;
            self.live_count -= 1;
            self.ruled_out.push(placement);

            let items = cover.items_of(placement);
            for &item in items {
                self.ways[item as usize] -= 1;
            }
            // Count the items twice, because restoring the placement will read them again.
            self.reads += 2 * items.len();
        }
    }

    /// Undoes [`lay`](Self::lay) for the latest placement, and restores the placements that were
    /// ruled out since then: those from the index `undo_to` on.
    fn take_back(&mut self, cover: &Cover, placement: u32, undo_to: usize) {
        for restored in self.ruled_out.drain(undo_to..) {
            self.is_live[restored as usize] = true;
            self.live_count += 1;
            for &item in cover.items_of(restored) {
                self.ways[item as usize] += 1;
            }
        }

        let is_piece = self.laid.last() == Some(&placement);
        if is_piece {
            self.laid.pop();
        }
        for &item in cover.items_of(placement) {
            self.open_count += usize::from(self.copies[item as usize] == 0);
            self.copies[item as usize] += 1;
        }
    }
}
