//! Running a day's real binary.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use grid_geometry::VectorPath;
use serde_json::Value;

use crate::{sample, saved_forms};

/// A day's binary: its name, and its path.
#[derive(Clone, Copy, Debug)]
pub struct Binary(pub &'static str, pub &'static str);

/// How a run ended.
#[derive(Clone, Debug)]
pub struct Ran {
    /// The exit status.
    pub status: Option<i32>,
    /// Standard output.
    pub out: String,
    /// Standard error.
    pub err: String,
}

/// A temporary folder.
#[derive(Debug)]
pub struct Scratch(tempfile::TempDir);

impl Default for Scratch {
    fn default() -> Self {
        Self(tempfile::tempdir().unwrap())
    }
}

impl Scratch {
    /// The path of `name` in the folder.
    pub fn path(&self, name: &str) -> String {
        self.0.path().join(name).to_str().unwrap().to_owned()
    }

    /// Writes a file, and the folders above it, and returns its path.
    pub fn file(&self, name: &str, contents: impl AsRef<[u8]>) -> String {
        let path = self.path(name);
        fs::create_dir_all(Path::new(&path).parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        path
    }
}

impl From<Output> for Ran {
    fn from(output: Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Self { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Ran {
    /// Asserts that exactly these answers were printed.
    #[track_caller]
    pub fn assert_answers(&self, [part1, part2]: &[String; 2], context: &str) {
        let expected = format!("Part 1: {part1}\nPart 2: {part2}\n");
        assert_eq!((self.status, &self.out), (Some(0), &expected), "{context}: {}", self.err);
    }

    /// Asserts this status, nothing on standard output, and all of `words` on standard error.
    #[track_caller]
    pub fn assert_refused(&self, status: i32, words: &[&str]) {
        assert_eq!((self.status, self.out.as_str()), (Some(status), ""), "{}", self.err);
        assert!(
            words.iter().all(|word| self.err.contains(word)),
            "{words:?} are not all in: {}",
            self.err
        );
    }

    /// Standard output as JSON.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.out).unwrap_or_else(|error| panic!("{error} in {self:?}"))
    }
}

impl Binary {
    /// The command, with no standard input and no hint of where the checkout is.
    pub fn command(self) -> Command {
        let mut command = Command::new(self.1);
        command.stdin(Stdio::null()).env_remove("CARGO_MANIFEST_DIR");
        command
    }

    /// Runs it with these arguments.
    pub fn run(self, arguments: &[impl AsRef<OsStr>]) -> Ran {
        self.command().args(arguments).output().unwrap().into()
    }

    /// The [`command`](Self::command), with at most so many MiB of address space.
    #[cfg(target_os = "linux")]
    pub fn capped(self, mebibytes: u64) -> Command {
        let mut command = Self(self.0, "sh").command();
        let script = format!("ulimit -v {} && exec \"$0\" \"$@\"", mebibytes << 10);
        command.args(["-c", &script, self.1]);
        // Each thread reserves a stack and a heap, so the cap would depend on the number of cores.
        command.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1");
        command
    }

    /// Runs it with these arguments, and at most so many MiB of address space.
    #[cfg(target_os = "linux")]
    pub fn run_capped(self, mebibytes: u64, arguments: &[impl AsRef<OsStr>]) -> Ran {
        self.capped(mebibytes).args(arguments).output().unwrap().into()
    }

    /// Runs it on `input` through a pipe, with these further arguments.
    pub fn pipe(self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Ran {
        let mut command = self.command();
        let command = command.arg("-").args(arguments).stdin(Stdio::piped());
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        // A run that refuses its arguments exits without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// The path of the day's sample.
    pub fn sample_path(self) -> PathBuf {
        crate::workspace_dir().join("inputs").join(self.0).join("sample.txt")
    }

    /// The checks that are the same for every day. Its sample is `--generate sample_size`.
    pub fn check_what_every_day_must_do(self, sample_size: &str) {
        self.check_sample_is_generated(sample_size);
        self.check_shared_flags();
        self.check_saved_forms();
        self.check_impostors_are_named();
        self.check_recorded_answers();
    }

    /// Checks that the sample is what `--generate size` prints, with the answers that it gives.
    pub fn check_sample_is_generated(self, size: &str) {
        let made = self.run(&["--generate", size]);
        assert_eq!(made.out, sample(self.0).text());
        assert_eq!(
            made.err,
            fs::read_to_string(self.sample_path().with_extension("toml")).unwrap()
        );
        assert_ne!(self.run(&["--generate", size, "--seed", "2"]).out, made.out);
        self.run(&["--generate", size, "--json"]).assert_refused(2, &["cannot be used with"]);
        self.run(&["--seed", "2"]).assert_refused(2, &["--generate"]);
        for size in ["0", "many", "99999999999"] {
            self.run(&["--generate", size]).assert_refused(2, &["error: "]);
        }
    }

    /// Checks the flags that all days share.
    pub fn check_shared_flags(self) {
        let case = sample(self.0);
        let [part1, part2] = &case.answers;
        self.pipe(&case.bytes, &[]).assert_answers(&case.answers, "a pipe");
        assert_eq!(self.pipe(&case.bytes, &["--part", "1"]).out, format!("Part 1: {part1}\n"));
        assert_eq!(self.pipe(&case.bytes, &["--part", "2"]).out, format!("Part 2: {part2}\n"));
        assert_eq!(
            self.pipe(&case.bytes, &["--json"]).out,
            format!("{{\"part1\":\"{part1}\",\"part2\":\"{part2}\"}}\n")
        );
        assert!(self.pipe(&case.bytes, &["--json", "--time"]).json()["nanos"].is_u64());
        let timed = self.pipe(&case.bytes, &["--time"]);
        timed.assert_answers(&case.answers, "--time");
        assert!(timed.err.starts_with("Time: "));
        assert!(
            self.pipe(&case.bytes, &["--explain"])
                .out
                .ends_with(&format!("\n\nPart 1: {part1}\nPart 2: {part2}\n"))
        );
        assert!(self.run(&["--version"]).out.starts_with(self.0));
        assert!(self.run(&["--help"]).out.contains("--explain"));
        self.run(&["--part", "3"]).assert_refused(2, &["--part"]);
        self.run(&["--no-such-flag"]).assert_refused(2, &["--no-such-flag"]);
    }

    /// Checks every saved form of the sample, from a path with spaces and other scripts in it.
    pub fn check_saved_forms(self) {
        let (case, scratch) = (sample(self.0), Scratch::default());
        for (name, bytes) in saved_forms(&case.text()) {
            let ran = self.run(&[scratch.file("мои задачи/入力 1.txt", bytes)]);
            ran.assert_answers(&case.answers, name);
            let has_title = ["titled", "puzzle's title", "Markdown", "underlined"].contains(&name);
            assert_eq!(
                ran.err.contains("skipped as not data: line 1"),
                has_title,
                "{name}: {}",
                ran.err
            );
        }
    }

    /// Checks the sample's recorded answers on every vector path.
    pub fn check_recorded_answers(self) {
        for path in VectorPath::available() {
            let mut command = self.command();
            command.arg(self.sample_path()).env("AOC_VECTOR_PATH", path.to_string());
            let ran = Ran::from(command.output().unwrap());
            ran.assert_answers(&sample(self.0).answers, &path.to_string());
        }
    }

    /// Checks that an input of this `--generate` size, which should be large enough for several
    /// threads, is made and solved when none can start.
    #[cfg(target_os = "linux")]
    pub fn check_without_threads(self, size: &str) {
        let run = |arguments: &[&str]| {
            // No stack of 4 GiB fits under the cap.
            let mut command = self.capped(1024);
            Ran::from(command.env("RUST_MIN_STACK", "4294967295").args(arguments).output().unwrap())
        };
        let (made, scratch) = (run(&["--generate", size]), Scratch::default());
        assert_eq!(made.status, Some(0), "{}", made.err);
        let answers = [1, 3].map(|index| made.err.split('"').nth(index).unwrap().to_owned());
        run(&[&scratch.file("large.txt", made.out)]).assert_answers(&answers, "one thread");
    }
}
