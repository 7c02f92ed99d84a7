//! The formula: its terms and its text are evaluated here, and compared with the counts.

use day17::{Error, Formula, Solver, generate};
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::digit1;
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::sequence::{delimited, preceded};
use nom::{IResult, Parser};
use num_bigint::BigInt;

/// Evaluates the subset of Python that formulas use, and checks that each division is exact.
#[derive(Clone, Copy)]
struct Python {
    d: u64,
}

impl Python {
    fn sum(self, text: &str) -> IResult<&str, BigInt> {
        let product = |text| self.product(text);
        let signed = (alt((tag(" + "), tag(" - "))), product);
        let (rest, (minus, first, others)) = (opt(tag("-")), product, many0(signed)).parse(text)?;
        let add = |sum, (sign, term)| if sign == " + " { sum + term } else { sum - term };
        let first = if minus.is_some() { -first } else { first };
        Ok((rest, others.into_iter().fold(first, add)))
    }

    fn product(self, text: &str) -> IResult<&str, BigInt> {
        let power = |text| self.power(text);
        let (rest, (first, others)) =
            (power, many0((alt((tag(" * "), tag(" // "))), power))).parse(text)?;
        let apply = |product: BigInt, (operator, factor): (_, BigInt)| {
            assert!(operator == " * " || &product % &factor == BigInt::ZERO);
            if operator == " * " { product * factor } else { product / factor }
        };
        Ok((rest, others.into_iter().fold(first, apply)))
    }

    fn power(self, text: &str) -> IResult<&str, BigInt> {
        let atom = |text| self.atom(text);
        let (rest, (base, exponent)) = (atom, opt(preceded(tag("**"), atom))).parse(text)?;
        Ok((rest, base.pow(exponent.map_or(1, |exponent| exponent.try_into().unwrap()))))
    }

    fn atom(self, text: &str) -> IResult<&str, BigInt> {
        alt((
            digit1.map(|digits: &str| digits.parse().unwrap()),
            tag("d").map(|_| self.d.into()),
            delimited(tag("(d == "), digit1, tag(")")).map(|d| (d == self.d.to_string()).into()),
            delimited(tag("("), |text| self.sum(text), tag(")")),
        ))
        .parse(text)
    }
}

fn from_text(formula: &Formula, d: u64) -> String {
    let text = formula.to_string();
    let value = all_consuming(|text| Python { d }.sum(text)).parse(text.as_str()).unwrap().1;
    value.to_string()
}

fn from_terms(formula: &Formula, dims: u64) -> String {
    let k = dims as u32 - 2;
    let factorial = |n: u32| (1..=n).product::<BigInt>();
    let terms = formula.terms().iter().filter(|term| term.chosen <= k).map(|term| {
        let size: BigInt = term.coefficient.to_string().parse().unwrap();
        let ways = factorial(k) / factorial(term.chosen) / factorial(k - term.chosen);
        let sign = if term.is_negative { -1 } else { 1 };
        sign * size * ways * BigInt::from(term.base).pow(k - term.chosen)
    });
    terms.sum::<BigInt>().to_string()
}

#[test]
fn the_text_and_the_terms_give_the_count_in_every_dimension() {
    let runs = [("B3/S23", 6), ("B36/S23", 4), ("B1/S", 3), ("B2/S0", 3), ("B4,9/S2-12", 2)];
    for (rng_seed, (rule, most_cycles)) in (1..).zip(runs) {
        let seed = generate(5, 4, rng_seed).unwrap().text;
        for cycles in 0..=most_cycles {
            let solver = Solver::new().cycles(cycles).rule(rule.parse().unwrap());
            let formula = solver.formula(&seed).unwrap().active;
            for dims in [2, 3, 4, 5, 6, 7, 9, 23, 60] {
                let count = solver.count(&seed, dims).unwrap().active;
                assert_eq!(from_text(&formula, dims), count.to_string(), "{formula} at {dims}");
                assert_eq!(from_terms(&formula, dims), count.to_string(), "{formula} at {dims}");
                assert_eq!(formula.at(dims), Ok(count));
            }
        }
    }
}

#[test]
fn simple_worlds_have_simple_formulas() {
    let formula = |seed, cycles, rule: &str| {
        let solver = Solver::new().cycles(cycles).rule(rule.parse().unwrap());
        solver.formula(seed).unwrap().active
    };
    assert_eq!(formula("#", 1, "B1/S").to_string(), "9 * 3**(d - 2) - 1");
    assert_eq!(formula("##\n##", 50, "B3/S23").to_string(), "4");
    assert_eq!(formula("#", 1_000_000, "B3/S23").to_string(), "0");
    assert_eq!(formula("#", 0, "B3/S23").at(1), Err(Error::Dims(1)));
}

#[test]
fn a_formula_past_its_budget_says_how_far_it_got() {
    let stopped = Solver::new().cycles(40).memory_budget(1 << 20).formula(".#.\n..#\n###");
    assert!(
        matches!(stopped, Err(Error::FormulaOutOfMemory { reached: 5..=10, .. })),
        "{stopped:?}"
    );
}
