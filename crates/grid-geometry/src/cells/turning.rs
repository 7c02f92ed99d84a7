//! Grids and patterns whose cells turn with them.

use alloc::vec::Vec;

use super::pattern::each_once;
use crate::{Grid, Group, Match, Matches, Orientation, Pattern, Symmetry};

/// A [`Grid`] or a [`Pattern`] whose cells turn with it, as arrows, pipes and pistons do.
///
/// On its own a grid treats a cell as a plain value, which it moves and never changes. In this
/// wrapper each cell is also turned, by its own [`Symmetry::to_oriented`]:
///
/// ```text
///   a grid    turned clockwise    and in a `Turning`
///     >^             >                    v
///                    ^                    >
/// ```
///
/// The wrapper implements [`Symmetry`], and a wrapped grid also has pattern search. Everything else
/// is on the field `.0`, where cells are plain values again.
///
/// ```
/// use grid_geometry::{Direction, Face, Grid, Group, Orientation2, Pattern, Point3, Symmetry, Turning};
///
/// let arrow = |symbol| Direction::try_from(symbol).ok();
/// let map = Turning(Grid::parse(">^", arrow)?);
/// assert_eq!(map.to_oriented(Orientation2::ROTATE_CW).0.to_string(), "v\n>");
///
/// // Two arrows that meet head on, whichever way they lie.
/// let (map, crash) = (Turning(Grid::parse("v<\n^<", arrow)?), Pattern::parse("><", arrow)?);
/// assert_eq!(map.find_distinct(&crash, Group::Full).len(), 1);
///
/// // A piston looks the same only while it points the same way.
/// let piston = Turning(Grid::from_size(Point3::ONE, Face::<3>::positive(2)));
/// assert_eq!(piston.symmetries(Group::Full).len(), 8);
/// # Ok::<(), grid_geometry::GridError>(())
/// ```
///
/// # Cells
///
/// | For | Take |
/// | --- | --- |
/// | An arrow or a piston | A [`Direction`](crate::Direction) or a [`Face`](crate::Face) |
/// | A tile or a block that looks different in every orientation | An [`Orientation`] |
/// | A pipe | A `BTreeSet` of the directions or faces that are open |
/// | Several kinds of these, or none | A pair with a number, or an `Option` |
///
/// Any other type needs one method:
///
/// ```
/// use grid_geometry::{Grid, Group, Orientation2, Symmetry, Turning};
///
/// #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
/// enum Track {
///     Grass,
///     Rail { is_upright: bool },
/// }
///
/// impl Symmetry<2> for Track {
///     fn to_oriented(&self, turn: Orientation2) -> Self {
///         match *self {
///             Self::Grass => Self::Grass,
///             Self::Rail { is_upright } => Self::Rail { is_upright: is_upright != turn.swaps_axes() },
///         }
///     }
/// }
///
/// let rails = Turning(Grid::filled(2, 2, Track::Rail { is_upright: true }));
/// assert_eq!(rails.symmetry_group(Group::Full), Group::Flips);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
#[doc(alias = "Directed", alias = "Oriented")]
pub struct Turning<G>(pub G);

impl<T: Symmetry<N>, const N: usize> Symmetry<N> for Turning<Grid<T, N>> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        Self(self.0.oriented(orientation).map(|cell| cell.to_oriented(orientation)))
    }

    fn canonical_with_orientation(&self, group: Group) -> (Orientation<N>, Self) {
        // Images are compared up to their first difference, and only the least is made.
        let size = |turn: Orientation<N>| turn.apply_to_size(self.0.size());
        let compare = |&a: &_, &b: &_| {
            size(a).cmp(&size(b)).then_with(|| self.cells_in(a).cmp(self.cells_in(b)))
        };
        let least = group.orientations().min_by(compare).expect("every group has the identity");
        (least, self.to_oriented(least))
    }

    fn symmetries(&self, group: Group) -> Vec<Orientation<N>> {
        let (size, cells) = (self.0.size(), self.0.as_slice());
        group.symmetries_by(cells.len(), |turn| {
            turn.apply_to_size(size) == size
                && self.cells_in(turn).zip(cells).all(|(turned, cell)| turned == *cell)
        })
    }
}

impl<T: Symmetry<N> + Clone, const N: usize> Symmetry<N> for Turning<Pattern<T, N>> {
    fn to_oriented(&self, orientation: Orientation<N>) -> Self {
        Self(with_cells_turned(&self.0, orientation).oriented(orientation))
    }
}

impl<T: Symmetry<N>, const N: usize> Turning<Grid<T, N>> {
    /// The cells of the turned grid, in reading order.
    fn cells_in(&self, orientation: Orientation<N>) -> impl Iterator<Item = T> {
        self.0.oriented(orientation).cells().map(move |(_, cell)| cell.to_oriented(orientation))
    }
}

impl<T: Symmetry<N> + Clone, const N: usize> Turning<Grid<T, N>> {
    /// Like [`Grid::find`], with the pattern's cells turning too.
    pub fn find(
        &self,
        pattern: &Pattern<T, N>,
        orientations: impl IntoIterator<Item = Orientation<N>>,
    ) -> Matches<N> {
        // A search in no orientations gives an empty result to add to.
        let mut matches = self.0.find(pattern, None);
        for turn in each_once(orientations) {
            matches.append(self.0.find(&with_cells_turned(pattern, turn), Some(turn)));
        }
        matches
    }

    /// Like [`Grid::find_distinct`], with the pattern's cells turning too.
    pub fn find_distinct(&self, pattern: &Pattern<T, N>, group: Group) -> Matches<N> {
        let symmetries = Turning(pattern.clone()).symmetries(group);
        self.find(pattern, group.first_of_each_image(&symmetries))
    }

    /// Like [`Grid::matches_at`], with the pattern's cells turning too.
    pub fn matches_at(&self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) -> bool {
        let place = place.into();
        self.0.matches_at(&with_cells_turned(pattern, place.orientation), place)
    }

    /// Like [`Grid::stamp`], with the pattern's cells turning too.
    pub fn stamp(&mut self, pattern: &Pattern<T, N>, place: impl Into<Match<N>>) {
        let place = place.into();
        self.0.stamp(&with_cells_turned(pattern, place.orientation), place);
    }
}

/// Returns the pattern with each cell turned in place. The cells do not move.
fn with_cells_turned<T: Symmetry<N>, const N: usize>(
    pattern: &Pattern<T, N>,
    orientation: Orientation<N>,
) -> Pattern<T, N> {
    pattern.map(|cell| cell.to_oriented(orientation))
}
