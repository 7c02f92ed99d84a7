//! Reads a pattern that replaces the sea monster.

use std::borrow::Cow;
use std::str::FromStr;

use grid_geometry::{Pattern, Point2};
use puzzle_kit::input::{InputError, InputErrorKind, Location, MAX_BYTES, fence_language, lines};

use crate::Monster;

const BYTE_ORDER_MARK: char = '\u{feff}';
const NO_BREAK_SPACE: char = '\u{a0}';

impl FromStr for Monster {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        if text.len() > MAX_BYTES {
            let message = "the pattern's text is too large";
            return Err(InputError::new(InputErrorKind::TooLarge, message));
        }

        let mut cells = Vec::new();
        for (y, line) in lines(text.trim_start_matches(BYTE_ORDER_MARK)).enumerate() {
            // A Markdown fence counts as a blank line, and is dropped with the margin.
            if fence_language(line).is_some() {
                continue;
            }
            for (x, (offset, c)) in line.trim_end().char_indices().enumerate() {
                match c {
                    ' ' | '.' | NO_BREAK_SPACE => {}
                    '#' if cells.len() < Self::MAX_CELLS => {
                        cells.push((Point2::new(x as i32, y as i32), true));
                    }
                    _ => return Err(refusal(c).at(Location::of(text, &line[offset..]))),
                }
            }
        }

        if cells.is_empty() {
            let message = "the pattern has no `#`, so there is nothing to look for";
            return Err(InputError::new(InputErrorKind::Empty, message));
        }
        Ok(Self(Cow::Owned(Pattern::from_iter(cells))))
    }
}

/// Returns the error for a character that cannot be added to the pattern.
fn refusal(c: char) -> InputError {
    let message = match c {
        '#' => format!("a pattern may have at most {} `#` cells", Monster::MAX_CELLS),
        '\t' => "found a tab, whose width is not known; indent with spaces or `.`".to_owned(),
        _ => format!("found {c:?}; expected `#`, or a space or `.` to match anything"),
    };
    InputError::new(InputErrorKind::Syntax, message)
}
