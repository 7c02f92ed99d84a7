//! Reading the capital letters that some puzzles draw in dots.
//!
//! The shapes are those recorded by the projects `mstksg/advent-of-code-ocr` (6 and 10 rows) and
//! `bsoyka/advent-of-code-ocr` (6 rows).

mod fonts;

use std::fmt::{self, Display, Write};

use fonts::{Column, font};

const LIT: &str = "#█▓▒■▮◼";
const DARK: &str = ". \u{a0}·⋅_░□";

/// How much an error draws at most, so that a huge picture does not flood the terminal.
const DRAWN_COLUMNS: usize = 80;
const DRAWN_ROWS: usize = Column::BITS as usize;

/// Returns the text that a picture spells in one of the puzzle site's fonts.
///
/// | Height | Letters |
/// |---|---|
/// | 6 rows | `ABCEFGHIJKLOPRSUYZ` |
/// | 8 rows | `HI`, in the example of 2018 day 10 |
/// | 10 rows | `ABCEFGHJKLNPRXZ` |
///
/// The picture is anything that prints one line of letters as rows of cells, such as a string or a
/// grid. A lit cell is one of `#█▓▒■▮◼`, and a dark cell is a space or one of `.·⋅_░□`. Rows may
/// differ in length, and any dark margin is ignored. Letters may touch or stand far apart; a gap
/// never becomes a space in the text.
///
/// # Errors
///
/// If the picture holds any other character, has no lit cell, is not as high as a font, or has a
/// shape that differs from every letter, even by one cell.
///
/// ```
/// let picture = "
///     █    ███ ████
///     █     █  █
///     █     █  ███
///     █     █  █
///     █     █  █
///     ████ ███ ████";
/// assert_eq!(puzzle_kit::letters(picture)?, "LIE");
/// # Ok::<(), puzzle_kit::LettersError>(())
/// ```
pub fn letters(picture: impl Display) -> Result<String, LettersError> {
    let mut printed = String::new();
    // `to_string` would panic where this returns an error.
    write!(printed, "{picture}").map_err(|_| LettersError::nowhere(Problem::Unprintable))?;
    let Dots { top, height, columns } = Dots::read(&printed)?;

    let font = font(height);
    let mut text = String::new();
    let mut x = 0;
    while let Some(gap) = columns[x..].iter().position(|&column| column != 0) {
        x += gap;
        let rest = &columns[x..];
        if font.is_empty() {
            let drawing = draw(rest, height);
            return Err(LettersError::at(top, x, Problem::Height { height, drawing }));
        }
        // No letter begins with the whole of another, so the first match is the only one.
        let Some(glyph) = font.iter().find(|glyph| rest.starts_with(&glyph.columns)) else {
            let width = rest.iter().take_while(|&&column| column != 0).count();
            let drawing = draw(&rest[..width], height);
            return Err(LettersError::at(top, x, Problem::Shape { drawing }));
        };
        text.push(glyph.letter);
        x += glyph.columns.len();
    }
    Ok(text)
}

/// The lit cells of a picture.
struct Dots {
    /// The first row with a lit cell.
    top: usize,
    /// The number of rows from there to the last with a lit cell.
    height: usize,
    /// Each column from `top` down. Rows that do not fit in a [`Column`] are left out.
    columns: Vec<Column>,
}

impl Dots {
    fn read(picture: &str) -> Result<Self, LettersError> {
        let mut dots = None;
        for (y, row) in picture.lines().enumerate() {
            for (x, cell) in row.chars().enumerate() {
                if LIT.contains(cell) {
                    let dots = dots.get_or_insert(Self { top: y, height: 0, columns: Vec::new() });
                    dots.light(y, x);
                } else if !DARK.contains(cell) {
                    return Err(LettersError::at(y, x, Problem::Character(cell)));
                }
            }
        }
        dots.ok_or(LettersError::nowhere(Problem::Blank))
    }

    /// Lights one cell. Rows must come in order, from the top.
    fn light(&mut self, y: usize, x: usize) {
        self.height = y - self.top + 1;
        if self.height <= DRAWN_ROWS {
            self.columns.resize(self.columns.len().max(x + 1), 0);
            self.columns[x] |= 1 << (y - self.top);
        }
    }
}

/// The columns as rows of `#` and `.`, each after a line break.
fn draw(columns: &[Column], height: usize) -> String {
    let mut drawing = String::new();
    for y in 0..height.min(DRAWN_ROWS) {
        let cell = |column: &Column| if (column >> y) & 1 == 1 { '#' } else { '.' };
        drawing.push('\n');
        drawing.extend(columns.iter().take(DRAWN_COLUMNS).map(cell));
    }
    if height > DRAWN_ROWS || columns.len() > DRAWN_COLUMNS {
        drawing.push_str("\n(only a part is shown)");
    }
    drawing
}

/// Why [`letters`] could not read a picture. If a shape is not a known letter, the message draws
/// it.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct LettersError {
    problem: Problem,
    line_and_column: Option<(usize, usize)>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Problem {
    #[error("the picture failed to print")]
    Unprintable,
    #[error("the picture has no lit cell")]
    Blank,
    #[error("{0:?} is neither a lit cell, like '#', nor a dark one, like '.'")]
    Character(char),
    #[error("letters are 6, 8 or 10 rows high, not {height}:{drawing}")]
    Height { height: usize, drawing: String },
    #[error("this is not a known letter:{drawing}")]
    Shape { drawing: String },
}

impl LettersError {
    /// The place to blame, if there is one: a stray character, or the top left corner of a shape.
    /// Both numbers start at 1, and columns count characters.
    pub fn line_and_column(&self) -> Option<(usize, usize)> {
        self.line_and_column
    }

    fn at(y: usize, x: usize, problem: Problem) -> Self {
        Self { problem, line_and_column: Some((y + 1, x + 1)) }
    }

    fn nowhere(problem: Problem) -> Self {
        Self { problem, line_and_column: None }
    }
}

impl Display for LettersError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((line, column)) = self.line_and_column {
            write!(f, "line {line}, column {column} of the picture: ")?;
        }
        self.problem.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use fastrand::Rng;

    use super::*;

    const HEIGHTS: [usize; 3] = [6, 8, 10];

    fn message(picture: impl Display) -> String {
        letters(picture).unwrap_err().to_string()
    }

    #[test]
    fn the_fonts_hold_the_listed_letters_and_none_begins_with_another() {
        for (height, listed) in [(6, "ABCEFGHIJKLOPRSUYZ"), (8, "IH"), (10, "ABCEFGHJKLNPRXZ")] {
            let font = font(height);
            assert_eq!(font.iter().map(|glyph| glyph.letter).collect::<String>(), listed);
            for glyph in &font {
                let longer = font.iter().filter(|other| other.columns.starts_with(&glyph.columns));
                assert_eq!(longer.count(), 1, "{}", glyph.letter);
            }
        }
    }

    #[test]
    fn any_text_reads_back_whatever_its_gaps_margins_and_characters() {
        let mut rng = Rng::with_seed(1);
        let lit: Vec<char> = LIT.chars().collect();
        let dark: Vec<char> = DARK.chars().collect();
        for height in HEIGHTS.repeat(500) {
            let font = font(height);
            let mut text = String::new();
            let mut columns = Vec::new();
            for _ in 0..rng.usize(1..9) {
                let glyph = rng.choice(&font).unwrap();
                text.push(glyph.letter);
                columns.extend(vec![0; rng.usize(..4)]);
                columns.extend(&glyph.columns);
            }
            let mut picture = "..\n".repeat(rng.usize(..20));
            for row in draw(&columns, height).lines() {
                let row = row.trim_end_matches('.').to_owned() + &".".repeat(rng.usize(..3));
                let style = |cell| rng.choice(if cell == '#' { &lit } else { &dark }).unwrap();
                picture.extend(row.chars().map(style));
                picture.push_str(if rng.bool() { "\n" } else { "\r\n" });
            }
            picture.push_str(&" \n".repeat(rng.usize(..20)));
            assert_eq!(letters(&picture), Ok(text), "{picture}");
        }
    }

    #[test]
    fn one_wrong_cell_in_or_beside_a_letter_is_an_error() {
        for height in HEIGHTS {
            for glyph in font(height) {
                // A margin of one cell on every side.
                let mut columns = vec![0];
                columns.extend(glyph.columns.iter().map(|column| column << 1).chain([0]));
                for x in 0..columns.len() {
                    for y in 0..height + 2 {
                        let mut damaged = columns.clone();
                        damaged[x] ^= 1 << y;
                        let picture = draw(&damaged, height + 2);
                        assert!(letters(&picture).is_err(), "{picture}");
                    }
                }
            }
        }
    }

    #[test]
    fn an_unknown_shape_is_located_and_drawn() {
        let picture = "\n #    ### #\n #     #\n #     #\n #     #\n #     #\n ####  #";
        assert_eq!(letters(picture).unwrap_err().line_and_column(), Some((2, 7)));
        assert_eq!(
            message(picture),
            "line 2, column 7 of the picture: this is not a known letter:\n###\n.#.\n.#.\n.#.\n.#.\n.#."
        );
    }

    #[test]
    fn other_problems_are_explained() {
        assert_eq!(message(""), "the picture has no lit cell");
        assert_eq!(message("..\n  "), "the picture has no lit cell");
        assert_eq!(message(fmt::from_fn(|_| Err(fmt::Error))), "the picture failed to print");
        assert!(message("#\n██x").starts_with("line 2, column 3 of the picture: 'x' is neither"));
        assert_eq!(
            message(".#.#\n..#"),
            "line 1, column 2 of the picture: letters are 6, 8 or 10 rows high, not 2:\n#.#\n.#."
        );
    }

    #[test]
    fn a_huge_picture_gives_a_short_message() {
        for height in [6, 16, 17, 300] {
            let message = message(("#".repeat(1000) + "\n").repeat(height));
            assert!(message.len() < 1500 && message.ends_with("(only a part is shown)"));
        }
    }
}
