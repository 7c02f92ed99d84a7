//! Rules as Life users write them.

use std::fmt;
use std::str::FromStr;

use puzzle_kit::Note;

use super::{Rule, Span};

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
    /// Its cells have more than two states.
    #[error("it has more than two states, but cells here are only active or inactive")]
    States,
    /// It is for a grid with edges, such as a torus.
    #[error("it is for a bounded grid, but the grid here is infinite")]
    BoundedGrid,
    /// It looks at other cells than all those within one step, or at where the active ones are.
    #[error("it has {0}, but a rule here goes by the count in the Moore neighbourhood")]
    Neighborhood(&'static str),
}

/// How a list without a comma or a dash is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    EachACount,
    OneNumber,
}

impl Rule {
    /// Reads a rule as [`str::parse`] does, with a note if it may have been meant otherwise.
    ///
    /// ```
    /// let (rule, note) = day17::Rule::read("13-26/14")?;
    /// assert_eq!(rule.to_string(), "B14/S13-26");
    /// assert!(note.unwrap().to_string().contains("read as 1 and 4"));
    /// # Ok::<(), day17::RuleError>(())
    /// ```
    pub fn read(text: &str) -> Result<(Self, Option<Note>), RuleError> {
        let text = text.trim().to_ascii_uppercase();
        if ["LIFE", "CONWAY"].contains(&text.as_str()) {
            return Ok((Self::LIFE, None));
        }
        check_is_life_like(&text)?;
        let ([birth, survival], digits) = lists(&text)?;
        let rule =
            Self { birth: spans(birth, digits)?.into(), survival: spans(survival, digits)?.into() };
        if rule.is_born(0) {
            return Err(RuleError::BirthOnZero);
        }
        let doubt = note_on(birth, survival).or_else(|| note_on(survival, birth));
        Ok((rule, doubt.filter(|_| digits == Digits::EachACount)))
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        Self::read(text).map(|(rule, _)| rule)
    }
}

/// Names the kinds of rule that other programs run and this one cannot.
fn check_is_life_like(text: &str) -> Result<(), RuleError> {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    // In Hensel's notation, letters after a count say where the neighbours are: B2-a/S12.
    let is_hensel = |pair: &[u8]| {
        (pair[0].is_ascii_digit() || pair[0] == b'-') && b"ACEIJKNQRTWYZ".contains(&pair[1])
    };
    let has_states =
        ["HISTORY", "SUPER", "INVESTIGATOR", "WIREWORLD"].iter().any(|name| text.contains(name));
    let is_3d = text.starts_with("3D");
    let neighborhood = match text.as_bytes() {
        _ if has_states => return Err(RuleError::States),
        _ if text.contains(':') => return Err(RuleError::BoundedGrid),
        [b'R', ..] if is_digit_at(1) => "a wider neighbourhood (Larger than Life)",
        [b'W', ..] if is_digit_at(1) => "a neighbourhood in one dimension (Wolfram)",
        [b'M', b'A', b'P', ..] => "a table of neighbourhoods (MAP)",
        [.., b'0'..=b'9' | b'/' | b'S', b'H'] => "a hexagonal neighbourhood",
        [.., b'0'..=b'9' | b'/' | b'S', b'V'] | [.., b'/', b'N'] | [.., b'/', b'V', b'N'] => {
            "the von Neumann neighbourhood"
        }
        [.., b'F' | b'C' | b'E'] if is_3d => "a neighbourhood of only faces, corners or edges",
        bytes
            if text.starts_with(['B', 'S'])
                && bytes.windows(2).any(is_hensel)
                && !text.ends_with("C2") =>
        {
            "counts that depend on the shape of the neighbourhood (non-totalistic)"
        }
        _ => return Ok(()),
    };
    Err(RuleError::Neighborhood(neighborhood))
}

/// The list for birth and that for survival.
fn lists(text: &str) -> Result<([&str; 2], Digits), RuleError> {
    let (text, is_3d) = text.strip_prefix("3D").map_or((text, false), |rest| (rest, true));
    let fields: Vec<_> = text.splitn(5, '/').map(str::trim).collect();
    let (left, right, digits) = match fields[..] {
        [left, right] if is_3d => (left, right.trim_end_matches('M'), Digits::OneNumber),
        _ if is_3d => return Err(RuleError::Shape),
        [left, right] => (left, right, Digits::EachACount),
        [left, right, states] => has_two(states).map(|()| (left, right, Digits::EachACount))?,
        [left, right, states, "M"] => has_two(states).map(|()| (left, right, Digits::OneNumber))?,
        [both] => {
            let second = both.rfind(['B', 'S']).filter(|&at| at > 0).ok_or(RuleError::Shape)?;
            (both[..second].trim(), &both[second..], Digits::EachACount)
        }
        _ => return Err(RuleError::Shape),
    };
    let lettered =
        |birth: &'_ str, survival: &'_ str| birth.starts_with('B') && survival.starts_with('S');
    let lists = if lettered(left, right) {
        [&left[1..], &right[1..]]
    } else if lettered(right, left) {
        [&right[1..], &left[1..]]
    } else {
        [right, left]
    };
    let has_stray_letter = lists.iter().any(|list| list.contains(['B', 'S']));
    if has_stray_letter { Err(RuleError::Shape) } else { Ok((lists, digits)) }
}

/// Checks the field that gives the number of states.
fn has_two(states: &str) -> Result<(), RuleError> {
    match states.trim_start_matches(['C', 'G']).parse::<u64>() {
        Ok(2) => Ok(()),
        Ok(3..) => Err(RuleError::States),
        _ => Err(RuleError::Shape),
    }
}

fn has_whole_numbers(list: &str) -> bool {
    list.contains([',', '-']) || list.contains("..")
}

fn spans(list: &str, digits: Digits) -> Result<Vec<Span>, RuleError> {
    let count = |text: &str| {
        let digits =
            Some(text.trim()).filter(|digits| digits.bytes().all(|byte| byte.is_ascii_digit()))?;
        digits.parse().ok().filter(|&count| count <= Rule::MAX_COUNT)
    };
    let span = |entry: &str| {
        let (first, last) =
            entry.split_once('-').or(entry.split_once("..")).unwrap_or((entry, entry));
        count(first)
            .zip(count(last))
            .filter(|(first, last)| first <= last)
            .ok_or_else(|| RuleError::Entry(entry.to_owned()))
    };
    let mut spans = if has_whole_numbers(list) || (digits == Digits::OneNumber && !list.is_empty())
    {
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

/// Digits look like one number if the `other` list has whole numbers, or if they do not rise.
fn note_on(list: &str, other: &str) -> Option<Note> {
    let list = list.trim();
    let is_digits = (2..=3).contains(&list.len()) && !has_whole_numbers(list);
    let do_rise = list.as_bytes().is_sorted_by(|a, b| a < b);
    (is_digits && (has_whole_numbers(other) || !do_rise)).then(|| {
        let counts: Vec<_> = list.split_inclusive(|_| true).collect();
        let counts = counts.join(" and ");
        Note::new(format!("in the rule, {list} was read as {counts}; for the one count {list}, write {list}-{list}"))
    })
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
