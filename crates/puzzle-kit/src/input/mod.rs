//! Reading puzzle text as people really save it.
//!
//! A day has one strict [nom] grammar. [`Format::read`] runs it on the text as it is, so a clean
//! file pays for nothing else. Only when that fails is the text tidied, line for line, and given
//! to the same grammar again. A failure then is reported at its place in the original text.

pub(crate) mod error;
mod fault;
mod format;
pub mod grammar;
mod location;
mod not_input;
mod remarks;
mod resembles;
mod text;
mod tidy;

pub use error::{InputError, InputErrorKind};
pub use fault::{Fault, Step};
pub use format::{Format, Parsed};
pub use location::Location;
pub use not_input::check_is_input;
pub use remarks::{Sections, fence_language};
pub use resembles::{has_word, resembles_cells, resembles_header};
#[cfg(feature = "files")]
pub use text::decode;
pub use text::{MAX_BYTES, filled_lines, lines, printable};
