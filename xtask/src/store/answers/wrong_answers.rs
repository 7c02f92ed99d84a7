//! The answers to one part that the site has refused, and which other answers they rule out.

use std::fmt;

pub(crate) struct WrongAnswers {
    pub(crate) refused: Vec<String>,
    /// The highest answer known to be too low.
    pub(crate) too_low: Option<i128>,
    /// The lowest answer known to be too high.
    pub(crate) too_high: Option<i128>,
}

/// What the site may add about a wrong number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Hint {
    TooLow,
    TooHigh,
}

impl WrongAnswers {
    pub(super) fn is_empty(&self) -> bool {
        self.refused.is_empty() && self.too_low.is_none() && self.too_high.is_none()
    }

    /// Why the site would refuse this answer, if that is already known.
    pub(crate) fn objection(&self, answer: &str) -> Option<String> {
        if self.refused.iter().any(|refused| refused == answer) {
            return Some("the site has already refused it".to_owned());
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
        let wrong_answers = WrongAnswers {
            refused: vec!["50".into(), "abc".into()],
            too_low: Some(9),
            too_high: Some(100),
        };
        for answer in ["-20", "9", "100", "1000", "50", "abc"] {
            assert!(wrong_answers.objection(answer).is_some(), "{answer}");
        }
        for answer in ["10", "99", "abd", "1,2"] {
            assert_eq!(wrong_answers.objection(answer), None, "{answer}");
        }
    }
}
