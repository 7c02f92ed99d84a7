//! The samples, with their answers.

use std::fs;
use std::path::{Path, PathBuf};

/// An input and its recorded answers.
#[derive(Clone, Debug)]
pub struct Case {
    /// The file's name without its extension.
    pub name: String,
    /// The file's bytes.
    pub bytes: Vec<u8>,
    /// Part 1 and part 2.
    pub answers: [String; 2],
}

impl Case {
    fn read(path: &Path) -> Self {
        let answers_file = fs::read_to_string(path.with_extension("toml")).unwrap();
        Self {
            name: path.file_stem().unwrap().to_string_lossy().into(),
            bytes: fs::read(path).unwrap(),
            answers: parse_answers(&answers_file),
        }
    }

    /// The input, which must be UTF-8, with plain line ends and no byte-order mark.
    pub fn text(&self) -> String {
        str::from_utf8(&self.bytes).unwrap().replace(['\r', '\u{feff}'], "")
    }
}

/// Reads the lines `part1 = "…"` and `part2 = "…"` of an answers file.
pub(crate) fn parse_answers(toml: &str) -> [String; 2] {
    ["part1", "part2"].map(|key| {
        let line = toml.lines().find(|line| line.starts_with(key)).unwrap();
        let between_quotes = line.split('"').nth(1).unwrap();
        between_quotes.to_owned()
    })
}

/// The root folder of the workspace.
pub fn workspace_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// The FNV-1a hash of a text. It is the same on every target and in every version of Rust, so a
/// test can compare it with a recorded value.
pub fn fingerprint(text: &str) -> u64 {
    const OFFSET_BASIS: u64 = 0xcbf2_9ce4_8422_2325;
    const PRIME: u64 = 0x100_0000_01b3;

    let mut hash = OFFSET_BASIS;
    for byte in text.bytes() {
        hash = (hash ^ u64::from(byte)).wrapping_mul(PRIME);
    }
    hash
}

/// The day's generated sample.
pub fn sample(day: &str) -> Case {
    Case::read(&workspace_dir().join("inputs").join(day).join("sample.txt"))
}
