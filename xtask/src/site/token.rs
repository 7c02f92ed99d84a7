//! The login token, found where aocd and aoc-cli keep theirs.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::days::cargo::TOKEN_VARIABLES;
use crate::output::terminal;
use crate::store::{files, hash};

/// The login token. It implements neither `Debug` nor `Display`, so it cannot be printed by
/// mistake.
#[derive(Clone)]
pub(super) struct Token {
    secret: String,
    source: String,
}

impl Token {
    pub(super) fn find(named_file: Option<&Path>) -> Result<Self> {
        if let Some(path) = named_file {
            // The path is not repeated, in case it is the token itself.
            return Self::read(path)?.context("the file given to --session-file does not exist");
        }
        for name in TOKEN_VARIABLES {
            let value = env::var_os(name).unwrap_or_default();
            let value = value.to_string_lossy();
            if !value.trim().is_empty() {
                return Self::parse(&value, format!("the variable {name}"));
            }
        }
        let paths = usual_files();
        for path in &paths {
            if let Some(token) = Self::read(path)? {
                return Ok(token);
            }
        }
        let paths: String = paths.iter().map(|path| format!("  {}\n", path.display())).collect();
        bail!(
            "no login token was found.\n\
             Log in to the site in a browser, open its developer tools, and copy the value of the \
             cookie named `session`.\n\
             Put it in the variable AOC_SESSION, or in one of these files, readable by you alone \
             (chmod 600):\n\
             {paths}\
             Saving the input by hand, as inputs/dayNN/input.txt, works too and needs no token."
        )
    }

    fn read(path: &Path) -> Result<Option<Self>> {
        let Some(text) = files::read(path)? else {
            return Ok(None);
        };
        let source = std::path::absolute(path)?.display().to_string();
        if others_can_read(path) {
            terminal::note(format!("other users can read {source}; `chmod 600` it"));
        }
        Self::parse(&text, source).map(Some)
    }

    /// Takes the token out of what people paste: `Cookie: session="TOKEN"; other=1 # comment`.
    fn parse(text: &str, source: String) -> Result<Self> {
        let lines = text.lines().filter(|line| !line.trim_start().starts_with('#'));
        let is_separator = |c: char| c.is_whitespace() || "=:;#\"'`“”‘’\u{feff}".contains(c);
        let is_label =
            |word: &str| ["", "cookie", "session"].contains(&word.to_lowercase().as_str());
        let mut words = lines.flat_map(|line| line.split(is_separator));
        let secret = words.find(|word| !is_label(word)).unwrap_or_default().to_owned();
        ensure!(
            !secret.is_empty() && secret.bytes().all(|byte| byte.is_ascii_hexdigit()),
            "{source} does not hold a token: expected the value of the site's `session` cookie, \
             which is all hexadecimal digits"
        );
        Ok(Self { secret, source })
    }

    /// The variable or file that supplied the token.
    pub(super) fn source(&self) -> &str {
        &self.source
    }

    pub(super) fn cookie(&self) -> String {
        format!("session={}", self.secret)
    }

    /// Returns a 32-bit hash that identifies the token. A token has hundreds of bits, so the hash
    /// cannot reveal it.
    pub(super) fn fingerprint(&self) -> String {
        hash(&self.secret)[..8].to_owned()
    }

    /// Hides the token in text from a server, which may echo the request.
    pub(super) fn redact(&self, text: &str) -> String {
        text.replace(&self.secret, "[token]")
    }
}

/// Returns the files that may hold a token: first aocd's, then the two of aoc-cli.
fn usual_files() -> Vec<PathBuf> {
    let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
    let in_home = |path| env::home_dir().map(|home| home.join(path));
    let aocd = variable("AOCD_CONFIG_DIR")
        .or_else(|| variable("AOCD_DIR"))
        .or_else(|| in_home(".config/aocd"))
        .map(expand_tilde);
    let config = match env::consts::OS {
        "windows" => variable("APPDATA"),
        "macos" => in_home("Library/Application Support"),
        _ => variable("XDG_CONFIG_HOME").or_else(|| in_home(".config")),
    };
    let paths = [
        aocd.map(|folder| folder.join("token")),
        in_home(".adventofcode.session"),
        config.map(|folder| folder.join("adventofcode.session")),
    ];
    paths.into_iter().flatten().collect()
}

/// Replaces a leading `~` with the home folder, as aocd does. A shell does not expand a quoted `~`.
fn expand_tilde(path: PathBuf) -> PathBuf {
    match (path.strip_prefix("~"), env::home_dir()) {
        (Ok(rest), Some(home)) => home.join(rest),
        _ => path,
    }
}

#[cfg(unix)]
fn others_can_read(path: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    const READABLE_BY_GROUP_OR_OTHERS: u32 = 0o044;
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.mode() & READABLE_BY_GROUP_OR_OTHERS != 0)
}

#[cfg(not(unix))]
fn others_can_read(_: &Path) -> bool {
    false
}
