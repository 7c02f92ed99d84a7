//! The grammar of a report: blocks of `x,y,z` lines, each under `--- scanner N ---`.

mod short_line;

use fearless_simd::dispatch;
use grid_geometry::{Point3, VectorPath};
use nom::Parser;
use nom::bytes::complete::{tag_no_case, take_while1};
use nom::character::complete::{self, char, digit1, one_of, space0};
use nom::combinator::{opt, peek};
use nom::sequence::delimited;
use puzzle_kit::Note;
use puzzle_kit::input::grammar::{blank_lines, end_of_line, first_repeat, found, label, lines};
use puzzle_kit::input::{Fault, Format, InputError, Step, has_word, resembles_header};

const FORMAT: Format = Format::new(
    "blocks of `x,y,z` lines, each under a header such as `--- scanner 0 ---`",
    is_data,
);

/// The scanners of a report, in its order.
#[derive(Clone, Debug, Default)]
pub struct Scanners<'a> {
    /// What they were read from, so that a fault that shows later can be given its line.
    pub(crate) text: &'a str,
    pub(crate) numbers: Vec<u32>,
    /// The beacons of all scanners.
    pub(crate) all_beacons: Vec<Point3>,
    /// Where each scanner's beacons start, and where the last one's end.
    starts: Vec<usize>,
    /// Remarks on the text, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// A line of a report. It counts scanners in the order of the file, whatever their numbers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    pub(crate) scanner: usize,
    /// Which of its beacons, or `None` for its header.
    beacon: Option<usize>,
}

impl Line {
    pub(crate) fn header(scanner: usize) -> Self {
        Self { scanner, beacon: None }
    }

    pub(crate) fn beacon(scanner: usize, beacon: usize) -> Self {
        Self { scanner, beacon: Some(beacon) }
    }

    /// The text from this line on, where the text has no blank lines.
    fn find(self, text: &[u8]) -> &[u8] {
        let header = headers(text).nth(self.scanner).unwrap_or(text);
        self.beacon.and_then(|beacon| lines(header).nth(1 + beacon)).unwrap_or(header)
    }
}

impl<'a> Scanners<'a> {
    /// A beacon that is listed twice is found later, by the search.
    pub(crate) fn read(text: &'a str) -> Result<Self, InputError> {
        let parsed = FORMAT.read(text, report)?;
        Ok(Self { text, notes: parsed.notes, ..parsed.value })
    }

    /// Each scanner's number, and its beacons in its own frame.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (u32, &[Point3])> + Clone {
        self.numbers.iter().enumerate().map(|(scanner, &number)| (number, self.beacons(scanner)))
    }

    /// The beacons of the scanner with this index.
    pub(crate) fn beacons(&self, scanner: usize) -> &[Point3] {
        &self.all_beacons[self.starts[scanner]..self.starts[scanner + 1]]
    }

    /// The scanners as they would be with one more header above `line`. Both halves of the block that
    /// is split keep its number.
    pub(crate) fn with_header_above(&self, line: Line) -> Self {
        let mut split = self.clone();
        let start = self.starts[line.scanner] + line.beacon.unwrap_or(0);
        split.starts.insert(line.scanner + 1, start);
        split.numbers.insert(line.scanner + 1, self.numbers[line.scanner]);
        split
    }

    /// The error that says `message` of `line`.
    pub(crate) fn blame(&self, line: Line, message: String) -> InputError {
        FORMAT.complain(self.text, |text| Fault::new(line.find(text), message))
    }

    /// The error for two lines having the same beacon.
    pub(crate) fn blame_repeat(&self, first: Line, second: Line) -> InputError {
        FORMAT.complain(self.text, |text| {
            Fault::repeated(second.find(text), first.find(text), "this beacon")
        })
    }

    /// The number of `line` in the file as it was saved.
    pub(crate) fn line_number(&self, line: Line) -> usize {
        self.blame(line, String::new()).location().map_or(0, |place| place.line())
    }
}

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
    let (mut numbers, mut starts) = (Vec::with_capacity(40), Vec::with_capacity(41));
    let mut beacons = Vec::with_capacity(text.len() / 12);
    starts.push(0);
    let (mut rest, mut number) = header(text).map_err(|error| opening_fault(text, error))?;
    loop {
        rest = dispatch!(VectorPath::current_level(), simd => short_line::read_run(simd, rest, &mut beacons));
        (rest, ()) = blank_lines(rest)?;
        if !rest.is_empty() && !starts_header(rest) {
            let (after, beacon) = beacon(rest)?;
            beacons.push(beacon);
            rest = after;
            continue;
        }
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
        Err(_) => stray(rest, "the end of the line"),
    })?;
    Ok((rest, Point3::new(x, y, z)))
}

fn coordinate(input: &[u8]) -> Step<'_, i32> {
    let number: Step<'_, _> = peek((opt(one_of("+-")), digit1)).parse(input);
    number.map_err(|_| stray(input, "a whole number"))?;
    let value: Step<'_, i32> = complete::i32(input);
    value.map_err(|_| {
        Fault::new(
            input,
            format!(
                "this coordinate is out of range: it must be from {} to {}",
                i32::MIN,
                i32::MAX
            ),
        )
        .into()
    })
}

fn comma(input: &[u8]) -> Step<'_, char> {
    let comma: Step<'_, char> = delimited(space0, char(','), space0).parse(input);
    comma.map_err(|_| stray(input, "a comma").into())
}

fn stray(at: &[u8], expected: &str) -> Fault {
    Fault::new(
        at,
        match at {
            [b'.', b'0'..=b'9', ..] => "found a decimal point; expected whole numbers".to_owned(),
            [] | [b'\n' | b'\r', ..] => {
                "this beacon stops short; expected three coordinates, x,y,z".to_owned()
            }
            _ => format!("found {}; expected {expected}, as a beacon is written x,y,z", found(at)),
        },
    )
}

fn opening_fault(text: &[u8], error: nom::Err<Fault>) -> Fault {
    match beacon(text) {
        Ok(_) => Fault::new(
            text,
            "a beacon before any scanner header; expected `--- scanner 0 ---` above it",
        ),
        Err(_) if lines(text).any(|line| beacon(line).is_ok() || starts_header(line)) => {
            header_fault(text, error)
        }
        Err(_) => Fault::other_puzzle(text),
    }
}

fn header_fault(line: &[u8], error: nom::Err<Fault>) -> Fault {
    match error {
        nom::Err::Failure(fault) => fault,
        _ => Fault::new(line, "expected a header such as `--- scanner 0 ---`"),
    }
}

/// Whether a line is meant as a header. A beacon has at most one dash before a digit.
fn starts_header(line: &[u8]) -> bool {
    matches!(
        line,
        [b'-', b'-', b'-' | b' ' | b's' | b'S', ..]
            | [b'-', b's' | b'S', ..]
            | [b'-', b' ', b' ' | b's' | b'S', ..]
            | [b's' | b'S', ..]
    )
}

fn headers(text: &[u8]) -> impl Iterator<Item = &[u8]> {
    lines(text).filter(|line| starts_header(line))
}

/// Whether a line could be a header or a beacon, whole, damaged or cut off. No answer is negative,
/// has a comma straight after it, or is one of three.
fn is_data(line: &str, next: &str) -> bool {
    let is_digit = |c: char| c.is_ascii_digit();
    let is_negative = line.strip_prefix('-').is_some_and(|rest| rest.starts_with(is_digit));
    let has_three = line.split(' ').any(|piece| piece.matches(',').count() >= 2);
    if resembles_header(line, "scanner") || "--".starts_with(line) || is_negative || has_three {
        return true;
    }
    let numbers = line.split([' ', '\t', ',', ';']).filter(|piece| piece.parse::<i64>().is_ok());
    let starts_a_list = line.starts_with(|c| is_digit(c) || c == ',') && line.contains(',');
    let is_mangled_number = next.contains(',')
        && !line.contains(' ')
        && line.contains(|c: char| c == ',' || c == '.' || c.is_alphabetic());
    !has_word(line) && (numbers.count() >= 3 || starts_a_list || is_mangled_number)
}
