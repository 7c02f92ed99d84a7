//! A bit grid's symmetries and canonical form, with as few turned copies as can be.

use alloc::vec::Vec;

use super::BitGrid;
use super::block::Steps;
use crate::cells::grid::Size;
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
        let least = group.least(|turn| self.first_word(turn)).1;
        let ties = group.orientations().filter(|&turn| self.first_word(turn) == least);
        let images = ties.map(|turn| (turn, self.oriented(turn)));
        images.min_by(|a, b| a.1.cmp(&b.1)).expect("some orientation gives the least")
    }

    #[inline]
    fn symmetries(&self, group: Group) -> Vec<Orientation2> {
        let own = self.first_word(Orientation2::IDENTITY);
        let is_symmetry = |turn| self.first_word(turn) == own && self.oriented(turn) == *self;
        group.symmetries_by(self.size.volume(), is_symmetry)
    }
}

impl BitGrid {
    /// The size and the first 64 cells of the top row that the grid has after `turn`. Those nearly
    /// always settle how two turned copies compare, so few copies need to be made.
    fn first_word(&self, turn: Orientation2) -> (Size, u64) {
        let (size, back) = (self.size.oriented(turn), turn.inverse());
        let is_set =
            |x| self.get(back.apply_to_cell(Point2::new(x, 0), size.to_point())) == Some(true);
        (size, (0..size.width().min(64) as i32).map(|x| u64::from(is_set(x)) << x).sum())
    }

    /// The canonical form of up to 8 x 8 cells. Each image is one word with a byte for each row, the
    /// top one highest, so that words of one width compare as the grids do.
    #[inline]
    fn small_canonical(&self, group: Group) -> (Orientation2, Self) {
        let block = self.words.iter().rev().fold(0, |block, row| block << 8 | row);
        let transposed = Steps::of(Orientation2::TRANSPOSE).apply(block);
        let image = |turn: Orientation2| {
            let (transpose, horizontal, vertical) = turn.steps();
            let (Size([width, height]), block) =
                (self.size.oriented(turn), if transpose { transposed } else { block });
            // Reversing all bits is a half turn. A flip moves the unused columns or rows to the near
            // side, where they are shifted out.
            let rows =
                if horizontal { block.reverse_bits() >> (8 - width) } else { block.swap_bytes() };
            (width, if vertical { rows.swap_bytes() << (64 - 8 * height) } else { rows })
        };
        let (turn, (_, rows)) = if group == Group::Full && self.width() == self.height() {
            // This usual case is written without branches, since the CPU could predict none.
            let [a, b, c, d, e, f, g, h] = Orientation2::ALL;
            let images = [
                image(a).1,
                image(b).1,
                image(c).1,
                image(d).1,
                image(e).1,
                image(f).1,
                image(g).1,
                image(h).1,
            ];
            let least = images.into_iter().fold(u64::MAX, u64::min);
            let ties =
                (0..8).fold(0_u8, |ties, index| ties | u8::from(images[index] == least) << index);
            (Orientation2::ALL[ties.trailing_zeros() as usize % 8], (self.width(), least))
        } else {
            group.least(image)
        };
        let size = self.size.oriented(turn);
        let mut words = Vec::from(rows.to_be_bytes().map(u64::from));
        words.truncate(size.height());
        (turn, Self { size, words })
    }
}
