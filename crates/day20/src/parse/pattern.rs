//! Reads a pattern that stands in for the sea monster.

use std::borrow::Cow;
use std::str::FromStr;

use grid_geometry::{Pattern, Point2};
use puzzle_kit::input::{InputError, InputErrorKind, Location, fence_language, lines};

use crate::Monster;

impl FromStr for Monster {
    type Err = InputError;

    fn from_str(text: &str) -> Result<Self, InputError> {
        let refuse = |message: String| InputError::new(InputErrorKind::Syntax, message);
        if text.len() > puzzle_kit::input::MAX_BYTES {
            return Err(InputError::new(
                InputErrorKind::TooLarge,
                "the pattern's text is too large",
            ));
        }
        let lines = lines(text.trim_start_matches('\u{feff}'));
        let mut cells = Vec::new();
        // Markdown fences count as blank lines, which the margin then drops.
        for (y, line) in lines.enumerate().filter(|(_, line)| fence_language(line).is_none()) {
            for (x, (offset, c)) in line.trim_end().char_indices().enumerate() {
                let message = match c {
                    ' ' | '.' | '\u{a0}' => continue,
                    '#' if cells.len() < Self::MAX_CELLS => {
                        cells.push((Point2::new(x as i32, y as i32), true));
                        continue;
                    }
                    '#' => format!("a pattern may have at most {} `#` cells", Self::MAX_CELLS),
                    '\t' => "found a tab, whose width is not known; indent with spaces or `.`"
                        .to_owned(),
                    _ => format!("found {c:?}; expected `#`, or a space or `.` to match anything"),
                };
                return Err(refuse(message).at(Location::of(text, &line[offset..])));
            }
        }
        if cells.is_empty() {
            return Err(InputError::new(
                InputErrorKind::Empty,
                "the pattern has no `#`, so there is nothing to look for",
            ));
        }
        Ok(Self(Cow::Owned(Pattern::from_iter(cells))))
    }
}
