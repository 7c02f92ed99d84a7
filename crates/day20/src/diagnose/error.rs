//! The errors, and their messages.

use grid_geometry::{PartialFit, Point2};
use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, counted, listed};

use super::misfit::Misfit;
use crate::{Fit, Tiles};

/// Why there is no single answer. Tiles are named by their IDs.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a set of tiles.
    #[error(transparent)]
    Input(#[from] InputError),
    /// The tiles do not fit together.
    #[error("{0}")]
    NoFit(Box<Misfit>),
    /// Two fits give different answers to a part that was asked for.
    #[error(
        "the tiles fit together in more than one way, with different answers: part {part} is {} or \
         {}, depending on how {} {}",
        answers[0],
        answers[1],
        listed("tile", tiles),
        if tiles.len() == 1 { "lies" } else { "lie" }
    )]
    #[non_exhaustive]
    Ambiguous {
        /// 1 or 2.
        part: u8,
        /// The answers of the two fits. Other fits may give still other answers.
        answers: [u128; 2],
        /// The tiles that lie differently in them.
        tiles: Vec<u32>,
    },
    /// The search stopped before its end.
    #[error("{}", undecided_message(*columns, *rows, *placed, squarer.as_deref()))]
    #[non_exhaustive]
    Undecided {
        /// The width in tiles of the rectangle that was being tried.
        columns: usize,
        /// Its height.
        rows: usize,
        /// The most tiles that were in place at once.
        placed: usize,
        /// What seems to be wrong, if no fit was found and the best partial fit shows a likely
        /// fault.
        squarer: Option<Box<Misfit>>,
    },
}

fn undecided_message(
    columns: usize,
    rows: usize,
    placed: usize,
    misfit: Option<&Misfit>,
) -> String {
    // The likely fault matters more than where the search stopped.
    if let Some(misfit) = misfit {
        return format!(
            "the {} seem to fit no rectangle; {}\nundecided: that is not proved, since the {columns} \
             x {rows} rectangle was not searched to its end; if the file is correct, --search-limit \
             sets how long to search",
            counted(misfit.tiles, "tile"),
            misfit.faults().join("; ")
        );
    }

    let tiles = columns * rows;
    let best = if placed == tiles {
        "it found a fit, but others may give other answers".to_owned()
    } else {
        format!("the best fit has {placed} of {tiles} tiles")
    };
    format!(
        "undecided: so many edges are equal that the search reached its limit on the {columns} x \
         {rows} rectangle; {best}; --search-limit raises the limit"
    )
}

impl Error {
    /// Returns the error for a search that found a fit of this size, but gave up on the other fits.
    pub(super) fn with_one_fit(size: Point2) -> Self {
        let [columns, rows] = size.0.map(|side| side as usize);
        Self::Undecided { columns, rows, placed: columns * rows, squarer: None }
    }
}

impl DayError for Error {
    fn input_error(&self) -> Option<&InputError> {
        if let Self::Input(error) = self { Some(error) } else { None }
    }
}

/// An error, together with the tiles that `--explain` and `--render` can still show.
pub(crate) struct Failure {
    pub(crate) error: Error,
    pub(crate) attempt: Attempt,
}

/// How far the search got.
pub(crate) enum Attempt {
    FirstFit(Fit),
    Partial(PartialFit),
}

impl Failure {
    pub(crate) fn with_fit(error: Error, fit: Fit) -> Box<Self> {
        Box::new(Self { error, attempt: Attempt::FirstFit(fit) })
    }

    /// Returns the failure of a search that found no fit. If the search gave up, `unfinished` is
    /// the size of the rectangle that it was trying.
    pub(super) fn without_fit(
        tiles: &Tiles,
        partial: PartialFit,
        unfinished: Option<Point2>,
    ) -> Box<Self> {
        let misfit = Box::new(Misfit::new(tiles, &partial));
        let error = match unfinished {
            None => Error::NoFit(misfit),
            Some(size) => Error::Undecided {
                columns: size.x() as usize,
                rows: size.y() as usize,
                placed: partial.sound_tiles().count(),
                squarer: misfit.is_convincing.then_some(misfit),
            },
        };
        Box::new(Self { error, attempt: Attempt::Partial(partial) })
    }
}
