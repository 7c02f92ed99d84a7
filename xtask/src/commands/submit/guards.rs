//! The reasons not to send an answer. Each wrong one costs the user a longer lockout.

use std::time::SystemTime;

use anyhow::{Result, anyhow, bail, ensure};
use puzzle_kit::input::check_is_input;

use crate::days::{Answers, Part};
use crate::site::{format_time, time_until};
use crate::store::inputs::{EXAMPLE, SAMPLE};
use crate::store::{AnswersFile, Input, files};

/// The advice for an answer that may have reached the site, but has no stored verdict.
pub(super) const UNJUDGED_ADVICE: &str =
    "`cargo xtask download` shows whether it was accepted, and --again sends it once more";

/// Returns the text of the input. Fails if it is missing, is not an input, is a copy of a sample or
/// an example, or is not what the site gave.
pub(super) fn own_input(input: &Input, samples: &[Input]) -> Result<String> {
    let Some(text) = files::read(&input.path)? else {
        bail!(
            "{} does not exist, and a sample's answer is never sent; \
             `{}` fetches your input",
            input.path.display(),
            input.download_command
        );
    };
    // A lenient parser would give an answer even for an empty file or a saved error page.
    check_is_input(&text).map_err(|fault| anyhow!(fault.in_file(input.path.display())))?;
    for sample in samples {
        let sample_text = sample.text().unwrap_or_default();
        ensure!(
            text.split_whitespace().ne(sample_text.split_whitespace()),
            "{} is a copy of the {}, whose answer is never sent; \
             `{} --force` fetches your input",
            input.path.display(),
            kind(sample),
            input.download_command
        );
    }
    input.check_hash(&text, &AnswersFile::open(&input.answers_path)?)?;
    Ok(text)
}

/// Refuses what the site is known to refuse.
pub(super) fn could_be_right(file: &AnswersFile, part: Part, answer: &str) -> Result<()> {
    ensure!(
        !answer.trim().is_empty() && !answer.contains(char::is_control),
        "the site takes one line of text as an answer"
    );
    if let Some(objection) = file.wrong_answers(part)?.objection(answer) {
        bail!("{objection}; if that was for another input, delete it from the answers file");
    }
    Ok(())
}

/// Refuses any answer while the token's account is locked out.
pub(super) fn not_locked_out(file: &AnswersFile, token: &str, now: SystemTime) -> Result<()> {
    if let Some(deadline) = file.wait_until(token)?
        && now < deadline
    {
        let wait = time_until(deadline, now);
        let end = format_time(deadline);
        bail!("the site asked for a pause; wait {wait} more, until {end}");
    }
    Ok(())
}

/// Refuses an answer that may have reached the site already.
pub(super) fn not_sent_before(
    file: &AnswersFile,
    token: &str,
    part: Part,
    answer: &str,
) -> Result<()> {
    ensure!(
        !file.is_unjudged(token, part, answer)?,
        "it was sent before, and no verdict was stored. {UNJUDGED_ADVICE}"
    );
    Ok(())
}

/// Refuses an answer that seems to belong to the other part, to the sample or to an example.
pub(super) fn not_a_mix_up(
    file: &AnswersFile,
    offered: &Answers,
    part: Part,
    samples: &[Input],
) -> Result<()> {
    const OVERRIDE: &str = "if that is intended, --allow-same sends it";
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
