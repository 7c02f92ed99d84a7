//! The rule: which cells are active after a cycle.

pub(crate) mod text;
mod unsupported;

use std::borrow::Cow;

/// A range of neighbour counts, as its first and its last.
pub(crate) type Span = (u32, u32);

/// The neighbour counts at which a cell is born, and those at which it survives.
///
/// | Written | Means |
/// | --- | --- |
/// | `B3/S23`, `s23/b3` | Birth on 3, survival on 2 and 3: each digit is a count |
/// | `23/3` | The same, with survival first |
/// | `B2`, `B3/23` | A list that is left out is empty, and one letter names both lists |
/// | `B5,13-15/S4-7` | A list with a comma or dash has whole numbers. Thirteen alone is `B13-13`. |
/// | `3D4..7/5`, `4-7/5/2/M` | Survival first, and always whole numbers |
///
/// ```
/// use day17::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// let rule: Rule = "b5,13-15/s1,3".parse()?;
/// assert!(rule.is_born(14) && rule.survives(3) && !rule.survives(13));
/// // Is that 1 and 4, or fourteen?
/// assert!("13-26/14".parse::<Rule>().is_err());
/// # Ok::<(), day17::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Both lists are sorted, with gaps between their spans.
    pub(crate) birth: Cow<'static, [Span]>,
    pub(crate) survival: Cow<'static, [Span]>,
}

impl Rule {
    /// Conway's rule, and the puzzle's: a cell is born with exactly 3 active neighbours, and
    /// survives with 2 or 3.
    pub const LIFE: Self =
        Self { birth: Cow::Borrowed(&[(3, 3)]), survival: Cow::Borrowed(&[(2, 3)]) };

    /// The largest count that a rule may name.
    pub const MAX_COUNT: u32 = 1_000_000_000;

    /// Whether a cell with this many active neighbours is active after the cycle. A cycle does this
    /// to all cells at once.
    pub fn is_active_next(&self, is_active: bool, neighbors: u32) -> bool {
        if is_active { self.survives(neighbors) } else { self.is_born(neighbors) }
    }

    /// Whether an inactive cell with this many active neighbours becomes active.
    pub fn is_born(&self, neighbors: u32) -> bool {
        includes(&self.birth, neighbors)
    }

    /// Whether an active cell with this many active neighbours stays active.
    pub fn survives(&self, neighbors: u32) -> bool {
        includes(&self.survival, neighbors)
    }

    /// The lowest count above all that the rule names. With that many neighbours or more, no cell
    /// is active next.
    pub(crate) fn too_many(&self) -> u32 {
        let end = |spans: &[Span]| spans.last().map_or(1, |&(_, last)| last + 1);
        end(&self.birth).max(end(&self.survival))
    }

    /// The lowest total of a cell and its neighbours that is too many even if the cell is active.
    /// The engines need not count any higher. For Life it is 5.
    #[inline]
    pub(crate) fn saturated_total(&self) -> u32 {
        self.too_many() + 1
    }
}

fn includes(spans: &[Span], count: u32) -> bool {
    spans.iter().any(|&(first, last)| (first..=last).contains(&count))
}

impl Default for Rule {
    fn default() -> Self {
        Self::LIFE
    }
}
