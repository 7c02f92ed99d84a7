//! A depth-first search on plain lists, for a puzzle of any size.

use alloc::vec;
use alloc::vec::Vec;

use super::cover::Cover;
use super::ease::AwkwardFirst;

/// On a large board, only so many cells from the first open one are candidates for the next choice.
const CELLS_IN_VIEW: usize = 1024;
/// Each item of a placement is read about so often when that placement is found and ruled out.
const READS_PER_RULING: u64 = 4;

/// A position in the search, and the way back from it. A placement is *live* until it is ruled out.
#[derive(Clone)]
pub(super) struct Walk {
    /// For each item, how often it may still be used, and how many live placements use it.
    pub(super) copies: Vec<u32>,
    ways: Vec<u32>,
    is_live: Vec<bool>,
    pub(super) live: usize,
    /// How many items are not used up.
    pub(super) open: usize,
    /// The placements of the pieces that are laid.
    pub(super) laid: Vec<u32>,
    /// About how many entries of lists it has read since this was last cleared.
    pub(super) reads: usize,
    /// The order in which a scout tries an item's placements. Other walks go by their numbers.
    pub(super) order: Option<AwkwardFirst>,
    ruled_out: Vec<u32>,
    choices: Vec<Choice>,
}

/// An item whose placements are tried in turn.
#[derive(Clone, Copy)]
struct Choice {
    item: usize,
    ways: usize,
    /// No cell before this one is open.
    first_open: usize,
    /// The index just after the latest one tried, among the item's users.
    passed: usize,
    /// If one of them is laid, how many placements were ruled out before that.
    ruled_out: Option<usize>,
}

impl Walk {
    /// At the empty board.
    pub(super) fn new(cover: &Cover) -> Self {
        Self {
            copies: cover.copies.clone(),
            ways: cover.users.iter().map(|users| users.len() as u32).collect(),
            is_live: vec![true; cover.placements()],
            live: cover.placements(),
            open: cover.copies.iter().filter(|&&copies| copies > 0).count(),
            reads: 0,
            laid: Vec::new(),
            order: None,
            ruled_out: Vec::new(),
            choices: Vec::new(),
        }
    }

    /// A walk that starts at this position, and never goes back past it.
    pub(super) fn fork(&self) -> Self {
        let reads = self.is_live.len() + self.copies.len();
        Self { reads, ruled_out: Vec::new(), choices: Vec::new(), ..self.clone() }
    }

    /// About how much is read on the way from the empty board to a full one, if no piece is taken back.
    pub(super) fn reads_per_descent(cover: &Cover) -> u64 {
        let choices = cover.pieces.min(cover.cells) as u64;
        READS_PER_RULING * cover.covered() as u64 + choices * Self::reads_per_choice(cover) as u64
    }

    fn reads_per_choice(cover: &Cover) -> usize {
        2 * (cover.cells.min(CELLS_IN_VIEW) + cover.needed - cover.cells)
    }

    pub(super) fn live_placements(&self) -> Vec<u32> {
        // Writing each and keeping some spares a branch that cannot be predicted.
        let (mut placements, mut kept) = (vec![0; self.live + 1], 0);
        for (placement, &is_live) in (0..).zip(&self.is_live) {
            placements[kept] = placement;
            kept += usize::from(is_live);
        }
        placements.truncate(kept);
        placements
    }

    /// Once the pieces or the cells run out, the areas see to it that what is left may be left.
    pub(super) fn is_solved(&self, cover: &Cover) -> bool {
        self.laid.len() == cover.pieces || self.first_open(cover) == cover.cells
    }

    /// A guess at the number of positions as deep as this one. Each choice at least doubles it.
    pub(super) fn breadth(&self) -> usize {
        self.choices.iter().map(|choice| choice.ways.max(2)).product()
    }

    /// The item that must still be used and has the fewest ways for it.
    fn scarcest(&self, cover: &Cover) -> Option<usize> {
        let first = self.first_open(cover);
        let in_view = if self.choices.is_empty() { cover.cells } else { CELLS_IN_VIEW };
        let items = (first..cover.cells).take(in_view).chain(cover.cells..cover.needed);
        items.filter(|&item| self.copies[item] > 0).min_by_key(|&item| self.ways[item])
    }

    fn first_open(&self, cover: &Cover) -> usize {
        let from = self.choices.last().map_or(0, |choice| choice.first_open);
        (from..cover.cells).find(|&cell| self.copies[cell] > 0).unwrap_or(cover.cells)
    }

    /// Makes the positions below this one the next to be visited.
    pub(super) fn branch(&mut self, cover: &Cover) {
        let Some(item) = self.scarcest(cover) else { return };
        let (ways, first_open) = (self.ways[item] as usize, self.first_open(cover));
        self.choices.push(Choice { item, ways, first_open, passed: 0, ruled_out: None });
        self.reads += Self::reads_per_choice(cover);
    }

    /// Moves to the next position, if there is one.
    pub(super) fn advance(&mut self, cover: &Cover) -> bool {
        while let Some(choice) = self.choices.pop() {
            if let Some(ruled_out) = choice.ruled_out {
                let placement = cover.users[choice.item][choice.passed - 1];
                self.take_back(cover, placement, ruled_out);
                // Every solution with that placement has been seen. If the item is a kind with
                // several copies, a later copy must not take the same place and find them again.
                self.rule_out(cover, placement);
            }
            if let Some(index) = self.next_user(cover, choice) {
                let ruled_out = Some(self.ruled_out.len());
                self.choices.push(Choice { passed: index + 1, ruled_out, ..choice });
                self.lay(cover, cover.users[choice.item][index]);
                return true;
            }
        }
        false
    }

    /// The index of the placement to try next, among the users of the choice's item.
    fn next_user(&mut self, cover: &Cover, choice: Choice) -> Option<usize> {
        let users = &cover.users[choice.item];
        if let Some(order) = &mut self.order {
            self.reads += users.len();
            return order.pick(cover, users, &self.is_live);
        }
        let untried = &users[choice.passed..];
        let skipped = untried.iter().position(|&user| self.is_live[user as usize]);
        self.reads += skipped.unwrap_or(untried.len());
        Some(choice.passed + skipped?)
    }

    pub(super) fn lay(&mut self, cover: &Cover, placement: u32) {
        if cover.kind_of(placement) != cover.gap() {
            self.laid.push(placement);
        }
        for item in cover.items(placement).iter().map(|&item| item as usize) {
            self.copies[item] -= 1;
            self.open -= usize::from(self.copies[item] == 0);
            // After the last piece, it does not matter what else could be laid.
            if self.copies[item] == 0 && self.laid.len() < cover.pieces {
                self.reads += cover.users[item].len();
                cover.users[item].iter().for_each(|&user| self.rule_out(cover, user));
            }
        }
    }

    #[inline]
    pub(super) fn rule_out(&mut self, cover: &Cover, placement: u32) {
        if self.is_live[placement as usize] {
            self.is_live[placement as usize] = false;
            self.live -= 1;
            self.ruled_out.push(placement);
            let items = cover.items(placement);
            items.iter().for_each(|&item| self.ways[item as usize] -= 1);
            self.reads += 2 * items.len();
        }
    }

    /// Takes back the latest placement, and all but the first `kept` rulings.
    fn take_back(&mut self, cover: &Cover, placement: u32, kept: usize) {
        for revived in self.ruled_out.drain(kept..) {
            self.is_live[revived as usize] = true;
            self.live += 1;
            cover.items(revived).iter().for_each(|&item| self.ways[item as usize] += 1);
        }
        self.laid.pop_if(|laid| *laid == placement);
        for &item in cover.items(placement) {
            self.open += usize::from(self.copies[item as usize] == 0);
            self.copies[item as usize] += 1;
        }
    }
}
