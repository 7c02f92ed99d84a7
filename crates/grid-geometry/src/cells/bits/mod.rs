//! Rectangles of cells that are set or clear, 64 to a word.

mod block;
mod combine;
mod edge;
pub(crate) mod iter;
mod mosaic;
mod orient;
mod symmetry;
mod text;
mod tiles;

use alloc::vec::Vec;
use core::ops::Index;

pub use edge::EdgeCode;
use fearless_simd::dispatch;
pub use tiles::TileSet;

use crate::cells::grid::{Size, outside};
use crate::word::{low_bits, set_bits, window};
use crate::{Bounds2, Grid, GridView, Point2, VectorPath};

/// A rectangle of cells that are set or clear. Its operations work on 64 cells at a time.
///
/// Its methods have the same names as those of a [`Grid`]. Turning and cropping make a copy, which
/// is cheap at one bit per cell. `&`, `|`, `^` and `-` combine two grids, owned or borrowed, and
/// panic if their sizes differ. `!` inverts a grid. As text, `#` is set and `.` is clear.
///
/// ```
/// use grid_geometry::{BitGrid, Orientation2, Point2};
///
/// let grid: BitGrid = "##.\n...".parse()?;
/// assert_eq!(grid.oriented(Orientation2::ROTATE_CW).to_string(), ".#\n.#\n..");
///
/// let moved = grid.shifted(Point2::new(1, 0));
/// assert_eq!((&grid ^ &moved).to_string(), "#.#\n...");
/// assert_eq!((&grid | grid.shifted(Point2::Y)).to_string(), "##.\n##.");
/// assert_eq!((!moved).count_ones(), 4);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BitGrid {
    size: Size,
    /// Each row starts a new word, with its leftmost cell in the lowest bit. The bits past the end
    /// of a row are clear, so that words can be compared and counted as they are.
    words: Vec<u64>,
}

impl BitGrid {
    /// A grid with every cell clear.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    pub fn new(width: usize, height: usize) -> Self {
        Self {
            size: Size::expect([width, height]),
            words: alloc::vec![0; width.div_ceil(64) * height],
        }
    }

    /// A grid with `cell(point)` at each point, called in reading order.
    ///
    /// # Panics
    /// If a side is longer than `i32::MAX`.
    pub fn from_fn(width: usize, height: usize, mut cell: impl FnMut(Point2) -> bool) -> Self {
        let mut grid = Self::new(width, height);
        for point in grid.bounds().points() {
            grid.or_bits(point.x() as usize, point.y() as usize, cell(point).into());
        }
        grid
    }

    /// The number of columns.
    #[inline]
    pub fn width(&self) -> usize {
        self.size.width()
    }

    /// The number of rows.
    #[inline]
    pub fn height(&self) -> usize {
        self.size.height()
    }

    /// The width and the height.
    #[inline]
    pub fn size(&self) -> Point2 {
        self.size.to_point()
    }

    /// The points that are in the grid.
    #[inline]
    pub fn bounds(&self) -> Bounds2 {
        self.size.bounds()
    }

    /// Whether the cell at `point` is set, if that is in the grid.
    #[inline]
    pub fn get(&self, point: Point2) -> Option<bool> {
        let [x, y] = self.size.locate(point)?;
        let word = self.words[y * self.stride() + x / 64];
        Some((word >> (x % 64)) & 1 == 1)
    }

    /// Whether the cell at `point` is set, where coordinates wrap around the sides. `None` only if
    /// the grid is empty.
    #[inline]
    pub fn get_wrapping(&self, point: Point2) -> Option<bool> {
        self.get(point).or_else(|| self.get(self.size.wrap(point)?))
    }

    /// Sets or clears the cell at `point`.
    ///
    /// # Panics
    /// If the point is outside.
    #[inline]
    #[track_caller]
    pub fn set(&mut self, point: Point2, value: bool) {
        let Some([x, y]) = self.size.locate(point) else { outside(point, self.size) };
        let index = y * self.stride() + x / 64;
        let bit = x % 64;
        let other_cells = self.words[index] & !(1 << bit);
        self.words[index] = other_cells | (u64::from(value) << bit);
    }

    /// The 64 cells from `start` rightwards, the first in the lowest bit. Cells outside are clear.
    ///
    /// ```
    /// # use grid_geometry::{BitGrid, Point2};
    /// let grid: BitGrid = "#.##".parse().unwrap();
    /// assert_eq!(grid.word_at(Point2::new(1, 0)), 0b110);
    /// assert_eq!(grid.word_at(Point2::new(-1, 0)), 0b11010);
    /// ```
    #[inline]
    pub fn word_at(&self, start: Point2) -> u64 {
        // The cast makes a negative `y` too large.
        let y = start.y() as u32 as usize;
        if y < self.height() { window(self.row(y), start.x().into()) } else { 0 }
    }

    /// ORs `word` into the 64 cells from `start` rightwards. Its lowest bit goes to the cell at
    /// `start`. Bits that fall outside the grid are ignored.
    #[inline]
    pub fn or_word_at(&mut self, start: Point2, word: u64) {
        let cells_left_of_grid = start.x().min(0).unsigned_abs();
        let word = word.unbounded_shr(cells_left_of_grid);
        let start = Point2::new(start.x().max(0), start.y());
        if let Some([x, y]) = self.size.locate(start) {
            self.or_bits(x, y, word & low_bits(self.width() - x));
        }
    }

    /// The number of cells that are set.
    #[doc(alias = "popcount")]
    pub fn count_ones(&self) -> usize {
        count_ones(&self.words)
    }

    /// Each cell with its point, in reading order. A `for` loop over `&grid` gives the same.
    #[doc(alias = "iter")]
    #[inline]
    pub fn cells(&self) -> iter::Bits<'_> {
        self.into_iter()
    }

    /// The points whose cell equals `value`, in reading order. For `true`, [`ones`](Self::ones) is
    /// quicker.
    pub fn positions(&self, value: bool) -> impl Iterator<Item = Point2> + Clone {
        self.cells().filter(move |&(_, set)| set == value).map(|(point, _)| point)
    }

    /// The first point whose cell equals `value`.
    pub fn position(&self, value: bool) -> Option<Point2> {
        self.positions(value).next()
    }

    /// The points that are set, in reading order.
    pub fn ones(&self) -> impl Iterator<Item = Point2> + Clone {
        let stride = self.stride();
        self.words.iter().enumerate().flat_map(move |(index, &word)| {
            let start = Point2::new((index % stride * 64) as i32, (index / stride) as i32);
            set_bits(word).map(move |bit| start + Point2::new(bit as i32, 0))
        })
    }

    /// The rows from top to bottom, each from left to right.
    pub fn rows(
        &self,
    ) -> impl ExactSizeIterator<Item: ExactSizeIterator<Item = bool> + Clone> + Clone {
        (0..self.height()).map(move |y| {
            let row = self.row(y);
            (0..self.width()).map(move |x| (row[x / 64] >> (x % 64)) & 1 == 1)
        })
    }

    /// The up to 4 cells that share a side with `point`.
    #[inline]
    pub fn orthogonal_neighbors(
        &self,
        point: Point2,
    ) -> impl Iterator<Item = (Point2, bool)> + Clone {
        point.orthogonal_neighbors().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// The up to 8 cells that share a side or a corner with `point`.
    #[inline]
    pub fn neighbors(&self, point: Point2) -> impl Iterator<Item = (Point2, bool)> + Clone {
        point.neighbors().filter_map(|point| Some((point, self.get(point)?)))
    }

    /// The grid of `f(cell)`.
    pub fn map<U>(&self, mut f: impl FnMut(bool) -> U) -> Grid<U> {
        Grid::from_fn(self.width(), self.height(), |point| f(self[point]))
    }

    /// The same cells as a grid of `bool`.
    #[inline]
    pub fn to_grid(&self) -> Grid<bool> {
        self.map(|set| set)
    }

    /// A grid of these words. They must follow the rules of the field `words`.
    pub(crate) fn from_words(size: Size, words: Vec<u64>) -> Self {
        Self { size, words }
    }

    pub(crate) fn words(&self) -> &[u64] {
        &self.words
    }

    /// The same as [`size`](Self::size), as the crate's own type.
    #[inline]
    pub(crate) fn extent(&self) -> Size {
        self.size
    }

    /// The number of words in a row.
    #[inline]
    pub(crate) fn stride(&self) -> usize {
        self.width().div_ceil(64)
    }

    #[inline]
    fn row(&self, y: usize) -> &[u64] {
        &self.words[y * self.stride()..][..self.stride()]
    }

    /// Sets cells from (x, y) rightwards. Every set bit of `bits` must land in the row.
    #[inline]
    fn or_bits(&mut self, x: usize, y: usize, bits: u64) {
        let index = y * self.stride() + x / 64;
        let two_words = u128::from(bits) << (x % 64);
        self.words[index] |= two_words as u64;
        if let Some(next) = self.words.get_mut(index + 1) {
            *next |= (two_words >> 64) as u64;
        }
    }

    /// Restores the rule that the bits past the end of each row are clear.
    fn clear_padding(&mut self) {
        let stride = self.stride();
        let cells_in_last_word = self.width() % 64;
        if cells_in_last_word > 0 {
            for row in self.words.chunks_exact_mut(stride) {
                row[stride - 1] &= low_bits(cells_in_last_word);
            }
        }
    }
}

/// Counts the set bits. The newer vector paths have an instruction for that.
pub(crate) fn count_ones(words: &[u64]) -> usize {
    dispatch!(VectorPath::current_level(), _ => {
        let mut count = 0;
        for word in words {
            count += word.count_ones() as usize;
        }
        count
    })
}

/// Panics, naming the point and the size, if the point is outside.
impl Index<Point2> for BitGrid {
    type Output = bool;

    #[inline]
    #[track_caller]
    fn index(&self, point: Point2) -> &bool {
        match self.get(point) {
            Some(true) => &true,
            Some(false) => &false,
            None => outside(point, self.size),
        }
    }
}

impl From<&Grid<bool>> for BitGrid {
    fn from(grid: &Grid<bool>) -> Self {
        grid.view().into()
    }
}

impl From<GridView<'_, bool>> for BitGrid {
    fn from(view: GridView<'_, bool>) -> Self {
        Self::from_fn(view.width(), view.height(), |point| view[point])
    }
}
