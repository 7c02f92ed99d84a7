//! The checks that every day's binary must pass.

use std::fs;

use grid_geometry::VectorPath;

use crate::damage::TITLED_FORMS;
use crate::{Binary, Ran, Scratch, sample, saved_forms};

impl Binary {
    /// Runs the checks that are the same for every day. The day's sample must be the output of
    /// `--generate sample_size`.
    pub fn check_what_every_day_must_do(self, sample_size: &str) {
        self.check_sample_is_generated(sample_size);
        self.check_shared_flags();
        self.check_saved_forms();
        self.check_impostors_are_named();
        self.check_recorded_answers();
    }

    /// Checks that `--generate size` prints the sample and its answers, and that it refuses wrong
    /// arguments.
    pub fn check_sample_is_generated(self, size: &str) {
        let generated = self.run(&["--generate", size]);
        let answers_file = fs::read_to_string(self.sample_path().with_extension("toml")).unwrap();
        assert_eq!(generated.out, sample(self.0).text());
        assert_eq!(generated.err, answers_file);

        let with_other_seed = self.run(&["--generate", size, "--seed", "2"]);
        assert_eq!(with_other_seed.status, Some(0), "{}", with_other_seed.err);
        assert_ne!(with_other_seed.out, generated.out);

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
        let solve = |arguments: &[&str]| self.pipe(&case.bytes, arguments);

        solve(&[]).assert_answers(&case.answers, "a pipe");
        assert_eq!(solve(&["--part", "1"]).out, format!("Part 1: {part1}\n"));
        assert_eq!(solve(&["--part", "2"]).out, format!("Part 2: {part2}\n"));

        let json = format!(r#"{{"part1":"{part1}","part2":"{part2}"}}"#);
        assert_eq!(solve(&["--json"]).out, json + "\n");
        assert!(solve(&["--json", "--time"]).json()["nanos"].is_u64());

        let timed = solve(&["--time"]);
        timed.assert_answers(&case.answers, "--time");
        assert!(timed.err.starts_with("Time: "));

        let explained = solve(&["--explain"]);
        assert!(explained.out.ends_with(&format!("\n\nPart 1: {part1}\nPart 2: {part2}\n")));

        assert!(self.run(&["--version"]).out.starts_with(self.0));
        assert!(self.run(&["--help"]).out.contains("--explain"));
        self.run(&["--part", "3"]).assert_refused(2, &["--part"]);
        self.run(&["--no-such-flag"]).assert_refused(2, &["--no-such-flag"]);
    }

    /// Checks each of the sample's [`saved_forms`]. The file's path has spaces and non-Latin
    /// letters.
    pub fn check_saved_forms(self) {
        let case = sample(self.0);
        let scratch = Scratch::default();
        for (name, bytes) in saved_forms(&case.text()) {
            let ran = self.run(&[scratch.file("мои задачи/入力 1.txt", bytes)]);
            ran.assert_answers(&case.answers, name);

            let skipped_a_title = ran.err.contains("skipped as not data: line 1");
            assert_eq!(skipped_a_title, TITLED_FORMS.contains(&name), "{name}: {}", ran.err);
        }
    }

    /// Checks that the error for a file that is not a puzzle input at all says what the file is.
    pub fn check_impostors_are_named(self) {
        let scratch = Scratch::default();
        let impostors: [(&[u8], _); _] = [
            (b" \n", "the file is empty"),
            (b"\xe9\xff\n", "not text"),
            (b"one\ntwo\n", "this day's input"),
            (b"\0GITCRYPT\0\xeb\x49", "git-crypt unlock"),
            (b"\x1f\x8b\x08\0#.\n", "not text"),
            (
                b"version https://git-lfs.github.com/spec/v1\r\noid sha256:0\r\nsize 9\r\n",
                "Git LFS",
            ),
            (b"<!doctype html>\n<title>Sign in to the network</title>\n", "a web page (HTML)"),
            (b"Puzzle inputs differ by user.\n", "log-in message"),
        ];
        for (bytes, words) in impostors {
            self.run(&[scratch.file("input.txt", bytes)]).assert_refused(1, &["input.txt:", words]);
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

    /// Checks that the day can generate and solve an input when no thread can start. Choose a
    /// `--generate` size that is large enough for the day to ask for threads.
    #[cfg(target_os = "linux")]
    pub fn check_without_threads(self, size: &str) {
        let run = |arguments: &[&str]| {
            // Each new thread asks for a stack of 4 GiB, which does not fit in 1 GiB of address
            // space.
            let mut command = self.capped(1024);
            command.env("RUST_MIN_STACK", (4_u64 << 30).to_string()).args(arguments);
            Ran::from(command.output().unwrap())
        };

        let generated = run(&["--generate", size]);
        assert_eq!(generated.status, Some(0), "{}", generated.err);
        let answers = crate::data::parse_answers(&generated.err);

        let scratch = Scratch::default();
        let file = scratch.file("large.txt", generated.out);
        run(&[&file]).assert_answers(&answers, "one thread");
    }
}
