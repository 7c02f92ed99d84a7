//! Checks that a day skips the remarks that people write below their data, but does not skip
//! damaged data.

use crate::{Binary, sample};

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

/// Lines that show that the rest of the data is missing.
const TRUNCATION_MARKS: [&str; 5] = ["...", "…", "[...]", "(output truncated)", "12 more lines"];

impl Binary {
    /// Checks that answers and remarks below the sample are skipped, with a note of their line.
    pub fn check_remarks_are_skipped(self) {
        let case = sample(self.0);
        let text = case.text();
        let next_line = text.lines().count() + 1;
        for remark in REMARKS {
            let ran = self.pipe(format!("{text}{remark}\n"), &[]);
            ran.assert_answers(&case.answers, remark);
            let line = if remark.starts_with('\n') { next_line + 1 } else { next_line };
            let note = format!("note: skipped as not data: line {line} (");
            assert!(ran.err.contains(&note), "{remark}: {}", ran.err);
        }
    }

    /// Checks that a damaged line below the sample is an error, even if remarks follow it.
    ///
    /// It tries each of `damaged`, lines such as `...`, and the sample's last line cut short. It
    /// also checks that data below a remark is an error.
    pub fn check_damage_is_not_skipped(self, damaged: &[&str]) {
        let text = sample(self.0).text();
        let last_line = text.lines().last().unwrap();
        let location = format!("<stdin>:{}:", text.lines().count() + 1);

        // A list of numbers that is cut within its last number is still valid, so stop at the
        // comma.
        let longest_cut = last_line.rfind(',').map_or(last_line.len() - 1, |comma| comma + 1);
        let cut_lines = (1..=longest_cut).map(|length| &last_line[..length]);
        for line in cut_lines.chain(TRUNCATION_MARKS).chain(damaged.iter().copied()) {
            for after in ["", "\n", "\n```\n", "\nPart 1: 346\n", "\n346\n2636\n"] {
                let ran = self.pipe(format!("{text}{line}{after}"), &[]);
                let names_the_line = ran.err.contains(&location);
                assert!(ran.status == Some(1) && names_the_line, "{line:?} and {after:?}: {ran:?}");
            }
        }

        let resumed = self.pipe(format!("{text}// more below\n{last_line}\n"), &[]);
        resumed.assert_refused(1, &[&location]);
    }
}
