//! Where inputs and their answers live: `inputs/DAY/NAME.txt` and `NAME.toml`.

use std::collections::BTreeSet;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::answers::AnswersFile;
use super::files;
use super::hash::hash_of_input;
use crate::days::{Day, Workspace};

/// The name of the user's own input.
pub(crate) const OWN: &str = "input";
/// The name of the generated input that is tracked in git.
pub(crate) const SAMPLE: &str = "sample";
/// The name of the statement's example. Further ones are `example2` and so on.
pub(crate) const EXAMPLE: &str = "example";

/// Whether `name` is `example`, with or without a number.
pub(crate) fn is_example(name: &str) -> bool {
    name.trim_end_matches(|c: char| c.is_ascii_digit()) == EXAMPLE
}

/// Whether an input of this name is made up, and so belongs to no account on the site.
fn is_made_up(name: &str) -> bool {
    let name = name.to_lowercase();
    name == SAMPLE || name.starts_with(EXAMPLE)
}

/// A folder with a subfolder for each day.
pub(crate) struct Inputs {
    root: PathBuf,
    /// The text ` --inputs DIR`, for commands that messages suggest. Empty for the default folder.
    option: String,
}

/// An input and its answers file. Neither need exist.
pub(crate) struct Input {
    /// As tables show it: `NAME.txt`.
    pub(crate) file_name: String,
    pub(crate) path: PathBuf,
    pub(crate) answers_path: PathBuf,
    /// The command that downloads this input, with any `--name` and `--inputs`, for messages.
    pub(crate) download_command: String,
}

impl Input {
    pub(crate) fn text(&self) -> Result<String> {
        files::read(&self.path)?.with_context(|| format!("{} does not exist", self.path.display()))
    }

    /// Fails if `file` has the hash of the input that the site gave, and `text` does not match it.
    pub(crate) fn check_hash(&self, text: &str, file: &AnswersFile) -> Result<()> {
        ensure!(
            file.input_hash()?.is_none_or(|hash| hash == hash_of_input(text)),
            "{} no longer matches the input that the site gave: it was cut short, edited or \
             replaced. `{} --force` fetches it again and keeps a backup of this one",
            self.path.display(),
            self.download_command
        );
        Ok(())
    }

    /// Opens the answers file. Unlike in [`AnswersFile::open`], a broken link is an error, because
    /// it would leave the answers unchecked.
    pub(crate) fn answers(&self) -> Result<AnswersFile> {
        files::exists(&self.answers_path)?;
        AnswersFile::open(&self.answers_path)
    }

    /// Whether the input exists. A broken link counts, so that it is reported and not skipped.
    fn is_there(&self) -> bool {
        files::exists(&self.path).unwrap_or(true)
    }
}

impl Inputs {
    pub(crate) fn at(root: PathBuf) -> Self {
        Self { option: format!(" --inputs {root:?}"), root }
    }

    pub(crate) fn of(workspace: &Workspace) -> Self {
        Self { root: workspace.root.join("inputs"), option: String::new() }
    }

    /// Fails if the folder does not exist, so that a typo is reported before a long build.
    pub(crate) fn existing(self) -> Result<Self> {
        let is_folder = files::exists(&self.root)? && self.root.is_dir();
        ensure!(is_folder, "{} is not a folder", self.root.display());
        Ok(self)
    }

    pub(crate) fn named(&self, day: &str, name: &str) -> Input {
        let folder = self.root.join(day);
        let file_name = format!("{name}.txt");
        let name_option = if name == OWN { String::new() } else { format!(" --name {name:?}") };
        Input {
            download_command: format!("cargo xtask download {day}{name_option}{}", self.option),
            path: folder.join(&file_name),
            answers_path: folder.join(format!("{name}.toml")),
            file_name,
        }
    }

    /// The input that belongs to an account on the puzzle site.
    pub(crate) fn personal(&self, day: &Day, name: Option<&str>) -> Result<Input> {
        let name = name.unwrap_or(OWN);
        if is_made_up(name) {
            bail!("`{name}` names a sample, which belongs to no account; choose another --name");
        }
        Ok(self.named(&day.name, name))
    }

    /// The input called `name`; with no name, the user's own or else the sample.
    pub(crate) fn preferred(&self, day: &Day, name: Option<&str>) -> Option<Input> {
        let names = match name {
            Some(name) => vec![name],
            None => vec![OWN, SAMPLE],
        };
        let mut inputs = names.into_iter().map(|name| self.named(&day.name, name));
        inputs.find(Input::is_there)
    }

    /// The input called `name`; with no name, every input of the day.
    pub(crate) fn all(&self, day: &Day, name: Option<&str>) -> Result<Vec<Input>> {
        if name.is_some() {
            return Ok(Vec::from_iter(self.preferred(day, name)));
        }
        Ok(self.names(day, ".txt")?.iter().map(|name| self.named(&day.name, name)).collect())
    }

    /// The inputs of which only the answers file is left: the one called `name`, or else any.
    pub(crate) fn missing(&self, day: &Day, name: Option<&str>) -> Result<Vec<Input>> {
        let mut missing = Vec::new();
        for answers_name in self.names(day, ".toml")? {
            let is_wanted = name.is_none_or(|name| name == answers_name);
            let input = self.named(&day.name, &answers_name);
            if is_wanted && !input.is_there() {
                missing.push(input);
            }
        }
        Ok(missing)
    }

    /// The day's sample and examples, including those of which only the answers file is left.
    pub(crate) fn made_up(&self, day: &Day) -> Result<Vec<Input>> {
        let mut names = self.names(day, ".txt")?;
        names.extend(self.names(day, ".toml")?);
        names.retain(|name| is_made_up(name));
        Ok(names.iter().map(|name| self.named(&day.name, name)).collect())
    }

    pub(crate) fn statement(&self, day: &Day) -> PathBuf {
        self.root.join(&day.name).join("puzzle.md")
    }

    /// The names of the day's files that end in `ending`, without it.
    fn names(&self, day: &Day, ending: &str) -> Result<BTreeSet<String>> {
        let folder = self.root.join(&day.name);
        let cannot_list = || format!("cannot list {}", folder.display());
        let mut names = BTreeSet::new();
        if !files::exists(&folder)? {
            return Ok(names);
        }
        for entry in folder.read_dir().with_context(cannot_list)? {
            let file_name = entry.with_context(cannot_list)?.file_name();
            let file_name = file_name.to_string_lossy();
            // Editors and file managers leave hidden files, such as `._input.txt`.
            let is_hidden = file_name.starts_with('.');
            if !is_hidden && let Some(name) = file_name.strip_suffix(ending) {
                names.insert(name.to_owned());
            }
        }
        Ok(names)
    }
}
