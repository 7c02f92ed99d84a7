//! All printing. Control characters in text from days, files and the site are replaced, so that
//! the text cannot send commands to the terminal.

pub(crate) mod table;
pub(crate) mod terminal;
