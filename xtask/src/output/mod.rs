//! All printing. Text from days, files and the site is shown, never obeyed by the terminal.

pub(crate) mod table;
pub(crate) mod terminal;
