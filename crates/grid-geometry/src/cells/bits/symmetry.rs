//! A bit grid's symmetries and canonical form, with as few turned copies as possible.

use alloc::vec::Vec;

use super::BitGrid;
use super::block::BlockTurn;
use crate::cells::grid::Size;
use crate::space::orientation::Flips;
use crate::{Group, Orientation2, Point2, Symmetry};

impl Symmetry<2> for BitGrid {
    fn to_oriented(&self, orientation: Orientation2) -> Self {
        self.oriented(orientation)
    }

    #[inline]
    fn canonical_with_orientation(&self, group: Group) -> (Orientation2, Self) {
        if let Size([1..=8, 1..=8]) = self.size {
            return self.small_canonical(group);
        }
        let (_, least_start) = group.least(|turn| self.start_of_image(turn));
        let ties = group.orientations().filter(|&turn| self.start_of_image(turn) == least_start);
        let images = ties.map(|turn| (turn, self.oriented(turn)));
        images.min_by(|(_, a), (_, b)| a.cmp(b)).expect("some orientation gives the least")
    }

    #[inline]
    fn symmetries(&self, group: Group) -> Vec<Orientation2> {
        let start = self.start_of_image(Orientation2::IDENTITY);
        let is_symmetry = |turn| self.start_of_image(turn) == start && self.oriented(turn) == *self;
        group.symmetries_by(self.size.volume(), is_symmetry)
    }
}

impl BitGrid {
    /// Returns the size of the grid after `turn`, and the first 64 cells of its top row. These
    /// nearly always decide how two turned copies compare, so few copies have to be made.
    fn start_of_image(&self, turn: Orientation2) -> (Size, u64) {
        let size = self.size.oriented(turn);
        let back = turn.inverse();
        let mut word = 0;
        for x in 0..size.width().min(64) as i32 {
            let original = back.apply_to_cell(Point2::new(x, 0), size.to_point());
            word |= u64::from(self.get(original) == Some(true)) << x;
        }
        (size, word)
    }

    /// The canonical form of a grid of up to 8 x 8 cells.
    ///
    /// Each turned copy is one word, with a byte for each row. The top row is the highest byte, so
    /// the words of two copies of equal width compare as the grids do.
    #[inline]
    fn small_canonical(&self, group: Group) -> (Orientation2, Self) {
        let block = self.words.iter().rev().fold(0, |block, row| (block << 8) | row);
        let transposed = BlockTurn::of(Orientation2::TRANSPOSE).apply(block);
        let image = |turn: Orientation2| {
            let Flips { transpose, horizontal, vertical } = turn.flips();
            let Size([width, height]) = self.size.oriented(turn);
            let block = if transpose { transposed } else { block };
            // A block has its top row in the lowest byte, and both branches move it to the highest.
            // A flip puts the unused columns or rows first, so they are shifted out.
            let rows =
                if horizontal { block.reverse_bits() >> (8 - width) } else { block.swap_bytes() };
            let rows = if vertical { rows.swap_bytes() << (64 - 8 * height) } else { rows };
            (width, rows)
        };

        let (turn, rows) = if group == Group::Full && self.width() == self.height() {
            // This is the usual case. With the calls written out, each orientation is a constant.
            let [a, b, c, d, e, f, g, h] = Orientation2::ALL;
            first_least([
                image(a).1,
                image(b).1,
                image(c).1,
                image(d).1,
                image(e).1,
                image(f).1,
                image(g).1,
                image(h).1,
            ])
        } else {
            let (turn, (_width, rows)) = group.least(image);
            (turn, rows)
        };

        let size = self.size.oriented(turn);
        let mut words = Vec::from(rows.to_be_bytes().map(u64::from));
        words.truncate(size.height());
        (turn, Self { size, words })
    }
}

/// Takes the image of each orientation, and returns the least one and the first orientation that
/// produces it. It has no branches, because the CPU could not predict them.
#[inline(always)]
fn first_least(images: [u64; 8]) -> (Orientation2, u64) {
    let least = images.into_iter().fold(u64::MAX, u64::min);
    let ties = (0..8).fold(0_u8, |ties, index| ties | (u8::from(images[index] == least) << index));
    // The `% 8` changes nothing, but it removes the bounds check.
    (Orientation2::ALL[ties.trailing_zeros() as usize % 8], least)
}
