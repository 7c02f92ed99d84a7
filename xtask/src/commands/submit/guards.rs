//! The reasons not to send an answer. Each wrong one costs the user a longer lockout.

use anyhow::{Context, Result, bail, ensure};

use crate::answers::{AnswersFile, History};
use crate::files;
use crate::inputs::{EXAMPLE, Input, SAMPLE};
use crate::puzzle::{Answers, Part};
use crate::site::{Site, moment, time_until};

/// Refuses an empty file or a saved error page, from which a lax parser still makes an answer.
pub(super) fn is_an_input(input: &Input) -> Result<()> {
    // The day says why a file cannot be read.
    let Ok(Some(text)) = files::read_text(&input.path) else { return Ok(()) };
    puzzle_kit::input::check_is_input(&text).with_context(|| input.path.display().to_string())
}

/// Refuses a copy of the sample or of an example, however it was spaced or encoded.
pub(super) fn not_a_sample(input: &Input, samples: &[Input]) -> Result<()> {
    let content = |input: &Input| {
        let text = files::read_text(&input.path).ok()??;
        Some(text.split_whitespace().collect::<String>())
    };
    let own = content(input);
    for sample in samples {
        ensure!(
            own.is_none() || own != content(sample),
            "{} is a copy of the {}, whose answer is never sent; \
             `cargo xtask download --force` fetches your input",
            input.path.display(),
            kind(sample)
        );
    }
    Ok(())
}

/// Refuses what the site is known to refuse.
pub(super) fn could_be_right(
    file: &AnswersFile,
    part: Part,
    answer: &str,
    site: &mut Site,
) -> Result<()> {
    ensure!(
        !answer.trim().is_empty() && !answer.contains(char::is_control),
        "the site takes one line of text as an answer"
    );
    if let Some(objection) = objection(file.history(part)?, answer, site)? {
        bail!(objection);
    }
    let now = site.now();
    if let Some(deadline) = file.wait_until()?.filter(|&deadline| now < deadline) {
        let (wait, end) = (time_until(deadline, now), moment(deadline));
        bail!("the site asked for a pause; wait {wait} more, until {end}");
    }
    Ok(())
}

/// The token is looked for only if the history turns on it.
fn objection(history: History, answer: &str, site: &mut Site) -> Result<Option<String>> {
    if history.someone_elses.is_empty() {
        return Ok(history.objection(answer));
    }
    let fingerprint = site.token_fingerprint()?;
    if history.may_suit(answer, &fingerprint) {
        return Ok(None);
    }
    Ok(history.under_token(&fingerprint).objection(answer))
}

/// Refuses an answer that seems to belong to the other part, to the sample or to an example.
pub(super) fn not_a_mix_up(
    file: &AnswersFile,
    offered: &Answers,
    part: Part,
    samples: &[Input],
) -> Result<()> {
    const OVERRIDE: &str = "if that is no mistake, --allow-same sends it";
    let answer = offered.get(part);
    if part == Part::Two {
        for answers in [offered, &file.accepted()?, &file.recorded()?] {
            ensure!(answers.get(Part::One) != answer, "it equals the answer to part 1; {OVERRIDE}");
        }
    }
    for sample in samples {
        let answers = AnswersFile::open(&sample.answers_path)?.recorded()?;
        ensure!(
            answers.get(part) != answer,
            "it equals the {}'s answer, in {}; {OVERRIDE}",
            kind(sample),
            sample.answers_path.display()
        );
    }
    Ok(())
}

fn kind(sample: &Input) -> &'static str {
    if sample.file_name.to_lowercase().starts_with(EXAMPLE) { EXAMPLE } else { SAMPLE }
}
