//! Files that have an input's name, but are something else.

use super::error::InputErrorKind::{Empty, NotText, OtherFile, SitePage};
use super::error::{InputError, InputErrorKind};
use super::location::Location;

const LOG_IN: &str = "the puzzle site's log-in message; log in and save the input again, or run \
                      `cargo xtask download` with a fresh token";
const TOO_EARLY: &str = "the puzzle site's notice that the day is still locked; once it opens, \
                         save the input again, or run `cargo xtask download`";
const WEB_PAGE: &str =
    "a web page (HTML); save the input itself as plain text, or run `cargo xtask download`";
const SERVER_ERROR: &str =
    "a server's error message; save the input again, or run `cargo xtask download`";
const LFS_POINTER: &str = "a Git LFS pointer; run `git lfs pull` in its repository";
const ANNEX_POINTER: &str = "a git-annex pointer; run `git annex get` on it";
const ENCRYPTED: &str = "a file encrypted by git-crypt; run `git-crypt unlock` in its repository";

/// How such a file starts (in lower case), the kind of error, and what the message calls the file.
const OPENINGS: [(&str, InputErrorKind, &str); 11] = [
    ("puzzle inputs differ by user", SitePage, LOG_IN),
    ("please don't repeatedly request this endpoint", SitePage, TOO_EARLY),
    ("<!doctype", SitePage, WEB_PAGE),
    ("<html", SitePage, WEB_PAGE),
    ("<head>", SitePage, WEB_PAGE),
    ("<body", SitePage, WEB_PAGE),
    ("http/", SitePage, SERVER_ERROR),
    ("error code: ", SitePage, SERVER_ERROR),
    ("version https://git-lfs.", OtherFile, LFS_POINTER),
    ("/annex/objects/", OtherFile, ANNEX_POINTER),
    ("\0gitcrypt", OtherFile, ENCRYPTED),
];

/// Refuses a text that cannot be the input of any puzzle: an empty text, a server's reply, a
/// placeholder from git, or one that was decoded from bytes that are not text.
///
/// ```
/// use puzzle_kit::input::check_is_input;
///
/// assert!(check_is_input("404\n").is_ok());
/// assert!(check_is_input("404 Not Found\n").is_err());
/// ```
pub fn check_is_input(text: &str) -> Result<(), InputError> {
    check_opening(text)?;
    if let Some(offset) = text.find(['\0', char::REPLACEMENT_CHARACTER]) {
        let message = "these bytes are not text; save the file as plain UTF-8";
        return Err(InputError::new(NotText, message).at(Location::at(text, offset)));
    }
    if text.trim().is_empty() {
        return Err(InputError::new(Empty, "the file is empty"));
    }
    Ok(())
}

/// Refuses a text whose first words say that it is something else.
pub(super) fn check_opening(text: &str) -> Result<(), InputError> {
    const OPENING_BYTES: usize = 80;
    let text = text.trim_start();
    let opening = text[..text.floor_char_boundary(OPENING_BYTES)].to_ascii_lowercase();
    let (kind, what) = match OPENINGS.iter().find(|(start, ..)| opening.starts_with(start)) {
        Some(&(_, kind, what)) => (kind, what),
        None if is_error_status(&opening) => (SitePage, SERVER_ERROR),
        None => return Ok(()),
    };
    Err(InputError::new(kind, format!("this is not an input, but {what}")))
}

/// Whether the text starts like `404 not found` or `502: bad gateway`. An input may also start with
/// a number and words, as in `466 players`, so only the words that servers send count.
fn is_error_status(opening: &str) -> bool {
    const REASONS: [&str; 9] = [
        "bad request",
        "unauthorized",
        "forbidden",
        "not found",
        "too many requests",
        "internal server error",
        "bad gateway",
        "service unavailable",
        "gateway time",
    ];
    let words = opening.trim_start_matches(|c: char| c.is_ascii_digit() || c == ':' || c == ' ');
    opening.starts_with(['4', '5']) && REASONS.iter().any(|reason| words.starts_with(reason))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_is_not_an_input_is_named_and_only_the_log_in_message_blames_the_token() {
        for (text, kind, words) in [
            ("Puzzle inputs differ by user.", SitePage, "log-in"),
            ("Please don't repeatedly request this endpoint", SitePage, "locked"),
            ("<!DOCTYPE html>\n<title>Day 3</title>", SitePage, "HTML"),
            ("\n <HTML lang=en>", SitePage, "HTML"),
            ("404 Not Found\n", SitePage, "error message"),
            ("error code: 522", SitePage, "error message"),
            ("502: Bad Gateway", SitePage, "error message"),
            ("HTTP/1.1 504 Gateway Timeout\n", SitePage, "error message"),
            ("version https://git-lfs.github.com/spec/v1", OtherFile, "Git LFS"),
            ("\0GITCRYPT\0\u{fffd}", OtherFile, "git-crypt"),
            ("1\x002\0", NotText, "line 1, column 2"),
            ("1\n\u{fffd}2", NotText, "line 2, column 1"),
            (" \n", Empty, "empty"),
        ] {
            let error = check_is_input(text).unwrap_err();
            let says = |words| error.to_string().contains(words);
            assert_eq!((error.kind(), says(words)), (kind, true), "{text}: {error}");
            assert_eq!(says("token"), words == "log-in", "{error}");
        }
    }

    #[test]
    fn a_text_that_only_resembles_a_reply_is_an_input() {
        for text in ["<<>>^v\n", "saved from <html>\n#.\n", "no 404 Not Found\n", "466 players\n"] {
            assert_eq!(check_is_input(text), Ok(()), "{text}");
        }
    }
}
