//! What a finished command printed. Its methods are assertions.

use std::process::{Child, Command, Output};

use super::TOKEN;

#[derive(Debug)]
pub(crate) struct Run {
    code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Run {
    /// Runs a command, which must never show the token.
    pub(crate) fn of(command: &mut Command) -> Self {
        Self::ended(command.output().unwrap())
    }

    /// Waits for a command that was started with its output piped.
    pub(crate) fn wait_for(child: Child) -> Self {
        Self::ended(child.wait_with_output().unwrap())
    }

    fn ended(output: Output) -> Self {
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
