//! A seed from any kind of file, with the rule that the file asks for.

use grid_geometry::BitGrid;
use puzzle_kit::Note;
use puzzle_kit::input::{InputError, MAX_BYTES};

use crate::Rule;
use crate::life::LifeFile;
use crate::parse::{FORMAT, seed_within};

/// What a file says to start from.
///
/// ```
/// let seed = day17::Seed::read("x = 3, y = 3, rule = B36/S23\nbo$2bo$3o!")?;
/// assert_eq!(seed.cells.to_string(), ".#.\n..#\n###");
/// assert_eq!(seed.rule.to_string(), "B36/S23");
/// # Ok::<(), day17::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Seed {
    /// The active cells.
    pub cells: BitGrid,
    /// The file's own rule, or [`Rule::LIFE`] if it names none.
    pub rule: Rule,
    /// Remarks on the file.
    pub notes: Vec<Note>,
}

impl Seed {
    /// Reads the puzzle's format, RLE, plaintext (`.cells`), Life 1.05 or Life 1.06, which it tells
    /// apart by their content.
    pub fn read(input: &str) -> Result<Self, InputError> {
        Ok(Self::read_within(input, None, u64::MAX)?.expect("every size fits in that"))
    }

    /// A `chosen` rule replaces the file's. `None` if the cells would take more than `room` bytes.
    #[inline]
    pub(crate) fn read_within(
        input: &str,
        chosen: Option<&Rule>,
        room: u64,
    ) -> Result<Option<Self>, InputError> {
        let plain = |cells, notes| Self { cells, rule: chosen.cloned().unwrap_or_default(), notes };
        if input.len() <= MAX_BYTES {
            if let Ok(cells) = seed_within(input.as_bytes(), room) {
                return Ok(cells.map(|cells| plain(cells, Vec::new())));
            }
            // This comes before tidying, which would take a Life file's lines for titles.
            if let Some(file) = LifeFile::recognize(input) {
                let (rule, mut notes) = file.rule(chosen)?;
                notes.extend(file.notes());
                return Ok(file.cells(room)?.map(|cells| Self { cells, rule, notes }));
            }
        }
        let parsed = FORMAT.read(input, |text| seed_within(text, room))?;
        Ok(parsed.value.map(|cells| plain(cells, parsed.notes)))
    }
}
