//! The wrong guesses at one part, and which answers they rule out.

use std::collections::BTreeMap;
use std::fmt;

pub(crate) struct History {
    pub(crate) refused: Vec<String>,
    /// The highest answer known to be too low.
    pub(crate) too_low: Option<i128>,
    /// The lowest answer known to be too high.
    pub(crate) too_high: Option<i128>,
    /// The refused answers that are right for someone else, each with the fingerprints of the tokens
    /// that it was sent under.
    pub(crate) someone_elses: BTreeMap<String, Vec<String>>,
}

/// What the site may add about a wrong number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    TooLow,
    TooHigh,
}

impl History {
    /// Whether `answer` is right for someone else, and the holder of this token has not tried it.
    pub(crate) fn may_suit(&self, answer: &str, fingerprint: &str) -> bool {
        self.someone_elses
            .get(answer)
            .is_some_and(|tried| !tried.iter().any(|it| it == fingerprint))
    }

    /// Drops the bounds that came with such an answer, since they may be the wrong account's.
    pub(crate) fn under_token(mut self, fingerprint: &str) -> Self {
        let holds = |bound: &i128| !self.may_suit(&bound.to_string(), fingerprint);
        (self.too_low, self.too_high) = (self.too_low.filter(holds), self.too_high.filter(holds));
        self
    }

    /// Why the site would refuse this answer, if that is already known.
    pub(crate) fn objection(&self, answer: &str) -> Option<String> {
        if self.refused.iter().any(|refused| refused == answer) {
            let whose = match self.someone_elses.contains_key(answer) {
                true => ", as someone else's answer; `submit` sends it again under another token",
                false => "",
            };
            return Some(format!("the site has already refused it{whose}"));
        }
        let number: i128 = answer.parse().ok()?;
        let (bound, hint) = match (self.too_low, self.too_high) {
            (Some(low), _) if number <= low => (low, Hint::TooLow),
            (_, Some(high)) if number >= high => (high, Hint::TooHigh),
            _ => return None,
        };
        Some(format!("the site has said that {bound} is {hint}"))
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TooLow => "too low",
            Self::TooHigh => "too high",
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bounds_exclude_themselves_and_compare_as_numbers() {
        let history = History {
            refused: vec!["50".into(), "abc".into()],
            too_low: Some(9),
            too_high: Some(100),
            someone_elses: BTreeMap::new(),
        };
        for answer in ["-20", "9", "100", "1000", "50", "abc"] {
            assert!(history.objection(answer).is_some(), "{answer}");
        }
        for answer in ["10", "99", "abd", "1,2"] {
            assert_eq!(history.objection(answer), None, "{answer}");
        }
    }
}
