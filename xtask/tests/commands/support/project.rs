//! A temporary workspace and home folder, in which to run `xtask`.

use std::hash::Hasher;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::UNIX_EPOCH;
use std::{env, fs};

use tempfile::TempDir;
use toml_edit::{Array, DocumentMut, table, value};

use super::{Mock, Reply, Run, prebuilt};

pub(crate) const TOKEN: &str = "c0ffee0123456789abcdef9876543210c0ffee";
pub(crate) const INPUT: &str = "inputs/day01/input.txt";
pub(crate) const ANSWERS: &str = "inputs/day01/input.toml";

pub(crate) struct Project {
    folder: TempDir,
    pub(crate) site: Mock,
}

impl Project {
    pub(crate) fn empty() -> Self {
        // The name has spaces and accents, so that every test checks that xtask can handle them.
        let folder = tempfile::Builder::new().prefix("advent été ").tempdir().unwrap();
        Self { folder, site: Mock::start() }
    }

    /// A workspace of fake days from 2020.
    pub(crate) fn with_days(days: &[u8]) -> Self {
        let project = Self::empty();
        let workspace = "[workspace]\nmembers = ['crates/*']\nresolver = '3'\n";
        let profile = "[profile.dev]\ndebug = false\nstrip = true\nincremental = false\n";
        project.write("Cargo.toml", [workspace, profile].concat());
        for &day in days {
            project.add_day(&format!("day{day:02}"), 2020, day);
        }
        project
    }

    /// A workspace of day 1 alone, which is built already.
    pub(crate) fn with_day_1() -> Self {
        let project = Self::with_days(&[1]);
        copy(prebuilt::target_of_day_1(), &project.path("target"));
        project
    }

    /// A workspace of day 1 alone, with this input saved by hand.
    pub(crate) fn with_input(input: &str) -> Self {
        let project = Self::with_day_1();
        project.write(INPUT, input);
        project
    }

    /// A workspace of day 1 alone, with this as the input that the site gave.
    pub(crate) fn with_own_input(input: &str) -> Self {
        let project = Self::with_day_1();
        project.save_as_downloaded(input);
        project
    }

    /// Saves an input as the one that the site gave to [`TOKEN`], and keeps any answers.
    pub(crate) fn save_as_downloaded(&self, input: &str) {
        let saved = fs::read_to_string(self.path(ANSWERS)).unwrap_or_default();
        let mut answers: DocumentMut = saved.parse().unwrap();
        let site = answers.entry("site").or_insert(table());
        site["input_hash"] = value(hash(input));
        site["confirmed_hash"] = value(hash(input));
        site["given_to"] = value(Array::from_iter([&hash(TOKEN)[..8]]));
        self.write(ANSWERS, answers.to_string());
        self.write(INPUT, input);
    }

    /// The lines of the answers file, except blank ones and those about hashes, tokens and stars.
    pub(crate) fn answers(&self) -> String {
        const HIDDEN: [&str; 7] = [
            "\n",
            "[site]",
            "[site.tokens.",
            "input_hash",
            "confirmed_hash",
            "given_to",
            "solved_parts",
        ];
        let is_shown = |line: &&str| !HIDDEN.iter().any(|start| line.starts_with(start));
        self.read(ANSWERS).split_inclusive('\n').filter(is_shown).collect()
    }

    pub(crate) fn add_day(&self, name: &str, year: u16, day: u8) {
        let manifest = format!(
            "[package]\nname = \"{name}\"\nedition = \"2024\"\n\
             [package.metadata.aoc]\nyear = {year}\nday = {day}\ntitle = \"Fake {day}\"\n"
        );
        self.write(&format!("crates/{name}/Cargo.toml"), manifest);
        let main = format!("crates/{name}/src/main.rs");
        self.write(&main, include_str!("fake_day.rs.in"));
        // Older than any build that is copied in, so that cargo considers that build up to date.
        let main = fs::File::options().write(true).open(self.path(&main)).unwrap();
        main.set_modified(UNIX_EPOCH).unwrap();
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

    /// The names in a folder, in order, except lock files. Empty if there is no such folder.
    pub(crate) fn list(&self, folder: &str) -> Vec<String> {
        let entries = self.path(folder).read_dir().into_iter().flatten();
        let mut names: Vec<_> =
            entries.map(|e| e.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| !name.ends_with(".lock"));
        names.sort();
        names
    }

    /// A program that sees the user's toolchain, but none of their tokens, proxies or settings.
    pub(crate) fn isolated(&self, program: impl AsRef<Path>) -> Command {
        let mut command = Command::new(program.as_ref());
        for (name, _) in env::vars_os() {
            let upper = name.to_string_lossy().to_uppercase();
            let unwanted = ["AOC", "ADVENT", "_PROXY", "XDG_", "COLOR", "CARGO_TERM", "XTASK"];
            if unwanted.iter().any(|part| upper.contains(part)) {
                command.env_remove(name);
            }
        }
        for (name, folder) in [("CARGO_HOME", ".cargo"), ("RUSTUP_HOME", ".rustup")] {
            if env::var_os(name).is_none()
                && let Some(home) = env::home_dir()
            {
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
        let mut command = self.logged_in(env!("CARGO_BIN_EXE_xtask"));
        command.args(arguments.split_whitespace()).env("XTASK_HTTP", prebuilt::http_client());
        command
    }

    pub(crate) fn logged_in(&self, program: &str) -> Command {
        let mut command = self.isolated(program);
        command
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
        let earlier_requests = self.site.requests().len();
        let queued_replies = self.site.queue(replies);
        let run = self.xtask(arguments);
        assert_eq!(self.site.requests().len(), earlier_requests + queued_replies, "{run:#?}");
        run
    }
}

/// Copies a file, or a folder with all that is in it.
pub(crate) fn copy(from: &Path, to: &Path) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for entry in from.read_dir().unwrap() {
            let name = entry.unwrap().file_name();
            copy(&from.join(&name), &to.join(&name));
        }
    } else {
        fs::copy(from, to).unwrap();
    }
}

/// The hash that the manual defines, for text with plain line ends and no byte order mark.
fn hash(text: &str) -> String {
    let mut hasher = fnv::FnvHasher::default();
    hasher.write(text.trim_end().as_bytes());
    format!("{:016x}", hasher.finish())
}
