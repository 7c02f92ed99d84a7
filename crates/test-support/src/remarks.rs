//! What people write below their data, and checks that a day tells it from damaged data.

use crate::{Binary, Scratch, sample};

/// Answers and remarks that every day must skip.
const REMARKS: &[&str] = &[
    "346\n2636",
    "\n346",
    "346\n2636\n// both accepted",
    "346 2636",
    "346 / 2636",
    "346/2636",
    "(346, 2636)",
    "Part 1: 346\nPart 2: 2636",
    "Part 1: 346, Part 2: 12,636",
    "part1=346",
    "part1 = \"346\"\npart2 = \"2636\"",
    "{\"part1\":\"346\",\"part2\":\"2636\"}",
    "p1 346\np2 2636",
    "Part #1: 346.",
    "#1: 346\n#2: 2636",
    "A: 346\nB: 2636",
    "a) 346\nb) 2636",
    "1. 346\n2. 2636",
    "1) 346",
    "- 346\n- 2636",
    "* 346",
    ">>> 346",
    "=> 346",
    "-> 346",
    "= 346",
    "# 346",
    "346 (too low)",
    "346 ✓",
    "[346]",
    "Answers:\n346\n2636",
    "Solution\n346",
    "answers: 346,2636",
    "Your puzzle answer was 346.",
    "## Answers\n\n| Part | Answer |\n| --- | --- |\n| 1 | 346 |",
    "---",
    "---\n346",
    "--------\nPart 1: 346",
    "====================",
    "--- Part Two ---",
    "```\n\nThat was all.",
    "```\n346\n```",
    "// copied from my laptop",
    "// 2020-12-17",
    "# saved on 17.12.2020, at 6:05",
    "#todo",
    "; tiles, scanners and cubes\n:)",
    "/* checked twice */",
    "<!-- mine -->",
    "Took a while...\nTime: 12",
    "https://example.com/2020/day/17#part2",
    "Ответ: 346",
    "答案 346",
    "\x1a",
];

/// Lines that say that more data should follow.
const CUTS: [&str; 5] = ["...", "…", "[...]", "(output truncated)", "12 more lines"];

impl Binary {
    /// Checks that answers and remarks below the sample are skipped, with a note of their line.
    pub fn check_remarks_are_skipped(self) {
        let case = sample(self.0);
        let (text, lines) = (case.text(), case.text().lines().count());
        for remark in REMARKS {
            let ran = self.pipe(format!("{text}{remark}\n"), &[]);
            ran.assert_answers(&case.answers, remark);
            let line = lines + 1 + usize::from(remark.starts_with('\n'));
            let note = format!("note: skipped as not data: line {line} (");
            assert!(ran.err.contains(&note), "{remark}: {}", ran.err);
        }
    }

    /// Checks that each of `damaged` is refused below the sample, also among remarks. So is each
    /// piece of the sample's last line that a cut leaves and that is no whole line of data.
    pub fn check_damage_is_not_skipped(self, damaged: &[&str]) {
        let text = sample(self.0).text();
        let (last, place) = (text.lines().last().unwrap(), text.lines().count() + 1);
        let longest_cut = last.rfind(',').map_or(last.len() - 1, |comma| comma + 1);
        let cuts = (1..=longest_cut).map(|length| &last[..length]);
        for line in cuts.chain(CUTS).chain(damaged.iter().copied()) {
            for after in ["", "\n", "\n```\n", "\nPart 1: 346\n", "\n346\n2636\n"] {
                let ran = self.pipe(format!("{text}{line}{after}"), &[]);
                let is_named = ran.err.contains(&format!("<stdin>:{place}:"));
                assert!(ran.status == Some(1) && is_named, "{line:?} and {after:?}: {ran:?}");
            }
        }
        let resumed = self.pipe(format!("{text}// more below\n{last}\n"), &[]);
        resumed.assert_refused(1, &[&format!("<stdin>:{place}:")]);
    }

    /// Checks that files which are no input at all are named for what they are.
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
}
