//! What is looked for in the picture, and the search for it.

use std::str::FromStr;

use grid_geometry::{BitGrid, Matches, Orientation2, Pattern, Point2};
use puzzle_kit::input::grammar::fence_language;
use puzzle_kit::input::{InputError, InputErrorKind, Location};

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
pub struct Monster(Pattern);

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
    pub(crate) fn fits(&self, width: usize, height: usize) -> bool {
        let (across, down) = (self.0.width(), self.0.height());
        across.max(down) <= width.max(height) && across.min(down) <= width.min(height)
    }

    /// Turning the pattern is cheaper than turning the picture, and finds the same.
    pub(crate) fn best_sighting(&self, picture: &BitGrid) -> Option<Sighting> {
        let among = |orientations: &[Orientation2]| {
            Sighting::best_of(&picture.find(&self.0, orientations.iter().copied()))
        };
        if picture.width() * picture.height() < CELLS_FOR_THREADS {
            return among(&Orientation2::ALL);
        }
        let (rotated, mirrored) =
            rayon::join(|| among(&Orientation2::ALL[..4]), || among(&Orientation2::ALL[4..]));
        rotated.into_iter().chain(mirrored).reduce(Sighting::or_larger)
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
        Self(
            Pattern::parse(SEA_MONSTER, |c| (c == '#').then_some(true))
                .expect("the sea monster is small"),
        )
    }
}

impl FromStr for Monster {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let refuse = |message: String| InputError::new(InputErrorKind::Syntax, message);
        if text.len() > puzzle_kit::input::MAX_BYTES {
            return Err(InputError::new(
                InputErrorKind::TooLarge,
                "the pattern's text is too large",
            ));
        }
        let lines = text.trim_start_matches('\u{feff}').lines().flat_map(|line| line.split('\r'));
        let mut cells = Vec::new();
        // Markdown fences count as blank lines, which the margin then drops.
        for (y, line) in lines.enumerate().filter(|(_, line)| fence_language(line).is_none()) {
            for (x, c) in line.trim_end().chars().enumerate() {
                let message = match c {
                    ' ' | '.' | '\u{a0}' => continue,
                    '#' if cells.len() < Self::MAX_CELLS => {
                        cells.push((Point2::new(x as i32, y as i32), true));
                        continue;
                    }
                    '#' => format!("a pattern may have at most {} `#` cells", Self::MAX_CELLS),
                    '\t' => "found a tab, whose width is not known; indent with spaces or `.`"
                        .to_owned(),
                    _ => format!("found {c:?}; expected `#`, or a space or `.` to match anything"),
                };
                return Err(refuse(message).at(Location::new(y + 1, x + 1, line)));
            }
        }
        if cells.is_empty() {
            return Err(InputError::new(
                InputErrorKind::Empty,
                "the pattern has no `#`, so there is nothing to look for",
            ));
        }
        Ok(Self(Pattern::from_cells(cells)))
    }
}
