//! The pattern to look for in the picture.

use std::borrow::Cow;
use std::sync::LazyLock;

use grid_geometry::{BitGrid, Orientation2, Pattern, Point2};
use puzzle_kit::threads;

use crate::Tiles;

const SEA_MONSTER: &str = "\
..................#.
#....##....##....###
.#..#..#..#..#..#...";

/// A picture with this many cells is searched on two threads. A real one has 9,216.
const CELLS_FOR_TWO_THREADS: usize = 1 << 21;

/// A pattern to look for: by default, the sea monster.
///
/// In its text, `#` must match and a space or `.` matches anything. Rows keep their indentation,
/// but blank margins around the whole pattern are dropped.
///
/// ```
/// let arrow: day20::Monster = "  #\n####\n  #".parse()?;
/// assert_eq!((arrow.pattern().width(), arrow.pattern().cells().len()), (4, 6));
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monster(pub(crate) Cow<'static, Pattern>);

impl Monster {
    /// The most `#` cells that a pattern may have.
    pub const MAX_CELLS: usize = 4096;

    /// The cells that must match.
    pub fn pattern(&self) -> &Pattern {
        &self.0
    }

    /// Returns how many cells of the picture the monsters cover, in the orientation in which they
    /// cover the most. A cell that is under several monsters counts once.
    pub(crate) fn most_cells_covered(&self, picture: &BitGrid) -> usize {
        // Turning the monster is less work than turning the picture.
        let most_covered = |orientations: &[Orientation2]| {
            let monsters = picture.find(self.pattern(), orientations.iter().copied());
            monsters.covered_counts().map(|(_, cells)| cells).max().unwrap_or(0)
        };
        if picture.width() * picture.height() < CELLS_FOR_TWO_THREADS {
            return most_covered(&Orientation2::ALL);
        }
        let halves = threads::map(Orientation2::ALL.chunks(4).collect(), most_covered);
        halves[0].max(halves[1])
    }

    /// Whether the monster fits in a picture of this size, upright or on its side.
    pub(crate) fn fits_in(&self, picture: Point2) -> bool {
        let [across, down] = self.0.size().0;
        let [width, height] = picture.0;
        across.max(down) <= width.max(height) && across.min(down) <= width.min(height)
    }

    /// Whether there are enough tiles to hold the monster, in a rectangle of any shape.
    pub(crate) fn could_fit(&self, tiles: &Tiles) -> bool {
        let tiles_for = |cells: usize| cells.div_ceil(tiles.insides.side());
        tiles_for(self.0.width()).saturating_mul(tiles_for(self.0.height())) <= tiles.ids.len()
    }
}

impl Default for Monster {
    fn default() -> Self {
        static PARSED: LazyLock<Pattern> = LazyLock::new(|| {
            let pattern = Pattern::parse(SEA_MONSTER, |cell| (cell == '#').then_some(true));
            pattern.expect("the sea monster is a pattern")
        });
        Self(Cow::Borrowed(&PARSED))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picture_that_is_searched_on_two_threads_is_searched_in_every_orientation() {
        let monster = Monster::default();
        for orientation in Orientation2::ALL {
            let mut picture = BitGrid::new(1024, CELLS_FOR_TWO_THREADS / 1024);
            for (cell, _) in monster.pattern().oriented(orientation).cells() {
                picture.set(cell, true);
            }
            assert_eq!(monster.most_cells_covered(&picture), 15, "{orientation:?}");
        }
    }
}
