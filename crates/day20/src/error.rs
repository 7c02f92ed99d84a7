//! Why there is no single answer.

use std::fmt;

use grid_geometry::{Orientation2, PartialFit, PlacedTile, Point2, Undecided};
use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, counted, listed};

use crate::Tiles;
use crate::solver::Fit;

/// Why there is no single answer. Tiles are named by their IDs.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// The text is not a set of tiles.
    Input(InputError),
    /// The tiles fit together in no way.
    NoFit(Box<Misfit>),
    /// Two fits give different answers to a part that was asked for.
    #[non_exhaustive]
    Ambiguous {
        /// 1 or 2.
        part: u8,
        /// The answers of the two fits. Other fits may give yet others.
        answers: [u128; 2],
        /// The tiles that lie differently in them.
        tiles: Vec<u32>,
    },
    /// The search reached its limit.
    #[non_exhaustive]
    Undecided {
        /// The width in tiles of the rectangle that was being tried.
        columns: usize,
        /// Its height.
        rows: usize,
        /// The most tiles that were in place at once.
        placed: usize,
        /// What seems to be wrong, if there is no fit so far and the fault can be told.
        squarer: Option<Box<Misfit>>,
    },
}

impl Error {
    /// The search has ended with no fit, or has given up before it found one.
    pub(crate) fn without_fit(
        tiles: &Tiles,
        partial: &PartialFit,
        gave_up: Option<Undecided>,
    ) -> Self {
        let misfit = Box::new(Misfit {
            tiles: tiles.ids.len(),
            placed: partial.placed.len(),
            misfits: tiles.ids_of(&partial.misfits),
            clashes: partial.clashes.iter().map(|pair| pair.map(|tile| tiles.ids[tile])).collect(),
            gaps: partial.gaps,
            beside_gaps: tiles.ids_of(&partial.beside_gaps),
            missing: partial.missing(),
            is_convincing: partial.is_convincing(),
        });
        let Some(Undecided { size, .. }) = gave_up else { return Self::NoFit(misfit) };
        let [columns, rows] = size.0.map(|side| side as usize);
        Self::Undecided {
            columns,
            rows,
            placed: partial.sound_tiles().count(),
            squarer: misfit.is_convincing.then_some(misfit),
        }
    }

    /// The search has found a fit of this size, and given up before it had seen all others.
    pub(crate) fn with_one_fit(size: Point2) -> Self {
        let [columns, rows] = size.0.map(|side| side as usize);
        Self::Undecided { columns, rows, placed: columns * rows, squarer: None }
    }

    pub(crate) fn ambiguous(tiles: &Tiles, part: u8, answers: [u128; 2], fits: [&Fit; 2]) -> Self {
        // The second may lie turned as a whole, which is no difference.
        let moved = |turn| {
            let second = fits[1].oriented(turn);
            let is_moved = |&(place, first): &(Point2, &PlacedTile)| {
                second.get(place).is_none_or(|it| {
                    (it.tile, it.orientation.then(turn)) != (first.tile, first.orientation)
                })
            };
            fits[0]
                .cells()
                .filter(is_moved)
                .map(|(_, first)| tiles.ids[first.tile])
                .collect::<Vec<_>>()
        };
        let tiles = Orientation2::all().map(moved).min_by_key(Vec::len).unwrap_or_default();
        Self::Ambiguous { part, answers, tiles }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Input(error) => error.fmt(f),
            Self::NoFit(misfit) => misfit.fmt(f),
            Self::Ambiguous { part, answers: [first, second], tiles } => write!(
                f,
                "the tiles fit together in more than one way, with different answers: part {part} \
                 is {first} or {second}, depending on how {} {}",
                listed("tile", tiles),
                if tiles.len() == 1 { "lies" } else { "lie" }
            ),
            Self::Undecided { columns, rows, placed, squarer } => {
                // The likely fault matters more than where the search gave up.
                if let Some(misfit) = squarer {
                    let tiles = counted(misfit.tiles, "tile");
                    return write!(
                        f,
                        "the {tiles} seem to fit no rectangle{}\nundecided: that is not proved, since \
                         the search gave up on the {columns} x {rows} rectangle; if the file is \
                         sound, --search-limit raises the limit",
                        Faults(misfit)
                    );
                }
                write!(
                    f,
                    "undecided: the edges are so alike that the search reached its limit on the \
                     {columns} x {rows} rectangle"
                )?;
                match columns * rows {
                    all if all == *placed => {
                        write!(f, "; it found a fit, but others may give other answers")?
                    }
                    all => write!(f, "; the best fit has {placed} of {all} tiles")?,
                }
                write!(f, "; --search-limit raises the limit")
            }
        }
    }
}

impl std::error::Error for Error {}

impl From<InputError> for Error {
    fn from(error: InputError) -> Self {
        Self::Input(error)
    }
}

impl DayError for Error {
    fn input_error(&self) -> Option<&InputError> {
        if let Self::Input(error) = self { Some(error) } else { None }
    }
}

/// What seems to be wrong with tiles that fit no rectangle, going by the largest piece of the
/// picture that could be put together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Misfit {
    /// The number of tiles.
    pub tiles: usize,
    /// How many are in the largest piece.
    pub placed: usize,
    /// The tiles that are not in it, or that clash with two or more of their neighbours.
    pub misfits: Vec<u32>,
    /// Other neighbours whose touching edges differ.
    pub clashes: Vec<[u32; 2]>,
    /// The empty places in the rectangle round the piece.
    pub gaps: usize,
    /// The tiles next to those places.
    pub beside_gaps: Vec<u32>,
    missing: usize,
    is_convincing: bool,
}

impl fmt::Display for Misfit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "the {} fit no rectangle{}", counted(self.tiles, "tile"), Faults(self))
    }
}

/// The faults of a misfit, each after a semicolon.
struct Faults<'a>(&'a Misfit);

impl fmt::Display for Faults<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let misfit = self.0;
        if !misfit.is_convincing {
            return write!(
                f,
                "; the largest piece that could be put together has {} of them",
                misfit.placed
            );
        }
        if !misfit.misfits.is_empty() {
            let verb = if misfit.misfits.len() == 1 { "fits" } else { "fit" };
            write!(f, "; {} {verb} nowhere", listed("Tile", &misfit.misfits))?;
        }
        for [a, b] in misfit.clashes.iter().take(5) {
            write!(f, "; Tile {a} and Tile {b} belong side by side, but their edges differ")?;
        }
        let beside = listed("Tile", &misfit.beside_gaps);
        match misfit.missing {
            0 => Ok(()),
            1 => write!(f, "; one seems to be missing, next to {beside}"),
            missing => write!(f, "; {missing} seem to be missing, next to {beside}"),
        }
    }
}
