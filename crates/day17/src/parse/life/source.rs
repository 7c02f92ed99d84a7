//! What the readers of all Life formats share: places in the file, and the cells that they find.

use grid_geometry::Point;
use puzzle_kit::input::grammar::found;
use puzzle_kit::input::{InputError, InputErrorKind, Location};

/// The most cells along one side of a pattern.
pub(super) const LONGEST_SIDE: i64 = 1 << 28;

/// Active cells side by side.
pub(super) struct Run<'a> {
    pub(super) start: Point<i64, 2>,
    pub(super) length: i64,
    /// The text that gave them.
    pub(super) written: &'a str,
}

/// What a reader calls with each run that it finds.
pub(super) type Visit<'a, 'v> = &'v mut dyn FnMut(Run<'a>) -> Result<(), InputError>;

/// A file's whole text. Each `piece` below is a slice of it.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub(super) &'a str);

impl<'a> Source<'a> {
    /// The text before `piece`, and the text from there on.
    pub(super) fn split_before(self, piece: &str) -> (&'a str, &'a str) {
        self.0.split_at(piece.as_ptr().addr() - self.0.as_ptr().addr())
    }

    pub(super) fn line_of(self, piece: &str) -> usize {
        Location::of(self.0, piece).line()
    }

    pub(super) fn blame(self, piece: &str, kind: InputErrorKind, message: &str) -> InputError {
        InputError::new(kind, message).at(Location::of(self.0, piece))
    }

    pub(super) fn error(self, piece: &str, message: &str) -> InputError {
        self.blame(piece, InputErrorKind::Syntax, message)
    }

    pub(super) fn expected(self, piece: &str, what: &str) -> InputError {
        self.error(piece, &format!("found {}; expected {what}", found(piece.as_bytes())))
    }
}
