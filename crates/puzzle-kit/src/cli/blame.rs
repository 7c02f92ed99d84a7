//! Finds the place in the input that an error of any type is about.

use std::error::Error;
use std::fmt::Debug;
use std::iter;

use anyhow::{Result, anyhow};
use grid_geometry::{Direction, GridError, ParseArrowsError};

use crate::input::{InputError, InputErrorKind, Location, grammar};

/// Gives an error the place of the piece of input that it is about.
///
/// ```
/// use grid_geometry::Grid;
/// use puzzle_kit::At;
///
/// fn parse(text: &'static str) -> anyhow::Result<(u8, Grid<char>)> {
///     let [title, map] = puzzle_kit::block_array(text)?;
///     let level = title.strip_prefix("level ").at(title)?;
///     Ok((level.parse().at(level)?, map.parse().at(map)?))
/// }
/// assert!(parse("level 7\n\n#.\n.#").is_ok() && parse("level x\n\n#").is_err());
/// ```
pub trait At<T> {
    /// Blames `piece`, a slice of the input, for an error or a `None`. An error that counts lines
    /// within the piece, as a grid's does, is shown at its line in the file.
    fn at(self, piece: &str) -> Result<T>;
}

impl<T, E: Into<anyhow::Error>> At<T> for Result<T, E> {
    fn at(self, piece: &str) -> Result<T> {
        self.map_err(|error| {
            let error = flatten(&error.into(), piece);
            let place = error.location().cloned().unwrap_or_else(|| Location::at(piece, 0));
            error.at(place).into()
        })
    }
}

impl<T> At<T> for Option<T> {
    fn at(self, piece: &str) -> Result<T> {
        self.ok_or_else(|| anyhow!("this was not expected")).at(piece)
    }
}

/// The error of a day's own code, with its place in `input` if it has one.
pub(super) fn in_input(error: &anyhow::Error, input: &str) -> InputError {
    let flat = flatten(error, input);
    let counts_its_own_lines = |cause: &(dyn Error + 'static)| {
        let is_of_grid = cause.is::<GridError>() && cause.to_string().starts_with("line ");
        is_of_grid || cause.is::<ParseArrowsError>()
    };
    if flat.location().is_none() && error.chain().any(counts_its_own_lines) {
        return syntax(format!(
            "{flat}\nnote: that line counts from the top of the text that was parsed; \
             `.at(block)?` shows the file's line"
        ));
    }
    flat
}

/// The words of all the causes of `error`, and the innermost place that one of them knows.
fn flatten(error: &anyhow::Error, text: &str) -> InputError {
    let causes: Vec<_> = error
        .chain()
        .map(|cause| located(cause, text).unwrap_or_else(|| syntax(cause.to_string())))
        .collect();
    let flat = syntax(Vec::from_iter(causes.iter().map(InputError::message)).join(": "));
    match causes.iter().rev().find_map(InputError::location) {
        Some(place) => flat.at(place.clone()),
        None => flat,
    }
}

/// `None` if the error is of no type that knows a place, or that place is not in `text`.
fn located(cause: &(dyn Error + 'static), text: &str) -> Option<InputError> {
    if let Some(error) = cause.downcast_ref::<InputError>() {
        return Some(error.clone());
    }
    if let Some(&error) = cause.downcast_ref::<GridError>() {
        return grid_fault(error, text);
    }
    if let Some(&error) = cause.downcast_ref::<ParseArrowsError>() {
        return arrow_fault(error, text);
    }
    let (rest, kind) = nom_fault::<&str>(cause).or_else(|| nom_fault::<&[u8]>(cause))?;
    let (found, parser) = (grammar::found(rest), kind.description());
    let place = Location::of_address(text, rest.as_ptr().addr())?;
    Some(syntax(format!("found {found}, where nom's parser `{parser}` failed")).at(place))
}

fn syntax(message: String) -> InputError {
    InputError::new(InputErrorKind::Syntax, message)
}

/// The text that nom could not parse, and the parser that gave up.
fn nom_fault<'a, I: AsRef<[u8]> + Debug + 'static>(
    cause: &'a (dyn Error + 'static),
) -> Option<(&'a [u8], nom::error::ErrorKind)> {
    type Plain<I> = nom::error::Error<I>;
    let error = match cause.downcast_ref::<nom::Err<Plain<I>>>() {
        Some(nom::Err::Error(error) | nom::Err::Failure(error)) => {
            return Some((error.input.as_ref(), error.code));
        }
        // This is what nom's `finish` gives.
        _ => cause.downcast_ref::<Plain<&str>>()?,
    };
    Some((error.input.as_bytes(), error.code))
}

/// A grid's error has a line but no address. It is believed only if `text` shows that very fault,
/// since the grid may have been read from some other text.
fn grid_fault(error: GridError, text: &str) -> Option<InputError> {
    let row = |line: usize| text.lines().nth(line.checked_sub(1)?);
    let length = |row: &str| row.chars().count();
    let (line, offset) = match error {
        GridError::UnknownCell { line, column, found } => {
            let cell = row(line)?.char_indices().nth(column.checked_sub(1)?);
            (line, cell.filter(|&(_, symbol)| symbol == found)?.0)
        }
        GridError::RaggedRow { line, expected, found } => {
            let row = row(line).filter(|row| length(row) == found)?;
            text.lines().take(line - 1).all(|above| length(above) == expected).then_some(())?;
            (line, row.char_indices().nth(expected).map_or(row.len(), |(offset, _)| offset))
        }
        _ => return None,
    };
    let message = error.to_string().split_once(": ")?.1.to_owned();
    Some(syntax(message).at(Location::of(text, &row(line)?[offset..])))
}

/// An error in a run of arrows has no address either. Arrows often follow a map, so this looks for
/// the same fault in the whole of `text` and then in each of its blocks.
fn arrow_fault(error: ParseArrowsError, text: &str) -> Option<InputError> {
    let mut pieces = iter::once(text).chain(crate::blocks(text));
    let piece = pieces.find(|piece| Direction::parse_arrows(piece) == Err(error))?;
    // Parsing stops at the first character that is no arrow, so that character is nowhere earlier.
    let offset = piece.find(error.found)?;
    let message = error.to_string().split_once(": ")?.1.to_owned();
    Some(syntax(message).at(Location::of(text, &piece[offset..])))
}

#[cfg(test)]
mod tests {
    use super::*;

    const INPUT: &str = "###\n#x#\n\n<<>\n^vx<\n";

    fn blamed(arrows: &str, input: &str) -> InputError {
        in_input(&Direction::parse_arrows(arrows).unwrap_err().into(), input)
    }

    #[test]
    fn a_wrong_arrow_is_shown_at_its_place_in_the_file() {
        let moves = INPUT.split_once("\n\n").unwrap().1;
        let wrong = &INPUT[INPUT.rfind('x').unwrap()..];
        for input in [INPUT, moves] {
            let error = blamed(moves, input);
            assert_eq!(error.location(), Some(&Location::of(input, wrong)));
            assert_eq!(error.message(), "'x' is not one of the arrows ^>v<");
        }
    }

    #[test]
    fn a_wrong_arrow_in_another_text_gets_no_place() {
        // The map has an `x` at this line and column too.
        let error = blamed("<<<\n<x<", INPUT);
        assert_eq!(error.location(), None);
        assert!(error.message().contains("counts from the top of the text that was parsed"));
    }
}
