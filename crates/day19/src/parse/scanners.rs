//! A parsed report, and the way back from its scanners and beacons to the lines of its file.

use grid_geometry::Point3;
use puzzle_kit::Note;
use puzzle_kit::input::grammar::lines;
use puzzle_kit::input::{Fault, InputError};

use super::{FORMAT, report, starts_header};

/// The scanners of a report, in its order.
#[derive(Clone, Debug, Default)]
pub struct Scanners<'a> {
    /// The text that they were parsed from. An error that is found later needs it to name a line.
    pub(crate) text: &'a str,
    /// The number in each scanner's header.
    pub(crate) numbers: Vec<u32>,
    /// The beacons of all scanners.
    pub(crate) all_beacons: Vec<Point3>,
    /// Where each scanner's beacons start, and where the last one's end.
    pub(super) starts: Vec<usize>,
    /// Remarks on the text, such as a title that was skipped.
    pub notes: Vec<Note>,
}

/// A line of a report.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// The scanner's index in the file, which may differ from the number in its header.
    scanner: usize,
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

    /// Returns `text` from this line on. The text must have no blank lines within a block.
    pub(super) fn find(self, text: &[u8]) -> &[u8] {
        let mut headers = lines(text).filter(|line| starts_header(line));
        let header = headers.nth(self.scanner).unwrap_or(text);
        match self.beacon {
            Some(beacon) => lines(header).nth(1 + beacon).unwrap_or(header),
            None => header,
        }
    }
}

impl<'a> Scanners<'a> {
    /// Parses a report. It does not check for a beacon that is listed twice: the search does that.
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

    /// The last line of the block of the scanner with this index.
    pub(crate) fn last_line(&self, scanner: usize) -> Line {
        match self.beacons(scanner).len() {
            0 => Line::header(scanner),
            length => Line::beacon(scanner, length - 1),
        }
    }

    /// The scanners as they would be with one more header above `line`. Both halves of the block
    /// that is split keep its number.
    pub(crate) fn with_header_above(&self, line: Line) -> Self {
        let mut split = self.clone();
        let start = self.starts[line.scanner] + line.beacon.unwrap_or(0);
        split.starts.insert(line.scanner + 1, start);
        split.numbers.insert(line.scanner + 1, self.numbers[line.scanner]);
        split
    }

    /// Returns an error with this `message` that points at `line`.
    pub(crate) fn error_at(&self, line: Line, message: String) -> InputError {
        FORMAT.complain(self.text, |text| Fault::new(line.find(text), message))
    }

    /// Returns the error for two lines that have the same beacon.
    pub(crate) fn repeat_error(&self, first: Line, second: Line) -> InputError {
        FORMAT.complain(self.text, |text| {
            Fault::repeated(second.find(text), first.find(text), "this beacon")
        })
    }

    /// The number of `line` in the file as it was saved.
    pub(crate) fn line_number(&self, line: Line) -> usize {
        self.error_at(line, String::new()).location().map_or(0, |place| place.line())
    }
}
