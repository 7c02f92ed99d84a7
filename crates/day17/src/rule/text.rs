//! Parsing and printing rules, in the notations that Life users write.

use std::fmt;
use std::str::FromStr;

use super::unsupported::check_is_supported;
use super::{Rule, Span};

/// Why a text is not a [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RuleError {
    /// It is not two lists, for birth and survival.
    #[error("expected a rule such as B3/S23, 23/3 or B5,13-15/S4-7")]
    Shape,
    /// It is a name, such as `Sand`, and not `Life`.
    #[error(
        "it is a name, and only Life is known by name; if the rule has two states and depends only \
         on neighbour counts, give those counts, as in B36/S23"
    )]
    Name,
    /// Several digits, such as `14`, could be separate counts or one number.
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
    /// This entry of a list is neither a count nor an ascending range.
    #[error("{0:?} is neither a count up to {max} nor an ascending range such as 13-15", max = Rule::MAX_COUNT)]
    Entry(String),
    /// Cells would be born with no neighbours.
    #[error(
        "birth on 0 neighbours would fill the infinite grid in one cycle, so there is no count \
         (in a list without a comma or dash each digit is a count, so ten alone is B10-10)"
    )]
    BirthOnZero,
    /// Its cells have more than two states.
    #[error("it has more than two states, but cells here are only active or inactive")]
    States,
    /// It is for a grid with edges, such as a torus.
    #[error("it is for a bounded grid, but the grid here is infinite")]
    BoundedGrid,
    /// It has another neighbourhood, or it depends on where the active neighbours are.
    #[error("it has {0}, but a rule here depends only on the count in the Moore neighbourhood")]
    Neighborhood(&'static str),
}

/// How a list without a comma or a dash is read.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Digits {
    EachACount,
    OneNumber,
}

/// The text of a rule's two lists, without the letters `B` and `S`.
struct ListTexts<'a> {
    birth: &'a str,
    survival: &'a str,
    digits: Digits,
}

/// Where the text of a rule comes from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum RuleOrigin {
    /// Someone who means a count for each digit writes them in ascending order, so `B3/S21` is
    /// ambiguous.
    User,
    /// The file formats allow the digits in any order.
    LifeFile,
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        parse_rule(text, RuleOrigin::User)
    }
}

impl Rule {
    /// Like [`str::parse`], but it accepts digits in any order, so `B3/S21` is `B3/S12`.
    pub(crate) fn from_life_file(text: &str) -> Result<Self, RuleError> {
        parse_rule(text, RuleOrigin::LifeFile)
    }
}

fn parse_rule(text: &str, origin: RuleOrigin) -> Result<Rule, RuleError> {
    let text = text.trim().to_ascii_uppercase();
    if ["LIFE", "CONWAY"].contains(&text.as_str()) {
        return Ok(Rule::LIFE);
    }
    check_is_supported(&text)?;

    let ListTexts { birth, survival, digits } = split_into_lists(&text)?;
    let rule = Rule {
        birth: parse_list(birth, digits)?.into(),
        survival: parse_list(survival, digits)?.into(),
    };
    if rule.is_born(0) {
        return Err(RuleError::BirthOnZero);
    }
    if digits == Digits::EachACount
        && (is_ambiguous(birth, survival, origin) || is_ambiguous(survival, birth, origin))
    {
        return Err(RuleError::Ambiguous {
            each: respell(&text, spell_as_separate_counts),
            whole: respell(&text, spell_as_one_number),
        });
    }
    Ok(rule)
}

/// Whether the digits of `list` may be meant as one number, as in `13-26/14` and `B3/S21`.
fn is_ambiguous(list: &str, other_list: &str, origin: RuleOrigin) -> bool {
    let list = list.trim();
    let is_ascending = list.as_bytes().is_sorted_by(|a, b| a < b);
    let has_odd_order = origin == RuleOrigin::User && !is_ascending;
    may_be_one_number(list) && (has_whole_numbers(other_list) || has_odd_order)
}

fn may_be_one_number(list: &str) -> bool {
    !list.starts_with('0') && parse_count(list).is_some_and(|count| count > 9)
}

/// Turns `14` into `1,4`.
fn spell_as_separate_counts(digits: &str) -> String {
    Vec::from_iter(each_digit(digits)).join(",")
}

/// Turns `14` into `14-14`.
fn spell_as_one_number(digits: &str) -> String {
    if may_be_one_number(digits) { format!("{digits}-{digits}") } else { digits.to_owned() }
}

/// Applies `spell` to each list in `text` that has only digits, and keeps the rest as it is.
fn respell(text: &str, spell: fn(&str) -> String) -> String {
    let ends_list = |c: char| c.is_ascii_alphabetic() || c == '/';
    let respell_piece = |piece: &str| {
        let list = piece.trim_end_matches(ends_list).trim();
        let is_digits = !list.is_empty() && !has_whole_numbers(list);
        if is_digits { piece.replacen(list, &spell(list), 1) } else { piece.to_owned() }
    };
    text.split_inclusive(ends_list).map(respell_piece).collect()
}

fn split_into_lists(text: &str) -> Result<ListTexts<'_>, RuleError> {
    let (left, right, digits) = lists_as_written(text)?;

    // One letter is enough to show which list is which. With none, survival comes first.
    let is_birth_first = left.starts_with('B') || right.starts_with('S');
    let (birth, survival) = if is_birth_first { (left, right) } else { (right, left) };
    let birth = birth.strip_prefix('B').unwrap_or(birth);
    let survival = survival.strip_prefix('S').unwrap_or(survival);
    if birth.contains(['B', 'S']) || survival.contains(['B', 'S']) {
        return Err(RuleError::Shape);
    }
    Ok(ListTexts { birth, survival, digits })
}

/// Returns the left list and the right list, with their letters, and how the notation reads digits.
fn lists_as_written(text: &str) -> Result<(&str, &str, Digits), RuleError> {
    let is_3d = text.starts_with("3D");
    let text = text.strip_prefix("3D").unwrap_or(text);
    // No notation has more than four fields, so a fifth is enough to refuse the text.
    let fields: Vec<_> = text.splitn(5, '/').map(str::trim).collect();
    match fields[..] {
        // `3D4..7/5M`
        [left, right] if is_3d => Ok((left, right.trim_end_matches('M'), Digits::OneNumber)),
        _ if is_3d => Err(RuleError::Shape),
        // `B3/S23`
        [left, right] => Ok((left, right, Digits::EachACount)),
        // `23/3/2`
        [left, right, states] => {
            check_two_states(states)?;
            Ok((left, right, Digits::EachACount))
        }
        // `4-7/5/2/M`
        [left, right, states, "M"] => {
            check_two_states(states)?;
            Ok((left, right, Digits::OneNumber))
        }
        // `B3S23` or `B2`. Each list starts at its letter, and a missing list is empty.
        [both] if both.starts_with(['B', 'S']) => {
            let second = both[1..].find(['B', 'S']).map_or(both.len(), |index| index + 1);
            Ok((both[..second].trim(), &both[second..], Digits::EachACount))
        }
        _ => Err(RuleError::Shape),
    }
}

/// Checks the field that gives the number of states, such as `2` or `C2`.
fn check_two_states(states: &str) -> Result<(), RuleError> {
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

/// Returns the counts of a list, as sorted spans with gaps between them.
fn parse_list(list: &str, digits: Digits) -> Result<Vec<Span>, RuleError> {
    let is_one_number = digits == Digits::OneNumber && !list.is_empty();
    let mut spans: Vec<Span> = if has_whole_numbers(list) || is_one_number {
        list.split(',').map(parse_span).collect::<Result<_, _>>()?
    } else {
        each_digit(list).map(parse_span).collect::<Result<_, _>>()?
    };
    spans.sort_unstable();

    let mut merged: Vec<Span> = Vec::new();
    for (first, last) in spans {
        match merged.last_mut() {
            Some((_, end)) if first <= *end + 1 => *end = last.max(*end),
            _ => merged.push((first, last)),
        }
    }
    Ok(merged)
}

/// Parses `5`, `13-15` or `13..15`.
fn parse_span(entry: &str) -> Result<Span, RuleError> {
    let (first, last) = entry.split_once('-').or(entry.split_once("..")).unwrap_or((entry, entry));
    match (parse_count(first), parse_count(last)) {
        (Some(first), Some(last)) if first <= last => Ok((first, last)),
        _ => Err(RuleError::Entry(entry.to_owned())),
    }
}

fn parse_count(text: &str) -> Option<u32> {
    let text = text.trim();
    // `parse` alone would accept a `+`.
    if !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    text.parse().ok().filter(|&count| count <= Rule::MAX_COUNT)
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
    let entry = |&(first, last): &Span| {
        // A list of only `14` would be read as two counts, so it is written `14-14`.
        let needs_dash = first != last || (first > 9 && spans.len() == 1);
        if needs_dash { format!("{first}-{last}") } else { first.to_string() }
    };
    spans.iter().map(entry).collect::<Vec<_>>().join(",")
}
