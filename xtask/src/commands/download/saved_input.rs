//! What an input's file holds before a download, and how it is replaced without losing anything.

use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use puzzle_kit::files::follow_links;
use puzzle_kit::input::{InputError, InputErrorKind, check_is_input, decode};

use crate::answers::{AnswersFile, Editor};
use crate::inputs::Input;
use crate::site::is_web_page;
use crate::workspace::Day;
use crate::{files, terminal};

pub(super) struct SavedInput {
    /// Empty if there is no file.
    bytes: Vec<u8>,
}

impl SavedInput {
    pub(super) fn read(path: &Path) -> Result<Self> {
        let bytes = match fs::read(path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            bytes => bytes.with_context(|| format!("cannot read {}", path.display()))?,
        };
        Ok(Self { bytes })
    }

    /// False of a placeholder and of a saved error. What cannot be read may be an encrypted input.
    pub(super) fn may_be_an_input(&self) -> bool {
        let is_error = self.fault().is_some_and(|fault| fault.kind() == InputErrorKind::SitePage);
        !(self.is_blank() || is_error || is_web_page(&decode(&self.bytes)))
    }

    pub(super) fn equals(&self, text: &str) -> bool {
        self.bytes == text.as_bytes()
    }

    pub(super) fn note_fault(&self, path: &Path) {
        if let Some(fault) = self.fault() {
            terminal::note(format!("{}: {}", path.display(), fault.message()));
        }
    }

    fn fault(&self) -> Option<InputError> {
        check_is_input(&decode(&self.bytes)).err()
    }

    fn is_blank(&self) -> bool {
        decode(&self.bytes).trim().is_empty()
    }

    /// Whether the file was meant to hold another input than `text`, such as another account's.
    /// A copy that was cut short, spaced otherwise or encoded otherwise is the same one.
    fn is_another_input_than(&self, text: &str) -> bool {
        let unspaced = |text: &str| text.split_whitespace().collect::<String>();
        self.may_be_an_input()
            && self.fault().is_none()
            && !unspaced(text).starts_with(&unspaced(&decode(&self.bytes)))
    }
}

/// Saves `text` as the input. What it replaces is kept aside, with its answers.
pub(super) fn store(day: &Day, input: &Input, text: &str) -> Result<()> {
    let (name, path) = (&day.name, input.path.display());
    let editor = Editor::lock(&input.answers_path);
    // Read afresh, since another download may have ended during the request.
    let old = SavedInput::read(&input.path)?;
    if old.equals(text) {
        return terminal::say(format!("{name}: {path} is unchanged"));
    }
    let has_answers = input.answers_path.exists();
    let answers_are_stale = has_answers && old.is_another_input_than(text);
    // Checked first, so that the new input is never left with the old one's answers.
    if answers_are_stale {
        editor.read()?;
        editor.check_writable()?;
    }
    files::check_writable(&input.path)?;
    if !old.is_blank() {
        let paths = [Some(&input.path), has_answers.then_some(&input.answers_path)];
        let paths = Vec::from_iter(paths.into_iter().flatten().map(PathBuf::as_path));
        for (path, copy) in paths.iter().zip(copy_aside(&paths)?) {
            let (path, copy) = (path.display(), copy.display());
            terminal::say(format!("{name}: kept the old {path} as {copy}"))?;
        }
    }
    files::write(&input.path, text.as_bytes())?;
    if answers_are_stale {
        editor.update(AnswersFile::forget_answers)?;
        terminal::say(format!("{name}: the site gave another input, so its answers start afresh"))?;
    }
    terminal::say(format!("{name}: saved {path}"))
}

/// Copies each file to `FILE.old1`, or to the first number that is free for them all. A link's
/// copy goes beside its target, which may be private.
fn copy_aside(paths: &[&Path]) -> Result<Vec<PathBuf>> {
    let targets = paths.iter().map(|path| follow_links(path)).collect::<Result<Vec<_>, _>>()?;
    let numbered = |number: u32| {
        Vec::from_iter(targets.iter().map(|path| path.with_added_extension(format!("old{number}"))))
    };
    let is_free =
        |copies: &Vec<PathBuf>| copies.iter().all(|copy| copy.symlink_metadata().is_err());
    let copies = (1..).map(numbered).find(is_free).expect("some number is free");
    for (target, copy) in targets.iter().zip(&copies) {
        fs::copy(target, copy)
            .inspect_err(|_| drop(fs::remove_file(copy)))
            .with_context(|| format!("cannot copy {} to {}", target.display(), copy.display()))?;
    }
    Ok(copies)
}
