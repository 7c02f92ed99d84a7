//! The grammar of a report: blocks of `x,y,z` lines, each under `--- scanner N ---`.

mod scanners;
mod short_line;

use fearless_simd::dispatch;
use grid_geometry::{Point3, VectorPath};
use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{self, char, digit1, one_of, space0};
use nom::combinator::{opt, peek};
use nom::sequence::delimited;
use puzzle_kit::input::grammar::{blank_lines, end_of_line, first_repeat, found, label, lines};
use puzzle_kit::input::{Fault, Format, Step, has_word, resembles_header};

pub(crate) use scanners::Line;
pub use scanners::Scanners;

const FORMAT: Format = Format::new(
    "blocks of `x,y,z` lines, each under a header such as `--- scanner 0 ---`",
    is_data,
);

/// Parses a whole report, and checks that no two scanners have the same number.
fn report(text: &[u8]) -> Result<Scanners<'static>, Fault> {
    let scanners = blocks(text)?;
    if let Some((first, second)) = first_repeat(&scanners.numbers) {
        let header = |scanner| Line::header(scanner).find(text);
        let what = format!("scanner {} again: that number", scanners.numbers[first]);
        return Err(Fault::repeated(header(second), header(first), what));
    }
    Ok(scanners)
}

fn blocks(text: &[u8]) -> Result<Scanners<'static>, Fault> {
    // These are enough for a real input, so that no vector has to grow.
    const USUAL_SCANNERS: usize = 40;
    const BYTES_PER_BEACON: usize = 12;

    let mut numbers = Vec::with_capacity(USUAL_SCANNERS);
    let mut starts = Vec::with_capacity(USUAL_SCANNERS + 1);
    let mut beacons = Vec::with_capacity(text.len() / BYTES_PER_BEACON);
    starts.push(0);

    let (mut rest, mut number) = header(text).map_err(|error| opening_fault(text, error))?;
    loop {
        rest = dispatch!(VectorPath::current_level(), simd => {
            short_line::read_run(simd, rest, &mut beacons)
        });
        (rest, ()) = blank_lines(rest)?;

        // The fast path stops at an unusual line, which the full grammar reads or refuses.
        if !rest.is_empty() && !starts_header(rest) {
            let (after, beacon) = beacon(rest)?;
            beacons.push(beacon);
            rest = after;
            continue;
        }

        // The block has ended.
        numbers.push(number);
        starts.push(beacons.len());
        if rest.is_empty() {
            return Ok(Scanners { numbers, all_beacons: beacons, starts, ..Scanners::default() });
        }
        (rest, number) = header(rest).map_err(|error| header_fault(rest, error))?;
    }
}

fn header(input: &[u8]) -> Step<'_, u32> {
    let dashes = || take_while1(|byte| byte == b'-');
    let number = |input| label(input, "a scanner's number");
    delimited(
        (dashes(), space0, tag_no_case("scanner"), space0),
        number,
        (space0, dashes(), end_of_line),
    )
    .parse(input)
}

fn beacon(input: &[u8]) -> Step<'_, Point3> {
    let (rest, (x, _, y, _, z)) =
        (coordinate, comma, coordinate, comma, coordinate).parse(input)?;
    let (rest, ()) = end_of_line(rest).map_err(|_| match comma(rest) {
        Ok(_) => Fault::new(rest, "this beacon goes on after z; expected three coordinates, x,y,z"),
        Err(_) => unexpected(rest, "the end of the line"),
    })?;
    Ok((rest, Point3::new(x, y, z)))
}

fn coordinate(input: &[u8]) -> Step<'_, i32> {
    let digits: Step<'_, _> = peek((opt(one_of("+-")), digit1)).parse(input);
    if digits.is_err() {
        return Err(unexpected(input, "a whole number").into());
    }
    // There are digits, so the only way to fail is an overflow.
    let value: Step<'_, i32> = complete::i32(input);
    value.map_err(|_| {
        let (min, max) = (i32::MIN, i32::MAX);
        let message = format!("this coordinate is out of range: it must be from {min} to {max}");
        Fault::new(input, message).into()
    })
}

fn comma(input: &[u8]) -> Step<'_, char> {
    let comma: Step<'_, char> = delimited(space0, char(','), space0).parse(input);
    comma.map_err(|_| unexpected(input, "a comma").into())
}

/// The fault for a beacon line that has something else at the start of `rest` than was `expected`.
fn unexpected(rest: &[u8], expected: &str) -> Fault {
    let message = match rest {
        [b'.', b'0'..=b'9', ..] => "found a decimal point; expected whole numbers".to_owned(),
        [] | [b'\n' | b'\r', ..] => {
            "this beacon stops short; expected three coordinates, x,y,z".to_owned()
        }
        _ => format!("found {}; expected {expected}, as a beacon is written x,y,z", found(rest)),
    };
    Fault::new(rest, message)
}

/// The fault for a text that does not start with a valid header.
fn opening_fault(text: &[u8], error: nom::Err<Fault>) -> Fault {
    if beacon(text).is_ok() {
        let message = "a beacon before any scanner header; expected `--- scanner 0 ---` above it";
        Fault::new(text, message)
    } else if lines(text).any(|line| beacon(line).is_ok() || starts_header(line)) {
        header_fault(text, error)
    } else {
        Fault::other_puzzle(text)
    }
}

fn header_fault(line: &[u8], error: nom::Err<Fault>) -> Fault {
    match error {
        nom::Err::Failure(fault) => fault,
        _ => Fault::new(line, "expected a header such as `--- scanner 0 ---`"),
    }
}

/// Whether a line is meant as a header, even one that has lost some of its dashes. A line such as
/// `--618,7,21` or `- 618,7,21` is not: it is a damaged beacon.
fn starts_header(line: &[u8]) -> bool {
    matches!(
        line,
        [b'-', b'-', b'-' | b' ' | b's' | b'S', ..]
            | [b'-', b's' | b'S', ..]
            | [b'-', b' ', b' ' | b's' | b'S', ..]
            | [b's' | b'S', ..]
    )
}

/// Whether a line could be a header or a beacon: whole, damaged or cut off. Other lines above and
/// below the report are skipped, such as a title or the answers that someone has noted there.
///
/// `next` is the line's neighbour towards the middle of the text.
fn is_data(line: &str, next: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();

    // The second test is for a header that was cut after one or two dashes.
    let is_header = resembles_header(line, "scanner") || "--".starts_with(line);
    // `-34 oops` is data, because no answer is negative. So is `// 1,2,3`.
    let is_negative = line.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_digit));
    let has_two_commas = line.split(' ').any(|piece| piece.matches(',').count() >= 2);
    if is_header || is_negative || has_two_commas {
        return true;
    }
    if has_word(line) {
        return false;
    }

    // Such as `1 2 3` or `1;2;3`.
    let numbers = line.split([' ', '\t', ',', ';']).filter(|piece| piece.parse::<i64>().is_ok());
    let has_three_numbers = numbers.count() >= 3;
    // Such as `34,5` or `34, 56`.
    let starts_a_list = line.starts_with(|c| is_digit(c) || c == ',') && line.contains(',');
    // Such as `12.5` or `34x`, next to a beacon.
    let is_mangled_number = next.contains(',')
        && !line.contains(' ')
        && line.contains(|c: char| c == ',' || c == '.' || c.is_alphabetic());
    has_three_numbers || starts_a_list || is_mangled_number
}
