//! Finds the place in the input that an error of any type is about.

use std::error::Error;
use std::iter;

use anyhow::{Result, anyhow};
use grid_geometry::{Direction, GridError, ParseArrowsError};

use crate::input::{InputError, InputErrorKind, Location, grammar};

/// Points an error at a piece of the input, so that its message shows the line and column.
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
/// assert_eq!(parse("level 7\n\n#.\n.#")?.0, 7);
/// assert!(parse("level x\n\n#").unwrap_err().to_string().contains("invalid digit"));
/// # Ok::<(), anyhow::Error>(())
/// ```
pub trait At<T> {
    /// Points an error or a `None` at `piece`, which must be a slice of the input. If the error has
    /// its own line number within the piece, as a grid's error does, that line of the file is shown.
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

/// Converts an error from a day's own code, and finds its place in `input` if it has one.
pub(super) fn in_input(error: &anyhow::Error, input: &str) -> InputError {
    let flat = flatten(error, input);
    if flat.location().is_none() && error.chain().any(has_own_line_number) {
        return syntax(format!(
            "{flat}\nnote: that line counts from the top of the text that was parsed; \
             `.at(block)?` shows the file's line"
        ));
    }
    flat
}

/// Whether the message of `cause` names a line, which need not be that line of the file.
fn has_own_line_number(cause: &(dyn Error + 'static)) -> bool {
    if cause.is::<GridError>() {
        return cause.to_string().starts_with("line ");
    }
    cause.is::<ParseArrowsError>()
}

/// Joins the messages of `error` and its causes, and keeps the innermost place that one of them has.
fn flatten(error: &anyhow::Error, text: &str) -> InputError {
    let mut messages = Vec::new();
    let mut innermost_place = None;
    for cause in error.chain() {
        let cause = locate(cause, text).unwrap_or_else(|| syntax(cause.to_string()));
        messages.push(cause.message().to_owned());
        if let Some(place) = cause.location() {
            innermost_place = Some(place.clone());
        }
    }
    let flat = syntax(messages.join(": "));
    match innermost_place {
        Some(place) => flat.at(place),
        None => flat,
    }
}

/// Returns `cause` with its place, or `None` if its type has no place or the place is not in `text`.
fn locate(cause: &(dyn Error + 'static), text: &str) -> Option<InputError> {
    if let Some(error) = cause.downcast_ref::<InputError>() {
        return Some(error.clone());
    }
    if let Some(&error) = cause.downcast_ref::<GridError>() {
        return locate_grid_error(error, text);
    }
    if let Some(&error) = cause.downcast_ref::<ParseArrowsError>() {
        return locate_arrows_error(error, text);
    }
    let (rest, kind) = as_nom_error(cause)?;
    let place = Location::of_address(text, rest.as_ptr().addr())?;
    let found = grammar::found(rest);
    let parser = kind.description();
    Some(syntax(format!("found {found}, where nom's parser `{parser}` failed")).at(place))
}

fn syntax(message: String) -> InputError {
    InputError::new(InputErrorKind::Syntax, message)
}

/// If `cause` comes from nom, returns the text that was not parsed and the parser that failed.
fn as_nom_error(cause: &(dyn Error + 'static)) -> Option<(&'static [u8], nom::error::ErrorKind)> {
    type StrError = nom::error::Error<&'static str>;
    type BytesError = nom::error::Error<&'static [u8]>;

    if let Some(nom::Err::Error(error) | nom::Err::Failure(error)) =
        cause.downcast_ref::<nom::Err<StrError>>()
    {
        return Some((error.input.as_bytes(), error.code));
    }
    if let Some(nom::Err::Error(error) | nom::Err::Failure(error)) =
        cause.downcast_ref::<nom::Err<BytesError>>()
    {
        return Some((error.input, error.code));
    }
    // nom's `finish` returns the error without the `nom::Err` around it.
    let error = cause.downcast_ref::<StrError>()?;
    Some((error.input.as_bytes(), error.code))
}

/// A grid's error has a line number, but the grid may have been parsed from some other text. So this
/// returns a place only if that line of `text` has the same mistake.
fn locate_grid_error(error: GridError, text: &str) -> Option<InputError> {
    let row_at = |line: usize| text.lines().nth(line.checked_sub(1)?);
    let length = |row: &str| row.chars().count();
    let from_mistake = match error {
        GridError::UnknownCell { line, column, found } => {
            let row = row_at(line)?;
            let (offset, symbol) = row.char_indices().nth(column.checked_sub(1)?)?;
            if symbol != found {
                return None;
            }
            &row[offset..]
        }
        GridError::RaggedRow { line, expected, found } => {
            let row = row_at(line)?;
            let mut rows_above = text.lines().take(line - 1);
            if length(row) != found || rows_above.any(|above| length(above) != expected) {
                return None;
            }
            // Point at the first extra cell of a long row, or at the end of a short one.
            let offset = row.char_indices().nth(expected).map_or(row.len(), |(offset, _)| offset);
            &row[offset..]
        }
        _ => return None,
    };
    Some(syntax(message_without_place(&error)?).at(Location::of(text, from_mistake)))
}

/// Arrows often follow a map, so this looks for the same mistake in the whole of `text` and then in
/// each of its blocks.
fn locate_arrows_error(error: ParseArrowsError, text: &str) -> Option<InputError> {
    let mut pieces = iter::once(text).chain(crate::blocks(text));
    let piece = pieces.find(|piece| Direction::parse_arrows(piece) == Err(error))?;
    // Parsing stops at the first character that is not an arrow, so no earlier one is equal to it.
    let offset = piece.find(error.found)?;
    Some(syntax(message_without_place(&error)?).at(Location::of(text, &piece[offset..])))
}

/// Turns `line 2, column 3: message` into `message`.
fn message_without_place(error: &dyn Error) -> Option<String> {
    let whole = error.to_string();
    let (_place, message) = whole.split_once(": ")?;
    Some(message.to_owned())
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

    #[test]
    fn a_grid_error_gets_a_place_only_if_the_input_has_that_mistake() {
        let place = |error: GridError| {
            let error = in_input(&error.into(), INPUT);
            error.location().map(|place| (place.line(), place.column()))
        };
        let unknown = |found| GridError::UnknownCell { line: 2, column: 2, found };
        assert_eq!(place(unknown('x')), Some((2, 2)));
        assert_eq!(place(unknown('y')), None);

        let ragged = |expected, found| GridError::RaggedRow { line: 3, expected, found };
        assert_eq!(place(ragged(3, 0)), Some((3, 1)));
        assert_eq!(place(ragged(3, 1)), None);
        assert_eq!(place(ragged(4, 0)), None);
    }
}
