//! Counts and lists, worded for messages.

use std::fmt::Display;

/// Writes a count and a noun, for a message. The plural of the noun just adds an `s`.
///
/// ```
/// assert_eq!(puzzle_kit::counted(1, "tile"), "1 tile");
/// assert_eq!(puzzle_kit::counted(0, "tile"), "0 tiles");
/// ```
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// Writes a noun and a list of items, for a message. A long list is cut short.
///
/// ```
/// assert_eq!(puzzle_kit::listed("scanner", &[4]), "scanner 4");
/// assert_eq!(puzzle_kit::listed("scanner", &[4, 7, 9]), "scanners 4, 7 and 9");
/// ```
pub fn listed(noun: &str, items: &[impl Display]) -> String {
    const MAX_SHOWN: usize = 40;
    let mut shown: Vec<String> = items.iter().take(MAX_SHOWN).map(ToString::to_string).collect();
    if items.len() > MAX_SHOWN {
        shown.push(format!("{} more", items.len() - MAX_SHOWN));
    }
    match shown.as_slice() {
        [] => format!("no {noun}"),
        [only] => format!("{noun} {only}"),
        [rest @ .., last] => format!("{noun}s {} and {last}", rest.join(", ")),
    }
}
