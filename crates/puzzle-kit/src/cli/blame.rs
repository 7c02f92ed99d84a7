//! Finds the place in the input that an error of any type is about.
//!
//! A slice's address names its place however the text was split up for parsing, so an error only
//! has to remember the address of what it stumbled on.

use std::error::Error;
use std::fmt::{self, Display};

use anyhow::{Result, anyhow};
use grid_geometry::GridError;

use super::failure;
use crate::input::{InputError, Location, grammar};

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
        self.map_err(|error| Blamed::new(error.into(), piece).into())
    }
}

impl<T> At<T> for Option<T> {
    fn at(self, piece: &str) -> Result<T> {
        self.ok_or_else(|| anyhow!("this was not expected")).at(piece)
    }
}

/// What went wrong, and where.
#[derive(Debug)]
struct Blamed {
    message: String,
    place: Option<Location>,
}

impl Blamed {
    fn new(error: anyhow::Error, piece: &str) -> Self {
        let Self { message, place } = Self::of(&error, piece);
        Self {
            message,
            place: place.or_else(|| Location::of_address(piece, piece.as_ptr().addr())),
        }
    }

    /// The words of all the causes of `error`, and the innermost place that one of them knows.
    fn of(error: &anyhow::Error, text: &str) -> Self {
        let (mut messages, mut place) = (Vec::new(), None);
        for cause in error.chain() {
            let known = Self::of_cause(cause, text);
            messages.push(known.as_ref().map_or_else(|| cause.to_string(), Self::to_string));
            place = known.and_then(|known| known.place).or(place);
        }
        Self { message: messages.join(": "), place }
    }

    /// `None` if the error is of no type that knows a place, or that place is not in `text`.
    fn of_cause(cause: &(dyn Error + 'static), text: &str) -> Option<Self> {
        let (message, place) = if let Some(Self { message, place }) = cause.downcast_ref() {
            (message.clone(), place.clone()?)
        } else if let Some(error) = cause.downcast_ref::<InputError>() {
            (error.message().to_owned(), error.location()?.clone())
        } else if let Some(&error) = cause.downcast_ref::<GridError>() {
            grid_fault(error, text)?
        } else {
            let (rest, kind) = nom_fault::<&str>(cause).or_else(|| nom_fault::<&[u8]>(cause))?;
            let (found, parser) = (grammar::found(rest), kind.description());
            let message = format!("found {found}, where nom's parser `{parser}` failed");
            (message, Location::of_address(text, rest.as_ptr().addr())?)
        };
        Some(Self { message, place: Some(place) })
    }
}

impl Display for Blamed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

impl Error for Blamed {}

/// Words an error as `FILE:LINE:COLUMN: message` if it has a place in `input`.
pub(super) fn in_file(file: &str, input: &str, error: &anyhow::Error) -> anyhow::Error {
    let Blamed { message, place } = Blamed::of(error, input);
    let counts_its_own_lines = |cause: &(dyn Error + 'static)| {
        cause.is::<GridError>() && cause.to_string().starts_with("line ")
    };
    match place {
        Some(place) => failure::in_text(file, input, &place, &message),
        None if error.chain().any(counts_its_own_lines) => anyhow!(
            "{file}: {message}\nnote: that line counts from the top of the text that was parsed; \
             `.at(block)?` shows the file's line"
        ),
        None => anyhow!("{file}: {message}"),
    }
}

/// The text that nom could not parse, and the parser that gave up.
fn nom_fault<'a, I: AsRef<[u8]> + fmt::Debug + 'static>(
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
fn grid_fault(error: GridError, text: &str) -> Option<(String, Location)> {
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
    Some((message, Location::of_address(text, row(line)?.as_ptr().addr() + offset)?))
}
