//! Inputs with their answers: the samples, and the reference data beside the checkout if it is there.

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

fn shared_dir_if_there() -> Option<PathBuf> {
    Some(workspace_dir().with_file_name("shared")).filter(|shared| shared.join("inputs").is_dir())
}

/// The folder of reference data that may not be published. It fails if there is none beside the
/// checkout, so mark a test that needs it `#[ignore = "needs ../shared"]`.
#[track_caller]
pub fn shared_dir() -> PathBuf {
    shared_dir_if_there().expect("this test needs the reference data in ../shared")
}

/// A file of the reference data. It fails as [`shared_dir`] does.
#[track_caller]
pub fn shared_file(path: &str) -> String {
    fs::read_to_string(shared_dir().join(path)).unwrap()
}

/// For a benchmark that can do without it, a file of the reference data if that is there.
pub fn shared_text(path: &str) -> Option<String> {
    shared_dir_if_there().map(|_| shared_file(path))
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

/// The day's reference inputs whose names start with `prefix`, or else just its sample.
pub fn cases(day: &str, prefix: &str) -> Vec<Case> {
    let Some(shared) = shared_dir_if_there() else { return vec![sample(day)] };
    let mut paths: Vec<_> = fs::read_dir(shared.join("inputs").join(day))
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .collect();
    paths.retain(|path| {
        path.extension().is_some_and(|end| end == "txt")
            && path.file_name().unwrap().to_string_lossy().starts_with(prefix)
    });
    paths.sort();
    paths.iter().map(|path| Case::read(path)).collect()
}
