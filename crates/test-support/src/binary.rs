//! Running a day's real binary.

use std::ffi::OsStr;
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

use serde_json::Value;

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
    /// A command that runs it with no standard input, and with no hint of where the checkout is.
    pub fn command(self) -> Command {
        let mut command = Command::new(self.1);
        command.stdin(Stdio::null()).env_remove("CARGO_MANIFEST_DIR");
        command
    }

    /// Runs it with these arguments.
    pub fn run(self, arguments: &[impl AsRef<OsStr>]) -> Ran {
        self.command().args(arguments).output().unwrap().into()
    }

    /// The [`command`](Self::command), with its address space limited to `mebibytes`.
    #[cfg(target_os = "linux")]
    pub fn capped(self, mebibytes: u64) -> Command {
        let mut command = Self(self.0, "sh").command();
        let kibibytes = mebibytes * 1024;
        let script = format!("ulimit -v {kibibytes} && exec \"$0\" \"$@\"");
        command.args(["-c", &script, self.1]);
        // Each thread reserves a stack and a heap, so the cap would depend on the number of cores.
        command.env("RAYON_NUM_THREADS", "2").env("MALLOC_ARENA_MAX", "1");
        command
    }

    /// Runs it with these arguments, and with its address space limited to `mebibytes`.
    #[cfg(target_os = "linux")]
    pub fn run_capped(self, mebibytes: u64, arguments: &[impl AsRef<OsStr>]) -> Ran {
        self.capped(mebibytes).args(arguments).output().unwrap().into()
    }

    /// Runs it on `input` through a pipe, with these further arguments.
    pub fn pipe(self, input: impl AsRef<[u8]>, arguments: &[&str]) -> Ran {
        let mut command = self.command();
        command.arg("-").args(arguments);
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        // A run that refuses its arguments exits without reading.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        child.wait_with_output().unwrap().into()
    }

    /// The path of the day's sample.
    pub fn sample_path(self) -> PathBuf {
        crate::workspace_dir().join("inputs").join(self.0).join("sample.txt")
    }
}
