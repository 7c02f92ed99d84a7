//! Moving, cutting and combining bit grids a word at a time.

use alloc::vec::Vec;
use core::ops::{
    BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, BitXorAssign, Not, Sub, SubAssign,
};

use super::BitGrid;
use crate::cells::grid::Size;
use crate::word::{low_bits, window};
use crate::{Bounds2, Point2};

impl BitGrid {
    /// A grid of the same size with every cell moved by `offset`. Cells that leave it are lost, and
    /// those that enter are clear.
    #[must_use]
    #[doc(alias = "translate")]
    pub fn shifted(&self, offset: Point2) -> Self {
        if self.stride() == 1 && offset.x().unsigned_abs() < u64::BITS {
            return self.narrow_shifted(offset);
        }
        let mut shifted = Self::new(self.width(), self.height());
        shifted.paste(offset, self);
        shifted
    }

    /// A faster [`shifted`](Self::shifted), for rows of one word that move by less than 64 cells.
    fn narrow_shifted(&self, offset: Point2) -> Self {
        let height = self.height();
        let lost_rows = height.min(offset.y().unsigned_abs() as usize);
        let mut words = Vec::with_capacity(height);
        let kept = if offset.y() > 0 {
            words.resize(lost_rows, 0);
            &self.words[..height - lost_rows]
        } else {
            &self.words[lost_rows..]
        };

        let distance = offset.x().unsigned_abs();
        if offset.x() > 0 {
            let inside = low_bits(self.width());
            words.extend(kept.iter().map(|row| (row << distance) & inside));
        } else {
            words.extend(kept.iter().map(|row| row >> distance));
        }
        words.resize(height, 0);
        Self { size: self.size, words }
    }

    /// The part of the grid that is within `bounds`.
    #[must_use]
    pub fn cropped(&self, bounds: Bounds2) -> Self {
        if bounds == self.bounds() {
            return self.clone();
        }
        let bounds = bounds.intersection(self.bounds());
        let size = Size::of(bounds);
        let mut cropped = Self::new(size.width(), size.height());
        cropped.paste(-bounds.min(), self);
        cropped
    }

    /// Copies `source` onto this grid, with its top left cell at `at`. Clear cells are copied too.
    /// Cells that fall outside are ignored.
    #[doc(alias = "blit")]
    pub fn paste(&mut self, at: Point2, source: &Self) {
        let target = self.size.covered_by(at, source.size);
        if target.is_empty() {
            return;
        }
        let (left, end) = (target.min().x() as usize, target.max().x() as usize + 1);
        let stride = self.stride();
        for y in target.min().y()..=target.max().y() {
            let source_row = source.row((y - at.y()) as usize);
            let row = &mut self.words[y as usize * stride..][..end.div_ceil(64)];
            for (index, word) in row.iter_mut().enumerate().skip(left / 64) {
                let x = 64 * index;
                // The mask selects the cells of this word that are in the columns `left..end`.
                let mask = low_bits(end - x) & !low_bits(left.saturating_sub(x));
                let pasted = window(source_row, x as i64 - i64::from(at.x()));
                *word = (*word & !mask) | (pasted & mask);
            }
        }
    }

    /// The smallest box around the cells that are set.
    pub fn occupied_bounds(&self) -> Bounds2 {
        let is_set = |word: &u64| *word != 0;
        let Some(first) = self.words.iter().position(is_set) else { return Bounds2::EMPTY };
        let last = self.words.iter().rposition(is_set).unwrap_or(first);
        let stride = self.stride();
        let (top, bottom) = (first / stride, last / stride);

        // The union of a column of words has a bit for each column of cells that is occupied.
        let occupied_column = |index: usize| {
            let union =
                (top..bottom + 1).fold(0, |union, y| union | self.words[y * stride + index]);
            (union != 0).then_some((64 * index as i32, union))
        };
        let leftmost = (0..stride).find_map(occupied_column);
        let rightmost = (0..stride).rev().find_map(occupied_column);
        let left = leftmost.map_or(0, |(x, union)| x + union.trailing_zeros() as i32);
        let right = rightmost.map_or(0, |(x, union)| x + union.ilog2() as i32);
        Bounds2::new(Point2::new(left, top as i32), Point2::new(right, bottom as i32))
    }

    /// Replaces each word with `op` of it and the same word of `other`.
    #[track_caller]
    fn combine(&mut self, other: &Self, op: impl Fn(u64, u64) -> u64) {
        let (size, other_size) = (self.size, other.size);
        assert!(size == other_size, "cannot combine a {size} grid with a {other_size} one");
        for (word, &other_word) in self.words.iter_mut().zip(&other.words) {
            *word = op(*word, other_word);
        }
    }
}

/// Implements an operator and its assigning form, for owned and borrowed grids on either side.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident, $on_words:expr) => {
        impl $assign<&BitGrid> for BitGrid {
            #[track_caller]
            fn $assign_method(&mut self, other: &BitGrid) {
                self.combine(other, $on_words);
            }
        }

        impl $assign for BitGrid {
            #[track_caller]
            fn $assign_method(&mut self, other: BitGrid) {
                self.$assign_method(&other);
            }
        }

        operator!($op::$method, $assign_method, &BitGrid);
        operator!($op::$method, $assign_method, BitGrid);
    };
    ($op:ident::$method:ident, $assign_method:ident, $right:ty) => {
        impl $op<$right> for BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(mut self, other: $right) -> BitGrid {
                self.$assign_method(other);
                self
            }
        }

        impl $op<$right> for &BitGrid {
            type Output = BitGrid;

            #[track_caller]
            fn $method(self, other: $right) -> BitGrid {
                self.clone().$method(other)
            }
        }
    };
}

operator!(BitAnd::bitand, BitAndAssign::bitand_assign, |a, b| a & b);
operator!(BitOr::bitor, BitOrAssign::bitor_assign, |a, b| a | b);
operator!(BitXor::bitxor, BitXorAssign::bitxor_assign, |a, b| a ^ b);
operator!(Sub::sub, SubAssign::sub_assign, |a, b| a & !b);

impl Not for BitGrid {
    type Output = Self;

    fn not(mut self) -> Self {
        for word in &mut self.words {
            *word = !*word;
        }
        self.clear_padding();
        self
    }
}

impl Not for &BitGrid {
    type Output = BitGrid;

    fn not(self) -> BitGrid {
        !self.clone()
    }
}
