//! What the readers of all Life formats share: the file's text, and the runs of cells in it.

use grid_geometry::Point;
use puzzle_kit::input::grammar::found;
use puzzle_kit::input::{InputError, InputErrorKind, Location};

/// The most cells along one side of a pattern.
pub(super) const MAX_SIDE: i64 = 1 << 28;

/// Active cells side by side.
pub(super) struct ActiveRun<'a> {
    pub(super) start: Point<i64, 2>,
    pub(super) length: i64,
    /// Where they are in the file, for error messages.
    pub(super) written: &'a str,
}

/// What a reader calls with each run that it finds.
pub(super) type RunVisitor<'a, 'v> = &'v mut dyn FnMut(ActiveRun<'a>) -> Result<(), InputError>;

/// A file's whole text. The `piece` that each method takes must be a slice of that text.
#[derive(Clone, Copy)]
pub(super) struct FileText<'a>(pub(super) &'a str);

impl<'a> FileText<'a> {
    /// The text before `piece`, and the text from there on.
    pub(super) fn split_before(self, piece: &str) -> (&'a str, &'a str) {
        self.0.split_at(piece.as_ptr().addr() - self.0.as_ptr().addr())
    }

    pub(super) fn line_of(self, piece: &str) -> usize {
        Location::of(self.0, piece).line()
    }

    pub(super) fn error_of_kind(
        self,
        piece: &str,
        kind: InputErrorKind,
        message: &str,
    ) -> InputError {
        InputError::new(kind, message).at(Location::of(self.0, piece))
    }

    /// A syntax error at `piece`.
    pub(super) fn error(self, piece: &str, message: &str) -> InputError {
        self.error_of_kind(piece, InputErrorKind::Syntax, message)
    }

    pub(super) fn expected(self, piece: &str, what: &str) -> InputError {
        self.error(piece, &format!("found {}; expected {what}", found(piece.as_bytes())))
    }
}
