//! A formula as an expression that Python can evaluate.

use std::fmt;

use num_bigint::{BigInt, Sign};
use num_integer::Integer;

use super::{Formula, Term};

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut sum = SumText::default();
        for terms in self.by_base() {
            if terms[0].base == 0 {
                push_powers_of_zero(&mut sum, terms);
            } else {
                push_power(&mut sum, terms);
            }
        }
        f.write_str(if sum.0.is_empty() { "0" } else { &sum.0 })
    }
}

/// Writes terms with base 0, such as `8 * (d == 3)`. Each counts only where its exponent is 0.
fn push_powers_of_zero(sum: &mut SumText, terms: &[Term]) {
    for term in terms {
        // A coefficient of 1 is written too, so that the result is a number and never `True`.
        let text = format!("{} * (d == {})", term.coefficient, term.chosen + 2);
        sum.push(term.is_negative, &text);
    }
}

/// Writes the terms of one base as `(polynomial in d) * base**(d - 2) // divisor`. Unlike the terms
/// themselves, that has no negative exponent, which would make Python calculate in floating point.
fn push_power(sum: &mut SumText, terms: &[Term]) {
    let Term { base, is_negative, .. } = terms[0];
    let (mut polynomial, divisor) = as_fraction(terms);
    // The sign of the highest power of d goes in front of the whole product.
    if is_negative {
        for coefficient in &mut polynomial {
            *coefficient *= -1;
        }
    }

    let factor = polynomial_text(&polynomial);
    let mut text = if base == 1 {
        factor
    } else if factor == "1" {
        format!("{base}**(d - 2)")
    } else {
        format!("{factor} * {base}**(d - 2)")
    };
    if divisor != BigInt::from(1) {
        text += &format!(" // {divisor}");
    }
    sum.push(is_negative, &text);
}

/// Divides the terms of one base by base^(d − 2), and returns the result as a fraction in its
/// lowest terms: the coefficients of a polynomial in d, with the constant first, and a divisor.
fn as_fraction(terms: &[Term]) -> (Vec<BigInt>, BigInt) {
    // This is Horner's rule. Apart from their coefficients, the term with `chosen` = m + 1 is the
    // term with `chosen` = m times (d − 2 − m) / ((m + 1) · base).
    let mut polynomial = vec![terms[0].signed_coefficient()];
    let mut divisor = BigInt::from(1);
    for chosen in (0..terms[0].chosen).rev() {
        multiply_by_d_minus(&mut polynomial, chosen + 2);
        divisor = divisor * (chosen + 1) * terms[0].base;
        if let Some(term) = terms.iter().find(|term| term.chosen == chosen) {
            polynomial[0] += term.signed_coefficient() * &divisor;
        }
    }

    let common = polynomial.iter().fold(divisor.clone(), |common, next| common.gcd(next));
    let reduced = polynomial.iter().map(|coefficient| coefficient / &common).collect();
    (reduced, divisor / common)
}

/// Multiplies `polynomial` by (d − `root`).
fn multiply_by_d_minus(polynomial: &mut Vec<BigInt>, root: u32) {
    polynomial.insert(0, BigInt::ZERO);
    for exponent in 1..polynomial.len() {
        let product = &polynomial[exponent] * root;
        polynomial[exponent - 1] -= product;
    }
}

/// Writes `[5, -1, 3]` as `(3 * d**2 - d + 5)`. A constant gets no brackets.
fn polynomial_text(polynomial: &[BigInt]) -> String {
    let mut sum = SumText::default();
    for (exponent, coefficient) in polynomial.iter().enumerate().rev() {
        let text = match (coefficient.magnitude().to_string().as_str(), exponent) {
            ("0", _) => continue,
            (digits, 0) => digits.to_owned(),
            ("1", 1) => "d".to_owned(),
            ("1", _) => format!("d**{exponent}"),
            (digits, 1) => format!("{digits} * d"),
            (digits, _) => format!("{digits} * d**{exponent}"),
        };
        sum.push(coefficient.sign() == Sign::Minus, &text);
    }
    if polynomial.len() > 1 { format!("({})", sum.0) } else { sum.0 }
}

/// The text of a sum, such as `-a + b - c`.
#[derive(Default)]
struct SumText(String);

impl SumText {
    fn push(&mut self, is_negative: bool, text: &str) {
        self.0 += match (self.0.is_empty(), is_negative) {
            (true, false) => "",
            (true, true) => "-",
            (false, false) => " + ",
            (false, true) => " - ",
        };
        self.0 += text;
    }
}
