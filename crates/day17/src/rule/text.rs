//! Rules as Life users write them.

use std::fmt;
use std::str::FromStr;

use super::{Rule, Span};

/// Why a text is no [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// It is not two lists, for birth and survival.
    #[error("expected a rule such as B3/S23, 23/3 or B5,13-15/S4-7")]
    Shape,
    /// It is a name, such as `Sand`, and not `Life`.
    #[error(
        "it is a name, and only Life is known by name; give its counts, as in B36/S23, if it has \
         two states and goes by counts"
    )]
    Name,
    /// Digits side by side may be a count each, or one count.
    #[error(
        "it has two readings: write {each} if each digit is a count, or {whole} if they are one \
         number"
    )]
    #[non_exhaustive]
    Ambiguous {
        /// The rule, spelt so that each digit is a count.
        each: String,
        /// The rule, spelt so that the digits are one count.
        whole: String,
    },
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

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        // Whoever means a count a digit writes them in rising order, so `B3/S21` is in doubt.
        read(text, |digits| !digits.as_bytes().is_sorted_by(|a, b| a < b))
    }
}

impl Rule {
    /// As [`str::parse`], but the file formats have a count a digit in whatever order.
    pub(crate) fn from_life_file(text: &str) -> Result<Self, RuleError> {
        read(text, |_| false)
    }
}

/// Several digits may be one number if the other list has whole numbers, or if they `are_odd`.
fn read(text: &str, are_odd: fn(&str) -> bool) -> Result<Rule, RuleError> {
    let text = text.trim().to_ascii_uppercase();
    if ["LIFE", "CONWAY"].contains(&text.as_str()) {
        return Ok(Rule::LIFE);
    }
    check_is_life_like(&text)?;
    let ([birth, survival], digits) = lists(&text)?;
    let rule =
        Rule { birth: spans(birth, digits)?.into(), survival: spans(survival, digits)?.into() };
    if rule.is_born(0) {
        return Err(RuleError::BirthOnZero);
    }
    let is_in_doubt = |list: &str, other| {
        may_be_one_number(list.trim()) && (has_whole_numbers(other) || are_odd(list.trim()))
    };
    if digits == Digits::EachACount
        && (is_in_doubt(birth, survival) || is_in_doubt(survival, birth))
    {
        let each = respelt(&text, |digits| Vec::from_iter(each_digit(digits)).join(","));
        let whole = respelt(&text, |digits| match may_be_one_number(digits) {
            true => format!("{digits}-{digits}"),
            false => digits.to_owned(),
        });
        return Err(RuleError::Ambiguous { each, whole });
    }
    Ok(rule)
}

fn may_be_one_number(list: &str) -> bool {
    !list.starts_with('0') && count(list).is_some_and(|count| count > 9)
}

/// `text` with each list that is only digits written as `spell` writes it.
fn respelt(text: &str, spell: impl Fn(&str) -> String) -> String {
    let is_letter = |c: char| c.is_ascii_alphabetic() || c == '/';
    let piece = |piece: &str| {
        let list = piece.trim_end_matches(is_letter).trim();
        let is_digits = !list.is_empty() && !has_whole_numbers(list);
        if is_digits { piece.replacen(list, &spell(list), 1) } else { piece.to_owned() }
    };
    text.split_inclusive(is_letter).map(piece).collect()
}

/// Names the kinds of rule that other programs run and this one cannot.
fn check_is_life_like(text: &str) -> Result<(), RuleError> {
    let is_digit_at = |at: usize| text.as_bytes().get(at).is_some_and(u8::is_ascii_digit);
    // In Hensel's notation, letters after a count say where the neighbours are: B2-a/S12.
    let is_hensel = |pair: &[u8]| {
        (pair[0].is_ascii_digit() || pair[0] == b'-') && b"ACEIJKNQRTWYZ".contains(&pair[1])
    };
    let is_3d = text.starts_with("3D");
    // A rule without a slash starts as `B3S23` and `W110` do.
    let starts_as_a_rule = is_digit_at(1) && !is_digit_at(0) || text.starts_with("MAP");
    let is_name = !text.contains('/')
        && !starts_as_a_rule
        && text.contains(|c: char| c.is_alphabetic() && c != 'B' && c != 'S');
    let neighborhood = match text.as_bytes() {
        _ if is_name => return Err(RuleError::Name),
        _ if text.contains("HISTORY") || text.contains("SUPER") => return Err(RuleError::States),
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
        // Without a slash, a list starts at its letter, and one that is left out is empty.
        [both] if both.starts_with(['B', 'S']) => {
            let second = both[1..].find(['B', 'S']).map_or(both.len(), |at| at + 1);
            (both[..second].trim(), &both[second..], Digits::EachACount)
        }
        _ => return Err(RuleError::Shape),
    };
    // One letter is enough to tell which list is which. With none, survival comes first.
    let is_birth_first = left.starts_with('B') || right.starts_with('S');
    let (birth, survival) = if is_birth_first { (left, right) } else { (right, left) };
    let lists =
        [birth.strip_prefix('B').unwrap_or(birth), survival.strip_prefix('S').unwrap_or(survival)];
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

fn each_digit(list: &str) -> impl Iterator<Item = &str> {
    list.trim().split_inclusive(|_| true)
}

fn count(text: &str) -> Option<u32> {
    let digits = Some(text.trim()).filter(|it| it.bytes().all(|byte| byte.is_ascii_digit()))?;
    digits.parse().ok().filter(|&count| count <= Rule::MAX_COUNT)
}

/// The counts of a list, as sorted spans with gaps between them.
fn spans(list: &str, digits: Digits) -> Result<Vec<Span>, RuleError> {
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
        each_digit(list).map(span).collect::<Result<_, _>>()?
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
        let list = if self.too_many() <= 10 { as_digits } else { as_whole_numbers };
        write!(f, "B{}/S{}", list(&self.birth), list(&self.survival))
    }
}

fn as_digits(spans: &[Span]) -> String {
    spans.iter().flat_map(|&(first, last)| first..=last).map(|count| count.to_string()).collect()
}

fn as_whole_numbers(spans: &[Span]) -> String {
    // Without a comma or a dash, 14 would be two counts.
    let entry = |&(first, last): &Span| match first == last && (first <= 9 || spans.len() > 1) {
        true => first.to_string(),
        false => format!("{first}-{last}"),
    };
    spans.iter().map(entry).collect::<Vec<_>>().join(",")
}
