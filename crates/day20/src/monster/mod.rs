//! What is looked for in the picture, and the search for it.

mod text;

use std::borrow::Cow;
use std::sync::LazyLock;

use grid_geometry::{BitGrid, Matches, Orientation2, Pattern, Point2};
use puzzle_kit::threads;

use crate::Tiles;

const SEA_MONSTER: &str = "\
..................#.
#....##....##....###
.#..#..#..#..#..#...";

/// A picture with more cells than this is searched on two threads.
const CELLS_FOR_THREADS: usize = 1 << 21;

/// A pattern to look for: by default, the sea monster.
///
/// In its text, `#` must match and a space or `.` matches anything. Rows keep their indentation,
/// but blank margins round the whole pattern are dropped.
///
/// ```
/// let arrow: day20::Monster = "  #\n####\n  #".parse()?;
/// assert_eq!((arrow.pattern().width(), arrow.pattern().cells().len()), (4, 6));
/// # Ok::<(), puzzle_kit::input::InputError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Monster(Cow<'static, Pattern>);

/// The monsters of the orientation in which they cover the most.
pub(crate) struct Sighting {
    /// How the monsters are turned.
    pub(crate) orientation: Orientation2,
    pub(crate) covered: usize,
}

impl Monster {
    /// The most `#` cells that a pattern may have.
    pub const MAX_CELLS: usize = 4096;

    /// The cells that must match.
    pub fn pattern(&self) -> &Pattern {
        &self.0
    }

    /// Whether it fits in a picture of this size, one way round or the other.
    pub(crate) fn fits_in(&self, picture: Point2) -> bool {
        let ([across, down], [width, height]) = (self.0.size().0, picture.0);
        across.max(down) <= width.max(height) && across.min(down) <= width.min(height)
    }

    /// Whether these tiles have room for it, in whatever rectangle.
    pub(crate) fn could_fit(&self, tiles: &Tiles) -> bool {
        let along = |cells: usize| cells.div_ceil(tiles.insides.side());
        along(self.0.width()).saturating_mul(along(self.0.height())) <= tiles.ids.len()
    }

    /// About how many steps of the tile search take as long as looking for it in these tiles.
    pub(crate) fn steps_to_find(&self, tiles: &Tiles) -> u64 {
        let (cells, words) = (self.0.cells().len() as u64, tiles.insides.blocks().len() as u64);
        200 + 8 * cells + words * (4 + cells / 8)
    }

    /// Searches in all 8 orientations. Turning the pattern is cheaper than turning the picture.
    pub(crate) fn best_sighting(&self, picture: &BitGrid) -> Option<Sighting> {
        let among = |orientations: &[Orientation2]| {
            Sighting::best_of(&picture.find(&self.0, orientations.iter().copied()))
        };
        if picture.width() * picture.height() < CELLS_FOR_THREADS {
            return among(&Orientation2::ALL);
        }
        let halves = threads::map(Orientation2::ALL.chunks(4).collect(), among);
        halves.into_iter().flatten().reduce(Sighting::or_larger)
    }
}

impl Sighting {
    fn best_of(matches: &Matches) -> Option<Self> {
        matches
            .covered_counts()
            .map(|(orientation, covered)| Self { orientation, covered })
            .reduce(Self::or_larger)
    }

    fn or_larger(self, other: Self) -> Self {
        if other.covered > self.covered { other } else { self }
    }
}

impl Default for Monster {
    fn default() -> Self {
        static PARSED: LazyLock<Monster> =
            LazyLock::new(|| SEA_MONSTER.parse().expect("the sea monster is a pattern"));
        Self(Cow::Borrowed(&PARSED.0))
    }
}
