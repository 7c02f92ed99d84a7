//! The count in every dimension, as one expression.

use std::fmt;

use num_bigint::{BigInt, BigUint, Sign};
use num_integer::Integer;
use puzzle_kit::threads;

use crate::count::Count;
use crate::error::{Error, extra_axes};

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
    /// From the coefficient for each base and `chosen`.
    pub(crate) fn new(terms: impl IntoIterator<Item = ((u32, u32), BigInt)>) -> Self {
        let term = |((base, chosen), coefficient): (_, BigInt)| {
            let (sign, size) = coefficient.into_parts();
            let (is_negative, coefficient) = (sign == Sign::Minus, Count(size));
            (sign != Sign::NoSign).then_some(Term { is_negative, coefficient, chosen, base })
        };
        let mut terms: Vec<_> = terms.into_iter().filter_map(term).collect();
        terms.sort_by_key(|term| std::cmp::Reverse((term.base, term.chosen)));
        Self { terms }
    }

    /// The terms, those that grow fastest first. No two have the same `base` and `chosen`.
    pub fn terms(&self) -> &[Term] {
        &self.terms
    }

    /// The count in `dims` dimensions, from 2 to [`Solver::MAX_DIMS`](crate::Solver::MAX_DIMS).
    pub fn at(&self, dims: u64) -> Result<Count, Error> {
        Ok(self.with_extra_axes(extra_axes(dims)?))
    }

    pub(crate) fn with_extra_axes(&self, axes: usize) -> Count {
        let axes = axes as u32;
        // A power can have a million digits, so the terms of one base share it.
        let value = |terms: &[Term]| {
            let terms: Vec<_> = terms.iter().filter(|term| term.chosen <= axes).collect();
            let Some(&&Term { base, chosen: most, .. }) = terms.first() else {
                return BigInt::ZERO;
            };
            let factor = |term: &&Term| {
                times_binomial(term.signed(), axes, term.chosen)
                    * BigInt::from(base).pow(most - term.chosen)
            };
            terms.iter().map(factor).sum::<BigInt>() * BigInt::from(base).pow(axes - most)
        };
        let total: BigInt = match axes {
            ..10_000 => self.by_base().map(value).sum(),
            _ => threads::map(self.by_base().collect(), value).into_iter().sum(),
        };
        Count(BigUint::try_from(total).expect("no count is negative"))
    }

    fn by_base(&self) -> impl Iterator<Item = &[Term]> {
        self.terms.chunk_by(|a, b| a.base == b.base)
    }
}

impl Term {
    fn signed(&self) -> BigInt {
        let sign = if self.is_negative { Sign::Minus } else { Sign::Plus };
        BigInt::from_biguint(sign, self.coefficient.0.clone())
    }
}

/// `factor` · C(`all`, `chosen`), with `chosen` at most `all`.
pub(crate) fn times_binomial(factor: BigInt, all: u32, chosen: u32) -> BigInt {
    (0..chosen.min(all - chosen)).fold(factor, |product, done| product * (all - done) / (done + 1))
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sum = Sum::default();
        for terms in self.by_base() {
            if terms[0].base > 0 {
                push_power(&mut sum, terms);
                continue;
            }
            // A power of 0 is 0, except in the one dimension where its exponent is.
            for term in terms {
                sum.push(&term.signed(), &format!("(d == {})", term.chosen + 2));
            }
        }
        f.write_str(if sum.0.is_empty() { "0" } else { &sum.0 })
    }
}

/// Writes the terms of one base as `(polynomial in d) * base**(d - 2) // divisor`. Unlike the terms
/// themselves, that has no negative exponent, which would make Python calculate in floating point.
fn push_power(sum: &mut Sum, terms: &[Term]) {
    let (mut polynomial, divisor) = polynomial(terms);
    let is_negative = terms[0].is_negative;
    if is_negative {
        polynomial.iter_mut().for_each(|coefficient| *coefficient *= -1);
    }
    let mut inner = Sum::default();
    for (exponent, coefficient) in polynomial.iter().enumerate().rev() {
        let power_of_d = match exponent {
            0 => String::new(),
            1 => "d".to_owned(),
            _ => format!("d**{exponent}"),
        };
        inner.push(coefficient, &power_of_d);
    }
    let mut text = if polynomial.len() > 1 { format!("({})", inner.0) } else { inner.0 };
    match (terms[0].base, text.as_str()) {
        (1, _) => {}
        (base, "1") => text = format!("{base}**(d - 2)"),
        (base, _) => text += &format!(" * {base}**(d - 2)"),
    }
    if divisor != BigInt::from(1) {
        text += &format!(" // {divisor}");
    }
    sum.push_text(is_negative, &text);
}

/// The terms of one base, divided by base^(d − 2), as a fraction in its lowest terms: the
/// coefficients of a polynomial in d, the constant first, and a divisor.
fn polynomial(terms: &[Term]) -> (Vec<BigInt>, BigInt) {
    // By Horner's rule, since the factor of term m + 1 is that of term m times
    // (d − 2 − m) / ((m + 1) · base).
    let (mut polynomial, mut divisor) = (vec![terms[0].signed()], BigInt::from(1));
    for chosen in (0..terms[0].chosen).rev() {
        polynomial.insert(0, BigInt::ZERO);
        for at in 1..polynomial.len() {
            let lowered = &polynomial[at] * (chosen + 2);
            polynomial[at - 1] -= lowered;
        }
        divisor = divisor * (chosen + 1) * terms[0].base;
        if let Some(term) = terms.iter().find(|term| term.chosen == chosen) {
            polynomial[0] += term.signed() * &divisor;
        }
    }
    let common = polynomial.iter().fold(divisor.clone(), |common, next| common.gcd(next));
    (polynomial.iter().map(|coefficient| coefficient / &common).collect(), divisor / common)
}

/// The text of a sum.
#[derive(Default)]
struct Sum(String);

impl Sum {
    /// Adds `coefficient * factor`, without a coefficient of 1 or a factor that is empty.
    fn push(&mut self, coefficient: &BigInt, factor: &str) {
        let text = match (coefficient.magnitude().to_string(), factor) {
            (size, _) if size == "0" => return,
            (size, "") => size,
            (size, _) if size == "1" && !factor.contains("==") => factor.to_owned(),
            (size, _) => format!("{size} * {factor}"),
        };
        self.push_text(coefficient.sign() == Sign::Minus, &text);
    }

    fn push_text(&mut self, is_negative: bool, text: &str) {
        self.0 += match (self.0.is_empty(), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        self.0 += text;
    }
}
