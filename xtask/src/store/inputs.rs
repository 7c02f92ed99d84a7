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
    /// The option that chose it, if one did.
    option: String,
}

/// An input and its answers file. Neither need exist.
pub(crate) struct Input {
    /// As tables show it: `NAME.txt`.
    pub(crate) file_name: String,
    pub(crate) path: PathBuf,
    pub(crate) answers_path: PathBuf,
    /// The command that downloads this very input. Advice must not send the user to another.
    pub(crate) download: String,
}

impl Input {
    pub(crate) fn text(&self) -> Result<String> {
        files::read(&self.path)?.with_context(|| format!("{} does not exist", self.path.display()))
    }

    /// Refuses a `text` of this input that `file` shows not to be what the site gave.
    pub(crate) fn check(&self, text: &str, file: &AnswersFile) -> Result<()> {
        ensure!(
            file.input_hash()?.is_none_or(|hash| hash == hash_of_input(text)),
            "{} no longer matches the input that the site gave: it was cut short, edited or \
             replaced. `{} --force` fetches it again and keeps this one aside",
            self.path.display(),
            self.download
        );
        Ok(())
    }

    /// The answers file, for a command that judges by it and so must not miss one behind a link.
    pub(crate) fn answers(&self) -> Result<AnswersFile> {
        files::exists(&self.answers_path)?;
        AnswersFile::open(&self.answers_path)
    }

    /// One that cannot be reached counts, so that it is reported and not passed over.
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

    /// Catches a mistyped folder before the wait for a build.
    pub(crate) fn existing(self) -> Result<Self> {
        let is_folder = files::exists(&self.root)? && self.root.is_dir();
        ensure!(is_folder, "{} is not a folder", self.root.display());
        Ok(self)
    }

    pub(crate) fn named(&self, day: &str, name: &str) -> Input {
        let folder = self.root.join(day);
        let file_name = format!("{name}.txt");
        let named = if name == OWN { String::new() } else { format!(" --name {name:?}") };
        Input {
            download: format!("cargo xtask download {day}{named}{}", self.option),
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
        let names = name.map_or(vec![OWN, SAMPLE], |name| vec![name]);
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
    pub(crate) fn gone(&self, day: &Day, name: Option<&str>) -> Result<Vec<Input>> {
        let names = self.names(day, ".toml")?;
        let names = names.iter().filter(|found| name.is_none_or(|name| name == *found));
        Ok(names
            .map(|name| self.named(&day.name, name))
            .filter(|input| !input.is_there())
            .collect())
    }

    /// The day's sample and examples, also those of which only the answers are left.
    pub(crate) fn made_up(&self, day: &Day) -> Result<Vec<Input>> {
        let names = &self.names(day, ".txt")? | &self.names(day, ".toml")?;
        Ok(names
            .iter()
            .filter(|name| is_made_up(name))
            .map(|name| self.named(&day.name, name))
            .collect())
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
            // Editors and file managers leave hidden twins, such as `._input.txt`.
            if !file_name.starts_with('.') {
                names.extend(file_name.strip_suffix(ending).map(str::to_owned));
            }
        }
        Ok(names)
    }
}
