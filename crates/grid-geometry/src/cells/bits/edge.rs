//! The cells along a side of a bit grid, as a number.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::{self, Write};

use super::{BitGrid, low_bits};
use crate::{Direction, Point2};

/// The cells along one side of a [`BitGrid`], as a binary number of any length. The side is read
/// clockwise around the grid, and its first cell is the highest bit. The number prints in decimal.
/// With `{:b}` it prints one digit for each cell.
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

    /// The edge of `len` cells, where `cell(0)` is the first to be read, and so the highest bit.
    fn from_fn(len: usize, cell: impl Fn(usize) -> bool) -> Self {
        let word = |index: usize| {
            let bits = 64 * index..len.min(64 * index + 64);
            bits.map(|bit| u64::from(cell(len - 1 - bit)) << (bit % 64)).sum()
        };
        let high = (1..len.div_ceil(64)).rev().map(word).collect();
        Self { len, high, low: word(0) }
    }

    /// The number of cells.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether it has no cells. The edges of an empty grid have none.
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

    /// Whether this bit of the number is set. Bit 0 is the lowest.
    fn bit(&self, bit: usize) -> bool {
        let word = if bit < 64 { self.low } else { self.high[self.high.len() - bit / 64] };
        (word >> (bit % 64)) & 1 == 1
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
        let len = if self.size.volume() == 0 { 0 } else { len };
        let step = side.rotate_cw().step();
        EdgeCode::from_fn(len, |cell| self[corner + step * cell as i32])
    }

    /// The four edges, clockwise from the top.
    pub fn edges(&self) -> [EdgeCode; 4] {
        Direction::ALL.map(|side| self.edge(side))
    }
}

impl fmt::Display for EdgeCode {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The largest power of ten that fits in a word.
        const BASE: u64 = 10_u64.pow(19);

        // Each division gives a group of 19 decimal digits, the lowest group first.
        let mut words: Vec<u64> = self.high.iter().copied().chain([self.low]).collect();
        let mut groups = Vec::new();
        while words.iter().any(|&word| word != 0) {
            groups.push(divide(&mut words, BASE));
        }

        // Only the highest group is printed without leading zeros.
        let mut digits = alloc::format!("{}", groups.pop().unwrap_or(0));
        for group in groups.iter().rev() {
            write!(digits, "{group:019}")?;
        }
        f.pad_integral(true, "", &digits)
    }
}

/// Divides a long number in place, and returns the remainder. The highest word comes first.
fn divide(words: &mut [u64], divisor: u64) -> u64 {
    let divisor = u128::from(divisor);
    let mut remainder = 0;
    for word in words {
        let value = (remainder << 64) | u128::from(*word);
        *word = (value / divisor) as u64;
        remainder = value % divisor;
    }
    remainder as u64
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
