//! Why there is no single answer.

use std::fmt;

use puzzle_kit::input::InputError;
use puzzle_kit::{DayError, counted, listed};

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
        /// What seems to be wrong, if squarer rectangles were tried and did not fit.
        squarer: Option<Box<Misfit>>,
    },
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
                let all = columns * rows;
                write!(
                    f,
                    "undecided: the edges are so alike that the search reached its limit on the \
                     {columns} x {rows} rectangle; the best fit has {placed} of {all} tiles"
                )?;
                if *placed == all {
                    write!(f, ", but others may give other answers")?;
                }
                squarer
                    .iter()
                    .try_for_each(|it| write!(f, "; no squarer rectangle fits{}", Faults(it)))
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
}

impl Misfit {
    /// The gaps that no left-over tile could fill.
    fn missing(&self) -> usize {
        self.gaps.saturating_sub(self.tiles - self.placed)
    }

    /// How many things would have to be wrong for this to be the truth.
    pub(crate) fn faults(&self) -> usize {
        (self.misfits.len() + self.clashes.len()).saturating_add(self.missing())
    }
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
        // Blaming many tiles would more likely mean that the piece is wrong.
        if 2 * misfit.placed <= misfit.tiles || misfit.faults() > 4 + misfit.tiles / 20 {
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
        match misfit.missing() {
            0 => Ok(()),
            1 => write!(f, "; one seems to be missing, next to {beside}"),
            missing => write!(f, "; {missing} seem to be missing, next to {beside}"),
        }
    }
}
