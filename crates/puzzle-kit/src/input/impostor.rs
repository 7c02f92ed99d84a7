//! Files that have an input's name, but are something else.

use super::{InputError, InputErrorKind};

const LOG_IN: &str =
    "log in and save the input again, or run `cargo xtask download --force` with a fresh token";
const SAVE_AGAIN: &str =
    "save the input again as plain text, or run `cargo xtask download --force`";

/// How a kind of file starts, what it is, and what to do about it.
const SIGNATURES: [(&[u8], &str, &str); 11] = [
    (b"\0GITCRYPT", "encrypted by git-crypt", "run `git-crypt unlock` in its repository"),
    (b"version https://git-lfs.", "a Git LFS pointer", "run `git lfs pull` in its repository"),
    (b"/annex/objects/", "a git-annex pointer", "run `git annex get` on it"),
    (b"age-encryption.org/", "encrypted by age", "decrypt it first"),
    (b"-----BEGIN AGE ENCRYPTED FILE", "encrypted by age", "decrypt it first"),
    (b"-----BEGIN PGP MESSAGE", "encrypted by PGP", "decrypt it first"),
    (b"\x1f\x8b", "compressed by gzip", "unpack it first"),
    (b"PK\x03\x04", "a zip archive or an office document", SAVE_AGAIN),
    (b"%PDF-", "a PDF document", SAVE_AGAIN),
    (b"{\\rtf", "a rich text (RTF) document", SAVE_AGAIN),
    (b"bplist00", "a web archive or a property list", SAVE_AGAIN),
];

/// What any server or proxy may send as its whole reply.
const STATUSES: [&str; 9] = [
    "400 bad request",
    "401 unauthorized",
    "403 forbidden",
    "404 not found",
    "429 too many requests",
    "500 internal server error",
    "502 bad gateway",
    "503 service unavailable",
    "504 gateway timeout",
];

/// Refuses a text that is no puzzle's input: an empty one, a saved error page or web page, or a
/// stand-in such as a Git LFS pointer.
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
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let opening = &text[..text.floor_char_boundary(2048)];
    by_signature(text.as_bytes(), InputErrorKind::OtherFile)
        .or_else(|| site_reply(opening))
        .or_else(|| other_reply(opening))
}

/// The error, of this `kind`, for a file whose first bytes say what it is.
pub(super) fn by_signature(bytes: &[u8], kind: InputErrorKind) -> Option<InputError> {
    let (_, what, advice) = SIGNATURES.iter().find(|(start, ..)| bytes.starts_with(start))?;
    Some(InputError::new(kind, format!("this file is {what}, not an input; {advice}")))
}

fn site_reply(opening: &str) -> Option<InputError> {
    let title = title(opening).unwrap_or_default();
    let (what, advice) = if opening.contains("Puzzle inputs differ by user") {
        ("the puzzle site's log-in message", LOG_IN)
    } else if opening.contains("Please don't repeatedly request this endpoint") {
        (
            "the puzzle site's notice that the day is still locked",
            "once it opens, save the input again, or run `cargo xtask download --force`",
        )
    } else if opening.trim_end() == "404 Not Found" {
        ("the puzzle site's \"not found\" page", "check the year and the day, and save it again")
    } else if is_title_of_the_site(title) {
        ("a web page of the puzzle site", "log in and save what its link to your input gives")
    } else if title == "500 Internal Server Error" && !opening.contains("<center>") {
        // Apache's page, as the site's is. A proxy such as nginx centres its own.
        (
            "a server's error page",
            "the puzzle site sends one when it is down or the token is malformed, so check the \
             token and run `cargo xtask download --force`",
        )
    } else {
        return None;
    };
    Some(refusal(InputErrorKind::SitePage, what, advice))
}

fn other_reply(opening: &str) -> Option<InputError> {
    let lower = opening.to_ascii_lowercase();
    let status = lower.lines().next()?.replace(':', "");
    let is_status = |known: &&str| {
        status
            .trim_end()
            .strip_suffix(known)
            .is_some_and(|it| it.is_empty() || it.starts_with("http/"))
    };
    let is_html =
        ["<!doctype html", "<html", "<head>", "<body"].iter().any(|it| lower.contains(it));
    let what = if is_html && (lower.starts_with('<') || lower.starts_with("http/")) {
        "a web page (HTML)"
    } else if STATUSES.iter().any(is_status) {
        "a server's error message"
    } else {
        return None;
    };
    Some(refusal(InputErrorKind::OtherFile, what, SAVE_AGAIN))
}

fn refusal(kind: InputErrorKind, what: &str, advice: &str) -> InputError {
    InputError::new(kind, format!("this is {what}, not an input; {advice}"))
}

fn title(page: &str) -> Option<&str> {
    Some(page.split_once("<title>")?.1.split_once("</title>")?.0.trim())
}

/// As `Day 17 - Advent of Code 2020`. Other pages that name the event go on after the year.
fn is_title_of_the_site(title: &str) -> bool {
    title.split_once("Advent of Code ").is_some_and(|(page, year)| {
        (page.is_empty() || page.ends_with(" - ") && page.matches(" - ").count() == 1)
            && year.parse::<u16>().is_ok()
    })
}

#[cfg(test)]
mod tests {
    use super::InputErrorKind::{OtherFile, SitePage};
    use super::*;

    #[test]
    fn only_the_sites_own_replies_are_blamed_on_it_and_only_some_on_the_token() {
        let page = |title: &str| format!("<!DOCTYPE html>\n<html><head><title>{title}</title>");
        let nginx = page("500 Internal Server Error") + "</head><body><center>nginx</center>";
        let cases = [
            ("Puzzle inputs differ by user.".to_owned(), SitePage, "log-in", true),
            ("Please don't repeatedly request this endpoint".into(), SitePage, "locked", false),
            ("404 Not Found\n".into(), SitePage, "the year and the day", false),
            (page("Day 3 - Advent of Code 2020"), SitePage, "web page", false),
            (page("500 Internal Server Error"), SitePage, "error page", true),
            (nginx, OtherFile, "HTML", false),
            (page("404 Not Found"), OtherFile, "HTML", false),
            (page("My Advent of Code 2020"), OtherFile, "HTML", false),
            (page("Advent of Code 2020 · GitHub"), OtherFile, "HTML", false),
            ("\n <HTML lang=en>".into(), OtherFile, "HTML", false),
            ("404: Not Found".into(), OtherFile, "error message", false),
            ("HTTP/1.1 502 Bad Gateway\r\n".into(), OtherFile, "error message", false),
            ("version https://git-lfs.github.com/spec/v1".into(), OtherFile, "Git LFS", false),
            ("{\\rtf1\\ansi".into(), OtherFile, "RTF", false),
        ];
        for (text, kind, words, blames_token) in cases {
            let error = check_is_input(&text).unwrap_err();
            let says = |words| error.message().contains(words);
            assert_eq!(
                (error.kind(), says(words), says("token"), says("puzzle site")),
                (kind, true, blames_token, kind == SitePage),
                "{text}: {error}"
            );
        }
    }

    #[test]
    fn a_text_that_only_mentions_a_page_is_an_input() {
        for text in ["<<>>^v\n", "saved from <html>\n#.\n", "no more 404 Not Found\n1,2\n"] {
            assert_eq!(check_is_input(text), Ok(()), "{text}");
        }
    }
}
