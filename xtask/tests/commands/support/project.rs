//! A temporary workspace and home folder, in which to run `xtask`.

use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use std::{env, fs};

use tempfile::TempDir;

use super::{Mock, Reply};

pub(crate) const TOKEN: &str = "c0ffee0123456789abcdef9876543210c0ffee";
pub(crate) const INPUT: &str = "inputs/day01/input.txt";
pub(crate) const ANSWERS: &str = "inputs/day01/input.toml";

pub(crate) struct Project {
    folder: TempDir,
    pub(crate) site: Mock,
}

/// What a finished command printed. Its methods are assertions.
#[derive(Debug)]
pub(crate) struct Run {
    code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Project {
    pub(crate) fn empty() -> Self {
        let folder = tempfile::Builder::new().prefix("advent été ").tempdir().unwrap();
        Self { folder, site: Mock::start() }
    }

    /// A workspace of fake days from 2020.
    pub(crate) fn with_days(days: &[u8]) -> Self {
        let project = Self::empty();
        project.write("Cargo.toml", "[workspace]\nmembers = [\"crates/*\"]\nresolver = \"3\"\n");
        for &day in days {
            project.add_day(&format!("day{day:02}"), 2020, day);
        }
        project
    }

    /// A workspace of day 1 alone, with this as the user's input.
    pub(crate) fn with_input(input: &str) -> Self {
        let project = Self::with_days(&[1]);
        project.write(INPUT, input);
        project
    }

    pub(crate) fn add_day(&self, name: &str, year: u16, day: u8) {
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n\
             [package.metadata.aoc]\nyear = {year}\nday = {day}\ntitle = \"Fake {day}\"\n"
        );
        self.write(&format!("crates/{name}/Cargo.toml"), manifest);
        self.write(&format!("crates/{name}/src/main.rs"), include_str!("fake_day.rs.in"));
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.folder.path().join(path)
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    pub(crate) fn make_read_only(&self, path: &str) {
        let mut permissions = self.path(path).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        fs::set_permissions(self.path(path), permissions).unwrap();
    }

    /// The names in a folder, in order. None if there is no such folder.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// A program that sees the user's toolchain, but none of their tokens, proxies or settings.
    pub(crate) fn isolated(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (name, _) in env::vars_os() {
            let upper = name.to_string_lossy().to_uppercase();
            let unwanted = ["AOC", "ADVENT", "_PROXY", "XDG_", "COLOR", "CARGO_TERM"];
            if unwanted.iter().any(|part| upper.contains(part)) {
                command.env_remove(name);
            }
        }
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            if let (None, Some(home)) = (env::var_os(name), env::home_dir()) {
                command.env(name, home.join(folder));
            }
        }
        command
            .current_dir(self.folder.path())
            .envs(["HOME", "USERPROFILE", "APPDATA"].map(|name| (name, self.path("home"))))
            .env("CARGO_TARGET_DIR", self.path("target"))
            .env("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
            .env("CARGO_PROFILE_RELEASE_LTO", "off")
            .env("CARGO_NET_OFFLINE", "true");
        command
    }

    /// `xtask` with these space-separated arguments, logged in to the mock on New Year's Day 2026.
    pub(crate) fn command(&self, arguments: &str) -> Command {
        let mut command = self.isolated(env!("CARGO_BIN_EXE_xtask"));
        command
            .args(arguments.split_whitespace())
            .env("AOC_URL", self.site.url())
            .env("AOC_NOW", "2026-01-01T00:00:00Z")
            .env("AOC_SESSION", TOKEN);
        command
    }

    pub(crate) fn xtask(&self, arguments: &str) -> Run {
        Run::of(&mut self.command(arguments))
    }

    /// Runs a command that must send exactly one request for each of the replies.
    #[track_caller]
    pub(crate) fn exchange(
        &self,
        arguments: &str,
        replies: impl IntoIterator<Item = Reply>,
    ) -> Run {
        let expected = self.site.requests().len() + self.site.queue(replies);
        let run = self.xtask(arguments);
        assert_eq!(self.site.requests().len(), expected, "{run:#?}");
        run
    }
}

impl Run {
    /// Runs a command, which must never show the token.
    pub(crate) fn of(command: &mut Command) -> Self {
        Self::ended(command.output().unwrap())
    }

    pub(crate) fn ended(output: Output) -> Self {
        let run = Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
        };
        run.lacks(&TOKEN[..8])
    }

    #[track_caller]
    pub(crate) fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "{self:#?}");
        self
    }

    /// Checks standard output, taking any run of spaces as one.
    #[track_caller]
    pub(crate) fn prints(self, text: &str) -> Self {
        let words: Vec<_> = self.stdout.split(' ').filter(|word| !word.is_empty()).collect();
        assert!(words.join(" ").contains(text), "no {text:?} in {self:#?}");
        self
    }

    /// Checks standard error.
    #[track_caller]
    pub(crate) fn warns(self, text: &str) -> Self {
        assert!(self.stderr.contains(text), "no {text:?} in {self:#?}");
        self
    }

    #[track_caller]
    pub(crate) fn lacks(self, text: &str) -> Self {
        let found = self.stdout.contains(text) || self.stderr.contains(text);
        assert!(!found, "{text:?} in {self:#?}");
        self
    }

    pub(crate) fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout).unwrap()
    }
}
