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
        let recorded = fs::read_to_string(path.with_extension("toml")).unwrap();
        let answer = |key| {
            recorded
                .lines()
                .find(|line| line.starts_with(key))
                .and_then(|line| line.split('"').nth(1))
                .unwrap()
                .to_owned()
        };
        Self {
            name: path.file_stem().unwrap().to_string_lossy().into(),
            bytes: fs::read(path).unwrap(),
            answers: ["part1", "part2"].map(answer),
        }
    }

    /// The input, which must be UTF-8, with plain line ends and no byte-order mark.
    pub fn text(&self) -> String {
        str::from_utf8(&self.bytes).unwrap().replace(['\r', '\u{feff}'], "")
    }
}

/// The top of the checkout.
pub fn workspace_dir() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().to_owned()
}

/// The FNV-1a hash of a text, which pins it on every target and in every version of Rust.
pub fn fingerprint(text: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    text.bytes().fold(0xcbf2_9ce4_8422_2325, step)
}

/// The day's generated sample.
pub fn sample(day: &str) -> Case {
    Case::read(&workspace_dir().join("inputs").join(day).join("sample.txt"))
}
