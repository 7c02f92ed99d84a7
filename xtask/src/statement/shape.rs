//! Measures how much two texts look like inputs of the same puzzle.

use std::collections::BTreeMap;

/// How often each kind of character follows each other kind. A whole number or word counts as
/// one character, so `move 12` and `turn 7` have the same shape.
pub(super) struct Shape {
    pairs: BTreeMap<[u8; 2], usize>,
    total: usize,
    has_one_line: bool,
    /// Whether the first line is like `Initial state:`.
    has_caption: bool,
}

impl Shape {
    pub(super) fn of(text: &str) -> Self {
        let text = text.trim_matches('\n');
        let mut pairs = BTreeMap::new();
        let mut previous = b'\n';
        for kind in text.bytes().map(kind_of).chain([b'\n']) {
            if kind != previous || !b"0aA ".contains(&kind) {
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

    pub(super) fn is_like(&self, other: &Self) -> bool {
        self.resemblance(other) >= 0.6
    }

    /// From 0 to 1. It is high if each text is mostly made of pairs that the other has too.
    pub(super) fn resemblance(&self, other: &Self) -> f64 {
        let (mut own_shared, mut other_shared) = (0, 0);
        for (pair, count) in &self.pairs {
            if let Some(other_count) = other.pairs.get(pair) {
                own_shared += count;
                other_shared += other_count;
            }
        }
        let own_share = own_shared as f64 / self.total as f64;
        let other_share = other_shared as f64 / other.total as f64;
        let lines = if self.has_one_line == other.has_one_line { 1.0 } else { 0.7 };
        let caption = if self.has_caption == other.has_caption { 1.0 } else { 0.3 };
        // The root goes easy on a small example that does not show all that a full input has.
        own_share * other_share.sqrt() * lines * caption
    }
}

fn kind_of(byte: u8) -> u8 {
    match byte {
        b'0'..=b'9' => b'0',
        b'a'..=b'z' => b'a',
        b'A'..=b'Z' => b'A',
        b'\t' => b' ',
        _ => byte,
    }
}
