//! The count in every dimension, as one expression.

mod text;

use std::cmp::Reverse;

use num_bigint::{BigInt, BigUint, Sign};
use puzzle_kit::threads;

use crate::count::Count;
use crate::error::{Error, extra_axes};

/// From this many extra axes on, the powers are large enough to be computed on several threads.
const AXES_FOR_THREADS: u32 = 10_000;

/// The number of active cells as a function of the number of dimensions d, exact for all d from 2.
///
/// It is the sum of its [`terms`](Self::terms). `Display` writes it as an expression in `d` that
/// Python evaluates in whole numbers.
///
/// ```
/// let glider = day17::Solver::new().cycles(1).formula(".#.\n..#\n###")?.active;
/// assert_eq!(glider.to_string(), "3 * 3**(d - 2) + 2");
/// assert_eq!(glider.at(4)?.to_u64(), Some(29));
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Formula {
    terms: Vec<Term>,
}

/// ± `coefficient` · C(k, `chosen`) · `base`^(k − `chosen`), where k = d − 2.
///
/// It is 0 if k is less than `chosen`, and 0⁰ is 1.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Term {
    /// Whether the term is subtracted.
    pub is_negative: bool,
    /// The constant factor, which is never 0.
    pub coefficient: Count,
    /// The lower number of the binomial coefficient.
    pub chosen: u32,
    /// The base of the power.
    pub base: u32,
}

impl Formula {
    /// Builds a formula from `((base, chosen), coefficient)` entries. It drops coefficients of 0.
    pub(crate) fn new(entries: impl IntoIterator<Item = ((u32, u32), BigInt)>) -> Self {
        let mut terms = Vec::new();
        for ((base, chosen), coefficient) in entries {
            let (sign, magnitude) = coefficient.into_parts();
            if sign != Sign::NoSign {
                let is_negative = sign == Sign::Minus;
                terms.push(Term { is_negative, coefficient: Count(magnitude), chosen, base });
            }
        }
        terms.sort_by_key(|term| Reverse((term.base, term.chosen)));
        Self { terms }
    }

    /// The terms, with the fastest-growing first. No two have the same `base` and `chosen`.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The count in `dims` dimensions, from 2 to [`Solver::MAX_DIMS`](crate::Solver::MAX_DIMS).
    pub fn at(&self, dims: u64) -> Result<Count, Error> {
        Ok(self.with_extra_axes(extra_axes(dims)?))
    }

    pub(crate) fn with_extra_axes(&self, axes: usize) -> Count {
        let axes = axes as u32;
        let value = |terms: &[Term]| value_of_one_base(terms, axes);
        let total: BigInt = if axes < AXES_FOR_THREADS {
            self.by_base().map(value).sum()
        } else {
            threads::map(self.by_base().collect(), value).into_iter().sum()
        };
        Count(BigUint::try_from(total).expect("no count is negative"))
    }

    fn by_base(&self) -> impl Iterator<Item = &[Term]> {
        self.terms.chunk_by(|a, b| a.base == b.base)
    }
}

impl Term {
    fn signed_coefficient(&self) -> BigInt {
        let sign = if self.is_negative { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, self.coefficient.0.clone())
    }
}

/// The sum of `terms` on this many extra `axes`. They have one base, and descending `chosen`.
fn value_of_one_base(terms: &[Term], axes: u32) -> BigInt {
    let terms: Vec<_> = terms.iter().filter(|term| term.chosen <= axes).collect();
    let Some(first) = terms.first() else { return BigInt::ZERO };
    let base = BigInt::from(first.base);

    // A power can have a million digits. So we factor out the smallest, which is the first term's.
    let mut sum = BigInt::ZERO;
    for term in &terms {
        let factor = times_binomial(term.signed_coefficient(), axes, term.chosen);
        sum += factor * base.pow(first.chosen - term.chosen);
    }
    sum * base.pow(axes - first.chosen)
}

/// Returns `factor` · C(`n`, `k`). `k` must be at most `n`.
pub(crate) fn times_binomial(factor: BigInt, n: u32, k: u32) -> BigInt {
    let mut product = factor;
    // After each step the product is `factor` · C(n, i + 1), so every division is exact.
    for i in 0..k.min(n - k) {
        product = product * (n - i) / (i + 1);
    }
    product
}
