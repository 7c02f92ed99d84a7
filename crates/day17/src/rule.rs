//! Rules as Life users write them.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

/// The first and the last of a run of neighbour counts.
pub(crate) type Span = (u32, u32);

/// The neighbour counts at which a cell is born, and those at which it survives.
///
/// It is written `B3/S23` in any letter case and either order, or as `23/3` with survival first. A
/// list with a comma or a dash holds whole numbers and ranges, as in `B5,13-15/S4-7`. Any other has
/// one count per digit, so thirteen alone is `B13-13`.
///
/// ```
/// use day17::Rule;
///
/// assert_eq!("23/3".parse(), Ok(Rule::LIFE));
/// let rule: Rule = "b5,13-15/s13".parse()?;
/// assert!(rule.is_born(14) && rule.survives(3) && !rule.survives(13));
/// # Ok::<(), day17::RuleError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rule {
    /// Sorted, with gaps between the spans.
    pub(crate) birth: Cow<'static, [Span]>,
    pub(crate) survival: Cow<'static, [Span]>,
}

/// Why a text is no [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// It is not two lists, for birth and survival.
    #[error("expected a rule such as B3/S23, 23/3 or B5,13-15/S4-7")]
    Shape,
    /// This entry of a list is neither a count nor a rising range.
    #[error("{0:?} is neither a count up to {max} nor a rising range such as 13-15", max = Rule::MAX_COUNT)]
    Entry(String),
    /// Cells would be born with no neighbours.
    #[error(
        "birth on 0 neighbours would fill the infinite grid in one cycle, so there is no count \
         (a list without a comma or dash has one count a digit, so ten alone is B10-10)"
    )]
    BirthOnZero,
}

impl Rule {
    /// B3/S23: Conway's rule, and the puzzle's.
    pub const LIFE: Self =
        Self { birth: Cow::Borrowed(&[(3, 3)]), survival: Cow::Borrowed(&[(2, 3)]) };

    /// The largest count that a rule may name.
    pub const MAX_COUNT: u32 = 1_000_000_000;

    /// Whether an inactive cell with so many active neighbours becomes active.
    pub fn is_born(&self, neighbors: u32) -> bool {
        includes(&self.birth, neighbors)
    }

    /// Whether an active cell with so many active neighbours stays active.
    pub fn survives(&self, neighbors: u32) -> bool {
        includes(&self.survival, neighbors)
    }

    /// The count from which on all counts are alike, and fatal.
    pub(crate) fn cap(&self) -> u32 {
        self.birth.iter().chain(&*self.survival).map(|&(_, last)| last + 1).max().unwrap_or(1)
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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let text = text.trim().to_ascii_uppercase();
        let without_slash =
            || text.rfind(['B', 'S']).filter(|&at| at > 0).map(|at| text.split_at(at));
        let (left, right) = text.split_once('/').or_else(without_slash).ok_or(RuleError::Shape)?;
        let (left, right) = (left.trim(), right.trim());
        let lettered =
            |birth: &'_ str, survival: &'_ str| birth.starts_with('B') && survival.starts_with('S');
        let (birth, survival) = if lettered(left, right) {
            (&left[1..], &right[1..])
        } else if lettered(right, left) {
            (&right[1..], &left[1..])
        } else {
            (right, left)
        };
        if [birth, survival].iter().any(|list| list.contains(['B', 'S', '/'])) {
            return Err(RuleError::Shape);
        }
        let rule = Self { birth: spans(birth)?.into(), survival: spans(survival)?.into() };
        if rule.is_born(0) { Err(RuleError::BirthOnZero) } else { Ok(rule) }
    }
}

fn spans(list: &str) -> Result<Vec<Span>, RuleError> {
    let count = |text: &str| {
        let digits =
            Some(text.trim()).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        digits.parse().ok().filter(|&count| count <= Rule::MAX_COUNT)
    };
    let span = |entry: &str| {
        let (first, last) = entry.split_once('-').unwrap_or((entry, entry));
        count(first)
            .zip(count(last))
            .filter(|(first, last)| first <= last)
            .ok_or_else(|| RuleError::Entry(entry.to_owned()))
    };
    let mut spans = if list.contains([',', '-']) {
        list.split(',').map(span).collect::<Result<Vec<Span>, _>>()?
    } else {
        list.trim().split_inclusive(|_| true).map(span).collect::<Result<_, _>>()?
    };
    spans.sort_unstable();
    spans.dedup_by(|next, kept| {
        let touches = next.0 <= kept.1 + 1;
        if touches {
            kept.1 = kept.1.max(next.1);
        }
        touches
    });
    Ok(spans)
}

/// Prints the `B3/S23` form, which parses to the same rule.
impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "B{}/S{}", list(&self.birth), list(&self.survival))
    }
}

fn list(spans: &[Span]) -> String {
    if spans.iter().all(|&(_, last)| last <= 9) {
        return spans
            .iter()
            .flat_map(|&(first, last)| first..=last)
            .map(|count| count.to_string())
            .collect();
    }
    let entry = |&(first, last): &Span| match first == last && spans.len() > 1 {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    spans.iter().map(entry).collect::<Vec<_>>().join(",")
}
