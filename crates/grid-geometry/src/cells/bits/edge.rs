//! The cells along a side of a bit grid, as a number.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{BitGrid, low_bits};
use crate::{Direction, Point2};

/// The cells along one side of a [`BitGrid`] as a binary number of any length: read clockwise round
/// the grid, the first cell highest. It prints in decimal, or with `{:b}` as all its digits.
///
/// Two sides that touch are read in opposite directions, so they match when one code is the other
/// [`reversed`](Self::reversed). If tiles may be mirrored, they can match when their
/// [`class`](Self::class) is the same.
///
/// ```
/// use grid_geometry::{BitGrid, Direction};
///
/// let tile: BitGrid = "##.\n...\n#..".parse()?;
/// assert_eq!(tile.edge(Direction::Up).to_u64(), Some(0b110));
/// assert_eq!(tile.edge(Direction::Down).to_u64(), Some(0b001));
/// assert_eq!(tile.edge(Direction::Up).class().to_string(), "3");
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct EdgeCode {
    len: usize,
    /// The words above the lowest, highest first, so that the derived order is the numbers' order.
    /// An edge of up to 64 cells allocates nothing.
    high: Vec<u64>,
    low: u64,
}

impl EdgeCode {
    /// The edge of `len` cells that reads as `number`, if the number has no more digits than that.
    #[inline]
    pub fn from_u64(number: u64, len: usize) -> Option<Self> {
        let high = alloc::vec![0; len.saturating_sub(1) / 64];
        (number <= low_bits(len)).then_some(Self { len, high, low: number })
    }

    fn from_fn(len: usize, cell: impl Fn(usize) -> bool) -> Self {
        let word = |index: usize| {
            (64 * index..len.min(64 * index + 64))
                .map(|bit| u64::from(cell(len - 1 - bit)) << (bit % 64))
                .sum()
        };
        Self { len, high: (1..len.div_ceil(64)).rev().map(word).collect(), low: word(0) }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no cells, as the side of an empty grid has not.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The number, if the edge has at most 64 cells.
    #[inline]
    pub fn to_u64(&self) -> Option<u64> {
        (self.len <= 64).then_some(self.low)
    }

    /// The cells, in the order in which they are read.
    pub fn cells(&self) -> impl ExactSizeIterator<Item = bool> {
        (0..self.len).rev().map(|bit| self.bit(bit))
    }

    /// The same cells read the other way.
    #[must_use]
    #[inline]
    pub fn reversed(&self) -> Self {
        if self.len > 64 {
            return Self::from_fn(self.len, |cell| self.bit(cell));
        }
        let low = self.low.reverse_bits().unbounded_shr(64 - self.len as u32);
        Self { len: self.len, high: Vec::new(), low }
    }

    /// The smaller of the code and its reverse, which no orientation of the tile changes.
    #[must_use]
    pub fn class(&self) -> Self {
        self.reversed().min(self.clone())
    }

    /// Whether it reads the same both ways, so that it says nothing about mirroring.
    pub fn is_palindrome(&self) -> bool {
        *self == self.reversed()
    }

    fn bit(&self, bit: usize) -> bool {
        let word = if bit < 64 { self.low } else { self.high[self.high.len() - bit / 64] };
        word >> (bit % 64) & 1 == 1
    }
}

impl BitGrid {
    /// The cells along `side`, read clockwise. A grid with no cells has empty edges.
    pub fn edge(&self, side: Direction) -> EdgeCode {
        let [right, bottom] = self.bounds().max().0;
        let (corner, len) = match side {
            Direction::Up => (Point2::ZERO, self.width()),
            Direction::Right => (Point2::new(right, 0), self.height()),
            Direction::Down => (Point2::new(right, bottom), self.width()),
            Direction::Left => (Point2::new(0, bottom), self.height()),
        };
        let step = side.rotate_cw().step();
        EdgeCode::from_fn(if self.size.volume() == 0 { 0 } else { len }, |cell| {
            self[corner + step * cell as i32]
        })
    }

    /// The four edges, clockwise from the top.
    pub fn edges(&self) -> [EdgeCode; 4] {
        Direction::ALL.map(|side| self.edge(side))
    }
}

impl fmt::Display for EdgeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Long division, 19 decimal digits at a time.
        const BASE: u128 = 10_u128.pow(19);
        let mut words: Vec<u64> = self.high.iter().copied().chain([self.low]).collect();
        let mut groups = Vec::new();
        while words.iter().any(|&word| word != 0) {
            groups.push(words.iter_mut().fold(0, |remainder, word| {
                let value = remainder << 64 | u128::from(*word);
                *word = (value / BASE) as u64;
                value % BASE
            }));
        }
        let mut digits = alloc::format!("{}", groups.pop().unwrap_or(0));
        groups.iter().rev().try_for_each(|group| write!(digits, "{group:019}"))?;
        f.pad_integral(true, "", &digits)
    }
}

impl fmt::Binary for EdgeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits: String = self.cells().map(|is_set| if is_set { '1' } else { '0' }).collect();
        f.pad_integral(true, "0b", &digits)
    }
}

impl fmt::Debug for EdgeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "EdgeCode({self:b})")
    }
}
