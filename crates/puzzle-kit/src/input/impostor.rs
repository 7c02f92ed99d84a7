//! Files that have an input's name, but are something else.

use super::{InputError, InputErrorKind};

/// What the puzzle site sends in place of an input, and what each reply is.
const SITE_PAGES: [(&str, &str); 6] = [
    ("Puzzle inputs differ by user", "log-in message"),
    ("Please don't repeatedly request this endpoint", "notice that the day is still locked"),
    ("404 Not Found", "\"not found\" page"),
    ("500 Internal Server Error", "error page"),
    ("<!DOCTYPE html", "web page"),
    ("<html", "web page"),
];

/// Refuses a text that is no puzzle's input: an empty one, or a saved error page.
///
/// ```
/// use puzzle_kit::input::check_is_input;
///
/// assert!(check_is_input("404\n").is_ok() && check_is_input("404 Not Found\n").is_err());
/// ```
pub fn check_is_input(text: &str) -> Result<(), InputError> {
    if text.trim().is_empty() {
        return Err(InputError::new(InputErrorKind::Empty, "the file is empty"));
    }
    impostor(text).map_or(Ok(()), Err)
}

pub(super) fn impostor(text: &str) -> Option<InputError> {
    let opening = &text[..text.floor_char_boundary(512)];
    let (_, what) = SITE_PAGES.iter().find(|(marker, _)| opening.contains(marker))?;
    let message = format!(
        "this is the puzzle site's {what}, not an input; log in and save the input again, \
         or run `cargo xtask download --force` with a fresh token"
    );
    Some(InputError::new(InputErrorKind::SitePage, message))
}
