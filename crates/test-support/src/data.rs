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

/// The folder of reference data that may not be published, if there is one beside the checkout.
pub fn shared_dir() -> Option<PathBuf> {
    let shared = workspace_dir().with_file_name("shared");
    let is_there = shared.join("inputs").is_dir();
    if !is_there {
        println!("there is no ../shared, so what needs it is left out");
    }
    is_there.then_some(shared)
}

/// A file of the reference data.
pub fn shared_text(path: &str) -> Option<String> {
    Some(fs::read_to_string(shared_dir()?.join(path)).unwrap())
}

/// The day's generated sample.
pub fn sample(day: &str) -> Case {
    Case::read(&workspace_dir().join("inputs").join(day).join("sample.txt"))
}

/// The day's reference inputs whose names start with `prefix`, or else just its sample.
pub fn cases(day: &str, prefix: &str) -> Vec<Case> {
    let Some(shared) = shared_dir() else { return vec![sample(day)] };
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
