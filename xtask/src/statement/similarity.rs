//! Measures how much two texts look like inputs of the same puzzle.

use std::collections::BTreeMap;

/// Two texts count as inputs of the same puzzle if their similarity is at least this.
const SIMILAR_ENOUGH: f64 = 0.6;

/// How often each kind of character follows each other kind in a text.
///
/// A whole number or word counts as one character. For example, `move 12` and `turn 7` both read as
/// `a 0`, so they have the same profile.
pub(super) struct TextProfile {
    pairs: BTreeMap<[u8; 2], usize>,
    /// The sum of the counts in `pairs`.
    total: usize,
    has_one_line: bool,
    /// Whether the first line is like `Initial state:`.
    has_caption: bool,
}

impl TextProfile {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_matches('\n');
        let mut pairs = BTreeMap::new();
        let mut previous = b'\n';
        for kind in text.bytes().map(kind_of).chain([b'\n']) {
            let continues_run = kind == previous && matches!(kind, b'0' | b'a' | b'A' | b' ');
            if !continues_run {
                *pairs.entry([previous, kind]).or_default() += 1;
            }
            previous = kind;
        }
        Self {
            total: pairs.values().sum(),
            pairs,
            has_one_line: !text.contains('\n'),
            has_caption: text.lines().next().is_some_and(|line| line.ends_with(':')),
        }
    }

    pub(super) fn is_similar_to(&self, input: &Self) -> bool {
        self.similarity(input) >= SIMILAR_ENOUGH
    }

    /// Returns a number from 0 to 1, which is high if each text mostly consists of pairs that the
    /// other has too. `self` is the possible example, and `other` is the input to compare it with.
    pub(super) fn similarity(&self, other: &Self) -> f64 {
        let mut own_shared = 0;
        let mut other_shared = 0;
        for (pair, count) in &self.pairs {
            if let Some(other_count) = other.pairs.get(pair) {
                own_shared += count;
                other_shared += other_count;
            }
        }
        let own_fraction = own_shared as f64 / self.total as f64;
        let other_fraction = other_shared as f64 / other.total as f64;
        let lines_factor = if self.has_one_line == other.has_one_line { 1.0 } else { 0.7 };
        let caption_factor = if self.has_caption == other.has_caption { 1.0 } else { 0.3 };
        // A small example lacks some of a full input's pairs. The square root makes that count
        // less.
        own_fraction * other_fraction.sqrt() * lines_factor * caption_factor
    }
}

/// Returns the byte that stands for all bytes of this kind, such as `0` for the digits.
fn kind_of(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => b'0',
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        b'\t' => b' ',
        _ => byte,
    }
}
